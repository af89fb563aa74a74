// Points, directions and upright rectangles in the plane.
#ifndef SP_VEC_H
#define SP_VEC_H

#include "lanes.h"

typedef struct {
  double x, y;
} Vec;

INLINE Vec plus(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
INLINE Vec minus(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
INLINE Vec times(Vec a, double factor) { return (Vec){a.x * factor, a.y * factor}; }
INLINE Vec moved(Vec from, Vec direction, double by) { return plus(from, times(direction, by)); }
INLINE Vec quarter_turn(Vec a) { return (Vec){-a.y, a.x}; }
INLINE double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
INLINE double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
INLINE double norm(Vec a) { return sqrt(dot(a, a)); }
INLINE double taxicab(Vec a) { return fabs(a.x) + fabs(a.y); }

// The unit vector along `a`, even if its square underflows; +x for the zero vector.
INLINE Vec direction_of(Vec a) {
  const double size = taxicab(a);
  if (size == 0) return (Vec){1, 0};
  const Vec scaled = {a.x / size, a.y / size};
  return times(scaled, 1 / norm(scaled));
}

typedef struct {
  Vec low, high;
} Bounds;

INLINE Bounds bounds_between(Vec a, Vec b) {
  return (Bounds){{least(a.x, b.x), least(a.y, b.y)}, {most(a.x, b.x), most(a.y, b.y)}};
}

INLINE Bounds bounds_around(Vec centre, double reach) {
  return (Bounds){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

INLINE Bounds bounds_of_both(Bounds a, Bounds b) {
  return (Bounds){{least(a.low.x, b.low.x), least(a.low.y, b.low.y)},
                  {most(a.high.x, b.high.x), most(a.high.y, b.high.y)}};
}

INLINE bool bounds_meet(const Bounds *a, const Bounds *b) {
  return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
         b->low.y <= a->high.y;
}

INLINE Vec nearest_within(Bounds bounds, Vec point) {
  return (Vec){clamp(point.x, bounds.low.x, bounds.high.x),
               clamp(point.y, bounds.low.y, bounds.high.y)};
}

#endif
