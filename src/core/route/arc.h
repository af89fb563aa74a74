// A stretch of a route under one steady acceleration: a flight, a slide or the final rest.
#ifndef SP_ARC_H
#define SP_ARC_H

#include "../math/decay.h"

// Hops shorter than this cannot be told apart.
constexpr double SHORTEST_HOP = 1e-12;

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

INLINE real dragged_position(ArcAxis axis, Decay decay) {
  return axis.position + (axis.velocity * decay.first + 2 * axis.curve * decay.second);
}

INLINE real dragged_velocity(ArcAxis axis, Decay decay) {
  return axis.velocity * decay.kept + 2 * axis.curve * decay.first;
}

#endif
