// The rope's options, and its class.
#include "rope.h"

#include "../object/up.h"

typedef struct {
  StrandOptions strand;
  double x, y, gravity, up, drag, bend, precision, terrain, radius, slide_friction, smoothing;
  Numbers wind;
} RopeOptions;

static Vec anchor_of(const RopeOptions *options) {
  return (Vec){given_or(options->x, 0), given_or(options->y, 0)};
}

// Its pose is toward where it starts.
static double angle_of_pose(const RopeOptions *options, double down) {
  const Numbers *to = &options->strand.to;
  if (!given(to->count)) return given_or(options->strand.angle, 0);
  const Vec way = scale(sub((Vec){to->at[0], to->at[1]}, anchor_of(options)), down);
  return angle_of(way.y, -way.x);
}

static Status make(void *, Call *call) {
  const RopeOptions *options = call->options;
  double length;
  if (sp_measure_strand(&options->strand, anchor_of(options), &length, call) != DONE)
    return REFUSED;
  if (given_or(options->wind.count, 2) != 2) return sp_refuse(call, "'wind' must be {ax, ay}");

  Rope *rope = sp_begin(call, &sp_rope_class, 2);
  rope->terrain = given(options->terrain) ? call->terrain : nullptr;
  rope->collides = given(options->terrain);
  rope->length = rope->goal_length = length;
  rope->down = -up_y(options->up);
  rope->angle = rope->goal_angle = angle_of_pose(options, rope->down);
  rope->gravity = given_or(options->gravity, DEFAULT_GRAVITY);
  rope->wind = (Vec){given_or(options->wind.at[0], 0), given_or(options->wind.at[1], 0)};
  rope->drag = given_or(options->drag, 0.5);
  rope->bend = given_or(options->bend, 0) < SMALLEST ? 0 : options->bend;
  rope->precision = given_or(options->precision, length / 1e4);
  rope->mass = given_or(options->strand.mass, 1);
  rope->radius = given_or(options->radius, 0);
  rope->slide_friction = given_or(options->slide_friction, 0.5);
  rope->smoothing = given_or(options->smoothing, DEFAULT_SMOOTHING);
  return DONE;
}

static Status lay_out(void *self, Call *call) {
  Rope *rope = self;
  const RopeOptions *options = call->options;
  const size_t size = ((size_t)options->strand.links + 1) * sizeof(RopeNode);
  if (lacks_room(call, &rope->blocks[ROPE_NODES], size)) return NEEDS_ROOM;
  const Vec anchor = anchor_of(options);
  *nodes_of(rope) = (RopeNode){anchor,
                               .mass = rope->mass,
                               .pinned = 1,
                               .radius = -1,
                               .island.substep = LONGEST_SUBSTEP,
                               .goal = anchor};
  sp_add_strand(rope, 0, &options->strand, rope->length);
  sp_count_reeled(rope);
  rope->rigidity = sp_rope_rigidity(rope);
  sp_survey_sleep(rope);
  return DONE;
}

static const Option OPTIONS[] = {
    {OPTION(RopeOptions, x), .range = &ANY},
    {OPTION(RopeOptions, y), .range = &ANY},
    {OPTION(RopeOptions, gravity), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_PLANE},
    {OPTION(RopeOptions, wind), &ANY, .type = OPTION_NUMBERS},
    {OPTION(RopeOptions, drag), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, bend), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, precision), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, terrain), .type = OPTION_TERRAIN},
    {OPTION(RopeOptions, radius), .range = &NOT_NEGATIVE},
    {OPTION(RopeOptions, slide_friction), .range = &SLIDE_FRICTION},
    {OPTION(RopeOptions, smoothing), .range = &NOT_NEGATIVE},
    {},
};

const Class sp_rope_class = {
    .name = "rope",
    .methods = sp_rope_methods,
    .shared_methods = sp_strand_methods,
    .size = OBJECT_SIZE(Rope),
    .min_width = 2,
    .max_width = 2,
    .shows = {"count", "length"},
    .options = &(const OptionSet){OPTIONS, &sp_strand_options},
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
