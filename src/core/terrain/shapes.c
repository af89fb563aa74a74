// Puts shapes into the world and takes them out, and keeps all that follows from them up to date.
#include "../math/elementary.h"
#include "edit.h"
#include "outline.h"

static Edit *edit_at(const Terrain *terrain, uint64_t number) {
  return (Edit *)terrain->blocks[TERRAIN_EDITS].data + number % EDITS_KEPT;
}

bool sp_may_have_changed(const Terrain *terrain, double revision, AABB bounds) {
  for (uint64_t back = 1; back <= terrain->edits && back <= EDITS_KEPT; back++) {
    const Edit *edit = edit_at(terrain, terrain->edits - back);
    if (aabb_overlaps(&edit->bounds, &bounds)) return true;
    if (edit->revision == revision) return false;
  }
  return true;
}

// The outline is worked out where it is asked for, so an edit only has to forget it nearby.
static void forget_outline(Terrain *terrain, AABB bounds) {
  AABBQuery query;
  const double size = l1_norm(bounds.low) + l1_norm(bounds.high);
  sp_begin_query_of(&query, terrain, STILL, aabb_grown(bounds, 0x1p-24 * (size + FLUSH_SIZE)));
  for (const Primitive *near; (near = sp_next_primitive(&query));) {
    ((Primitive *)near)->exposure = 0;
  }
}

static void note_edit(Terrain *terrain, const Primitive *shape) {
  if (shape->moving) return;
  AABB bounds = primitive_aabb(shape);
  for (uint32_t i = 1; i < shape->parts; i++)
    bounds = aabb_union(bounds, primitive_aabb(shape + i));
  terrain->blocks[TERRAIN_EDITS].used = sizeof(Edit[EDITS_KEPT]);
  *edit_at(terrain, terrain->edits++) = (Edit){bounds, still_revision(terrain)};
  if (!terrain->outlined || shape->role == ROLE_SENSOR) return;
  if (shape->shape == PRIMITIVE_POLYGON) {
    forget_outline(terrain, bounds);
    return;
  }
  for (uint32_t i = 0; i < shape->parts; i++) forget_outline(terrain, primitive_aabb(shape + i));
}

bool sp_lacks_index(Terrain *terrain, Call *call, int primitives) {
  Block *nodes = &terrain->blocks[TERRAIN_TREE];
  return lacks_room(call, nodes, nodes->used + (size_t)primitives * sizeof(TreeNode)) ||
         lacks_room(call, &terrain->blocks[TERRAIN_EDITS], sizeof(Edit[EDITS_KEPT]));
}

static void place_primitive(Primitive *primitive, Vec turn) {
  const Vec place = primitive->pose.place;
  if (primitive->shape == PRIMITIVE_SEGMENT) {
    primitive->a = add(place, rotate(primitive->made_a, turn));
    primitive->b = add(place, rotate(primitive->made_b, turn));
    primitive->along = normalize(sub(primitive->b, primitive->a));
    primitive->offset = face_offset(face_of(primitive, 0));
    return;
  }
  primitive->a = primitive->b = place;
  primitive->along = (Vec){1, 0};
  if (primitive->shape == PRIMITIVE_CIRCLE) {
    primitive->offset = (norm(place) - primitive->radius) * (norm(place) + primitive->radius);
  } else if (primitive->shape == PRIMITIVE_BOX) {
    primitive->along = turn;
    primitive->turned = primitive->pose.angle != 0;
    const bool as_made = !primitive->turned && l1_norm(sub(place, primitive->made_a)) == 0;
    primitive->b = as_made ? primitive->made_b : add(place, rotate(box_size(primitive), turn));
  }
}

void sp_enter_shape(Terrain *terrain, Primitive *shape, Pose pose) {
  const Rotation rotation = pose.angle == 0 ? (Rotation){1, 0} : rotation_by(pose.angle);
  for (Primitive *part = shape; part < shape + shape->parts; part++) {
    part->pose = pose;
    part->exposure = 0;
    place_primitive(part, (Vec){rotation.cos, rotation.sin});
  }
  if (shape->shape == PRIMITIVE_POLYGON) {
    AABB bounds = primitive_aabb(shape + 1);
    for (uint32_t i = 2; i < shape->parts; i++)
      bounds = aabb_union(bounds, primitive_aabb(shape + i));
    shape->a = bounds.low;
    shape->b = bounds.high;
  }
  note_edit(terrain, shape);
  for (uint32_t i = 0; i < shape->parts; i++) sp_index_primitive(terrain, shape + i);
}

void sp_withdraw_shape(Terrain *terrain, Primitive *shape) {
  note_edit(terrain, shape);
  for (uint32_t i = 0; i < shape->parts; i++) sp_unindex_primitive(terrain, shape + i);
}

static void count_shape(Terrain *terrain, const Primitive *shape, int sign) {
  terrain->count += sign * (int)shape->parts;
  if (shape->shape == PRIMITIVE_POLYGON) terrain->polygons += sign;
  if (shape->role == ROLE_SENSOR) terrain->sensors += sign * (int)shape->parts;
}

void sp_admit_shape(Terrain *terrain, Primitive *shape, int parts) {
  for (int i = 0; i < parts; i++) {
    shape[i].part = (uint32_t)i;
    shape[i].parts = (uint32_t)parts;
    shape[i].side = i > 0 && shape->shape == PRIMITIVE_POLYGON;
  }
  if (shape->body) sp_attach_body(terrain, shape, shape->body);
  count_shape(terrain, shape, 1);
  sp_enter_shape(terrain, shape, shape->pose);
}

void sp_rebuild(Terrain *terrain) {
  Primitive *primitives = primitives_of(terrain);
  const int slots = slots_in(terrain);
  terrain->count = terrain->polygons = terrain->sensors = 0;
  terrain->roots[STILL] = terrain->roots[MOVING] = terrain->free_node = 0;
  terrain->digests[STILL] = terrain->digests[MOVING] = 0;
  terrain->blocks[TERRAIN_TREE].used = 0;
  terrain->outlined = false;
  for (int first = 0, end = 0; first < slots; first = end) {
    while (end < slots && primitives[end].id == primitives[first].id) end++;
    if (primitives[first].shape == PRIMITIVE_REMOVED) continue;
    Primitive *shape = &primitives[terrain->count];
    memmove(shape, &primitives[first], (size_t)(end - first) * sizeof(Primitive));
    sp_admit_shape(terrain, shape, end - first);
  }
  terrain->blocks[TERRAIN_PRIMITIVES].used = (size_t)terrain->count * sizeof(Primitive);
}

void sp_remove_shape(Terrain *terrain, Primitive *shape) {
  sp_withdraw_shape(terrain, shape);
  sp_drop_body(terrain, shape);
  count_shape(terrain, shape, -1);
  shape->shape = PRIMITIVE_REMOVED;
  if (slots_in(terrain) > 2 * terrain->count) sp_rebuild(terrain);
}

Primitive *sp_find_shape(const Terrain *terrain, double id) {
  Primitive *primitives = primitives_of(terrain);
  int low = 0, high = slots_in(terrain);
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (primitives[middle].id < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low == slots_in(terrain) || primitives[low].id != id) return nullptr;
  return primitives[low].shape == PRIMITIVE_REMOVED ? nullptr : &primitives[low];
}

Primitive *sp_shape_asked_for(const Terrain *terrain, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  Primitive *shape = sp_find_shape(terrain, in->id);
  if (!shape) sp_refuse(call, "no shape has the id %.0f", in->id);
  return shape;
}
