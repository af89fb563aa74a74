// The spring's options and saved form.
#include "../batch/batch.h"
#include "spring_object.h"
#include "tuning.h"

extern const Class sp_spring_class;

typedef struct {
  TuningOptions tuning;
  Numbers value, velocity, target, min, max;
  double wrap, overscroll;
} SpringOptions;

static const Option OPTIONS[] = {
    {OPTION(SpringOptions, value), &ANY, .type = OPTION_NUMBERS},
    {OPTION(SpringOptions, velocity), &ANY, .type = OPTION_NUMBERS},
    {OPTION(SpringOptions, target), &ANY, .type = OPTION_NUMBERS},
    {OPTION(SpringOptions, min), &LOWER_BOUND, .type = OPTION_NUMBERS},
    {OPTION(SpringOptions, max), &UPPER_BOUND, .type = OPTION_NUMBERS},
    {OPTION(SpringOptions, wrap), .range = &POSITIVE},
    {OPTION(SpringOptions, overscroll), .range = &POSITIVE},
    {},
};

// The length that the lists share; a bare number stands for every component.
static Status find_width(const SpringOptions *options, int *width, Call *call) {
  const char *first = nullptr;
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

Status sp_check_bounds(double low, double high, double wrap, Call *call) {
  if (low > high) return sp_refuse(call, "'min' is above 'max'");
  if (wrap > 0 && has_bounds(low, high))
    return sp_refuse(call, "'wrap' cannot go with '%s'", isinf(low) ? "max" : "min");
  return DONE;
}

static Status make(void *, Call *call) {
  const SpringOptions *options = call->options;
  int width = 1;
  if (find_width(options, &width, call) != DONE) return REFUSED;
  Spring *spring = sp_begin(call, &sp_spring_class, width);
  spring->record.tuning = DEFAULT_TUNING;
  if (given(options->wrap) && given(options->overscroll))
    return sp_refuse(call, "'wrap' cannot go with 'overscroll'");
  spring->record.wrap = given_or(options->wrap, given_or(-options->overscroll, 0));
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->min = component(&options->min, i, -INFINITY);
    axis->max = component(&options->max, i, INFINITY);
    if (sp_check_bounds(axis->min, axis->max, spring->record.wrap, call) != DONE) return REFUSED;
    const double start = within_stops(spring, axis, component(&options->value, i, 0));
    axis->motion.velocity = component(&options->velocity, i, 0);
    place(spring, axis, start, component(&options->target, i, start), start);
  }
  return sp_tune(&spring->record.tuning, &options->tuning, call);
}

static Status restore(void *self, Call *call) {
  Spring *spring = self;
  const double wrap = spring->record.wrap;
  if ((wrap != 0 && fabs(wrap) < SMALLEST) || (wrap < 0 && call->saved_version < 2))
    return sp_refuse(call, "'wrap' is too small");
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (sp_check_bounds(axis->min, axis->max, wrap, call) != DONE) return REFUSED;
    if (axis->target < axis->min || axis->target > axis->max)
      return sp_refuse(call, "'target' is outside 'min' and 'max'");
    if (call->saved_version < 2) axis->motion = brought_to_stop(axis->motion, stops_of(axis, 0));
  }
  return sp_check_tuning(spring->record.tuning, call);
}

#define AXIS_FIELD(name, member, range)                                                            \
  {name, offsetof(Spring, record.axis[0].member), range, .stride = sizeof(SpringAxis)}

static const Field FIELDS[] = {
    AXIS_FIELD("offset", motion.offset, &REACHABLE),
    AXIS_FIELD("velocity", motion.velocity, &REACHABLE),
    AXIS_FIELD("target", target, &REACHABLE),
    AXIS_FIELD("written", written, &REACHABLE),
    AXIS_FIELD("glide", glide, &REACHABLE),
    AXIS_FIELD("min", min, &LOWER_BOUND),
    AXIS_FIELD("max", max, &UPPER_BOUND),
    AXIS_FIELD("asked", asked, &ANY),
    {"wrap", offsetof(Spring, record.wrap), .range = &ANY},
    TUNING_FIELDS(offsetof(Spring, record.tuning)),
    {},
};

static uint64_t stepped(const void *self) {
  const int width = ((const Object *)self)->width;
  uint64_t columns = 0;
  for (int i = 0; i < width; i++) columns |= COLUMNS(SpringRecord, axis[i].motion);
  return columns;
}

DECLARE_KERNELS(spring);

const Class sp_spring_class = {
    .name = "spring",
    .methods = sp_spring_methods,
    .size = offsetof(Spring, record.axis),
    .size_per_width = sizeof(SpringAxis),
    .min_width = 1,
    .max_width = MAX_WIDTH,
    .shows = {"value", "target"},
    .options = &(const OptionSet){OPTIONS, &sp_tuning_options},
    .make = make,
    .fields = FIELDS,
    .restore = restore,
    .traits =
        &(const BatchTraits){
            .record = RECORD_OF(Spring),
            .record_size = offsetof(SpringRecord, axis),
            .override_options = sp_override_tuning,
            .stepped = stepped,
            .kernels = KERNELS(spring),
        },
};

const Class sp_springs_class = {BATCH_OF(sp_spring_class), .name = "springs"};
