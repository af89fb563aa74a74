// The easing curves of Robert Penner's "Programming Macromedia Flash MX" (2002).
#ifndef SP_CURVES_H
#define SP_CURVES_H

#include "../math/elementary.h"

enum : int { LINEAR, QUAD, CUBIC, QUART, QUINT, EXPO, SINE, CIRC, BACK, ELASTIC, BOUNCE, FAMILIES };
enum : int { EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_OUT_IN, DIRECTIONS };

// The numbers run from 1, for the one linear curve, without a gap.
#define CURVE(family, direction) ((family) == LINEAR ? 1 : (family) * DIRECTIONS + (direction) - 2)

INLINE int family_of(int curve) { return (int)((unsigned)(curve + 2) / DIRECTIONS); }
INLINE int direction_of(int curve) { return curve == 1 ? EASE_IN : (curve + 2) & (DIRECTIONS - 1); }

INLINE real hop(real p, double middle, double height) {
  return 7.5625 * (p - middle / 2.75) * (p - middle / 2.75) + height;
}

INLINE real doubling(real p) {
  return select(equal(p, 0), 0, exponential((p - 1) * (10 * (LN2_HIGH + LN2_LOW))));
}

// Penner stretches back and elastic where they are half of an in-out curve.
NOINLINE real ease_in_slowly(int family, real p, bool stretched) {
  if (family == EXPO) return doubling(p);
  if (family == SINE) return 1 - rotation_by(p * (PI / 2)).cos;
  if (family == CIRC) return 1 - sqrt(1 - p * p);
  if (family == ELASTIC)
    return doubling(p) * rotation_by((p - 1) * (stretched ? TAU / 0.45 : TAU / 0.3)).cos;
  if (family == BACK) {
    const double back = stretched ? 1.70158 * 1.525 : 1.70158;
    return p * p * ((back + 1) * p - back);
  }
  const real q = 1 - p;
  return 1 - min(min(hop(q, 0, 0), hop(q, 1.5, 0.75)),
                 min(hop(q, 2.25, 0.9375), hop(q, 2.625, 0.984375)));
}

INLINE real ease_in(int family, real p, bool stretched) {
  if (family > QUINT) return ease_in_slowly(family, p, stretched);
  real power = p;
  for (int i = LINEAR; i < family; i++) power *= p;
  return power;
}

// For p from 0 to 1.
INLINE real ease(int curve, real p) {
  const int family = family_of(curve), direction = direction_of(curve);
  if (direction == EASE_OUT) return 1 - ease_in(family, 1 - p, false);
  if (direction == EASE_IN) return ease_in(family, p, false);
  const mask early = less(p, 0.5);
  if (direction == EASE_IN_OUT) {
    const real half = 0.5 * ease_in(family, 2 * min(p, 1 - p), true);
    return select(early, half, 1 - half);
  }
  const real half = 0.5 * ease_in(family, fabs(2 * p - 1), false);
  return select(early, 0.5 - half, 0.5 + half);
}

#endif
