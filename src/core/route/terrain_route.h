// A route through a terrain. Its path is a stored list of legs, which answers route.h's questions.
#ifndef SP_TERRAIN_ROUTE_H
#define SP_TERRAIN_ROUTE_H

#include "route.h"
#include "trace.h"

typedef struct {
  Route route;
  Block legs;
  const Terrain *terrain; // nullptr if it was loaded without one
  double max_time;
  double ending; // an Ending
} TerrainRoute;

extern const Class sp_terrain_route_class;

INLINE bool has_terrain(const Route *route) { return route->head.class == &sp_terrain_route_class; }

// Replaces the legs, and the plan's duration and impacts. The ground is the record's next one.
Status sp_legs_trace(Route *route, const Launch *launch, Call *call);

Arc sp_legs_arc_at(const Route *route, double t);
Arc sp_legs_flight(const Route *route, double k);
double sp_legs_flight_count(const Route *route);
double sp_legs_impacts_until(const Route *route, double t);
double sp_legs_time_at(const Route *route, double x);

// The leg that starts with impact k, which must exist.
const Leg *sp_legs_impact(const Route *route, double k);

// Why it was cut short, or nullptr if it comes to rest.
const char *sp_legs_unfinished(const Route *route);

#endif
