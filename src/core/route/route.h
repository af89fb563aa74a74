// A route, and the few questions about its path from which all its methods follow.
#ifndef SP_ROUTE_H
#define SP_ROUTE_H

#include "../object/class.h"
#include "bounces.h"

typedef struct {
  Object head;
  RouteRecord record;
} Route;

extern const Class sp_route_class;
extern const Method sp_route_methods[];
extern const Field sp_route_fields[];

// Checks the fields that were loaded, and derives all from them but the path.
Status sp_route_restore_rules(Route *route, Call *call);

// Starts it again from there. The route is as it was unless this returns DONE.
Status sp_route_launch(Route *route, const Launch *launch, Call *call);

typedef struct {
  double position[3], velocity[3];
  double t, x, k, interval, t0, t1, ground, age;
} RouteArguments;

// The `launch` method.
Status sp_route_relaunch(void *self, Call *call);
static const Param LAUNCH_POSITION = {ARGUMENT(RouteArguments, position), &ANY,
                                      .type = PARAM_VECTOR};
static const Param LAUNCH_VELOCITY = {ARGUMENT(RouteArguments, velocity), &ANY,
                                      .type = PARAM_VECTOR};

// Makes the route's `arc` the one that holds time `t`.
void sp_route_find_arc(Route *route, double t);

// Flight k ends in impact k. Both count from 1, and must exist.
Arc sp_route_flight(const Route *route, double k);
double sp_route_impact_time(const Route *route, double k);
double sp_route_impact_speed(const Route *route, double k);
double sp_route_flight_count(const Route *route);

// The id of the shape that impact k is on, 0 for the ground; and that surface's unit normal.
double sp_route_surface(const Route *route, double k, double *normal);

// How many impacts there are up to and including time `t`.
double sp_route_impacts_until(const Route *route, double t);

// When it first reaches `x`; NaN if it never does.
double sp_route_time_at(const Route *route, double x);

INLINE const Arc *arc_at(Route *route, double t) {
  const Arc *arc = &route->record.arc;
  if (UNLIKELY(t < arc->start || t >= arc->end)) sp_route_find_arc(route, t);
  return arc;
}

INLINE void position_on(const Route *route, const Arc *arc, double t, double *position) {
  const Plane *plane = &route->record.plane;
  const double elapsed = t - arc->start;
  UNROLLED for (int a = 0; a < 3; a++) {
    if (a == 2 && route->head.width == 2) break;
    position[a] = above_ground(plane, a, arc_position(arc->axis[a], elapsed));
  }
}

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
  double terrain, max_time;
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

extern const OptionSet sp_rule_options, sp_start_options;

// Builds a route in the call's `made`. One with a terrain is launched later, by its class's
// `start`.
Status sp_make_route(const RouteOptions *options, Call *call);

#endif
