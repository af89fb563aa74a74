// The convex primitives that a terrain is made of, and how far a point is from one.
#ifndef SP_PRIMITIVE_H
#define SP_PRIMITIVE_H

#include "../math/vec.h"

enum : int { PRIMITIVE_SEGMENT, PRIMITIVE_BOX, PRIMITIVE_CIRCLE, PRIMITIVE_REMOVED };

// In a primitive, a negative number leaves the choice to the route.
typedef struct {
  double restitution, friction, slide_friction;
} Material;

typedef struct {
  double shape;
  Vec a, b;      // a segment's ends; a box's least and greatest corners; a circle's centre, twice
  double radius; // of a circle, else 0
  Material material;
  double id;

  // The rest is derived. On a segment, dot(perp(along), p) = offset; on a circle,
  // dot(p, 2a - p) = offset.
  Vec along;
  double offset;
  uint32_t part; // its place among the primitives with this id
} Primitive;

typedef struct {
  double distance; // negative inside a box or a circle
  Vec normal;      // the whole primitive lies at least `distance` behind the point, along this
  bool round;      // the nearest part is an end, a corner or a circle, not a flat face
  Vec centre;      // of that round part
} Clearance;

INLINE AABB primitive_aabb(const Primitive *primitive) {
  if (primitive->shape != PRIMITIVE_CIRCLE) return aabb_between(primitive->a, primitive->b);
  // The excess covers the rounding of a vast circle's `offset`.
  return aabb_around(primitive->a, primitive->radius * (1 + 0x1p-48));
}

INLINE Clearance round_clearance(Vec centre, double radius, Vec point) {
  const Vec away = sub(point, centre);
  const double distance = norm(away);
  const Vec normal = distance > 1e-100 ? scale(away, 1 / distance) : (Vec){0, -1};
  return (Clearance){distance - radius, normal, true, centre};
}

INLINE Clearance segment_clearance(const Primitive *segment, Vec point, double overhang) {
  if (dot(sub(segment->a, point), segment->along) > overhang) {
    return round_clearance(segment->a, 0, point);
  }
  if (dot(sub(point, segment->b), segment->along) > overhang) {
    return round_clearance(segment->b, 0, point);
  }
  const Vec normal = perp(segment->along);
  const double height = dot(normal, point) - segment->offset;
  return (Clearance){fabs(height), .normal = height < 0 ? scale(normal, -1) : normal};
}

INLINE Clearance box_clearance(const Primitive *box, Vec point, double overhang) {
  const Vec before = sub(box->a, point), beyond = sub(point, box->b);
  const Vec outside = {max(before.x, beyond.x), max(before.y, beyond.y)};
  if (outside.x > overhang && outside.y > overhang) {
    return round_clearance(aabb_clamp((AABB){box->a, box->b}, point), 0, point);
  }
  if (outside.x > outside.y) {
    return (Clearance){outside.x, .normal = {before.x > beyond.x ? -1 : 1, 0}};
  }
  return (Clearance){outside.y, .normal = {0, before.y > beyond.y ? -1 : 1}};
}

INLINE Clearance circle_clearance(const Primitive *circle, Vec point) {
  const double radius = circle->radius;
  Clearance near = round_clearance(circle->a, radius, point);
  // From a vast circle, this form has the rounding of the point rather than that of the radius.
  if (UNLIKELY(radius > 16 * l1_norm(point) && near.distance < radius)) {
    const double power = dot(point, mul_add(point, circle->a, -2)) + circle->offset;
    near.distance = power / (near.distance + 2 * radius);
  }
  return near;
}

// A face counts as reaching `overhang` past its ends, so that rounding opens no seam.
INLINE Clearance clearance_from(const Primitive *primitive, Vec point, double overhang) {
  if (primitive->shape == PRIMITIVE_BOX) return box_clearance(primitive, point, overhang);
  if (primitive->shape == PRIMITIVE_SEGMENT) return segment_clearance(primitive, point, overhang);
  return circle_clearance(primitive, point);
}

#endif
