// The rope's linear system: symmetric and positive definite, with a row of 2x2 blocks for each node
// of a tree. A link couples a node with its parent, and bending with its grandparent. Parents come
// first, so eliminating from the last row back fills in nothing new, and takes linear time.
#ifndef SP_TREE_SOLVER_H
#define SP_TREE_SOLVER_H

#include "../math/vec.h"

typedef struct {
  double xx, xy, yy;
} Symmetric;

// `along` in that unit direction only, on top of `all_round` in every direction.
INLINE Symmetric stiffness_of(Vec direction, double along, double all_round) {
  const Vec v = scale(direction, along);
  return (Symmetric){v.x * direction.x + all_round, v.x * direction.y,
                     v.y * direction.y + all_round};
}

INLINE Symmetric stiffened(Symmetric a, Symmetric b, double share) {
  return (Symmetric){a.xx + b.xx * share, a.xy + b.xy * share, a.yy + b.yy * share};
}

// A 2x2 matrix by its columns.
typedef struct {
  Vec x, y;
} Columns;

INLINE Vec transform(Columns m, Vec v) { return add(scale(m.x, v.x), scale(m.y, v.y)); }
INLINE Vec transform_transposed(Columns m, Vec v) { return (Vec){dot(m.x, v), dot(m.y, v)}; }

typedef struct {
  Symmetric own, link; // the block on the diagonal, and minus the one for the parent
  Vec value;           // the right side, and then the solution
  int parent;          // the root's is 0, and its `link` is zero

  // The factors. A block's explicit inverse would lose a light node beside a stiff link, so `own`
  // is kept as L D L'. The columns say how much of this node's load passes to its parent.
  double lower;
  Vec reciprocal;
  Columns to_parent;
} Row;

// What bending adds to a row.
typedef struct {
  double coupling; // the block for the grandparent, as a multiple of the identity
  Columns fill;    // what its children's elimination adds to `link`; zero at first
  Columns to_grandparent;
} WideRow;

INLINE Columns passed_on(const Row *row, Columns block, Columns *lowered) {
  *lowered = (Columns){block.x, mul_add(block.y, block.x, -row->lower)};
  return (Columns){scale(lowered->x, row->reciprocal.x), scale(lowered->y, row->reciprocal.y)};
}

// What eliminating a node takes from an ancestor's own block.
INLINE Symmetric fill_of(Columns a, Columns b) {
  return (Symmetric){a.x.x * b.x.x + a.y.x * b.y.x, a.x.x * b.x.y + a.y.x * b.y.y,
                     a.x.y * b.x.y + a.y.y * b.y.y};
}

INLINE void factor_row(Row *rows, WideRow *wide, int i) {
  Row *row = &rows[i], *parent = &rows[row->parent];
  const Symmetric own = row->own, link = row->link;
  row->reciprocal = (Vec){1 / own.xx, own.xx / (own.xx * own.yy - own.xy * own.xy)};
  row->lower = own.xy * row->reciprocal.x;

  Columns block = {{link.xx, link.xy}, {link.xy, link.yy}}, near, far;
  if (wide) block = (Columns){add(block.x, wide[i].fill.x), add(block.y, wide[i].fill.y)};
  row->to_parent = passed_on(row, block, &near);
  parent->own = stiffened(parent->own, fill_of(near, row->to_parent), -1);
  if (!wide) return;

  const double coupling = wide[i].coupling;
  const Columns passed = passed_on(row, (Columns){{-coupling, 0}, {0, -coupling}}, &far);
  wide[i].to_grandparent = passed;
  rows[parent->parent].own = stiffened(rows[parent->parent].own, fill_of(far, passed), -1);
  Columns *fill = &wide[row->parent].fill;
  fill->x = add(fill->x, transform(passed, (Vec){near.x.x, near.y.x}));
  fill->y = add(fill->y, transform(passed, (Vec){near.x.y, near.y.y}));
}

// Gaussian elimination, then back substitution; unless `afresh`, with the factors of the last time.
// Without bending, `wide` is null. Both are constants, so that each use pays only for what it
// needs. Returns the right side times the solution.
INLINE double solve_tree(Row *rows, WideRow *wide, int count, bool afresh) {
  double product = 0;
  for (int i = count - 1; i >= 0; i--) {
    if (afresh) factor_row(rows, wide, i);
    Row *row = &rows[i], *parent = &rows[row->parent];
    const Vec load = {row->value.x, row->value.y - row->lower * row->value.x};
    parent->value = add(parent->value, transform(row->to_parent, load));
    if (wide) {
      Vec *far = &rows[parent->parent].value;
      *far = add(*far, transform(wide[i].to_grandparent, load));
    }
    row->value = (Vec){load.x * row->reciprocal.x, load.y * row->reciprocal.y};
    product += dot(load, row->value);
  }
  for (int i = 0; i < count; i++) {
    Row *row = &rows[i];
    const Row *parent = &rows[row->parent];
    Vec value = row->value;
    if (wide) {
      value = add(value, transform_transposed(wide[i].to_grandparent, rows[parent->parent].value));
    }
    value = add(value, transform_transposed(row->to_parent, parent->value));
    row->value = (Vec){value.x - row->lower * value.y, value.y};
  }
  return product;
}

#endif
