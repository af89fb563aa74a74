// The route's methods.
#include "../batch/batch.h"
#include "journey.h"

static RouteRecord *record_of(void *self) { return &((Route *)self)->record; }

INLINE Status position_at(Route *route, double t, Call *call) {
  if (UNLIKELY(!arc_holds(route, t))) return sp_route_state_at(route, t, call->out, nullptr, call);
  position_on(route, &route->record.arc, t, call->out);
  return DONE;
}

static Status velocity_at_time(Route *route, double t, Call *call) {
  if (UNLIKELY(!arc_holds(route, t))) return sp_route_state_at(route, t, nullptr, call->out, call);
  const Arc *arc = &route->record.arc;
  for (int a = 0; a < route->head.width; a++) {
    call->out[a] = arc_velocity(arc->axis[a], t - arc->start);
  }
  return DONE;
}

static Status at(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  return position_at(self, in->t, call);
}

static Status velocity_at(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  return velocity_at_time(self, in->t, call);
}

static Status position(void *self, Call *call) {
  return position_at(self, record_of(self)->time, call);
}

static Status velocity(void *self, Call *call) {
  return velocity_at_time(self, record_of(self)->time, call);
}

static Status clock_time(void *self, Call *call) { return answer(call, record_of(self)->time); }

static Status resting(void *self, Call *call) { return way_of(self)->resting(self, call); }

static Status impacts(void *self, Call *call) { return way_of(self)->impacts(self, call); }

// This is too short in closed form to go through a Way.
static Status step(void *self, Call *call) {
  if (way_of(self) == &sp_by_events) return sp_step_by_events(self, call);
  RouteRecord *record = record_of(self);
  const double now = record->time + call->in.dt;
  record->since = impacts_since(record->time, now, record->plan.duration);
  record->time = now;
  return position_at(self, now, call);
}

static Status seek(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Status status = way_of(self)->seek(self, in->t, call);
  return status == DONE ? position(self, call) : status;
}

static Status launch(void *self, Call *call) {
  const Launch start = launch_asked_for(((const Object *)self)->width, call);
  return way_of(self)->launch(self, &start, call);
}

static bool has_stray_z(const Route *route, double z) { return route->head.width == 2 && given(z); }

static Status impulse(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  if (has_stray_z(self, in->vz)) return sp_refuse(call, "'vz' needs a route in 3D");
  const double change[] = {in->vx, in->vy, given_or(in->vz, 0)};
  if (change[0] == 0 && change[1] == 0 && change[2] == 0) return DONE;
  return way_of(self)->impulse(self, change, call);
}

Status sp_route_set_wind(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  if (has_stray_z(self, in->az)) return sp_refuse(call, "'az' needs a route in 3D");
  return sp_set_wind(self, (const double[]){in->ax, in->ay, given_or(in->az, 0)}, call);
}

static Status set_ground(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  record_of(self)->next_ground = in->ground;
  return DONE;
}

static const Param TIME = {ARGUMENT(RouteArguments, t), .range = &NOT_NEGATIVE};
static const Param X = {ARGUMENT(RouteArguments, x), .range = &ANY};
static const Param K = {ARGUMENT(RouteArguments, k), .range = &ORDINAL};
static const Param INTERVAL = {ARGUMENT(RouteArguments, interval), &POSITIVE, .optional = true};
static const Param T0 = {ARGUMENT(RouteArguments, t0), &NOT_NEGATIVE, .optional = true};
static const Param T1 = {ARGUMENT(RouteArguments, t1), &NOT_NEGATIVE, .optional = true};
static const Param GROUND = {ARGUMENT(RouteArguments, ground), &ANY, .type = PARAM_NUMBER_OR_FALSE};
static const Param VX = {ARGUMENT(RouteArguments, vx), .range = &ANY};
static const Param VY = {ARGUMENT(RouteArguments, vy), .range = &ANY};
static const Param VZ = {ARGUMENT(RouteArguments, vz), &ANY, .optional = true};

const Method sp_route_methods[] = {
    {"step", step, {&DT}, .gives = "v"},
    {"seek", seek, {&TIME}, .gives = "v"},
    {"position", position, .gives = "v", .reads_only = true},
    {"velocity", velocity, .gives = "v", .reads_only = true},
    {"time", clock_time, .gives = "n", .reads_only = true, .columns = COLUMNS(RouteRecord, time)},
    {"resting", resting, .gives = "b", .reads_only = true,
     .columns = COLUMNS(RouteRecord, time) | COLUMNS(RouteRecord, plan)},
    {"impacts", impacts, .gives = "ii", .reads_only = true},
    {"crossings", sp_route_crossings, .gives = "ii", .reads_only = true},
    {"crossing_count", sp_route_crossing_count, .gives = "i", .reads_only = true},
    {"crossing", sp_route_crossing, {&K}, "nib", .reads_only = true},
    {"at", at, {&TIME}, "v", .reads_only = true},
    {"velocity_at", velocity_at, {&TIME}, "v", .reads_only = true},
    {"time_at", sp_route_time_at, {&X}, "n", .reads_only = true},
    {"height_at", sp_route_height_at, {&X}, "n", .reads_only = true},
    {"duration", sp_route_duration, .gives = "n", .reads_only = true,
     .columns = COLUMNS(RouteRecord, plan)},
    {"destination", sp_route_destination, .gives = "v", .reads_only = true},
    {"impact_count", sp_route_impact_count, .gives = "i", .reads_only = true,
     .columns = COLUMNS(RouteRecord, plan) | COLUMNS(RouteRecord, launch.impacts)},
    {"impact", sp_route_impact, {&K}, "nnv", .reads_only = true},
    {"surface", sp_route_surface, {&K}, "iv", .reads_only = true},
    {"apex", sp_route_apex, {&K}, "nv", .reads_only = true},
    {"arc", sp_route_arc, {&K}, "nnnnn", .reads_only = true},
    {"points", sp_route_points, {&OUT, &INTERVAL, &T0, &T1}, "l", .reads_only = true},
    {"launch", launch, .takes = {&LAUNCH_POSITION, &LAUNCH_VELOCITY}},
    {"impulse", impulse, .takes = {&VX, &VY, &VZ}},
    {"set_wind", sp_route_set_wind, .takes = {&WIND_X, &WIND_Y, &WIND_Z}},
    {"set_ground", set_ground, .takes = {&GROUND}},
    {},
};
