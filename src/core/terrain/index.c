// A terrain's index: a compressed quadtree over its primitives' centres, with bounds on every
// subtree. Its form follows from the keys alone, whatever the order of the edits, and it is never
// rebalanced. A huge primitive swells only the subtrees above it.
#include "edit.h"

// Read from the top, a digit is a bit of x and one of y. Those of `rank` follow, and break ties.
typedef struct {
  uint64_t x, y, rank;
} Key;

constexpr int PLACE_DIGITS = 64;

// In 2048ths, the finest steps that fit the greatest coordinate into 64 bits.
static uint64_t fixed_point(double coordinate) {
  return (uint64_t)(int64_t)(coordinate * 2048) ^ (UINT64_C(1) << 63);
}

static Key key_of(const Primitive *primitive) {
  const Vec centre = scale(add(primitive->a, primitive->b), 0.5);
  return (Key){fixed_point(centre.x), fixed_point(centre.y),
               (uint64_t)primitive->id << PART_BITS | primitive->part};
}

static int digit_of(Key key, int digit) {
  assert(digit >= 0 && digit < KEY_DIGITS);
  if (digit >= PLACE_DIGITS) return (int)(key.rank >> 2 * (KEY_DIGITS - 1 - digit) & 3);
  return (int)((key.x >> (63 - digit) & 1) | (key.y >> (63 - digit) & 1) << 1);
}

static int first_difference(Key a, Key b) {
  const uint64_t place = (a.x ^ b.x) | (a.y ^ b.y);
  return place ? __builtin_clzll(place) : PLACE_DIGITS + __builtin_clzll(a.rank ^ b.rank) / 2;
}

static uint64_t mixed(uint64_t digest, double number) {
  // Adding zero gives -0 the bits of 0, which a serialiser may not tell from it.
  digest = (digest ^ to_word(number + 0.0)) * 0x9e3779b97f4a7c15;
  return digest ^ digest >> 32;
}

static uint64_t digest_of(const Primitive *primitive) {
  const Material *material = &primitive->material;
  const double numbers[] = {primitive->a.x,     primitive->a.y,           primitive->b.x,
                            primitive->b.y,     primitive->radius,        primitive->shape,
                            primitive->along.y, primitive->role,          material->restitution,
                            material->friction, material->slide_friction, primitive->min_rebound};
  uint64_t digest = 1 + primitive->side;
  for (size_t i = 0; i < LENGTH(numbers); i++) digest = mixed(digest, numbers[i]);
  return digest * 0xbf58476d1ce4e5b9;
}

static uint64_t digest_with_id(const Primitive *primitive) {
  return mixed(primitive->digest + primitive->part, primitive->id) * 0xbf58476d1ce4e5b9;
}

typedef struct {
  float low_x, low_y, high_x, high_y;
} Bounds;

static const Bounds NOWHERE = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static Bounds rounded_out(AABB box) {
  return (Bounds){float_below(box.low.x), float_below(box.low.y), float_above(box.high.x),
                  float_above(box.high.y)};
}

static Bounds joined(Bounds a, const TreeNode *node, int slot) {
  return (Bounds){(float)min(a.low_x, node->x[0][slot]), (float)min(a.low_y, node->y[0][slot]),
                  (float)max(a.high_x, node->x[1][slot]), (float)max(a.high_y, node->y[1][slot])};
}

static Bounds bounds_of(const Terrain *terrain, Link link) {
  if (link < 0) {
    const Primitive *primitive = primitive_at(terrain, link);
    return rounded_out(sp_swept_aabb(terrain, primitive, primitive_aabb(primitive)));
  }
  Bounds all = NOWHERE;
  for (int slot = 0; link && slot < 4; slot++) all = joined(all, node_at(terrain, link), slot);
  return all;
}

static void set_child(TreeNode *node, int slot, Link child, Bounds bounds) {
  node->child[slot] = child;
  node->x[0][slot] = bounds.low_x;
  node->y[0][slot] = bounds.low_y;
  node->x[1][slot] = bounds.high_x;
  node->y[1][slot] = bounds.high_y;
}

static Link new_node(Terrain *terrain, int digit) {
  Block *block = &terrain->blocks[TERRAIN_TREE];
  Link link = terrain->free_node;
  if (link) {
    terrain->free_node = node_at(terrain, link)->child[0];
  } else {
    block->used += sizeof(TreeNode);
    assert(block->used <= block->capacity);
    link = (Link)(block->used / sizeof(TreeNode));
  }
  node_at(terrain, link)->digit = digit;
  for (int slot = 0; slot < 4; slot++) set_child(node_at(terrain, link), slot, 0, NOWHERE);
  return link;
}

// The key in the tree that shares the most leading digits with this one.
static Key nearest_key(const Terrain *terrain, Link link, Key key) {
  while (link > 0) {
    const TreeNode *node = node_at(terrain, link);
    link = node->child[digit_of(key, node->digit)];
    for (int slot = 0; !link; slot++) link = node->child[slot];
  }
  return key_of(primitive_at(terrain, link));
}

void sp_index_primitive(Terrain *terrain, Primitive *primitive) {
  primitive->digest = digest_of(primitive);
  const Link leaf = -(Link)(primitive - primitives_of(terrain)) - 1;
  terrain->digests[primitive->moving] += digest_with_id(primitive);
  Link *link = &terrain->roots[primitive->moving];
  if (primitive->moving) {
    const AABB swept = sp_swept_aabb(terrain, primitive, primitive_aabb(primitive));
    terrain->moving_bounds = *link ? aabb_union(terrain->moving_bounds, swept) : swept;
  }
  if (!*link) {
    *link = leaf;
    return;
  }
  const Key key = key_of(primitive), nearest = nearest_key(terrain, *link, key);
  const int digit = first_difference(key, nearest);
  const Bounds bounds = bounds_of(terrain, leaf);
  while (*link > 0 && node_at(terrain, *link)->digit < digit) {
    TreeNode *node = node_at(terrain, *link);
    const int slot = digit_of(key, node->digit);
    set_child(node, slot, node->child[slot], joined(bounds, node, slot));
    link = &node->child[slot];
  }
  if (*link < 0 || node_at(terrain, *link)->digit > digit) {
    const Link fork = new_node(terrain, digit);
    set_child(node_at(terrain, fork), digit_of(nearest, digit), *link, bounds_of(terrain, *link));
    *link = fork;
  }
  set_child(node_at(terrain, *link), digit_of(key, digit), leaf, bounds);
}

static void free_node(Terrain *terrain, Link link) {
  node_at(terrain, link)->child[0] = terrain->free_node;
  terrain->free_node = link;
}

static void free_subtree(Terrain *terrain, Link link) {
  if (link <= 0) return;
  for (int slot = 0; slot < 4; slot++) free_subtree(terrain, node_at(terrain, link)->child[slot]);
  free_node(terrain, link);
}

void sp_clear_moving_tree(Terrain *terrain) {
  free_subtree(terrain, terrain->roots[MOVING]);
  terrain->roots[MOVING] = 0;
  terrain->digests[MOVING] = 0;
}

// Returns what is left of the subtree.
static Link pruned(Terrain *terrain, Link link, Key key) {
  if (link < 0) return 0;
  TreeNode *node = node_at(terrain, link);
  const int slot = digit_of(key, node->digit);
  const Link rest = pruned(terrain, node->child[slot], key);
  set_child(node, slot, rest, bounds_of(terrain, rest));
  Link only = 0;
  for (int i = 0; i < 4; i++) {
    if (node->child[i] && only) return link;
    if (node->child[i]) only = node->child[i];
  }
  free_node(terrain, link);
  return only;
}

void sp_unindex_primitive(Terrain *terrain, const Primitive *primitive) {
  terrain->digests[primitive->moving] -= digest_with_id(primitive);
  Link *root = &terrain->roots[primitive->moving];
  *root = pruned(terrain, *root, key_of(primitive));
}

void sp_begin_query_of(AABBQuery *query, const Terrain *terrain, int tree, AABB bounds) {
  // Clamped, since an empty child's infinite bounds must meet nothing.
  query->terrain = terrain;
  query->low_x = float_below(clamp(bounds.low.x, -1e30, 1e30));
  query->low_y = float_below(clamp(bounds.low.y, -1e30, 1e30));
  query->high_x = float_above(clamp(bounds.high.x, -1e30, 1e30));
  query->high_y = float_above(clamp(bounds.high.y, -1e30, 1e30));
  query->stack[0] = terrain->roots[tree];
  query->waiting = terrain->roots[tree] != 0;
}

void sp_begin_query(AABBQuery *query, const Terrain *terrain, AABB bounds) {
  sp_begin_query_of(query, terrain, MOVING, bounds);
  if (terrain->roots[STILL]) query->stack[query->waiting++] = terrain->roots[STILL];
}

const Primitive *sp_next_primitive(AABBQuery *query) {
  int waiting = query->waiting;
  Link link = 0;
  while (link == 0 && waiting > 0) {
    for (link = query->stack[--waiting]; link > 0;) {
      const TreeNode *node = node_at(query->terrain, link);
      unsigned met = quad_bits((node->x[0] <= query->high_x) & (node->x[1] >= query->low_x) &
                               (node->y[0] <= query->high_y) & (node->y[1] >= query->low_y));
      // The last child is always first, so the order is the same whatever else is met.
      for (; met & (met - 1); met &= met - 1) {
        assert(waiting < (int)LENGTH(query->stack));
        query->stack[waiting++] = node->child[__builtin_ctz(met)];
      }
      link = met ? node->child[__builtin_ctz(met)] : 0;
    }
  }
  query->waiting = waiting;
  return link ? primitive_at(query->terrain, link) : nullptr;
}

bool sp_finds_any(const Terrain *terrain, int tree, AABB bounds) {
  AABBQuery query;
  sp_begin_query_of(&query, terrain, tree, bounds);
  return sp_next_primitive(&query);
}
