// The terrain object: adding and removing shapes, and its saved form.
#include "terrain.h"

constexpr double LAST_ID = 1e12; // so that an id and a part fit in 64 bits
constexpr double INHERITED = -1.0;

typedef struct {
  Material material;
  double closed;
} LineOptions;

typedef struct {
  double x, y, w, h, r, id;
} TerrainArguments;

static int slots_in(const Terrain *terrain) {
  return (int)(terrain->blocks[TERRAIN_PRIMITIVES].used / sizeof(Primitive));
}

static void set_slots(Terrain *terrain, int slots) {
  terrain->blocks[TERRAIN_PRIMITIVES].used = (size_t)slots * sizeof(Primitive);
  terrain->blocks[TERRAIN_TREE].used = (size_t)slots * sizeof(TreeNode);
}

static bool lacks_slots(Terrain *terrain, Call *call, int slots) {
  return lacks_room(call, &terrain->blocks[TERRAIN_PRIMITIVES],
                    (size_t)slots * sizeof(Primitive)) ||
         lacks_room(call, &terrain->blocks[TERRAIN_TREE], (size_t)slots * sizeof(TreeNode));
}

static double offset_of(const Primitive *primitive) {
  if (primitive->shape == PRIMITIVE_CIRCLE) {
    return (norm(primitive->a) - primitive->radius) * (norm(primitive->a) + primitive->radius);
  }
  // Measured at the end nearer the origin, a line passes each end within that end's rounding.
  const Vec anchor = l1_norm(primitive->a) < l1_norm(primitive->b) ? primitive->a : primitive->b;
  return dot(perp(primitive->along), anchor);
}

// Puts a primitive after the others, with all that is derived from it.
static void append(Terrain *terrain, Primitive primitive) {
  const int index = slots_in(terrain);
  Primitive *primitives = primitives_of(terrain);
  primitive.part =
      index > 0 && primitives[index - 1].id == primitive.id ? primitives[index - 1].part + 1 : 0;
  primitive.along = normalize(sub(primitive.b, primitive.a));
  primitive.offset = offset_of(&primitive);
  primitives[index] = primitive;
  set_slots(terrain, index + 1);
  sp_index_primitive(terrain, index);
}

// Closes the gaps that removed primitives have left, and indexes the rest afresh.
static void rebuild(Terrain *terrain) {
  const int slots = slots_in(terrain);
  set_slots(terrain, 0);
  terrain->count = 0;
  terrain->digest = 0;
  for (int i = 0; i < slots; i++) {
    if (primitives_of(terrain)[i].shape != PRIMITIVE_REMOVED)
      append(terrain, primitives_of(terrain)[i]);
  }
}

// Makes room for a shape of that many primitives, and answers with its id.
static Status admit(Terrain *terrain, Call *call, int count) {
  if (count > MAX_PRIMITIVES - terrain->count) {
    return sp_refuse(call, "a terrain holds at most 2^20 pieces");
  }
  if (terrain->last_id == LAST_ID) return sp_refuse(call, "this terrain has run out of ids");
  if (lacks_slots(terrain, call, slots_in(terrain) + count)) return NEEDS_ROOM;
  return answer(call, ++terrain->last_id);
}

static void add_primitive(Terrain *terrain, const Call *call, Primitive primitive) {
  const Material *own = call->options;
  primitive.material.restitution = given_or(own->restitution, INHERITED);
  primitive.material.friction = given_or(own->friction, INHERITED);
  primitive.material.slide_friction = given_or(own->slide_friction, INHERITED);
  primitive.id = terrain->last_id;
  append(terrain, primitive);
}

// The segment from point `i` of the call's list to the next, unless the two are the same.
static bool segment_at(const Call *call, int i, Primitive *segment) {
  const double *a = call->list + 2 * (size_t)i, *b = call->list + (2 * i + 2) % call->list_count;
  *segment = (Primitive){PRIMITIVE_SEGMENT, .a = {a[0], a[1]}, .b = {b[0], b[1]}};
  return a[0] != b[0] || a[1] != b[1];
}

static Status line(void *self, Call *call) {
  if (call->list_count % 2)
    return sp_refuse(call, "'points' must hold an x and a y for each point");
  const LineOptions *options = call->options;
  const int sides = call->list_count / 2 - (options->closed == 1 ? 0 : 1);
  Primitive segment;
  int count = 0;
  for (int i = 0; i < sides; i++) count += segment_at(call, i, &segment);
  if (count == 0) return sp_refuse(call, "'points' must hold at least two different points");

  const Status status = admit(self, call, count);
  if (status != DONE) return status;
  for (int i = 0; i < sides; i++) {
    if (segment_at(call, i, &segment)) add_primitive(self, call, segment);
  }
  return DONE;
}

static Status add_alone(Terrain *terrain, Call *call, Primitive primitive) {
  const Status status = admit(terrain, call, 1);
  if (status == DONE) add_primitive(terrain, call, primitive);
  return status;
}

static Status box(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  const Vec corner = {in->x, in->y}, size = {in->w, in->h};
  return add_alone(self, call, (Primitive){PRIMITIVE_BOX, .a = corner, .b = add(corner, size)});
}

static Status circle(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  const Vec centre = {in->x, in->y};
  return add_alone(self, call, (Primitive){PRIMITIVE_CIRCLE, centre, centre, .radius = in->r});
}

static int first_slot_from(const Terrain *terrain, double id) {
  int low = 0, high = slots_in(terrain);
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (primitives_of(terrain)[middle].id < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static Status remove_shape(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  Terrain *terrain = self;
  const double id = in->id;
  const int first = first_slot_from(terrain, id), end = first_slot_from(terrain, id + 1);
  if (first == end || primitives_of(terrain)[first].shape == PRIMITIVE_REMOVED) {
    return sp_refuse(call, "no shape has the id %.0f", id);
  }
  for (int i = first; i < end; i++) {
    sp_unindex_primitive(terrain, i);
    primitives_of(terrain)[i].shape = PRIMITIVE_REMOVED;
  }
  if (slots_in(terrain) > 2 * terrain->count) rebuild(terrain);
  return DONE;
}

static Status count_primitives(void *self, Call *call) {
  return answer(call, ((const Terrain *)self)->count);
}

static Status make(void *, Call *call) {
  sp_begin(call, &sp_terrain_class, 2);
  return DONE;
}

static const Range IDS = {1, LAST_ID, "a whole number from 1 to 1e12", .whole = true};
static const Range IDS_USED = {0, LAST_ID, "a whole number from 0 to 1e12", .whole = true};
static const Range SHAPES = {PRIMITIVE_SEGMENT, PRIMITIVE_CIRCLE, "0, 1 or 2", .whole = true};
static const Range FAR_CORNER = {-LARGEST, 2 * LARGEST, .words = "a number from -1e15 to 2e15"};
static const Range OWN_SHARE = {INHERITED, 1, .words = "a number from -1 to 1"};
static const Range OWN_FRICTION = {INHERITED, LARGEST, "a number from -1", .infinity = INFINITY};

static const Field COLUMNS[] = {
    {"ids", offsetof(Primitive, id), .range = &IDS},
    {"shapes", offsetof(Primitive, shape), .range = &SHAPES},
    {"x1", offsetof(Primitive, a.x), .range = &ANY},
    {"y1", offsetof(Primitive, a.y), .range = &ANY},
    {"x2", offsetof(Primitive, b.x), .range = &FAR_CORNER},
    {"y2", offsetof(Primitive, b.y), .range = &FAR_CORNER},
    {"radius", offsetof(Primitive, radius), .range = &NOT_NEGATIVE},
    {"restitution", offsetof(Primitive, material.restitution), .range = &OWN_SHARE},
    {"friction", offsetof(Primitive, material.friction), .range = &OWN_SHARE},
    {"slide_friction", offsetof(Primitive, material.slide_friction), .range = &OWN_FRICTION},
    {},
};

static void archive_primitives(void *self, Archive *archive) {
  Terrain *terrain = self;
  if (!archive->loading && slots_in(terrain) > terrain->count) rebuild(terrain);
  sp_archive_rows(archive, &terrain->blocks[TERRAIN_PRIMITIVES], sizeof(Primitive), MAX_PRIMITIVES,
                  COLUMNS);
}

static bool is_well_formed(const Primitive *primitive) {
  const Vec size = sub(primitive->b, primitive->a);
  if (primitive->shape == PRIMITIVE_CIRCLE) return l1_norm(size) == 0;
  if (primitive->radius != 0) return false;
  return primitive->shape == PRIMITIVE_BOX ? size.x >= 0 && size.y >= 0 : l1_norm(size) > 0;
}

static Status restore(void *self, Call *call) {
  Terrain *terrain = self;
  const Primitive *primitives = primitives_of(terrain);
  for (int i = 0; i < slots_in(terrain); i++) {
    if (primitives[i].id > terrain->last_id || (i > 0 && primitives[i].id < primitives[i - 1].id)) {
      return sp_refuse(call, "'ids' must be in order, up to 'last_id'");
    }
    if (!is_well_formed(&primitives[i])) {
      return sp_refuse(call, "the numbers of piece %d do not fit its shape", i + 1);
    }
  }
  if (lacks_slots(terrain, call, slots_in(terrain))) return NEEDS_ROOM;
  rebuild(terrain);
  return DONE;
}

static const OptionSet MATERIAL_OPTIONS = {
    .options = (const Option[]){
        {OPTION(Material, restitution), .range = &SHARE},
        {OPTION(Material, friction), .range = &SHARE},
        {OPTION(Material, slide_friction), .range = &SLIDE_FRICTION},
        {},
    }};
static const OptionSet LINE_OPTIONS = {
    (const Option[]){{OPTION(LineOptions, closed), .type = OPTION_FLAG}, {}}, &MATERIAL_OPTIONS};

static const Param X = {ARGUMENT(TerrainArguments, x), .range = &ANY},
                   Y = {ARGUMENT(TerrainArguments, y), .range = &ANY};
static const Param W = {ARGUMENT(TerrainArguments, w), .range = &POSITIVE},
                   H = {ARGUMENT(TerrainArguments, h), .range = &POSITIVE};
static const Param R = {ARGUMENT(TerrainArguments, r), .range = &NOT_NEGATIVE},
                   ID = {ARGUMENT(TerrainArguments, id), .range = &ORDINAL};
static const Param POINTS = {"points", .range = &ANY, .type = PARAM_LIST};
static const Param MATERIAL = {"options", .type = PARAM_OPTIONS, .optional = true,
                               .options = &MATERIAL_OPTIONS};
static const Param LINE_STYLE = {"options", .type = PARAM_OPTIONS, .optional = true,
                                 .options = &LINE_OPTIONS};

static const Method METHODS[] = {
    {"line", line, {&POINTS, &LINE_STYLE}, .gives = "i"},
    {"box", box, {&X, &Y, &W, &H, &MATERIAL}, .gives = "i"},
    {"circle", circle, {&X, &Y, &R, &MATERIAL}, .gives = "i"},
    {"remove", remove_shape, .takes = {&ID}},
    {"count", count_primitives, .gives = "i", .reads_only = true},
    {},
};

const Class sp_terrain_class = {
    .name = "terrain",
    .methods = METHODS,
    .size = OBJECT_SIZE(Terrain),
    .min_width = 2,
    .max_width = 2,
    .shows = {"count"},
    .options = &(const OptionSet){(const Option[]){{}}, nullptr},
    .make = make,
    .blocks = offsetof(Terrain, blocks),
    .block_count = TERRAIN_BLOCKS,
    .fields = (const Field[]){{FIELD_OF(Terrain, last_id), .range = &IDS_USED}, {}},
    .archive = archive_primitives,
    .restore = restore,
};
