// The route's methods.
#include "../batch/batch.h"
#include "terrain_route.h"

constexpr int MAX_POINTS = 1 << 20;

static Status position_at(Route *route, double t, Call *call) {
  position_on(route, arc_at(route, t), t, call->out);
  return DONE;
}

static Status velocity_at_time(Route *route, double t, Call *call) {
  const Arc *arc = arc_at(route, t);
  for (int a = 0; a < route->head.width; a++)
    call->out[a] = arc_velocity(arc->axis[a], t - arc->start);
  return DONE;
}

static RouteRecord *record_of(void *self) { return &((Route *)self)->record; }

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

static Status resting(void *self, Call *call) {
  return answer(call, record_of(self)->time >= record_of(self)->plan.duration);
}

static Status step(void *self, Call *call) {
  RouteRecord *record = record_of(self);
  const double now = record->time + call->in.dt;
  record->since = impacts_since(record->time, now, record->plan.duration);
  record->time = now;
  return position_at(self, now, call);
}

static Status seek(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  RouteRecord *record = record_of(self);
  record->time = in->t;
  record->since = min(record->time, record->plan.duration);
  return position(self, call);
}

static Status impacts(void *self, Call *call) {
  const RouteRecord *record = record_of(self);
  // Most steps stay within one arc. The range is empty either way, so which one need not be found.
  const bool quiet = record->since >= arc_at(self, record->time)->start;
  const double before = quiet ? 0 : sp_route_impacts_until(self, record->since);
  const double last = quiet ? 0 : sp_route_impacts_until(self, record->time);
  call->out[0] = last > before ? before + 1 : 1;
  call->out[1] = last > before ? last : 0;
  return DONE;
}

static Status duration(void *self, Call *call) {
  return answer(call, record_of(self)->plan.duration);
}

static Status destination(void *self, Call *call) {
  Route *route = self;
  const double end = route->record.plan.duration;
  if (isinf(end)) return no_answer(call, "it never comes to rest");
  const char *unfinished = has_terrain(route) ? sp_legs_unfinished(route) : nullptr;
  if (unfinished) return no_answer(call, unfinished);
  return position_at(route, end, call);
}

static Status time_at(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  // A slope in a terrain can turn a straight drop aside.
  if (record_of(self)->launch.velocity[0] == 0 && !has_terrain(self))
    return no_answer(call, "vx is 0");
  const double t = sp_route_time_at(self, in->x);
  return given(t) ? answer(call, t) : no_answer(call, "it never reaches that x");
}

static Status height_at(void *self, Call *call) {
  Route *route = self;
  if (isinf(route->record.ground)) return no_answer(call, "a height needs a ground");
  const Status status = time_at(self, call);
  if (status != DONE) return status;
  position_at(route, call->out[0], call);
  return answer(call, fabs(call->out[up_axis(route)] - route->record.plane.level));
}

static Status impact_count(void *self, Call *call) {
  return answer(call, record_of(self)->plan.impacts);
}

static Status impact(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  Route *route = self;
  const double k = in->k;
  if (k > route->record.plan.impacts) return no_answer(call, "there is no such impact");
  const double t = sp_route_impact_time(route, k);
  call->out[0] = t;
  call->out[1] = sp_route_impact_speed(route, k);
  position_on(route, arc_at(route, t), t, &call->out[2]);
  return DONE;
}

static Status surface(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const double k = in->k;
  if (k > record_of(self)->plan.impacts) return no_answer(call, "there is no such impact");
  return answer(call, sp_route_surface(self, k, &call->out[1]));
}

static Status apex(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Route *route = self;
  if (in->k > sp_route_flight_count(route)) return no_answer(call, "there is no such flight");
  const Arc flight = sp_route_flight(route, in->k);
  const int axis = up_axis(route);
  const double rise = flight.axis[axis].velocity * route->record.plane.up[axis];
  const double slowing = 2 * fabs(flight.axis[axis].curve);
  const double t = rise > 0 ? min(flight.start + rise / slowing, flight.end) : flight.start;
  if (isinf(t)) return no_answer(call, "it rises for ever");
  position_on(route, &flight, t, &call->out[1]);
  return answer(call, t);
}

static Status arc(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Route *route = self;
  if (route->head.width != 2) return no_answer(call, "only a 2D route has such arcs");
  if (in->k > sp_route_flight_count(route)) return no_answer(call, "there is no such flight");
  const Arc flight = sp_route_flight(route, in->k);
  const ArcAxis x = flight.axis[0], y = flight.axis[1];
  if (x.curve != 0) return no_answer(call, "it slides to that impact");
  if (fabs(x.velocity) < 1e-60) return no_answer(call, "vx is 0 in that flight");
  const double a = y.curve / (x.velocity * x.velocity), slope = y.velocity / x.velocity;
  call->out[0] = a;
  call->out[1] = slope - 2 * a * x.position;
  call->out[2] = y.position - (slope - a * x.position) * x.position;
  call->out[3] = x.position;
  call->out[4] = x.position + x.velocity * (flight.end - flight.start);
  return DONE;
}

// Lists the samples, and the ends of the arcs between them, while the list has room.
static int trace(Route *route, double interval, double from, double to, const Call *call) {
  const int width = route->head.width;
  int count = 0;
  double t = from, sample = 0;
  for (bool last = false; !last && count <= MAX_POINTS; count++) {
    const Arc *arc = arc_at(route, t);
    if ((count + 1) * width <= call->list_capacity) {
      position_on(route, arc, t, &call->list[(size_t)count * (size_t)width]);
    }
    last = t >= to && count > 0;
    // A sample that all but meets an impact would give a line a segment with no direction.
    while (from + sample * interval <= t + 1e-6 * interval && sample <= MAX_POINTS) sample++;
    const double next = from + sample * interval, stop = arc->end > t ? min(arc->end, to) : to;
    t = next < stop - 1e-6 * interval ? next : stop;
  }
  return count;
}

static Status points(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  Route *route = self;
  const double end = route->record.plan.duration;
  const double interval = given_or(in->interval, 1.0 / 60), t0 = given_or(in->t0, 0);
  if (in->t1 < t0) return sp_refuse(call, "'t1' is before 't0'");
  const double from = min(t0, end), to = min(given_or(in->t1, end), end);
  if (isinf(to)) return sp_refuse(call, "the route never ends, so it needs 't1'");
  double count = (to - from) / interval;
  if (route->record.plan.impacts + count > MAX_POINTS) {
    count += sp_route_impacts_until(route, to) - sp_route_impacts_until(route, from);
  }
  if (count <= MAX_POINTS) count = trace(route, interval, from, to, call);
  if (count > MAX_POINTS) {
    return sp_refuse(call,
                     "that is more than 2^20 points; give a longer 'interval' or an earlier 't1'");
  }
  return lacks_list(call, (int)count * route->head.width) ? NEEDS_LIST : DONE;
}

Status sp_route_relaunch(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const int width = ((const Object *)self)->width;
  Launch start = {};
  for (int a = 0; a < width; a++) {
    start.position[a] = in->position[a];
    start.velocity[a] = in->velocity[a];
  }
  return sp_route_launch(self, &start, call);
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

const Method sp_route_methods[] = {
    {"step", step, {&DT}, .gives = "v"},
    {"seek", seek, {&TIME}, .gives = "v"},
    {"position", position, .gives = "v", .reads_only = true},
    {"velocity", velocity, .gives = "v", .reads_only = true},
    {"time", clock_time, .gives = "n", .reads_only = true, .columns = COLUMNS(RouteRecord, time)},
    {"resting", resting, .gives = "b", .reads_only = true,
     .columns = COLUMNS(RouteRecord, time) | COLUMNS(RouteRecord, plan)},
    {"impacts", impacts, .gives = "ii", .reads_only = true},
    {"at", at, {&TIME}, "v", .reads_only = true},
    {"velocity_at", velocity_at, {&TIME}, "v", .reads_only = true},
    {"time_at", time_at, {&X}, "n", .reads_only = true},
    {"height_at", height_at, {&X}, "n", .reads_only = true},
    {"duration", duration, .gives = "n", .reads_only = true, .columns = COLUMNS(RouteRecord, plan)},
    {"destination", destination, .gives = "v", .reads_only = true},
    {"impact_count", impact_count, .gives = "i", .reads_only = true,
     .columns = COLUMNS(RouteRecord, plan)},
    {"impact", impact, {&K}, "nnv", .reads_only = true},
    {"surface", surface, {&K}, "iv", .reads_only = true},
    {"apex", apex, {&K}, "nv", .reads_only = true},
    {"arc", arc, {&K}, "nnnnn", .reads_only = true},
    {"points", points, {&OUT, &INTERVAL, &T0, &T1}, "l", .reads_only = true},
    {"launch", sp_route_relaunch, .takes = {&LAUNCH_POSITION, &LAUNCH_VELOCITY}},
    {"set_ground", set_ground, .takes = {&GROUND}},
    {},
};
