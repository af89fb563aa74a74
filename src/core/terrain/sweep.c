// The first primitive that a moving ball meets.
#include "sweep.h"

#include "path_query.h"

constexpr int MAX_ADVANCES = 64;
constexpr int MAX_PASSAGES = 4; // through one convex primitive

View sp_moving_view(const Sweep *sweep, const Primitive *primitive, double t) {
  const Body *body = body_at(sweep->ball->terrain, primitive->body);
  const Ball ball = ball_at(sweep, t);
  const Path path = path_after(sweep->path, t);
  const Carried carried = sp_carry(&ball, primitive, path.position);
  const Vec drift = scale(body->velocity, sweep->pace), velocity = sub(path.velocity, drift);
  if (body->spin == 0) {
    return (View){
        {carried.point, velocity, mul_add(path.acceleration, drift, -path.drag), path.drag}, 0};
  }
  // The bend bounds the Coriolis and centrifugal terms, and how the acceleration turns and decays.
  const Vec arm = sub(carried.point, primitive->pose.place), pull = net_acceleration(&path);
  const double spin = body->spin * sweep->pace, left = ball.lag, gain = norm(pull) * left;
  const double speed = norm(velocity) + gain, reach = norm(arm) + speed * left;
  return (View){{carried.point, mul_add(rotate(velocity, carried.turn), perp(arm), -spin),
                 rotate(pull, carried.turn), 0},
                fabs(spin) * (2 * speed + fabs(spin) * reach + gain) + gain * path.drag};
}

// How long the ball stays beyond the plane of one of a box's faces; or -1 if it is beyond none.
INLINE double time_outside(const Sweep *sweep, const View *view, const Primitive *box) {
  const Ball *ball = sweep->ball;
  const Path *path = &view->path;
  const Vec before = sub(box->a, path->position), beyond = sub(path->position, box->b);
  const Vec gap = {max(before.x, beyond.x), max(before.y, beyond.y)};
  const Vec sign = {before.x > beyond.x ? -1 : 1, before.y > beyond.y ? -1 : 1};
  const double sunk = ball->radius - ball->slop, clear = ball->radius - ball->slop / 4;
  double time = -1;
  if (gap.x >= clear) {
    time = time_to_reach(gap.x - sunk, sign.x * path->velocity.x,
                         sign.x * path->acceleration.x - view->bend, path->drag);
  }
  if (gap.y >= clear) {
    time = max(time, time_to_reach(gap.y - sunk, sign.y * path->velocity.y,
                                   sign.y * path->acceleration.y - view->bend, path->drag));
  }
  return time;
}

// When it has sunk a slop into the primitive, or a slop further if it starts sunk and that is
// `allowed`. A convex primitive lies behind the tangent at its nearest point, so the ball can
// safely advance until it meets that line. One advance finds a face; on a round part they converge
// as Newton's steps do. A graze that uses them all up ends early, touching nothing.
INLINE double approach(Sweep *sweep, const Primitive *primitive, double t, bool allowed,
                       Clearance *near) {
  Ball *ball = sweep->ball;
  View view = view_from(sweep, primitive, t);
  double sunk = ball->radius - ball->slop;
  const bool plain_box = primitive->shape == PRIMITIVE_BOX && !primitive->turned;
  double wait = plain_box ? time_outside(sweep, &view, primitive) : -1;
  for (int i = 0;; i++) {
    ball->work++;
    if (wait >= 0) {
      t += wait;
      if (t > sweep->limit) return INFINITY;
      view = view_from(sweep, primitive, t);
    }
    *near = clearance_from(primitive, view.path.position, overhang(ball));
    if (wait < 0 && allowed && near->distance < ball->radius) {
      sunk = near->distance - ball->slop;
      sweep->overlapped |= near->distance < ball->radius - 4 * ball->slop;
    }
    if (near->distance <= sunk + ball->slop / 4 || i == MAX_ADVANCES) return t;
    wait = time_to_sink(&view, near->normal, near->distance - sunk);
  }
}

// The same for a one-way primitive, which it passes through unless it comes from above.
NOINLINE double land_on(Sweep *sweep, const Primitive *primitive, double t, Clearance *near) {
  for (int i = 0; i < MAX_PASSAGES && t <= sweep->limit; i++) {
    const double origin = t;
    t = approach(sweep, primitive, origin, false, near);
    if (isinf(t) || near->distance > sweep->ball->radius) return t;
    Ball ball = ball_at(sweep, t);
    Clearance in_world = measure(&ball, primitive, ball.position);
    const bool stops = sp_is_underfoot(&ball, primitive, &in_world);
    sweep->ball->work = ball.work;
    if (stops) {
      // It starts on it, and may be leaving.
      return t == origin ? approach(sweep, primitive, origin, true, near) : t;
    }
    t = sp_time_to_clear(sweep, primitive, t);
  }
  return INFINITY;
}

NOINLINE double time_to_meet(Sweep *sweep, const Primitive *primitive, double origin,
                             Clearance *near) {
  if (is_one_way(sweep->ball, primitive)) return land_on(sweep, primitive, origin, near);
  return approach(sweep, primitive, origin, true, near);
}

// The coordinates in which a moving primitive is measured.
static double range_for(const Sweep *sweep, const Primitive *primitive) {
  const Terrain *terrain = sweep->ball->terrain;
  const Body *body = body_at(terrain, primitive->body);
  return l1_norm(body->velocity) * terrain->dt +
         (body->spin != 0 ? l1_norm(primitive->pose.place) : 0);
}

INLINE void offer(Sweep *sweep, const Primitive *primitive, double t, Clearance near,
                  double origin) {
  if (t > sweep->limit) return;
  if (t == sweep->limit && sweep->primitive && precedes(sweep->primitive, primitive)) return;
  sweep->limit = t;
  sweep->primitive = primitive;
  sweep->met = near;
  sweep->origin = origin;
}

static void try_primitive(Sweep *sweep, const Primitive *primitive) {
  Ball *ball = sweep->ball;
  const bool moves = is_in_motion(ball, primitive);
  double origin = moves ? sweep->from : 0, t = sweep->from;
  Clearance near = {.distance = INFINITY};
  if (moves && sweep->pace > 0 && range_for(sweep, primitive) > 16 * ball->range) {
    ball->range = range_for(sweep, primitive);
  } else {
    t = time_to_meet(sweep, primitive, origin, &near);
  }
  // The primitive may have been put where the ball has already been.
  if (UNLIKELY(origin < sweep->from && (t < sweep->from || sweep->overlapped))) {
    origin = sweep->from;
    t = time_to_meet(sweep, primitive, origin, &near);
    sweep->overlapped = false;
  }
  offer(sweep, primitive, t, near, origin);
}

// Most meetings are with the face of a tile, and this finds those as `approach` would, but sooner.
// It returns a time before which there is no other: infinity if the tile has been dealt with.
INLINE double try_faces(Sweep *sweep, const Primitive *box) {
  Ball *ball = sweep->ball;
  const Path *own = sweep->path;
  const View start = {{own->position, own->velocity, own->acceleration, 0}, 0};
  const double t = time_outside(sweep, &start, box);
  ball->work++;
  if (t < sweep->from) return 0;
  if (t > sweep->limit) return INFINITY;
  const View view = {path_after(&start.path, t), 0};
  const Vec before = sub(box->a, view.path.position), beyond = sub(view.path.position, box->b);
  if (min(max(before.x, beyond.x), max(before.y, beyond.y)) > overhang(ball)) {
    return t + max(time_outside(sweep, &view, box), 0);
  }
  const Clearance near = aabb_clearance((AABB){box->a, box->b}, view.path.position, overhang(ball));
  if (near.distance > ball->radius - ball->slop + ball->slop / 4) return t;
  offer(sweep, box, t, near, 0);
  return INFINITY;
}

INLINE bool is_tile(const Ball *ball, const Primitive *primitive) {
  return primitive->shape == PRIMITIVE_BOX && primitive->role == ROLE_SOLID && !primitive->turned &&
         !is_in_motion(ball, primitive);
}

// Goes back from where the ball has sunk in to where it first touched, unless that was at the
// start.
static double time_of_touch(const Sweep *sweep) {
  const double t = sweep->limit, depth = sweep->ball->radius - sweep->met.distance;
  if (depth <= 0) return t;
  const View view = view_from(sweep, sweep->primitive, t);
  const Vec normal = sweep->met.normal;
  const double back = time_to_fall(depth, dot(normal, view.path.velocity),
                                   -dot(normal, net_acceleration(&view.path)) / 2);
  return back < (t - sweep->origin) * (255.0 / 256) ? t - back : t;
}

double sp_sweep(Sweep *sweep, int tree) {
  Ball *ball = sweep->ball;
  PathQuery query;
  sp_begin_path_query(&query, ball->terrain, tree, sweep->path, sweep->from, ball->radius,
                      sweep->straight);
  const Primitive *primitive = tree == STILL ? ball->ground : nullptr;
  // A tile's corner waits, since the face of the next tile is likely to come first.
  const Primitive *corner = nullptr;
  double corner_time = INFINITY;
  for (; primitive || (primitive = sp_next_on_path(&query, sweep->limit)); primitive = nullptr) {
    if (is_tile(ball, primitive) && sweep->path->drag == 0) {
      const double earliest = try_faces(sweep, primitive);
      if (earliest > sweep->limit) continue;
      if (corner && corner_time <= sweep->limit) try_primitive(sweep, corner);
      corner = primitive;
      corner_time = earliest * (1 + 0x1p-52);
    } else if (primitive->shape != PRIMITIVE_POLYGON) {
      if (primitive->role != ROLE_SENSOR) try_primitive(sweep, primitive);
    } else if (sweep->polygons && !sweep->overlapped && primitive->role != ROLE_SENSOR) {
      sweep->overlapped = sp_encloses(ball, primitive, sweep->path->position);
    }
  }
  if (corner && corner_time <= sweep->limit) try_primitive(sweep, corner);
  ball->work += query.visited;
  return sweep->primitive ? time_of_touch(sweep) : INFINITY;
}

void sp_shift(Ball *ball, Vec shift) {
  const Path path = {ball->position, .velocity = shift};
  Sweep sweep = sweep_along(ball, &path, 0, 1);
  sweep.pace = 0;
  sp_sweep(&sweep, STILL);
  ball->position = mul_add(ball->position, shift, min(sp_sweep(&sweep, MOVING), 1));
}

double sp_time_to_enter(Sweep *sweep, const Primitive *primitive, double t) {
  Clearance near = {.distance = INFINITY};
  for (int i = 0; i < MAX_ADVANCES && t <= sweep->limit; i++) {
    t = approach(sweep, primitive, t, false, &near);
    if (near.distance < sweep->ball->radius) return t;
  }
  return INFINITY;
}

double sp_time_to_enter_shape(Sweep *sweep, const Primitive *shape, double t) {
  Ball *ball = sweep->ball;
  double first = INFINITY;
  PathQuery query;
  sp_begin_path_query(&query, ball->terrain, shape->moving, sweep->path, t, ball->radius, false);
  for (const Primitive *side; (side = sp_next_on_path(&query, min(first, sweep->limit)));) {
    if (side->id != shape->id || side->shape == PRIMITIVE_POLYGON) continue;
    const double entry = sp_time_to_enter(sweep, side, t);
    first = min(first, entry);
  }
  ball->work += query.visited;
  return first;
}
