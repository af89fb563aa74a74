// Moves a member that goes by events between its batch and a single route.
#include "particles.h"

// Once a step's log has this many bytes, further members keep only their latest pieces.
constexpr size_t LONG_LOG = (size_t)1 << 26;
constexpr double SENSOR_HORIZON = 8; // seconds

constexpr uint64_t LAW_COLUMNS =
    COLUMNS(RouteRecord, plane) | COLUMNS(RouteRecord, rules) | COLUMNS(RouteRecord, up) |
    COLUMNS(RouteRecord, ground) | COLUMNS(RouteRecord, next_ground) | EXTRA_COLUMNS(by_events) |
    EXTRA_COLUMNS(drag) | EXTRA_COLUMNS(wind) | EXTRA_COLUMNS(max_time);

#define AT(field) VALUES(&routes->batch, RouteRecord, field)[index]

// From the lowest bit: 2 of mode, 3 of ending, 2 of carriage, 1 of smooth, 16 of repeats; the part.
static double flags_of(const Piece *piece) {
  return piece->mode + 0x1p2 * piece->ending + 0x1p5 * piece->carriage + 0x1p7 * piece->smooth +
         0x1p8 * min(piece->repeats, 0xffff) + 0x1p24 * piece->part;
}

INLINE void read_piece(const Routes *routes, size_t index, Piece *piece) {
  const Row *row = row_of(routes, index);
  const int64_t flags = (int64_t)row->flags;
  piece->start = AT(arc.start);
  UNROLLED for (int a = 0; a < 3; a++) {
    const bool used = a < 2 || routes->batch.head.width == 3;
    piece->position[a] = used ? AT(arc.axis[a].position) : 0;
    piece->velocity[a] = used ? AT(arc.axis[a].velocity) : 0;
    piece->acceleration[a] = used ? 2 * AT(arc.axis[a].curve) : 0;
    piece->normal[a] = 0;
  }
  piece->duration = row->duration;
  piece->impacts = row->impacts;
  piece->speed = piece->id = 0;
  piece->mode = (double)(flags & 3);
  piece->limit = row->limit;
  piece->ending = (double)(flags >> 2 & 7);
  piece->carriage = (double)(flags >> 5 & 3);
  piece->smooth = (double)(flags >> 7 & 1);
  piece->range = row->range;
  piece->support = row->support;
  piece->part = (double)(flags >> 24);
  piece->digest = row->digest;
  piece->facet = row->facet;
  piece->repeats = (double)(flags >> 8 & 0xffff);
  piece->beats = row->beats;
  piece->jaw = row->jaw;
}

Piece sp_present_piece(const Routes *routes, size_t index) {
  Piece piece;
  read_piece(routes, index, &piece);
  return piece;
}

static bool has_scratch(Unpacked *unpacked, int block, size_t size, Call *call) {
  if (lacks_room(call, &unpacked->routes->scratch[block], size)) return false;
  unpacked->route.blocks[block].used = size;
  return true;
}

bool sp_open_unpacked(Unpacked *unpacked, Routes *routes, const Particle *like, Call *call) {
  Block *scratch = routes->scratch;
  if (lacks_room(call, &scratch[ROUTE_JOURNEY], 2 * sizeof(Journey)) ||
      lacks_room(call, &scratch[ROUTE_PIECES], sizeof(Piece[16]))) {
    return false;
  }
  unpacked->routes = routes;
  unpacked->route = like->route;
  unpacked->route.terrain = routes->terrain;
  unpacked->has_laws = false;
  for (int i = 0; i < ROUTE_BLOCKS; i++) unpacked->route.blocks[i] = scratch[i];
  return true;
}

// Only the forecast is worth keeping from call to call.
Status sp_relay(Unpacked *unpacked, Status status, Call *call) {
  Block *scratch = unpacked->routes->scratch, *own = unpacked->route.blocks;
  scratch[ROUTE_FORECAST].used = own[ROUTE_FORECAST].used;
  if (status == NEEDS_ROOM) call->block = &scratch[call->block - own];
  return status;
}

static void load_laws(Unpacked *unpacked, size_t index) {
  const Particle *member = load_member(&unpacked->routes->batch, index, ALL_COLUMNS);
  Route *route = &unpacked->route;
  route->record = member->route.record;
  unpacked->has_laws = member->extras.by_events != 0;
  if (!unpacked->has_laws) return;
  route->record.arc = (Arc){};
  Journey *journey = journey_of(route);
  *journey = (Journey){.laws = {.drag = member->extras.drag, .max_time = member->extras.max_time},
                       .collides = route->terrain != nullptr};
  memcpy(journey->wind, member->extras.wind, sizeof journey->wind);
  sp_derive_laws(route, journey, route->record.ground);
}

static bool read_note(Unpacked *unpacked, const Note *note, Call *call) {
  Route *route = &unpacked->route;
  const size_t pieces = (size_t)note->piece_count * sizeof(Piece);
  const size_t crossings = (size_t)note->crossing_count * sizeof(Crossing);
  const size_t sensors = (size_t)note->sensor_count * sizeof(double);
  if (!has_scratch(unpacked, ROUTE_JOURNEY, sizeof(Journey) + sensors, call) ||
      !has_scratch(unpacked, ROUTE_CROSSINGS, crossings, call) ||
      (pieces && !has_scratch(unpacked, ROUTE_PIECES, pieces, call))) {
    return false;
  }
  Journey *journey = journey_of(route);
  memcpy(pieces_of(route), noted_pieces(note), pieces);
  if (crossings) memcpy(crossings_of(route), noted_crossings(note), crossings);
  memcpy(journey->sensors, noted_sensors(note), sensors);
  journey->bearings = note->bearings;
  journey->impacts = note->impacts;
  journey->crossings = note->crossings;
  journey->forgotten_crossings = note->forgotten_crossings;
  journey->changed = note->changed;
  return true;
}

bool sp_unpack(Unpacked *unpacked, size_t index, Call *call) {
  const Routes *routes = unpacked->routes;
  Route *route = &unpacked->route;
  if (!unpacked->has_laws || routes->batch.varied & LAW_COLUMNS) load_laws(unpacked, index);
  Block *blocks = route->blocks;
  blocks[ROUTE_JOURNEY].used = blocks[ROUTE_PIECES].used = blocks[ROUTE_CROSSINGS].used = 0;
  if (!unpacked->has_laws) return true;

  const Row *row = row_of(routes, index);
  Journey *journey = journey_of(route);
  blocks[ROUTE_JOURNEY].used = sizeof(Journey) + (row->sensor > 0 ? sizeof(double) : 0);
  blocks[ROUTE_PIECES].used = sizeof(Piece);
  read_piece(routes, index, pieces_of(route));
  route->record.time = AT(time);
  journey->earliest = AT(since);
  journey->anchor = row->anchor;
  const Note *note = note_of(routes, index);
  if (note) return read_note(unpacked, note, call);
  journey->bearings = routes->seen;
  journey->bearings.elapsed = clamp(EXTRA_VALUES(&routes->batch, elapsed)[index], 0, row->duration);
  journey->impacts = (Latest){row->impacts, row->impacts};
  journey->crossings = (Latest){row->crossings, row->crossings};
  journey->forgotten_crossings = row->crossings;
  journey->changed = 0;
  journey->sensors[0] = row->sensor;
  return true;
}

Status sp_launch_unpacked(Unpacked *unpacked, const Extras *extras, const Launch *launch,
                          Call *call) {
  Route *route = &unpacked->route;
  for (int i = 0; i < ROUTE_FORECAST; i++) route->blocks[i].used = 0;
  route->record.launch = *launch;
  route->record.time = 0;
  double *height = &route->record.launch.position[up_axis(route)];
  const double level = route->record.plane.level;
  if ((*height - level) * route->record.plane.up[up_axis(route)] < 0) *height = level;
  const double *wind = extras->wind;
  const RuleOptions rules = {
      .max_time = extras->max_time, .drag = extras->drag, .wind = {3, {wind[0], wind[1], wind[2]}}};
  return sp_relay(unpacked, sp_begin_journey(route, &rules, call), call);
}

static bool sees_alike(const Bearings *a, const Bearings *b) {
  return a->lag == b->lag && a->steps == b->steps && a->still == b->still && a->moving == b->moving;
}

// Whether its next step, if it has no event, leaves nothing to note.
static bool is_settled(const Note *note, const Piece *present, const Bearings *seen) {
  return sees_alike(&note->bearings, seen) && note->sensor_count <= 1 &&
         note->impacts.last == present->impacts &&
         note->crossings.last == note->forgotten_crossings + note->crossing_count;
}

bool sp_is_plain(const Note *note, const Bearings *seen) {
  return note->piece_count == 1 && note->crossing_count == 0 &&
         is_settled(note, noted_pieces(note), seen) && note->changed <= note->earliest &&
         note->impacts.before == note->impacts.last &&
         note->crossings.before == note->crossings.last &&
         note->bearings.elapsed <= noted_pieces(note)->duration;
}

// A clock time before which it crosses no sensor that stands still.
static double quiet_until(const Route *route) {
  Journey *journey = journey_of(route);
  const Piece *piece = present_piece(route);
  const Sensed sensed = {journey->sensors, sensor_count(route), journey->anchor};
  if (sensed.count > 0) {
    const Primitive *shape = sp_find_shape(route->terrain, sensed.ids[0]);
    if (!shape || shape->moving) return 0;
  }
  const double from = journey->bearings.elapsed, to = min(piece->duration, from + SENSOR_HORIZON);
  Crossing crossing;
  int64_t work = 0;
  const bool crosses =
      sp_next_crossing(&journey->laws, piece, &sensed, from, to, 0, &crossing, &work);
  return (piece->start + (crosses ? crossing.elapsed : to)) * (1 - 1e-6);
}

// Until this clock time it can coast, unless the terrain changes near it.
static double wake_of(const Route *route, const Note *note, const Bearings *seen) {
  const Piece *piece = present_piece(route);
  const double max_time = journey_of(route)->laws.max_time;
  if (note->time >= max_time) return INFINITY;
  if (!is_settled(note, piece, seen) || piece->carriage != UNMOVED ||
      (route->terrain && piece->range * 0x1p-35 > WATCH_MARGIN)) {
    return 0;
  }
  const double end = min(piece->start + piece->duration, max_time);
  const bool senses = route->terrain && route->terrain->sensors + sensor_count(route) > 0;
  return senses && piece->mode != CUT_SHORT ? min(end, quiet_until(route)) : end;
}

Note *sp_draft_note(Unpacked *unpacked, size_t index, const Bearings *seen, Block *log,
                    size_t offset, Call *call) {
  const Route *route = &unpacked->route;
  const Journey *journey = journey_of(route);
  const Piece *pieces = pieces_of(route);
  const Crossing *crossings = crossings_of(route);
  const int count = piece_count(route), crossed = crossing_count(route);
  int first = offset > LONG_LOG && count > 2 ? count - 2 : 0, first_crossing = 0;
  const double earliest = max(journey->earliest, pieces[first].start);
  while (first + 1 < count && pieces[first + 1].start <= earliest &&
         pieces[first + 1].impacts <= journey->impacts.before) {
    first++;
  }
  while (first_crossing < crossed && crossings[first_crossing].time <= earliest &&
         (offset > LONG_LOG ||
          journey->forgotten_crossings + first_crossing < journey->crossings.before)) {
    first_crossing++;
  }
  Note head = {(double)(int64_t)index,
               route->record.time,
               earliest,
               0,
               journey->anchor,
               journey->bearings,
               journey->impacts,
               journey->crossings,
               journey->forgotten_crossings + first_crossing,
               journey->changed,
               count - first,
               crossed - first_crossing,
               sensor_count(route)};
  if (head.time >= journey->laws.max_time) head.bearings = *seen; // it looks at no terrain again
  if (lacks_room(call, log, offset + size_of_note(&head))) return nullptr;
  head.wake = wake_of(route, &head, seen);
  Note *note = (Note *)((char *)log->data + offset);
  *note = head;
  for (int i = first; i < count; i++) noted_pieces(note)[i - first] = pieces[i];
  for (int i = first_crossing; i < crossed; i++) {
    noted_crossings(note)[i - first_crossing] = crossings[i];
  }
  for (int i = 0; i < sensor_count(route); i++) noted_sensors(note)[i] = journey->sensors[i];
  return note;
}

void sp_adopt_note(Routes *routes, const Note *note) {
  const size_t index = (size_t)(int64_t)note->member;
  const Piece *piece = &noted_pieces(note)[(int)note->piece_count - 1];
  const double *log = routes->logs[routes->log].data;
  const double place = routes->retired + (double)((const double *)note - log) + 1;
  *row_of(routes, index) = (Row){piece->duration,
                                 piece->limit,
                                 piece->range,
                                 piece->impacts,
                                 piece->support,
                                 piece->digest,
                                 piece->beats,
                                 piece->jaw,
                                 piece->facet,
                                 flags_of(piece),
                                 note->forgotten_crossings + note->crossing_count,
                                 note->anchor,
                                 note->sensor_count > 0 ? *noted_sensors(note) : 0,
                                 sp_is_plain(note, &routes->seen) ? 0 : place};
  const double stopped = AT(plan.duration);
  if (UNLIKELY(stopped < INFINITY || note->time == 0)) {
    double *rested = &EXTRA_VALUES(&routes->batch, rested)[index];
    *rested = note->time == 0 ? 0 : min(*rested + max(piece->start - stopped, 0), note->time);
  }
  AT(plan.duration) = is_at_rest(piece) ? piece->start : INFINITY;
  AT(time) = note->time;
  AT(since) = note->earliest;
  AT(arc.start) = piece->start;
  AT(arc.end) = note->wake;
  EXTRA_VALUES(&routes->batch, elapsed)[index] = note->bearings.elapsed;
  for (int a = 0; a < routes->batch.head.width; a++) {
    AT(arc.axis[a].position) = piece->position[a];
    AT(arc.axis[a].velocity) = piece->velocity[a];
    AT(arc.axis[a].curve) = piece->acceleration[a] / 2;
  }
}

// Notes are made of doubles, so nothing is left over.
static double doubles_in(size_t bytes) { return (double)bytes / sizeof(double); }

void sp_switch_logs(Routes *routes, size_t size) {
  Block *old = &routes->logs[routes->log];
  routes->retired += doubles_in(old->used);
  old->used = 0;
  routes->log = !routes->log;
  routes->logs[routes->log].used = size;
  routes->tidy = doubles_in(size);
}

// A game may change members over and over without a step, and each time leaves a note behind.
static bool tidies_log(Routes *routes, Call *call) {
  const Block *log = &routes->logs[routes->log];
  const size_t count = routes->batch.count;
  if (doubles_in(log->used) <= 2 * routes->tidy + 8 * (double)count + 512) return true;
  size_t size = 0;
  for (size_t i = 0; i < count; i++)
    size += note_of(routes, i) ? size_of_note(note_of(routes, i)) : 0;
  Block *next = &routes->logs[!routes->log];
  if (lacks_room(call, next, size)) return false;
  const double first = routes->retired + doubles_in(log->used) + 1;
  size = 0;
  for (size_t i = 0; i < count; i++) {
    const Note *note = note_of(routes, i);
    if (!note) continue;
    memcpy((char *)next->data + size, note, size_of_note(note));
    row_of(routes, i)->note = first + doubles_in(size);
    size += size_of_note(note);
  }
  sp_switch_logs(routes, size);
  return true;
}

Status sp_admit_events(Routes *routes, uint64_t columns, Call *call) {
  const Status status = sp_add_rows(&routes->batch, sizeof(Row), columns | ROW_COLUMNS, call);
  if (status != DONE) return status;
  return tidies_log(routes, call) ? DONE : NEEDS_ROOM;
}

static Note *draft_last_note(Unpacked *unpacked, size_t index, Call *call) {
  Routes *routes = unpacked->routes;
  Block *log = &routes->logs[routes->log];
  return sp_draft_note(unpacked, index, &routes->seen, log, log->used, call);
}

static void keep_last_note(Routes *routes, Note *note) {
  sp_adopt_note(routes, note);
  if (sp_is_plain(note, &routes->seen)) return;
  if (note->piece_count == 1 && note->crossing_count + note->sensor_count == 0) {
    note->piece_count = 0; // the columns and the row have it
  }
  routes->logs[routes->log].used += size_of_note(note);
}

Status sp_pack(Unpacked *unpacked, size_t index, Call *call) {
  Note *note = draft_last_note(unpacked, index, call);
  if (!note) return NEEDS_ROOM;
  keep_last_note(unpacked->routes, note);
  return DONE;
}

static Status store(Unpacked *unpacked, const Extras *extras, size_t index, Call *call) {
  Routes *routes = unpacked->routes;
  Batch *batch = &routes->batch;
  const Route *route = &unpacked->route;
  ParticleRecord record = {route->record, *extras};
  Note *note = nullptr;
  if (way_of(route) == &sp_by_events) {
    const Status status = sp_admit_events(routes, 0, call);
    if (status != DONE) return status;
    note = draft_last_note(unpacked, index, call);
    if (!note) return NEEDS_ROOM;
    // What only the closed form uses is left as the prototype's, where it takes no memory.
    const RouteRecord *usual = &prototype_of(routes)->route.record;
    record.route.launch = usual->launch;
    record.route.plan = usual->plan;
    record.route.plan.duration = AT(plan.duration);
    record.extras.by_events = 1;
    memcpy(record.extras.wind, journey_of(route)->wind, sizeof record.extras.wind);
  }
  memcpy(member_record(batch), &record, sizeof record);
  const Status status = sp_store_member(batch, index, batch->count, call);
  if (status != DONE) return status;
  if (note) {
    keep_last_note(routes, note);
  } else if (batch->row_size) {
    *row_of(routes, index) = (Row){};
  }
  return DONE;
}

Status sp_store_unpacked(Unpacked *unpacked, const Extras *extras, size_t index, Call *call) {
  Batch *batch = &unpacked->routes->batch;
  const bool had_rows = batch->row_size;
  const Status status = store(unpacked, extras, index, call);
  if (status != DONE && !had_rows) batch->row_size = batch->rows.used = 0;
  return status;
}
