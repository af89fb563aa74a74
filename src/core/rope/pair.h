// A Vec in one vector register, for the solver's loops. Its arithmetic is the same, lane by lane.
#ifndef SP_PAIR_H
#define SP_PAIR_H

#include "../math/vec.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef double Pair [[gnu::vector_size(16), gnu::aligned(8)]];

INLINE Pair pair_of(Vec a) { return (Pair){a.x, a.y}; }
INLINE Vec vec_of(Pair a) { return (Vec){a[0], a[1]}; }

INLINE Pair both_x(Pair a) { return __builtin_shufflevector(a, a, 0, 0); }
INLINE Pair both_y(Pair a) { return __builtin_shufflevector(a, a, 1, 1); }
INLINE Pair swapped(Pair a) { return __builtin_shufflevector(a, a, 1, 0); }

#ifdef __SSE2__
// gcc would take these lane by lane.
INLINE Pair pair_min(Pair a, Pair b) { return _mm_min_pd(a, b); }
INLINE Pair pair_max(Pair a, Pair b) { return _mm_max_pd(a, b); }
#else
INLINE Pair pair_min(Pair a, Pair b) { return (Pair){min(a[0], b[0]), min(a[1], b[1])}; }
INLINE Pair pair_max(Pair a, Pair b) { return (Pair){max(a[0], b[0]), max(a[1], b[1])}; }
#endif

INLINE double pair_dot(Pair a, Pair b) {
  const Pair product = a * b;
  return product[0] + product[1];
}

INLINE double pair_cross(Pair a, Pair b) {
  const Pair product = a * swapped(b);
  return product[0] - product[1];
}

INLINE Pair pair_perp(Pair a) { return swapped(a) * (Pair){-1, 1}; }
INLINE double pair_norm(Pair a) { return sqrt(pair_dot(a, a)); }
INLINE double pair_l1_norm(Pair a) { return fabs(a[0]) + fabs(a[1]); }

#define dot(a, b) _Generic((a), Pair: pair_dot, Vec: dot)(a, b)
#define cross(a, b) _Generic((a), Pair: pair_cross, Vec: cross)(a, b)
#define perp(a) _Generic((a), Pair: pair_perp, Vec: perp)(a)
#define norm(a) _Generic((a), Pair: pair_norm, Vec: norm)(a)
#define l1_norm(a) _Generic((a), Pair: pair_l1_norm, Vec: l1_norm)(a)

// A 2x2 matrix, by its columns.
typedef struct {
  Pair x, y;
} Columns;

INLINE Pair transform(Columns m, Pair v) { return m.x * both_x(v) + m.y * both_y(v); }

INLINE Columns transposed(Columns m) {
  return (Columns){__builtin_shufflevector(m.x, m.y, 0, 2),
                   __builtin_shufflevector(m.x, m.y, 1, 3)};
}

INLINE Columns diagonal(double d) { return (Columns){{d, 0}, {0, d}}; }
INLINE Columns sum_of(Columns a, Columns b) { return (Columns){a.x + b.x, a.y + b.y}; }
INLINE Columns scaled(Columns a, double factor) { return (Columns){a.x * factor, a.y * factor}; }
INLINE Columns outer(Pair a, Pair b) { return (Columns){a * both_x(b), a * both_y(b)}; }

#endif
