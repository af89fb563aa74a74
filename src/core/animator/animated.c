// What sproing/animator.lua asks of its batch.
#include "animated.h"

#include "../batch/member.h"
#include "../spring/forecast.h"
#include "../spring/tuning.h"

static const Class ANIMATED;

typedef struct {
  Object head;
  AnimatedRecord record;
} Animated;

// A field rests within this share of its reach, unless it was given a precision.
constexpr double SHARE_OF_REACH = 1e-3;

// Those from `stiffness` on are what `setting` gives.
typedef struct {
  double slot, seen, amount, velocity, lead;
  double stiffness, damping, precision, euler, wrap, keep;
} AnimatorArguments;

static double value_of(const AnimatedRecord *field) {
  return free_value(field->motion.offset, field->target, field->written);
}

static void place(AnimatedRecord *field, double value) {
  field->target = field->wrap > 0 ? wrapped(field->asked, field->wrap, value) : field->asked;
  field->written = value;
  field->motion.offset = value - field->target;
}

// Loads the field in that slot, or a new one in the next, as it is `lead` into the coming step.
static AnimatedRecord *load_field(Batch *batch, const AnimatorArguments *in) {
  AnimatedRecord *field = (AnimatedRecord *)member_record(batch);
  if (in->slot > (double)batch->count) {
    *field = *(const AnimatedRecord *)uniform_values(batch);
    field->asked = given_or(in->seen, 0);
    field->early = in->lead;
    place(field, field->asked);
    return field;
  }
  load_member(batch, (size_t)in->slot - 1, ALL_COLUMNS);
  if (field->early == 0 && given(in->seen) && in->seen != value_of(field)) place(field, in->seen);
  if (in->lead > field->early) {
    field->motion = oscillate(field->motion, field->tuning,
                              transition_for(field->tuning, in->lead - field->early));
    field->early = in->lead;
  }
  return field;
}

static bool has_setting(const AnimatedRecord *field, const AnimatorArguments *in) {
  return field->tuning.stiffness == in->stiffness && field->tuning.damping == in->damping &&
         field->given_precision == in->precision && field->tuning.euler == in->euler &&
         field->wrap == in->wrap;
}

static void retune(AnimatedRecord *field, const AnimatorArguments *in) {
  field->tuning = (Tuning){in->stiffness, in->damping, 0, in->euler};
  field->given_precision = in->precision;
  field->wrap = in->wrap;
}

static Status store_field(Batch *batch, AnimatedRecord *field, Call *call) {
  // Its energy bounds how far it can get, which mostly spares looking for the peak.
  const double stiffness = field->tuning.stiffness, reach = field->reach;
  if (energy_of(field->motion, stiffness) >= stiffness * reach * reach) {
    field->reach = max(reach, sp_furthest(field->tuning, field->motion));
  }
  field->tuning.precision =
      field->given_precision < 0 ? SHARE_OF_REACH * field->reach : field->given_precision;
  const AnimatorArguments *in = arguments_of(call);
  const size_t slot = (size_t)in->slot;
  return sp_store_member(batch, slot - 1, slot > batch->count ? slot : batch->count, call);
}

static Status check_slot(const Batch *batch, Call *call) {
  const AnimatorArguments *in = arguments_of(call);
  return in->slot <= (double)batch->count + 1 ? DONE : sp_refuse(call, "there is no such slot");
}

// Gives whether it is more than a repeat of the target and tuning in force.
static Status to(void *self, Call *call) {
  const AnimatorArguments *in = arguments_of(call);
  if (check_slot(self, call) != DONE) return REFUSED;
  AnimatedRecord *field = load_field(self, in);
  const bool changed = field->asked != in->amount || !has_setting(field, in);
  if (changed) {
    retune(field, in);
    field->asked = in->amount;
    place(field, value_of(field));
  }
  field->motion.velocity = given_or(in->velocity, field->motion.velocity);
  call->out[0] = changed || given(in->velocity);
  return store_field(self, field, call);
}

static Status kick(void *self, Call *call) {
  const AnimatorArguments *in = arguments_of(call);
  if (check_slot(self, call) != DONE) return REFUSED;
  AnimatedRecord *field = load_field(self, in);
  if (!(in->keep == 1 && field->tuning.stiffness > 0)) retune(field, in);
  field->motion.velocity =
      given_or(in->velocity, field->motion.velocity) + in->amount * sp_unit_kick(field->tuning);
  return store_field(self, field, call);
}

// The slots at rest, last first, so that each can be removed in turn.
static Status rested(void *self, Call *call) {
  Batch *batch = self;
  const double *velocities = VALUES(batch, AnimatedRecord, motion.velocity);
  size_t i = call->resume ? (size_t)call->resume : batch->count;
  int count = 0;
  for (; i > 0 && count < call->list_capacity; i--) {
    if (!UNLIKELY(velocities[i - 1] == 0)) continue;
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
  if (sp_retune(&tuning, &options->tuning, call) != DONE) return REFUSED;
  const bool untuned = !sp_gives_stiffness(&options->tuning) && !given(options->wrap) &&
                       !given(options->tuning.precision) && !given(options->tuning.integrator);
  const double results[] = {
      tuning.stiffness,           tuning.damping, tuning.precision,           tuning.euler,
      given_or(options->wrap, 0), untuned,        given_or(options->delay, 0)};
  memcpy(call->out, results, sizeof results);
  return DONE;
}

static const Option CALL_OPTIONS[] = {
    {OPTION(CallOptions, wrap), .range = &POSITIVE},
    {OPTION(CallOptions, delay), .range = &NOT_NEGATIVE},
    {"velocity", .type = OPTION_FOR_HOST},
    {"on_rest", .type = OPTION_FOR_HOST},
    {},
};

static const Param OPTIONS = {"options", .type = PARAM_OPTIONS, .optional = true,
                              .options = &(const OptionSet){CALL_OPTIONS, &sp_tuning_options}};
static const Range SLOTS = {1, MAX_MEMBERS, "at most 2^24", .whole = true};

static const Param SLOT = {"field count", ARGUMENT_OFFSET(AnimatorArguments, slot),
                           .range = &SLOTS};
static const Param SEEN = {ARGUMENT(AnimatorArguments, seen), &ANY, .optional = true};
static const Param AMOUNT = {ARGUMENT(AnimatorArguments, amount), .range = &ANY};
static const Param VELOCITY = {ARGUMENT(AnimatorArguments, velocity), &ANY, .optional = true};
static const Param LEAD = {ARGUMENT(AnimatorArguments, lead), .range = &NOT_NEGATIVE};
static const Param STIFFNESS = {ARGUMENT(AnimatorArguments, stiffness), .range = &RATE};
static const Param DAMPING = {ARGUMENT(AnimatorArguments, damping), .range = &RATE};
static const Param PRECISION = {ARGUMENT(AnimatorArguments, precision), .range = &ANY};
static const Param EULER = {ARGUMENT(AnimatorArguments, euler), .range = &ANY};
static const Param WRAP = {ARGUMENT(AnimatorArguments, wrap), .range = &ANY};
static const Param KEEP = {ARGUMENT(AnimatorArguments, keep), .range = &ANY};

#define SETTING &STIFFNESS, &DAMPING, &PRECISION, &EULER, &WRAP
#define CHANGE &SLOT, &SEEN, &AMOUNT, &VELOCITY, &LEAD, SETTING, &KEEP

static const Method METHODS[] = {
    {"to", to, {CHANGE}, .gives = "b"},
    {"kick", kick, .takes = {CHANGE}},
    {"rested", rested, {&OUT}, .gives = "L"},
    {"cursor", cursor, .gives = "i"},
    {"setting", setting, {&OPTIONS}, .gives = "nnnnnnn"},
    {},
};

static Status velocity(void *self, Call *call) {
  return answer(call, ((Animated *)self)->record.motion.velocity);
}

// Whether this target and setting, in the order of `to`, are those in force.
static Status heads_for(void *self, Call *call) {
  const AnimatorArguments *in = arguments_of(call);
  const AnimatedRecord *field = &((const Animated *)self)->record;
  return answer(call, field->asked == in->amount && has_setting(field, in));
}

static Status halt(void *self, Call *) {
  ((Animated *)self)->record.motion = (Motion){0, 0};
  return DONE;
}

static const Method FIELD_METHODS[] = {
    {"velocity", velocity, .gives = "n", .reads_only = true},
    {"heads_for", heads_for, {&AMOUNT, SETTING}, "b", .reads_only = true},
    {"halt", .function = halt},
    {},
};

static Status make(void *, Call *call) {
  const TuningOptions *options = call->options;
  AnimatedRecord *field = &((Animated *)sp_begin(call, &ANIMATED, 1))->record;
  field->tuning = DEFAULT_TUNING;
  field->given_precision = given_or(options->precision, -1);
  return sp_tune(&field->tuning, options, call);
}

static uint64_t stepped(const void *) {
  return COLUMNS(AnimatedRecord, motion) | COLUMNS(AnimatedRecord, target) |
         COLUMNS(AnimatedRecord, written) | COLUMNS(AnimatedRecord, tuning.precision);
}

static double member_value(const Batch *batch, size_t i) {
  return free_value(VALUES(batch, AnimatedRecord, motion.offset)[i],
                    VALUES(batch, AnimatedRecord, target)[i],
                    VALUES(batch, AnimatedRecord, written)[i]);
}

DECLARE_KERNELS(animated);

static const Class ANIMATED = {
    .name = "field",
    .methods = FIELD_METHODS,
    .size = OBJECT_SIZE(Animated),
    .options = &sp_tuning_options,
    .make = make,
    .traits =
        &(const BatchTraits){
            .record = RECORD_OF(Animated),
            .record_size = sizeof(AnimatedRecord),
            .override_options = sp_override_tuning,
            .stepped = stepped,
            .value = member_value,
            .kernels = KERNELS(animated),
        },
};

const Class sp_animator_class = {BATCH_OF(ANIMATED), .name = "animator", .methods = METHODS,
                                 .internal = true};
