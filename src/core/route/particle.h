// The columns of a batch of routes, and what its kernels do beyond those of every batch.
#ifndef SP_PARTICLE_H
#define SP_PARTICLE_H

#include "../batch/batch.h"
#include "bounces.h"

// What a member has that a single route lacks, or keeps in its journey.
typedef struct {
  real life, tag;
  real luck;      // from 0 to 1: its place in a range of spins; 0 if its index decides that
  real by_events; // 1 if it is not in closed form
  real drag, wind[3], max_time;
  real elapsed; // of its bearings
  real rested;  // how long it lay still, before its present piece
} Extras;

// For a member that goes by events, `arc` is the motion of its present piece, and ends when the
// member next needs attention. `since` is the earliest time that it remembers, and `plan.duration`
// is when it came to rest, or infinite.
typedef struct {
  RouteRecord route;
  Extras extras;
} ParticleRecord;

#define EXTRA_COLUMNS(field) COLUMNS(ParticleRecord, extras.field)
#define EXTRA_VALUES(batch, field) VALUES(batch, ParticleRecord, extras.field)

// Multiples of the golden ratio spread evenly from 0 to 1, however many there are.
INLINE real luck_of(real ordinal) {
  const real turns = ordinal * 0.6180339887498949;
  return turns - whole_below(turns);
}

// Where shapes move, in a step of `dt`. The bounds are inside out if none does.
typedef struct {
  double dt, low[2], high[2];
} Watch;

// A member whose arc ends in the step, with an infinite `reach`; or one that comes within the
// watch's bounds, and stays that near to x, y.
typedef struct {
  size_t index;
  double x, y, reach;
} Suspect;

constexpr int MAX_SUSPECTS = 64;
constexpr double WATCH_MARGIN = 0x1p-7; // for rounding, and a ball's slop

typedef struct {
  double slowest, fastest; // spins
  bool aligned;
} Look;

typedef struct {
  // Lists suspects among the members from `*next` on, as many as fit, and moves that on.
  int (*scan)(const Batch *batch, const Watch *watch, size_t *next, Suspect *suspects);
  // Steps a batch that has rows, as if no member that goes by events had one. Their `elapsed` grows
  // by `span`, or follows the clock if that is below 0. Returns how many still move.
  size_t (*coast)(Batch *batch, double dt, double span);
  // Removes the members whose life is over, and returns how many of them were moving.
  size_t (*reap)(Batch *batch);
  void (*emit_sprites)(const Batch *batch, const Look *look, char *floats);
} ParticleKernel;

#endif
