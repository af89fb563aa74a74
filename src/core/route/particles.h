// A batch of routes. A member that goes by events is kept in three places:
//
//   the columns  its clock and the motion of its present piece: all that most steps need
//   its row      the rest of that piece
//   a note       in the log, only while there is more to say: what happened in the latest step,
//                or that it has not seen the terrain as the batch has
//
// To have an event or answer a question it is unpacked into a single route, whose own code then
// runs. That is why the two agree bit for bit.
#ifndef SP_PARTICLES_H
#define SP_PARTICLES_H

#include "../batch/member.h"
#include "journey.h"
#include "particle.h"

typedef struct {
  Route route;
  Extras extras;
} Particle;
static_assert(offsetof(Particle, extras) == offsetof(Route, record) + sizeof(RouteRecord));

typedef struct {
  RouteOptions route;
  double life, seed;
} ParticleOptions;

typedef struct {
  double duration, limit, range, impacts, support, digest, beats, jaw;
  Vec facet;
  double flags;             // the piece's small whole numbers, as bits
  double crossings, anchor; // how many it has had, and its journey's `anchor`
  double sensor;            // the id of the one that it is in, or 0
  double note;              // where its note is, counted from 1 over all logs there have been
} Row;

// These have memory in a batch that has rows.
constexpr uint64_t ROW_COLUMNS = EXTRA_COLUMNS(elapsed) | EXTRA_COLUMNS(rested);

// It is followed by its pieces, its crossings, and the ids of the sensors that it is in.
typedef struct {
  double member, time, earliest, wake, anchor; // on their way to the columns and the row
  Bearings bearings;
  Latest impacts, crossings;
  double forgotten_crossings, changed;
  double piece_count, crossing_count, sensor_count;
} Note;

typedef struct {
  Batch batch;
  Block logs[2];               // a step drafts the next in the one that is not in use
  Block scratch[ROUTE_BLOCKS]; // of the member that is unpacked
  const Terrain *terrain;
  int log;             // which is in use
  double retired;      // how many numbers earlier logs have held
  double tidy;         // how many this one held at first
  Bearings seen;       // those of a member without a note, but for `elapsed`
  double draws, added; // how many random numbers it has drawn; members it has given a `luck`
} Routes;
static_assert(offsetof(Routes, logs) == offsetof(Routes, batch.rows) + sizeof(Block));

extern const Class sp_particle_class;

static const Range LIFE = {0, LARGEST, "a number from 0 to 1e15, or math.huge",
                           .infinity = INFINITY};

INLINE const Particle *prototype_of(const Routes *routes) {
  return (const Particle *)&routes->batch.prototype;
}

INLINE Particle *member_at_hand(Batch *batch) { return (void *)&batch->member; }

INLINE Row *row_of(const Routes *routes, size_t index) {
  return (Row *)routes->batch.rows.data + index;
}

INLINE double value_in(const Batch *batch, size_t column, size_t index) {
  if (!(batch->varied >> column & 1)) return uniform_values(batch)[column];
  return ((const double *)batch->columns[column].data)[index];
}

INLINE bool goes_by_events(const Routes *routes, size_t index) {
  return value_in(&routes->batch, COLUMN(ParticleRecord, extras.by_events), index) != 0;
}

INLINE Note *note_of(const Routes *routes, size_t index) {
  const double place = row_of(routes, index)->note - routes->retired;
  return place < 1 ? nullptr
                   : (Note *)((double *)routes->logs[routes->log].data + (int64_t)place - 1);
}

INLINE Piece *noted_pieces(const Note *note) { return (Piece *)(note + 1); }
INLINE Crossing *noted_crossings(const Note *note) {
  return (Crossing *)(noted_pieces(note) + (int)note->piece_count);
}
INLINE double *noted_sensors(const Note *note) {
  return (double *)(noted_crossings(note) + (int)note->crossing_count);
}
INLINE size_t size_of_note(const Note *note) {
  return sizeof(Note) + (size_t)(int)note->piece_count * sizeof(Piece) +
         (size_t)(int)note->crossing_count * sizeof(Crossing) +
         (size_t)(int)note->sensor_count * sizeof(double);
}

const ParticleKernel *sp_particle_kernel(const Call *call);

// packing.c. A member as a single route, in the batch's scratch blocks.
typedef struct {
  Routes *routes;
  Route route;
  bool has_laws; // those of an earlier member, which will do if no column of them varies
} Unpacked;

// Starts as that member would be in closed form.
[[nodiscard]] bool sp_open_unpacked(Unpacked *unpacked, Routes *routes, const Particle *like,
                                    Call *call);
[[nodiscard]] bool sp_unpack(Unpacked *unpacked, size_t index, Call *call);
Piece sp_present_piece(const Routes *routes, size_t index);
// Passes on the status of a call on the route, with the batch's own block if it needs room.
Status sp_relay(Unpacked *unpacked, Status status, Call *call);
// Launches it in the way of a new route that has those extras.
Status sp_launch_unpacked(Unpacked *unpacked, const Extras *extras, const Launch *launch,
                          Call *call);

// Writes its note `offset` bytes into that log, for a batch that is to have `seen` so much, and
// changes nothing else. Returns nullptr if the log lacks room.
Note *sp_draft_note(Unpacked *unpacked, size_t index, const Bearings *seen, Block *log,
                    size_t offset, Call *call);
// Whether the columns and the row can say all that the note does.
bool sp_is_plain(const Note *note, const Bearings *seen);
// Brings the member's columns and row up to a note in the present log.
void sp_adopt_note(Routes *routes, const Note *note);
// Begins to use the other log, which has so many bytes.
void sp_switch_logs(Routes *routes, size_t size);

// Readies the batch to take members that go by events.
Status sp_admit_events(Routes *routes, uint64_t columns, Call *call);
// Stores a route that goes by events, and has the laws that the member has.
Status sp_pack(Unpacked *unpacked, size_t index, Call *call);
// Stores any route, with those extras.
Status sp_store_unpacked(Unpacked *unpacked, const Extras *extras, size_t index, Call *call);

// particles_step.c, emission.c, particles_save.c
Status sp_step_routes(void *self, Call *call);
Status sp_start_routes(void *self, Call *call);
Status sp_resize_routes(void *self, Call *call);
Status sp_spawn(void *self, Call *call);
extern const Param sp_burst_count, sp_burst_options;
Status sp_burst(void *self, Call *call);
void sp_archive_routes(void *self, Archive *archive);
Status sp_restore_routes(void *self, Call *call);

#endif
