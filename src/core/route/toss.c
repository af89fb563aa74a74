// sproing.toss. The bounces do not depend on the speed along the ground, so the upward speed is
// found first. The distance is then a quadratic in the other: hops go with it, the slide with its
// square.
#include "../math/roots.h"
#include "route.h"

typedef struct {
  StartOptions start;
  Numbers to;
  double time, apex;
} TossOptions;

typedef struct {
  Route *route;
  Call *call;
  double time;
} TimedToss;

static void throw_up(Route *route, double speed, Call *call) {
  Launch launch = route->record.launch;
  launch.velocity[up_axis(route)] = speed * route->record.plane.up[up_axis(route)];
  sp_closed_form.launch(route, &launch, call);
}

// The last impact comes at (v + A s) / g, where s^2 = v^2 + 2 g h and A depends only on how many
// hops there are. It jumps by `min_hop` wherever one is added.
static Sample lateness(const void *data, double speed) {
  const TimedToss *toss = data;
  const RouteRecord *record = &toss->route->record;
  throw_up(toss->route, speed, toss->call);
  const double last = record->plan.duration, g = record->rules.gravity,
               s = record->plan.first_speed;
  return (Sample){last - toss->time, (1 + (last * g - speed) * speed / (s * s)) / g,
                  4 * toss->time};
}

static double speed_by_time(Route *route, double time, Call *call) {
  const TimedToss toss = {route, call, time};
  const double dropped = lateness(&toss, 0).value;
  if (dropped >= 0) return dropped <= route->record.rules.min_hop ? 0 : NAN;
  return sp_root_between((Curve){lateness, &toss}, 0, route->record.rules.gravity * time);
}

static double speed_along(const RouteRecord *record, double distance) {
  const double last = last_term(record), reach = series_sum(hop_reaches(record), last);
  const double pace = pace_in(record, last);
  const double slide =
      pace > 0 ? pace * pace / (record->rules.slide_friction * record->rules.gravity) : 0;
  return 2 * distance / (reach + sqrt(reach * reach + 2 * distance * slide));
}

// The coordinates of `to` that are not up: x, and in 3D one more.
static Numbers level_target(const Numbers *to, const Route *route) {
  if (to->count != BY_AXIS) return *to;
  const Numbers level = {route->head.width - 1, {to->at[0], to->at[3 - up_axis(route)]}};
  const bool whole = given(level.at[0]) && (level.count == 1 || given(level.at[1]));
  return whole ? level : (Numbers){.count = NAN};
}

static Status check(const TossOptions *options, const Numbers *to, const Route *route, Call *call) {
  if (given(options->time) == given(options->apex))
    return sp_refuse(call, "it needs one of 'time' and 'apex'");
  if (isinf(route->record.ground)) return sp_refuse(call, "it needs a 'ground'");
  if (route->head.width == 2 && !(to->count <= 1)) {
    return sp_refuse(call, "'to' must be the x at which it rests (for 3D, give a 'z')");
  }
  if (route->head.width == 3 && to->count != 2) {
    return sp_refuse(call, "'to' must be the two coordinates other than 'up'");
  }
  return DONE;
}

static Status toss(void *, Call *call) {
  const TossOptions *options = call->options;
  if (call->terrain) return sp_refuse(call, "it takes a 'ground', not a 'terrain'");
  if (sp_needs_events(&options->start.rules)) {
    return sp_refuse(call, "it cannot allow for 'drag' or 'wind'");
  }
  if (sp_make_route(&(RouteOptions){options->start, NAN, NAN, NAN}, call) != DONE) return REFUSED;
  Route *route = (Route *)call->made;
  const RouteRecord *record = &route->record;
  const Numbers to = level_target(&options->to, route);
  if (check(options, &to, route, call) != DONE) return REFUSED;
  if (record->rules.gravity == 0) return no_answer(call, "without gravity it never comes down");
  if (record->rules.restitution == 1)
    return no_answer(call, "with a restitution of 1 it never rests");

  const double rise = given(options->apex) ? sqrt(2 * record->rules.gravity * options->apex)
                                           : speed_by_time(route, options->time, call);
  if (!given(rise)) return no_answer(call, "even dropped, it bounces for longer than that time");
  throw_up(route, rise, call);

  Launch launch = record->launch;
  const int other = 3 - up_axis(route);
  const double x = to.at[0] - launch.position[0];
  const double y = route->head.width == 3 ? to.at[1] - launch.position[other] : 0;
  const double distance = sqrt(x * x + y * y),
               speed = distance > 0 ? speed_along(record, distance) : 0;
  if (!(speed <= LARGEST && rise <= LARGEST))
    return no_answer(call, "no speed up to 1e15 takes it there");
  if (distance == 0) return DONE;
  launch.velocity[0] = speed * (x / distance);
  launch.velocity[other] = speed * (y / distance);
  sp_closed_form.launch(route, &launch, call);
  if (speed == 0 || isinf(record->plan.duration))
    return no_answer(call, "without slide_friction it never rests");
  return DONE;
}

static const Option OPTIONS[] = {
    {OPTION(TossOptions, to), &ANY, .type = OPTION_COORDINATES},
    {OPTION(TossOptions, time), .range = &POSITIVE},
    {OPTION(TossOptions, apex), .range = &NOT_NEGATIVE},
    {},
};

static const Param TOSS = {"options", .type = PARAM_OPTIONS,
                           .options = &(const OptionSet){OPTIONS, &sp_start_options}};

const Method sp_toss = {"toss", toss, {&TOSS}, .gives = "o"};
