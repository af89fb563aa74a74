// A terrain's index: a crit-bit tree over the Morton codes of its primitives' centres, with bounds
// on every subtree. Its form follows from the keys alone, whatever the order of the edits, and it
// is never rebalanced. A huge primitive swells only the subtrees above it.
#include "terrain.h"

// Read from the top, the bits of x and y take turns. Those of `rank` follow, and break ties.
typedef struct {
  uint64_t x, y, rank;
} Key;

constexpr int PLACE_BITS = 128;

// In 4096ths, the finest steps that fit the greatest coordinate into 64 bits.
static uint64_t fixed_point(double coordinate) {
  return (uint64_t)(int64_t)(coordinate * 4096) ^ (UINT64_C(1) << 63);
}

static Key key_of(const Primitive *primitive) {
  const Vec centre = scale(add(primitive->a, primitive->b), 0.5);
  return (Key){fixed_point(centre.x), fixed_point(centre.y),
               (uint64_t)primitive->id << PART_BITS | primitive->part};
}

static int side_at(Key key, int bit) {
  assert(bit >= 0 && bit < KEY_BITS);
  if (bit >= PLACE_BITS) return (int)(key.rank >> (KEY_BITS - 1 - bit) & 1);
  return (int)((bit & 1 ? key.y : key.x) >> (63 - bit / 2) & 1);
}

static int first_difference(Key a, Key b) {
  const uint64_t x = a.x ^ b.x, y = a.y ^ b.y;
  if (!(x | y)) return PLACE_BITS + __builtin_clzll(a.rank ^ b.rank);
  const int level = __builtin_clzll(x | y);
  return 2 * level + !(x >> (63 - level));
}

static Subtree *toward(const Terrain *terrain, const Subtree *subtree, Key key) {
  return &tree_nodes_of(terrain)[subtree->index].side[side_at(key, subtree->bit)];
}

static uint64_t digest_of(const Primitive *primitive) {
  const double numbers[] = {primitive->id,  primitive->shape, primitive->a.x,   primitive->a.y,
                            primitive->b.x, primitive->b.y,   primitive->radius};
  uint64_t digest = primitive->part;
  for (size_t i = 0; i < LENGTH(numbers); i++) {
    // Adding zero gives -0 the bits of 0, which a serialiser may not tell from it.
    digest = (digest ^ to_word(numbers[i] + 0.0)) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 32;
  }
  return digest * 0xbf58476d1ce4e5b9;
}

void sp_index_primitive(Terrain *terrain, int index) {
  const Primitive *primitive = &primitives_of(terrain)[index];
  const Subtree leaf = {primitive_aabb(primitive), KEY_BITS, index};
  terrain->digest += digest_of(primitive);
  if (terrain->count++ == 0) {
    terrain->root = leaf;
    return;
  }

  const Key key = key_of(primitive);
  Subtree *subtree = &terrain->root;
  while (!is_leaf(subtree)) subtree = toward(terrain, subtree, key);
  const int bit = first_difference(key, key_of(&primitives_of(terrain)[subtree->index]));

  for (subtree = &terrain->root; subtree->bit < bit; subtree = toward(terrain, subtree, key)) {
    subtree->bounds = aabb_union(subtree->bounds, leaf.bounds);
  }
  TreeNode *node = &tree_nodes_of(terrain)[index];
  const int side = side_at(key, bit);
  node->side[side] = leaf;
  node->side[!side] = *subtree;
  *subtree = (Subtree){aabb_union(subtree->bounds, leaf.bounds), bit, index};
}

static void prune(Terrain *terrain, Subtree *subtree, Key key) {
  Subtree *sides = tree_nodes_of(terrain)[subtree->index].side;
  const int side = side_at(key, subtree->bit);
  if (is_leaf(&sides[side])) {
    *subtree = sides[!side];
  } else {
    prune(terrain, &sides[side], key);
    subtree->bounds = aabb_union(sides[0].bounds, sides[1].bounds);
  }
}

void sp_unindex_primitive(Terrain *terrain, int index) {
  const Primitive *primitive = &primitives_of(terrain)[index];
  terrain->digest -= digest_of(primitive);
  if (--terrain->count > 0) prune(terrain, &terrain->root, key_of(primitive));
}

INLINE void visit_later(AABBQuery *query, const Subtree *subtree) {
  assert(query->waiting < (int)LENGTH(query->stack));
  if (aabb_overlaps(&subtree->bounds, &query->bounds)) query->stack[query->waiting++] = subtree;
}

void sp_begin_query(AABBQuery *query, const Terrain *terrain, AABB bounds) {
  query->terrain = terrain;
  query->bounds = bounds;
  query->waiting = 0;
  if (terrain->count > 0) visit_later(query, &terrain->root);
}

const Primitive *sp_next_primitive(AABBQuery *query) {
  while (query->waiting > 0) {
    const Subtree *subtree = query->stack[--query->waiting];
    if (is_leaf(subtree)) return &primitives_of(query->terrain)[subtree->index];
    const TreeNode *node = &tree_nodes_of(query->terrain)[subtree->index];
    visit_later(query, &node->side[1]);
    visit_later(query, &node->side[0]);
  }
  return nullptr;
}
