// The rope's linear system: a symmetric, positive definite band of 2x2 blocks, one row of blocks
// for each node. Links couple neighbours, and bending couples nodes that are two apart.
#ifndef SP_ROPE_BAND_H
#define SP_ROPE_BAND_H

#include "../math/vec.h"

// A symmetric 2x2 matrix.
typedef struct {
  double xx, xy, yy;
} Stiffness;

// `along` in that unit direction only, on top of `all_round` in every direction.
INLINE Stiffness stiffness_of(Vec direction, double along, double all_round) {
  const Vec v = scale(direction, along);
  return (Stiffness){v.x * direction.x + all_round, v.x * direction.y,
                     v.y * direction.y + all_round};
}

INLINE Stiffness stiffened(Stiffness a, Stiffness b, double share) {
  return (Stiffness){a.xx + b.xx * share, a.xy + b.xy * share, a.yy + b.yy * share};
}

typedef struct {
  Vec x, y;
} Block2;

INLINE Vec mix(Block2 m, Vec v) { return add(scale(m.x, v.x), scale(m.y, v.y)); }
INLINE Vec dots(Block2 m, Vec v) { return (Vec){dot(m.x, v), dot(m.y, v)}; }

typedef struct {
  Stiffness own, link; // the block on the diagonal, and minus the one for the next node
  double free;         // 1, or 0 for a node whose solution is held at zero
  Vec value;           // the right side, and then the solution

  // The factors. A block's explicit inverse would lose a light node beside a stiff link, so `own`
  // is kept as L D L'. The columns say how much of this node's load passes to the next two nodes.
  double lower;
  Vec reciprocal;
  Block2 next, beyond;
} Row;

INLINE Block2 passed_on(const Row *row, Block2 block, Block2 *lowered) {
  *lowered = (Block2){block.x, mul_add(block.y, block.x, -row->lower)};
  return (Block2){scale(lowered->x, row->reciprocal.x), scale(lowered->y, row->reciprocal.y)};
}

// What eliminating a node takes from a later node's own block.
INLINE Stiffness fill_of(Block2 a, Block2 b) {
  return (Stiffness){a.x.x * b.x.x + a.y.x * b.y.x, a.x.x * b.x.y + a.y.x * b.y.y,
                     a.x.y * b.x.y + a.y.y * b.y.y};
}

// What the nodes eliminated so far leave for the next node and the one beyond.
typedef struct {
  Stiffness own, own_beyond;
  Block2 link;
  Vec load, load_beyond;
} Fill;

INLINE void factor_row(Row *row, Fill *fill, bool wide, double coupling) {
  const Stiffness own = stiffened(row->own, fill->own, -1), link = row->link;
  row->reciprocal.x = row->free / own.xx;
  row->reciprocal.y = row->free * own.xx / (own.xx * own.yy - own.xy * own.xy);
  row->lower = own.xy * row->reciprocal.x;

  Block2 block = {{link.xx, link.xy}, {link.xy, link.yy}}, next, beyond;
  if (wide) block = (Block2){add(block.x, fill->link.x), add(block.y, fill->link.y)};
  row->next = passed_on(row, block, &next);
  fill->own = fill_of(next, row->next);
  if (!wide) return;
  row->beyond = passed_on(row, (Block2){{-coupling, 0}, {0, -coupling}}, &beyond);
  fill->own = stiffened(fill->own, fill->own_beyond, 1);
  fill->own_beyond = fill_of(beyond, row->beyond);
  fill->link = (Block2){mix(row->beyond, (Vec){next.x.x, next.y.x}),
                        mix(row->beyond, (Vec){next.x.y, next.y.y})};
}

INLINE void pass_load_on(Row *row, Fill *fill, bool wide) {
  Vec load = add(row->value, fill->load);
  load.y -= row->lower * load.x;
  row->value = (Vec){load.x * row->reciprocal.x, load.y * row->reciprocal.y};
  fill->load = mix(row->next, load);
  if (!wide) return;
  fill->load = add(fill->load, fill->load_beyond);
  fill->load_beyond = mix(row->beyond, load);
}

// Gaussian elimination, then back substitution; unless `afresh`, with the factors of the last time.
// If the band is `wide`, nodes two apart are coupled by `coupling` times the identity. Both flags
// are constants, so that each use pays only for what it needs.
INLINE void solve_band(Row *rows, int count, bool afresh, bool wide, double coupling) {
  Fill fill = {};
  for (int i = 0; i < count; i++) {
    if (afresh) factor_row(&rows[i], &fill, wide, coupling);
    pass_load_on(&rows[i], &fill, wide);
  }
  Vec next = {}, beyond = {};
  for (int i = count - 1; i >= 0; i--) {
    Row *row = &rows[i];
    Vec value = wide ? add(row->value, dots(row->beyond, beyond)) : row->value;
    value = add(value, dots(row->next, next));
    value.x -= row->lower * value.y;
    beyond = next;
    row->value = next = value;
  }
}

#endif
