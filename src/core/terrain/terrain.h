// Fixed shapes in the plane, and the way to find those near a place.
#ifndef SP_TERRAIN_H
#define SP_TERRAIN_H

#include "../object/class.h"
#include "primitive.h"

constexpr int PART_BITS = 20;
constexpr int MAX_PRIMITIVES = 1 << PART_BITS;
constexpr int KEY_BITS = 192;

static const Range SLIDE_FRICTION = {0, LARGEST, "a number from 0 to 1e15, or math.huge",
                                     .infinity = INFINITY};

// A subtree of the index, which index.c describes.
typedef struct {
  AABB bounds;
  int32_t bit;   // the bit of the key that parts its two sides, or KEY_BITS for a single primitive
  int32_t index; // of its TreeNode, or of that primitive
} Subtree;

typedef struct {
  Subtree side[2];
} TreeNode;

enum : int { TERRAIN_PRIMITIVES, TERRAIN_TREE, TERRAIN_BLOCKS };

struct Terrain {
  Object head;
  Block blocks[TERRAIN_BLOCKS]; // primitives in order of id, removed ones among them; a tree node
                                // for each
  double last_id;
  int count;       // of the primitives that are not removed
  Subtree root;    // if there are any
  uint64_t digest; // of those primitives
};

// A whole number below 2^48 that changes at every edit. It is a hash of the present shapes, so it
// also holds across saving and loading, and tells apart what `copy_from` brings in.
INLINE double terrain_revision(const Terrain *terrain) { return (double)(terrain->digest >> 16); }

INLINE Primitive *primitives_of(const Terrain *terrain) {
  return terrain->blocks[TERRAIN_PRIMITIVES].data;
}
INLINE TreeNode *tree_nodes_of(const Terrain *terrain) {
  return terrain->blocks[TERRAIN_TREE].data;
}
INLINE bool is_leaf(const Subtree *subtree) { return subtree->bit == KEY_BITS; }
INLINE bool parts_by_y(const Subtree *subtree) { return subtree->bit & 1; }

// Visits the primitives whose bounds meet some bounds, in an order that only the present shapes
// decide:
//
//   AABBQuery nearby;
//   sp_begin_query(&nearby, terrain, bounds);
//   for (const Primitive *primitive; (primitive = sp_next_primitive(&nearby));) ...
typedef struct {
  const Terrain *terrain;
  AABB bounds;
  int waiting;
  const Subtree *stack[KEY_BITS + 1];
} AABBQuery;

void sp_begin_query(AABBQuery *query, const Terrain *terrain, AABB bounds);
const Primitive *sp_next_primitive(AABBQuery *query);

// Enter the primitive at that index into the index, the count and the digest; take it out of them.
void sp_index_primitive(Terrain *terrain, int index);
void sp_unindex_primitive(Terrain *terrain, int index);

#endif
