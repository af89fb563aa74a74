// The rope object: its options and its methods.
#include "rope.h"

#include "../object/up.h"

typedef struct {
  double links, length, x, y, angle, mass, end_mass, gravity, up, drag, bend, precision;
  double terrain, radius, slide_friction, smoothing;
} RopeOptions;

typedef struct {
  double i, x, y, vx, vy, ax, ay, mass, angle, length;
} RopeArguments;

static Status make(void *, Call *call) {
  const RopeOptions *options = call->options;
  if (!given(options->links)) return sp_refuse(call, "'links' is required");
  if (!given(options->length)) return sp_refuse(call, "'length' is required");

  Rope *rope = sp_begin(call, &sp_rope_class, 2);
  rope->terrain = given(options->terrain) ? call->terrain : nullptr;
  rope->collides = given(options->terrain);
  rope->links = (int)options->links;
  rope->length = rope->goal_length = options->length;
  rope->angle = rope->goal_angle = given_or(options->angle, 0);
  rope->down = -up_y(options->up);
  rope->gravity = given_or(options->gravity, DEFAULT_GRAVITY);
  rope->drag = given_or(options->drag, 0.5);
  rope->bend = given_or(options->bend, 0) < SMALLEST ? 0 : options->bend;
  rope->precision = given_or(options->precision, options->length / 1e4);
  rope->radius = given_or(options->radius, 0);
  rope->slide_friction = given_or(options->slide_friction, 0.5);
  rope->smoothing = given_or(options->smoothing, DEFAULT_SMOOTHING);
  return DONE;
}

static Status lay_out(void *self, Call *call) {
  Rope *rope = self;
  const RopeOptions *options = call->options;
  Block *block = &rope->blocks[ROPE_NODES];
  const size_t size = ((size_t)rope->links + 1) * sizeof(RopeNode);
  if (lacks_room(call, block, size)) return NEEDS_ROOM;
  block->used = size;

  RopeNode *nodes = nodes_of(rope);
  const Vec anchor = {given_or(options->x, 0), given_or(options->y, 0)};
  const Vec direction = pose_direction(rope, rope->angle);
  const double mass = given_or(options->mass, 1);
  for (int i = 0; i <= rope->links; i++) {
    const Vec position = mul_add(anchor, direction, rope->length * i / rope->links);
    nodes[i] = (RopeNode){position, .mass = mass, .island.substep = LONGEST_SUBSTEP};
  }
  nodes[0].pinned = 1;
  nodes[0].goal = anchor;
  nodes[rope->links].mass = given_or(options->end_mass, mass);
  sp_survey_sleep(rope);
  rope->rigidity = sp_rope_rigidity(rope);
  return DONE;
}

// The node that the argument `i` names, or nullptr.
static RopeNode *named_node(const Rope *rope, const Call *call) {
  const RopeArguments *in = arguments_of(call);
  return in->i <= rope->links + 1 ? &nodes_of(rope)[(int)in->i - 1] : nullptr;
}

static Status refuse_index(Call *call, const char *things, int count) {
  const RopeArguments *in = arguments_of(call);
  return sp_refuse(call, "'i' is %.14g, but the rope has %d %s", in->i, count, things);
}

static Status refuse_node(const Rope *rope, Call *call) {
  return refuse_index(call, "nodes", rope->links + 1);
}

static Status answer_vector(Call *call, Vec vector) {
  call->out[1] = vector.y;
  return answer(call, vector.x);
}

static Status get_node(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  const Rope *rope = self;
  const RopeNode *node = named_node(rope, call);
  if (!node) return refuse_node(rope, call);
  const RopeNode *from = in->i > rope->links ? node - 1 : node;
  const Vec link = scale(sub(from[1].position, from->position), rope->down);
  call->out[2] = angle_of(link.y, -link.x);
  return answer_vector(call, node->position);
}

static Status get_points(void *self, Call *call) {
  const Rope *rope = self;
  if (lacks_list(call, 2 * (rope->links + 1))) return NEEDS_LIST;
  double *out = call->list;
  for (int i = 0; i <= rope->links; i++) {
    *out++ = nodes_of(rope)[i].position.x;
    *out++ = nodes_of(rope)[i].position.y;
  }
  return DONE;
}

static Status get_velocity(void *self, Call *call) {
  const RopeNode *node = named_node(self, call);
  return node ? answer_vector(call, node->velocity) : refuse_node(self, call);
}

static Status get_pinned(void *self, Call *call) {
  const RopeNode *node = named_node(self, call);
  return node ? answer(call, node->pinned) : refuse_node(self, call);
}

static Status get_tension(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  const Rope *rope = self;
  if (in->i > rope->links) return refuse_index(call, "links", rope->links);
  return answer(call, named_node(rope, call)->tension);
}

static Status get_count(void *self, Call *call) { return answer(call, ((Rope *)self)->links + 1); }
static Status get_length(void *self, Call *call) { return answer(call, ((Rope *)self)->length); }

static Status get_resting(void *self, Call *call) {
  return answer(call, !((const Rope *)self)->awake && !sp_rope_is_disturbed(self));
}

// Games repeat their settings on every frame, so only a change wakes the rope: at that node, or
// without one, all of it.
static Status change(Rope *rope, const RopeNode *node, double *setting, double value) {
  if (*setting == value) return DONE;
  *setting = value;
  if (node) {
    sp_wake_node(rope, (int)(node - nodes_of(rope)));
  } else {
    sp_wake_rope(rope);
  }
  return DONE;
}

static Status change_vector(Rope *rope, const RopeNode *node, Vec *setting, Vec value) {
  change(rope, node, &setting->x, value.x);
  return change(rope, node, &setting->y, value.y);
}

static Status send_pin(Rope *rope, RopeNode *node, Vec goal) {
  if (!node->pinned) stop_node(node);
  change(rope, node, &node->pinned, 1);
  return change_vector(rope, node, &node->goal, goal);
}

static Status pin(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = named_node(self, call);
  return node ? send_pin(self, node, (Vec){in->x, in->y}) : refuse_node(self, call);
}

static Status move(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  return send_pin(self, nodes_of(self), (Vec){in->x, in->y});
}

static Status unpin(void *self, Call *call) {
  RopeNode *node = named_node(self, call);
  if (!node) return refuse_node(self, call);
  reset_filter(node);
  return change(self, node, &node->pinned, 0);
}

static Status impulse(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = named_node(self, call);
  if (!node) return refuse_node(self, call);
  if (node->pinned) return DONE;
  return change_vector(self, node, &node->velocity, add(node->velocity, (Vec){in->vx, in->vy}));
}

static Status teleport(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  Rope *rope = self;
  RopeNode *nodes = nodes_of(rope);
  const Vec from = nodes[0].position, to = {in->x, in->y};
  if (from.x == to.x && from.y == to.y) return DONE;
  for (int i = 0; i <= rope->links; i++) {
    nodes[i].position = add(to, sub(nodes[i].position, from));
    if (nodes[i].pinned) nodes[i].goal = add(to, sub(nodes[i].goal, from));
  }
  if (rope->terrain) sp_wake_rope(rope);
  return DONE;
}

static Status set_length(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  return change(self, nullptr, &((Rope *)self)->goal_length, in->length);
}

static Status set_wind(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  return change_vector(self, nullptr, &((Rope *)self)->wind, (Vec){in->ax, in->ay});
}

static Status set_mass(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = named_node(self, call);
  if (!node) return refuse_node(self, call);
  return change(self, node, &node->mass, in->mass);
}

// The pose turns the short way, so that an owner's heading may wrap round.
static Status set_angle(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  Rope *rope = self;
  rope->angle += TAU * nearest_whole((in->angle - rope->angle) / TAU);
  return change(rope, nullptr, &rope->goal_angle, in->angle);
}

static const Range LINKS = {1, MAX_LINKS, "a whole number from 1 to 4096", .whole = true};

static const Option OPTIONS[] = {
    {OPTION(RopeOptions, links), .range = &LINKS},
    {OPTION(RopeOptions, length), .range = &POSITIVE},
    {OPTION(RopeOptions, x), .range = &ANY},
    {OPTION(RopeOptions, y), .range = &ANY},
    {OPTION(RopeOptions, angle), .range = &ANY},
    {OPTION(RopeOptions, mass), .range = &POSITIVE},
    {OPTION(RopeOptions, end_mass), .range = &POSITIVE},
    {OPTION(RopeOptions, gravity), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_PLANE},
    {OPTION(RopeOptions, drag), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, bend), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, precision), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, terrain), .type = OPTION_TERRAIN},
    {OPTION(RopeOptions, radius), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, slide_friction), .range = &SLIDE_FRICTION},
    {OPTION(RopeOptions, smoothing), .range = &NOT_NEGATIVE},
    {},
};

static const Param I = {ARGUMENT(RopeArguments, i), .range = &ORDINAL};
static const Param X = {ARGUMENT(RopeArguments, x), .range = &ANY},
                   Y = {ARGUMENT(RopeArguments, y), .range = &ANY};
static const Param VX = {ARGUMENT(RopeArguments, vx), .range = &ANY},
                   VY = {ARGUMENT(RopeArguments, vy), .range = &ANY};
static const Param AX = {ARGUMENT(RopeArguments, ax), .range = &ANY},
                   AY = {ARGUMENT(RopeArguments, ay), .range = &ANY};
static const Param MASS = {ARGUMENT(RopeArguments, mass), .range = &POSITIVE},
                   ANGLE = {ARGUMENT(RopeArguments, angle), .range = &ANY};
static const Param NEW_LENGTH = {ARGUMENT(RopeArguments, length), .range = &POSITIVE};

static const Method METHODS[] = {
    {"step", sp_step_rope, .takes = {&DT}},
    {"settle", .function = sp_settle_rope},
    {"resting", get_resting, .gives = "b", .reads_only = true},
    {"node", get_node, {&I}, "nnn", .reads_only = true},
    {"points", get_points, {&OUT}, "l", .reads_only = true},
    {"count", get_count, .gives = "i", .reads_only = true},
    {"length", get_length, .gives = "n", .reads_only = true},
    {"velocity", get_velocity, {&I}, "nn", .reads_only = true},
    {"tension", get_tension, {&I}, "n", .reads_only = true},
    {"pinned", get_pinned, {&I}, "b", .reads_only = true},
    {"impulse", impulse, .takes = {&I, &VX, &VY}},
    {"pin", pin, .takes = {&I, &X, &Y}},
    {"unpin", unpin, .takes = {&I}},
    {"move", move, .takes = {&X, &Y}},
    {"teleport", teleport, .takes = {&X, &Y}},
    {"set_length", set_length, .takes = {&NEW_LENGTH}},
    {"set_wind", set_wind, .takes = {&AX, &AY}},
    {"set_mass", set_mass, .takes = {&I, &MASS}},
    {"set_angle", set_angle, .takes = {&ANGLE}},
    {},
};

const Class sp_rope_class = {
    .name = "rope",
    .methods = METHODS,
    .size = OBJECT_SIZE(Rope),
    .min_width = 2,
    .max_width = 2,
    .shows = {"count", "length"},
    .options = &(const OptionSet){.options = OPTIONS},
    .make = make,
    .start = lay_out,
    .blocks = offsetof(Rope, blocks),
    .block_count = ROPE_BLOCKS,
    .cache_count = ROPE_BLOCKS - ROPE_SCRATCH,
    .terrain = offsetof(Rope, terrain),
    .fields = sp_rope_fields,
    .archive = sp_archive_rope,
    .restore = sp_restore_rope,
};
