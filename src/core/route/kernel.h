// The kernels of a batch of routes.
#include "../batch/sink.h"
#include "bounces.h"

// Members whose clock has left their arc. They are few, so they are gathered into whole vectors.
typedef struct {
  uint32_t members[256 + SP_LANES];
  size_t count;
} Overdue;

INLINE void gather(const Batch *batch, size_t first, size_t count, const uint32_t *members,
                   real *into) {
  UNROLLED for (size_t i = 0; i < count; i++) {
    const size_t column = first + i;
    if (varies(batch, column)) {
      Doubles lanes;
      const double *values = batch->columns[column].data;
      UNROLLED for (int lane = 0; lane < SP_LANES; lane++) lanes[lane] = values[members[lane]];
      memcpy(&into[i], &lanes, sizeof lanes);
    } else {
      into[i] = splat(uniform_values(batch)[column]);
    }
  }
}

#define GATHER(batch, route, field, members)                                                       \
  gather(batch, COLUMN(RouteRecord, field), REALS_IN((route).field), members,                      \
         (real *)&(route).field)

static void renew_arcs(Batch *batch, Overdue *overdue) {
  const int width = batch->head.width;
  while (overdue->count % SP_LANES) overdue->members[overdue->count++] = overdue->members[0];
  for (size_t i = 0; i < overdue->count; i += SP_LANES) {
    const uint32_t *members = &overdue->members[i];
    RouteRecord route;
    GATHER(batch, route, time, members);
    GATHER(batch, route, plane, members);
    GATHER(batch, route, plan, members);
    GATHER(batch, route, launch, members);
    GATHER(batch, route, rules, members);
    const Arc arc = bounce_arc_at(&route, width, route.time);
    const size_t first = COLUMN(RouteRecord, arc), end = COLUMN(RouteRecord, arc.axis[width]);
    for (size_t column = first; column < end; column++) {
      const Doubles lanes = as_doubles(((const real *)&arc)[column - first]);
      double *values = batch->columns[column].data;
      UNROLLED for (int lane = 0; lane < SP_LANES; lane++) values[members[lane]] = lanes[lane];
    }
  }
  overdue->count = 0;
}

// Whether all were at rest for the whole of the latest step, so that none has impacts to report.
static bool rested_throughout(const Batch *batch) {
  const double *sinces = VALUES(batch, RouteRecord, since);
  const double *durations = VALUES(batch, RouteRecord, plan.duration);
  for (size_t i = 0; i < batch->count; i++) {
    if (sinces[i] < durations[i]) return false;
  }
  return true;
}

static size_t step_routes(Batch *batch, double dt) {
  double *times = VALUES(batch, RouteRecord, time);
  const size_t count = batch->count;
  if (batch->asleep) {
    UNROLLED for (size_t i = 0; i < count; i += SP_LANES) * lanes_at(times, i) += dt;
    return 0;
  }
  double *sinces = VALUES(batch, RouteRecord, since), *ends = VALUES(batch, RouteRecord, arc.end);
  double *durations = VALUES(batch, RouteRecord, plan.duration);
  Overdue overdue;
  overdue.count = 0;
  Tally moving = {};
  for (size_t i = 0; i < count; i += SP_LANES) {
    const real before = *lanes_at(times, i), now = before + dt, duration = *lanes_at(durations, i);
    *lanes_at(sinces, i) = impacts_since(before, now, duration);
    *lanes_at(times, i) = now;
    tally(&moving, less(now, duration));
    unsigned late = lane_bits(at_most(*lanes_at(ends, i), now));
    if (!UNLIKELY(late)) continue;
    for (; late; late &= late - 1) {
      overdue.members[overdue.count++] = (uint32_t)i + (uint32_t)__builtin_ctz(late);
    }
    if (overdue.count > LENGTH(overdue.members) - (size_t)2 * SP_LANES) renew_arcs(batch, &overdue);
  }
  renew_arcs(batch, &overdue);
  batch->asleep = dt > 0 && total(moving, batch) == 0 && rested_throughout(batch);
  return total(moving, batch);
}

INLINE void emit_route_lanes(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  const real time = *lanes_at(VALUES(batch, RouteRecord, time), i);
  const real elapsed = time - *lanes_at(VALUES(batch, RouteRecord, arc.start), i);
  Plane plane;
  LOAD(batch, RouteRecord, plane, i, plane);
  real numbers[4];
  UNROLLED for (int a = 0; a < width; a++) {
    const ArcAxis axis = {*lanes_at(VALUES(batch, RouteRecord, arc.axis[a].position), i),
                          *lanes_at(VALUES(batch, RouteRecord, arc.axis[a].velocity), i),
                          *lanes_at(VALUES(batch, RouteRecord, arc.axis[a].curve), i)};
    numbers[a] = above_ground(&plane, a, arc_position(axis, elapsed));
  }
  numbers[width] = time;
  put_records(sink.floats, sink.start, sink.stride, live, numbers, (size_t)width + 1);
}

static void emit_routes(const Batch *batch, size_t from, size_t to, Sink sink) {
  if (batch->head.width == 2) emit_members(batch, 2, from, to, sink, emit_route_lanes);
  if (batch->head.width == 3) emit_members(batch, 3, from, to, sink, emit_route_lanes);
}

const Kernel KERNEL(route) = {step_routes, emit_routes, .keeps_time = true};
