// The methods that read a rope, and those that change its settings.
#include "rope.h"

RopeNode *sp_named_node(const Rope *rope, Call *call) {
  const RopeArguments *in = arguments_of(call);
  if (in->i <= rope->links + 1) return &nodes_of(rope)[(int)in->i - 1];
  sp_refuse(call, "'i' is %.14g, but the rope has %d nodes", in->i, rope->links + 1);
  return nullptr;
}

static Status answer_vector(Call *call, Vec vector) {
  call->out[1] = vector.y;
  return answer(call, vector.x);
}

// The link after a node in its strand or, failing that, the one before it.
static Vec link_at(const Rope *rope, int node) {
  const RopeNode *nodes = nodes_of(rope);
  if (node < rope->links && !starts_strand(&nodes[node + 1])) node++;
  if (!has_link(rope, node)) return (Vec){0, rope->down};
  return sub(nodes[node].position, nodes[parent_node(rope, node)].position);
}

static Status get_node(void *self, Call *call) {
  const Rope *rope = self;
  const RopeNode *node = sp_named_node(rope, call);
  if (!node) return REFUSED;
  const Vec link = scale(link_at(rope, (int)(node - nodes_of(rope))), rope->down);
  call->out[2] = angle_of(link.y, -link.x);
  return answer_vector(call, node->position);
}

static Status get_velocity(void *self, Call *call) {
  const RopeNode *node = sp_named_node(self, call);
  return node ? answer_vector(call, node->velocity) : REFUSED;
}

static Status get_pinned(void *self, Call *call) {
  const RopeNode *node = sp_named_node(self, call);
  return node ? answer(call, node->pinned) : REFUSED;
}

static Status get_tension(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  const Rope *rope = self;
  if (in->i > rope->links)
    return sp_refuse(call, "'i' is %.14g, but the rope has %d links", in->i, rope->links);
  return answer(call, nodes_of(rope)[(int)in->i - 1].tension);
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
  if (!node->pinned) {
    stop_node(node);
    // The part before it no longer has its weight.
    const int index = (int)(node - nodes_of(rope));
    if (has_link(rope, index)) sp_wake_node(rope, parent_node(rope, index));
  }
  if (!node->pinned || goal.x != node->goal.x || goal.y != node->goal.y) rope->awake = 1;
  node->goal = goal;
  return change(rope, node, &node->pinned, 1);
}

static Status pin(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = sp_named_node(self, call);
  return node ? send_pin(self, node, (Vec){in->x, in->y}) : REFUSED;
}

static Status move(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  return send_pin(self, nodes_of(self), (Vec){in->x, in->y});
}

static Status unpin(void *self, Call *call) {
  RopeNode *node = sp_named_node(self, call);
  if (!node) return REFUSED;
  if (!node->pinned) return DONE;
  sp_wake_node(self, (int)(node - nodes_of(self)));
  reset_filter(node);
  node->pinned = 0;
  return DONE;
}

static Status impulse(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = sp_named_node(self, call);
  if (!node) return REFUSED;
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
  Rope *rope = self;
  return rope->reeled > 0 ? change(rope, nodes_of(rope), &rope->goal_length, in->length) : DONE;
}

static Status set_wind(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  return change_vector(self, nullptr, &((Rope *)self)->wind, (Vec){in->ax, in->ay});
}

static Status set_mass(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  RopeNode *node = sp_named_node(self, call);
  if (!node) return REFUSED;
  return change(self, node, &node->mass, in->mass);
}

// The pose turns the short way, so that an owner's heading may wrap round.
static Status set_angle(void *self, Call *call) {
  const RopeArguments *in = arguments_of(call);
  Rope *rope = self;
  rope->angle += TAU * nearest_whole((in->angle - rope->angle) / TAU);
  return change(rope, nullptr, &rope->goal_angle, in->angle);
}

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

const Method sp_rope_methods[] = {
    {"step", sp_step_rope, .takes = {&DT}},
    {"settle", .function = sp_settle_rope},
    {"resting", get_resting, .gives = "b", .reads_only = true},
    {"node", get_node, {&I}, "nnn", .reads_only = true},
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
