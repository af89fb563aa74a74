// The methods that ask about a route's path, whichever way that is found.
#include "../math/drag.h"
#include "journey.h"

constexpr int MAX_POINTS = 1 << 20;

void sp_state_on(const Route *route, const Stretch *stretch, double t, double *position,
                 double *velocity) {
  const Arc *arc = &stretch->arc;
  const double elapsed = t - arc->start;
  const Decay decay = stretch->drag > 0 ? sp_decay(stretch->drag, elapsed) : (Decay){};
  for (int a = 0; a < route->head.width; a++) {
    const ArcAxis axis = arc->axis[a];
    if (position) {
      position[a] = above_ground(&route->record.plane, a,
                                 stretch->drag > 0 ? dragged_position(axis, decay)
                                                   : arc_position(axis, elapsed));
    }
    if (velocity) {
      velocity[a] = stretch->drag > 0 ? dragged_velocity(axis, decay) : arc_velocity(axis, elapsed);
    }
  }
}

static void state_in(const Outlook *outlook, double t, double *position, double *velocity) {
  const Stretch stretch = way_of(outlook->route)->stretch_at(outlook, t);
  sp_state_on(outlook->route, &stretch, t, position, velocity);
}

Status sp_route_state_at(Route *route, double t, double *position, double *velocity, Call *call) {
  // What has been is not changed by an edit, so up to the clock it need not look ahead.
  Outlook outlook;
  const double until = t > route->record.time ? t : -1;
  const Status status = way_of(route)->look(route, until, INFINITY, &outlook, call);
  if (status != DONE) return status;
  if (t < outlook.earliest) return no_answer(call, FORGOTTEN);
  if (t > outlook.latest) return no_answer(call, outlook.unfinished);
  state_in(&outlook, t, position, velocity);
  return DONE;
}

// Looks at the whole path, or as far as that impact.
static Status survey(Route *route, double impact, Outlook *outlook, Call *call) {
  const Way *way = way_of(route);
  return way->look(route, way->horizon(route), impact, outlook, call);
}

Status sp_route_duration(void *self, Call *call) {
  Outlook outlook;
  const Status status = survey(self, INFINITY, &outlook, call);
  return status == DONE ? answer(call, outlook.duration) : status;
}

Status sp_route_impact_count(void *self, Call *call) {
  Outlook outlook;
  const Status status = survey(self, INFINITY, &outlook, call);
  return status == DONE ? answer(call, outlook.impacts) : status;
}

Status sp_route_destination(void *self, Call *call) {
  Outlook outlook;
  const Status status = survey(self, INFINITY, &outlook, call);
  if (status != DONE) return status;
  if (outlook.unfinished) return no_answer(call, outlook.unfinished);
  state_in(&outlook, outlook.duration, call->out, nullptr);
  return DONE;
}

static Status find_time_at(Route *route, Outlook *outlook, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Status status = survey(route, INFINITY, outlook, call);
  if (status != DONE) return status;
  const double t = way_of(route)->time_at(outlook, in->x);
  if (given(t)) return answer(call, t);
  const bool drops = way_of(route) == &sp_closed_form && route->record.launch.velocity[0] == 0;
  return no_answer(call, drops ? "vx is 0" : "it never reaches that x");
}

Status sp_route_time_at(void *self, Call *call) {
  Outlook outlook;
  return find_time_at(self, &outlook, call);
}

Status sp_route_height_at(void *self, Call *call) {
  Route *route = self;
  if (isinf(route->record.ground)) return no_answer(call, "a height needs a ground");
  Outlook outlook;
  const Status status = find_time_at(route, &outlook, call);
  if (status != DONE) return status;
  state_in(&outlook, call->out[0], call->out, nullptr);
  return answer(call, fabs(call->out[up_axis(route)] - route->record.plane.level));
}

static Status find_impact(Route *route, Outlook *outlook, Impact *impact, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Status status = survey(route, in->k, outlook, call);
  if (status != DONE) return status;
  if (in->k > outlook->impacts) return no_answer(call, "there is no such impact");
  if (in->k <= outlook->forgotten) return no_answer(call, FORGOTTEN);
  *impact = way_of(route)->impact(outlook, in->k);
  return DONE;
}

Status sp_route_impact(void *self, Call *call) {
  Outlook outlook;
  Impact impact;
  const Status status = find_impact(self, &outlook, &impact, call);
  if (status != DONE) return status;
  call->out[1] = impact.speed;
  state_in(&outlook, impact.time, &call->out[2], nullptr);
  return answer(call, impact.time);
}

Status sp_route_surface(void *self, Call *call) {
  Outlook outlook;
  Impact impact;
  const Status status = find_impact(self, &outlook, &impact, call);
  if (status != DONE) return status;
  memcpy(&call->out[1], impact.normal, sizeof impact.normal);
  return answer(call, impact.id);
}

static Status find_flight(Route *route, Stretch *flight, Call *call) {
  const RouteArguments *in = arguments_of(call);
  Outlook outlook;
  const Status status = survey(route, in->k, &outlook, call);
  if (status != DONE) return status;
  if (in->k > outlook.flights) return no_answer(call, "there is no such flight");
  if (in->k <= outlook.forgotten) return no_answer(call, FORGOTTEN);
  *flight = way_of(route)->flight(&outlook, in->k);
  return DONE;
}

Status sp_route_apex(void *self, Call *call) {
  const Route *route = self;
  Stretch flight;
  const Status status = find_flight(self, &flight, call);
  if (status != DONE) return status;
  const int axis = up_axis(route);
  const ArcAxis height = flight.arc.axis[axis];
  const bool rises = height.velocity * route->record.plane.up[axis] > 0;
  const double climb = rises ? sp_time_to_stop(height.velocity, 2 * height.curve, flight.drag) : 0;
  const double t = min(flight.arc.start + climb, flight.arc.end);
  if (isinf(t)) return no_answer(call, "it rises for ever");
  sp_state_on(route, &flight, t, &call->out[1], nullptr);
  return answer(call, t);
}

Status sp_route_arc(void *self, Call *call) {
  if (((const Object *)self)->width != 2) return no_answer(call, "only a 2D route has such arcs");
  Stretch flight;
  const Status status = find_flight(self, &flight, call);
  if (status != DONE) return status;
  const ArcAxis x = flight.arc.axis[0], y = flight.arc.axis[1];
  if (flight.drag > 0) return no_answer(call, "with drag, a flight is no parabola");
  if (x.curve != 0) {
    const bool blown = way_of(self) == &sp_by_events && journey_of(self)->wind[0] != 0;
    return no_answer(call, blown ? "the wind skews that flight" : "it slides to that impact");
  }
  if (fabs(x.velocity) < 1e-60) return no_answer(call, "vx is 0 in that flight");
  const double a = y.curve / (x.velocity * x.velocity), slope = y.velocity / x.velocity;
  call->out[0] = a;
  call->out[1] = slope - 2 * a * x.position;
  call->out[2] = y.position - (slope - a * x.position) * x.position;
  call->out[3] = x.position;
  call->out[4] = x.position + x.velocity * (flight.arc.end - flight.arc.start);
  return DONE;
}

typedef struct {
  const Route *route;
  double *list;
  int count, room; // points past the room are only counted
} Trace;

static void put_point(Trace *trace, const Stretch *stretch, double t) {
  if (trace->count++ >= trace->room) return;
  const size_t place = (size_t)(trace->count - 1) * (size_t)trace->route->head.width;
  sp_state_on(trace->route, stretch, t, &trace->list[place], nullptr);
}

// Lists the samples from that one on that come before `end`, and returns the first that does not.
static double put_samples(Trace *trace, const Stretch *stretch, double from, double interval,
                          double sample, double end) {
  double t = from + sample * interval;
  // Most of a preview's time goes here, so the usual case keeps all in registers.
  if (trace->route->head.width == 2 && stretch->drag == 0) {
    const Arc arc = stretch->arc;
    const Plane plane = trace->route->record.plane;
    double *point = &trace->list[2 * (size_t)min(trace->count, trace->room)];
    const double first = sample, last = sample + (trace->room - trace->count);
    for (; t < end && sample < last; t = from + ++sample * interval, point += 2) {
      point[0] = arc_position(arc.axis[0], t - arc.start);
      point[1] = above_ground(&plane, 1, arc_position(arc.axis[1], t - arc.start));
    }
    trace->count += (int)(sample - first);
  }
  for (; t < end && trace->count <= MAX_POINTS; t = from + ++sample * interval) {
    put_point(trace, stretch, t);
  }
  return sample;
}

// Lists the samples, and the corners between them, while the list has room.
static int trace(const Outlook *outlook, double interval, double from, double to,
                 const Call *call) {
  const Way *way = way_of(outlook->route);
  Trace trace = {outlook->route, call->list, 0, call->list_capacity / outlook->route->head.width};
  // A sample that all but meets a corner would give a line a segment with no direction.
  const double near = 1e-6 * interval;
  double t = from, sample = 0;
  do {
    Stretch stretch = way->stretch_at(outlook, t);
    const double corner = way->corner_after(outlook, t), stop = corner > t ? min(corner, to) : to;
    put_point(&trace, &stretch, t);
    while (from + sample * interval <= t + near && sample <= MAX_POINTS) sample++;
    for (;;) {
      const double end = stretch.arc.end > t ? min(stretch.arc.end, stop - near) : stop - near;
      sample = put_samples(&trace, &stretch, from, interval, sample, end);
      t = from + sample * interval;
      if (t >= stop - near || trace.count > MAX_POINTS) break;
      stretch = way->stretch_at(outlook, t);
    }
    t = stop;
  } while (t < to && trace.count <= MAX_POINTS);
  const Stretch last = way->stretch_at(outlook, to);
  put_point(&trace, &last, to);
  return trace.count;
}

Status sp_route_points(void *self, Call *call) {
  const RouteArguments *in = arguments_of(call);
  const Way *way = way_of(self);
  const double interval = given_or(in->interval, 1.0 / 60), t0 = given_or(in->t0, 0);
  if (in->t1 < t0) return sp_refuse(call, "'t1' is before 't0'");
  const double until = min(given_or(in->t1, INFINITY), way->horizon(self));
  Outlook outlook;
  const Status status = way->look(self, until, INFINITY, &outlook, call);
  if (status != DONE) return status;
  const double to = max(min(until, min(outlook.duration, outlook.latest)), outlook.earliest);
  const double from = clamp(t0, outlook.earliest, to);
  if (isinf(to)) return sp_refuse(call, "the route never ends, so it needs 't1'");
  double count = (to - from) / interval;
  if (outlook.impacts + count > MAX_POINTS) {
    count += way->impacts_until(&outlook, to) - way->impacts_until(&outlook, from);
  }
  if (count <= MAX_POINTS) count = trace(&outlook, interval, from, to, call);
  if (count > MAX_POINTS) {
    return sp_refuse(call,
                     "that is more than 2^20 points; give a longer 'interval' or an earlier 't1'");
  }
  return lacks_list(call, (int)count * ((const Object *)self)->width) ? NEEDS_LIST : DONE;
}
