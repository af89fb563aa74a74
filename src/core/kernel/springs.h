// The kernels of a batch of springs.
#include "../spring/spring.h"
#include "sink.h"
#include "strides.h"

INLINE mask step_spring_lanes(Batch *batch, size_t i, double dt, const Strides *strides) {
  mask moves = less(0, 0);
  for (int a = 0; a < batch->head.width; a++) {
    Motion motion;
    real glide;
    LOAD(batch, SpringRecord, axis[a].motion, i, motion);
    LOAD(batch, SpringRecord, axis[a].glide, i, glide);
    if (dt > 0) {
      motion = spring_advance(motion, glide, strides->tuning, strides->stride);
      glide = splat(0);
      STORE(batch, SpringRecord, axis[a].motion, i, motion);
      STORE(batch, SpringRecord, axis[a].glide, i, glide);
    }
    moves |= spring_moves(motion, glide, strides->tuning.stiffness);
  }
  return moves;
}

static size_t step_any_springs(Batch *batch, double dt) {
  Strides strides = no_strides();
  Tally moving = {0};
  for (size_t i = 0; i < batch->count; i += SP_LANES) {
    next_stride(&strides, batch, COLUMN(SpringRecord, tuning), i, dt);
    tally(&moving, step_spring_lanes(batch, i, dt, &strides));
  }
  return total(moving, batch);
}

static size_t step_springs(Batch *batch, double dt) {
  const int width = batch->head.width;
  uint64_t special = COLUMNS(SpringRecord, tuning);
  for (int a = 0; a < width; a++) special |= COLUMNS(SpringRecord, axis[a].glide);
  const double stiffness = uniform_values(batch)[COLUMN(SpringRecord, tuning.stiffness)];
  if (dt == 0 || stiffness == 0 || (batch->varied & special)) return step_any_springs(batch, dt);
  Tuning tuning;
  LOAD(batch, SpringRecord, tuning, 0, tuning);
  MotionColumns axes[MAX_WIDTH] = {{0}};
  for (int a = 0; a < width; a++) {
    axes[a] = (MotionColumns){VALUES(batch, SpringRecord, axis[a].motion.offset),
                              VALUES(batch, SpringRecord, axis[a].motion.velocity)};
  }
  return oscillate_all(batch, axes, width, tuning, dt);
}

INLINE void emit_spring_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  real values[MAX_WIDTH];
  UNROLLED for (int a = 0; a < width; a++) {
    SpringAxis axis;
    LOAD(batch, SpringRecord, axis[a], i, axis);
    values[a] = spring_value(&axis);
  }
  put_records(sink.floats, sink.start, sink.stride, live, values, (size_t)width);
}

static void emit_springs(const Batch *batch, size_t from, size_t to, Sink sink) {
  if (batch->head.width == 1) emit_members(batch, 1, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 2) emit_members(batch, 2, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 3) emit_members(batch, 3, from, to, sink, emit_spring_lanes);
  if (batch->head.width == 4) emit_members(batch, 4, from, to, sink, emit_spring_lanes);
}
