// The kernels of a batch of pendulums.
#include "../batch/sink.h"
#include "../spring/transitions.h"
#include "pendulum.h"

// Members mostly share their smoothing.
typedef struct {
  real smoothing; // negative while there is no transition
  FilterTransition transition;
} FilterMemo;

// Not inlined, so that the common loop keeps its numbers in registers.
NOINLINE unsigned glide_pendulums(Batch *batch, size_t i, double dt, FilterMemo *memo) {
  PendulumRecord pendulum;
  load_columns(batch, 0, REALS_IN(pendulum), i, (real *)&pendulum);
  if (dt > 0 && any(pivot_moves(&pendulum))) {
    if (any(differ(pendulum.smoothing, memo->smoothing)))
      *memo = (FilterMemo){pendulum.smoothing, filter_transition(pendulum.smoothing, splat(dt))};
    glide_pivot(&pendulum, &memo->transition, splat(dt));
    STORE(batch, PendulumRecord, swing.base, i, pendulum.swing.base);
    STORE(batch, PendulumRecord, filter, i, pendulum.filter);
  }
  if (dt > 0) {
    swing_and_reel(&pendulum, transition_for(pendulum.swing.tuning, splat(dt)));
    STORE(batch, PendulumRecord, swing.motion, i, pendulum.swing.motion);
    STORE(batch, PendulumRecord, length, i, pendulum.length);
  }
  return lane_bits(pendulum_swings(&pendulum) | pendulum_glides(&pendulum));
}

static size_t step_pendulums(Batch *batch, double dt) {
  const bool may_glide = batch->varied & (COLUMNS(PendulumRecord, swing.base[0].velocity) |
                                          COLUMNS(PendulumRecord, length.velocity));
  TransitionMemo memo = empty_memo();
  FilterMemo filter_memo = {.smoothing = splat(-1)};
  Tally moving = {};
  for (size_t i = 0; i < batch->count; i += SP_LANES) {
    PendulumRecord pendulum;
    if (may_glide) {
      LOAD(batch, PendulumRecord, swing.base, i, pendulum.swing.base);
      LOAD(batch, PendulumRecord, length, i, pendulum.length);
      LOAD(batch, PendulumRecord, filter, i, pendulum.filter);
    }
    if (dt == 0 || (may_glide && any(pendulum_glides(&pendulum)))) {
      tally_bits(&moving, glide_pendulums(batch, i, dt, &filter_memo));
      continue;
    }
    LOAD(batch, PendulumRecord, swing.motion, i, pendulum.swing.motion);
    LOAD(batch, PendulumRecord, swing.tuning, i, pendulum.swing.tuning);
    LOAD(batch, PendulumRecord, length.at, i, pendulum.length.at);
    LOAD(batch, PendulumRecord, gravity, i, pendulum.gravity);
    Transition transition = {.dt = splat(dt)};
    if (any(equal(pendulum.gravity, 0))) {
      follow_tuning(&memo, pendulum.swing.tuning, splat(dt));
      transition = memo.transition;
    }
    pendulum.swing.motion = swing_for(&pendulum, transition, splat(MAX_SUBSTEPS));
    STORE(batch, PendulumRecord, swing.motion, i, pendulum.swing.motion);
    tally(&moving, pendulum_swings(&pendulum));
  }
  return total(moving, batch);
}

INLINE void emit_pendulum_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  PendulumRecord pendulum;
  LOAD(batch, PendulumRecord, swing.motion.offset, i, pendulum.swing.motion.offset);
  LOAD(batch, PendulumRecord, swing.base[0].at, i, pendulum.swing.base[0].at);
  LOAD(batch, PendulumRecord, swing.base[1].at, i, pendulum.swing.base[1].at);
  LOAD(batch, PendulumRecord, length.at, i, pendulum.length.at);
  LOAD(batch, PendulumRecord, down, i, pendulum.down);
  real numbers[3];
  pendulum_record(&pendulum, numbers);
  put_records(sink.floats, sink.start, sink.stride, live, numbers, (size_t)width + 1);
}

static void emit_pendulums(const Batch *batch, size_t from, size_t to, Sink sink) {
  emit_members(batch, 2, from, to, sink, emit_pendulum_lanes);
}

const Kernel KERNEL(pendulum) = {step_pendulums, .emit = emit_pendulums};
