// The kernels of a batch of chains. Each lane is a chain.
#include "../batch/sink.h"
#include "../spring/transitions.h"
#include "chain.h"

INLINE mask jolt_chains(Batch *batch, size_t i, double dt, ChainRecord *chain) {
  const int width = batch->head.width;
  LOAD(batch, ChainRecord, swing.base, i, chain->swing.base);
  if (dt > 0 && any(base_moves(&chain->swing, width))) {
    UNROLLED for (int a = 0; a < 3; a++)
        LOAD(batch, ChainRecord, basis[a].side, i, chain->basis[a].side);
    LOAD(batch, ChainRecord, sway, i, chain->sway);
    jolt_chain(chain, width, splat(dt));
    STORE(batch, ChainRecord, swing.base, i, chain->swing.base);
  }
  return base_moves(&chain->swing, width);
}

// With a constant for `may_stop`, chains without a max_bend do nothing for it.
INLINE size_t step_each_chain(Batch *batch, double dt, bool may_stop) {
  const bool may_glide = varies(batch, COLUMN(ChainRecord, swing.base[0].velocity));
  TransitionMemo memo = empty_memo();
  Tally moving = {};
  for (size_t i = 0; i < batch->count; i += SP_LANES) {
    next_transition(&memo, batch, COLUMN(ChainRecord, swing.tuning), i, dt);
    ChainRecord chain;
    LOAD(batch, ChainRecord, swing.motion, i, chain.swing.motion);
    const mask glides = may_glide ? jolt_chains(batch, i, dt, &chain) : less(0, 0);
    if (dt > 0 && !may_stop) {
      chain.swing.motion = oscillate(chain.swing.motion, memo.tuning, memo.transition);
    } else if (dt > 0) {
      LOAD(batch, ChainRecord, angle_limit, i, chain.angle_limit);
      chain.swing.motion =
          advance_chain(chain.swing.motion, memo.tuning, chain.angle_limit, memo.transition, dt);
    }
    STORE(batch, ChainRecord, swing.motion, i, chain.swing.motion);
    tally(&moving, glides | in_motion(chain.swing.motion, memo.tuning.stiffness));
  }
  return total(moving, batch);
}

NOINLINE size_t step_stopped_chains(Batch *batch, double dt) {
  return step_each_chain(batch, dt, true);
}

static size_t step_chains(Batch *batch, double dt) {
  const size_t limit = COLUMN(ChainRecord, angle_limit);
  if (varies(batch, limit) || isfinite(uniform_values(batch)[limit]))
    return step_stopped_chains(batch, dt);
  return step_each_chain(batch, dt, false);
}

INLINE void emit_chain_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  ChainRecord chain;
  LOAD(batch, ChainRecord, swing.motion.offset, i, chain.swing.motion.offset);
  UNROLLED for (int a = 0; a < width; a++) {
    LOAD(batch, ChainRecord, swing.base[a].at, i, chain.swing.base[a].at);
    LOAD(batch, ChainRecord, basis[a], i, chain.basis[a]);
  }
  const int nodes = (int)uniform_values(batch)[COLUMN(ChainRecord, count)];
  const size_t apart = (size_t)nodes * sink.stride;
  const real angle = chain.swing.motion.offset;
  real height = splat(0);
  for (int start = 0; start < nodes; start += WALK_LENGTH) {
    Walk walk = start_walk(angle, start);
    const int end = nodes < start + WALK_LENGTH ? nodes : start + WALK_LENGTH;
    for (int links = start; links < end; links++, height += 1) {
      real numbers[4];
      place_node(&chain, width, angle, walk.sum, height, numbers);
      put_records(sink.floats, sink.start + (size_t)links * sink.stride, apart, live, numbers,
                  (size_t)width + 1);
      walk_on(&walk);
    }
  }
}

static void emit_chains(const Batch *batch, size_t from, size_t to, Sink sink) {
  if (batch->head.width == 2) emit_members(batch, 2, from, to, sink, emit_chain_lanes);
  if (batch->head.width == 3) emit_members(batch, 3, from, to, sink, emit_chain_lanes);
}

const Kernel KERNEL(chain) = {step_chains, .emit = emit_chains};
