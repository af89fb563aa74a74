// The shortest way out for a ball that starts inside shapes. The normal of one shape will not do:
// in a tile map it leads into the next tile. So rays race out from the start in all directions, and
// the winner then creeps back toward the start along the surfaces that it has found.
#include "../math/elementary.h"
#include "ball.h"

constexpr int RAYS_IN_QUARTER = 16;
constexpr int RAYS = 2 + 4 * RAYS_IN_QUARTER;
constexpr int NEWTON_STEPS = 32;
constexpr int CREEPS = 32;

typedef struct {
  Vec direction;
  double length; // all of it, so far, overlaps something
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

static const BallContact *deepest_overlap(Ball *ball, Manifold *contacts) {
  fit_slop(ball, 0);
  sp_touch(ball, contacts);
  const BallContact *deepest = sp_deepest(contacts);
  return deepest && deepest->gap < -ball->slop / 2 ? deepest : nullptr;
}

// The first two rays are the likely ways: out of the deepest primitive, and out of all at once.
static void aim_rays(const Ball *ball, const Manifold *contacts, Ray *rays) {
  const BallContact *deepest = sp_deepest(contacts);
  rays[0].direction = deepest->normal;
  rays[1].direction = normalize(sp_allowed_shift(ball, contacts, (Vec){0, 0}));
  for (int i = 0; i < RAYS_IN_QUARTER; i++) {
    const Rotation rotation = rotation_by(i * (TAU / 4 / RAYS_IN_QUARTER));
    rays[2 + i].direction = (Vec){rotation.sin, -rotation.cos};
  }
  for (int i = 2 + RAYS_IN_QUARTER; i < RAYS; i++) {
    rays[i].direction = perp(rays[i - RAYS_IN_QUARTER].direction);
  }
  for (int i = 0; i < RAYS; i++) rays[i].length = ball->slop - deepest->gap;
}

static void race(Ball *ball, Vec start, Ray *rays) {
  while (ball->budget > 0) {
    Ray *shortest = rays;
    for (Ray *ray = rays; ray < rays + RAYS; ray++) {
      if (ray->length < shortest->length) shortest = ray;
    }
    ball->position = mul_add(start, shortest->direction, shortest->length);
    Manifold contacts;
    const BallContact *overlap = deepest_overlap(ball, &contacts);
    if (!overlap) return;
    shortest->length += way_through(ball, overlap, shortest->direction);
  }
}

static void creep(Ball *ball, Vec start) {
  for (int i = 0; i < CREEPS; i++) {
    Manifold contacts;
    sp_touch(ball, &contacts);
    const Vec shift = sp_allowed_shift(ball, &contacts, sub(start, ball->position));
    if (l1_norm(shift) < 2 * ball->slop) return;
    sp_sweep(ball, shift, 0, 1);
  }
}

void sp_push_out(Ball *ball, double true_radius, Vec bias) {
  const Vec start = ball->position;
  Manifold contacts;
  const BallContact *overlap = deepest_overlap(ball, &contacts);
  // What only the slop makes an overlap is left to depenetration, which never crosses a line.
  const double doubt = ball->slop / 32;
  if (!overlap || ball->radius + overlap->gap > max(true_radius - ball->slop, doubt)) return;
  ball->position = mul_add(start, bias, doubt);
  sp_touch(ball, &contacts);
  Ray rays[RAYS];
  aim_rays(ball, &contacts, rays);
  race(ball, start, rays);
  creep(ball, start);
}
