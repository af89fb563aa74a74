// A rope's strands: laying them out, attaching, cutting and finding them.
#include "rope.h"

static Vec end_of(const StrandOptions *options) {
  return (Vec){options->to.at[0], options->to.at[1]};
}

Status sp_measure_strand(const StrandOptions *options, Vec from, double *length, Call *call) {
  *length = options->length;
  if (!given(options->links)) return sp_refuse(call, "'links' is required");
  if (!given(options->to.count)) {
    return given(*length) ? DONE : sp_refuse(call, "'length' is required, unless there is a 'to'");
  }
  if (options->to.count != 2) return sp_refuse(call, "'to' must be {x, y}");
  if (given(options->angle)) return sp_refuse(call, "'to' cannot go with 'angle'");
  const double distance = norm(sub(end_of(options), from));
  *length = given_or(*length, distance);
  if (!in_range(&POSITIVE, *length))
    return sp_refuse(call, "without a 'length', the distance to 'to' must be %s", POSITIVE.words);
  if (options->links == 1 && *length > distance * (1 + 1e-4))
    return sp_refuse(call, "one link cannot sag, so its 'length' must be the distance to 'to'");
  return DONE;
}

void sp_add_strand(Rope *rope, int parent, const StrandOptions *options, double length) {
  const int links = (int)options->links;
  const RopeNode *from = &nodes_of(rope)[parent];
  RopeNode *nodes = &nodes_of(rope)[rope->links + 1], *last = &nodes[links - 1];
  const bool aimed = given(options->to.count);
  const Vec way = aimed ? sub(end_of(options), from->position)
                        : scale(pose_direction(rope, given_or(options->angle, 0)), length);
  for (int i = 0; i < links; i++) {
    nodes[i] = (RopeNode){mul_add(from->position, way, (i + 1.0) / links),
                          from->velocity,
                          given_or(options->mass, rope->mass),
                          .radius = -1,
                          .length = length / links,
                          .island.substep = LONGEST_SUBSTEP};
  }
  last->mass = given_or(options->end_mass, last->mass);
  last->radius = given_or(options->end_radius, -1);
  if (aimed) {
    last->position = end_of(options);
    sp_hang_between(from->position, nodes, links, length / links, rope->down);
  }
  rope->links += links;
  rope->blocks[ROPE_NODES].used = ((size_t)rope->links + 1) * sizeof(RopeNode);
}

// One past the last node of the strand that starts there.
static int strand_end(const Rope *rope, int first) {
  int end = first + 1;
  while (end <= rope->links && !starts_strand(&nodes_of(rope)[end])) end++;
  return end;
}

void sp_count_reeled(Rope *rope) { rope->reeled = strand_end(rope, 0) - 1; }

static Status attach(void *self, Call *call) {
  Rope *rope = self;
  const StrandOptions *options = call->options;
  const RopeNode *from = sp_named_node(rope, call);
  double length;
  if (!from || sp_measure_strand(options, from->position, &length, call) != DONE) return REFUSED;
  const int parent = (int)(from - nodes_of(rope)), first = rope->links + 1;
  if (rope->links + options->links > MAX_LINKS) {
    return sp_refuse(call, "a rope has at most 4096 'links', and this one has %d already",
                     rope->links);
  }
  if (lacks_room(call, &rope->blocks[ROPE_NODES],
                 ((size_t)first + (size_t)options->links) * sizeof(RopeNode)))
    return NEEDS_ROOM;
  sp_add_strand(rope, parent, options, length);
  nodes_of(rope)[first].attached = parent + 1;
  sp_wake_node(rope, first);
  call->out[1] = rope->links + 1;
  return answer(call, first + 1);
}

// What is cut off the first strand no longer reels. What is left of it goes on reeling as fast.
static void shorten_reel(Rope *rope, int links) {
  for (int i = 1; i <= rope->reeled; i++) nodes_of(rope)[i].length = rope->length / rope->reeled;
  rope->length = rope->length / rope->reeled * links;
  rope->goal_length = rope->goal_length / rope->reeled * links;
  rope->reeled = links;
}

static Status cut(void *self, Call *call) {
  Rope *rope = self;
  const RopeArguments *in = arguments_of(call);
  if (in->link > rope->links)
    return sp_refuse(call, "'link' is %.14g, but the rope has %d links", in->link, rope->links);
  const int node = (int)in->link;
  if (!has_link(rope, node)) return DONE;
  if (node <= rope->reeled) shorten_reel(rope, node - 1);
  RopeNode *nodes = nodes_of(rope);
  nodes[node].cut = 1;
  nodes[node - 1].tension = 0;
  rope->awake = 1;
  nodes[node].island.calm = nodes[parent_node(rope, node)].island.calm = 0;
  return DONE;
}

static Status raycast(void *self, Call *call) {
  const Rope *rope = self;
  const RopeArguments *in = arguments_of(call);
  const RopeNode *nodes = nodes_of(rope);
  const Vec from = {in->x1, in->y1}, ray = sub((Vec){in->x2, in->y2}, from);
  double first = INFINITY;
  for (int node = 1; node <= rope->links; node++) {
    if (!has_link(rope, node)) continue;
    const Vec a = sub(nodes[parent_node(rope, node)].position, from),
              b = sub(nodes[node].position, from);
    // Sides are judged node by node, so that no ray slips between two links.
    const double before = cross(ray, a), after = cross(ray, b);
    if (min(before, after) > 0 || max(before, after) < 0) continue;
    const double at_a = dot(ray, a), at_b = dot(ray, b);
    const double along = before != after ? at_a + (at_b - at_a) * (before / (before - after))
                                         : clamp(0, min(at_a, at_b), max(at_a, at_b));
    const double share = along / dot(ray, ray);
    if (share >= 0 && share <= 1 && share < first) first = share, call->out[2] = node;
  }
  if (first == INFINITY) return no_answer(call, "the line does not cross the rope");
  call->out[1] = from.y + ray.y * first;
  return answer(call, from.x + ray.x * first);
}

static int strand_count(const Rope *rope) {
  int count = 0;
  for (int first = 0; first <= rope->links; first = strand_end(rope, first)) count++;
  return count;
}

static Status strands(void *self, Call *call) { return answer(call, strand_count(self)); }

static Status points(void *self, Call *call) {
  const Rope *rope = self;
  const RopeArguments *in = arguments_of(call);
  int first = 0, end = rope->links + 1;
  if (given(in->strand)) {
    for (double strand = 1; strand < in->strand && first <= rope->links; strand++)
      first = strand_end(rope, first);
    if (first > rope->links)
      return sp_refuse(call, "'strand' is %.14g, but the rope has %d", in->strand,
                       strand_count(rope));
    end = strand_end(rope, first);
  }
  const bool hangs = has_link(rope, first);
  if (lacks_list(call, 2 * (end - first + hangs))) return NEEDS_LIST;
  double *out = call->list;
  for (int i = first - hangs; i < end; i++) {
    const Vec position = nodes_of(rope)[i < first ? parent_node(rope, first) : i].position;
    *out++ = position.x;
    *out++ = position.y;
  }
  return DONE;
}

static const Range LINKS = {1, MAX_LINKS, "a whole number from 1 to 4096", .whole = true};

const OptionSet sp_strand_options = {
    .options = (const Option[]){
        {OPTION(StrandOptions, links), .range = &LINKS},
        {OPTION(StrandOptions, length), .range = &POSITIVE},
        {OPTION(StrandOptions, to), &ANY, .type = OPTION_NUMBERS},
        {OPTION(StrandOptions, angle), .range = &ANY},
        {OPTION(StrandOptions, mass), .range = &POSITIVE},
        {OPTION(StrandOptions, end_mass), .range = &POSITIVE},
        {OPTION(StrandOptions, end_radius), .range = &NOT_NEGATIVE},
        {},
    }};

static const Param I = {ARGUMENT(RopeArguments, i), .range = &ORDINAL};
static const Param LINK = {ARGUMENT(RopeArguments, link), .range = &ORDINAL};
static const Param STRAND = {ARGUMENT(RopeArguments, strand), &ORDINAL, .optional = true};
static const Param X1 = {ARGUMENT(RopeArguments, x1), .range = &ANY};
static const Param Y1 = {ARGUMENT(RopeArguments, y1), .range = &ANY};
static const Param X2 = {ARGUMENT(RopeArguments, x2), .range = &ANY};
static const Param Y2 = {ARGUMENT(RopeArguments, y2), .range = &ANY};
static const Param OPTIONS = {"options", .type = PARAM_OPTIONS, .options = &sp_strand_options};

const Method sp_strand_methods[] = {
    {"attach", attach, {&I, &OPTIONS}, .gives = "ii"},
    {"cut", cut, .takes = {&LINK}},
    {"raycast", raycast, {&X1, &Y1, &X2, &Y2}, "nni", .reads_only = true},
    {"strands", strands, .gives = "i", .reads_only = true},
    {"points", points, {&OUT, &STRAND}, "l", .reads_only = true},
    {},
};
