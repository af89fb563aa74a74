#include "stepper.h"

#include "../terrain/sweep.h"

Bearings sp_bearings_now(const Terrain *terrain) {
  if (!terrain) return (Bearings){};
  return (Bearings){.steps = terrain->steps,
                    .still = still_revision(terrain),
                    .moving = moving_revision(terrain)};
}

static Piece piece_at_clock(const Stepper *stepper) {
  Piece piece = stepper->piece;
  sp_skip(stepper->laws, &piece, stepper->bearings.elapsed);
  return piece;
}

bool sp_may_be_touched(const Laws *laws, const Piece *piece, double elapsed, double revision) {
  if (revision == UNCHECKED || l1_norm(piece->facet) > 0) return true;
  const Path whole = path_of(laws, piece), rest = path_after(&whole, elapsed);
  const AABB bounds = sp_path_aabb(&rest, max(piece->duration - elapsed, 0));
  return sp_may_have_changed(laws->terrain, revision,
                             aabb_grown(bounds, laws->radius + piece->range * 0x1p-36));
}

static bool still_rests(Stepper *stepper, const Ball *ball) {
  const Laws *laws = stepper->laws;
  Piece trial = piece_at_clock(stepper);
  Moment moment = {stepper->bearings.lag, .sudden = true};
  sp_next_piece(laws, &trial, GOES_ON, &moment);
  stepper->work += moment.work;
  return trial.mode == RESTING && trial.carriage == UNMOVED && trial.id == 0 &&
         l1_norm(sub(in_plane(laws, trial.position), ball->position)) <= 4 * ball->slop;
}

// Whether the piece can go on from the clock. If so, it ends where it now meets a still shape.
static bool holds_up(Stepper *stepper) {
  const Laws *laws = stepper->laws;
  Piece *piece = &stepper->piece;
  const double elapsed = stepper->bearings.elapsed;
  if (elapsed > piece->limit) return false;
  Primitive ground;
  Ball ball = sp_ball_for(laws, piece, stepper->bearings.lag, &ground);
  if (piece->mode == RESTING) return still_rests(stepper, &ball);
  if (piece->mode == SLIDING) {
    const Primitive *support = sp_support_of(&ball, piece);
    if (!support || digest_bits(support) != piece->digest) return false;
  }
  const Path path = path_of(laws, piece);
  ball.position = path_after(&path, elapsed).position;
  Manifold contacts;
  const bool embedded = sp_is_embedded(&ball, &contacts);
  if (!embedded) piece->duration = sp_duration_from(laws, piece, &ball, elapsed);
  stepper->work += ball.work;
  return !embedded;
}

void sp_review(Stepper *stepper, Shapes shapes) {
  const Terrain *terrain = stepper->laws->terrain;
  const Piece *piece = &stepper->piece;
  const Bearings seen = stepper->bearings;
  Bearings *now = &stepper->bearings;
  *now = sp_bearings_now(terrain);
  now->elapsed = seen.elapsed;
  stepper->due = seen.still == OUTDATED && piece->mode != CUT_SHORT;
  if (!terrain || piece->mode == CUT_SHORT) return;

  const bool moved = now->steps != seen.steps || now->moving != seen.moving;
  const double owed = lag_owed(terrain, &seen);
  now->lag = shapes == STANDING ? 0 : owed;
  if (shapes == ARRIVED && terrain->roots[MOVING]) now->lag = max(owed, DBL_MIN);
  if (piece->carriage != UNMOVED) {
    stepper->due |= moved || (piece->carriage == RIDING && now->lag == 0);
  }
  stepper->exposed = moved || owed > now->lag;
  if (!stepper->due && now->still != seen.still &&
      sp_may_be_touched(stepper->laws, piece, now->elapsed, seen.still)) {
    stepper->due = !holds_up(stepper);
  }
}

// Most routes are nowhere near a moving shape, and this is quicker than a sweep.
INLINE bool is_near_moving(const Laws *laws, const Piece *piece, double from, double to) {
  const Path whole = path_of(laws, piece), path = path_after(&whole, from);
  const double span = max(to - from, 0);
  const double reach = span * (l1_norm(path.velocity) + span * l1_norm(path.acceleration));
  return meets_moving(laws->terrain,
                      aabb_around(path.position, reach + laws->radius + piece->range * 0x1p-36));
}

INLINE double time_reached(const Piece *piece, const Bearings *bearings, double until,
                           double span) {
  const double time = bearings->lag > 0 ? bearings->elapsed + span : until - piece->start;
  return clamp(time, 0, piece->duration);
}

bool sp_coast(const Laws *laws, const Piece *piece, Bearings *bearings, double until, double dt) {
  const Terrain *terrain = laws->terrain;
  if (piece->start + piece->duration <= until || !is_undisturbed(terrain, piece, bearings)) {
    return false;
  }
  const bool moves = terrain && terrain->roots[MOVING];
  if (moves && (terrain->steps == bearings->steps || terrain->dt != dt)) return false;
  const double elapsed =
      time_reached(piece, &(Bearings){bearings->elapsed, .lag = moves ? dt : 0}, until, dt);
  if (moves && is_near_moving(laws, piece, bearings->elapsed, elapsed)) return false;
  *bearings = sp_bearings_now(terrain);
  bearings->elapsed = elapsed;
  return true;
}

static void meet_moving(Stepper *stepper, NextEvent *event, double span) {
  const Laws *laws = stepper->laws;
  const double elapsed = stepper->bearings.elapsed, lag = stepper->bearings.lag;
  Primitive ground;
  Ball ball = sp_ball_for(laws, &stepper->piece, lag, &ground);
  const Path whole = path_of(laws, &stepper->piece), rest = path_after(&whole, elapsed);
  ball.position = rest.position;
  Manifold contacts;
  if (stepper->exposed && sp_is_embedded(&ball, &contacts)) {
    stepper->due = true;
    *event = (NextEvent){true, elapsed, .extra = 0};
    return;
  }
  Sweep sweep = lag > 0
                    ? sweep_along(&ball, &rest, 0, event->happens ? event->time - elapsed : span)
                    : sweep_along(&ball, &whole, elapsed, event->time);
  const double touch = sp_sweep(&sweep, MOVING);
  stepper->work += ball.work;
  if (isinf(touch)) return;
  *event = lag > 0 ? (NextEvent){true, elapsed + touch, touch, ball.range}
                   : (NextEvent){true, touch, .extra = -1};
}

NextEvent sp_next_event(Stepper *stepper, double until, double span) {
  const Piece *piece = &stepper->piece;
  const Bearings *bearings = &stepper->bearings;
  if (stepper->due) return (NextEvent){true, bearings->elapsed, .extra = 0};
  // By the clock, so that no frame rate changes which step an event belongs to.
  const bool ends = piece->duration < NEVER && piece->start + piece->duration <= until;
  NextEvent event = {ends, ends ? piece->duration : time_reached(piece, bearings, until, span),
                     .extra = -1};
  const Terrain *terrain = stepper->laws->terrain;
  if (terrain && terrain->roots[MOVING] && piece->mode != CUT_SHORT &&
      (span > 0 || bearings->lag == 0) && event.time >= bearings->elapsed &&
      is_near_moving(stepper->laws, piece, bearings->elapsed, event.time)) {
    meet_moving(stepper, &event, span);
  }
  return event;
}

double sp_take_event(Stepper *stepper, NextEvent event, double until, double span) {
  Piece *piece = &stepper->piece;
  Bearings *bearings = &stepper->bearings;
  const double passed = !event.happens     ? span
                        : event.extra >= 0 ? event.extra
                                           : clamp(event.time - bearings->elapsed, 0, span);
  // An event at the very end of the motion still belongs to it.
  if (bearings->lag > 0) bearings->lag = max(bearings->lag - passed, event.happens ? DBL_MIN : 0);
  if (!event.happens) {
    bearings->elapsed = event.time;
    return 0;
  }
  const bool by_itself = event.extra < 0 && event.time == piece->limit;
  const int ending = by_itself ? (int)piece->ending : GOES_ON;
  sp_skip(stepper->laws, piece, event.extra >= 0 ? bearings->elapsed : event.time);
  if (event.extra > 0) sp_skip(stepper->laws, piece, event.extra);
  piece->start = min(piece->start, until);
  piece->range = max(piece->range, event.range);
  Moment moment = {bearings->lag, stepper->due, stepper->work};
  sp_next_piece(stepper->laws, piece, ending, &moment);
  piece->start = min(piece->start, until);
  bearings->elapsed = 0;
  bearings->lag = moment.lag;
  stepper->work = moment.work;
  stepper->due = stepper->exposed = false;
  return max(span - passed, 0);
}
