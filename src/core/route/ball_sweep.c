// The first primitive that a moving ball meets.
#include "ball.h"

constexpr int MAX_ADVANCES = 64;

typedef struct {
  Ball *ball;
  Vec from, velocity;
  double fall;
  double pace;   // the time that a unit of x takes
  double apex;   // when y turns
  double margin; // around bounds, which the ball's centre must enter to sink into them
  double limit;  // the earliest meeting so far
  Clearance met; // at that time
} Sweep;

INLINE double y_at(const Sweep *sweep, double t) {
  return sweep->from.y + t * (sweep->velocity.y + t * sweep->fall);
}

INLINE Vec point_at(const Sweep *sweep, double t) {
  return (Vec){sweep->from.x + t * sweep->velocity.x, y_at(sweep, t)};
}

INLINE double rate_along(const Sweep *sweep, Vec normal, double t) {
  return dot(normal, (Vec){sweep->velocity.x, sweep->velocity.y + 2 * t * sweep->fall});
}

// A convex primitive lies behind the tangent at its nearest point, so the ball can safely advance
// until it meets that line. One advance finds a face; on a round part they converge as Newton's
// steps do. A graze that uses them all up ends the move early, touching nothing.
static void try_primitive(Sweep *sweep, const Primitive *primitive) {
  Ball *ball = sweep->ball;
  Clearance near = measure(ball, primitive, sweep->from);
  const double sunk = min(near.distance, ball->radius) - ball->slop;
  double t = 0;
  for (int i = 0; i < MAX_ADVANCES && near.distance > sunk + ball->slop / 4; i++) {
    t += time_to_fall(near.distance - sunk, rate_along(sweep, near.normal, t),
                      near.normal.y * sweep->fall);
    if (t >= sweep->limit) return;
    near = measure(ball, primitive, point_at(sweep, t));
  }
  sweep->limit = t;
  sweep->met = near;
}

INLINE bool passes_through(const Sweep *sweep, const AABB *bounds) {
  const double left = (bounds->low.x - sweep->margin - sweep->from.x) * sweep->pace;
  const double right = (bounds->high.x + sweep->margin - sweep->from.x) * sweep->pace;
  const double enter = max(min(left, right), 0), leave = min(max(left, right), sweep->limit);
  if (enter > leave) return false;
  const double first = y_at(sweep, enter), last = y_at(sweep, leave);
  const double turn = y_at(sweep, clamp(sweep->apex, enter, leave));
  return min(min(first, last), turn) <= bounds->high.y + sweep->margin &&
         max(max(first, last), turn) >= bounds->low.y - sweep->margin;
}

static void try_subtree(Sweep *sweep, Link link) {
  const Terrain *terrain = sweep->ball->terrain;
  if (link < 0 && is_obstacle(primitive_at(terrain, link))) {
    try_primitive(sweep, primitive_at(terrain, link));
  }
  for (int i = 0; link > 0 && i < 4; i++) {
    const TreeNode *node = node_at(terrain, link);
    const AABB bounds = {{node->low_x[i], node->low_y[i]}, {node->high_x[i], node->high_y[i]}};
    sweep->ball->budget--;
    if (node->child[i] && passes_through(sweep, &bounds)) try_subtree(sweep, node->child[i]);
  }
}

// Goes back from where the ball has sunk in to where it first touched, unless that was at the
// start.
static double time_of_touch(const Sweep *sweep) {
  const double t = sweep->limit, depth = sweep->ball->radius - sweep->met.distance;
  if (depth <= 0) return t;
  const Vec normal = sweep->met.normal;
  const double back = time_to_fall(depth, rate_along(sweep, normal, t), -normal.y * sweep->fall);
  return back < t * (255.0 / 256) ? t - back : t;
}

double sp_sweep(Ball *ball, Vec velocity, double fall, double limit) {
  Sweep sweep = {ball,
                 ball->position,
                 velocity,
                 fall,
                 .pace = fabs(velocity.x) > 1e-200 ? 1 / velocity.x : 1e200,
                 .apex = fall != 0 ? velocity.y / (-2 * fall) : 0,
                 .margin = ball->radius - ball->slop / 2,
                 .limit = limit,
                 .met.distance = INFINITY};
  if (ball->ground) try_primitive(&sweep, ball->ground);
  try_subtree(&sweep, ball->terrain->roots[STILL]);
  try_subtree(&sweep, ball->terrain->roots[MOVING]);
  const double t = time_of_touch(&sweep);
  ball->position = point_at(&sweep, t);
  return t;
}
