// Fixed shapes in the plane, and the way to find those near a place.
#ifndef SP_TERRAIN_H
#define SP_TERRAIN_H

#include "../kind.h"
#include "piece.h"

enum { PART_BITS = 20, MAX_PIECES = 1 << PART_BITS, KEY_BITS = 192 };

static const Range SLIDE_FRICTION = {0, LARGEST, "a number from 0 to 1e15, or math.huge",
                                     .infinity = INFINITY};

// A subtree of the index, which index.c describes.
typedef struct {
  Bounds bounds;
  int32_t bit;   // the bit of the key that parts its two sides, or KEY_BITS for a single piece
  int32_t index; // of its Fork, or of that piece
} Branch;

typedef struct {
  Branch side[2];
} Fork;

enum { TERRAIN_PIECES, TERRAIN_FORKS, TERRAIN_BLOCKS };

struct Terrain {
  Object head;
  Block blocks[TERRAIN_BLOCKS]; // pieces in order of id, removed ones among them; a fork for each
  double last_id;
  int count;       // of the pieces that are not removed
  Branch root;     // if there are any
  uint64_t digest; // of those pieces
};

extern const Kind sp_terrain_kind;

// A whole number below 2^48 that changes at every edit. It is a hash of the present shapes, so it
// also holds across saving and loading, and tells apart what `copy_from` brings in.
INLINE double terrain_revision(const Terrain *terrain) { return (double)(terrain->digest >> 16); }

INLINE Piece *pieces_of(const Terrain *terrain) { return terrain->blocks[TERRAIN_PIECES].data; }
INLINE Fork *forks_of(const Terrain *terrain) { return terrain->blocks[TERRAIN_FORKS].data; }
INLINE bool is_leaf(const Branch *branch) { return branch->bit == KEY_BITS; }
INLINE bool parts_by_y(const Branch *branch) { return branch->bit & 1; }

// Visits the pieces whose bounds meet some bounds, in an order that only the present shapes decide:
//
//   Nearby nearby;
//   sp_find_nearby(&nearby, terrain, bounds);
//   for (const Piece *piece; (piece = sp_next_nearby(&nearby));) ...
typedef struct {
  const Terrain *terrain;
  Bounds bounds;
  int waiting;
  const Branch *stack[KEY_BITS + 1];
} Nearby;

void sp_find_nearby(Nearby *nearby, const Terrain *terrain, Bounds bounds);
const Piece *sp_next_nearby(Nearby *nearby);

// Enter the piece at that index into the index, the count and the digest; take it out of them.
void sp_index_piece(Terrain *terrain, int index);
void sp_unindex_piece(Terrain *terrain, int index);

#endif
