// A ball among a terrain's primitives: what it touches, and how far it can go.
//
// Rounding is kept at bay by one length, the slop, some hundreds of times the rounding of any
// coordinate so far. A primitive within the slop of the ball touches it, and a move is stopped only
// by a primitive that it would sink a slop into. So a slide feels no seams, and a bounce does not
// find the surface that it is leaving. The radius is at least a few slops, so that even a point is
// always plainly on one side of a line.
#ifndef SP_BALL_H
#define SP_BALL_H

#include "../terrain/terrain.h"
#include "arc.h"

typedef struct {
  const Terrain *terrain;
  const Primitive *ground; // one more primitive, or nullptr
  Vec position;
  double radius, slop;
  double range;   // how far it may move before its slop must be fitted again
  int64_t budget; // what it may still spend, in tests of primitives and subtrees
} Ball;

// Makes the range at least `range`, and the slop enough for that range and its position.
INLINE void fit_slop(Ball *ball, double range) {
  ball->range = max(max(ball->range, range), 2 * (l1_norm(ball->position) + ball->radius));
  ball->slop = ball->range * 0x1p-44;
  ball->radius = max(ball->radius, 8 * ball->slop);
}

INLINE bool is_obstacle(const Primitive *primitive) {
  return primitive->shape != PRIMITIVE_POLYGON && primitive->role != ROLE_SENSOR;
}

INLINE double overhang(const Ball *ball) { return ball->slop / 16; }

INLINE Clearance measure(Ball *ball, const Primitive *primitive, Vec point) {
  ball->budget--;
  return clearance_from(primitive, point, overhang(ball));
}

// Moves the ball by velocity * t + (0, fall) * t^2, until t is `limit` or it meets a primitive.
// Returns t. The move must be within its range.
double sp_sweep(Ball *ball, Vec velocity, double fall, double limit);

typedef struct {
  const Primitive *primitive;
  Vec normal, centre; // as in a Clearance
  bool round;
  double gap; // negative where the ball sinks in
} BallContact;

// The cosine below which a vector is taken to lie along a surface.
constexpr double SQUARE_ON = 1e-12;

INLINE Vec along_surface(Vec vector, Vec normal) {
  const Vec tangent = perp(normal);
  return scale(tangent, dot(vector, tangent));
}

constexpr int MAX_CONTACTS = 16;

typedef struct {
  int count;
  BallContact at[MAX_CONTACTS];
} Manifold;

// Finds what the ball touches. A corner that does not stand out from a touching face is left out.
void sp_touch(Ball *ball, Manifold *contacts);

// Adds a round contact in place of any with that centre, unless a face hides it.
void sp_substitute(const Ball *ball, Manifold *contacts, const BallContact *round);

// The contact with the least gap, or nullptr.
const BallContact *sp_deepest(const Manifold *contacts);

// The contact whose normal is most against the vector, or nullptr if none is against it.
const BallContact *sp_most_opposed(const Manifold *contacts, Vec vector);

// Whether it takes two of the contacts to hold that push, and they hold all of it.
bool sp_is_wedged(const Manifold *contacts, Vec push);

// The velocity nearest to `wish` that goes into none of the contacts.
Vec sp_allowed_motion(const Manifold *contacts, Vec wish);

// The shift nearest to `wish` that leaves the ball sunk into none of them; zero if there is none.
Vec sp_allowed_shift(const Ball *ball, const Manifold *contacts, Vec wish);

// Sets the ball exactly against what it touches, and finds those contacts. False if it is jammed.
bool sp_depenetrate(Ball *ball, Manifold *contacts);

// Takes the ball out of all that it overlaps, the shortest way. From the very middle of a line, it
// goes to the side that `bias`, no longer than 1, points to.
void sp_push_out(Ball *ball, double true_radius, Vec bias);

#endif
