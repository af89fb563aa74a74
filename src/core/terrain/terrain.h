// Shapes in the plane, and the way to find those near a place.
#ifndef SP_TERRAIN_H
#define SP_TERRAIN_H

#include "../math/quad.h"
#include "../object/class.h"
#include "primitive.h"

constexpr int MAX_PIECES = 1 << 22;
constexpr int PART_BITS = 22;
constexpr int KEY_DIGITS = 96;

static const Range SLIDE_FRICTION = {0, LARGEST, "a number from 0 to 1e15, or math.huge",
                                     .infinity = INFINITY};

// Leads to a subtree of the index, which index.c describes: 0 to nothing, n to node n - 1, and -n
// to primitive n - 1.
typedef int32_t Link;

typedef struct {
  Quad x[2], y[2]; // the low and high bounds of each child; inside out where there is none
  Link child[4];
  int32_t digit; // of the key, which chooses the child
} TreeNode;

// A shape that moved in the latest step, or is to move in the next.
typedef struct {
  double id;
  Pose before; // the latest step
  Pose goal;   // of the next
  // Derived: the first of its primitives, and its motion during the latest step.
  int first;
  Vec velocity;
  double spin;
} Body;

// A shape came to these bounds, or left them, when the still shapes had this revision.
typedef struct {
  AABB bounds;
  double revision;
} Edit;

constexpr int EDITS_KEPT = 32;

enum : int { TERRAIN_PRIMITIVES, TERRAIN_TREE, TERRAIN_BODIES, TERRAIN_EDITS, TERRAIN_BLOCKS };

// Moving shapes have a tree of their own, so what they cost does not depend on the rest.
enum : int { STILL, MOVING };

struct Terrain {
  Object head;
  Block blocks[TERRAIN_BLOCKS]; // the primitives are in order of id, removed ones among them
  double last_id;
  double up;             // the y of the unit vector
  double steps, dt;      // how many steps it has taken, and the length of the latest
  int count;             // of the primitives that are not removed
  int polygons, sensors; // how many of them are the inside of a polygon; are part of a sensor
  Link roots[2], free_node;
  AABB moving_bounds;  // hold all that the moving tree does
  uint64_t digests[2]; // of the primitives in each tree
  uint64_t edits;      // how many there have been; the latest are kept in a ring
  bool outlined;       // some primitive may have an `exposure`
};

// A whole number below 2^48 that changes at every edit and move. It is a hash of the present
// shapes, so it also holds across saving and loading, and tells apart what `copy_from` brings in.
INLINE double terrain_revision(const Terrain *terrain) {
  return (double)(int64_t)((terrain->digests[STILL] + 3 * terrain->digests[MOVING]) >> 16);
}

// The same, of the shapes that did not move in the latest step.
INLINE double still_revision(const Terrain *terrain) {
  return (double)(int64_t)(terrain->digests[STILL] >> 16);
}

INLINE double moving_revision(const Terrain *terrain) {
  return (double)(int64_t)(terrain->digests[MOVING] >> 16);
}

// False only if the still shapes that meet the bounds are those of that `still_revision`.
bool sp_may_have_changed(const Terrain *terrain, double revision, AABB bounds);

INLINE Primitive *primitives_of(const Terrain *terrain) {
  return terrain->blocks[TERRAIN_PRIMITIVES].data;
}
INLINE Primitive *primitive_at(const Terrain *terrain, Link leaf) {
  return &primitives_of(terrain)[-leaf - 1];
}
INLINE TreeNode *node_at(const Terrain *terrain, Link link) {
  return (TreeNode *)terrain->blocks[TERRAIN_TREE].data + (link - 1);
}
INLINE Body *body_at(const Terrain *terrain, int body) {
  return (Body *)terrain->blocks[TERRAIN_BODIES].data + (body - 1);
}

// The first primitive of the shape with that id, or nullptr.
Primitive *sp_find_shape(const Terrain *terrain, double id);

// All that the primitive covered during the latest step.
AABB sp_swept_aabb(const Terrain *terrain, const Primitive *primitive, AABB at_end);

// Visits the primitives whose swept bounds meet some bounds, and maybe a few that come close, in an
// order that only the present shapes decide:
//
//   AABBQuery nearby;
//   sp_begin_query(&nearby, terrain, bounds);
//   for (const Primitive *primitive; (primitive = sp_next_primitive(&nearby));) ...
typedef struct {
  const Terrain *terrain;
  float low_x, low_y, high_x, high_y;
  int waiting;
  Link stack[3 * KEY_DIGITS + 2];
} AABBQuery;

void sp_begin_query(AABBQuery *query, const Terrain *terrain, AABB bounds);
void sp_begin_query_of(AABBQuery *query, const Terrain *terrain, int tree, AABB bounds);
const Primitive *sp_next_primitive(AABBQuery *query);

// Whether that query would find any.
bool sp_finds_any(const Terrain *terrain, int tree, AABB bounds);

INLINE bool meets_moving(const Terrain *terrain, AABB bounds) {
  return terrain->roots[MOVING] && aabb_overlaps(&terrain->moving_bounds, &bounds) &&
         sp_finds_any(terrain, MOVING, bounds);
}

// Whether the point is in that polygon, by the even-odd rule.
bool sp_polygon_holds(const Terrain *terrain, const Primitive *polygon, Vec point);

// Whether it is in that box, circle or polygon, or on its boundary as far as rounding can tell.
bool sp_holds(const Terrain *terrain, const Primitive *primitive, Vec point);

#endif
