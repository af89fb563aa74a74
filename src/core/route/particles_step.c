// Steps a batch of routes. The members that have events are stepped first, each into a note in the
// spare log. Only then does anything change, so a step that lacks room can start again.
#include "../terrain/occupancy.h"
#include "particles.h"

typedef struct {
  Unpacked unpacked;
  Call *call;
  Bearings seen; // by a member that coasts, after the step
  Block *log;
  size_t used;
} Pass;

// A route that nothing comes near takes the terrain's step as sp_review and sp_draft_time say.
// Returns the span by which its `elapsed` grows, or -1 if that follows the clock.
static double coasting_span(const Terrain *terrain, const Bearings *before, double dt,
                            Bearings *after) {
  *after = sp_bearings_now(terrain);
  const double lag = terrain ? lag_owed(terrain, before) : 0;
  if (lag == 0 || outlasts_lag(dt, lag)) return -1;
  const double span = span_within_lag(dt, lag);
  after->lag = lag - span == DBL_MIN ? 0 : lag - span;
  return span;
}

static bool visit(Pass *pass, size_t index) {
  Unpacked *unpacked = &pass->unpacked;
  Routes *routes = unpacked->routes;
  Route *route = &unpacked->route;
  Call *call = pass->call;
  if (!goes_by_events(routes, index)) return true;
  if (!sp_unpack(unpacked, index, call)) return false;
  const double before = route->record.time, duration = present_piece(route)->duration;
  const int pieces = piece_count(route);
  if (sp_relay(unpacked, sp_step_by_events(route, call), call) != DONE) return false;
  journey_of(route)->earliest = max(journey_of(route)->earliest, before);
  const Note *note = sp_draft_note(unpacked, index, &pass->seen, pass->log, pass->used, call);
  if (!note) {
    // The members so far tell how much all will need, but only roughly.
    const double share = (double)(index + 1) / (double)routes->batch.count;
    call->block_size = (size_t)((double)call->block_size * min(1.125 / share, 4));
    return false;
  }
  const bool coasted = piece_count(route) == pieces && present_piece(route)->duration == duration &&
                       note->wake == VALUES(&routes->batch, RouteRecord, arc.end)[index] &&
                       note->time == before + call->in.dt && !note_of(routes, index) &&
                       sp_is_plain(note, &pass->seen);
  if (!coasted) pass->used += size_of_note(note);
  return true;
}

static bool is_due(const Routes *routes, const Occupancy *movers, const Suspect *suspect) {
  if (isinf(suspect->reach)) return true;
  const AABB reach = aabb_around((Vec){suspect->x, suspect->y}, suspect->reach);
  return is_occupied(movers, reach) && meets_moving(routes->terrain, reach);
}

// Holds a member's whole piece, with any drag, since that only shrinks each term of its motion.
INLINE AABB rough_bounds(const Batch *batch, size_t i, double t, double margin) {
  double low[2], high[2];
  UNROLLED for (int a = 0; a < 2; a++) {
    const double start = VALUES(batch, RouteRecord, arc.axis[a].position)[i];
    const double coasted = VALUES(batch, RouteRecord, arc.axis[a].velocity)[i] * t;
    const double pulled = VALUES(batch, RouteRecord, arc.axis[a].curve)[i] * t * t;
    low[a] = start + min(coasted, 0) + min(pulled, 0) - margin;
    high[a] = start + max(coasted, 0) + max(pulled, 0) + margin;
  }
  return (AABB){{low[0], low[1]}, {high[0], high[1]}};
}

// Visits those of these members whose paths an edit may have touched.
static bool review(Pass *pass, size_t from, size_t to) {
  const Routes *routes = pass->unpacked.routes;
  const Batch *batch = &routes->batch;
  Laws laws = {routes->terrain, .across = 1};
  for (size_t i = from; i < to; i++) {
    const Row *row = row_of(routes, i);
    laws.radius = value_in(batch, COLUMN(RouteRecord, rules.radius), i);
    const AABB rough = rough_bounds(batch, i, row->duration, laws.radius + WATCH_MARGIN);
    if (l1_norm(row->facet) == 0 &&
        !sp_may_have_changed(routes->terrain, routes->seen.still, rough)) {
      continue;
    }
    const Piece piece = sp_present_piece(routes, i);
    laws.drag = value_in(batch, COLUMN(ParticleRecord, extras.drag), i);
    const double elapsed = clamp(EXTRA_VALUES(batch, elapsed)[i], 0, piece.duration);
    if (sp_may_be_touched(&laws, &piece, elapsed, routes->seen.still) && !visit(pass, i)) {
      return false;
    }
  }
  return true;
}

// The loads of a member's columns then overlap with the work on the one before.
static void prefetch(const Routes *routes, size_t index) {
  const Batch *batch = &routes->batch;
  const char *row = (const char *)row_of(routes, index);
  __builtin_prefetch(row);
  __builtin_prefetch(&VALUES(batch, RouteRecord, arc.start)[index]);
  __builtin_prefetch(&VALUES(batch, RouteRecord, since)[index]);
  __builtin_prefetch(&EXTRA_VALUES(batch, elapsed)[index]);
  __builtin_prefetch(row + sizeof(Row) / 2);
  __builtin_prefetch(row + sizeof(Row) - 1);
  UNROLLED for (int a = 0; a < 2; a++) {
    __builtin_prefetch(&VALUES(batch, RouteRecord, arc.axis[a].position)[index]);
    __builtin_prefetch(&VALUES(batch, RouteRecord, arc.axis[a].velocity)[index]);
    __builtin_prefetch(&VALUES(batch, RouteRecord, arc.axis[a].curve)[index]);
  }
}

static bool draft_events(Pass *pass) {
  const Routes *routes = pass->unpacked.routes;
  const Batch *batch = &routes->batch;
  const Terrain *terrain = routes->terrain;
  Watch watch = {pass->call->in.dt, .low = {1}};
  Occupancy movers = {};
  if (terrain && terrain->roots[MOVING] && batch->count > 0) {
    map_moving(&movers, terrain);
    const AABB *bounds = &terrain->moving_bounds;
    watch = (Watch){watch.dt, {bounds->low.x, bounds->low.y}, {bounds->high.x, bounds->high.y}};
  }
  const bool edited = terrain && pass->seen.still != routes->seen.still;
  size_t reviewed = 0;
  for (size_t next = 0; next < batch->count;) {
    Suspect suspects[MAX_SUSPECTS];
    const int count = sp_particle_kernel(pass->call)->scan(batch, &watch, &next, suspects);
    for (int i = 0; i < count; i++) {
      const size_t index = suspects[i].index;
      if (!is_due(routes, &movers, &suspects[i])) continue;
      if (i + 1 < count) prefetch(routes, suspects[i + 1].index);
      if ((edited && !review(pass, reviewed, index)) || !visit(pass, index)) return false;
      reviewed = index + 1;
    }
  }
  return !edited || review(pass, reviewed, batch->count);
}

static bool is_moving(const Batch *batch, size_t index) {
  return VALUES(batch, RouteRecord, time)[index] < VALUES(batch, RouteRecord, plan.duration)[index];
}

static Status step_with_events(Routes *routes, size_t *moving, Call *call) {
  Batch *batch = &routes->batch;
  Pass pass = {.call = call, .log = &routes->logs[!routes->log]};
  const double span = coasting_span(routes->terrain, &routes->seen, call->in.dt, &pass.seen);
  if (!sp_open_unpacked(&pass.unpacked, routes, prototype_of(routes), call) ||
      !draft_events(&pass)) {
    return NEEDS_ROOM;
  }
  *moving = sp_particle_kernel(call)->coast(batch, call->in.dt, span);
  routes->seen = pass.seen;
  sp_switch_logs(routes, pass.used);
  for (size_t offset = 0; offset < pass.used;) {
    const Note *note = (const Note *)((const char *)pass.log->data + offset);
    const size_t index = (size_t)(int64_t)note->member;
    *moving -= is_moving(batch, index);
    sp_adopt_note(routes, note);
    *moving += is_moving(batch, index);
    offset += size_of_note(note);
  }
  return DONE;
}

// A step that takes no time looks at no terrain, and only has no events to report.
static size_t stand_still(Routes *routes, const Call *call) {
  for (size_t i = 0; i < routes->batch.count; i++) {
    Note *note = note_of(routes, i);
    if (!note) continue;
    note->impacts.before = note->impacts.last;
    note->crossings.before = note->crossings.last;
  }
  return sp_particle_kernel(call)->coast(&routes->batch, 0, 0);
}

Status sp_step_routes(void *self, Call *call) {
  Routes *routes = self;
  Batch *batch = self;
  size_t moving;
  if (!batch->row_size) {
    moving = traits_of(batch)->kernels[call->context->simd]->step(batch, call->in.dt);
  } else if (call->in.dt == 0) {
    moving = stand_still(routes, call);
  } else if (step_with_events(routes, &moving, call) != DONE) {
    return NEEDS_ROOM;
  }
  if (batch->varied & EXTRA_COLUMNS(life) || !isinf(prototype_of(routes)->extras.life)) {
    moving -= sp_particle_kernel(call)->reap(batch);
  }
  return answer(call, (double)moving);
}
