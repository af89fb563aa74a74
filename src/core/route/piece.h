// A route that is not in closed form goes from event to event. Its whole state is the piece that it
// is on, and the next piece follows from that one, the laws and the terrain as it is then.
#ifndef SP_PIECE_H
#define SP_PIECE_H

#include "../terrain/ball.h"

// Shapes are met in a plane. From the side that is x and y. From above, or with no terrain, it is
// the level plane, and the ball bounces on the ground along the remaining axis.
typedef struct {
  const Terrain *terrain; // or nullptr
  int height;             // that remaining axis, or 0 from the side
  int across;             // the plane's second axis
  double up;              // its sign on the axis that is up
  double ground, level;   // on that axis: the ground, and where the centre rests on it
  double pull[3];         // gravity and wind
  double drag, radius, min_hop, max_time;
  Material material;
} Laws;

// How it moves in the plane. One that is cut short has stopped for good.
enum : int { FREE, SLIDING, RESTING, CUT_SHORT };

// What happens at a piece's `limit`.
enum : int { GOES_ON, STOPS, LEAVES_FACE, LANDS, RUNS_OUT };

// Whether it is held by a moving shape: one that stood still meanwhile, or one that carries it.
enum : int { UNMOVED, LEANING, RIDING };

// A flight, a slide or a rest, under one steady acceleration and drag.
typedef struct {
  double start, position[3], velocity[3], acceleration[3];
  double duration; // until its limit or a still shape, whichever is first; it may be 0

  // How many impacts there have been. If the piece starts with one, the rest describes it.
  double impacts, speed, id, normal[3];

  double mode, limit, ending, carriage;
  double smooth;        // 1 if it only continues the piece before, as over a seam
  double range;         // the ball's
  double support, part; // the id and part of the primitive that holds it up
  double digest;        // 48 bits of that primitive's
  Vec facet;            // the normal that it slides on, if that is a round part; or zero
  double repeats;       // events at this instant
  double beats, jaw;    // impacts in quick succession, to and fro; the id of the latest
} Piece;

INLINE Vec in_plane(const Laws *laws, const double *vector) {
  return (Vec){vector[0], vector[laws->across]};
}

INLINE Path path_of(const Laws *laws, const Piece *piece) {
  return (Path){in_plane(laws, piece->position), in_plane(laws, piece->velocity),
                in_plane(laws, piece->acceleration), laws->drag};
}

INLINE bool is_at_rest(const Piece *piece) {
  const double *v = piece->velocity, *a = piece->acceleration;
  return fabs(v[0]) + fabs(v[1]) + fabs(v[2]) + fabs(a[0]) + fabs(a[1]) + fabs(a[2]) == 0;
}

INLINE double digest_bits(const Primitive *primitive) {
  return (double)(int64_t)(primitive->digest >> 16) + 0.5 * primitive->moving;
}

// Makes it the rest of itself, from `t` seconds in.
void sp_skip(const Laws *laws, Piece *piece, double t);

// A ball with all that the laws say. `ground` is room for the primitive that stands for the ground.
Ball sp_ball_for(const Laws *laws, const Piece *piece, double lag, Primitive *ground);

// The primitive that the piece names as its support, or nullptr.
const Primitive *sp_support_of(const Ball *ball, const Piece *piece);

// When the ball on that piece first meets a still shape after `from`, or else its limit.
double sp_duration_from(const Laws *laws, const Piece *piece, Ball *ball, double from);

// The circumstances of an event.
typedef struct {
  double lag;   // as a ball's; 0 afterwards if it was crushed
  bool sudden;  // the ball or the terrain has just been changed, so it may be inside shapes
  int64_t work; // is added to
} Moment;

// Makes a piece that has been skipped to an event into the piece that starts there. `ending` is
// what is due by its own motion.
void sp_next_piece(const Laws *laws, Piece *piece, int ending, Moment *moment);

#endif
