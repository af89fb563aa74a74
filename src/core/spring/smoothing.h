// Smooths one axis of a pin or a pivot that moves on a coarser tick than it is stepped at.
//
// The pin's true velocity V is steady within a step. What is felt, w, is V through a third-order
// Butterworth low-pass with omega = 2 / smoothing, whose delay is `smoothing`. By partial fractions
//   w = p - q' / omega,   p' = omega (V - p),   q'' = omega^2 (V - q) - omega q',
// and the true pin leads the felt one by the integral of V - w, which is (p + q) / omega.
#ifndef SP_SMOOTHING_H
#define SP_SMOOTHING_H

#include "oscillator.h"

constexpr double DEFAULT_SMOOTHING = 0.06;

// All three are velocities. Zeros are a pin that has long been still.
typedef struct {
  real p, q;
  real dq; // q' / omega
} PinFilter;

// All that a step of one length needs. Time is in units of 1 / omega.
typedef struct {
  mask off;
  real time;
  real p_rate, q_rate; // the share of its gap to V that each closes, over `time`
  real xv, vv;         // as in Matrix2
} FilterTransition;

INLINE FilterTransition filter_transition(real smoothing, real dt) {
  const real time = clamp(2 * dt / smoothing, 1e-100, 1e30);
  const Matrix2 t = exact_matrix(splat(1), splat(1), time);
  return (FilterTransition){equal(smoothing, 0),
                            time,
                            -exponential_minus_one(-time) / time,
                            time * pull_response(time * time, time, t.xx),
                            t.xv,
                            t.vv};
}

// The filter of a pin that has long moved at this velocity.
INLINE PinFilter steady_filter(real velocity) { return (PinFilter){velocity, velocity, splat(0)}; }

INLINE PinFilter select_filter(mask chosen, PinFilter a, PinFilter b) {
  return (PinFilter){select(chosen, a.p, b.p), select(chosen, a.q, b.q),
                     select(chosen, a.dq, b.dq)};
}

// Takes a step at the true `velocity`, and returns the mean of the felt one over it. That comes
// from the rates, since a difference of leads would cancel in a short step.
INLINE real advance_filter(PinFilter *filter, FilterTransition t, real velocity) {
  const PinFilter f = *filter;
  const real p_rate = (velocity - f.p) * t.p_rate;
  const real q_rate = (velocity - f.q) * t.q_rate + f.dq * (t.xv / t.time);
  const PinFilter next = {f.p + p_rate * t.time, f.q + q_rate * t.time,
                          (velocity - f.q) * t.xv + f.dq * t.vv};
  *filter = select_filter(t.off, steady_filter(velocity), next);
  return select(t.off, velocity, velocity - (p_rate + q_rate));
}

// At this instant.
INLINE real felt_velocity(PinFilter filter) { return filter.p - filter.dq; }

// How far the true pin is ahead of the felt one.
INLINE real filter_lead(PinFilter filter, real smoothing) {
  return (filter.p + filter.q) * (0.5 * smoothing);
}

INLINE mask filter_moves(PinFilter filter) {
  return differ(filter.p, 0) | differ(filter.q, 0) | differ(filter.dq, 0);
}

// Behind a still pin, drops what is left once it is nothing beside `length`, so that the filter
// catches up in finite time: in about 20 times `smoothing`.
INLINE void snap_filter(PinFilter *filter, real smoothing, real velocity, real length) {
  const real left = (fabs(filter->p) + fabs(filter->q) + fabs(filter->dq)) * smoothing;
  const mask done = equal(velocity, 0) & at_most(left, 1e-8 * length);
  *filter = select_filter(done, steady_filter(splat(0)), *filter);
}

#endif
