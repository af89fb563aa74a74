// The kernels of a batch of routes.
#include "../batch/sink.h"
#include "particle.h"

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

#define AT(batch, field, i) (*lanes_at(VALUES(batch, RouteRecord, field), i))

INLINE real column_at(const Batch *batch, size_t column, size_t i) {
  real value;
  load_columns(batch, column, 1, i, &value);
  return value;
}

#define EXTRA(batch, field, i) column_at(batch, COLUMN(ParticleRecord, extras.field), i)

// A bit for each lane from member `i` on that is no padding.
INLINE unsigned live_lanes(const Batch *batch, size_t i) {
  return (1U << (batch->count - i < SP_LANES ? batch->count - i : SP_LANES)) - 1;
}

INLINE size_t advance(Batch *batch, double dt, bool has_rows, double span) {
  double *times = VALUES(batch, RouteRecord, time);
  const size_t count = batch->count;
  double *sinces = VALUES(batch, RouteRecord, since), *ends = VALUES(batch, RouteRecord, arc.end);
  double *durations = VALUES(batch, RouteRecord, plan.duration);
  Overdue overdue;
  overdue.count = 0;
  Tally moving = {};
  for (size_t i = 0; i < count; i += SP_LANES) {
    const real before = *lanes_at(times, i), now = before + dt, duration = *lanes_at(durations, i);
    real since = impacts_since(before, now, duration);
    unsigned late = lane_bits(at_most(*lanes_at(ends, i), now));
    if (has_rows) {
      const mask by_events = less(0, EXTRA(batch, by_events, i));
      Lanes *elapsed = lanes_at(EXTRA_VALUES(batch, elapsed), i);
      real later = now - AT(batch, arc.start, i);
      if (span >= 0) later = *elapsed + span;
      *elapsed = select(by_events, later, 0);
      since = select(by_events, before, since);
      late &= ~lane_bits(by_events);
    }
    *lanes_at(sinces, i) = since;
    *lanes_at(times, i) = now;
    tally(&moving, less(now, duration));
    if (!UNLIKELY(late)) continue;
    for (; late; late &= late - 1) {
      overdue.members[overdue.count++] = (uint32_t)i + (uint32_t)__builtin_ctz(late);
    }
    if (overdue.count > LENGTH(overdue.members) - (size_t)2 * SP_LANES) renew_arcs(batch, &overdue);
  }
  renew_arcs(batch, &overdue);
  return total(moving, batch);
}

static size_t step_routes(Batch *restrict batch, double dt) {
  if (batch->asleep) {
    double *times = VALUES(batch, RouteRecord, time);
    const size_t count = batch->count;
    UNROLLED for (size_t i = 0; i < count; i += SP_LANES) * lanes_at(times, i) += dt;
    return 0;
  }
  const size_t moving = advance(batch, dt, false, 0);
  batch->asleep = dt > 0 && moving == 0 && rested_throughout(batch);
  return moving;
}

static size_t coast(Batch *restrict batch, double dt, double span) {
  return advance(batch, dt, true, span);
}

// Backward, so that a member that moves into a gap has been looked at.
static size_t reap(Batch *batch) {
  double *times = VALUES(batch, RouteRecord, time), *lives = EXTRA_VALUES(batch, life);
  const bool own_lives = varies(batch, COLUMN(ParticleRecord, extras.life));
  const real shared = splat(uniform_values(batch)[COLUMN(ParticleRecord, extras.life)]);
  size_t moving = 0;
  for (size_t i = padded(batch->count); i > 0;) {
    i -= SP_LANES;
    real life = shared;
    if (own_lives) life = *lanes_at(lives, i);
    for (unsigned over = lane_bits(less(life, *lanes_at(times, i))); UNLIKELY(over);) {
      const size_t lane = (size_t)(31 - __builtin_clz(over));
      over ^= 1U << lane;
      if (i + lane >= batch->count) continue;
      moving += times[i + lane] < VALUES(batch, RouteRecord, plan.duration)[i + lane];
      sp_remove_member(batch, i + lane);
    }
  }
  return moving;
}

typedef struct {
  real position[3], velocity[3];
} State;

// Of members that are so far into their arcs. Only a batch that has rows can have drag.
INLINE State state_of(const Batch *batch, int width, bool has_rows, size_t i, real elapsed) {
  const real drag = has_rows ? EXTRA(batch, drag, i) : splat(0.0);
  const mask dragged = less(0, drag);
  const bool any_dragged = has_rows && any(dragged);
  const Decay decay = any_dragged ? decay_after(drag, elapsed) : (Decay){};
  State state = {};
  UNROLLED for (int a = 0; a < width; a++) {
    const ArcAxis axis = {AT(batch, arc.axis[a].position, i), AT(batch, arc.axis[a].velocity, i),
                          AT(batch, arc.axis[a].curve, i)};
    state.position[a] = arc_position(axis, elapsed);
    state.velocity[a] = arc_velocity(axis, elapsed);
    if (!any_dragged) continue;
    state.position[a] = select(dragged, dragged_position(axis, decay), state.position[a]);
    state.velocity[a] = select(dragged, dragged_velocity(axis, decay), state.velocity[a]);
  }
  return state;
}

INLINE State state_at_clock(const Batch *batch, int width, bool has_rows, size_t i) {
  State state = state_of(batch, width, has_rows, i, AT(batch, time, i) - AT(batch, arc.start, i));
  Plane plane;
  LOAD(batch, RouteRecord, plane, i, plane);
  UNROLLED for (int a = 0; a < width; a++) {
    state.position[a] = above_ground(&plane, a, state.position[a]);
  }
  return state;
}

static int scan(const Batch *restrict batch, const Watch *watch, size_t *next, Suspect *suspects) {
  const double dt = watch->dt;
  const bool watches = watch->low[0] <= watch->high[0];
  int count = 0;
  size_t i = *next;
  for (; i < batch->count && count <= MAX_SUSPECTS - SP_LANES; i += SP_LANES) {
    mask suspect = at_most(AT(batch, arc.end, i), AT(batch, time, i) + dt);
    real reach = splat(INFINITY), x = {}, y = {};
    if (watches) {
      const State state = state_of(batch, 2, true, i, EXTRA(batch, elapsed, i));
      const real speed = fabs(state.velocity[0]) + fabs(state.velocity[1]);
      const real pull =
          fabs(AT(batch, arc.axis[0].curve, i)) + fabs(AT(batch, arc.axis[1].curve, i));
      const real radius = column_at(batch, COLUMN(RouteRecord, rules.radius), i);
      reach =
          select(suspect, reach, (dt * (speed + 2 * dt * pull) + radius) * 1.001 + WATCH_MARGIN);
      x = state.position[0];
      y = state.position[1];
      suspect = at_most(watch->low[0], x + reach) & at_most(x - reach, watch->high[0]) &
                at_most(watch->low[1], y + reach) & at_most(y - reach, watch->high[1]);
    }
    if (!any(suspect)) continue;
    for (unsigned rest = lane_bits(suspect) & live_lanes(batch, i); rest; rest &= rest - 1) {
      const size_t lane = (size_t)__builtin_ctz(rest);
      suspects[count++] =
          (Suspect){i + lane, as_doubles(x)[lane], as_doubles(y)[lane], as_doubles(reach)[lane]};
    }
  }
  *next = i;
  return count;
}

INLINE void emit_lanes(const Batch *batch, int width, bool has_rows, size_t i, size_t live,
                       Sink sink) {
  const State state = state_at_clock(batch, width, has_rows, i);
  real numbers[4] = {state.position[0], state.position[1], state.position[2]};
  numbers[width] = AT(batch, time, i);
  put_records(sink.floats, sink.start, sink.stride, live, numbers, (size_t)width + 1);
}

INLINE void emit_plain(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  emit_lanes(batch, width, false, i, live, sink);
}

INLINE void emit_dragged(const Batch *batch, int width, size_t i, size_t live, Sink sink) {
  emit_lanes(batch, width, true, i, live, sink);
}

static bool may_have_drag(const Batch *batch) {
  constexpr size_t DRAG = COLUMN(ParticleRecord, extras.drag);
  return varies(batch, DRAG) || uniform_values(batch)[DRAG] > 0;
}

static void emit_routes(const Batch *restrict batch, size_t from, size_t to, Sink sink) {
  const bool flat = batch->head.width == 2, dragged = may_have_drag(batch);
  if (flat && !dragged) emit_members(batch, 2, from, to, sink, emit_plain);
  if (flat && dragged) emit_members(batch, 2, from, to, sink, emit_dragged);
  if (!flat && !dragged) emit_members(batch, 3, from, to, sink, emit_plain);
  if (!flat && dragged) emit_members(batch, 3, from, to, sink, emit_dragged);
}

// The angle of (x, y) to about 1e-5, which is enough to draw: Abramowitz and Stegun, 4.4.47.
INLINE real rough_angle(real x, real y) {
  static const double TERMS[] = {0.9998660, -0.3302995, 0.1801410, -0.0851330, 0.0208351};
  const real along = fabs(x), across = fabs(y);
  const real tangent = min(along, across) / max(max(along, across), DBL_MIN);
  real angle = tangent * polynomial(tangent * tangent, TERMS, 1, LENGTH(TERMS));
  angle = select(less(along, across), PI / 2 - angle, angle);
  angle = select(less(x, 0), PI - angle, angle);
  return select(less(y, 0), -angle, angle);
}

INLINE real spin_angle(const Batch *batch, const Look *look, size_t i) {
  real luck = EXTRA(batch, luck, i);
  if (any(equal(luck, 0))) {
    static const double LANE[GROUP] = {1, 2, 3, 4, 5, 6, 7, 8};
    real ordinal;
    memcpy(&ordinal, LANE, sizeof ordinal);
    luck = select(equal(luck, 0), luck_of(ordinal + (double)i), luck);
  }
  const real moved = min(AT(batch, time, i), AT(batch, plan.duration, i)) - EXTRA(batch, rested, i);
  return (look->slowest + (look->fastest - look->slowest) * luck) * moved;
}

INLINE void emit_sprites_of(const Batch *batch, int width, bool dragged, Look look, char *floats) {
  const size_t count = batch->count;
  const bool spins = look.slowest != 0 || look.fastest != 0;
  for (size_t i = 0; i < count; i += SP_LANES) {
    const State state = state_at_clock(batch, width, dragged, i);
    const real *p = state.position, *v = state.velocity, time = AT(batch, time, i);
    real angle = spins ? spin_angle(batch, &look, i) : splat(0.0);
    if (look.aligned) angle += rough_angle(v[0], v[1] - v[2]);
    const real age = min(time / max(EXTRA(batch, life, i), SMALLEST), 1);
    const real numbers[] = {p[0], p[1] - p[2], angle, age};
    char *at = floats + i * sizeof(float[4]);
    if (UNLIKELY(count - i < SP_LANES)) {
      put_records(true, at, sizeof(float[4]), count - i, numbers, 4);
    } else {
      put_fours(at, numbers);
    }
  }
}

static void emit_sprites(const Batch *restrict batch, const Look *look, char *floats) {
  if (batch->head.width == 3) {
    emit_sprites_of(batch, 3, may_have_drag(batch), *look, floats);
  } else if (may_have_drag(batch)) {
    emit_sprites_of(batch, 2, true, *look, floats);
  } else {
    emit_sprites_of(batch, 2, false, *look, floats);
  }
}

const Kernel KERNEL(route) = {step_routes, emit_routes, .keeps_time = true};
const ParticleKernel KERNEL(particle) = {scan, coast, reap, emit_sprites};
