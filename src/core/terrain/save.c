// The saved form of a terrain.
#include "edit.h"

static const Range IDS = {1, LAST_ID, "a whole number from 1 to 1e12", .whole = true};
static const Range IDS_USED = {0, LAST_ID, "a whole number from 0 to 1e12", .whole = true};
static const Range STEPS = {0, LARGEST, "a whole number from 0", .whole = true};
static const Range SIGN = {-1, 1, "-1 or 1", .whole = true};
static const Range SHAPES = {PRIMITIVE_SEGMENT, PRIMITIVE_POLYGON, "0, 1, 2 or 3", .whole = true};
static const Range ROLES = {ROLE_SOLID, ROLE_SENSOR, "0, 1 or 2", .whole = true};
static const Range FAR_CORNER = {-LARGEST, 2 * LARGEST, .words = "a number from -1e15 to 2e15"};
static const Range OWN_SHARE = {INHERITED, 1, .words = "a number from -1 to 1"};
static const Range OWN_FRICTION = {INHERITED, LARGEST, "a number from -1", .infinity = INFINITY};

const Field sp_terrain_fields[] = {
    {FIELD_OF(Terrain, last_id), .range = &IDS_USED},
    {FIELD_OF(Terrain, up), &SIGN, .since = 2, .missing = -1},
    {FIELD_OF(Terrain, steps), &STEPS, .since = 2},
    {FIELD_OF(Terrain, dt), &NOT_NEGATIVE, .since = 2},
    {},
};

static const Field PIECE_COLUMNS[] = {
    {"ids", offsetof(Primitive, id), .range = &IDS},
    {"shapes", offsetof(Primitive, shape), .range = &SHAPES},
    {"x1", offsetof(Primitive, made_a.x), .range = &ANY},
    {"y1", offsetof(Primitive, made_a.y), .range = &ANY},
    {"x2", offsetof(Primitive, made_b.x), .range = &FAR_CORNER},
    {"y2", offsetof(Primitive, made_b.y), .range = &FAR_CORNER},
    {"radius", offsetof(Primitive, radius), .range = &NOT_NEGATIVE},
    {"restitution", offsetof(Primitive, material.restitution), .range = &OWN_SHARE},
    {"friction", offsetof(Primitive, material.friction), .range = &OWN_SHARE},
    {"slide_friction", offsetof(Primitive, material.slide_friction), .range = &OWN_FRICTION},
    {FIELD_OF(Primitive, min_rebound), &NOT_NEGATIVE, .since = 2},
    {FIELD_OF(Primitive, role), &ROLES, .since = 2, .missing = ROLE_SOLID},
    {"x", offsetof(Primitive, pose.place.x), &ANY, .since = 2},
    {"y", offsetof(Primitive, pose.place.y), &ANY, .since = 2},
    {"angle", offsetof(Primitive, pose.angle), &ANY, .since = 2},
    {},
};

static const Field BODY_COLUMNS[] = {
    {"moved", offsetof(Body, id), .range = &IDS},
    {"before_x", offsetof(Body, before.place.x), .range = &ANY},
    {"before_y", offsetof(Body, before.place.y), .range = &ANY},
    {"before_angle", offsetof(Body, before.angle), .range = &ANY},
    {"goal_x", offsetof(Body, goal.place.x), .range = &ANY},
    {"goal_y", offsetof(Body, goal.place.y), .range = &ANY},
    {"goal_angle", offsetof(Body, goal.angle), .range = &ANY},
    {},
};

// Each polygon has one primitive more than its three or more pieces.
constexpr int MAX_PRIMITIVES = MAX_PIECES + MAX_PIECES / 3;

void sp_archive_terrain(void *self, Archive *archive) {
  Terrain *terrain = self;
  if (!archive->loading && slots_in(terrain) > terrain->count) sp_rebuild(terrain);
  Block *blocks = terrain->blocks;
  sp_archive_rows(archive, &blocks[TERRAIN_PRIMITIVES], sizeof(Primitive), MAX_PRIMITIVES,
                  PIECE_COLUMNS);
  sp_archive_rows(archive, &blocks[TERRAIN_BODIES], sizeof(Body), MAX_PIECES, BODY_COLUMNS);
}

static bool is_well_formed(const Primitive *piece) {
  const Vec size = box_size(piece);
  if (piece->shape == PRIMITIVE_CIRCLE) return l1_norm(size) == 0;
  if (piece->radius != 0) return false;
  if (piece->shape == PRIMITIVE_SEGMENT) return l1_norm(size) > 0;
  return size.x >= 0 && size.y >= 0 && max(size.x, size.y) <= 1.01 * LARGEST;
}

// Only lines and polygons have several pieces, and a polygon's sides close.
static bool fits_its_shape(const Primitive *shape, int part, int parts) {
  const Primitive *piece = shape + part;
  if (!is_well_formed(piece) || piece->role != shape->role) return false;
  if (part > 0 && piece->shape != PRIMITIVE_SEGMENT) return false;
  if (shape->shape != PRIMITIVE_POLYGON) return shape->shape == PRIMITIVE_SEGMENT || parts == 1;
  if (part == 0) return parts > 3;
  return l1_norm(sub(piece->made_b, shape[part + 1 < parts ? part + 1 : 1].made_a)) == 0;
}

static Status check_pieces(const Terrain *terrain, Call *call) {
  const Primitive *pieces = primitives_of(terrain);
  const int slots = slots_in(terrain);
  for (int i = 0; i < slots; i++) {
    if (pieces[i].id > terrain->last_id || (i > 0 && pieces[i].id < pieces[i - 1].id)) {
      return sp_refuse(call, "'ids' must be in order, up to 'last_id'");
    }
  }
  for (int i = 0, first = 0, end = 0; i < slots; i++) {
    if (i == end) first = i;
    while (end < slots && pieces[end].id == pieces[first].id) end++;
    if (!fits_its_shape(&pieces[first], i - first, end - first)) {
      return sp_refuse(call, "the numbers of piece %d do not fit its shape", i + 1);
    }
  }
  return DONE;
}

Status sp_restore_terrain(void *self, Call *call) {
  Terrain *terrain = self;
  if (terrain->up == 0) return sp_refuse(call, "'up' must be -1 or 1");
  if (check_pieces(terrain, call) != DONE) return REFUSED;
  if (sp_lacks_index(terrain, call, slots_in(terrain))) return NEEDS_ROOM;
  for (int i = 1; i <= body_count(terrain); i++) {
    Primitive *shape = sp_find_shape(terrain, body_at(terrain, i)->id);
    if (!shape || shape->body) return sp_refuse(call, "'moved' must list shapes, each once");
    shape->body = i;
  }
  // In format 1, every shape is where it was made.
  for (int i = 0; call->saved_version == 1 && i < slots_in(terrain); i++) {
    Primitive *piece = &primitives_of(terrain)[i];
    if (piece->shape != PRIMITIVE_SEGMENT) piece->pose.place = piece->made_a;
  }
  sp_rebuild(terrain);
  return DONE;
}
