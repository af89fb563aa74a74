// The pendulum's options and methods.
#include "pendulum.h"

#include "../batch/batch.h"
#include "../object/up.h"
#include "../route/route.h"
#include "shared.h"

extern const Class sp_pendulum_class;

typedef struct {
  SwingHead head;
  PendulumRecord record;
} Pendulum;

static PendulumRecord *record_of(void *self) { return &((Pendulum *)self)->record; }

static Status position(void *self, Call *call) {
  pendulum_record(record_of(self), call->out);
  return DONE;
}

static Status step(void *self, Call *call) {
  PendulumRecord *record = record_of(self);
  const double dt = call->in.dt;
  if (dt == 0) return position(self, call);
  const Transition transition =
      record->gravity > 0 ? (Transition){.dt = dt} : cached_transition(self, dt, call);
  if (pendulum_glides(record)) {
    if (pivot_moves(record)) {
      const FilterTransition smoothed = filter_transition(record->smoothing, dt);
      glide_pivot(record, &smoothed, dt);
    }
    swing_and_reel(record, transition);
  } else {
    record->swing.motion = swing_for(record, transition, MAX_SUBSTEPS);
  }
  return position(self, call);
}

static Status angle(void *self, Call *call) { return answer(call, swing_of(self)->motion.offset); }

static Status resting(void *self, Call *call) {
  return answer(call, !pendulum_swings(record_of(self)) && !pendulum_glides(record_of(self)));
}

static Status length(void *self, Call *call) { return answer(call, record_of(self)->length.at); }

static Status set_length(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  record_of(self)->length.next = in->length;
  return DONE;
}

static Status push(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  push_bob(record_of(self), in->push[0], in->push[1]);
  return DONE;
}

static Status bob_velocity(void *self, Call *call) {
  const PendulumRecord *record = record_of(self);
  const Rod rod = rod_of(record);
  const double across = record->swing.motion.velocity * record->length.at;
  const double along = record->length.velocity;
  call->out[0] = record->swing.base[0].velocity + along * rod.x - across * rod.y;
  call->out[1] = record->swing.base[1].velocity + along * rod.y + across * rod.x;
  return DONE;
}

static Status period(void *self, Call *call) {
  const PendulumRecord *record = record_of(self);
  const Swing *swing = &record->swing;
  return answer(call,
                sp_pendulum_period(swing->tuning.stiffness, record->gravity / record->length.at,
                                   swing->motion.offset, swing->motion.velocity));
}

static Status release(void *self, Call *call) {
  const PendulumRecord *record = record_of(self);
  RouteOptions options = {{*(const RuleOptions *)call->options, .z = NAN}, .vz = NAN};
  RuleOptions *rules = &options.start.rules;
  const double up = record->down < 0 ? UP_PLUS_Y : UP_MINUS_Y;
  if (given_or(rules->up, up) != up) return sp_refuse(call, "'up' differs from the pendulum's");
  rules->up = up;
  if (record->gravity > 0) rules->gravity = given_or(rules->gravity, record->gravity);
  position(self, call);
  options.start.x = call->out[0];
  options.start.y = call->out[1];
  bob_velocity(self, call);
  options.vx = clamp(call->out[0], -LARGEST, LARGEST);
  options.vy = clamp(call->out[1], -LARGEST, LARGEST);
  return sp_make_route(&options, call);
}

// For a real pendulum, `damping` alone is a whole form.
static Status retune(Tuning *tuning, TuningOptions options, bool real_pendulum, double gravity,
                     Status (*apply)(Tuning *, const TuningOptions *, Call *), Call *call) {
  const bool damped = given(options.form.damping) || given(options.form.mass);
  if (real_pendulum && damped && !sp_gives_stiffness(&options)) options.form.stiffness = 0;
  if (options.integrator == 1 && gravity > 0) {
    return sp_refuse(call, "the \"euler\" 'integrator' needs a stiffness and no 'gravity'");
  }
  return apply(tuning, &options, call);
}

static Status tune(void *self, Call *call) {
  PendulumRecord *record = record_of(self);
  ((SwingHead *)self)->transition.dt = 0;
  const bool real_pendulum = record->gravity > 0 || record->swing.tuning.stiffness == 0;
  return retune(&record->swing.tuning, *(const TuningOptions *)call->options, real_pendulum,
                record->gravity, sp_retune, call);
}

static const Param NEW_LENGTH = {ARGUMENT(SwingArguments, length), .range = &POSITIVE};
static const Param PUSH = {"velocity", ARGUMENT_OFFSET(SwingArguments, push), &ANY,
                           .type = PARAM_VECTOR};
static const Param RULES = {"options", .type = PARAM_OPTIONS, .optional = true,
                            .options = &sp_rule_options};

static const Method METHODS[] = {
    {"step", step, {&DT}, .gives = "vn"},
    {"position", position, .gives = "v", .reads_only = true},
    {"angle", angle, .gives = "n", .reads_only = true},
    {"resting", resting, .gives = "b", .reads_only = true},
    {"length", length, .gives = "n", .reads_only = true},
    {"bob_velocity", bob_velocity, .gives = "v", .reads_only = true},
    {"period", period, .gives = "n", .reads_only = true},
    {"release", release, {&RULES}, "o", .reads_only = true},
    {"set_length", set_length, .takes = {&NEW_LENGTH}, .columns = COLUMNS(PendulumRecord, length)},
    {"push", push, .takes = {&PUSH}},
    {"tune", tune, .takes = {&TUNING}},
    {},
};

typedef struct {
  SwingOptions swing;
  double length, gravity, smoothing;
  Numbers bob;
} PendulumOptions;

static const Option OPTIONS[] = {
    {OPTION(PendulumOptions, length), .range = &POSITIVE},
    {OPTION(PendulumOptions, gravity), .range = &NOT_NEGATIVE},
    {OPTION(PendulumOptions, smoothing), .range = &NOT_NEGATIVE},
    {OPTION(PendulumOptions, bob), &ANY, .type = OPTION_NUMBERS},
    {},
};

static Status hang_bob(PendulumRecord *record, const PendulumOptions *options, Call *call) {
  if (!given(options->bob.count)) {
    record->length.at = options->length;
    return given(options->length) ? DONE : sp_refuse(call, "it needs a 'length' or a 'bob'");
  }
  if (given(options->length) || given(options->swing.angle)) {
    return sp_refuse(call, "'bob' cannot go with '%s'",
                     given(options->length) ? "length" : "angle");
  }
  if (options->bob.count != 2) return sp_refuse(call, "'bob' must be {x, y}");
  const double x = options->bob.at[0] - record->swing.base[0].at;
  const double y = options->bob.at[1] - record->swing.base[1].at;
  record->length.at = sqrt(x * x + y * y);
  record->swing.motion.offset = angle_of(record->down * y, -record->down * x);
  if (in_range(&POSITIVE, record->length.at)) return DONE;
  return sp_refuse(call, "the distance from the pivot to 'bob' must be %s", POSITIVE.words);
}

static Status restore(void *self, Call *call) {
  const PendulumRecord *record = record_of(self);
  if (record->down == 0) return sp_refuse(call, "'down' must be -1 or 1");
  if (record->gravity > 0 && record->gravity < SMALLEST) {
    return sp_refuse(call, "'gravity' must be 0, or at least 1e-15");
  }
  return sp_check_tuning(record->swing.tuning, call);
}

static Status make(void *self, Call *call) {
  const PendulumOptions *options = call->options;
  self = sp_begin(call, &sp_pendulum_class, 2);
  PendulumRecord *record = record_of(self);
  const bool sprung = sp_gives_stiffness(&options->swing.tuning);
  sp_start_swing(&record->swing, &options->swing, 0);
  record->down = -up_y(options->swing.up);
  record->gravity = given_or(options->gravity, sprung ? 0 : DEFAULT_GRAVITY);
  record->smoothing = given_or(options->smoothing, DEFAULT_SMOOTHING);
  record->swing.tuning.precision = DEFAULT_TUNING.precision;
  if (hang_bob(record, options, call) != DONE || restore(self, call) != DONE) return REFUSED;
  record->length.next = record->length.at;
  return retune(&record->swing.tuning, options->swing.tuning, !sprung, record->gravity, sp_tune,
                call);
}

#define FIELD(name, member) name, offsetof(Pendulum, record.member)

static const Field FIELDS[] = {
    SWING_FIELDS,
    {FIELD("length", length.at), .range = &POSITIVE},
    {FIELD("next_length", length.next), .range = &POSITIVE},
    {FIELD("reel_speed", length.velocity), .range = &ANY},
    {FIELD("gravity", gravity), .range = &NOT_NEGATIVE},
    {FIELD("down", down), .range = &SIGN},
    // Format 1 had no smoothing, so its pendulums go on by the law that they were saved under.
    {FIELD("smoothing", smoothing), .range = &NOT_NEGATIVE, .since = 2, .missing = 0},
    {FIELD("filter_p", filter[0].p), &PLACE, sizeof(PinFilter), .since = 2, .missing = 0},
    {FIELD("filter_q", filter[0].q), &PLACE, sizeof(PinFilter), .since = 2, .missing = 0},
    {FIELD("filter_dq", filter[0].dq), &PLACE, sizeof(PinFilter), .since = 2, .missing = 0},
    {},
};

static void override_options(void *batch_options, const void *own_options) {
  PendulumOptions *inherited = batch_options;
  const PendulumOptions *own = own_options;
  sp_override_tuning(inherited, own);
  if (given(own->bob.count)) inherited->length = inherited->swing.angle = NAN;
  if (given(own->length)) inherited->bob.count = NAN;
}

static uint64_t stepped(const void *self) {
  const PendulumRecord *record = &((const Pendulum *)self)->record;
  const bool reels = record->length.next != record->length.at || record->length.velocity != 0;
  return sp_swing_columns(2, pivot_moves(record)) |
         (pivot_moves(record) ? COLUMNS(PendulumRecord, filter) : 0) |
         (reels ? COLUMNS(PendulumRecord, length) : 0);
}

DECLARE_KERNELS(pendulum);

const Class sp_pendulum_class = {
    .name = "pendulum",
    .methods = METHODS,
    .shared_methods = sp_swing_methods,
    .size = OBJECT_SIZE(Pendulum),
    .min_width = 2,
    .max_width = 2,
    .shows = {"angle", "position"},
    .options = &(const OptionSet){OPTIONS, &sp_swing_options},
    .make = make,
    .fields = FIELDS,
    .restore = restore,
    .traits =
        &(const BatchTraits){
            .record = RECORD_OF(Pendulum),
            .record_size = sizeof(PendulumRecord),
            .override_options = override_options,
            .stepped = stepped,
            .extra_numbers = 1,
            .kernels = KERNELS(pendulum),
        },
};

const Class sp_pendulums_class = {BATCH_OF(sp_pendulum_class), .name = "pendulums"};
