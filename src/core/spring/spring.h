// A spring's state, and the formulas that the single object and the batch share.
#ifndef SP_SPRING_H
#define SP_SPRING_H

#include "../object/class.h"
#include "oscillator.h"

typedef struct {
  Motion motion;
  real target;  // after wrapping and clamping
  real written; // the value as last set; see spring_value
  real glide;   // how far the target moves, to arrive at `target`, over the next step
  real min, max;
  real asked; // with `wrap`, the target as it was given
} SpringAxis;

typedef struct {
  Tuning tuning;
  real wrap;                  // 0 for none
  SpringAxis axis[MAX_WIDTH]; // only `width` of them exist
} SpringRecord;

// Target plus offset can miss a value that was just set by a rounding error, so that value stands
// for as long as it gives this very offset. No step has to look after it.
INLINE real unclamped_value(real offset, real target, real written) {
  return select(equal(written - target, offset), written, target + offset);
}

INLINE real spring_value(const SpringAxis *axis) {
  return clamp(unclamped_value(axis->motion.offset, axis->target, axis->written), axis->min,
               axis->max);
}

INLINE Motion spring_advance(Motion motion, real glide, Tuning tuning, Transition transition) {
  Motion next = apply_matrix(transition.matrix, motion);
  const mask glides = differ(glide, 0);
  if (UNLIKELY(any(glides))) {
    const Motion response = glide_response(tuning, transition);
    next.offset = select(glides, next.offset + glide * response.offset, next.offset);
    next.velocity = select(glides, next.velocity + glide * response.velocity, next.velocity);
  }
  return come_to_rest(next, tuning.stiffness, tuning.damping, transition.rest_energy);
}

INLINE mask spring_moves(Motion motion, real glide, real stiffness) {
  return in_motion(motion, stiffness) | differ(glide, 0);
}

// The number nearest to `near` that is a whole number of periods from `target`.
INLINE real wrapped(real target, real period, real near) {
  return target + period * nearest_whole((near - target) / period);
}

#endif
