// What the files that work out one event share. The ball is set against what it touches, bounces
// until it goes into none of that, and then flies, slides or rests.
#ifndef SP_EVENT_H
#define SP_EVENT_H

#include "piece.h"

// The share of its speed, across a surface, that is put down to rounding.
constexpr double GRAZING = 1e-9;

// On a shape that turns, a ball never lies still: it makes hops of this many seconds, too low to
// see. Those are swept like any flight, so it cannot sink in.
constexpr double TURNING_HOP = 1.0 / 240;

typedef struct {
  const Laws *laws;
  Piece *piece; // it holds what came before, until it is planned
  Ball ball;
  Vec velocity;
  double floor_grip; // how fast the level ground slows it, if it lies on that
  bool deflected;
  bool struck; // the piece has its impact
  Manifold contacts;
} Event;

#define EACH_CONTACT(contact, event)                                                               \
  for (const BallContact *contact = (event)->contacts.at;                                          \
       (contact) < (event)->contacts.at + (event)->contacts.count; (contact)++)

INLINE void deflect(Event *event, Vec velocity) {
  event->velocity = velocity;
  event->deflected = true;
}

INLINE double own_or(double own, double inherited) { return own < 0 ? inherited : own; }

INLINE double slide_friction_at(const Event *event, const BallContact *contact) {
  return own_or(contact->primitive->material.slide_friction, event->laws->material.slide_friction);
}

// All that speeds it up in the plane, as one who moves at `frame` sees it, but drag on their
// difference.
INLINE Vec pull_on(const Event *event, Vec frame) {
  const Vec pull = mul_add(in_plane(event->laws, event->laws->pull), frame, -event->laws->drag);
  if (event->floor_grip == 0 || l1_norm(event->velocity) == 0) return pull;
  return mul_add(pull, normalize(event->velocity), -event->floor_grip);
}

INLINE double pressure_on(const Event *event, const BallContact *contact) {
  return -dot(pull_on(event, contact->velocity), contact->normal);
}

INLINE Vec velocity_over(const Event *event, const BallContact *contact) {
  return sub(event->velocity, contact->velocity);
}

// Whether that speed could come from rounding: from a fall through the slop, or a skew normal.
INLINE bool is_negligible(const Event *event, double speed) {
  const double pull = l1_norm(in_plane(event->laws, event->laws->pull));
  return speed <= GRAZING * l1_norm(event->velocity) ||
         speed * speed <= 8 * pull * event->ball.slop;
}

INLINE bool grazes(const Event *event, const BallContact *contact) {
  return is_negligible(event, fabs(dot(velocity_over(event, contact), contact->normal)));
}

// The allowance keeps a hop of exactly `min_hop`.
INLINE bool hop_is_short(const Event *event, double speed, double pressure) {
  return 2 * speed < event->laws->min_hop * pressure * (1 - 1e-12);
}

// bounce.c. Sets the ball's height and its grip on the level ground, with any impact there.
void sp_meet_ground(Event *event, bool lands);
// Lets a ball that lay on a shape keep up with a change in that shape's velocity.
void sp_keep_up(Event *event);
typedef enum : int { CLEAR, MORE_IMPACTS, CRUSHED } Outcome;
Outcome sp_bounce(Event *event);

// plan.c. Turns the velocity from one facet of a round support to the next, if it `leaves` it.
void sp_resume_facet(Event *event, bool leaves);
// Gives the piece its motion in the plane, and a limit.
void sp_plan(Event *event);
void sp_plan_rest(Event *event);

#endif
