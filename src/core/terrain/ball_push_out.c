// The shortest way out for a ball that starts inside shapes. The normal of one shape will not do:
// in a tile map it leads into the next tile. So rays race out from the start in all directions, and
// the winner then creeps back toward the start along the surfaces that it has found.
#include "../math/elementary.h"
#include "ball.h"

enum { RAYS_IN_QUARTER = 16, RAYS = 2 + 4 * RAYS_IN_QUARTER, NEWTON_STEPS = 32, CREEPS = 32 };

typedef struct {
  Vec direction;
  double length; // all of it, so far, overlaps something
} Ray;

// How far the ball must go in that direction to be clear of a piece that it overlaps. The distance
// to a piece is convex along a line, so Newton's steps from beyond the exit never pass it.
static double way_through(Ball *ball, const Contact *overlap, Vec direction) {
  double length = -overlap->gap;
  Clearance near;
  do {
    length *= 2;
    near = measure(ball, overlap->piece, moved(ball->position, direction, length));
  } while (near.distance < ball->radius && length < 4 * LARGEST);

  for (int i = 0; i < NEWTON_STEPS && near.distance > ball->radius + overhang(ball); i++) {
    const double slope = dot(near.normal, direction);
    if (slope <= 0) break;
    length -= (near.distance - ball->radius) / slope;
    near = measure(ball, overlap->piece, moved(ball->position, direction, length));
  }
  return most(length, -overlap->gap);
}

static const Contact *deepest_overlap(Ball *ball, Contacts *contacts) {
  fit_slack(ball, 0);
  sp_touch(ball, contacts);
  const Contact *deepest = sp_deepest(contacts);
  return deepest && deepest->gap < -ball->slack / 2 ? deepest : NULL;
}

// The first two rays are the likely ways: out of the deepest piece, and out of all at once.
static void aim_rays(const Ball *ball, const Contacts *contacts, Ray *rays) {
  const Contact *deepest = sp_deepest(contacts);
  rays[0].direction = deepest->normal;
  rays[1].direction = direction_of(sp_allowed_shift(ball, contacts, (Vec){0, 0}));
  for (int i = 0; i < RAYS_IN_QUARTER; i++) {
    const Turn turn = turn_by(i * (TURN / 4 / RAYS_IN_QUARTER));
    rays[2 + i].direction = (Vec){turn.sin, -turn.cos};
  }
  for (int i = 2 + RAYS_IN_QUARTER; i < RAYS; i++) {
    rays[i].direction = quarter_turn(rays[i - RAYS_IN_QUARTER].direction);
  }
  for (int i = 0; i < RAYS; i++) rays[i].length = ball->slack - deepest->gap;
}

static void race(Ball *ball, Vec start, Ray *rays) {
  while (ball->effort > 0) {
    Ray *shortest = rays;
    for (Ray *ray = rays; ray < rays + RAYS; ray++) {
      if (ray->length < shortest->length) shortest = ray;
    }
    ball->position = moved(start, shortest->direction, shortest->length);
    Contacts contacts;
    const Contact *overlap = deepest_overlap(ball, &contacts);
    if (!overlap) return;
    shortest->length += way_through(ball, overlap, shortest->direction);
  }
}

static void creep(Ball *ball, Vec start) {
  for (int i = 0; i < CREEPS; i++) {
    Contacts contacts;
    sp_touch(ball, &contacts);
    const Vec shift = sp_allowed_shift(ball, &contacts, minus(start, ball->position));
    if (taxicab(shift) < 2 * ball->slack) return;
    sp_sweep(ball, shift, 0, 1);
  }
}

void sp_push_out(Ball *ball, double true_radius, Vec bias) {
  const Vec start = ball->position;
  Contacts contacts;
  const Contact *overlap = deepest_overlap(ball, &contacts);
  // What only the slack makes an overlap is left to seating, which never crosses a line.
  const double doubt = ball->slack / 32;
  if (!overlap || ball->radius + overlap->gap > most(true_radius - ball->slack, doubt)) return;
  ball->position = moved(start, bias, doubt);
  sp_touch(ball, &contacts);
  Ray rays[RAYS];
  aim_rays(ball, &contacts, rays);
  race(ball, start, rays);
  creep(ball, start);
}
