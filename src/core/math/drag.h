// Motion under a steady acceleration and linear drag: v' = acceleration - drag v.
#ifndef SP_DRAG_H
#define SP_DRAG_H

#include "decay.h"
#include "vec.h"

// Times beyond this count as never, so nothing overflows.
constexpr double NEVER = 1e60;

Decay sp_decay(double drag, double t);

// When height + rate * t + curve * t^2 first falls to 0, from height >= 0; infinity if never.
INLINE double time_to_fall(double height, double rate, double curve) {
  if (curve == 0) return rate < 0 ? height / -rate : INFINITY;
  const double discriminant = rate * rate - 4 * curve * height;
  if (discriminant < 0) return INFINITY;
  if (rate < 0) return 2 * height / (sqrt(discriminant) - rate);
  return curve < 0 ? (rate + sqrt(discriminant)) / (-2 * curve) : INFINITY;
}

double sp_time_to_fall_dragged(double height, double rate, double acceleration, double drag);

// When a height >= 0 that changes at that rate first falls to 0; infinity if never.
INLINE double time_to_reach(double height, double rate, double acceleration, double drag) {
  if (UNLIKELY(drag > 0)) return sp_time_to_fall_dragged(height, rate, acceleration, drag);
  return time_to_fall(height, rate, acceleration / 2);
}

// When a velocity passes through 0; infinity if never.
double sp_time_to_stop(double velocity, double acceleration, double drag);

typedef struct {
  Vec position, velocity, acceleration;
  double drag;
} Path;

// The same path, from `t` on.
INLINE Path path_after(const Path *path, double t) {
  const Vec v = path->velocity, a = path->acceleration;
  if (UNLIKELY(path->drag > 0)) {
    const Decay decay = sp_decay(path->drag, t);
    return (Path){add(path->position, mul_add(scale(v, decay.first), a, decay.second)),
                  mul_add(scale(v, decay.kept), a, decay.first), a, path->drag};
  }
  return (Path){mul_add(path->position, mul_add(v, a, t / 2), t), mul_add(v, a, t), a, 0};
}

// At its start, drag included. It keeps its direction, and only shrinks.
INLINE Vec net_acceleration(const Path *path) {
  return mul_add(path->acceleration, path->velocity, -path->drag);
}

// Of its first `duration` seconds.
AABB sp_path_aabb(const Path *path, double duration);

#endif
