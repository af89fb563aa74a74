// Keeps, searches and saves the legs of a route through a terrain.
#include "terrain_route.h"

constexpr int USUAL_LEGS = 24;

static const TerrainRoute *whole(const Route *route) { return (const TerrainRoute *)route; }
static Leg *legs_of(const Route *route) { return whole(route)->legs.data; }
static int leg_count(const Route *route) { return (int)(whole(route)->legs.used / sizeof(Leg)); }

// Works out what follows from the legs. Within one, x never turns back.
static void survey(Route *route) {
  Leg *legs = legs_of(route);
  const int last = leg_count(route) - 1;
  double low = legs[0].axis[0].position, high = low;
  for (int i = 0; i <= last; i++) {
    const double x = legs[i < last ? i + 1 : last].axis[0].position;
    legs[i].min_x = low = min(low, x);
    legs[i].max_x = high = max(high, x);
  }
  route->record.plan = (Plan){.duration = legs[last].start, .impacts = legs[last].impacts};
}

static Shot shot_of(const Route *route, const Launch *launch) {
  const RouteRecord *record = &route->record;
  const Rules *rules = &record->rules;
  return (Shot){
      .terrain = whole(route)->terrain,
      .position = {launch->position[0], launch->position[1]},
      .velocity = {launch->velocity[0], launch->velocity[1]},
      .up = record->plane.up[1],
      .ground = record->next_ground,
      .gravity = rules->gravity,
      .radius = rules->radius,
      .min_hop = rules->min_hop,
      .max_time = whole(route)->max_time,
      .material = {rules->restitution, rules->friction, rules->slide_friction},
  };
}

// The new legs are traced into the room after the old ones, which must outlast a failure.
Status sp_legs_trace(Route *route, const Launch *launch, Call *call) {
  const Shot shot = shot_of(route, launch);
  if (!shot.terrain) return sp_refuse(call, "the route was loaded without its terrain");
  if (max(l1_norm(shot.position), l1_norm(shot.velocity)) > 2 * LARGEST) {
    return sp_refuse(call, "in a 'terrain', the position and velocity must be within 1e15");
  }
  TerrainRoute *self = (TerrainRoute *)route;
  Block *block = &self->legs;
  if (lacks_room(call, block, USUAL_LEGS * sizeof(Leg))) return NEEDS_ROOM;

  const size_t spare = (block->capacity - block->used) / sizeof(Leg);
  Trace trace = {legs_of(route) + leg_count(route), .capacity = (int)spare};
  sp_trace(&shot, &trace);
  const size_t size = (size_t)trace.count * sizeof(Leg);
  if (lacks_room(call, block, block->used + size)) return NEEDS_ROOM;
  memmove(block->data, trace.legs, size);
  block->used = size;
  self->ending = trace.ending;
  survey(route);
  return DONE;
}

// How many legs pass a test that holds for the first so many.
INLINE int count_while(const Route *route, bool (*holds)(const Leg *, double), double number) {
  int low = 0, high = leg_count(route);
  while (low < high) {
    const int middle = (low + high) / 2;
    if (holds(&legs_of(route)[middle], number)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static bool starts_by(const Leg *leg, double t) { return leg->start <= t; }
static bool precedes_impact(const Leg *leg, double k) { return leg->impacts < k; }
static bool falls_short(const Leg *leg, double x) { return x < leg->min_x || x > leg->max_x; }

static Arc arc_of(const Route *route, int index) {
  const Leg *leg = &legs_of(route)[index];
  const double end = index + 1 < leg_count(route) ? leg[1].start : INFINITY;
  return (Arc){leg->start, end, {leg->axis[0], leg->axis[1]}};
}

Arc sp_legs_arc_at(const Route *route, double t) {
  return arc_of(route, count_while(route, starts_by, t) - 1);
}

const Leg *sp_legs_impact(const Route *route, double k) {
  return &legs_of(route)[count_while(route, precedes_impact, k)];
}

double sp_legs_impacts_until(const Route *route, double t) {
  return t < 0 ? 0 : legs_of(route)[count_while(route, starts_by, t) - 1].impacts;
}

// A route that is cut short has one more flight, which ends in no impact.
double sp_legs_flight_count(const Route *route) {
  return route->record.plan.impacts + (sp_legs_unfinished(route) && leg_count(route) > 1);
}

Arc sp_legs_flight(const Route *route, double k) {
  if (k > route->record.plan.impacts) return arc_of(route, leg_count(route) - 2);
  return arc_of(route, count_while(route, precedes_impact, k) - 1);
}

double sp_legs_time_at(const Route *route, double x) {
  const int index = count_while(route, falls_short, x);
  if (index == leg_count(route)) return NAN;
  const Arc arc = arc_of(route, index);
  const ArcAxis axis = arc.axis[0];
  if (x == axis.position) return arc.start;
  const double sign = x > axis.position ? 1 : -1;
  const double elapsed =
      time_to_fall(fabs(x - axis.position), -sign * axis.velocity, -sign * axis.curve);
  return min(arc.start + elapsed, arc.end);
}

const char *sp_legs_unfinished(const Route *route) {
  if (whole(route)->ending == ENDS_AT_REST) return nullptr;
  if (whole(route)->ending == ENDS_AT_MAX_TIME) return "it is still moving at 'max_time'";
  return "it is still moving at the limit of 65,536 pieces, or of the work to find them";
}

static Status start(void *self, Call *call) {
  Route *route = self;
  const Launch launch = route->record.launch;
  return sp_route_launch(route, &launch, call);
}

static const Range TRACED = {-1e50, 1e50, .words = "a number from -1e50 to 1e50"};
static const Range COUNTED = {0, LARGEST, "a whole number from 0", .whole = true};
static const Range ENDINGS = {ENDS_AT_REST, ENDS_AT_LIMIT, "0, 1 or 2", .whole = true};

static const Field COLUMNS[] = {
    {"leg_start", offsetof(Leg, start), .range = &NOT_NEGATIVE},
    {"leg_x", offsetof(Leg, axis[0].position), .range = &TRACED},
    {"leg_y", offsetof(Leg, axis[1].position), .range = &TRACED},
    {"leg_vx", offsetof(Leg, axis[0].velocity), .range = &TRACED},
    {"leg_vy", offsetof(Leg, axis[1].velocity), .range = &TRACED},
    {"leg_curve_x", offsetof(Leg, axis[0].curve), .range = &TRACED},
    {"leg_curve_y", offsetof(Leg, axis[1].curve), .range = &TRACED},
    {"leg_impacts", offsetof(Leg, impacts), .range = &COUNTED},
    {"leg_speed", offsetof(Leg, speed), .range = &TRACED},
    {"leg_id", offsetof(Leg, id), .range = &COUNTED},
    {"leg_nx", offsetof(Leg, normal.x), .range = &TRACED},
    {"leg_ny", offsetof(Leg, normal.y), .range = &TRACED},
    {},
};

static void archive_legs(void *self, Archive *archive) {
  TerrainRoute *route = self;
  archive->numbers(archive, "max_time", &route->max_time, 1, 0, &NOT_NEGATIVE);
  archive->numbers(archive, "ending", &route->ending, 1, 0, &ENDINGS);
  sp_archive_rows(archive, &route->legs, sizeof(Leg), MAX_LEGS, COLUMNS);
}

static bool follows(const Leg *before, const Leg *leg) {
  const double impacts = leg->impacts - before->impacts;
  return leg->start >= before->start && (impacts == 0 || impacts == 1);
}

static bool is_still(ArcAxis axis) { return axis.velocity == 0 && axis.curve == 0; }

static Status restore(void *self, Call *call) {
  Route *route = self;
  const Leg *legs = legs_of(route);
  const int last = leg_count(route) - 1;
  if (last < 0 || legs[0].start != 0 || legs[0].impacts != 0) {
    return sp_refuse(call, "'leg_start' and 'leg_impacts' must begin with 0");
  }
  for (int i = 1; i <= last; i++) {
    if (!follows(&legs[i - 1], &legs[i])) return sp_refuse(call, "leg %d is out of order", i + 1);
  }
  if (!is_still(legs[last].axis[0]) || !is_still(legs[last].axis[1])) {
    return sp_refuse(call, "the last leg must stand still");
  }
  if (sp_route_restore_rules(route, call) != DONE) return REFUSED;
  survey(route);
  sp_route_find_arc(route, route->record.time);
  return DONE;
}

const Class sp_terrain_route_class = {
    .name = "terrain_route",
    .methods = sp_route_methods,
    .size = OBJECT_SIZE(TerrainRoute),
    .min_width = 2,
    .max_width = 2,
    .shows = {"position", "time"},
    .start = start,
    .blocks = offsetof(TerrainRoute, legs),
    .block_count = 1,
    .terrain = offsetof(TerrainRoute, terrain),
    .fields = sp_route_fields,
    .archive = archive_legs,
    .restore = restore,
};
