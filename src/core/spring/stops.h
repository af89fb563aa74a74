// An oscillator between two bounds. Its path is a series of pieces, each of which obeys one linear
// law and ends at the exact time that it reaches a bound.
#ifndef SP_STOPS_H
#define SP_STOPS_H

#include "oscillator.h"

// The bounds are offsets from the target, which lies between them.
typedef struct {
  real low, high;
  real overscroll; // 0 for hard stops
} Stops;

typedef struct {
  Motion motion;
  real glide; // as in SpringAxis
  Tuning tuning;
  Stops stops;
} Bounded;

INLINE mask has_bounds(real low, real high) { return less(-INFINITY, low) | less(high, INFINITY); }

INLINE mask out_of_bounds(real offset, Stops stops) {
  return less(offset, stops.low) | less(stops.high, offset);
}

INLINE mask bounded_moves(const Bounded *bounded) {
  return in_motion(bounded->motion, bounded->tuning.stiffness) | differ(bounded->glide, 0) |
         out_of_bounds(bounded->motion.offset, bounded->stops);
}

// Steps the Bounded whose numbers lie `stride` doubles apart: one lane of a vector of them.
void sp_step_bounded(double *numbers, size_t stride, double dt);

// Its energy limits both its speed and its swing, so most steps need no search.
INLINE mask stays_clear(const Bounded *bounded, real dt) {
  const Stops stops = bounded->stops;
  const real stiffness = bounded->tuning.stiffness, offset = bounded->motion.offset;
  const real energy = energy_of(bounded->motion, stiffness), nearest = min(-stops.low, stops.high);
  const real travel = dt * (sqrt(energy) + stiffness * fabs(bounded->glide) * dt);
  return less(travel, min(offset - stops.low, stops.high - offset)) |
         (less(energy, stiffness * nearest * nearest) & equal(bounded->glide, 0));
}

// The motion after a step of dt > 0.
INLINE Motion advance_bounded(Bounded bounded, Transition transition, double dt) {
  const Motion free = advance_gliding(bounded.motion, bounded.glide, bounded.tuning, transition);
  const mask clear =
      stays_clear(&bounded, transition.dt) & invert(out_of_bounds(free.offset, bounded.stops));
  const mask near =
      invert(clear) & bounded_moves(&bounded) & has_bounds(bounded.stops.low, bounded.stops.high);
  if (!any(near)) return free;
  double numbers[sizeof bounded / sizeof(double)];
  memcpy(numbers, &bounded, sizeof bounded);
  for (unsigned rest = lane_bits(near); rest; rest &= rest - 1) {
    sp_step_bounded(numbers + __builtin_ctz(rest), SP_LANES, dt);
  }
  memcpy(&bounded.motion, numbers, sizeof bounded.motion);
  return select_motion(near, bounded.motion, free);
}

#if SP_LANES == 1
// A motion that was hidden beyond a stop in format 1, as it was seen.
INLINE Motion brought_to_stop(Motion motion, Stops stops) {
  if (motion.offset >= stops.high) motion = (Motion){stops.high, min(motion.velocity, 0)};
  if (motion.offset <= stops.low) motion = (Motion){stops.low, max(motion.velocity, 0)};
  return motion;
}

// As those of forecast.h, and like them by the exact law and without the glide.
double sp_bounded_final_offset(Bounded bounded);
double sp_bounded_settle_time(Bounded bounded, double tolerance);
#endif

#endif
