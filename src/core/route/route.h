// A route, and the few questions about its path from which all its methods follow.
#ifndef SP_ROUTE_H
#define SP_ROUTE_H

#include "../object/class.h"
#include "bounces.h"

// A route that goes from event to event has these, which journey.h describes. The last is a cache.
enum : int { ROUTE_JOURNEY, ROUTE_PIECES, ROUTE_CROSSINGS, ROUTE_FORECAST, ROUTE_BLOCKS };

typedef struct {
  Object head;
  const Terrain *terrain;
  Block blocks[ROUTE_BLOCKS];
  RouteRecord record; // of one that goes by events, only the options, the ground and the clock
} Route;

extern const Class sp_route_class;
extern const Method sp_route_methods[];
extern const Field sp_route_fields[];

// Checks and derives what every loaded route has, whichever way it goes.
Status sp_restore_rules(Route *route, Call *call);

typedef struct {
  double position[3], velocity[3];
  double t, x, k, interval, t0, t1, ground, age;
  double ax, ay, az, vx, vy, vz;
} RouteArguments;

// What a batch shares of the methods `launch` and `set_wind`.
INLINE Launch launch_asked_for(int width, const Call *call) {
  const RouteArguments *in = arguments_of(call);
  Launch start = {};
  for (int a = 0; a < width; a++) {
    start.position[a] = in->position[a];
    start.velocity[a] = in->velocity[a];
  }
  return start;
}
Status sp_route_set_wind(void *self, Call *call);
static const Param WIND_X = {ARGUMENT(RouteArguments, ax), .range = &ANY};
static const Param WIND_Y = {ARGUMENT(RouteArguments, ay), .range = &ANY};
static const Param WIND_Z = {ARGUMENT(RouteArguments, az), &ANY, .optional = true};
static const Param LAUNCH_POSITION = {ARGUMENT(RouteArguments, position), &ANY,
                                      .type = PARAM_VECTOR};
static const Param LAUNCH_VELOCITY = {ARGUMENT(RouteArguments, velocity), &ANY,
                                      .type = PARAM_VECTOR};

// A part of the path under one steady acceleration, which is twice the arc's `curve`.
typedef struct {
  Arc arc;
  double drag;
} Stretch;

typedef struct {
  double time, speed;
  double id, normal[3]; // of the shape, or 0 for the ground
} Impact;

// What is known of the path: all of it up to some time.
typedef struct {
  Route *route;
  double earliest, latest; // the times that it spans; the latter is infinite if the path ends
  double forgotten;        // how many impacts came before it
  double duration;         // when it stops; infinite if it does not, as far as was looked
  double impacts, flights; // how many of each, as far as was looked
  const char *unfinished;  // why it has no destination, or nullptr

  // For a route that goes by events.
  const void *past, *future;
  int past_count, count;
} Outlook;

// The two ways to find a route's path: in closed form over level ground, or from event to event.
typedef struct {
  // These change nothing unless they return DONE.
  Status (*launch)(Route *route, const Launch *launch, Call *call);
  Status (*impulse)(Route *route, const double *change, Call *call);
  Status (*seek)(Route *route, double t, Call *call);
  MethodFunction impacts, resting;

  // How far questions about the whole path look.
  double (*horizon)(const Route *route);
  // Works the path out up to that time, or to that impact if it is sooner.
  Status (*look)(Route *route, double until, double impact, Outlook *outlook, Call *call);

  // These take what the outlook holds. Flight k ends in impact k, and both count from 1.
  Stretch (*stretch_at)(const Outlook *outlook, double t);
  Stretch (*flight)(const Outlook *outlook, double k);
  Impact (*impact)(const Outlook *outlook, double k);
  double (*impacts_until)(const Outlook *outlook, double t);
  // When the stretch that holds `t`, and those that only continue it, end.
  double (*corner_after)(const Outlook *outlook, double t);
  // When it first reaches `x`; NaN if it does not.
  double (*time_at)(const Outlook *outlook, double x);
} Way;

extern const Way sp_closed_form, sp_by_events;

INLINE const Way *way_of(const Route *route) {
  return UNLIKELY(route->blocks[ROUTE_JOURNEY].used) ? &sp_by_events : &sp_closed_form;
}

static const char FORGOTTEN[] = "that part of its past is forgotten";

// Answers with those of some events that come after so many, up to so many; or with 1, 0.
INLINE Status answer_range(Call *call, double before, double last) {
  call->out[0] = last > before ? before + 1 : 1;
  call->out[1] = last > before ? last : 0;
  return DONE;
}

// In closed form: makes the route's `arc` the one that holds time `t`; counts the impacts since the
// launch, up to and including that time.
void sp_route_find_arc(Route *route, double t);
double sp_route_impacts_until(const Route *route, double t);

// Only a route in closed form has an arc that holds any time.
INLINE bool arc_holds(const Route *route, double t) {
  return t >= route->record.arc.start && t < route->record.arc.end;
}

INLINE void position_on(const Route *route, const Arc *arc, double t, double *position) {
  const Plane *plane = &route->record.plane;
  const double elapsed = t - arc->start;
  UNROLLED for (int a = 0; a < 3; a++) {
    if (a == 2 && route->head.width == 2) break;
    position[a] = above_ground(plane, a, arc_position(arc->axis[a], elapsed));
  }
}

// Each of `position` and `velocity` may be nullptr.
void sp_state_on(const Route *route, const Stretch *stretch, double t, double *position,
                 double *velocity);

// questions.c: the methods that ask about the path.
Status sp_route_state_at(Route *route, double t, double *position, double *velocity, Call *call);
Status sp_route_duration(void *self, Call *call);
Status sp_route_destination(void *self, Call *call);
Status sp_route_time_at(void *self, Call *call);
Status sp_route_height_at(void *self, Call *call);
Status sp_route_impact_count(void *self, Call *call);
Status sp_route_impact(void *self, Call *call);
Status sp_route_surface(void *self, Call *call);
Status sp_route_apex(void *self, Call *call);
Status sp_route_arc(void *self, Call *call);
Status sp_route_points(void *self, Call *call);

// The part of a vector that points up.
INLINE double upward(const Route *route, const double *vector) {
  return vector[1] * route->record.plane.up[1] + vector[2] * route->record.plane.up[2];
}

INLINE int up_axis(const Route *route) { return route->record.plane.up[1] != 0 ? 1 : 2; }

// Where on the up axis the centre would rest on that ground.
INLINE double level_of(const Route *route, double ground) {
  const double up = route->record.plane.up[up_axis(route)];
  return isinf(ground) ? -up * INFINITY : ground + up * route->record.rules.radius;
}

// The options that say how it bounces.
typedef struct {
  double gravity, up, ground, radius, restitution, friction, min_hop, slide_friction;
  double terrain, max_time, drag;
  Numbers wind;
} RuleOptions;

// Those, and where it starts.
typedef struct {
  RuleOptions rules;
  double x, y, z;
} StartOptions;

typedef struct {
  StartOptions start;
  double vx, vy, vz;
} RouteOptions;

extern const OptionSet sp_rule_options, sp_start_options, sp_route_options;

// Whether they ask for more than the closed form has.
bool sp_needs_events(const RuleOptions *rules);

// Builds a route in the call's `made`, as if over level ground. If it needs events, its class's
// `start` launches it from the call's `options`, which must begin with these rules.
Status sp_make_route(const RouteOptions *options, Call *call);

#endif
