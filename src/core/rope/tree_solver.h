// The rope's linear system: symmetric and positive definite, with a row of 2x2 blocks for each node
// of a tree. A link couples a node with its parent, and bending with its grandparent. Parents come
// first, so eliminating from the last row back fills in nothing new, and takes linear time.
#ifndef SP_TREE_SOLVER_H
#define SP_TREE_SOLVER_H

#include "pair.h"

// `along` in that unit direction, and `sideways` across it.
INLINE Columns stiffness_of(Pair direction, double along, double sideways) {
  return sum_of(outer(direction * (along - sideways), direction), diagonal(sideways));
}

typedef struct {
  Columns own;  // the stiffness of the node against moving
  Columns link; // against moving apart from its parent
  Pair force;   // that draws it and its parent together
  Pair value;   // the other forces on it, and then the solution

  // The factors. A block's explicit inverse would lose a light node beside a stiff link, so the
  // block on the diagonal is kept as L D L'.
  Pair reciprocal;
  double lower;
  int parent;        // the root's is 0, and its link is zero
  Columns to_parent; // how much of a load on it passes to its parent
} Row;

// What bending adds to a row.
typedef struct {
  double coupling; // the block for the grandparent, as a multiple of the identity
  Columns fill;    // what its children's elimination adds to its pull on its parent; zero at first
  Columns to_grandparent;
} WideRow;

// A block that couples a row with an ancestor, as L and then D leave it.
typedef struct {
  Columns lowered, divided;
} Coupling;

INLINE Coupling coupling_of(const Row *row, Columns block) {
  const Columns lowered = {block.x, block.y - block.x * row->lower};
  return (Coupling){lowered,
                    {lowered.x * both_x(row->reciprocal), lowered.y * both_y(row->reciprocal)}};
}

INLINE Columns passed_by(const Row *row, Coupling coupling) {
  return (Columns){coupling.divided.x - coupling.divided.y * row->lower, coupling.divided.y};
}

// `from`, less what eliminating a row takes from the block between two of its ancestors.
INLINE Columns less_fill(Columns from, Coupling a, Coupling b) {
  const Columns first = outer(a.divided.x, b.lowered.x), second = outer(a.divided.y, b.lowered.y);
  return (Columns){from.x - first.x - second.x, from.y - first.y - second.y};
}

// Returns the stiffness that the row's subtree has at its parent, given that of its own children.
INLINE Columns factor_row(Row *rows, WideRow *wide, int i, Columns below) {
  Row *row = &rows[i];
  const Columns link = row->link, own = sum_of(sum_of(row->own, link), below);
  const double xx = own.x[0], xy = own.x[1];
  row->reciprocal = (Pair){1, xx} / (Pair){xx, xx * own.y[1] - xy * xy};
  row->lower = xy * row->reciprocal[0];
  const Coupling near = coupling_of(row, wide ? sum_of(link, wide[i].fill) : link);
  row->to_parent = passed_by(row, near);
  if (wide) {
    const Coupling far = coupling_of(row, diagonal(-wide[i].coupling));
    wide[i].to_grandparent = passed_by(row, far);
    Row *grandparent = &rows[rows[row->parent].parent];
    grandparent->own = less_fill(grandparent->own, far, far);
    Columns *fill = &wide[row->parent].fill;
    *fill = scaled(less_fill(scaled(*fill, -1), far, near), -1);
  }
  return less_fill(link, near, near);
}

// Gaussian elimination, then back substitution. Unless `afresh`, it is with the factors of the last
// time, and without the links' forces. Without bending, `wide` is null. Both are constants, so that
// each use pays only for what it needs. What a row hands to the one before it stays in registers.
INLINE void solve_tree(Row *rows, WideRow *wide, int count, bool afresh) {
  Columns stiffness = {};
  Pair passed = {};
  for (int i = count - 1; i >= 0; i--) {
    Row *row = &rows[i], *parent = &rows[row->parent];
    if (afresh) stiffness = factor_row(rows, wide, i, stiffness);
    const Pair load = (afresh ? row->value - row->force : row->value) + passed;
    passed = transform(row->to_parent, load);
    if (afresh) passed += row->force;
    if (wide) rows[parent->parent].value += transform(wide[i].to_grandparent, load);
    const double y = (load[1] - row->lower * load[0]) * row->reciprocal[1];
    row->value = (Pair){load[0] * row->reciprocal[0] - row->lower * y, y};
    if (!UNLIKELY(row->parent < i - 1)) continue;
    if (afresh) parent->own = sum_of(parent->own, stiffness);
    parent->value += passed;
    stiffness = (Columns){};
    passed = (Pair){};
  }
  Pair value = rows->value;
  for (int i = 1; i < count; i++) {
    Row *row = &rows[i];
    if (UNLIKELY(row->parent < i - 1)) value = rows[row->parent].value;
    const Columns from_parent = transposed(row->to_parent);
    Pair own = row->value;
    if (wide)
      own += transform(transposed(wide[i].to_grandparent), rows[rows[row->parent].parent].value);
    row->value = value = own + from_parent.x * both_x(value) + from_parent.y * both_y(value);
  }
}

#endif
