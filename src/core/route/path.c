// Plans a route over level ground, and answers route.h's questions about it. Those about a route
// through a terrain are passed on to its legs.
#include "terrain_route.h"

// Times beyond this count as never, and smaller heights and speeds as none, so nothing overflows.
constexpr double NEVER = 1e60;
constexpr double NOTHING = 1e-100;

// Hops shorter than this cannot be told apart.
constexpr double SHORTEST_HOP = 1e-12;

static double count_impacts(const RouteRecord *record) {
  const Series hops = hop_times(record);
  const double min_hop = max(record->rules.min_hop, SHORTEST_HOP);
  if (hops.first < min_hop) return 1;
  if (hops.shortfall == 0) return INFINITY;
  // The allowance keeps a hop of exactly `min_hop`.
  const double hop_count =
      whole_below(logarithm(min_hop / hops.first) / hops.log_ratio + 1e-12) + 1;
  return min(hop_count + 1, LAST_TERM);
}

static double speed_along_ground(const RouteRecord *record) {
  double squared = 0;
  for (int a = 0; a < 3; a++) {
    const double velocity = record->launch.velocity[a];
    if (record->plane.up[a] == 0) squared += velocity * velocity;
  }
  return sqrt(squared);
}

static void plan_slide(RouteRecord *record) {
  const Rules *rules = &record->rules;
  Plan *plan = &record->plan;
  if (isinf(plan->impacts) || escapes(record)) return;
  const double last = last_term(record), speed = speed_along_ground(record) * pace_in(record, last);
  const bool stops_dead = speed == 0 || isinf(rules->slide_friction);
  const double slide_time = stops_dead ? 0 : speed / (rules->slide_friction * rules->gravity);
  if (slide_time > NEVER) return;
  plan->slide_time = slide_time;
  plan->duration = series_sum(hop_times(record), last) + slide_time;
}

static void plan(Route *route, double height) {
  RouteRecord *record = &route->record;
  const double gravity = record->rules.gravity, rise = upward(route, record->launch.velocity);
  record->plan = (Plan){.duration = INFINITY, .first_time = INFINITY, .slide_time = INFINITY};
  if (height < NOTHING && fabs(rise) < NOTHING) {
    record->plan.first_time = 0;
    plan_slide(record);
    return;
  }
  if (gravity == 0 && rise == 0 && speed_along_ground(record) == 0) record->plan.duration = 0;
  const double speed = sqrt(rise * rise + 2 * gravity * height);
  // Each form adds numbers of one sign.
  const double time = rise > 0 ? (rise + speed) / gravity : 2 * height / (speed - rise);
  if (!(time < NEVER)) return;
  record->plan.first_time = time;
  record->plan.first_speed = speed;
  record->plan.impacts = count_impacts(record);
  plan_slide(record);
}

Status sp_route_launch(Route *route, const Launch *launch, Call *call) {
  RouteRecord *record = &route->record;
  const int axis = up_axis(route);
  const double up = record->plane.up[axis], ground = record->next_ground;
  const double level = level_of(route, ground);
  const double height = (launch->position[axis] - level) * up;
  // A start that the caller worked out to be on the ground may miss it by a rounding error.
  if (height < -1e-14 * (fabs(ground) + record->rules.radius)) {
    return sp_refuse(call, "the start, at %c = %.14g, is below the 'ground' (it rests at %.14g)",
                     "xyz"[axis], launch->position[axis], level);
  }
  if (has_terrain(route)) {
    const Status status = sp_legs_trace(route, launch, call);
    if (status != DONE) return status;
  }
  record->launch = *launch;
  if (height < 0) record->launch.position[axis] = level;
  record->ground = ground;
  record->plane.level = level;
  record->time = record->since = 0;
  if (!has_terrain(route)) plan(route, max(height, 0));
  sp_route_find_arc(route, 0);
  return DONE;
}

void sp_route_find_arc(Route *route, double t) {
  route->record.arc = has_terrain(route) ? sp_legs_arc_at(route, t)
                                         : bounce_arc_at(&route->record, route->head.width, t);
}

double sp_route_flight_count(const Route *route) {
  if (has_terrain(route)) return sp_legs_flight_count(route);
  const RouteRecord *record = &route->record;
  return record->plan.impacts + (isinf(record->plan.first_time) || escapes(record));
}

Arc sp_route_flight(const Route *route, double k) {
  if (has_terrain(route)) return sp_legs_flight(route, k);
  const RouteRecord *record = &route->record;
  if (k == 1) return first_flight(record, route->head.width);
  const Term term = series_term(hop_times(record), k - 2);
  return arc_of_term(record, route->head.width, term, term.from);
}

double sp_route_impact_time(const Route *route, double k) {
  if (has_terrain(route)) return sp_legs_impact(route, k)->start;
  return series_sum(hop_times(&route->record), k - 1);
}

double sp_route_impact_speed(const Route *route, double k) {
  if (has_terrain(route)) return sp_legs_impact(route, k)->speed;
  const RouteRecord *record = &route->record;
  return record->plan.first_speed * exponential((k - 1) * record->rules.log_restitution);
}

double sp_route_surface(const Route *route, double k, double *normal) {
  if (!has_terrain(route)) {
    memcpy(normal, route->record.plane.up, sizeof route->record.plane.up);
    return 0;
  }
  const Leg *leg = sp_legs_impact(route, k);
  // Adding zero turns -0 into 0.
  normal[0] = leg->normal.x + 0.0;
  normal[1] = leg->normal.y + 0.0;
  return leg->id;
}

double sp_route_impacts_until(const Route *route, double t) {
  if (has_terrain(route)) return sp_legs_impacts_until(route, t);
  const RouteRecord *record = &route->record;
  if (t < record->plan.first_time) return 0;
  if (t >= record->plan.duration || record->plan.impacts == 0) return record->plan.impacts;
  return series_locate(hop_times(record), t, last_term(record)).n + 1;
}

// The reach at which it stops, or that endless hops close in on.
static double final_reach(const RouteRecord *record) {
  const Series reaches = hop_reaches(record);
  if (isinf(record->plan.first_time)) return INFINITY;
  if (isinf(record->plan.impacts)) return reaches.base + reaches.first / reaches.shortfall;
  const double last = last_term(record), pace = pace_in(record, last);
  return series_sum(reaches, last) + (pace > 0 ? 0.5 * pace * record->plan.slide_time : 0);
}

double sp_route_time_at(const Route *route, double x) {
  if (has_terrain(route)) return sp_legs_time_at(route, x);
  const RouteRecord *record = &route->record;
  const double start = record->launch.position[0], velocity = record->launch.velocity[0];
  const double furthest = final_reach(record);
  double reach = (x - start) / velocity + 0.0;
  if (!(reach >= 0 && reach < NEVER)) return NAN;
  // The x of its own destination may lie a rounding error past it.
  if (reach > furthest + 1e-15 * (fabs(x) + fabs(start)) / fabs(velocity)) return NAN;
  reach = min(reach, furthest);
  if (reach <= record->plan.first_time) return reach;
  if (isinf(record->plan.impacts) && reach == furthest) return NAN;

  const Term term = series_locate(hop_reaches(record), reach, last_term(record));
  const double pace = pace_in(record, term.n);
  double elapsed = pace > 0 ? (reach - term.from) / pace : 0;
  if (term.n == last_term(record) && elapsed > 0) {
    elapsed = 2 * elapsed / (1 + sqrt(max(1 - 2 * elapsed / record->plan.slide_time, 0)));
  }
  return min(series_sum(hop_times(record), term.n) + elapsed, record->plan.duration);
}
