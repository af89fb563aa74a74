// The pieces to come, with all shapes standing still. They are the stepper's own, so the preview is
// the flight. They are only a cache: it is checked against the route and the terrain at each use.
#include "journey.h"

typedef struct {
  Laws laws;
  double still, moving; // the terrain's revisions
  // It depends on the clock if the piece ends there, or if moving shapes are near.
  bool timed, due;
  double elapsed;
  bool ends;
  int present;        // the index of the route's piece, when it was last used
  int count, bounded; // how many pieces it has, and how many of those the bounds hold
  AABB bounds;
  Foreseen at[];
} Forecast;

// All that its pieces can touch.
static AABB reach_of(Forecast *forecast) {
  for (; forecast->bounded < forecast->count; forecast->bounded++) {
    const Piece *piece = &forecast->at[forecast->bounded].piece;
    const Path path = path_of(&forecast->laws, piece);
    const double margin = forecast->laws.radius + piece->range * 0x1p-36;
    // A facet stands off its circle, by a share of a radius that is not known here.
    const double standoff = l1_norm(piece->facet) > 0 ? piece->range : 0;
    const AABB own = aabb_grown(sp_path_aabb(&path, piece->duration), margin + standoff);
    forecast->bounds = forecast->bounded ? aabb_union(forecast->bounds, own) : own;
  }
  return forecast->bounds;
}

static bool is_near_moving(Forecast *forecast) {
  const Terrain *terrain = forecast->laws.terrain;
  return terrain && terrain->roots[MOVING] && meets_moving(terrain, reach_of(forecast));
}

// Their bits must be the same, which is more than that their numbers are equal.
static bool same_bytes(const void *a, const void *b, size_t size) {
  return memcmp(a, b, size) == 0;
}

static bool finds_present(Forecast *forecast, const Piece *piece) {
  for (int i = forecast->present; i < forecast->count; i++) {
    const Piece *foreseen = &forecast->at[i].piece;
    if (foreseen->start > piece->start) break;
    if (foreseen->start < piece->start || !same_bytes(foreseen, piece, sizeof *piece)) continue;
    if (i > forecast->present && forecast->timed) break;
    forecast->present = i;
    return true;
  }
  return false;
}

static bool still_holds(Forecast *forecast, const Stepper *stepper) {
  const Bearings *now = &stepper->bearings;
  if (!same_bytes(&forecast->laws, stepper->laws, sizeof(Laws)) || forecast->due != stepper->due ||
      !finds_present(forecast, &stepper->piece)) {
    return false;
  }
  if (forecast->timed && (forecast->elapsed != now->elapsed || forecast->moving != now->moving)) {
    return false;
  }
  if (forecast->still != now->still &&
      sp_may_have_changed(stepper->laws->terrain, forecast->still, reach_of(forecast))) {
    return false;
  }
  return forecast->moving == now->moving || !is_near_moving(forecast);
}

static size_t size_with(int count) { return sizeof(Forecast) + (size_t)count * sizeof(Foreseen); }

static bool is_at_limit(const Forecast *forecast, int last) {
  return last - forecast->present >= MAX_EVENTS ||
         forecast->at[last].work - forecast->at[forecast->present].work > MAX_WORK;
}

static Status extend(Block *block, Stepper *stepper, double until, double impact, Call *call) {
  Forecast *forecast = block->data;
  const Foreseen *last = &forecast->at[forecast->count - 1];
  if (forecast->count - 1 > forecast->present) {
    *stepper = (Stepper){stepper->laws, last->piece, .work = 0};
  }
  stepper->work = last->work;
  // It goes past the impact, since those at one instant share a place.
  while (!forecast->ends && last->piece.start <= until &&
         !is_at_limit(forecast, forecast->count - 1)) {
    if (last->piece.impacts >= impact && last->piece.duration > 0) break;
    if (size_with(forecast->count + 1) > block->capacity) {
      const int gone = forecast->present;
      if (gone < forecast->count / 2 + 1) {
        return lacks_room(call, block, size_with(2 * forecast->count)) ? NEEDS_ROOM : DONE;
      }
      forecast->count -= gone;
      forecast->present = forecast->bounded = 0;
      memmove(forecast->at, forecast->at + gone, (size_t)forecast->count * sizeof(Foreseen));
    }
    const NextEvent event = sp_next_event(stepper, INFINITY, INFINITY);
    forecast->ends = !event.happens;
    if (event.happens) {
      sp_take_event(stepper, event, INFINITY, INFINITY);
      forecast->at[forecast->count].piece = stepper->piece;
      forecast->at[forecast->count++].work = stepper->work;
    }
    last = &forecast->at[forecast->count - 1];
    block->used = size_with(forecast->count);
  }
  return DONE;
}

Status sp_foresee(Route *route, double until, double impact, Outlook *outlook, bool *ends,
                  Call *call) {
  Block *block = &route->blocks[ROUTE_FORECAST];
  if (lacks_room(call, block, size_with(16))) return NEEDS_ROOM;
  const Journey *journey = journey_of(route);
  Stepper stepper = {&journey->laws, *present_piece(route), .bearings = journey->bearings};
  sp_review(&stepper, STANDING);
  Forecast *forecast = block->data;
  if (!block->used || !still_holds(forecast, &stepper)) {
    *forecast = (Forecast){journey->laws, .timed = stepper.due, .due = stepper.due, .count = 1};
    forecast->at[0] = (Foreseen){stepper.piece, 0};
    block->used = size_with(1);
  }
  forecast->still = stepper.bearings.still;
  forecast->moving = stepper.bearings.moving;
  forecast->elapsed = stepper.bearings.elapsed;
  const int known = forecast->count;
  const Status status = extend(block, &stepper, until, impact, call);
  if (forecast->count != known || known == 1) {
    forecast->timed = forecast->timed || is_near_moving(forecast);
  }
  outlook->future = &forecast->at[forecast->present];
  outlook->count = forecast->count - forecast->present;
  *ends = forecast->ends;
  return status;
}
