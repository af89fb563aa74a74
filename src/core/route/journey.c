// The calls that move the clock of a route that goes by events.
#include "journey.h"

// One step may have this many events, and more for its length.
constexpr int EVENTS_IN_ANY_STEP = 1024;

static void count_latest(const Route *route, double impacts) {
  Journey *journey = journey_of(route);
  journey->impacts = (Latest){journey->impacts.last, impacts};
  journey->crossings =
      (Latest){journey->crossings.last, journey->forgotten_crossings + crossing_count(route)};
}

static void play_to(Route *route, double t) {
  route->record.time = t;
  count_latest(route, t > 0 ? pieces_of(route)[sp_pieces_by(route, t) - 1].impacts : 0);
}

// Nothing moves it after `max_time`.
static bool is_over(const Route *route) {
  return route->record.time >= journey_of(route)->laws.max_time;
}

static Status go_on(Route *route, double target, double dt, Shapes shapes, Call *call) {
  if (is_over(route)) {
    route->record.time = target;
    return DONE;
  }
  Draft draft;
  if (!sp_open_draft(&draft, route, call)) return NEEDS_ROOM;
  draft.events_left = (int)min(EVENTS_IN_ANY_STEP + MAX_EVENTS * dt, MAX_EVENTS);
  sp_review(&draft.stepper, shapes);
  if (!sp_draft_time(&draft, target, dt)) return NEEDS_ROOM;
  sp_commit(&draft);
  return DONE;
}

// Most steps have no event, and need no draft.
static bool coasts(Route *route, double now, double dt) {
  Journey *journey = journey_of(route);
  const Terrain *terrain = route->terrain;
  if (now >= journey->laws.max_time || (terrain && terrain->sensors + sensor_count(route) > 0) ||
      !sp_coast(&journey->laws, present_piece(route), &journey->bearings, now, dt)) {
    return false;
  }
  route->record.time = now;
  return true;
}

Status sp_step_by_events(Route *route, Call *call) {
  const double dt = call->in.dt;
  Journey *journey = journey_of(route);
  if (UNLIKELY(journey->fixed)) {
    play_to(route, route->record.time + dt);
    return sp_route_state_at(route, route->record.time, call->out, nullptr, call);
  }
  if (dt == 0) {
    journey->impacts.before = journey->impacts.last;
    journey->crossings.before = journey->crossings.last;
  } else {
    const double now = route->record.time + dt;
    if (!coasts(route, now, dt) && go_on(route, now, dt, MOVING_ON, call) != DONE)
      return NEEDS_ROOM;
    count_latest(route, present_piece(route)->impacts);
  }
  state_at_clock(route, call->out, nullptr);
  return DONE;
}

// What came after is dropped, and is worked out again in the terrain as it is.
static Status rewind_to(Route *route, double t, Call *call) {
  Journey *journey = journey_of(route);
  const Crossing *crossings = crossings_of(route);
  int kept = crossing_count(route);
  while (kept > 0 && (crossings[kept - 1].time > t || t == 0)) kept--;
  Draft draft;
  if (!sp_open_draft(&draft, route, call) ||
      !sp_copy_sensed(route, crossing_count(route) - kept, &draft.sensed, call)) {
    return NEEDS_ROOM;
  }
  while (draft.crossings > kept) sp_cross(&draft.sensed, &crossings[--draft.crossings]);
  draft.pieces = sp_pieces_by(route, t);
  const Piece *piece = &pieces_of(route)[draft.pieces - 1];
  const bool crossed = kept > 0 && crossings[kept - 1].time > piece->start;
  draft.sensed.anchor = crossed ? crossings[kept - 1].elapsed : 0;
  draft.stepper.piece = *piece;
  draft.stepper.bearings = sp_bearings_now(route->terrain);
  draft.stepper.bearings.elapsed = t - piece->start;
  const bool outdated = t < journey->changed || piece->carriage != UNMOVED;
  draft.stepper.bearings.still = outdated ? OUTDATED : UNCHECKED;
  draft.clock = t;
  sp_commit(&draft);
  return DONE;
}

Status sp_seek_by_events(Route *route, double t, Call *call) {
  Journey *journey = journey_of(route);
  const double now = route->record.time;
  if (t < journey->earliest) return no_answer(call, FORGOTTEN);
  if (journey->fixed) {
    play_to(route, t);
  } else {
    const Status status = t > now   ? go_on(route, t, t - now, STANDING, call)
                          : t < now ? rewind_to(route, t, call)
                                    : DONE;
    if (status != DONE) return status;
    count_latest(route, t > 0 ? present_piece(route)->impacts : 0);
  }
  journey->impacts.before = journey->impacts.last;
  journey->crossings.before = journey->crossings.last;
  return DONE;
}
