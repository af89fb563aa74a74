// A terrain's index: a crit-bit tree over the Morton codes of its pieces' centres, with bounds on
// every branch. Its form follows from the keys alone, whatever the order of the edits, and it is
// never rebalanced. A huge piece swells only the branches above it.
#include "terrain.h"

// Read from the top, the bits of x and y take turns. Those of `rank` follow, and break ties.
typedef struct {
  uint64_t x, y, rank;
} Key;

enum { PLACE_BITS = 128 };

// In 4096ths, the finest steps that fit the greatest coordinate into 64 bits.
static uint64_t fixed_point(double coordinate) {
  return (uint64_t)(int64_t)(coordinate * 4096) ^ (UINT64_C(1) << 63);
}

static Key key_of(const Piece *piece) {
  const Vec centre = times(plus(piece->a, piece->b), 0.5);
  return (Key){fixed_point(centre.x), fixed_point(centre.y),
               (uint64_t)piece->id << PART_BITS | piece->part};
}

static int side_at(Key key, int bit) {
  if (bit >= PLACE_BITS) return (int)(key.rank >> (KEY_BITS - 1 - bit) & 1);
  return (int)((bit & 1 ? key.y : key.x) >> (63 - bit / 2) & 1);
}

static int first_difference(Key a, Key b) {
  const uint64_t x = a.x ^ b.x, y = a.y ^ b.y;
  if (!(x | y)) return PLACE_BITS + __builtin_clzll(a.rank ^ b.rank);
  const int level = __builtin_clzll(x | y);
  return 2 * level + !(x >> (63 - level));
}

static Branch *toward(const Terrain *terrain, const Branch *branch, Key key) {
  return &forks_of(terrain)[branch->index].side[side_at(key, branch->bit)];
}

static uint64_t digest_of(const Piece *piece) {
  const double numbers[] = {piece->id,  piece->shape, piece->a.x,   piece->a.y,
                            piece->b.x, piece->b.y,   piece->radius};
  uint64_t digest = piece->part;
  for (size_t i = 0; i < LENGTH(numbers); i++) {
    // Adding zero gives -0 the bits of 0, which a serialiser may not tell from it.
    digest = (digest ^ to_word(numbers[i] + 0.0)) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 32;
  }
  return digest * 0xbf58476d1ce4e5b9;
}

void sp_index_piece(Terrain *terrain, int index) {
  const Piece *piece = &pieces_of(terrain)[index];
  const Branch leaf = {piece_bounds(piece), KEY_BITS, index};
  terrain->digest += digest_of(piece);
  if (terrain->count++ == 0) {
    terrain->root = leaf;
    return;
  }

  const Key key = key_of(piece);
  Branch *branch = &terrain->root;
  while (!is_leaf(branch)) branch = toward(terrain, branch, key);
  const int bit = first_difference(key, key_of(&pieces_of(terrain)[branch->index]));

  for (branch = &terrain->root; branch->bit < bit; branch = toward(terrain, branch, key)) {
    branch->bounds = bounds_of_both(branch->bounds, leaf.bounds);
  }
  Fork *fork = &forks_of(terrain)[index];
  const int side = side_at(key, bit);
  fork->side[side] = leaf;
  fork->side[!side] = *branch;
  *branch = (Branch){bounds_of_both(branch->bounds, leaf.bounds), bit, index};
}

static void prune(Terrain *terrain, Branch *branch, Key key) {
  Branch *sides = forks_of(terrain)[branch->index].side;
  const int side = side_at(key, branch->bit);
  if (is_leaf(&sides[side])) {
    *branch = sides[!side];
  } else {
    prune(terrain, &sides[side], key);
    branch->bounds = bounds_of_both(sides[0].bounds, sides[1].bounds);
  }
}

void sp_unindex_piece(Terrain *terrain, int index) {
  const Piece *piece = &pieces_of(terrain)[index];
  terrain->digest -= digest_of(piece);
  if (--terrain->count > 0) prune(terrain, &terrain->root, key_of(piece));
}

INLINE void visit_later(Nearby *nearby, const Branch *branch) {
  if (bounds_meet(&branch->bounds, &nearby->bounds)) nearby->stack[nearby->waiting++] = branch;
}

void sp_find_nearby(Nearby *nearby, const Terrain *terrain, Bounds bounds) {
  nearby->terrain = terrain;
  nearby->bounds = bounds;
  nearby->waiting = 0;
  if (terrain->count > 0) visit_later(nearby, &terrain->root);
}

const Piece *sp_next_nearby(Nearby *nearby) {
  while (nearby->waiting > 0) {
    const Branch *branch = nearby->stack[--nearby->waiting];
    if (is_leaf(branch)) return &pieces_of(nearby->terrain)[branch->index];
    const Fork *fork = &forks_of(nearby->terrain)[branch->index];
    visit_later(nearby, &fork->side[1]);
    visit_later(nearby, &fork->side[0]);
  }
  return NULL;
}
