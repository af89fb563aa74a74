// A ball among a terrain's pieces: what it touches, and how far it can go.
//
// Rounding is kept at bay by one length, the slack, some hundreds of times the rounding of any
// coordinate so far. A piece within the slack of the ball touches it, and a move is stopped only by
// a piece that it would sink a slack into. So a slide feels no seams, and a bounce does not find
// the surface that it is leaving. The radius is at least a few slacks, so that even a point is
// always plainly on one side of a line.
#ifndef SP_BALL_H
#define SP_BALL_H

#include "../route/arc.h"
#include "terrain.h"

typedef struct {
  const Terrain *terrain;
  const Piece *ground; // one more piece, or NULL
  Vec position;
  double radius, slack;
  double range;   // how far it may move before its slack must be fitted again
  int64_t effort; // what it may still spend, in tests of pieces and branches
} Ball;

// Makes the range at least `range`, and the slack enough for that range and its position.
INLINE void fit_slack(Ball *ball, double range) {
  ball->range = most(most(ball->range, range), 2 * (taxicab(ball->position) + ball->radius));
  ball->slack = ball->range * 0x1p-44;
  ball->radius = most(ball->radius, 8 * ball->slack);
}

INLINE double overhang(const Ball *ball) { return ball->slack / 16; }

INLINE Clearance measure(Ball *ball, const Piece *piece, Vec point) {
  ball->effort--;
  return clearance_from(piece, point, overhang(ball));
}

// Moves the ball by velocity * t + (0, fall) * t^2, until t is `limit` or it meets a piece.
// Returns t. The move must be within its range.
double sp_sweep(Ball *ball, Vec velocity, double fall, double limit);

typedef struct {
  const Piece *piece;
  Vec normal, centre; // as in a Clearance
  bool round;
  double gap; // negative where the ball sinks in
} Contact;

#define SQUARE_ON 1e-12 // the cosine below which a vector is taken to lie along a surface

INLINE Vec along_surface(Vec vector, Vec normal) {
  const Vec tangent = quarter_turn(normal);
  return times(tangent, dot(vector, tangent));
}

enum { MAX_CONTACTS = 16 };

typedef struct {
  int count;
  Contact at[MAX_CONTACTS];
} Contacts;

// Finds what the ball touches. A corner that does not stand out from a touching face is left out.
void sp_touch(Ball *ball, Contacts *contacts);

// Adds a round contact in place of any with that centre, unless a face hides it.
void sp_substitute(const Ball *ball, Contacts *contacts, const Contact *round);

// The contact with the least gap, or NULL.
const Contact *sp_deepest(const Contacts *contacts);

// The contact whose normal is most against the vector, or NULL if none is against it.
const Contact *sp_most_opposed(const Contacts *contacts, Vec vector);

// Whether it takes two of the contacts to hold that push, and they hold all of it.
bool sp_is_wedged(const Contacts *contacts, Vec push);

// The velocity nearest to `wish` that goes into none of the contacts.
Vec sp_allowed_motion(const Contacts *contacts, Vec wish);

// The shift nearest to `wish` that leaves the ball sunk into none of them; zero if there is none.
Vec sp_allowed_shift(const Ball *ball, const Contacts *contacts, Vec wish);

// Sets the ball exactly against what it touches, and finds those contacts. False if it is jammed.
bool sp_seat(Ball *ball, Contacts *contacts);

// Takes the ball out of all that it overlaps, the shortest way. From the very middle of a line, it
// goes to the side that `bias`, no longer than 1, points to.
void sp_push_out(Ball *ball, double true_radius, Vec bias);

#endif
