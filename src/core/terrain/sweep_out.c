// When a ball that is passing through a primitive comes out. The places where it would still touch
// are a union of rectangles and discs, so it can safely advance until it leaves one that it is in.
#include "sweep.h"

constexpr int MAX_ADVANCES = 256;

// The rectangle is in the frame of the primitive's `a` and `along`.
static double time_in_rectangle(const View *view, const Primitive *primitive, AABB rectangle) {
  const Vec along = primitive->along, at = unrotate(sub(view->path.position, primitive->a), along);
  const Vec low = sub(at, rectangle.low), high = sub(rectangle.high, at);
  if (min(min(low.x, low.y), min(high.x, high.y)) < 0) return 0;
  const Vec back = scale(along, -1);
  return min(min(time_to_sink(view, along, low.x), time_to_sink(view, back, high.x)),
             min(time_to_sink(view, perp(along), low.y), time_to_sink(view, perp(back), high.y)));
}

// Within the disc, the speed and so the second derivative of the squared distance are bounded.
static double time_in_disc(const View *view, Vec centre, double radius) {
  const Path *path = &view->path;
  const Vec away = sub(path->position, centre);
  const double pull = norm(net_acceleration(path)) + view->bend;
  return time_to_fall(max(radius * radius - dot(away, away), 0), -2 * dot(away, path->velocity),
                      -(dot(path->velocity, path->velocity) + 5 * radius * pull));
}

static double time_within(const View *view, const Primitive *primitive, const Clearance *near,
                          double reach, double slop) {
  if (near->round) return time_in_disc(view, near->centre, reach + primitive->radius);
  Vec size = unrotate(sub(primitive->b, primitive->a), primitive->along);
  if (primitive->shape == PRIMITIVE_SEGMENT) size.y = 0;
  const AABB tall = {{-slop, -reach}, {size.x + slop, size.y + reach}};
  const AABB wide = {{-reach, -slop}, {size.x + reach, size.y + slop}};
  return max(time_in_rectangle(view, primitive, tall), time_in_rectangle(view, primitive, wide));
}

double sp_time_to_clear(Sweep *sweep, const Primitive *primitive, double t) {
  Ball *ball = sweep->ball;
  for (int i = 0; i < MAX_ADVANCES && t <= sweep->limit; i++) {
    ball->work++;
    const View view = view_from(sweep, primitive, t);
    const Clearance near = clearance_from(primitive, view.path.position, overhang(ball));
    if (near.distance > ball->radius + ball->slop) return t;
    t += time_within(&view, primitive, &near, ball->radius + 2 * ball->slop, ball->slop / 2);
  }
  return INFINITY;
}
