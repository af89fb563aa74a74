// Takes a route through time, and writes down its pieces and crossings.
#include "journey.h"

// Asks for plenty, since the work is done again each time.
static bool lacks_more(Call *call, Block *block, size_t size) {
  return size > block->capacity && lacks_room(call, block, 2 * size);
}

bool sp_copy_sensed(Route *route, int extra, Sensed *sensed, Call *call) {
  Block *block = &route->blocks[ROUTE_JOURNEY];
  const int count = sensor_count(route);
  if (lacks_more(call, block, block->used + (size_t)(count + extra) * sizeof(double))) return false;
  Journey *journey = journey_of(route);
  *sensed = (Sensed){journey->sensors + count, count, journey->anchor};
  for (int i = 0; i < count; i++) sensed->ids[i] = journey->sensors[i];
  return true;
}

bool sp_note_crossing(Route *route, Sensed *sensed, const Crossing *crossing, Call *call) {
  Block *block = &route->blocks[ROUTE_JOURNEY];
  if (lacks_more(call, block, block->used + (size_t)(sensed->count + 1) * sizeof(double))) {
    return false;
  }
  sp_cross(sensed, crossing);
  return true;
}

bool sp_open_draft(Draft *draft, Route *route, Call *call) {
  const Journey *journey = journey_of(route);
  draft->route = route;
  draft->call = call;
  draft->stepper.laws = &journey->laws;
  draft->stepper.bearings = journey->bearings;
  draft->stepper.due = draft->stepper.exposed = false;
  draft->stepper.work = 0;
  draft->clock = route->record.time;
  draft->pieces = piece_count(route);
  draft->crossings = crossing_count(route);
  draft->oldest_piece = draft->oldest_crossing = 0;
  draft->events_left = MAX_EVENTS;
  if (draft->pieces > 0) draft->stepper.piece = *present_piece(route);
  return sp_copy_sensed(route, 0, &draft->sensed, call);
}

bool sp_add_piece(Draft *draft) {
  Block *block = &draft->route->blocks[ROUTE_PIECES];
  if (lacks_more(draft->call, block, (size_t)(draft->pieces + 1) * sizeof(Piece))) return false;
  pieces_of(draft->route)[draft->pieces++] = draft->stepper.piece;
  draft->sensed.anchor = 0;
  draft->events_left--;
  return true;
}

static bool has_done_enough(const Draft *draft) {
  return draft->events_left <= 0 || draft->stepper.work > MAX_WORK;
}

// Writes down the crossings on the present piece, up to that time on it.
static bool watch(Draft *draft, double to, double until) {
  Stepper *stepper = &draft->stepper;
  const Terrain *terrain = stepper->laws->terrain;
  if (!terrain || terrain->sensors + draft->sensed.count == 0) return true;
  if (stepper->due || stepper->piece.mode == CUT_SHORT) return true;
  const Bearings *bearings = &stepper->bearings;
  Crossing crossing = {.elapsed = bearings->elapsed};
  while (!has_done_enough(draft)) {
    const double from = crossing.elapsed;
    const double lag =
        bearings->lag > 0 ? max(bearings->lag - (from - bearings->elapsed), DBL_MIN) : 0;
    if (!sp_next_crossing(stepper->laws, &stepper->piece, &draft->sensed, from, to, lag, &crossing,
                          &stepper->work)) {
      break;
    }
    Block *block = &draft->route->blocks[ROUTE_CROSSINGS];
    if (lacks_more(draft->call, block, (size_t)(draft->crossings + 1) * sizeof(Crossing)) ||
        !sp_note_crossing(draft->route, &draft->sensed, &crossing, draft->call)) {
      return false;
    }
    crossing.time = min(crossing.time, until);
    crossings_of(draft->route)[draft->crossings++] = crossing;
    draft->events_left--;
  }
  return true;
}

// Goes to the clock time `until`, which is `span` off. Sensors are left to a call that takes time.
static bool go_to(Draft *draft, double until, double span) {
  Stepper *stepper = &draft->stepper;
  const bool takes_time = span > 0;
  for (;;) {
    const NextEvent event = sp_next_event(stepper, until, span);
    if (takes_time && !watch(draft, event.time, until)) return false;
    span = sp_take_event(stepper, event, until, span);
    if (!event.happens) break;
    if (!sp_add_piece(draft)) return false;
    if (has_done_enough(draft)) {
      until = max(stepper->piece.start, draft->clock);
      break;
    }
  }
  draft->clock = until;
  return true;
}

bool sp_draft_time(Draft *draft, double target, double dt) {
  Stepper *stepper = &draft->stepper;
  const double max_time = stepper->laws->max_time;
  const double until = min(target, max_time), lag = stepper->bearings.lag;
  if (target > max_time) dt = max_time - draft->clock;
  if (outlasts_lag(dt, lag)) {
    if (!go_to(draft, draft->clock + lag, lag)) return false;
    if (has_done_enough(draft)) return true;
    dt -= lag;
    stepper->due = stepper->piece.carriage == RIDING;
  } else {
    dt = span_within_lag(dt, lag);
  }
  if (!go_to(draft, until, dt)) return false;
  if (draft->clock == until) draft->clock = target;
  return true;
}

static int first_to_keep(int first, int old_count, int count) {
  if (count - first <= MAX_EVENTS) return first;
  const int half = count - MAX_EVENTS / 2, own = old_count > 0 ? old_count - 1 : 0;
  return half < own ? half : own > first ? own : first;
}

static void keep(Block *block, size_t size, int first, int count) {
  block->used = (size_t)(count - first) * size;
  if (first > 0) memmove(block->data, (char *)block->data + (size_t)first * size, block->used);
}

// Past the limit, all but the latest half is forgotten; but nothing that this change has added.
void sp_commit(const Draft *draft) {
  Route *route = draft->route;
  Journey *journey = journey_of(route);
  const int piece = first_to_keep(draft->oldest_piece, piece_count(route), draft->pieces);
  const int crossing =
      first_to_keep(draft->oldest_crossing, crossing_count(route), draft->crossings);
  pieces_of(route)[draft->pieces - 1] = draft->stepper.piece;
  if (UNLIKELY(piece > 0)) {
    journey->earliest = max(journey->earliest, pieces_of(route)[piece].start);
  }
  if (UNLIKELY(crossing > draft->oldest_crossing)) {
    journey->earliest = max(journey->earliest, crossings_of(route)[crossing - 1].time);
    journey->forgotten_crossings += crossing - draft->oldest_crossing;
  }
  keep(&route->blocks[ROUTE_PIECES], sizeof(Piece), piece, draft->pieces);
  keep(&route->blocks[ROUTE_CROSSINGS], sizeof(Crossing), crossing, draft->crossings);

  for (int i = 0; i < draft->sensed.count; i++) journey->sensors[i] = draft->sensed.ids[i];
  route->blocks[ROUTE_JOURNEY].used =
      sizeof(Journey) + (size_t)draft->sensed.count * sizeof(double);
  journey->anchor = draft->sensed.anchor;
  journey->bearings = draft->stepper.bearings;
  if (journey->bearings.lag == DBL_MIN) journey->bearings.lag = 0;
  route->record.time = draft->clock;
}
