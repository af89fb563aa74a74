// The kernels of an animator's batch.
#include "../batch/sink.h"
#include "../spring/transitions.h"
#include "animated.h"

static size_t step_animated(Batch *batch, double dt) {
  const uint64_t own = COLUMNS(AnimatedRecord, tuning) | COLUMNS(AnimatedRecord, early);
  const bool alike = !(batch->varied & own & ~COLUMNS(AnimatedRecord, tuning.precision));
  double *offsets = VALUES(batch, AnimatedRecord, motion.offset);
  double *velocities = VALUES(batch, AnimatedRecord, motion.velocity);
  double *precisions = VALUES(batch, AnimatedRecord, tuning.precision);
  TransitionMemo memo = empty_memo();
  Tally moving = {};
  for (size_t i = 0, count = batch->count; i < count; i += SP_LANES) {
    if (i == 0 || !alike) {
      Tuning tuning;
      real early, none = splat(0);
      LOAD(batch, AnimatedRecord, tuning, i, tuning);
      LOAD(batch, AnimatedRecord, early, i, early);
      STORE(batch, AnimatedRecord, early, i, none);
      follow_tuning(&memo, tuning, max(dt - early, 0));
    }
    const Tuning tuning = memo.tuning;
    Transition transition = memo.transition;
    transition.rest_energy =
        rest_energy(tuning.stiffness, tuning.damping, *lanes_at(precisions, i));
    Motion motion = {*lanes_at(offsets, i), *lanes_at(velocities, i)};
    if (dt > 0) motion = oscillate(motion, tuning, transition);
    *lanes_at(offsets, i) = motion.offset;
    *lanes_at(velocities, i) = motion.velocity;
    tally(&moving, in_motion(motion, tuning.stiffness));
  }
  return total(moving, batch);
}

INLINE void emit_animated_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  const real value = free_value(*lanes_at(VALUES(batch, AnimatedRecord, motion.offset), i),
                                *lanes_at(VALUES(batch, AnimatedRecord, target), i),
                                *lanes_at(VALUES(batch, AnimatedRecord, written), i));
  put_records(sink.floats, sink.start, sink.stride, live, &value, (size_t)width);
}

static void emit_animated(const Batch *batch, size_t from, size_t to, Sink sink) {
  emit_members(batch, 1, from, to, sink, emit_animated_lanes);
}

const Kernel KERNEL(animated) = {step_animated, .emit = emit_animated};
