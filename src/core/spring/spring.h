// A spring's state, and the formulas that the single object and the batch share.
#ifndef SP_SPRING_H
#define SP_SPRING_H

#include "../object/class.h"
#include "stops.h"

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
  // The period, or 0. Overscroll cannot go with one, so minus its duration is kept here too.
  real wrap;
  SpringAxis axis[MAX_WIDTH]; // only `width` of them exist
} SpringRecord;

// Target plus offset can miss a value that was just set by a rounding error, so that value stands
// for as long as it gives this very offset. No step has to look after it.
INLINE real free_value(real offset, real target, real written) {
  return select(equal(written - target, offset), written, target + offset);
}

INLINE Stops stops_of(const SpringAxis *axis, real wrap) {
  return (Stops){axis->min - axis->target, axis->max - axis->target, max(-wrap, 0)};
}

INLINE Bounded bounded_of(const SpringAxis *axis, Tuning tuning, real wrap) {
  return (Bounded){axis->motion, axis->glide, tuning, stops_of(axis, wrap)};
}

// Target plus offset can miss a bound too.
INLINE real on_bounds(real value, real offset, real target, real low, real high) {
  return select(equal(offset, high - target), high,
                select(equal(offset, low - target), low, value));
}

INLINE real spring_value(const SpringAxis *axis) {
  const real value = free_value(axis->motion.offset, axis->target, axis->written);
  if (!UNLIKELY(any(has_bounds(axis->min, axis->max)))) return value;
  return on_bounds(value, axis->motion.offset, axis->target, axis->min, axis->max);
}

// The number nearest to `near` that is a whole number of periods from `target`.
INLINE real wrapped(real target, real period, real near) {
  return target + period * nearest_whole((near - target) / period);
}

#endif
