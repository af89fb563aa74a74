// What sproing/animator.lua asks of its batch.
#include "animated.h"

#include "../batch/member.h"
#include "forecast.h"
#include "tuning.h"

static const Kind ANIMATED;

typedef struct {
  Object head;
  AnimatedRecord record;
} Animated;

// A field rests within this share of its reach, unless it was given a precision.
#define SHARE_OF_REACH 1e-3

// The arguments of `to` and `kick`. The last six are what `setting` gives.
enum { SLOT, SEEN, AMOUNT, VELOCITY, LEAD, STIFFNESS, DAMPING, PRECISION, EULER, WRAP, KEEP };

static double value_of(const AnimatedRecord *field) {
  return unclamped_value(field->motion.offset, field->target, field->written);
}

static void place(AnimatedRecord *field, double value) {
  field->target = field->wrap > 0 ? wrapped(field->asked, field->wrap, value) : field->asked;
  field->written = value;
  field->motion.offset = value - field->target;
}

// Takes up the field in that slot, or a new one in the next, as it is `LEAD` into the coming step.
static AnimatedRecord *take_up(Batch *batch, const double *in) {
  AnimatedRecord *field = (AnimatedRecord *)member_record(batch);
  if (in[SLOT] > (double)batch->count) {
    *field = *(const AnimatedRecord *)uniform_values(batch);
    field->asked = given_or(in[SEEN], 0);
    field->early = in[LEAD];
    place(field, field->asked);
    return field;
  }
  load_member(batch, (size_t)in[SLOT] - 1, ALL_COLUMNS);
  if (field->early == 0 && given(in[SEEN]) && in[SEEN] != value_of(field)) place(field, in[SEEN]);
  if (in[LEAD] > field->early) {
    field->motion =
        oscillate(field->motion, field->tuning, stride_for(field->tuning, in[LEAD] - field->early));
    field->early = in[LEAD];
  }
  return field;
}

static bool has_setting(const AnimatedRecord *field, const double *setting) {
  const double own[] = {field->tuning.stiffness, field->tuning.damping, field->given_precision,
                        field->tuning.euler, field->wrap};
  for (size_t i = 0; i < LENGTH(own); i++) {
    if (own[i] != setting[i]) return false;
  }
  return true;
}

static void retune(AnimatedRecord *field, const double *in) {
  field->tuning = (Tuning){in[STIFFNESS], in[DAMPING], 0, in[EULER]};
  field->given_precision = in[PRECISION];
  field->wrap = in[WRAP];
}

static Status put_down(Batch *batch, AnimatedRecord *field, Call *call) {
  // Its energy bounds how far it can get, which mostly spares looking for the peak.
  const double stiffness = field->tuning.stiffness, reach = field->reach;
  if (energy_of(field->motion, stiffness) >= stiffness * reach * reach) {
    field->reach = most(reach, sp_furthest(field->tuning, field->motion));
  }
  field->tuning.precision =
      field->given_precision < 0 ? SHARE_OF_REACH * field->reach : field->given_precision;
  const size_t slot = (size_t)call->in[SLOT];
  return sp_store_member(batch, slot - 1, slot > batch->count ? slot : batch->count, call);
}

static Status check_slot(const Batch *batch, Call *call) {
  return call->in[SLOT] <= (double)batch->count + 1 ? DONE
                                                    : sp_refuse(call, "there is no such slot");
}

// Gives whether it is more than a repeat of the target and tuning in force.
static Status to(void *self, Call *call) {
  const double *in = call->in;
  if (check_slot(self, call) != DONE) return REFUSED;
  AnimatedRecord *field = take_up(self, in);
  const bool changed = field->asked != in[AMOUNT] || !has_setting(field, &in[STIFFNESS]);
  if (changed) {
    retune(field, in);
    field->asked = in[AMOUNT];
    place(field, value_of(field));
  }
  field->motion.velocity = given_or(in[VELOCITY], field->motion.velocity);
  call->out[0] = changed || given(in[VELOCITY]);
  return put_down(self, field, call);
}

static Status kick(void *self, Call *call) {
  const double *in = call->in;
  if (check_slot(self, call) != DONE) return REFUSED;
  AnimatedRecord *field = take_up(self, in);
  if (!(in[KEEP] == 1 && field->tuning.stiffness > 0)) retune(field, in);
  field->motion.velocity =
      given_or(in[VELOCITY], field->motion.velocity) + in[AMOUNT] * sp_unit_kick(field->tuning);
  return put_down(self, field, call);
}

// The slots at rest, last first, so that each can be removed in turn.
static Status rested(void *self, Call *call) {
  Batch *batch = self;
  const double *velocities = VALUES(batch, AnimatedRecord, motion.velocity);
  size_t i = call->resume ? (size_t)call->resume : batch->count;
  int count = 0;
  for (; i > 0 && count < call->list_capacity; i--) {
    if (!RARELY(velocities[i - 1] == 0)) continue;
    const AnimatedRecord *field =
        &((const Animated *)load_member(batch, i - 1, ALL_COLUMNS))->record;
    if (!in_motion(field->motion, field->tuning.stiffness)) call->list[count++] = (double)i;
  }
  call->list_count = count;
  call->resume = (int)i;
  return DONE;
}

static Status cursor(void *self, Call *call) {
  return answer(call, (double)((Batch *)self)->cursor);
}

typedef struct {
  TuningOptions tuning;
  double wrap, delay;
} CallOptions;

// The options of one call, on top of the animator's own: the last arguments of `to`, then the
// delay.
static Status setting(void *self, Call *call) {
  const CallOptions *options = call->options;
  const AnimatedRecord *own = (const AnimatedRecord *)uniform_values(self);
  Tuning tuning = own->tuning;
  tuning.precision = own->given_precision;
  if (sp_tune(&tuning, &options->tuning, call) != DONE) return REFUSED;
  const bool untuned = !sp_gives_stiffness(&options->tuning) && !given(options->wrap) &&
                       !given(options->tuning.precision) && !given(options->tuning.integrator);
  const double results[] = {
      tuning.stiffness,           tuning.damping, tuning.precision,           tuning.euler,
      given_or(options->wrap, 0), untuned,        given_or(options->delay, 0)};
  memcpy(call->out, results, sizeof results);
  return DONE;
}

static const Option CALL_OPTIONS[] = {
    {NAMED(CallOptions, wrap), .range = &POSITIVE},
    {NAMED(CallOptions, delay), .range = &NOT_NEGATIVE},
    {"velocity", .type = OPTION_FOR_HOST},
    {"on_rest", .type = OPTION_FOR_HOST},
    {0},
};

static const Param OPTIONS = {"options", .type = PARAM_OPTIONS, .optional = true,
                              .options = &(const OptionSet){CALL_OPTIONS, &sp_tuning_options}};
static const Range SLOTS = {1, MAX_MEMBERS, "at most 2^24", .whole = true};

static const Param FIELD_COUNT = {"field count", .range = &SLOTS};
static const Param MAYBE = {"value", &ANY, .optional = true};
static const Param NUMBER = {"number", .range = &ANY};
static const Param A_RATE = {"rate", .range = &RATE};

#define SETTING &A_RATE, &A_RATE, &NUMBER, &NUMBER, &NUMBER
#define CHANGE &FIELD_COUNT, &MAYBE, &NUMBER, &MAYBE, &DT, SETTING, &NUMBER

static const Method METHODS[] = {
    {"to", to, {CHANGE}, .gives = "b"},
    {"kick", kick, .takes = {CHANGE}},
    {"rested", rested, {&OUT}, .gives = "L"},
    {"cursor", cursor, .gives = "i"},
    {"setting", setting, {&OPTIONS}, .gives = "nnnnnnn"},
    {0},
};

static Status velocity(void *self, Call *call) {
  return answer(call, ((Animated *)self)->record.motion.velocity);
}

// Whether this target and setting, in the order of `to`, are those in force.
static Status heads_for(void *self, Call *call) {
  const AnimatedRecord *field = &((const Animated *)self)->record;
  return answer(call, field->asked == call->in[0] && has_setting(field, &call->in[1]));
}

static Status halt(void *self, Call *call) {
  (void)call;
  ((Animated *)self)->record.motion = (Motion){0, 0};
  return DONE;
}

static const Method FIELD_METHODS[] = {
    {"velocity", velocity, .gives = "n", .reads_only = true},
    {"heads_for", heads_for, {&NUMBER, SETTING}, "b", .reads_only = true},
    {"halt", .action = halt},
    {0},
};

static Status make(void *self, Call *call) {
  (void)self;
  const TuningOptions *options = call->options;
  AnimatedRecord *field = &((Animated *)sp_begin(call, &ANIMATED, 1))->record;
  field->tuning = DEFAULT_TUNING;
  field->given_precision = given_or(options->precision, -1);
  return sp_tune(&field->tuning, options, call);
}

static uint64_t stepped(const void *self) {
  (void)self;
  return COLUMNS(AnimatedRecord, motion) | COLUMNS(AnimatedRecord, target) |
         COLUMNS(AnimatedRecord, written) | COLUMNS(AnimatedRecord, tuning.precision);
}

static const Kind ANIMATED = {
    .name = "field",
    .methods = FIELD_METHODS,
    .size = sizeof(Animated),
    .options = &sp_tuning_options,
    .make = make,
    .membership =
        &(const Membership){
            .record = offsetof(Animated, record),
            .record_size = sizeof(AnimatedRecord),
            .give_way = sp_tuning_give_way,
            .stepped = stepped,
            .kernel = ANIMATED_KERNEL,
        },
};

const Kind sp_animator_kind = {BATCH_OF(ANIMATED), .name = "animator", .methods = METHODS,
                               .internal = true};
