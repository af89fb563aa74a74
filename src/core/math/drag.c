#include "drag.h"

Decay sp_decay(double drag, double t) { return decay_after(drag, t); }

// The net acceleration only shrinks, so the height stays above a parabola or a line. Each step goes
// to where that meets 0, and so never passes the first root.
double sp_time_to_fall_dragged(double height, double rate, double acceleration, double drag) {
  double t = 0;
  Decay decay = {1, 0, 0};
  for (int i = 0; i < 100; i++) {
    const double coasted = rate * decay.first, pulled = acceleration * decay.second;
    const double now = height + (coasted + pulled);
    const double speed = rate * decay.kept + acceleration * decay.first;
    if (speed >= 0 && acceleration >= 0) return INFINITY;
    if (speed <= 0 && now <= 0x1p-51 * (height + fabs(coasted) + fabs(pulled))) break;
    const double curve = min((acceleration - drag * rate) * decay.kept, 0) / 2;
    const double later = t + time_to_fall(max(now, 0), speed, curve);
    if (later >= NEVER) return INFINITY;
    if (later == t) break;
    t = later;
    decay = sp_decay(drag, t);
  }
  return t;
}

double sp_time_to_stop(double velocity, double acceleration, double drag) {
  const double without_drag = -velocity / acceleration;
  if (!(without_drag > 0 && without_drag < 1e200)) return INFINITY;
  // The quotient is log(1 + x) / x, with the rounding of the sum cancelled.
  const double sum = 1 + drag * without_drag;
  return sum == 1 ? without_drag : without_drag * (logarithm(sum) / (sum - 1));
}

AABB sp_path_aabb(const Path *path, double duration) {
  AABB bounds = aabb_between(path->position, path_after(path, duration).position);
  const double turns[] = {sp_time_to_stop(path->velocity.x, path->acceleration.x, path->drag),
                          sp_time_to_stop(path->velocity.y, path->acceleration.y, path->drag)};
  for (int i = 0; i < 2; i++) {
    if (turns[i] >= duration) continue;
    bounds = aabb_union(bounds, aabb_around(path_after(path, turns[i]).position, 0));
  }
  return bounds;
}
