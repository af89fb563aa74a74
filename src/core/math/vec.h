// Points, directions and axis-aligned bounding boxes in the plane.
#ifndef SP_VEC_H
#define SP_VEC_H

#include "lanes.h"

typedef struct {
  double x, y;
} Vec;

INLINE Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
INLINE Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
INLINE Vec scale(Vec a, double factor) { return (Vec){a.x * factor, a.y * factor}; }
INLINE Vec mul_add(Vec from, Vec direction, double by) { return add(from, scale(direction, by)); }
INLINE Vec perp(Vec a) { return (Vec){-a.y, a.x}; }
INLINE double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
INLINE double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
INLINE double norm(Vec a) { return sqrt(dot(a, a)); }
INLINE double l1_norm(Vec a) { return fabs(a.x) + fabs(a.y); }

// Turns `a` as +x would turn to the unit vector `turn`, or back.
INLINE Vec rotate(Vec a, Vec turn) { return mul_add(scale(turn, a.x), perp(turn), a.y); }
INLINE Vec unrotate(Vec a, Vec turn) { return (Vec){dot(turn, a), cross(turn, a)}; }

// The unit vector along `a`, even if its square underflows; +x for the zero vector.
INLINE Vec normalize(Vec a) {
  const double size = l1_norm(a);
  if (size == 0) return (Vec){1, 0};
  const Vec scaled = {a.x / size, a.y / size};
  return scale(scaled, 1 / norm(scaled));
}

typedef struct {
  Vec low, high;
} AABB;

INLINE AABB aabb_between(Vec a, Vec b) {
  return (AABB){{min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}};
}

INLINE AABB aabb_around(Vec centre, double reach) {
  return (AABB){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

INLINE AABB aabb_union(AABB a, AABB b) {
  return (AABB){{min(a.low.x, b.low.x), min(a.low.y, b.low.y)},
                {max(a.high.x, b.high.x), max(a.high.y, b.high.y)}};
}

INLINE AABB aabb_grown(AABB a, double by) {
  return (AABB){{a.low.x - by, a.low.y - by}, {a.high.x + by, a.high.y + by}};
}

INLINE bool aabb_overlaps(const AABB *a, const AABB *b) {
  return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
         b->low.y <= a->high.y;
}

INLINE Vec aabb_clamp(AABB bounds, Vec point) {
  return (Vec){clamp(point.x, bounds.low.x, bounds.high.x),
               clamp(point.y, bounds.low.y, bounds.high.y)};
}

#endif
