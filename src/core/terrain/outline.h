// The outline of a terrain's shapes: their boundaries, without what is buried in a neighbour.
//
// Solids bury solids, lines and one-way shapes. One-way shapes bury only each other. A shape that
// moved in the latest step neither buries nor is buried, and sensors have no part in any of this.
#ifndef SP_OUTLINE_H
#define SP_OUTLINE_H

#include "terrain.h"

// Faces are flush if they are within this share of their coordinates, plus their length up to
// FLUSH_SIZE.
constexpr double FLUSH = 0x1p-40;
constexpr double FLUSH_SIZE = 1024;

typedef struct {
  Vec a, b;      // a face's ends, in the world after the latest step; a circle's centre, twice
  Vec normal;    // a face's outward unit normal, which is perp(normalize(b - a)); zero for a circle
  double radius; // of a circle (may be 0), else 0
  double slide_friction; // the shape's own, or negative
  bool one_way;
  int body; // 0 if it did not move in the latest step; else for sp_motion_of, until the next edit
} Edge;

// The exposed faces and circles whose bounds meet the box; for a moving shape, the bounds that they
// swept. Stores up to `capacity`, and returns how many there are.
int sp_outline_in(const Terrain *terrain, AABB box, Edge *edges, int capacity);

// Whether the point is inside a solid box, circle or polygon, or on the seam between flush ones.
bool sp_is_solid_at(const Terrain *terrain, Vec point);

// A hash of the geometry and materials of the shapes that meet the box, but not of their ids, nor
// of sensors. It is 0 if there are none.
uint64_t sp_digest_in(const Terrain *terrain, AABB box);

// During the latest step, the terrain's `steps`th, the place went in a straight line, and the shape
// turned about it at a steady rate, by the difference of these angles.
typedef struct {
  Pose before, after;
  double dt;
} BodyMotion;

BodyMotion sp_motion_of(const Terrain *terrain, int body);

#endif
