// The saved form of a rope.
#include "rope.h"

static const Range PLACE = {-1e70, 1e70, .words = "a number from -1e70 to 1e70"};
static const Range TURNED = {-2 * LARGEST, 2 * LARGEST, .words = "a number from -2e15 to 2e15"};
static const Range SIGN = {-1, 1, "-1 or 1", .whole = true};
static const Range SUBSTEP = {0, LONGEST_SUBSTEP, .words = "a number from 0 to 0.0205"};
static const Range OWN_RADIUS = {-1, LARGEST, .words = "a number from -1 to 1e15"};
static const Range NODE_NUMBER = {0, MAX_LINKS, "a whole number from 0 to 4096", .whole = true};
static const Range FORCE = {0, 1e150, .words = "a number from 0 to 1e150"};

const Field sp_rope_fields[] = {
    {FIELD_OF(Rope, collides), .range = &FLAG},
    {FIELD_OF(Rope, length), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, goal_length), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, angle), .range = &TURNED},
    {FIELD_OF(Rope, goal_angle), .range = &ANY},
    {FIELD_OF(Rope, down), .range = &SIGN},
    {FIELD_OF(Rope, gravity), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, drag), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, bend), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, rigidity), .range = &FORCE},
    {FIELD_OF(Rope, precision), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, radius), .range = &NOT_NEGATIVE},
    {FIELD_OF(Rope, slide_friction), .range = &SLIDE_FRICTION},
    {"wind_x", offsetof(Rope, wind.x), .range = &ANY},
    {"wind_y", offsetof(Rope, wind.y), .range = &ANY},
    {FIELD_OF(Rope, smoothing), &NOT_NEGATIVE, .since = 2},
    {"strand_mass", offsetof(Rope, mass), &POSITIVE, .since = 2, .missing = 1},
    {FIELD_OF(Rope, terrain_steps), &NOT_NEGATIVE, .since = 2},
    {FIELD_OF(Rope, terrain_time), &NOT_NEGATIVE, .since = 2},
    {FIELD_OF(Rope, awake), &FLAG, .since = 2},
    {"reach_min_x", offsetof(Rope, reach.low.x), &REACHABLE, .since = 2, .missing = FARTHEST},
    {"reach_min_y", offsetof(Rope, reach.low.y), &REACHABLE, .since = 2, .missing = FARTHEST},
    {"reach_max_x", offsetof(Rope, reach.high.x), &REACHABLE, .since = 2, .missing = -FARTHEST},
    {"reach_max_y", offsetof(Rope, reach.high.y), &REACHABLE, .since = 2, .missing = -FARTHEST},
    {FIELD_OF(Rope, digest), &NOT_NEGATIVE, .since = 2},
    {},
};

#define FILTER_FIELD(name, member) {name, offsetof(RopeNode, member), &REACHABLE, .since = 2}
#define FILTER_FIELDS(suffix, axis)                                                                \
  FILTER_FIELD("filter_p_" suffix, filter[axis].p),                                                \
      FILTER_FIELD("filter_q_" suffix, filter[axis].q),                                            \
      FILTER_FIELD("filter_dq_" suffix, filter[axis].dq)

static const Field COLUMNS[] = {
    {"x", offsetof(RopeNode, position.x), .range = &PLACE},
    {"y", offsetof(RopeNode, position.y), .range = &PLACE},
    {"vx", offsetof(RopeNode, velocity.x), .range = &REACHABLE},
    {"vy", offsetof(RopeNode, velocity.y), .range = &REACHABLE},
    {FIELD_OF(RopeNode, mass), .range = &POSITIVE},
    {FIELD_OF(RopeNode, pinned), .range = &FLAG},
    {"goal_x", offsetof(RopeNode, goal.x), .range = &PLACE},
    {"goal_y", offsetof(RopeNode, goal.y), .range = &PLACE},
    {FIELD_OF(RopeNode, tension), .range = &REACHABLE},
    {"press", offsetof(RopeNode, normal_force), .range = &FORCE},
    {"ax", offsetof(RopeNode, acceleration.x), &REACHABLE, .since = 2},
    {"ay", offsetof(RopeNode, acceleration.y), &REACHABLE, .since = 2},
    {"node_radius", offsetof(RopeNode, radius), &OWN_RADIUS, .since = 2, .missing = -1},
    {FIELD_OF(RopeNode, attached), &NODE_NUMBER, .since = 2},
    {FIELD_OF(RopeNode, cut), &FLAG, .since = 2},
    {"link_length", offsetof(RopeNode, length), &NOT_NEGATIVE, .since = 2},
    {"substep", offsetof(RopeNode, island.substep), &SUBSTEP, .since = 2,
     .missing = LONGEST_SUBSTEP},
    {"calm", offsetof(RopeNode, island.calm), &NOT_NEGATIVE, .since = 2},
    {"snagged", offsetof(RopeNode, island.snagged), &SHARE, .since = 2},
    FILTER_FIELDS("x", 0),
    FILTER_FIELDS("y", 1),
    {},
};

void sp_archive_rope(void *self, Archive *archive) {
  Block *nodes = &((Rope *)self)->blocks[ROPE_NODES];
  sp_archive_rows(archive, nodes, sizeof(RopeNode), MAX_LINKS + 1, COLUMNS);
  if (archive->version > 1) return;
  // Format 1 has one `calm` for all nodes.
  double calm;
  archive->numbers(archive, "calm", &calm, 1, 0, &NOT_NEGATIVE);
  for (size_t i = 0; i < nodes->used / sizeof(RopeNode); i++) nodes_of(self)[i].island.calm = calm;
}

static Status check_links(const Rope *rope, Call *call) {
  // A strand of the least length has the most links.
  const double shortest = SMALLEST / (2 * MAX_LINKS);
  const RopeNode *nodes = nodes_of(rope);
  if (starts_strand(nodes)) return sp_refuse(call, "'attached' and 'cut' must start with 0");
  if (nodes[1].attached > 0) return sp_refuse(call, "'attached' must be 0 for the first link");
  if (rope->reeled > 0 && min(rope->length, rope->goal_length) < shortest) {
    return sp_refuse(call, "'%s' is too small", rope->length < shortest ? "length" : "goal_length");
  }
  for (int i = rope->reeled + 1; i <= rope->links; i++) {
    if (nodes[i].attached > i)
      return sp_refuse(call, "'attached[%d]' must be an earlier node", i + 1);
    if (nodes[i].length < shortest / MAX_LINKS)
      return sp_refuse(call, "'link_length[%d]' is too small", i + 1);
  }
  return DONE;
}

Status sp_restore_rope(void *self, Call *call) {
  Rope *rope = self;
  rope->links = (int)(rope->blocks[ROPE_NODES].used / sizeof(RopeNode)) - 1;
  if (rope->links < 1) return sp_refuse(call, "'x' must list at least two nodes");
  if (rope->down == 0) return sp_refuse(call, "'down' must be -1 or 1");
  if (rope->collides && !rope->terrain) return sp_refuse(call, "this rope needs its 'terrain'");
  if (!rope->collides) rope->terrain = nullptr;
  sp_count_reeled(rope);
  if (check_links(rope, call) != DONE) return REFUSED;
  const Rope saved = *rope;
  sp_survey_sleep(rope);
  rope->awake = max(rope->awake, saved.awake);
  // Format 1 has no reach.
  if (saved.reach.low.x <= saved.reach.high.x) rope->reach = saved.reach;
  return DONE;
}
