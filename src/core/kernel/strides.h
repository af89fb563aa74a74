// The stride for each vector of oscillators in turn. Neighbours that are tuned alike share it.
#ifndef SP_KERNEL_STRIDES_H
#define SP_KERNEL_STRIDES_H

#include "../spring/oscillator.h"
#include "columns.h"

typedef struct {
  Tuning tuning;
  Stride stride;
} Strides;

INLINE Strides no_strides(void) { return (Strides){.stride.dt = splat(-1)}; }

INLINE void follow_tuning(Strides *strides, Tuning tuning, real dt) {
  const Tuning last = strides->tuning;
  if (all(equal(dt, strides->stride.dt) & equal(tuning.stiffness, last.stiffness) &
          equal(tuning.damping, last.damping) & equal(tuning.euler, last.euler))) {
    strides->stride.rest_energy = rest_energy(tuning.stiffness, tuning.damping, tuning.precision);
  } else {
    strides->stride = stride_for(tuning, dt);
  }
  strides->tuning = tuning;
}

// For the members at `i`, whose Tuning starts at that column.
INLINE void next_stride(Strides *strides, const Batch *batch, size_t column, size_t i, double dt) {
  const uint64_t columns = ((UINT64_C(1) << REALS_IN(Tuning)) - 1) << column;
  if (i > 0 && !(batch->varied & columns)) return;
  Tuning tuning;
  load_columns(batch, column, REALS_IN(Tuning), i, (real *)&tuning);
  follow_tuning(strides, tuning, splat(dt));
}

typedef struct {
  double *offsets, *velocities;
} MotionColumns;

INLINE size_t oscillate_axes(const Batch *batch, const MotionColumns *axes, int width,
                             real stiffness, Stride stride) {
  MotionColumns columns[MAX_WIDTH]; // a copy that the stores cannot alias stays in registers
  UNROLLED for (int a = 0; a < width; a++) columns[a] = axes[a];
  Tally moving = {0};
  const size_t count = batch->count;
  _Pragma("GCC unroll 2") for (size_t i = 0; i < count; i += SP_LANES) {
    mask any_moves = less(0, 0);
    UNROLLED for (int a = 0; a < width; a++) {
      Lanes *offset = lanes_at(columns[a].offsets, i),
            *velocity = lanes_at(columns[a].velocities, i);
      const Motion next = transit(stride.transition, (Motion){*offset, *velocity});
      const mask moves = at_most(stride.rest_energy, energy_of(next, stiffness));
      *offset = pick(moves, next.offset, 0);
      *velocity = pick(moves, next.velocity, 0);
      any_moves |= moves;
    }
    tally(&moving, any_moves);
  }
  return total(moving, batch);
}

// The whole step of members that share an exact tuning with a stiffness, and have nothing else to
// do. Such a step cannot add energy, so of keeps_moving only the lower bound is left.
static size_t oscillate_all(const Batch *batch, const MotionColumns *axes, int width, Tuning tuning,
                            double dt) {
  const Stride stride = stride_for(tuning, splat(dt));
  if (width == 1) return oscillate_axes(batch, axes, 1, tuning.stiffness, stride);
  if (width == 2) return oscillate_axes(batch, axes, 2, tuning.stiffness, stride);
  if (width == 3) return oscillate_axes(batch, axes, 3, tuning.stiffness, stride);
  return oscillate_axes(batch, axes, 4, tuning.stiffness, stride);
}

#endif
