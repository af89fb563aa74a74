// terrain:raycast. It is the sweep of a weightless ball, so it agrees with a route.
#include "edit.h"
#include "outline.h"
#include "sweep.h"

static Status report(Call *call, Vec point, const Primitive *primitive, Vec normal) {
  assert(primitive);
  // Adding zero turns -0 into 0.
  const double results[] = {point.x, point.y, primitive->id, normal.x + 0.0, normal.y + 0.0};
  memcpy(call->out, results, sizeof results);
  return DONE;
}

static double cast(Sweep *sweep) {
  const double t = sp_sweep(sweep, STILL);
  return sweep->ball->terrain->roots[MOVING] ? sp_sweep(sweep, MOVING) : t;
}

// Whether it starts inside a solid, and not merely against one; if so, that is the answer.
static bool starts_inside(Ball *ball, Vec way, Call *call) {
  Manifold contacts;
  if (!sp_is_embedded(ball, &contacts)) return false;
  if (ball->true_radius < 4 * ball->slop && !sp_is_solid_at(ball->terrain, ball->position)) {
    return false;
  }
  const BallContact *deepest = contacts.polygon ? nullptr : sp_deepest(&contacts);
  report(call, ball->position, deepest ? deepest->primitive : contacts.polygon,
         deepest ? deepest->normal : scale(normalize(way), -1));
  return true;
}

Status sp_raycast(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  const Terrain *terrain = self;
  Path path = {{in->x1, in->y1}, .velocity = {in->x2 - in->x1, in->y2 - in->y1}};
  Ball ball = {terrain, .position = path.position, given_or(in->radius, 0), .up = terrain->up};
  fit_slop(&ball, max(l1_norm(path.velocity), SMALLEST));
  Sweep sweep = sweep_along(&ball, &path, 0, 1);
  sweep.polygons = true;
  double t = cast(&sweep);
  if (sweep.overlapped) {
    if (starts_inside(&ball, path.velocity, call)) return DONE;
    sp_push_out(&ball, mul_add((Vec){0, 0.25 * ball.up}, normalize(path.velocity), 0.75), false);
    Manifold contacts;
    sp_depenetrate(&ball, &contacts);
    path.position = ball.position;
    sweep = sweep_along(&ball, &path, 0, 1);
    t = cast(&sweep);
  }
  if (!sweep.primitive) return no_answer(call, "it hits nothing");

  // A point stops a slop short, so that what is launched from there starts on the right side.
  const double excess = max(ball.radius - ball.true_radius - ball.slop, 0);
  const Vec point = mul_add(mul_add(path.position, path.velocity, t), sweep.met.normal, -excess);
  return report(call, point, sweep.primitive, sweep.met.normal);
}
