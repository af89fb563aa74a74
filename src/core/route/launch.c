// The calls that give a route that goes by events a new start, velocity or wind.
#include "journey.h"

constexpr int PIECES_KEPT_BY_SWERVE = 16;

void sp_derive_laws(const Route *route, Journey *journey, double ground) {
  const Rules *rules = &route->record.rules;
  Laws *laws = &journey->laws;
  const int axis = up_axis(route);
  laws->terrain = route->terrain;
  laws->height = route->terrain && axis == 1 ? 0 : axis;
  laws->across = laws->height == 1 ? 2 : 1;
  laws->up = route->record.plane.up[axis];
  laws->ground = ground;
  laws->level = level_of(route, ground);
  for (int a = 0; a < 3; a++) {
    laws->pull[a] = journey->wind[a] - rules->gravity * route->record.plane.up[a];
  }
  laws->radius = rules->radius;
  laws->min_hop = rules->min_hop;
  laws->material = (Material){rules->restitution, rules->friction, rules->slide_friction};
}

// The range is some travel, so that the slop seldom has to grow.
static Piece first_piece(const Laws *laws, const Launch *launch) {
  Piece piece = {launch->time, .impacts = launch->impacts};
  for (int a = 0; a < 3; a++) {
    piece.position[a] = launch->position[a];
    piece.velocity[a] = launch->velocity[a];
    piece.acceleration[a] = laws->pull[a];
  }
  const double travel =
      l1_norm(in_plane(laws, piece.velocity)) + l1_norm(in_plane(laws, laws->pull));
  piece.range = clamp(travel, 1, 1024);
  return piece;
}

// Starts with the stepper's piece, which lasts no time, and forgets all before it.
static Status start_over(Draft *draft, const Journey *journey) {
  Route *route = draft->route;
  draft->stepper.laws = &journey->laws;
  draft->stepper.bearings.elapsed = 0;
  draft->stepper.due = true;
  draft->clock = draft->stepper.piece.start;
  draft->oldest_piece = draft->pieces;
  draft->oldest_crossing = draft->crossings;
  draft->sensed.count = 0;
  if (!sp_add_piece(draft) || !sp_draft_time(draft, draft->clock, 0)) return NEEDS_ROOM;
  *journey_of(route) = *journey;
  sp_commit(draft);
  // The first flight, if an impact ends it at once, is where the ball has been put.
  memcpy(pieces_of(route)[0].position, pieces_of(route)[1].position, sizeof(double[3]));
  route->record.ground = journey->laws.ground;
  route->record.plane.level = journey->laws.level;
  return DONE;
}

// Makes a route in closed form go by events from that start on.
static Status convert(Route *route, Journey *journey, const Launch *launch, double ground,
                      Call *call) {
  Block *block = &route->blocks[ROUTE_JOURNEY];
  if (lacks_room(call, block, sizeof(Journey) + sizeof(double[4])) ||
      lacks_room(call, &route->blocks[ROUTE_PIECES], sizeof(Piece[8]))) {
    return NEEDS_ROOM;
  }
  sp_derive_laws(route, journey, ground);
  journey->collides = route->terrain != nullptr;
  journey->earliest = launch->time;
  journey->impacts = (Latest){launch->impacts, launch->impacts};
  *journey_of(route) = *journey;
  block->used = sizeof(Journey);
  Draft draft;
  Status status = sp_open_draft(&draft, route, call) ? DONE : NEEDS_ROOM;
  draft.stepper.piece = first_piece(&journey->laws, launch);
  draft.stepper.bearings = sp_bearings_now(route->terrain);
  if (route->terrain && route->terrain->roots[MOVING]) draft.stepper.bearings.lag = DBL_MIN;
  if (status == DONE) status = start_over(&draft, journey);
  if (status != DONE) {
    block->used = 0;
    return status;
  }
  route->record.launch = (Launch){};
  route->record.arc = (Arc){};
  route->record.since = 0;
  return DONE;
}

Status sp_begin_journey(Route *route, const RuleOptions *options, Call *call) {
  Journey journey = {.laws = {.drag = given_or(options->drag, 0),
                              .max_time = given_or(options->max_time, INFINITY)}};
  for (int a = 0; a < options->wind.count; a++) journey.wind[a] = options->wind.at[a];
  const Launch launch = route->record.launch;
  return convert(route, &journey, &launch, route->record.next_ground, call);
}

static bool are_equal(const double *a, const double *b) {
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static Status refuse_if_fixed(const Route *route, Call *call) {
  if (!journey_of(route)->fixed) return DONE;
  return sp_refuse(call, "the route was loaded without its terrain");
}

Status sp_launch_by_events(Route *route, const Launch *launch, Call *call) {
  if (refuse_if_fixed(route, call) != DONE) return REFUSED;
  const Journey *old = journey_of(route);
  Journey journey = {
      old->laws, {old->wind[0], old->wind[1], old->wind[2]}, .collides = old->collides};
  sp_derive_laws(route, &journey, route->record.next_ground);
  Draft draft;
  if (!sp_open_draft(&draft, route, call)) return NEEDS_ROOM;
  Stepper *stepper = &draft.stepper;
  const Piece before = stepper->piece;
  stepper->piece = first_piece(&journey.laws, launch);
  Piece *piece = &stepper->piece;
  double *height = &piece->position[up_axis(route)];
  if ((*height - journey.laws.level) * journey.laws.up < 0) *height = journey.laws.level;

  // From where it is, it keeps its footing, and its place in the terrain's step.
  Launch own = {};
  state_at_clock(route, own.position, own.velocity);
  if (are_equal(own.position, launch->position) && before.mode != CUT_SHORT) {
    piece->range = before.range;
    piece->support = before.support;
    piece->part = before.part;
    piece->facet = before.facet;
    piece->carriage = before.carriage;
    if (are_equal(own.velocity, launch->velocity)) piece->mode = before.mode;
  } else {
    stepper->bearings = sp_bearings_now(route->terrain);
  }
  stepper->bearings.still = OUTDATED;
  sp_review(stepper, ARRIVED);
  return start_over(&draft, &journey);
}

// A game may steer on every frame, and that must not fill the memory. The impacts of the latest
// step stay, with the piece before them.
static void forget_early_pieces(Draft *draft) {
  if (draft->pieces <= 2 * PIECES_KEPT_BY_SWERVE) return;
  const double reported = journey_of(draft->route)->impacts.before;
  draft->oldest_piece = draft->pieces - PIECES_KEPT_BY_SWERVE;
  while (draft->oldest_piece > 0 &&
         pieces_of(draft->route)[draft->oldest_piece].impacts > reported) {
    draft->oldest_piece--;
  }
}

// Starts a piece at the clock, with that much more velocity and under those laws.
static Status swerve(Route *route, const double *change, const Laws *laws, Call *call) {
  if (refuse_if_fixed(route, call) != DONE) return REFUSED;
  if (route->record.time >= laws->max_time || present_piece(route)->mode == CUT_SHORT) return DONE;
  Draft draft;
  if (!sp_open_draft(&draft, route, call)) return NEEDS_ROOM;
  Stepper *stepper = &draft.stepper;
  sp_review(stepper, ARRIVED);
  if (!sp_draft_time(&draft, draft.clock, 0)) return NEEDS_ROOM;
  Piece *piece = &stepper->piece;
  sp_skip(stepper->laws, piece, stepper->bearings.elapsed);
  for (int a = 0; a < 3; a++) piece->velocity[a] += change[a];
  piece->start = draft.clock;
  piece->mode = FREE;
  piece->repeats = 0;
  stepper->laws = laws;
  stepper->bearings.elapsed = 0;
  stepper->due = true;
  if (!sp_draft_time(&draft, draft.clock, 0)) return NEEDS_ROOM;
  forget_early_pieces(&draft);
  sp_commit(&draft);
  return DONE;
}

Status sp_impulse_by_events(Route *route, const double *change, Call *call) {
  return swerve(route, change, &journey_of(route)->laws, call);
}

Status sp_set_wind(Route *route, const double *wind, Call *call) {
  static const double NONE[3] = {};
  const bool closed = way_of(route) == &sp_closed_form;
  if (are_equal(wind, closed ? NONE : journey_of(route)->wind)) return DONE;
  Journey journey = closed ? (Journey){.laws.max_time = INFINITY} : *journey_of(route);
  memcpy(journey.wind, wind, sizeof journey.wind);
  const double now = route->record.time;
  if (closed) {
    Launch launch = {.time = now,
                     route->record.launch.impacts + sp_route_impacts_until(route, now)};
    sp_route_state_at(route, now, launch.position, launch.velocity, call);
    return convert(route, &journey, &launch, route->record.ground, call);
  }
  sp_derive_laws(route, &journey, route->record.ground);
  const Status status = swerve(route, NONE, &journey.laws, call);
  if (status != DONE) return status;
  Journey *own = journey_of(route);
  memcpy(own->wind, wind, sizeof own->wind);
  own->laws = journey.laws;
  own->changed = now;
  return DONE;
}
