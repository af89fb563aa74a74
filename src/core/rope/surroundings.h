// The outline of the terrain about an island, with flush edges merged and their corners found.
#ifndef SP_SURROUNDINGS_H
#define SP_SURROUNDINGS_H

#include "island.h"

typedef struct {
  AABB bounds;
  Vec start, normal, along;
  double length, friction;
} FlatFace;

// A convex corner, or a circle. Its normals n are those with n.arriving >= 0 and n.leaving <= 0.
typedef struct {
  AABB bounds;
  Vec centre, arriving, leaving;
  double radius, friction;
} Corner;

struct Surroundings {
  int face_count, corner_count;
  FlatFace *faces;
  Corner *corners;
  int *near_faces, *near_corners; // room for an index of each
};

// Finds all that meets the box, and maybe more. Which more depends only on the box, so a rope's
// bits do not depend on what it has cached. Null for want of room.
const Surroundings *sp_surroundings(Island *island, AABB box);

#endif
