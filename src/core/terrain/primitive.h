// The convex primitives that a terrain is made of, and how far a point is from one.
#ifndef SP_PRIMITIVE_H
#define SP_PRIMITIVE_H

#include "../math/vec.h"

// A polygon is one primitive that stands for its inside, followed by a segment for each side.
enum : int {
  PRIMITIVE_SEGMENT,
  PRIMITIVE_BOX,
  PRIMITIVE_CIRCLE,
  PRIMITIVE_POLYGON,
  PRIMITIVE_REMOVED
};

// Where shapes coincide, the earlier role has the face.
enum : int { ROLE_SOLID, ROLE_ONE_WAY, ROLE_SENSOR };

// In a primitive, a negative number leaves the choice to the route.
typedef struct {
  double restitution, friction, slide_friction;
} Material;

typedef struct {
  Vec place;
  double angle;
} Pose;

typedef struct {
  // Derived: where it is in the world, after the terrain's latest step. On a segment,
  // dot(perp(along), p) = offset; on a circle, dot(p, 2a - p) = offset.
  Vec a, b;  // a segment's ends; opposite corners of a box, or of a polygon's bounds; a centre
  Vec along; // a segment's direction, or that of a box's width
  double offset;
  uint64_t digest;      // of its geometry and material
  uint32_t part, parts; // its place among the primitives with this id, and their number
  int32_t body;         // its shape's place among the terrain's bodies, from 1; or 0
  bool moving;          // in the latest step
  bool turned;          // a box whose sides are not along the axes
  bool side;            // of a polygon
  uint8_t exposure;     // what outline.c has found out about its faces; 0 for nothing

  // Saved.
  double shape, role, id;
  double radius; // of a circle, else 0
  Material material;
  double min_rebound;
  Pose pose;
  Vec made_a, made_b; // `a` and `b` as they were given, before any pose
} Primitive;

// A flat part of a primitive's boundary. It looks out along perp(along).
typedef struct {
  Vec a, b, along;
} Face;

typedef struct {
  double distance; // negative inside a box or a circle
  Vec normal;      // the whole primitive lies at least `distance` behind the point, along this
  bool round;      // the nearest part is an end, a corner or a circle, not a flat face
  Vec centre;      // of that round part
} Clearance;

// An order that no edit of other shapes changes, to break ties.
INLINE bool precedes(const Primitive *a, const Primitive *b) {
  return a->role != b->role ? a->role < b->role : a < b;
}

INLINE Vec box_size(const Primitive *box) { return sub(box->made_b, box->made_a); }

INLINE int face_count(const Primitive *primitive) {
  return primitive->shape == PRIMITIVE_BOX ? 4 : primitive->shape == PRIMITIVE_SEGMENT ? 2 : 0;
}

INLINE Face face_of(const Primitive *primitive, int index) {
  const Vec a = primitive->a, b = primitive->b, along = primitive->along;
  const Vec back = sub((Vec){}, along);
  if (primitive->shape == PRIMITIVE_SEGMENT)
    return index ? (Face){b, a, back} : (Face){a, b, along};
  Vec wide = {b.x, a.y}, high = {a.x, b.y};
  if (primitive->turned) {
    wide = mul_add(a, along, box_size(primitive).x);
    high = mul_add(a, perp(along), box_size(primitive).y);
  }
  const Face faces[] = {
      {high, b, along}, {b, wide, perp(back)}, {wide, a, back}, {a, high, perp(along)}};
  return faces[index];
}

// dot(perp(along), p) on the line through those ends. Measured at the end nearer the origin, the
// line passes each end within that end's rounding.
INLINE double face_offset(Face face) {
  return dot(perp(face.along), l1_norm(face.a) < l1_norm(face.b) ? face.a : face.b);
}

INLINE AABB primitive_aabb(const Primitive *primitive) {
  // The excess covers the rounding of a vast circle's `offset`.
  if (primitive->shape == PRIMITIVE_CIRCLE) {
    return aabb_around(primitive->a, primitive->radius * (1 + 0x1p-48));
  }
  const AABB bounds = aabb_between(primitive->a, primitive->b);
  if (!primitive->turned) return bounds;
  return aabb_union(bounds, aabb_between(face_of(primitive, 0).a, face_of(primitive, 2).a));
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

INLINE Clearance aabb_clearance(AABB box, Vec point, double overhang) {
  const Vec before = sub(box.low, point), beyond = sub(point, box.high);
  const Vec outside = {max(before.x, beyond.x), max(before.y, beyond.y)};
  if (outside.x > overhang && outside.y > overhang) {
    return round_clearance(aabb_clamp(box, point), 0, point);
  }
  if (outside.x > outside.y) {
    return (Clearance){outside.x, .normal = {before.x > beyond.x ? -1 : 1, 0}};
  }
  return (Clearance){outside.y, .normal = {0, before.y > beyond.y ? -1 : 1}};
}

NOINLINE Clearance turned_box_clearance(const Primitive *box, Vec point, double overhang) {
  const Vec local = unrotate(sub(point, box->a), box->along);
  Clearance near = aabb_clearance((AABB){{}, box_size(box)}, local, overhang);
  near.normal = rotate(near.normal, box->along);
  near.centre = add(box->a, rotate(near.centre, box->along));
  return near;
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

// A face counts as reaching `overhang` past its ends, so that rounding opens no seam. A polygon
// is measured by its sides, not by this.
INLINE Clearance clearance_from(const Primitive *primitive, Vec point, double overhang) {
  if (primitive->shape == PRIMITIVE_BOX) {
    if (UNLIKELY(primitive->turned)) return turned_box_clearance(primitive, point, overhang);
    return aabb_clearance((AABB){primitive->a, primitive->b}, point, overhang);
  }
  if (primitive->shape == PRIMITIVE_SEGMENT) return segment_clearance(primitive, point, overhang);
  return circle_clearance(primitive, point);
}

#endif
