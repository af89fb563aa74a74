// The kernels of a batch of springs.
#include "../batch/sink.h"
#include "spring.h"
#include "transitions.h"

// With constants for `width` and `may_glide`, the loop has only the work that they call for.
INLINE size_t step_each_spring(Batch *batch, double dt, int width, bool may_glide) {
  TransitionMemo memo = empty_memo();
  Tally moving = {};
  for (size_t i = 0, count = batch->count; i < count; i += SP_LANES) {
    next_transition(&memo, batch, COLUMN(SpringRecord, tuning), i, dt);
    mask moves = less(0, 0);
    for (int a = 0; a < width; a++) {
      Lanes *offset = lanes_at(VALUES(batch, SpringRecord, axis[a].motion.offset), i);
      Lanes *velocity = lanes_at(VALUES(batch, SpringRecord, axis[a].motion.velocity), i);
      Motion motion = {*offset, *velocity};
      real glide = splat(0);
      if (may_glide) LOAD(batch, SpringRecord, axis[a].glide, i, glide);
      if (!may_glide || dt > 0) {
        motion = may_glide ? advance_gliding(motion, glide, memo.tuning, memo.transition)
                           : oscillate(motion, memo.tuning, memo.transition);
        glide = splat(0);
        *offset = motion.offset;
        *velocity = motion.velocity;
        if (may_glide) STORE(batch, SpringRecord, axis[a].glide, i, glide);
      }
      moves |= in_motion(motion, memo.tuning.stiffness);
      if (may_glide) moves |= differ(glide, 0);
    }
    tally(&moving, moves);
  }
  return total(moving, batch);
}

NOINLINE size_t step_bounded_springs(Batch *batch, double dt) {
  TransitionMemo memo = empty_memo();
  Tally moving = {};
  for (size_t i = 0; i < batch->count; i += SP_LANES) {
    next_transition(&memo, batch, COLUMN(SpringRecord, tuning), i, dt);
    real wrap;
    LOAD(batch, SpringRecord, wrap, i, wrap);
    mask moves = less(0, 0);
    for (int a = 0; a < batch->head.width; a++) {
      SpringAxis axis;
      LOAD(batch, SpringRecord, axis[a], i, axis);
      Bounded bounded = bounded_of(&axis, memo.tuning, wrap);
      if (dt > 0) {
        bounded.motion = advance_bounded(bounded, memo.transition, dt);
        bounded.glide = splat(0);
        STORE(batch, SpringRecord, axis[a].motion, i, bounded.motion);
        STORE(batch, SpringRecord, axis[a].glide, i, bounded.glide);
      }
      moves |= bounded_moves(&bounded);
    }
    tally(&moving, moves);
  }
  return total(moving, batch);
}

static bool may_have_bounds(const Batch *batch, int a) {
  const size_t low = COLUMN(SpringRecord, axis[a].min), high = COLUMN(SpringRecord, axis[a].max);
  return varies(batch, low) || varies(batch, high) || isfinite(uniform_values(batch)[low]) ||
         isfinite(uniform_values(batch)[high]);
}

static size_t step_springs(Batch *batch, double dt) {
  const int width = batch->head.width;
  uint64_t glides = 0;
  for (int a = 0; a < width; a++) {
    if (may_have_bounds(batch, a)) return step_bounded_springs(batch, dt);
    glides |= COLUMNS(SpringRecord, axis[a].glide);
  }
  if (dt == 0 || (batch->varied & glides)) return step_each_spring(batch, dt, width, true);
  const double stiffness = uniform_values(batch)[COLUMN(SpringRecord, tuning.stiffness)];
  const double euler = uniform_values(batch)[COLUMN(SpringRecord, tuning.euler)];
  if (stiffness == 0 || euler == 1 || (batch->varied & COLUMNS(SpringRecord, tuning))) {
    return width == 1 ? step_each_spring(batch, dt, 1, false)
                      : step_each_spring(batch, dt, width, false);
  }
  Tuning tuning;
  LOAD(batch, SpringRecord, tuning, 0, tuning);
  MotionColumns axes[MAX_WIDTH] = {};
  for (int a = 0; a < width; a++) {
    axes[a] = (MotionColumns){VALUES(batch, SpringRecord, axis[a].motion.offset),
                              VALUES(batch, SpringRecord, axis[a].motion.velocity)};
  }
  return oscillate_all(batch, axes, width, tuning, dt);
}

INLINE void emit_values(const Batch *batch, int width, size_t i, size_t live, Sink sink,
                        bool bounded) {
  real values[MAX_WIDTH];
  UNROLLED for (int a = 0; a < width; a++) {
    SpringAxis axis;
    LOAD(batch, SpringRecord, axis[a], i, axis);
    values[a] =
        bounded ? spring_value(&axis) : free_value(axis.motion.offset, axis.target, axis.written);
  }
  put_records(sink.floats, sink.start, sink.stride, live, values, (size_t)width);
}

INLINE void emit_spring_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  emit_values(batch, width, i, live, sink, false);
}

NOINLINE void emit_bounded_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  if (width == 1) emit_values(batch, 1, i, live, sink, true);
  if (width == 2) emit_values(batch, 2, i, live, sink, true);
  if (width == 3) emit_values(batch, 3, i, live, sink, true);
  if (width == 4) emit_values(batch, 4, i, live, sink, true);
}

static void emit_springs(const Batch *batch, size_t from, size_t to, Sink sink) {
  for (int a = 0; a < batch->head.width; a++) {
    if (!may_have_bounds(batch, a)) continue;
    emit_members(batch, batch->head.width, from, to, sink, emit_bounded_lanes);
    return;
  }
  if (batch->head.width == 1) emit_members(batch, 1, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 2) emit_members(batch, 2, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 3) emit_members(batch, 3, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 4) emit_members(batch, 4, from, to, sink, emit_spring_lanes);
}

const Kernel KERNEL(spring) = {step_springs, .emit = emit_springs};
