// The animator's class, and the options of its calls.
#include "animator.h"

#include "../spring/spring_object.h"
#include "../spring/tuning.h"
#include "curves.h"

typedef struct {
  TuningOptions tuning;
  double wrap, min, max, delay, time, loops, yoyo, with;
} CallOptions;

static_assert(sizeof(CallOptions) <= sizeof(double[FIRST_HOST_OPTION]));
static_assert(sizeof(Setting) == sizeof((Request){}.setting));

static const Range LOOPS = {1, LARGEST, "a whole number from 1, or math.huge", true, INFINITY};

#define FOR_HOST(name, index)                                                                      \
  {name, sizeof(double[FIRST_HOST_OPTION + (index)]), .type = OPTION_FOR_HOST}
#define LOOPS_OPTION {OPTION(CallOptions, loops), .range = &LOOPS}

static const Option MOVE_OPTIONS[] = {
    {OPTION(CallOptions, time), .range = &NOT_NEGATIVE},
    FOR_HOST("ease", EASE),
    {OPTION(TuningForm, duration), .range = &NOT_NEGATIVE},
    FOR_HOST("on_rest", ON_REST),
    {OPTION(CallOptions, delay), .range = &NOT_NEGATIVE},
    FOR_HOST("tag", TAG),
    FOR_HOST("on_update", ON_UPDATE),
    FOR_HOST("on_cancel", ON_CANCEL),
    FOR_HOST("velocity", FLICKS),
    LOOPS_OPTION,
    {OPTION(CallOptions, yoyo), .type = OPTION_FLAG},
    {OPTION(CallOptions, wrap), .range = &POSITIVE},
    {OPTION(CallOptions, min), .range = &LOWER_BOUND},
    {OPTION(CallOptions, max), .range = &UPPER_BOUND},
    {},
};
static const Option STEP_OPTIONS[] = {{OPTION(CallOptions, with), .type = OPTION_FLAG}, {}};
static const Option AFTER_OPTIONS[] = {FOR_HOST("tag", TAG), {}};
static const Option EVERY_OPTIONS[] = {LOOPS_OPTION, {}};
static const Option SEQUENCE_OPTIONS[] = {
    FOR_HOST("on_rest", ON_REST), FOR_HOST("on_cancel", ON_CANCEL), {}};

const OptionSet *sp_request_options(const Request *request) {
  static const OptionSet MOVE = {MOVE_OPTIONS, &sp_tuning_but_duration},
                         STEP = {STEP_OPTIONS, &MOVE};
  static const OptionSet AFTER = {AFTER_OPTIONS, nullptr}, EVERY = {EVERY_OPTIONS, &AFTER};
  static const OptionSet SEQUENCE = {SEQUENCE_OPTIONS, &EVERY};
  if (request->verb == VERB_AFTER) return &AFTER;
  if (request->verb == VERB_EVERY) return &EVERY;
  if (request->verb == VERB_SEQUENCE) return &SEQUENCE;
  return request->is_step ? &STEP : &MOVE;
}

static bool has_host_option(const CallOptions *options, int index) {
  return given(((const double *)options)[FIRST_HOST_OPTION + index]);
}

static Status set_tween(Setting *setting, const Request *request, const CallOptions *options,
                        Call *call) {
  const char *rival =
      has_host_option(options, FLICKS) ? "velocity" : sp_tuning_option(&options->tuning);
  if (request->verb == VERB_KICK) return sp_refuse(call, "a kick takes a tuning, not a 'time'");
  if (rival) return sp_refuse(call, "'time' cannot go with '%s', which is for a spring", rival);
  setting->time = options->time < SMALLEST ? 0 : options->time;
  setting->yoyo = given_or(options->yoyo, 0);
  setting->curve = request->values[EASE].type ? 0
                   : request->curve           ? request->curve
                                              : CURVE(QUAD, EASE_OUT);
  return DONE;
}

static Status set_spring(Setting *setting, const CallOptions *options, Call *call) {
  const char *stray = has_host_option(options, EASE) ? "ease"
                      : given(options->loops)        ? "loops"
                      : given(options->yoyo)         ? "yoyo"
                                                     : nullptr;
  if (stray) return sp_refuse(call, "'%s' needs 'time'", stray);
  if (!(options->tuning.form.duration < SMALLEST))
    return sp_retune(&setting->tuning, &options->tuning, call);
  TuningOptions checked = options->tuning;
  checked.form.duration = 1;
  setting->time = 0;
  setting->curve = CURVE(LINEAR, EASE_IN);
  return sp_retune(&setting->tuning, &checked, call);
}

Status sp_timeline_prepare(const Timeline *timeline, Request *request, Call *call) {
  const CallOptions *options = call->options;
  const bool moves = request->verb == VERB_TO || request->verb == VERB_KICK;
  Setting setting = {((const Animator *)timeline)->tuning, .min = -INFINITY, .max = INFINITY,
                     .time = moves ? -1 : request->seconds,
                     .loops = request->verb == VERB_EVERY ? INFINITY : 1};
  if (options) setting.loops = given_or(options->loops, setting.loops);
  if (options && moves) {
    request->seconds = given_or(options->delay, 0);
    request->with = options->with == 1;
    setting.wrap = given_or(options->wrap, 0);
    setting.min = given_or(options->min, -INFINITY);
    setting.max = given_or(options->max, INFINITY);
    if (sp_check_bounds(setting.min, setting.max, setting.wrap, call) != DONE) return REFUSED;
    const Status status = given(options->time) ? set_tween(&setting, request, options, call)
                                               : set_spring(&setting, options, call);
    if (status != DONE) return REFUSED;
  }
  if (request->verb == VERB_KICK && setting.tuning.stiffness == 0)
    return sp_refuse(call, "a kick needs a stiffness");
  memcpy(request->setting, &setting, sizeof setting);
  return DONE;
}

static Status make(void *, Call *call) {
  Animator *a = sp_begin(call, &sp_animator_class, 1);
  a->step = 1;
  a->budget = STEP_BUDGET;
  a->tuning = DEFAULT_TUNING;
  a->tuning.precision = -1;
  return sp_tune(&a->tuning, call->options, call);
}

const Class sp_animator_class = {
    .name = "animator",
    .methods = (const Method[]){{"__advance", sp_advance, {&DT}, .gives = "ii"}, {}},
    .size = OBJECT_SIZE(Animator),
    .internal = true,
    .options = &sp_tuning_options,
    .make = make,
    .blocks = offsetof(Animator, timeline.blocks),
    .block_count = TIMELINE_BLOCKS,
};
