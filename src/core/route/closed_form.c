// Plans a route over level ground, and answers the questions about it.
#include "../math/drag.h"
#include "route.h"

// Smaller heights and speeds count as none, so nothing overflows.
constexpr double NOTHING = 1e-100;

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
  const double start = record->launch.time;
  record->plan = (Plan){.duration = INFINITY, .first_time = INFINITY, .slide_time = INFINITY};
  if (height < NOTHING && fabs(rise) < NOTHING) {
    record->plan.first_time = start;
    plan_slide(record);
    return;
  }
  if (gravity == 0 && rise == 0 && speed_along_ground(record) == 0) record->plan.duration = start;
  const double speed = sqrt(rise * rise + 2 * gravity * height);
  // Each form adds numbers of one sign.
  const double time = rise > 0 ? (rise + speed) / gravity : 2 * height / (speed - rise);
  if (!(time < NEVER)) return;
  // An impact just after an impulse belongs to the next step, not to the latest.
  record->plan.first_time = max(start + time, start * (1 + 0x1p-52));
  record->plan.first_speed = speed;
  record->plan.impacts = count_impacts(record);
  plan_slide(record);
}

// A start below the ground is lifted on to it.
static void start_from(Route *route, const Launch *launch) {
  RouteRecord *record = &route->record;
  const int axis = up_axis(route);
  const double height = (launch->position[axis] - record->plane.level) * record->plane.up[axis];
  record->launch = *launch;
  if (height < 0) record->launch.position[axis] = record->plane.level;
  record->time = record->since = launch->time;
  plan(route, max(height, 0));
  sp_route_find_arc(route, launch->time);
}

static Status launch(Route *route, const Launch *launch, Call *) {
  route->record.ground = route->record.next_ground;
  route->record.plane.level = level_of(route, route->record.ground);
  start_from(route, launch);
  return DONE;
}

static Status impulse(Route *route, const double *change, Call *call) {
  const RouteRecord *record = &route->record;
  const double now = record->time;
  Launch next = {.time = now, record->launch.impacts + sp_route_impacts_until(route, now)};
  sp_route_state_at(route, now, next.position, next.velocity, call);
  for (int a = 0; a < 3; a++) next.velocity[a] += change[a];
  start_from(route, &next);
  return DONE;
}

static Status seek(Route *route, double t, Call *call) {
  RouteRecord *record = &route->record;
  if (t < record->launch.time) return no_answer(call, FORGOTTEN);
  record->time = t;
  record->since = min(t, record->plan.duration);
  return DONE;
}

void sp_route_find_arc(Route *route, double t) {
  route->record.arc = bounce_arc_at(&route->record, route->head.width, t);
}

static Stretch stretch_at(const Outlook *outlook, double t) {
  if (!arc_holds(outlook->route, t)) sp_route_find_arc(outlook->route, t);
  return (Stretch){outlook->route->record.arc, 0};
}

static double corner_after(const Outlook *outlook, double t) {
  return stretch_at(outlook, t).arc.end;
}

static Status latest_impacts(void *self, Call *call) {
  Route *route = self;
  const RouteRecord *record = &route->record;
  if (!arc_holds(route, record->time)) sp_route_find_arc(route, record->time);
  // Most steps stay within one arc. The range is empty either way, so which one need not be found.
  const bool quiet = record->since >= record->arc.start;
  const double before = quiet ? 0 : sp_route_impacts_until(route, record->since);
  const double last = quiet ? 0 : sp_route_impacts_until(route, record->time);
  return answer_range(call, record->launch.impacts + before, record->launch.impacts + last);
}

static Status resting(void *self, Call *call) {
  const RouteRecord *record = &((const Route *)self)->record;
  return answer(call, record->time >= record->plan.duration);
}

static double horizon(const Route *) { return INFINITY; }

static Status look(Route *route, double, double, Outlook *outlook, Call *) {
  const RouteRecord *record = &route->record;
  outlook->route = route;
  outlook->earliest = record->launch.time;
  outlook->latest = INFINITY;
  outlook->forgotten = record->launch.impacts;
  outlook->duration = record->plan.duration;
  outlook->impacts = record->launch.impacts + record->plan.impacts;
  outlook->flights = outlook->impacts + (isinf(record->plan.first_time) || escapes(record));
  outlook->unfinished = isinf(outlook->duration) ? "it never comes to rest" : nullptr;
  return DONE;
}

static Stretch flight(const Outlook *outlook, double k) {
  const RouteRecord *record = &outlook->route->record;
  const int width = outlook->route->head.width;
  k -= outlook->forgotten;
  if (k == 1) return (Stretch){first_flight(record, width), 0};
  const Term term = series_term(hop_times(record), k - 2);
  return (Stretch){arc_of_term(record, width, term, term.from), 0};
}

static Impact impact(const Outlook *outlook, double k) {
  const RouteRecord *record = &outlook->route->record;
  const double n = k - outlook->forgotten - 1, *up = record->plane.up;
  return (Impact){series_sum(hop_times(record), n),
                  record->plan.first_speed * exponential(n * record->rules.log_restitution),
                  .normal = {up[0], up[1], up[2]}};
}

double sp_route_impacts_until(const Route *route, double t) {
  const RouteRecord *record = &route->record;
  if (t < record->plan.first_time) return 0;
  if (t >= record->plan.duration || record->plan.impacts == 0) return record->plan.impacts;
  return series_locate(hop_times(record), t, last_term(record)).n + 1;
}

static double impacts_until(const Outlook *outlook, double t) {
  return outlook->forgotten + sp_route_impacts_until(outlook->route, t);
}

// The reach at which it stops, or that endless hops close in on.
static double final_reach(const RouteRecord *record) {
  const Series reaches = hop_reaches(record);
  if (isinf(record->plan.first_time)) return INFINITY;
  if (isinf(record->plan.impacts)) return reaches.base + reaches.first / reaches.shortfall;
  const double last = last_term(record), pace = pace_in(record, last);
  return series_sum(reaches, last) + (pace > 0 ? 0.5 * pace * record->plan.slide_time : 0);
}

static double time_at(const Outlook *outlook, double x) {
  const RouteRecord *record = &outlook->route->record;
  const double start = record->launch.position[0], velocity = record->launch.velocity[0];
  const double furthest = final_reach(record);
  double reach = (x - start) / velocity + 0.0;
  if (!(reach >= 0 && reach < NEVER)) return NAN;
  // The x of its own destination may lie a rounding error past it.
  if (reach > furthest + 1e-15 * (fabs(x) + fabs(start)) / fabs(velocity)) return NAN;
  reach = min(reach, furthest);
  if (reach <= record->plan.first_time - record->launch.time) return record->launch.time + reach;
  if (isinf(record->plan.impacts) && reach == furthest) return NAN;

  const Term term = series_locate(hop_reaches(record), reach, last_term(record));
  const double pace = pace_in(record, term.n);
  double elapsed = pace > 0 ? (reach - term.from) / pace : 0;
  if (term.n == last_term(record) && elapsed > 0) {
    elapsed = 2 * elapsed / (1 + sqrt(max(1 - 2 * elapsed / record->plan.slide_time, 0)));
  }
  return min(series_sum(hop_times(record), term.n) + elapsed, record->plan.duration);
}

const Way sp_closed_form = {launch,        impulse,      seek,       latest_impacts, resting,
                            horizon,       look,         stretch_at, flight,         impact,
                            impacts_until, corner_after, time_at};
