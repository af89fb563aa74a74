// The convex pieces that a terrain is made of, and how far a point is from one.
#ifndef SP_PIECE_H
#define SP_PIECE_H

#include "../math/vec.h"

enum { PIECE_SEGMENT, PIECE_BOX, PIECE_CIRCLE, PIECE_REMOVED };

// In a piece, a negative number leaves the choice to the route.
typedef struct {
  double restitution, friction, slide_friction;
} Material;

typedef struct {
  double shape;
  Vec a, b;      // a segment's ends; a box's least and greatest corners; a circle's centre, twice
  double radius; // of a circle, else 0
  Material material;
  double id;

  // The rest is derived. On a segment, dot(quarter_turn(along), p) = offset; on a circle,
  // dot(p, 2a - p) = offset.
  Vec along;
  double offset;
  uint32_t part; // its place among the pieces with this id
} Piece;

typedef struct {
  double distance; // negative inside a box or a circle
  Vec normal;      // the whole piece lies at least `distance` behind the point, along this
  bool round;      // the nearest part is an end, a corner or a circle, not a flat face
  Vec centre;      // of that round part
} Clearance;

INLINE Bounds piece_bounds(const Piece *piece) {
  if (piece->shape != PIECE_CIRCLE) return bounds_between(piece->a, piece->b);
  // The excess covers the rounding of a vast circle's `offset`.
  return bounds_around(piece->a, piece->radius * (1 + 0x1p-48));
}

INLINE Clearance round_clearance(Vec centre, double radius, Vec point) {
  const Vec away = minus(point, centre);
  const double distance = norm(away);
  const Vec normal = distance > 1e-100 ? times(away, 1 / distance) : (Vec){0, -1};
  return (Clearance){distance - radius, normal, true, centre};
}

INLINE Clearance segment_clearance(const Piece *segment, Vec point, double overhang) {
  if (dot(minus(segment->a, point), segment->along) > overhang) {
    return round_clearance(segment->a, 0, point);
  }
  if (dot(minus(point, segment->b), segment->along) > overhang) {
    return round_clearance(segment->b, 0, point);
  }
  const Vec normal = quarter_turn(segment->along);
  const double height = dot(normal, point) - segment->offset;
  return (Clearance){fabs(height), .normal = height < 0 ? times(normal, -1) : normal};
}

INLINE Clearance box_clearance(const Piece *box, Vec point, double overhang) {
  const Vec before = minus(box->a, point), beyond = minus(point, box->b);
  const Vec outside = {most(before.x, beyond.x), most(before.y, beyond.y)};
  if (outside.x > overhang && outside.y > overhang) {
    return round_clearance(nearest_within((Bounds){box->a, box->b}, point), 0, point);
  }
  if (outside.x > outside.y) {
    return (Clearance){outside.x, .normal = {before.x > beyond.x ? -1 : 1, 0}};
  }
  return (Clearance){outside.y, .normal = {0, before.y > beyond.y ? -1 : 1}};
}

INLINE Clearance circle_clearance(const Piece *circle, Vec point) {
  const double radius = circle->radius;
  Clearance near = round_clearance(circle->a, radius, point);
  // From a vast circle, this form has the rounding of the point rather than that of the radius.
  if (RARELY(radius > 16 * taxicab(point) && near.distance < radius)) {
    const double power = dot(point, moved(point, circle->a, -2)) + circle->offset;
    near.distance = power / (near.distance + 2 * radius);
  }
  return near;
}

// A face counts as reaching `overhang` past its ends, so that rounding opens no seam.
INLINE Clearance clearance_from(const Piece *piece, Vec point, double overhang) {
  if (piece->shape == PIECE_BOX) return box_clearance(piece, point, overhang);
  if (piece->shape == PIECE_SEGMENT) return segment_clearance(piece, point, overhang);
  return circle_clearance(piece, point);
}

#endif
