// The transition for each vector of oscillators in turn. Neighbours that are tuned alike share it.
#ifndef SP_TRANSITIONS_H
#define SP_TRANSITIONS_H

#include "../batch/columns.h"
#include "oscillator.h"

INLINE TransitionMemo empty_memo() { return (TransitionMemo){.transition.dt = splat(-1)}; }

INLINE void follow_tuning(TransitionMemo *memo, Tuning tuning, real dt) {
  const Tuning last = memo->tuning;
  if (all(equal(dt, memo->transition.dt) & equal(tuning.stiffness, last.stiffness) &
          equal(tuning.damping, last.damping) & equal(tuning.euler, last.euler))) {
    memo->transition.rest_energy = rest_energy(tuning.stiffness, tuning.damping, tuning.precision);
  } else {
    memo->transition = transition_for(tuning, dt);
  }
  memo->tuning = tuning;
}

// For the members at `i`, whose Tuning starts at that column.
INLINE void next_transition(TransitionMemo *memo, const Batch *batch, size_t column, size_t i,
                            double dt) {
  const uint64_t columns = ((UINT64_C(1) << REALS_IN(Tuning)) - 1) << column;
  if (i > 0 && !(batch->varied & columns)) return;
  Tuning tuning;
  load_columns(batch, column, REALS_IN(Tuning), i, (real *)&tuning);
  follow_tuning(memo, tuning, splat(dt));
}

typedef struct {
  double *offsets, *velocities;
} MotionColumns;

INLINE size_t oscillate_axes(const Batch *batch, const MotionColumns *axes, int width,
                             real stiffness, Transition transition) {
  MotionColumns columns[MAX_WIDTH]; // a copy that the stores cannot alias stays in registers
  UNROLLED for (int a = 0; a < width; a++) columns[a] = axes[a];
  Tally moving = {};
  const size_t count = batch->count;
  _Pragma("GCC unroll 2") for (size_t i = 0; i < count; i += SP_LANES) {
    mask any_moves = less(0, 0);
    UNROLLED for (int a = 0; a < width; a++) {
      Lanes *offset = lanes_at(columns[a].offsets, i),
            *velocity = lanes_at(columns[a].velocities, i);
      const Motion next = apply_matrix(transition.matrix, (Motion){*offset, *velocity});
      const mask moves = at_most(transition.rest_energy, energy_of(next, stiffness));
      *offset = select(moves, next.offset, 0);
      *velocity = select(moves, next.velocity, 0);
      any_moves |= moves;
    }
    tally(&moving, any_moves);
  }
  return total(moving, batch);
}

// The whole step of members that share an exact tuning with a stiffness, and have nothing else to
// do. Such a step cannot add energy, so of keeps_moving only the lower bound is left.
[[maybe_unused]] static size_t oscillate_all(const Batch *batch, const MotionColumns *axes,
                                             int width, Tuning tuning, double dt) {
  const Transition transition = transition_for(tuning, splat(dt));
  if (width == 1) return oscillate_axes(batch, axes, 1, tuning.stiffness, transition);
  if (width == 2) return oscillate_axes(batch, axes, 2, tuning.stiffness, transition);
  if (width == 3) return oscillate_axes(batch, axes, 3, tuning.stiffness, transition);
  return oscillate_axes(batch, axes, 4, tuning.stiffness, transition);
}

#endif
