// The shortest way out for a ball that starts inside shapes. The normal of one shape will not do:
// in a tile map it leads into the next tile. So rays race out from the start in all directions, and
// the winner then creeps back toward the start along the surfaces that it has found.
#include "sweep.h"

constexpr int RAYS_IN_QUARTER = 16;
constexpr int RAYS = 2 + 4 * RAYS_IN_QUARTER;
constexpr int NEWTON_STEPS = 32;
constexpr int CREEPS = 32;
constexpr int64_t MOST_WORK = 1 << 24;

typedef struct {
  Vec direction;
  double length; // all of it, so far, overlaps something
  double room;   // how far it may go
} Ray;

// How far the ball must go in that direction to be clear of a primitive that it overlaps. The
// distance to a primitive is convex along a line, so Newton's steps from beyond the exit never pass
// it.
static double way_through(Ball *ball, const BallContact *overlap, Vec direction) {
  double length = -overlap->gap;
  Clearance near;
  do {
    length *= 2;
    near = measure(ball, overlap->primitive, mul_add(ball->position, direction, length));
  } while (near.distance < ball->radius && length < 4 * LARGEST);

  for (int i = 0; i < NEWTON_STEPS && near.distance > ball->radius + overhang(ball); i++) {
    const double slope = dot(near.normal, direction);
    if (slope <= 0) break;
    length -= (near.distance - ball->radius) / slope;
    near = measure(ball, overlap->primitive, mul_add(ball->position, direction, length));
  }
  return max(length, -overlap->gap);
}

// How far it can go inside a polygon before it is well into a side.
static double way_to_side(Ball *ball, const Primitive *polygon, Vec direction) {
  const double across = l1_norm(sub(polygon->b, polygon->a));
  const Path path = {ball->position, .velocity = direction};
  Sweep sweep = sweep_along(ball, &path, 0, across);
  sweep.pace = 0;
  return min(sp_time_to_enter_shape(&sweep, polygon, 0), across) + ball->slop;
}

static const BallContact *deepest_overlap(const Ball *ball, const Manifold *contacts) {
  const BallContact *deepest = sp_deepest(contacts);
  return deepest && deepest->gap < -ball->slop / 2 ? deepest : nullptr;
}

// The first two rays are the likely ways: out of the deepest primitive, and out of all at once.
static void aim_rays(const Ball *ball, const Manifold *contacts, Ray *rays) {
  for (int i = 0; i < RAYS_IN_QUARTER; i++) {
    const Rotation rotation = rotation_by(i * (TAU / 4 / RAYS_IN_QUARTER));
    rays[2 + i].direction = (Vec){rotation.sin, -rotation.cos};
  }
  for (int i = 2 + RAYS_IN_QUARTER; i < RAYS; i++) {
    rays[i].direction = perp(rays[i - RAYS_IN_QUARTER].direction);
  }
  const BallContact *deepest = sp_deepest(contacts);
  rays[0].direction = deepest ? deepest->normal : rays[2].direction;
  rays[1].direction = normalize(sp_allowed_shift(ball, contacts, (Vec){0, 0}));
  for (int i = 0; i < RAYS; i++) {
    rays[i].length = ball->slop - (deepest ? min(deepest->gap, 0) : 0);
    rays[i].room = INFINITY;
  }
}

static void stop_at_still_shapes(Ball *ball, Ray *rays) {
  for (Ray *ray = rays; ray < rays + RAYS; ray++) {
    const Path path = {ball->position, .velocity = ray->direction};
    Sweep sweep = sweep_along(ball, &path, 0, ball->range);
    ray->room = sp_sweep(&sweep, STILL);
  }
}

static bool is_ahead(const Ray *ray, const Ray *other) {
  const bool blocked = ray->length > ray->room, other_blocked = other->length > other->room;
  return blocked == other_blocked ? ray->length < other->length : other_blocked;
}

static void race(Ball *ball, Vec start, Ray *rays) {
  for (const int64_t limit = ball->work + MOST_WORK; ball->work < limit; ball->work += RAYS / 8) {
    Ray *best = rays;
    for (Ray *ray = rays; ray < rays + RAYS; ray++) {
      if (is_ahead(ray, best)) best = ray;
    }
    ball->position = mul_add(start, best->direction, best->length);
    fit_slop(ball, 0);
    Manifold contacts;
    sp_is_embedded(ball, &contacts);
    const BallContact *overlap = deepest_overlap(ball, &contacts);
    if (!overlap && !contacts.polygon) return;
    best->length += overlap ? way_through(ball, overlap, best->direction)
                            : way_to_side(ball, contacts.polygon, best->direction);
  }
}

static void creep(Ball *ball, Vec start) {
  for (int i = 0; i < CREEPS; i++) {
    Manifold contacts;
    sp_touch(ball, &contacts);
    const Vec shift = sp_allowed_shift(ball, &contacts, sub(start, ball->position));
    if (l1_norm(shift) < 2 * ball->slop) return;
    sp_shift(ball, shift);
  }
}

void sp_push_out(Ball *ball, Vec bias, bool crushed) {
  const Vec start = ball->position;
  Manifold contacts;
  if (!sp_is_embedded(ball, &contacts)) return;
  ball->position = mul_add(start, bias, doubt(ball));
  sp_touch(ball, &contacts);
  Ray rays[RAYS];
  aim_rays(ball, &contacts, rays);
  if (crushed) stop_at_still_shapes(ball, rays);
  race(ball, start, rays);
  creep(ball, start);
}
