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
} Trial;

static void throw_up(Route *route, double speed, Call *call) {
  Launch launch = route->record.launch;
  launch.velocity[up_axis(route)] = speed * route->record.plane.up[up_axis(route)];
  sp_route_launch(route, &launch, call);
}

// The last impact comes at (v + A s) / g, where s^2 = v^2 + 2 g h and A depends only on how many
// hops there are. It jumps by `min_hop` wherever one is added.
static Sample lateness(const void *data, double speed) {
  const Trial *trial = data;
  const RouteRecord *record = &trial->route->record;
  throw_up(trial->route, speed, trial->call);
  const double last = record->plan.duration, g = record->rules.gravity,
               s = record->plan.first_speed;
  return (Sample){last - trial->time, (1 + (last * g - speed) * speed / (s * s)) / g,
                  4 * trial->time};
}

static double speed_by_time(Route *route, double time, Call *call) {
  const Trial trial = {route, call, time};
  const double dropped = lateness(&trial, 0).value;
  if (dropped >= 0) return dropped <= route->record.rules.min_hop ? 0 : NAN;
  return sp_root_between((Curve){lateness, &trial}, 0, route->record.rules.gravity * time);
}

static double speed_along(const RouteRecord *record, double distance) {
  const double last = last_term(record), reach = series_sum(hop_reaches(record), last);
  const double pace = pace_in(record, last);
  const double slide =
      pace > 0 ? pace * pace / (record->rules.slide_friction * record->rules.gravity) : 0;
  return 2 * distance / (reach + root(reach * reach + 2 * distance * slide));
}

static Status check(const TossOptions *options, const Route *route, Call *call) {
  if (given(options->time) == given(options->apex))
    return sp_refuse(call, "it needs one of 'time' and 'apex'");
  if (isinf(route->record.ground)) return sp_refuse(call, "it needs a 'ground'");
  if (route->head.width == 2 && !(options->to.count <= 1)) {
    return sp_refuse(call, "'to' must be the x at which it rests (for 3D, give a 'z')");
  }
  if (route->head.width == 3 && options->to.count != 2) {
    return sp_refuse(call, "'to' must be the two coordinates other than 'up'");
  }
  return DONE;
}

static Status toss(void *self, Call *call) {
  (void)self;
  const TossOptions *options = call->options;
  if (call->terrain) return sp_refuse(call, "it takes a 'ground', not a 'terrain'");
  if (sp_make_route(&(RouteOptions){options->start, NAN, NAN, NAN}, call) != DONE) return REFUSED;
  Route *route = (Route *)call->made;
  const RouteRecord *record = &route->record;
  if (check(options, route, call) != DONE) return REFUSED;
  if (record->rules.gravity == 0) return no_answer(call, "without gravity it never comes down");
  if (record->rules.restitution == 1)
    return no_answer(call, "with a restitution of 1 it never rests");

  const double rise = given(options->apex) ? root(2 * record->rules.gravity * options->apex)
                                           : speed_by_time(route, options->time, call);
  if (!given(rise)) return no_answer(call, "even dropped, it bounces for longer than that time");
  throw_up(route, rise, call);

  Launch launch = record->launch;
  const int other = 3 - up_axis(route);
  const double x = options->to.at[0] - launch.position[0];
  const double y = route->head.width == 3 ? options->to.at[1] - launch.position[other] : 0;
  const double distance = root(x * x + y * y),
               speed = distance > 0 ? speed_along(record, distance) : 0;
  if (!(speed <= LARGEST && rise <= LARGEST))
    return no_answer(call, "no speed up to 1e15 takes it there");
  if (distance == 0) return DONE;
  launch.velocity[0] = speed * (x / distance);
  launch.velocity[other] = speed * (y / distance);
  sp_route_launch(route, &launch, call);
  if (speed == 0 || isinf(record->plan.duration))
    return no_answer(call, "without slide_friction it never rests");
  return DONE;
}

static const Option OPTIONS[] = {
    {NAMED(TossOptions, to), &ANY, .type = OPTION_NUMBERS},
    {NAMED(TossOptions, time), .range = &POSITIVE},
    {NAMED(TossOptions, apex), .range = &NOT_NEGATIVE},
    {0},
};

static const Param TOSS = {"options", .type = PARAM_OPTIONS,
                           .options = &(const OptionSet){OPTIONS, &sp_start_options}};

const Method sp_toss = {"toss", toss, {&TOSS}, .gives = "o"};
