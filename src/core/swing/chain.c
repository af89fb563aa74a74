// The chain's options and methods.
#include "chain.h"

#include "../batch/batch.h"
#include "../object/up.h"
#include "shared.h"

extern const Class sp_chain_class;

typedef struct {
  SwingHead head;
  ChainRecord record;
  // Where the latest `node` stopped, so that a loop over the nodes takes one link for each.
  struct {
    double angle;
    int links;
    Walk walk;
  } cursor;
} Chain;

static ChainRecord *record_of(void *self) { return &((Chain *)self)->record; }
static int width_of(const void *self) { return ((const Object *)self)->width; }

static void keep_within_bend(ChainRecord *chain) {
  const Stops stops = bend_stops(chain->angle_limit);
  Motion *motion = &chain->swing.motion;
  if (out_of_bounds(motion->offset, stops)) *motion = brought_to_stop(*motion, stops);
}

static void derive(ChainRecord *chain) {
  const double *axis = chain->axis, link = chain->up * chain->spacing, links = chain->count - 1;
  const double side[] = {-axis[2] * link, 0, axis[0] * link};
  for (int a = 0; a < 3; a++) {
    const double along = axis[a] * axis[1] * link;
    chain->basis[a] = (LinkBasis){along, (a == 1 ? link : 0) - along, side[a]};
  }
  const double leverage = chain->spacing * chain->spacing * chain->count * links / 2;
  chain->sway = links > 0 ? chain->inertia / leverage : 0;
  chain->angle_limit = links > 0 ? chain->max_bend / links : INFINITY;
  if (chain->angle_limit * links > chain->max_bend) chain->angle_limit *= 1 - 0x1p-52;
  keep_within_bend(chain);
}

static Status angle(void *self, Call *call) { return answer(call, swing_of(self)->motion.offset); }

static Status step(void *self, Call *call) {
  ChainRecord *chain = record_of(self);
  Swing *swing = &chain->swing;
  const double dt = call->in.dt;
  if (dt == 0) return angle(self, call);
  if (base_moves(swing, width_of(self))) jolt_chain(chain, width_of(self), dt);
  swing->motion = advance_chain(swing->motion, swing->tuning, chain->angle_limit,
                                cached_transition(self, dt, call), dt);
  return angle(self, call);
}

static Status resting(void *self, Call *call) {
  const Swing *swing = swing_of(self);
  return answer(call, !in_motion(swing->motion, swing->tuning.stiffness) &&
                          !base_moves(swing, width_of(self)));
}

static Status count(void *self, Call *call) { return answer(call, record_of(self)->count); }

static Status node(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  Chain *chain = self;
  if (in->node > chain->record.count) {
    return sp_refuse(call, "'node' is %.14g, but the chain has %d", in->node,
                     (int)chain->record.count);
  }
  const double bend = chain->record.swing.motion.offset;
  const int links = (int)in->node - 1, restart = links - links % WALK_LENGTH;
  int walked = chain->cursor.links;
  Walk walk = chain->cursor.walk;
  if (to_word(bend) != to_word(chain->cursor.angle) || walked > links || walked < restart ||
      walk.link.cos == 0) {
    walked = restart;
    walk = start_walk(bend, restart);
  }
  for (; walked < links; walked++) walk_on(&walk);
  chain->cursor.angle = bend;
  chain->cursor.links = links;
  chain->cursor.walk = walk;
  place_node(&chain->record, width_of(self), bend, walk.sum, links, call->out);
  return DONE;
}

INLINE void list_nodes(const ChainRecord *chain, int width, double *restrict list) {
  const double bend = chain->swing.motion.offset;
  const int nodes = (int)chain->count;
  for (int start = 0; start < nodes; start += WALK_LENGTH) {
    Walk walk = start_walk(bend, start);
    for (int links = start; links < nodes && links < start + WALK_LENGTH; links++) {
      double numbers[4];
      place_node(chain, width, bend, walk.sum, links, numbers);
      UNROLLED for (int a = 0; a < width; a++) *list++ = numbers[a];
      walk_on(&walk);
    }
  }
}

static Status points(void *self, Call *call) {
  const ChainRecord *chain = record_of(self);
  if (lacks_list(call, (int)chain->count * width_of(self))) return NEEDS_LIST;
  if (width_of(self) == 2) list_nodes(chain, 2, call->list);
  if (width_of(self) == 3) list_nodes(chain, 3, call->list);
  return DONE;
}

static Status set_angle(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  swing_of(self)->motion.offset = in->angle;
  keep_within_bend(record_of(self));
  return DONE;
}

static Status set_count(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  record_of(self)->count = in->count;
  derive(record_of(self));
  return DONE;
}

static Status tune(void *self, Call *call) {
  ((SwingHead *)self)->transition.dt = 0;
  return sp_retune(&swing_of(self)->tuning, call->options, call);
}

static const Range NODE_COUNT = {1, 1 << 16, "a whole number from 1 to 2^16", .whole = true};
static const Param NODE = {ARGUMENT(SwingArguments, node), .range = &ORDINAL};
static const Param COUNT = {ARGUMENT(SwingArguments, count), .range = &NODE_COUNT};

static const Method METHODS[] = {
    {"step", step, {&DT}, .gives = "n"},
    {"angle", angle, .gives = "n", .reads_only = true},
    {"resting", resting, .gives = "b", .reads_only = true},
    {"count", count, .gives = "i", .reads_only = true},
    {"node", node, {&NODE}, "vn", .reads_only = true},
    {"points", points, {&OUT}, "l", .reads_only = true},
    {"set_angle", set_angle, .takes = {&ANGLE}},
    {"set_count", set_count, .takes = {&COUNT}},
    {"tune", tune, .takes = {&TUNING}},
    {},
};

typedef struct {
  SwingOptions swing;
  double count, spacing, z, inertia, max_bend;
  Numbers axis;
} ChainOptions;

static const Option OPTIONS[] = {
    {OPTION(ChainOptions, count), .range = &NODE_COUNT},
    {OPTION(ChainOptions, spacing), .range = &POSITIVE},
    {OPTION(ChainOptions, z), .range = &ANY},
    {OPTION(ChainOptions, inertia), .range = &ANY},
    {OPTION(ChainOptions, max_bend), .range = &NOT_NEGATIVE},
    {OPTION(ChainOptions, axis), &ANY, .type = OPTION_NUMBERS},
    {},
};

static Status set_axis(ChainRecord *chain, const ChainOptions *options, Call *call) {
  if (!given(options->axis.count)) {
    chain->axis[2] = 1;
    return given(options->z) ? sp_refuse(call, "'z' needs an 'axis'") : DONE;
  }
  if (options->axis.count != 3) return sp_refuse(call, "'axis' must be {x, y, z}");
  const double *axis = options->axis.at;
  const double size = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
  if (size < SMALLEST) return sp_refuse(call, "'axis' has no direction");
  for (int a = 0; a < 3; a++) chain->axis[a] = axis[a] / size;
  return DONE;
}

static Status make(void *self, Call *call) {
  const ChainOptions *options = call->options;
  if (!given(options->count)) return sp_refuse(call, "it needs a 'count'");
  if (!given(options->spacing)) return sp_refuse(call, "it needs a 'spacing'");
  self = sp_begin(call, &sp_chain_class, given(options->axis.count) ? 3 : 2);
  ChainRecord *chain = record_of(self);
  if (set_axis(chain, options, call) != DONE) return REFUSED;
  sp_start_swing(&chain->swing, &options->swing, options->z);
  chain->count = options->count;
  chain->spacing = options->spacing;
  chain->inertia = given_or(options->inertia, 1);
  chain->max_bend = given_or(options->max_bend, INFINITY);
  chain->up = up_y(options->swing.up);
  derive(chain);
  chain->swing.tuning = DEFAULT_TUNING;
  return sp_tune(&chain->swing.tuning, &options->swing.tuning, call);
}

static Status restore(void *self, Call *call) {
  ChainRecord *chain = record_of(self);
  if (chain->up == 0) return sp_refuse(call, "'up' must be -1 or 1");
  derive(chain);
  return sp_check_tuning(chain->swing.tuning, call);
}

static const Range BEND = {0, LARGEST, "a number from 0, or infinite", .infinity = INFINITY};
static const Range UNIT = {-1, 1, .words = "a number from -1 to 1"};

#define FIELD(name, member) name, offsetof(Chain, record.member)

static const Field FIELDS[] = {
    SWING_FIELDS,
    {FIELD("count", count), .range = &NODE_COUNT},
    {FIELD("spacing", spacing), .range = &POSITIVE},
    {FIELD("inertia", inertia), .range = &ANY},
    {FIELD("max_bend", max_bend), .range = &BEND},
    {FIELD("up", up), .range = &SIGN},
    {FIELD("axis_x", axis[0]), .range = &UNIT},
    {FIELD("axis_y", axis[1]), .range = &UNIT},
    {FIELD("axis_z", axis[2]), .range = &UNIT},
    {},
};

static size_t records(const void *self) { return (size_t)(int)((const Chain *)self)->record.count; }

static uint64_t stepped(const void *self) {
  const Swing *swing = &((const Chain *)self)->record.swing;
  return sp_swing_columns(width_of(self), base_moves(swing, width_of(self)));
}

DECLARE_KERNELS(chain);

const Class sp_chain_class = {
    .name = "chain",
    .methods = METHODS,
    .shared_methods = sp_swing_methods,
    .size = OBJECT_SIZE(Chain),
    .min_width = 2,
    .max_width = 3,
    .shows = {"count", "angle"},
    .options = &(const OptionSet){OPTIONS, &sp_swing_options},
    .make = make,
    .fields = FIELDS,
    .restore = restore,
    .traits =
        &(const BatchTraits){
            .record = RECORD_OF(Chain),
            .record_size = sizeof(ChainRecord),
            .override_options = sp_override_tuning,
            .stepped = stepped,
            .extra_numbers = 1,
            .records = records,
            .kernels = KERNELS(chain),
        },
};

const Class sp_chains_class = {BATCH_OF(sp_chain_class), .name = "chains"};
