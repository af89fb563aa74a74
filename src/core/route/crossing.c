// When a ball goes into sensors, and out of them. None of this acts on its motion.
#include "../terrain/path_query.h"
#include "../terrain/sweep.h"
#include "stepper.h"

constexpr int MAX_STRETCHES = 1 << 12; // of one shape, in one passage

static int place_of(const Sensed *sensed, double id) {
  int place = 0;
  while (place < sensed->count && sensed->ids[place] < id) place++;
  return place;
}

static bool is_in(const Sensed *sensed, double id) {
  const int place = place_of(sensed, id);
  return place < sensed->count && sensed->ids[place] == id;
}

void sp_cross(Sensed *sensed, const Crossing *crossing) {
  const bool leaves = is_in(sensed, crossing->id);
  const int place = place_of(sensed, crossing->id);
  double *at = &sensed->ids[place];
  memmove(at + !leaves, at + leaves, (size_t)(sensed->count - place - leaves) * sizeof(double));
  if (!leaves) *at = crossing->id;
  sensed->count += leaves ? -1 : 1;
  sensed->anchor = crossing->elapsed;
}

// From one of its primitives to the next, until it touches none and is not inside.
static double time_to_leave(Sweep *sweep, const Primitive *shape, double t) {
  for (int i = 0; i < MAX_STRETCHES && t <= sweep->limit; i++) {
    Ball ball = ball_at(sweep, t);
    double until = t;
    AABBQuery query;
    sp_begin_query_of(&query, ball.terrain, shape->moving,
                      aabb_around(ball.position, ball.radius + 2 * ball.slop));
    for (const Primitive *part; (part = sp_next_primitive(&query));) {
      if (part->id != shape->id || part->shape == PRIMITIVE_POLYGON) continue;
      const double clear = sp_time_to_clear(sweep, part, t);
      until = max(until, clear);
    }
    if (until == t) {
      if (shape->shape != PRIMITIVE_POLYGON || !sp_encloses(&ball, shape, ball.position)) return t;
      until = sp_time_to_enter_shape(sweep, shape, t);
    }
    t = until;
  }
  return INFINITY;
}

static double time_to_enter(Sweep *sweep, const Primitive *primitive, double t) {
  if (primitive->shape != PRIMITIVE_POLYGON) return sp_time_to_enter(sweep, primitive, t);
  Ball ball = ball_at(sweep, sweep->from);
  return sp_encloses(&ball, primitive, ball.position) ? sweep->from : INFINITY;
}

// Worked out from the latest crossing, a time is the same at any frame rate. If that gives one in
// the past, the shape has changed since.
static double time_by(double (*find)(Sweep *, const Primitive *, double), Sweep *sweep,
                      const Primitive *primitive, double anchor) {
  const double t = is_in_motion(sweep->ball, primitive) ? -1 : find(sweep, primitive, anchor);
  return t < sweep->from ? find(sweep, primitive, sweep->from) : t;
}

static void offer(Crossing *first, double t, double id, bool entering) {
  if (t < first->elapsed || (t == first->elapsed && id < first->id)) {
    *first = (Crossing){.id = id, .entering = entering, .elapsed = t};
  }
}

bool sp_next_crossing(const Laws *laws, const Piece *piece, const Sensed *sensed, double from,
                      double to, double lag, Crossing *crossing, int64_t *work) {
  const Terrain *terrain = laws->terrain;
  Primitive ground;
  Ball ball = sp_ball_for(laws, piece, lag, &ground);
  const Path path = path_of(laws, piece);
  Sweep sweep = sweep_along(&ball, &path, from, max(from, to));
  const double anchor = min(sensed->anchor, from);
  *crossing = (Crossing){.elapsed = INFINITY};
  for (int i = 0; i < sensed->count; i++) {
    const Primitive *shape = sp_find_shape(terrain, sensed->ids[i]);
    const bool gone = !shape || shape->role != ROLE_SENSOR;
    offer(crossing, gone ? from : time_by(time_to_leave, &sweep, shape, anchor), sensed->ids[i],
          false);
  }
  for (int tree = STILL; tree <= MOVING; tree++) {
    PathQuery query;
    sp_begin_path_query(&query, terrain, tree, &path, from, ball.radius, false);
    for (const Primitive *near;
         (near = sp_next_on_path(&query, min(sweep.limit, crossing->elapsed)));) {
      ball.work++;
      if (near->role != ROLE_SENSOR || is_in(sensed, near->id)) continue;
      offer(crossing, time_by(time_to_enter, &sweep, near, anchor), near->id, true);
    }
  }
  *work += ball.work;
  crossing->time = piece->start + crossing->elapsed;
  return crossing->elapsed <= sweep.limit;
}
