// A stretch of a route under one steady acceleration: a flight, a slide or the final rest.
#ifndef SP_ARC_H
#define SP_ARC_H

#include "../math/lanes.h"

// One coordinate, `elapsed` seconds in: position + velocity * elapsed + curve * elapsed^2.
typedef struct {
  real position, velocity, curve;
} ArcAxis;

typedef struct {
  real start, end; // it holds from `start` until just before `end`
  ArcAxis axis[3];
} Arc;

INLINE real arc_position(ArcAxis axis, real elapsed) {
  return axis.position + elapsed * (axis.velocity + elapsed * axis.curve);
}

INLINE real arc_velocity(ArcAxis axis, real elapsed) {
  return axis.velocity + 2 * elapsed * axis.curve;
}

#if SP_LANES == 1
// When height + rate * t + curve * t^2 first falls to 0, from height >= 0; infinity if never.
INLINE double time_to_fall(double height, double rate, double curve) {
  const double discriminant = rate * rate - 4 * curve * height;
  if (discriminant < 0) return INFINITY;
  if (rate < 0) return 2 * height / (sqrt(discriminant) - rate);
  return curve < 0 ? (rate + sqrt(discriminant)) / (-2 * curve) : INFINITY;
}
#endif

#endif
