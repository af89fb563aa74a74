// A single route that goes by events: a stepper, with its past and a forecast of its future.
//
//   ROUTE_JOURNEY    a Journey
//   ROUTE_PIECES     its past pieces, and last the present one
//   ROUTE_CROSSINGS  its past crossings
//   ROUTE_FORECAST   the pieces to come, as far as they have been asked for
#ifndef SP_JOURNEY_H
#define SP_JOURNEY_H

#include "route.h"
#include "stepper.h"

// Of the pieces or crossings that are remembered, that are foreseen, and that one call makes.
constexpr int MAX_EVENTS = 1 << 16;
// Keeps a heap of overlapping shapes from stalling the game.
constexpr int64_t MAX_WORK = 1 << 25;
constexpr double HORIZON = 30;

static const Range CLOCK = {0, 1e50, .words = "a time"};
static const Range COUNT = {0, 0x1p62, "a whole number from 0", .whole = true};

// The events of the latest step are those after so many, up to so many.
typedef struct {
  double before, last;
} Latest;

typedef struct {
  Laws laws; // derived, but for `drag` and `max_time`
  double wind[3];
  Bearings bearings;
  double anchor; // of its sensors
  Latest impacts, crossings;
  double earliest,
      forgotten_crossings; // the first time that it remembers, and how many came before
  double changed;          // pieces from before this time were made under other laws
  double collides;         // 1 if it has a terrain
  double fixed;            // 1 if it only plays a saved path, which its pieces hold to the end
  double sensors[];        // the ids of those that it is in
} Journey;

INLINE Journey *journey_of(const Route *route) { return route->blocks[ROUTE_JOURNEY].data; }
INLINE Piece *pieces_of(const Route *route) { return route->blocks[ROUTE_PIECES].data; }
INLINE Crossing *crossings_of(const Route *route) { return route->blocks[ROUTE_CROSSINGS].data; }

INLINE int piece_count(const Route *route) {
  return (int)(route->blocks[ROUTE_PIECES].used / sizeof(Piece));
}
INLINE int crossing_count(const Route *route) {
  return (int)(route->blocks[ROUTE_CROSSINGS].used / sizeof(Crossing));
}
INLINE int sensor_count(const Route *route) {
  return (int)((route->blocks[ROUTE_JOURNEY].used - sizeof(Journey)) / sizeof(double));
}
INLINE Piece *present_piece(const Route *route) {
  return &pieces_of(route)[piece_count(route) - 1];
}

INLINE Stretch stretch_of(const Piece *piece, double drag, double end) {
  Stretch stretch = {{piece->start, .end = end}, drag};
  UNROLLED for (int a = 0; a < 3; a++) {
    stretch.arc.axis[a] =
        (ArcAxis){piece->position[a], piece->velocity[a], piece->acceleration[a] / 2};
  }
  return stretch;
}

INLINE void state_at_clock(const Route *route, double *position, double *velocity) {
  const Stretch stretch = stretch_of(present_piece(route), journey_of(route)->laws.drag, INFINITY);
  if (velocity || stretch.drag > 0) {
    const Stretch copy = stretch; // so that the usual case stays in registers
    sp_state_on(route, &copy, route->record.time, position, velocity);
  } else {
    position_on(route, &stretch.arc, route->record.time, position);
  }
}

// draft.c. A change is drafted beyond the used part of each block, and only then made, so that one
// which lacks room leaves the route as it was.
typedef struct {
  Route *route;
  Call *call;
  Stepper stepper;
  Sensed sensed;
  double clock;
  int pieces, crossings;             // how many each block holds with the new ones
  int oldest_piece, oldest_crossing; // that it is to keep
  int events_left;
} Draft;

// Starts from the route as it is. False if it lacks room, as for the rest of these.
[[nodiscard]] bool sp_open_draft(Draft *draft, Route *route, Call *call);
// Makes the stepper's piece the one after the present.
[[nodiscard]] bool sp_add_piece(Draft *draft);
// Goes on to the clock time `target`, which is `dt` off, or until it has done too much.
[[nodiscard]] bool sp_draft_time(Draft *draft, double target, double dt);
void sp_commit(const Draft *draft);

// A copy of the sensors that the route is in, in spare room, where there is space for `extra` more.
[[nodiscard]] bool sp_copy_sensed(Route *route, int extra, Sensed *sensed, Call *call);
// Notes a crossing in such a copy.
[[nodiscard]] bool sp_note_crossing(Route *route, Sensed *sensed, const Crossing *crossing,
                                    Call *call);

// launch.c
void sp_derive_laws(const Route *route, Journey *journey, double ground);
Status sp_begin_journey(Route *route, const RuleOptions *options, Call *call);
Status sp_launch_by_events(Route *route, const Launch *launch, Call *call);
Status sp_impulse_by_events(Route *route, const double *change, Call *call);
Status sp_set_wind(Route *route, const double *wind, Call *call);

// journey.c
Status sp_step_by_events(Route *route, Call *call);
Status sp_seek_by_events(Route *route, double t, Call *call);

// forecast.c. A piece to come, and the work that it took to find all up to it.
typedef struct {
  Piece piece;
  int64_t work;
} Foreseen;

// Gives the outlook its `future`, from the present piece on, and returns how many pieces that has
// in `count`. `ends` says whether the last of them goes on for ever.
Status sp_foresee(Route *route, double until, double impact, Outlook *outlook, bool *ends,
                  Call *call);

// outlook.c
int sp_pieces_by(const Route *route, double t); // how many of its own have started by then
Status sp_route_crossings(void *self, Call *call);
Status sp_route_crossing(void *self, Call *call);
Status sp_route_crossing_count(void *self, Call *call);

// save.c
void sp_archive_journey(void *self, Archive *archive);
// Whether all of its journey, pieces and crossings are within the ranges that loading takes.
bool sp_fits_saved_form(const Route *route);
Status sp_restore_journey(Route *route, Call *call);

#endif
