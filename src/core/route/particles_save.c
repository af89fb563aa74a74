// The saved form of a batch of routes, beyond that of every batch.
#include "particles.h"

static const Range WAKE = {0, 1e70, "a time, or infinite", .infinity = INFINITY};
static const Range SIZE_OR_SPAN = {0, 1e70, .words = "a number from 0 to 1e70"};
static const Range HALF_ACCELERATION = {-5e44, 5e44, .words = "a number from -5e44 to 5e44"};
static const Range MOTION = {-1e70, 1e70, .words = "a number from -1e70 to 1e70"};
static const Range TALLY = {0, 0x1p53, "a whole number from 0 to 2^53", .whole = true};
static const Range REVISIONS = {OUTDATED, 0x1p48, "a whole number from -2", .whole = true};
static const Range NOTED = {0, 2 * MAX_EVENTS + 2, "a count", .whole = true};
static const Range SENSED = {0, MAX_PIECES, "a count", .whole = true};

#define EXTRA(name) #name, offsetof(Particle, extras.name)
#define RECORD(name, member) name, offsetof(Route, record.member)

static const Field EXTRA_FIELDS[] = {
    {EXTRA(life), &LIFE, .since = 2, .missing = INFINITY},
    {EXTRA(tag), &ANY, .since = 2},
    {EXTRA(luck), &SHARE, .since = 2},
    {},
};

// These and all below are saved only by a batch that has rows.
static const Field EVENT_FIELDS[] = {
    {EXTRA(by_events), .range = &FLAG},
    {EXTRA(drag), .range = &NOT_NEGATIVE},
    {EXTRA(wind), &ANY, .stride = sizeof(double)},
    {EXTRA(max_time), .range = &LIFE},
    {EXTRA(elapsed), .range = &SIZE_OR_SPAN},
    {EXTRA(rested), .range = &CLOCK},
    {RECORD("stopped", plan.duration), .range = &WAKE},
    {RECORD("wake", arc.end), .range = &WAKE},
    {RECORD("leg_start", arc.start), .range = &CLOCK},
    {RECORD("leg_position", arc.axis[0].position), &MOTION, .stride = sizeof(ArcAxis)},
    {RECORD("leg_velocity", arc.axis[0].velocity), &MOTION, .stride = sizeof(ArcAxis)},
    {RECORD("leg_curve", arc.axis[0].curve), &HALF_ACCELERATION, .stride = sizeof(ArcAxis)},
    {},
};

#define ROW(name, member) name, offsetof(Row, member)

static const Field ROW_FIELDS[] = {
    {ROW("leg_duration", duration), .range = &SIZE_OR_SPAN},
    {ROW("leg_limit", limit), .range = &SIZE_OR_SPAN},
    {ROW("leg_range", range), .range = &SIZE_OR_SPAN},
    {ROW("leg_impacts", impacts), .range = &COUNT},
    {ROW("leg_support", support), .range = &COUNT},
    {ROW("leg_digest", digest), .range = &SIZE_OR_SPAN},
    {ROW("leg_beats", beats), .range = &COUNT},
    {ROW("leg_jaw", jaw), .range = &COUNT},
    {ROW("leg_facet_x", facet.x), .range = &ANY},
    {ROW("leg_facet_y", facet.y), .range = &ANY},
    {ROW("leg_flags", flags), .range = &TALLY},
    {FIELD_OF(Row, crossings), .range = &COUNT},
    {FIELD_OF(Row, anchor), .range = &SIZE_OR_SPAN},
    {FIELD_OF(Row, sensor), .range = &TALLY},
    {FIELD_OF(Row, note), .range = &TALLY},
    {},
};

static const Field GENERATOR_FIELDS[] = {
    {FIELD_OF(Routes, draws), &TALLY, .since = 2},
    {FIELD_OF(Routes, added), &TALLY, .since = 2},
    {},
};

static const Field LOG_FIELDS[] = {
    {"log_retired", offsetof(Routes, retired), .range = &TALLY},
    {"log_tidy", offsetof(Routes, tidy), .range = &TALLY},
    {"lag", offsetof(Routes, seen.lag), .range = &NOT_NEGATIVE},
    {"terrain_steps", offsetof(Routes, seen.steps), .range = &COUNT},
    {"still_revision", offsetof(Routes, seen.still), .range = &REVISIONS},
    {"moving_revision", offsetof(Routes, seen.moving), .range = &REVISIONS},
    {},
};

static const Field NOTE_COUNTS[] = {
    {FIELD_OF(Note, piece_count), .range = &NOTED},
    {FIELD_OF(Note, crossing_count), .range = &NOTED},
    {FIELD_OF(Note, sensor_count), .range = &SENSED},
    {},
};

// The log is saved as it lies in memory, so a change to these structs needs a new format.
static_assert(sizeof(Note) == sizeof(double[19]) && sizeof(Piece) == sizeof(double[31]) &&
              sizeof(Crossing) == sizeof(double[4]));

static void archive_fields(void *base, size_t count, size_t stride, const Field *field,
                           Archive *archive) {
  // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it misses the empty field that ends a list.
  for (; field->name && count > 0; field++) {
    sp_archive_field(archive, field, field->name, (double *)((char *)base + field->offset), count,
                     stride);
  }
}

void sp_archive_routes(void *self, Archive *archive) {
  static const Range LOGGED = {-1e70, 1e70, "a number from -1e70 to 1e70", .infinity = INFINITY};
  Routes *routes = self;
  Batch *batch = self;
  sp_batch_archive(batch, archive);
  sp_archive_columns(batch, archive, EXTRA_FIELDS);
  archive_fields(routes, 1, 0, GENERATOR_FIELDS, archive);
  Block *log = &routes->logs[routes->log];
  if (archive->loading && archive->version > 1 && archive->length(archive, "log_retired", 1)) {
    batch->row_size = sizeof(Row);
    archive->reserve(archive, &batch->rows, padded(batch->count) * sizeof(Row));
    archive->reserve(archive, log, archive->length(archive, "log", 1 << 28) * sizeof(double));
  }
  if (!batch->row_size) return;
  sp_archive_columns(batch, archive, EVENT_FIELDS);
  archive_fields(batch->rows.data, batch->count, sizeof(Row), ROW_FIELDS, archive);
  archive_fields(routes, 1, 0, LOG_FIELDS, archive);
  if (log->used) {
    archive->numbers(archive, "log", log->data, log->used / sizeof(double), sizeof(double),
                     &LOGGED);
  }
}

static bool has_whole_note(const Routes *routes, size_t index) {
  const double place = row_of(routes, index)->note - routes->retired;
  if (place < 1) return true;
  const double room = (double)routes->logs[routes->log].used - (place - 1) * sizeof(double);
  if (room < sizeof(Note)) return false;
  const Note *note = note_of(routes, index);
  return sp_fits_fields(note, NOTE_COUNTS) && (double)size_of_note(note) <= room;
}

// Each member must be one that a single route could be loaded as.
static Status check_members(Routes *routes, Call *call) {
  Unpacked unpacked;
  if (!sp_open_unpacked(&unpacked, routes, prototype_of(routes), call)) return NEEDS_ROOM;
  for (size_t i = 0; i < routes->batch.count; i++) {
    if (!has_whole_note(routes, i)) return sp_refuse(call, "'note' %d is not in 'log'", (int)i + 1);
    if (!goes_by_events(routes, i)) {
      if (routes->terrain) return sp_refuse(call, "a 'terrain' needs 'by_events'");
      continue;
    }
    if (!sp_unpack(&unpacked, i, call)) return NEEDS_ROOM;
    if (!sp_fits_saved_form(&unpacked.route)) {
      return sp_refuse(call, "member %d has a number out of range in its leg or 'log'", (int)i + 1);
    }
    if (sp_restore_journey(&unpacked.route, call) != DONE) return REFUSED;
  }
  return DONE;
}

Status sp_restore_routes(void *self, Call *call) {
  Routes *routes = self;
  Batch *batch = self;
  if (!given(((const RuleOptions *)batch->options)->terrain)) {
    routes->terrain = nullptr;
  } else if (!routes->terrain) {
    return sp_refuse(call, "this batch needs its 'terrain'");
  }
  const Status status = sp_batch_restore(batch, call);
  if (status != DONE) return status;
  if (!batch->row_size) {
    const bool by_events = prototype_of(routes)->extras.by_events != 0;
    return by_events ? sp_refuse(call, "its options need 'log_retired'") : DONE;
  }
  const Status admitted = sp_add_rows(batch, sizeof(Row), ROW_COLUMNS, call);
  return admitted == DONE ? check_members(routes, call) : admitted;
}
