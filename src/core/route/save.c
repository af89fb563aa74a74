// The saved form of a route that goes by events.
#include "journey.h"

static const Range TRACED = {-1e70, 1e70, .words = "a number from -1e70 to 1e70"};
static const Range ACCELERATION = {-1e45, 1e45, .words = "a number from -1e45 to 1e45"};
static const Range UNIT = {-1.001, 1.001, .words = "a number from -1 to 1"};
static const Range SPAN = {0, NEVER, .words = "a number from 0 to 1e60"};
static const Range SIZE = {0, 1e70, .words = "a number from 0 to 1e70"};
static const Range MAX_TIME = {0, LARGEST, "a time, or infinite", .infinity = INFINITY};
static const Range REVISION = {OUTDATED, 0x1p48, "a whole number from -2", .whole = true};
static const Range MODES = {FREE, CUT_SHORT, "0, 1, 2 or 3", .whole = true};
static const Range ENDINGS = {GOES_ON, RUNS_OUT, "a whole number from 0 to 4", .whole = true};
static const Range UP_TO_TWO = {0, 2, "0, 1 or 2", .whole = true};
static const Range REPEATS = {0, 1e9, "a whole number from 0", .whole = true};

#define JOURNEY(name, member) name, offsetof(Journey, member)

static const Field JOURNEY_FIELDS[] = {
    {JOURNEY("max_time", laws.max_time), .range = &MAX_TIME},
    {JOURNEY("drag", laws.drag), &NOT_NEGATIVE, .since = 2},
    {JOURNEY("wind", wind), &ANY, sizeof(double), .since = 2},
    {JOURNEY("collides", collides), &FLAG, .since = 2, .missing = 1},
    {JOURNEY("fixed", fixed), &FLAG, .since = 2},
    {JOURNEY("elapsed", bearings.elapsed), &SPAN, .since = 2},
    {JOURNEY("lag", bearings.lag), &NOT_NEGATIVE, .since = 2},
    {JOURNEY("terrain_steps", bearings.steps), &COUNT, .since = 2},
    {JOURNEY("still_revision", bearings.still), &REVISION, .since = 2},
    {JOURNEY("moving_revision", bearings.moving), &REVISION, .since = 2},
    {JOURNEY("anchor", anchor), &SPAN, .since = 2},
    {JOURNEY("impacts_before", impacts.before), &COUNT, .since = 2},
    {JOURNEY("impacts_last", impacts.last), &COUNT, .since = 2},
    {JOURNEY("crossings_before", crossings.before), &COUNT, .since = 2},
    {JOURNEY("crossings_last", crossings.last), &COUNT, .since = 2},
    {JOURNEY("forgotten_crossings", forgotten_crossings), &COUNT, .since = 2},
    {JOURNEY("earliest", earliest), &CLOCK, .since = 2},
    {JOURNEY("changed", changed), &CLOCK, .since = 2},
    {},
};

#define PIECE(name, member) name, offsetof(Piece, member)

static const Field PIECE_COLUMNS[] = {
    {PIECE("leg_start", start), .range = &CLOCK},
    {PIECE("leg_x", position[0]), .range = &TRACED},
    {PIECE("leg_y", position[1]), .range = &TRACED},
    {PIECE("leg_z", position[2]), &TRACED, .since = 2},
    {PIECE("leg_vx", velocity[0]), .range = &TRACED},
    {PIECE("leg_vy", velocity[1]), .range = &TRACED},
    {PIECE("leg_vz", velocity[2]), &TRACED, .since = 2},
    {PIECE("leg_ax", acceleration[0]), &ACCELERATION, .since = 2},
    {PIECE("leg_ay", acceleration[1]), &ACCELERATION, .since = 2},
    {PIECE("leg_az", acceleration[2]), &ACCELERATION, .since = 2},
    {PIECE("leg_impacts", impacts), .range = &COUNT},
    {PIECE("leg_speed", speed), .range = &TRACED},
    {PIECE("leg_id", id), .range = &COUNT},
    {PIECE("leg_nx", normal[0]), .range = &UNIT},
    {PIECE("leg_ny", normal[1]), .range = &UNIT},
    {PIECE("leg_nz", normal[2]), &UNIT, .since = 2},
    {PIECE("leg_duration", duration), &SPAN, .since = 2},
    {PIECE("leg_mode", mode), &MODES, .since = 2},
    {PIECE("leg_limit", limit), &SPAN, .since = 2},
    {PIECE("leg_ending", ending), &ENDINGS, .since = 2},
    {PIECE("leg_carriage", carriage), &UP_TO_TWO, .since = 2},
    {PIECE("leg_smooth", smooth), &FLAG, .since = 2},
    {PIECE("leg_range", range), &SIZE, .since = 2, .missing = 1},
    {PIECE("leg_support", support), &COUNT, .since = 2},
    {PIECE("leg_part", part), &COUNT, .since = 2},
    {PIECE("leg_digest", digest), &SIZE, .since = 2},
    {PIECE("leg_facet_x", facet.x), &UNIT, .since = 2},
    {PIECE("leg_facet_y", facet.y), &UNIT, .since = 2},
    {PIECE("leg_repeats", repeats), &REPEATS, .since = 2},
    {PIECE("leg_beats", beats), &COUNT, .since = 2},
    {PIECE("leg_jaw", jaw), &COUNT, .since = 2},
    {},
};

static const Field CROSSING_COLUMNS[] = {
    {"crossing_time", offsetof(Crossing, time), .range = &CLOCK},
    {"crossing_id", offsetof(Crossing, id), .range = &COUNT},
    {"crossing_entering", offsetof(Crossing, entering), .range = &FLAG},
    {"crossing_elapsed", offsetof(Crossing, elapsed), .range = &SPAN},
    {},
};

// A step adds at most as many as are remembered.
constexpr size_t MOST_SAVED = 2 * MAX_EVENTS + 2;

// Format 1 has the whole path, half of each acceleration, and how the path ends.
static void load_format_1(Route *route, Archive *archive) {
  Piece *pieces = pieces_of(route);
  const size_t count = (size_t)piece_count(route);
  archive->numbers(archive, "leg_curve_x", &pieces->acceleration[0], count, sizeof(Piece),
                   &ACCELERATION);
  archive->numbers(archive, "leg_curve_y", &pieces->acceleration[1], count, sizeof(Piece),
                   &ACCELERATION);
  for (size_t i = 0; i < count; i++) {
    for (int a = 0; a < 2; a++) pieces[i].acceleration[a] *= 2;
  }
  double ending;
  archive->numbers(archive, "ending", &ending, 1, 0, &UP_TO_TWO);
  present_piece(route)->mode = ending == 0 ? RESTING : CUT_SHORT;
}

void sp_archive_journey(void *self, Archive *archive) {
  Route *route = self;
  Block *block = &route->blocks[ROUTE_JOURNEY];
  if (archive->loading) {
    if (archive->length(archive, "max_time", 1) == 0) return;
    const size_t sensors = archive->length(archive, "sensors", MAX_PIECES);
    archive->reserve(archive, block, sizeof(Journey) + sensors * sizeof(double));
  }
  if (!block->used) return;
  for (const Field *field = JOURNEY_FIELDS; field->name; field++) {
    sp_archive_field(archive, field, field->name, (double *)((char *)block->data + field->offset),
                     field->stride ? (size_t)route->head.width : 1, field->stride);
  }
  if (sensor_count(route) > 0) {
    archive->numbers(archive, "sensors", journey_of(route)->sensors, (size_t)sensor_count(route),
                     sizeof(double), &ORDINAL);
  }
  sp_archive_rows(archive, &route->blocks[ROUTE_PIECES], sizeof(Piece), MOST_SAVED, PIECE_COLUMNS);
  sp_archive_rows(archive, &route->blocks[ROUTE_CROSSINGS], sizeof(Crossing), MOST_SAVED,
                  CROSSING_COLUMNS);
  if (archive->version == 1 && piece_count(route) > 0) load_format_1(route, archive);
}

bool sp_fits_saved_form(const Route *route) {
  bool fits = sp_fits_fields(journey_of(route), JOURNEY_FIELDS);
  for (int i = 0; i < piece_count(route); i++) {
    fits &= sp_fits_fields(&pieces_of(route)[i], PIECE_COLUMNS);
  }
  for (int i = 0; i < crossing_count(route); i++) {
    fits &= sp_fits_fields(&crossings_of(route)[i], CROSSING_COLUMNS);
  }
  for (int i = 0; i < sensor_count(route); i++) {
    fits &= in_range(&ORDINAL, journey_of(route)->sensors[i]);
  }
  return fits;
}

static Status check_order(const Route *route, Call *call) {
  const Journey *journey = journey_of(route);
  const Piece *pieces = pieces_of(route);
  if (piece_count(route) == 0 || pieces[0].start > journey->earliest ||
      journey->earliest > route->record.time) {
    return sp_refuse(call, "'leg_start' must begin by 'earliest', and that by 'time'");
  }
  for (int i = 1; i < piece_count(route); i++) {
    const double impacts = pieces[i].impacts - pieces[i - 1].impacts;
    if (pieces[i].start < pieces[i - 1].start || (impacts != 0 && impacts != 1)) {
      return sp_refuse(call, "leg %d is out of order", i + 1);
    }
  }
  for (int i = 1; i < sensor_count(route); i++) {
    if (journey->sensors[i] <= journey->sensors[i - 1]) {
      return sp_refuse(call, "'sensors' must be in order");
    }
  }
  return DONE;
}

// With its terrain, it goes on from the clock in that terrain as it is.
static void migrate(Route *route) {
  Journey *journey = journey_of(route);
  RouteRecord *record = &route->record;
  const Piece *pieces = pieces_of(route);
  const int count = sp_pieces_by(route, record->time);
  journey->impacts =
      (Latest){record->since < 0 ? 0 : pieces[sp_pieces_by(route, record->since) - 1].impacts,
               record->time > 0 ? pieces[count - 1].impacts : 0};
  record->since = 0;
  record->launch = (Launch){};
  journey->fixed = !route->terrain;
  if (journey->fixed) return;
  route->blocks[ROUTE_PIECES].used = (size_t)count * sizeof(Piece);
  journey->bearings = sp_bearings_now(route->terrain);
  journey->bearings.elapsed = record->time - pieces[count - 1].start;
  journey->bearings.still = OUTDATED;
  journey->changed = record->time * (1 + 0x1p-52) + DBL_MIN;
}

Status sp_restore_journey(Route *route, Call *call) {
  Journey *journey = journey_of(route);
  if (check_order(route, call) != DONE) return REFUSED;
  const Piece *last = present_piece(route);
  if ((call->saved_version == 1 || journey->fixed) && !is_at_rest(last)) {
    return sp_refuse(call, "the last leg must stand still");
  }
  if (call->saved_version == 1) migrate(route);
  if (journey->fixed || !journey->collides) {
    route->terrain = nullptr;
  } else if (!route->terrain) {
    return sp_refuse(call, "this route needs its 'terrain'");
  }
  if (route->terrain && route->head.width == 3 && up_axis(route) != 2) {
    return sp_refuse(call, "a route with a 'terrain' has no z, unless 'up' is \"+z\"");
  }
  if (!journey->fixed && present_piece(route)->start > route->record.time) {
    return sp_refuse(call, "'leg_start' must end by 'time'");
  }
  sp_derive_laws(route, journey, route->record.ground);
  return DONE;
}
