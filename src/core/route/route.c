// The route's options and saved form.
#include "route.h"

#include "../object/up.h"
#include "journey.h"

static const Option RULE_OPTIONS[] = {
    {OPTION(RuleOptions, gravity), .range = &NOT_NEGATIVE},
    {OPTION(RuleOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_SPACE},
    {OPTION(RuleOptions, ground), &ANY, .type = OPTION_NUMBER_OR_FALSE},
    {OPTION(RuleOptions, radius), .range = &NOT_NEGATIVE},
    {OPTION(RuleOptions, restitution), .range = &SHARE},
    {OPTION(RuleOptions, friction), .range = &SHARE},
    {OPTION(RuleOptions, min_hop), .range = &NOT_NEGATIVE},
    {OPTION(RuleOptions, slide_friction), .range = &SLIDE_FRICTION},
    {OPTION(RuleOptions, terrain), .type = OPTION_TERRAIN},
    {OPTION(RuleOptions, max_time), .range = &NOT_NEGATIVE},
    {OPTION(RuleOptions, drag), .range = &NOT_NEGATIVE},
    {OPTION(RuleOptions, wind), &ANY, .type = OPTION_NUMBERS},
    {},
};

static const Option START_OPTIONS[] = {
    {OPTION(StartOptions, x), .range = &ANY},
    {OPTION(StartOptions, y), .range = &ANY},
    {OPTION(StartOptions, z), .range = &ANY},
    {},
};

static const Option VELOCITY_OPTIONS[] = {
    {OPTION(RouteOptions, vx), .range = &ANY},
    {OPTION(RouteOptions, vy), .range = &ANY},
    {OPTION(RouteOptions, vz), .range = &ANY},
    {},
};

const OptionSet sp_rule_options = {RULE_OPTIONS, nullptr};
const OptionSet sp_start_options = {START_OPTIONS, &sp_rule_options};
const OptionSet sp_route_options = {VELOCITY_OPTIONS, &sp_start_options};

static Status derive_from_rules(Route *route, Call *call) {
  RouteRecord *record = &route->record;
  Rules *rules = &record->rules;
  if (rules->gravity > 0 && rules->gravity < SMALLEST) {
    return sp_refuse(call, "'gravity' must be 0, or at least 1e-15");
  }
  rules->log_restitution = log_of_ratio(rules->restitution);
  rules->log_kept = log_of_ratio(1 - rules->friction);
  record->plane.up[1] = record->up == UP_PLUS_Z ? 0 : up_y(record->up);
  record->plane.up[2] = record->up == UP_PLUS_Z;
  return DONE;
}

bool sp_needs_events(const RuleOptions *rules) {
  if (given(rules->terrain) || rules->drag > 0) return true;
  for (int a = 0; a < rules->wind.count; a++) {
    if (rules->wind.at[a] != 0) return true;
  }
  return false;
}

static Status check_options(const RuleOptions *rules, const Route *route, Call *call) {
  const int width = route->head.width;
  if (given(rules->wind.count) && rules->wind.count != 2 && rules->wind.count != width) {
    return sp_refuse(call, "'wind' must be {ax, ay}%s", width == 3 ? " or {ax, ay, az}" : " in 2D");
  }
  if (given(rules->terrain)) {
    if (width == 2 || route->record.up == UP_PLUS_Z) return DONE;
    return sp_refuse(call, "a route with a 'terrain' has no z, unless 'up' is \"+z\"");
  }
  if (given(rules->max_time)) return sp_refuse(call, "'max_time' needs a 'terrain'");
  if (isinf(route->record.next_ground) && (given(rules->restitution) || given(rules->friction))) {
    return sp_refuse(call, "'%s' needs a 'ground' or a 'terrain' to bounce on",
                     given(rules->restitution) ? "restitution" : "friction");
  }
  return DONE;
}

static Status check_start(const Route *route, const Launch *launch, double ground, Call *call) {
  const int axis = up_axis(route);
  const double level = level_of(route, ground);
  const double height = (launch->position[axis] - level) * route->record.plane.up[axis];
  // A start that the caller worked out to be on the ground may miss it by a rounding error.
  if (height >= -1e-14 * (fabs(ground) + route->record.rules.radius)) return DONE;
  return sp_refuse(call, "the start, at %c = %.14g, is below the 'ground' (it rests at %.14g)",
                   "xyz"[axis], launch->position[axis], level);
}

Status sp_make_route(const RouteOptions *options, Call *call) {
  const StartOptions *start = &options->start;
  const RuleOptions *rules = &start->rules;
  const bool spatial = given(start->z) || given(options->vz) || rules->up == UP_PLUS_Z;
  Route *route = sp_begin(call, &sp_route_class, spatial ? 3 : 2);
  RouteRecord *record = &route->record;
  record->up = given_or(rules->up, spatial ? UP_PLUS_Z : UP_MINUS_Y);
  const bool groundless = record->up == UP_MINUS_Y || (given(rules->terrain) && !spatial);
  record->next_ground = given_or(rules->ground, groundless ? INFINITY : 0);
  if (check_options(rules, route, call) != DONE) return REFUSED;
  record->rules = (Rules){
      .gravity = given_or(rules->gravity, DEFAULT_GRAVITY),
      .restitution = given_or(rules->restitution, 0.5),
      .friction = given_or(rules->friction, 0.2),
      .min_hop = given_or(rules->min_hop, 0.01),
      .slide_friction = given_or(rules->slide_friction, 0.5),
      .radius = given_or(rules->radius, 0),
  };
  Launch launch = {
      {given_or(start->x, 0), given_or(start->y, 0), given_or(start->z, 0)},
      .velocity = {given_or(options->vx, 0), given_or(options->vy, 0), given_or(options->vz, 0)},
  };
  if (derive_from_rules(route, call) != DONE) return REFUSED;
  if (record->up == UP_PLUS_Z && !given(start->z)) {
    launch.position[2] = max(level_of(route, record->next_ground), 0);
  }
  if (check_start(route, &launch, record->next_ground, call) != DONE) return REFUSED;
  if (!sp_needs_events(rules)) return sp_closed_form.launch(route, &launch, call);
  record->launch = launch;
  route->terrain = given(rules->terrain) ? call->terrain : nullptr;
  return DONE;
}

static Status make(void *, Call *call) { return sp_make_route(call->options, call); }

static Status start(void *self, Call *call) {
  return sp_needs_events(call->options) ? sp_begin_journey(self, call->options, call) : DONE;
}

Status sp_restore_rules(Route *route, Call *call) {
  RouteRecord *record = &route->record;
  if (record->up == UP_PLUS_Z && route->head.width == 2) return sp_refuse(call, "'up' needs a z");
  if (record->since > record->time) return sp_refuse(call, "'since' is after 'time'");
  if (derive_from_rules(route, call) != DONE) return REFUSED;
  record->plane.level = level_of(route, record->ground);
  return DONE;
}

static Status restore(void *self, Call *call) {
  Route *route = self;
  RouteRecord *record = &route->record;
  if (sp_restore_rules(route, call) != DONE) return REFUSED;
  if (way_of(route) == &sp_by_events) return sp_restore_journey(route, call);

  const RouteRecord saved = *record;
  if (saved.launch.time > saved.time) return sp_refuse(call, "'launch_time' is after 'time'");
  if (check_start(route, &saved.launch, saved.ground, call) != DONE) return REFUSED;
  route->terrain = nullptr;
  record->next_ground = saved.ground;
  sp_closed_form.launch(route, &saved.launch, call);
  record->next_ground = saved.next_ground;
  record->time = saved.time;
  record->since = saved.since;
  sp_route_find_arc(route, saved.time);
  return DONE;
}

static const Range SINCE = {-1, 1e50, .words = "a time"};
static const Range LAUNCHED = {-1e50, 1e50, .words = "a number from -1e50 to 1e50"};
static const Range GROUND = {-LARGEST, LARGEST, "a number, or infinite", .infinity = INFINITY};
static const Range UP = {0, UP_PLUS_Z, "0, 1 or 2", .whole = true};

#define FIELD(name, member) name, offsetof(Route, record.member)

const Field sp_route_fields[] = {
    {FIELD("time", time), .range = &CLOCK},
    {FIELD("since", since), .range = &SINCE},
    {FIELD("position", launch.position), &LAUNCHED, .stride = sizeof(double)},
    {FIELD("velocity", launch.velocity), &LAUNCHED, .stride = sizeof(double)},
    {FIELD("gravity", rules.gravity), .range = &NOT_NEGATIVE},
    {FIELD("restitution", rules.restitution), .range = &SHARE},
    {FIELD("friction", rules.friction), .range = &SHARE},
    {FIELD("min_hop", rules.min_hop), .range = &NOT_NEGATIVE},
    {FIELD("slide_friction", rules.slide_friction), .range = &SLIDE_FRICTION},
    {FIELD("radius", rules.radius), .range = &NOT_NEGATIVE},
    {FIELD("up", up), .range = &UP},
    {FIELD("ground", ground), .range = &GROUND},
    {FIELD("next_ground", next_ground), .range = &GROUND},
    {FIELD("launch_time", launch.time), &CLOCK, .since = 2},
    {FIELD("launch_impacts", launch.impacts), &COUNT, .since = 2},
    {},
};

const Class sp_route_class = {
    .name = "route",
    .former_name = "terrain_route",
    .methods = sp_route_methods,
    .size = OBJECT_SIZE(Route),
    .min_width = 2,
    .max_width = 3,
    .shows = {"position", "time"},
    .options = &sp_route_options,
    .make = make,
    .start = start,
    .blocks = offsetof(Route, blocks),
    .block_count = ROUTE_BLOCKS,
    .cache_count = 1,
    .terrain = offsetof(Route, terrain),
    .fields = sp_route_fields,
    .archive = sp_archive_journey,
    .restore = restore,
};
