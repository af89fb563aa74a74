// What linear drag leaves of a motion: the solution of v' = acceleration - drag v.
#ifndef SP_DECAY_H
#define SP_DECAY_H

#include "elementary.h"

// After some time, v = kept v0 + first a, and x = x0 + first v0 + second a.
typedef struct {
  real kept, first, second;
} Decay;

// Early on the exponential's terms would cancel, so it takes their series.
INLINE Decay decay_after(real drag, real t) {
  const real x = drag * t;
  const mask early = less(x, 0.5);
  Decay decay = {};
  if (any(early)) {
    const real second = t * t * polynomial(-x, TAYLOR + 2, 1, 15), first = t - drag * second;
    decay = (Decay){1 - drag * first, first, second};
  }
  if (all(early)) return decay;
  const real kept = exponential(-x), first = (1 - kept) / drag;
  return (Decay){select(early, decay.kept, kept), select(early, decay.first, first),
                 select(early, decay.second, (t - first) / drag)};
}

#endif
