// What is at a point, or in a box.
#include "edit.h"
#include "outline.h"

constexpr uint32_t FEW_SIDES = 24;

// Whether the side crosses the line of the point's x, at a lesser y.
static bool passes_over(const Primitive *side, Vec point) {
  if ((side->a.x > point.x) == (side->b.x > point.x)) return false;
  return (dot(perp(side->along), point) > side->offset) == (side->a.x < side->b.x);
}

bool sp_polygon_holds(const Terrain *terrain, const Primitive *polygon, Vec point) {
  if (!aabb_overlaps(&(AABB){polygon->a, polygon->b}, &(AABB){point, point})) return false;
  bool inside = false;
  if (polygon->parts <= FEW_SIDES) {
    for (uint32_t i = 1; i < polygon->parts; i++) inside ^= passes_over(polygon + i, point);
    return inside;
  }
  AABBQuery query;
  sp_begin_query_of(&query, terrain, polygon->moving, (AABB){{point.x, polygon->a.y}, point});
  for (const Primitive *side; (side = sp_next_primitive(&query));) {
    if (side->id == polygon->id && side->side) inside ^= passes_over(side, point);
  }
  return inside;
}

bool sp_holds(const Terrain *terrain, const Primitive *primitive, Vec point) {
  if (primitive->shape == PRIMITIVE_POLYGON) return sp_polygon_holds(terrain, primitive, point);
  if (primitive->shape == PRIMITIVE_SEGMENT && !primitive->side) return false;
  return clearance_from(primitive, point, 0).distance <= 0;
}

// Of several, the latest: what was put on top.
Status sp_shape_at(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  const Vec point = {in->x, in->y};
  double id = 0;
  AABBQuery query;
  sp_begin_query(&query, self, (AABB){point, point});
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    if (primitive->id > id && sp_holds(self, primitive, point)) id = primitive->id;
  }
  return id > 0 ? answer(call, id) : no_answer(call, "no shape is there");
}

// The point is solid if all around it is. No level has a seam along these directions.
bool sp_is_solid_at(const Terrain *terrain, Vec point) {
  static const Vec AROUND[] = {{0.93, 0.37}, {-0.37, 0.93}, {-0.93, -0.37}, {0.37, -0.93}};
  const double reach = FLUSH * (l1_norm(point) + 1);
  unsigned found = 0;
  AABBQuery query;
  sp_begin_query(&query, terrain, aabb_around(point, reach));
  for (const Primitive *primitive; found != 15 && (primitive = sp_next_primitive(&query));) {
    if (primitive->role != ROLE_SOLID || primitive->shape == PRIMITIVE_SEGMENT) continue;
    for (int i = 0; i < 4; i++) {
      if (sp_holds(terrain, primitive, mul_add(point, AROUND[i], reach))) {
        found |= 1U << i;
      }
    }
  }
  return found == 15;
}

uint64_t sp_digest_in(const Terrain *terrain, AABB box) {
  uint64_t digest = 0;
  AABBQuery query;
  sp_begin_query(&query, terrain, box);
  for (const Primitive *primitive; (primitive = sp_next_primitive(&query));) {
    const AABB bounds = sp_swept_aabb(terrain, primitive, primitive_aabb(primitive));
    if (primitive->role == ROLE_SENSOR || !aabb_overlaps(&bounds, &box)) continue;
    // A polygon whose sides are all elsewhere matters only if the box is inside it.
    if (primitive->shape == PRIMITIVE_POLYGON && !sp_holds(terrain, primitive, box.low)) continue;
    digest += primitive->digest + primitive->moving;
  }
  return digest;
}
