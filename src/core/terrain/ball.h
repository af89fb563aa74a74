// A ball among a terrain's primitives: what it touches, and how far it can go.
//
// Rounding is kept at bay by one length, the slop, some hundreds of times the rounding of any
// coordinate so far. A primitive within the slop of the ball touches it, and a move is stopped only
// by a primitive that it would sink a slop into. So a slide feels no seams, and a bounce does not
// find the surface that it is leaving. The radius is at least a few slops, so that even a point is
// always plainly on one side of a line.
#ifndef SP_BALL_H
#define SP_BALL_H

#include "../math/drag.h"
#include "terrain.h"

typedef struct {
  const Terrain *terrain;
  const Primitive *ground; // one more primitive, or nullptr
  Vec position;
  double true_radius, radius, slop;
  double range; // how far it may move before its slop must be fitted again
  double up;    // the y of the unit vector; 0 makes one-way shapes plain walls
  double lag;   // moving shapes are this many seconds short of where they stand; 0 stops them
  int64_t work; // how many primitives and tree nodes it has tested
} Ball;

// Makes the range at least `range`, and the slop enough for that range and its position.
INLINE void fit_slop(Ball *ball, double range) {
  ball->range = max(max(ball->range, range), 2 * (l1_norm(ball->position) + ball->true_radius));
  ball->slop = ball->range * 0x1p-44;
  ball->radius = max(ball->true_radius, 8 * ball->slop);
}

INLINE double overhang(const Ball *ball) { return ball->slop / 16; }

// A centre that is nearer a line than this is on neither side of it.
INLINE double doubt(const Ball *ball) { return ball->slop / 32; }

INLINE bool is_in_motion(const Ball *ball, const Primitive *primitive) {
  return UNLIKELY(primitive->moving) && ball->lag > 0;
}

INLINE bool is_one_way(const Ball *ball, const Primitive *primitive) {
  return UNLIKELY(primitive->role == ROLE_ONE_WAY) && ball->up != 0;
}

INLINE bool is_wall(const Ball *ball, const Primitive *primitive) {
  return primitive->role != ROLE_SENSOR && !is_one_way(ball, primitive);
}

// Where a point that rides on a moving primitive ends up, and how it turns on the way.
typedef struct {
  Vec point, turn;
} Carried;

Carried sp_carry(const Ball *ball, const Primitive *primitive, Vec point);
Clearance sp_measure_moving(const Ball *ball, const Primitive *primitive, Vec point);

INLINE Clearance measure(Ball *ball, const Primitive *primitive, Vec point) {
  ball->work++;
  if (is_in_motion(ball, primitive)) return sp_measure_moving(ball, primitive, point);
  return clearance_from(primitive, point, overhang(ball));
}

// As sp_holds, at the ball's moment.
bool sp_encloses(Ball *ball, const Primitive *primitive, Vec point);

// Whether a one-way primitive that the ball touches is under it. That may turn the normal over.
bool sp_is_underfoot(Ball *ball, const Primitive *primitive, Clearance *near);

typedef struct {
  const Primitive *primitive;
  Vec normal, centre; // as in a Clearance
  bool round;
  bool facet;   // it stands for a flat drawn about the round part
  double gap;   // negative where the ball sinks in
  Vec velocity; // of a ball that would ride along
  double spin;
  double lift; // how much the user of this has added to that velocity, along the normal
} BallContact;

// Shapes that are moved together have velocities that differ by rounding.
INLINE bool move_alike(const BallContact *a, const BallContact *b) {
  return l1_norm(sub(a->velocity, b->velocity)) <= 1e-9 * l1_norm(a->velocity);
}

// Its contact with that primitive, however far off that is.
BallContact sp_contact_with(Ball *ball, const Primitive *primitive);

// The cosine below which a vector is taken to lie along a surface.
constexpr double SQUARE_ON = 1e-12;

INLINE Vec along_surface(Vec vector, Vec normal) {
  const Vec tangent = perp(normal);
  return scale(tangent, dot(vector, tangent));
}

constexpr int MAX_CONTACTS = 16;

typedef struct {
  const Primitive *polygon; // a wall that the centre is inside, if that was asked
  int count;
  BallContact at[MAX_CONTACTS];
} Manifold;

// Finds what the ball touches. A corner that does not stand out from a touching face is left out.
void sp_touch(Ball *ball, Manifold *contacts);

// The same, for a ball that may have been put anywhere. Says whether it is inside a wall, or on one
// of no thickness, by more than depenetration can undo.
bool sp_is_embedded(Ball *ball, Manifold *contacts);

// Adds a round contact in place of any with that centre, unless a face hides it.
void sp_substitute(const Ball *ball, Manifold *contacts, const BallContact *round);

// The contact with the least gap, or nullptr.
const BallContact *sp_deepest(const Manifold *contacts);

// The contact whose normal is most against the vector, or nullptr if none is against it.
const BallContact *sp_most_opposed(const Manifold *contacts, Vec vector);

// Whether it takes two of the contacts to hold that push, and they hold all of it.
bool sp_is_wedged(const Manifold *contacts, Vec push);

// The contact that a ball with this velocity goes into fastest, or nullptr.
const BallContact *sp_most_approached(const Manifold *contacts, Vec velocity);

// Makes the velocity the nearest that goes into none of the contacts. False if they crush it.
bool sp_allow_motion(const Manifold *contacts, Vec *velocity);

// The shift nearest to `wish` that leaves the ball sunk into none of them; zero if there is none.
Vec sp_allowed_shift(const Ball *ball, const Manifold *contacts, Vec wish);

// Sets the ball exactly against what it touches, and finds those contacts. False if it is jammed.
bool sp_depenetrate(Ball *ball, Manifold *contacts);

// Takes the ball out of all the walls that it overlaps, the shortest way. From the very middle of a
// line, it goes to the side that `bias`, no longer than 1, points to. A ball that is `crushed`
// passes through nothing still, if it has another way.
void sp_push_out(Ball *ball, Vec bias, bool crushed);

#endif
