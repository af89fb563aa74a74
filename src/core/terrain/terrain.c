// The terrain object: its options and methods, and the making of shapes.
#include "../object/up.h"
#include "edit.h"

typedef struct {
  Material material;
  double min_rebound, one_way, sensor, angle;
} ShapeOptions;

typedef struct {
  ShapeOptions shape;
  double x, y;
} PolygonOptions;

typedef struct {
  PolygonOptions points;
  double closed;
} LineOptions;

typedef struct {
  double up;
} TerrainOptions;

static int piece_count(const Terrain *terrain) { return terrain->count - terrain->polygons; }

// Makes room for a shape of that many pieces, and answers with its id.
static Status admit(Terrain *terrain, Call *call, int pieces) {
  if (pieces > MAX_PIECES - piece_count(terrain)) {
    return sp_refuse(call, "a terrain holds at most 2^22 pieces");
  }
  if (terrain->last_id == LAST_ID) return sp_refuse(call, "this terrain has run out of ids");
  const size_t size = (size_t)(slots_in(terrain) + pieces + 1) * sizeof(Primitive);
  if (lacks_room(call, &terrain->blocks[TERRAIN_PRIMITIVES], size) ||
      sp_lacks_index(terrain, call, pieces + 1)) {
    return NEEDS_ROOM;
  }
  return answer(call, ++terrain->last_id);
}

static Primitive *append(Terrain *terrain, const Call *call, int shape, Vec a, Vec b) {
  const ShapeOptions *own = call->options;
  Primitive *primitive = &primitives_of(terrain)[slots_in(terrain)];
  terrain->blocks[TERRAIN_PRIMITIVES].used += sizeof(Primitive);
  *primitive = (Primitive){
      .shape = shape,
      .role = own->sensor == 1    ? ROLE_SENSOR
              : own->one_way == 1 ? ROLE_ONE_WAY
                                  : ROLE_SOLID,
      .id = terrain->last_id,
      .material = {given_or(own->material.restitution, INHERITED),
                   given_or(own->material.friction, INHERITED),
                   given_or(own->material.slide_friction, INHERITED)},
      .min_rebound = given_or(own->min_rebound, 0),
      .pose = {a, given_or(own->angle, 0)},
      .made_a = a,
      .made_b = b,
  };
  return primitive;
}

static Vec point_at(const Call *call, int i) {
  const double *point = call->list + 2 * i % call->list_count;
  return (Vec){point[0], point[1]};
}

static bool leads_on(const Call *call, int i) {
  return l1_norm(sub(point_at(call, i + 1), point_at(call, i))) > 0;
}

static Status add_chain(Terrain *terrain, Call *call, bool closed, bool filled) {
  if (call->list_count % 2) {
    return sp_refuse(call, "'points' must hold an x and a y for each point");
  }
  const int sides = call->list_count / 2 - !closed;
  int count = 0;
  for (int i = 0; i < sides; i++) count += leads_on(call, i);
  if (count < (filled ? 3 : 1)) {
    return sp_refuse(call, "'points' must hold at least %s different points",
                     filled ? "three" : "two");
  }
  const Status status = admit(terrain, call, count);
  if (status != DONE) return status;

  Primitive *shape = &primitives_of(terrain)[slots_in(terrain)];
  if (filled) append(terrain, call, PRIMITIVE_POLYGON, (Vec){}, (Vec){});
  for (int i = 0; i < sides; i++) {
    if (!leads_on(call, i)) continue;
    append(terrain, call, PRIMITIVE_SEGMENT, point_at(call, i), point_at(call, i + 1));
  }
  const PolygonOptions *options = call->options;
  shape->pose.place = (Vec){given_or(options->x, 0), given_or(options->y, 0)};
  sp_admit_shape(terrain, shape, count + filled);
  return DONE;
}

static Status line(void *self, Call *call) {
  return add_chain(self, call, ((const LineOptions *)call->options)->closed == 1, false);
}

static Status polygon(void *self, Call *call) { return add_chain(self, call, true, true); }

static Status add_alone(Terrain *terrain, Call *call, int shape, Vec size, double radius) {
  const Status status = admit(terrain, call, 1);
  if (status != DONE) return status;
  const TerrainArguments *in = arguments_of(call);
  const Vec place = {in->x, in->y};
  Primitive *primitive = append(terrain, call, shape, place, add(place, size));
  primitive->radius = radius;
  sp_admit_shape(terrain, primitive, 1);
  return DONE;
}

static Status box(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  return add_alone(self, call, PRIMITIVE_BOX, (Vec){in->w, in->h}, 0);
}

static Status circle(void *self, Call *call) {
  const TerrainArguments *in = arguments_of(call);
  return add_alone(self, call, PRIMITIVE_CIRCLE, (Vec){}, in->r);
}

static Status remove_shape(void *self, Call *call) {
  Primitive *shape = sp_shape_asked_for(self, call);
  if (!shape) return REFUSED;
  sp_remove_shape(self, shape);
  return DONE;
}

static Status count_pieces(void *self, Call *call) { return answer(call, piece_count(self)); }

static Status make(void *, Call *call) {
  Terrain *terrain = sp_begin(call, &sp_terrain_class, 2);
  terrain->up = up_y(((const TerrainOptions *)call->options)->up);
  return DONE;
}

static const OptionSet SHAPE_OPTIONS = {
    .options = (const Option[]){
        {OPTION(Material, restitution), .range = &SHARE},
        {OPTION(Material, friction), .range = &SHARE},
        {OPTION(Material, slide_friction), .range = &SLIDE_FRICTION},
        {OPTION(ShapeOptions, min_rebound), .range = &NOT_NEGATIVE},
        {OPTION(ShapeOptions, one_way), .type = OPTION_FLAG},
        {OPTION(ShapeOptions, sensor), .type = OPTION_FLAG},
        {OPTION(ShapeOptions, angle), .range = &ANY},
        {},
    }};
static const OptionSet POLYGON_OPTIONS = {(const Option[]){
                                              {OPTION(PolygonOptions, x), .range = &ANY},
                                              {OPTION(PolygonOptions, y), .range = &ANY},
                                              {},
                                          },
                                          &SHAPE_OPTIONS};
static const OptionSet LINE_OPTIONS = {
    (const Option[]){{OPTION(LineOptions, closed), .type = OPTION_FLAG}, {}}, &POLYGON_OPTIONS};
static const Option TERRAIN_OPTIONS[] = {
    {OPTION(TerrainOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_PLANE}, {}};

static const Param X = {ARGUMENT(TerrainArguments, x), .range = &ANY};
static const Param Y = {ARGUMENT(TerrainArguments, y), .range = &ANY};
static const Param W = {ARGUMENT(TerrainArguments, w), .range = &POSITIVE};
static const Param H = {ARGUMENT(TerrainArguments, h), .range = &POSITIVE};
static const Param R = {ARGUMENT(TerrainArguments, r), .range = &NOT_NEGATIVE};
static const Param ID = {ARGUMENT(TerrainArguments, id), .range = &ORDINAL};
static const Param ANGLE = {ARGUMENT(TerrainArguments, angle), &ANY, .optional = true};
static const Param X1 = {ARGUMENT(TerrainArguments, x1), .range = &ANY};
static const Param Y1 = {ARGUMENT(TerrainArguments, y1), .range = &ANY};
static const Param X2 = {ARGUMENT(TerrainArguments, x2), .range = &ANY};
static const Param Y2 = {ARGUMENT(TerrainArguments, y2), .range = &ANY};
static const Param RADIUS = {ARGUMENT(TerrainArguments, radius), &NOT_NEGATIVE, .optional = true};
static const Param POINTS = {"points", .range = &ANY, .type = PARAM_LIST};

#define OPTIONS(set) (&(const Param){"options", .type = PARAM_OPTIONS, .optional = true, &(set)})

static const Method METHODS[] = {
    {"line", line, {&POINTS, OPTIONS(LINE_OPTIONS)}, .gives = "i"},
    {"box", box, {&X, &Y, &W, &H, OPTIONS(SHAPE_OPTIONS)}, .gives = "i"},
    {"circle", circle, {&X, &Y, &R, OPTIONS(SHAPE_OPTIONS)}, .gives = "i"},
    {"polygon", polygon, {&POINTS, OPTIONS(POLYGON_OPTIONS)}, .gives = "i"},
    {"remove", remove_shape, .takes = {&ID}},
    {"move", sp_move_shape, .takes = {&ID, &X, &Y, &ANGLE}},
    {"teleport", sp_teleport_shape, .takes = {&ID, &X, &Y, &ANGLE}},
    {"step", sp_step_terrain, .takes = {&DT}},
    {"raycast", sp_raycast, {&X1, &Y1, &X2, &Y2, &RADIUS}, "nninn", .reads_only = true},
    {"shape_at", sp_shape_at, {&X, &Y}, .gives = "i", .reads_only = true},
    {"count", count_pieces, .gives = "i", .reads_only = true},
    {},
};

const Class sp_terrain_class = {
    .name = "terrain",
    .methods = METHODS,
    .size = OBJECT_SIZE(Terrain),
    .min_width = 2,
    .max_width = 2,
    .shows = {"count"},
    .options = &(const OptionSet){TERRAIN_OPTIONS, nullptr},
    .make = make,
    .blocks = offsetof(Terrain, blocks),
    .block_count = TERRAIN_BLOCKS,
    .fields = sp_terrain_fields,
    .archive = sp_archive_terrain,
    .restore = sp_restore_terrain,
};
