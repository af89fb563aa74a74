// Takes a piece through time, in a terrain that may change. It allocates nothing and keeps no past.
#ifndef SP_STEPPER_H
#define SP_STEPPER_H

#include "piece.h"

// Where a route is on its piece, and what it has seen of its terrain.
typedef struct {
  double elapsed;       // the clock less the piece's start, without the clock's rounding
  double lag;           // how much of the terrain's latest step it has still to go through
  double steps;         // the terrain's
  double still, moving; // the terrain's revisions
} Bearings;

// In place of a `still` revision: the piece must be checked; it must end at the clock.
constexpr double UNCHECKED = -1;
constexpr double OUTDATED = -2;

typedef struct {
  const Laws *laws;
  Piece piece;
  Bearings bearings;
  bool due;     // the piece ends at the clock, because something has changed
  bool exposed; // a moving shape may have been put on it
  int64_t work;
} Stepper;

// Bearings for a route that starts now, in which the terrain's latest step is over.
Bearings sp_bearings_now(const Terrain *terrain);

// Whether the still shapes are as the route last saw them, and no other holds it.
INLINE bool is_undisturbed(const Terrain *terrain, const Piece *piece, const Bearings *bearings) {
  if (!terrain) return bearings->still >= 0;
  return bearings->still == still_revision(terrain) && piece->carriage == UNMOVED;
}

// How much of the terrain's latest step a route with those bearings has still to go through.
INLINE double lag_owed(const Terrain *terrain, const Bearings *seen) {
  return !terrain->roots[MOVING] ? 0 : terrain->steps != seen->steps ? terrain->dt : seen->lag;
}

// A route may take the terrain's step in parts, whose sum is then off by rounding.
INLINE bool outlasts_lag(double dt, double lag) { return lag > 0 && dt > lag * (1 + 1e-9); }
INLINE double span_within_lag(double dt, double lag) {
  return lag > 0 && dt > lag * (1 - 1e-9) ? lag : dt;
}

// False only if no edit of the still shapes since that revision touches the rest of the piece.
bool sp_may_be_touched(const Laws *laws, const Piece *piece, double elapsed, double revision);

// If it is plain that nothing happens in the `dt` up to the clock time `until`, brings the bearings
// there, as sp_review and sp_take_event would.
bool sp_coast(const Laws *laws, const Piece *piece, Bearings *bearings, double until, double dt);

typedef enum : int {
  STANDING,  // shapes stand where they are, as for a question about the future
  MOVING_ON, // they go through the terrain's latest step, as far as the route has not
  ARRIVED,   // the same; but if that is over, they still have its velocity
} Shapes;

// Brings the piece and the bearings up to date with the terrain. Unless a change touches the rest
// of the piece, no bit of the piece changes.
void sp_review(Stepper *stepper, Shapes shapes);

typedef struct {
  bool happens;
  double time;  // on the piece; if nothing happens, that of `until`
  double extra; // for a shape in motion, that time from `elapsed` on, which is more exact; or -1
  double range; // that the ball needs
} NextEvent;

// The next event up to the clock time `until`, which is `span` seconds off. While there is `lag`,
// the span must be no longer than that.
NextEvent sp_next_event(Stepper *stepper, double until, double span);

// Goes on to that event and the piece that starts there, or else to `until`. Returns the span left.
double sp_take_event(Stepper *stepper, NextEvent event, double until, double span);

// A ball that goes into a sensor, or is clear of it.
typedef struct {
  double time, id, entering;
  double elapsed; // on its piece
} Crossing;

// The ids of the sensors that a ball is in, and the time on its piece of the latest crossing, or 0.
typedef struct {
  double *ids;
  int count;
  double anchor;
} Sensed;

// The first crossing between two times on the piece, if there is one. `lag` is that at `from`.
bool sp_next_crossing(const Laws *laws, const Piece *piece, const Sensed *sensed, double from,
                      double to, double lag, Crossing *crossing, int64_t *work);

// Notes the crossing, for which `ids` must have room.
void sp_cross(Sensed *sensed, const Crossing *crossing);

#endif
