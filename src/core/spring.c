// The spring's options and methods.
#include "spring.h"

#include "batch.h"
#include "forecast.h"
#include "tuning.h"

extern const Kind sp_spring_kind;

typedef struct {
  Object head;
  Stride stride; // of the latest step; its dt is 0 when there is none
  SpringRecord record;
} Spring;

#define EACH_AXIS(spring, axis, i)                                                                 \
  for (int i = 0; i < (spring)->head.width && ((axis) = &(spring)->record.axis[i]); i++)

static double value_of(const SpringAxis *axis) {
  return unclamped_value(axis->motion.offset, axis->target, axis->written);
}

static double target_of(const Spring *spring, const SpringAxis *axis) {
  return spring->record.wrap > 0 ? axis->asked : axis->target;
}

// Sets the value and the target; with `wrap`, on the turn that is nearest to `near`.
static void place(const Spring *spring, SpringAxis *axis, double value, double target,
                  double near) {
  const double wrap = spring->record.wrap;
  if (wrap > 0) axis->asked = target;
  axis->target = wrap > 0 ? wrapped(target, wrap, near) : clamp(target, axis->min, axis->max);
  axis->written = value;
  axis->motion.offset = value - axis->target;
}

static Status value(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) call->out[i] = spring_value(axis);
  return DONE;
}

static Status velocity(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) call->out[i] = axis->motion.velocity;
  return DONE;
}

static Status target(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) call->out[i] = target_of(spring, axis);
  return DONE;
}

static Status resting(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  mask moves = false;
  EACH_AXIS(spring, axis, i) {
    moves |= spring_moves(axis->motion, axis->glide, spring->record.tuning.stiffness);
  }
  return answer(call, !moves);
}

static Status step(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  const double dt = call->in[0];
  if (dt == 0) return value(self, call);
  if (dt != spring->stride.dt) spring->stride = stride_for(spring->record.tuning, dt);
  EACH_AXIS(spring, axis, i) {
    axis->motion = spring_advance(axis->motion, axis->glide, spring->record.tuning, spring->stride);
    axis->glide = 0;
    call->out[i] = spring_value(axis);
  }
  return DONE;
}

static Status at(void *self, Call *call) {
  Spring ahead;
  memcpy(&ahead, self, size_of(self));
  ahead.record.tuning.euler = 0; // the recurrence has no future without a frame rate
  ahead.stride.dt = 0;
  return step(&ahead, call);
}

static Status set_value(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) place(spring, axis, call->in[i], target_of(spring, axis), call->in[i]);
  return DONE;
}

static Status set_velocity(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) axis->motion.velocity = call->in[i];
  return DONE;
}

static Status set_target(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->glide = 0;
    // Games repeat the target on every frame, and placing it again would round the offset.
    if (call->in[i] == target_of(spring, axis)) continue;
    const double now = value_of(axis);
    place(spring, axis, now, call->in[i], now);
  }
  return DONE;
}

static Status follow(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (call->in[i] == target_of(spring, axis)) continue;
    const double from = axis->target - axis->glide;
    place(spring, axis, value_of(axis), call->in[i], from);
    axis->glide = axis->target - from;
  }
  return DONE;
}

static Status impulse(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) axis->motion.velocity += call->in[i];
  return DONE;
}

static Status kick(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  if (spring->record.tuning.stiffness == 0) return sp_refuse(call, "a kick needs a stiffness");
  const double unit = sp_unit_kick(spring->record.tuning);
  EACH_AXIS(spring, axis, i) axis->motion.velocity += unit * call->in[i];
  return DONE;
}

static Status snap(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (given(call->in[i]) != given(call->in[0])) {
      return sp_refuse(call, "'value' takes %d numbers, or none", spring->head.width);
    }
  }
  EACH_AXIS(spring, axis, i) {
    if (given(call->in[i])) place(spring, axis, call->in[i], call->in[i], call->in[i]);
    axis->motion = (Motion){0, 0};
    axis->glide = 0;
  }
  return DONE;
}

static Status settle_time(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  const Tuning tuning = spring->record.tuning;
  const double tolerance = given_or(call->in[0], tuning.precision);
  double latest = 0;
  EACH_AXIS(spring, axis, i) {
    const double time = sp_settle_time(tuning, axis->motion, tolerance);
    latest = most(latest, time);
  }
  return answer(call, latest);
}

static Status destination(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    SpringAxis end = *axis;
    end.motion.offset = sp_final_offset(spring->record.tuning, axis->motion);
    call->out[i] = spring_value(&end);
    if (isinf(call->out[i])) return no_answer(call, "without damping it never stops");
  }
  return DONE;
}

static Status tune(void *self, Call *call) {
  Spring *spring = self;
  spring->stride.dt = 0;
  return sp_tune(&spring->record.tuning, call->options, call);
}

static const Param VALUE = {"value", &ANY, .type = PARAM_VECTOR};
static const Param MAYBE_VALUE = {"value", &ANY, PARAM_VECTOR, .optional = true};
static const Param VELOCITY = {"velocity", &ANY, .type = PARAM_VECTOR};
static const Param TARGET = {"target", &ANY, .type = PARAM_VECTOR};
static const Param PEAK = {"peak", &ANY, .type = PARAM_VECTOR};
static const Param AHEAD = {"t", .range = &NOT_NEGATIVE};
static const Param TOLERANCE = {"tolerance", &NOT_NEGATIVE, .optional = true};

static const Method METHODS[] = {
    {"step", step, {&DT}, .gives = "v"},
    {"value", value, .gives = "v", .reads_only = true},
    {"velocity", velocity, .gives = "v", .reads_only = true},
    {"target", target, .gives = "v", .reads_only = true},
    {"resting", resting, .gives = "b", .reads_only = true},
    {"at", at, {&AHEAD}, "v", .reads_only = true},
    {"settle_time", settle_time, {&TOLERANCE}, "n", .reads_only = true},
    {"destination", destination, .gives = "v", .reads_only = true},
    {"set_value", set_value, .takes = {&VALUE}},
    {"set_velocity", set_velocity, .takes = {&VELOCITY}},
    {"set_target", set_target, .takes = {&TARGET}},
    {"follow", follow, .takes = {&TARGET}},
    {"impulse", impulse, .takes = {&VELOCITY}},
    {"kick", kick, .takes = {&PEAK}},
    {"snap", snap, .takes = {&MAYBE_VALUE}},
    {"tune", tune, .takes = {&TUNING}},
    {0},
};

typedef struct {
  TuningOptions tuning;
  Numbers value, velocity, target, min, max;
  double wrap;
} SpringOptions;

static const Range MIN = {-LARGEST, LARGEST, "a number from -1e15 to 1e15, or -math.huge",
                          .infinity = -INFINITY};
static const Range MAX = {-LARGEST, LARGEST, "a number from -1e15 to 1e15, or math.huge",
                          .infinity = INFINITY};

static const Option OPTIONS[] = {
    {NAMED(SpringOptions, value), &ANY, .type = OPTION_NUMBERS},
    {NAMED(SpringOptions, velocity), &ANY, .type = OPTION_NUMBERS},
    {NAMED(SpringOptions, target), &ANY, .type = OPTION_NUMBERS},
    {NAMED(SpringOptions, min), &MIN, .type = OPTION_NUMBERS},
    {NAMED(SpringOptions, max), &MAX, .type = OPTION_NUMBERS},
    {NAMED(SpringOptions, wrap), .range = &POSITIVE},
    {0},
};

// The length that the lists share; a bare number stands for every component.
static Status find_width(const SpringOptions *options, int *width, Call *call) {
  const char *first = NULL;
  for (const Option *option = OPTIONS; option->type == OPTION_NUMBERS; option++) {
    const double count = ((const Numbers *)((const char *)options + option->offset))->count;
    if (!(count > 0)) continue;
    if (first && count != *width) {
      return sp_refuse(call, "'%s' has %d numbers but '%s' has %d", first, *width, option->name,
                       (int)count);
    }
    first = option->name;
    *width = (int)count;
  }
  return DONE;
}

static double component(const Numbers *numbers, int i, double otherwise) {
  return given(numbers->count) ? numbers->at[numbers->count > 0 ? i : 0] : otherwise;
}

static Status check_bounds(Spring *spring, Call *call) {
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (axis->min > axis->max) return sp_refuse(call, "'min' is above 'max'");
    if (spring->record.wrap > 0 && !(isinf(axis->min) && isinf(axis->max))) {
      return sp_refuse(call, "'wrap' cannot go with '%s'", isinf(axis->min) ? "max" : "min");
    }
  }
  return DONE;
}

static Status make(void *self, Call *call) {
  (void)self;
  const SpringOptions *options = call->options;
  int width = 1;
  if (find_width(options, &width, call) != DONE) return REFUSED;
  Spring *spring = sp_begin(call, &sp_spring_kind, width);
  spring->record.tuning = DEFAULT_TUNING;
  spring->record.wrap = given_or(options->wrap, 0);
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    const double start = component(&options->value, i, 0);
    axis->min = component(&options->min, i, -INFINITY);
    axis->max = component(&options->max, i, INFINITY);
    axis->motion.velocity = component(&options->velocity, i, 0);
    place(spring, axis, start, component(&options->target, i, start), start);
  }
  if (check_bounds(spring, call) != DONE) return REFUSED;
  return sp_tune(&spring->record.tuning, &options->tuning, call);
}

static Status restore(void *self, Call *call) {
  Spring *spring = self;
  const double wrap = spring->record.wrap;
  if (wrap > 0 && wrap < SMALLEST) return sp_refuse(call, "'wrap' is too small");
  if (check_bounds(spring, call) != DONE) return REFUSED;
  return sp_check_tuning(spring->record.tuning, call);
}

#define AXIS_FIELD(name, member, range)                                                            \
  { name, offsetof(Spring, record.axis[0].member), range, sizeof(SpringAxis) }

static const Field FIELDS[] = {
    AXIS_FIELD("offset", motion.offset, &REACHABLE),
    AXIS_FIELD("velocity", motion.velocity, &REACHABLE),
    AXIS_FIELD("target", target, &REACHABLE),
    AXIS_FIELD("written", written, &REACHABLE),
    AXIS_FIELD("glide", glide, &REACHABLE),
    AXIS_FIELD("min", min, &MIN),
    AXIS_FIELD("max", max, &MAX),
    AXIS_FIELD("asked", asked, &ANY),
    {"wrap", offsetof(Spring, record.wrap), .range = &NOT_NEGATIVE},
    TUNING_FIELDS(offsetof(Spring, record.tuning)),
    {0},
};

static uint64_t stepped(const void *self) {
  const int width = ((const Object *)self)->width;
  uint64_t columns = 0;
  for (int i = 0; i < width; i++) columns |= COLUMNS(SpringRecord, axis[i].motion);
  return columns;
}

const Kind sp_spring_kind = {
    .name = "spring",
    .methods = METHODS,
    .size = offsetof(Spring, record.axis),
    .size_per_width = sizeof(SpringAxis),
    .min_width = 1,
    .max_width = MAX_WIDTH,
    .shows = {"value", "target"},
    .options = &(const OptionSet){OPTIONS, &sp_tuning_options},
    .make = make,
    .fields = FIELDS,
    .restore = restore,
    .membership =
        &(const Membership){
            .record = offsetof(Spring, record),
            .record_size = offsetof(SpringRecord, axis),
            .give_way = sp_tuning_give_way,
            .stepped = stepped,
            .kernel = SPRING_KERNEL,
        },
};

const Kind sp_springs_kind = {BATCH_OF(sp_spring_kind), .name = "springs"};
