// The outline of the terrain about an island, with flush edges merged and their corners found.
// A moving shape's is where it is after the terrain's latest step.
#ifndef SP_SURROUNDINGS_H
#define SP_SURROUNDINGS_H

#include "island.h"

// What faces and corners have alike.
typedef struct {
  AABB bounds; // of all that it covered in the terrain's latest step
  double friction;
  int body; // or 0
  bool one_way;
} Feature;

typedef struct {
  Feature feature;
  Pair normal, along;
  double offset, from, to; // dot(normal, p) on it; dot(along, p) at its ends
} FlatFace;

// A convex corner, or a circle. Its normals n are those with n.arriving >= 0 and n.leaving <= 0.
typedef struct {
  Feature feature;
  Pair centre, arriving, leaving;
  double radius;
} Corner;

struct Surroundings {
  int face_count, corner_count;
  FlatFace *faces;
  Corner *corners;
};

// Finds all that meets the box, and maybe more. Which more depends only on the box, so a rope's
// bits do not depend on what it has cached. Null for want of room.
const Surroundings *sp_surroundings(Island *island, AABB box);

// Takes a point at some moment to where it would be after the terrain's latest step, if it went
// along with a body.
typedef struct {
  Pair from, to;
  Pair rotation; // a cosine and a sine
} BodyMap;

// At that share of the rope's step.
BodyMap sp_body_map(const RopeStep *step, int body, double progress);

INLINE Pair rotated(Pair v, Pair rotation) {
  return v * both_x(rotation) + perp(v) * both_y(rotation);
}
INLINE Pair unrotated(Pair v, Pair rotation) {
  return v * both_x(rotation) - perp(v) * both_y(rotation);
}
INLINE Pair mapped(const BodyMap *map, Pair point) {
  return map->to + rotated(point - map->from, map->rotation);
}

// What a point is in at the start of the substep.
Embedding sp_embedding_at(const Island *island, Pair point);

#endif
