// The curve behind sproing.easing: a spring's approach or a ball's drop, fitted into [0, 1].
#include "../object/up.h"
#include "../route/route.h"
#include "../spring/forecast.h"
#include "../spring/tuning.h"

extern const Class sp_easing_class;

typedef struct {
  Object head;
  bool drops;
  double span; // the time that progress 1 stands for
  double left; // what the spring still has to go then
  Tuning tuning;
  RouteRecord drop;
} Easing;

// How near a spring must stay to its target for the eye to take it as there.
constexpr double SETTLED = 1e-3;

static double distance_left(Easing *easing, double t) {
  if (!easing->drops) return exact_matrix(easing->tuning.stiffness, easing->tuning.damping, t).xx;
  Arc *arc = &easing->drop.arc;
  if (t < arc->start || t >= arc->end) *arc = bounce_arc_at(&easing->drop, 2, t);
  return max(arc_position(arc->axis[1], t - arc->start), 0);
}

typedef struct {
  double progress;
} EasingArguments;

static Status at(void *self, Call *call) {
  const EasingArguments *in = arguments_of(call);
  Easing *easing = self;
  const double p = in->progress;
  if (p <= 0 || p >= 1) return answer(call, p >= 1);
  // The square takes up what is left without giving the start a slope.
  return answer(call, 1 - distance_left(easing, p * easing->span) + p * p * easing->left);
}

typedef struct {
  double bounce, restitution;
} EasingOptions;

static Status make_drop(double restitution, Call *call) {
  RouteOptions options;
  memset(&options, 0xff, sizeof options); // all NaN
  options.start.y = 1;
  options.start.rules.up = UP_PLUS_Y;
  options.start.rules.gravity = 2;
  options.start.rules.restitution = restitution;
  if (sp_make_route(&options, call) != DONE) return REFUSED;
  const RouteRecord drop = ((const Route *)call->made)->record;
  Easing *easing = sp_begin(call, &sp_easing_class, 1);
  easing->drops = true;
  easing->drop = drop;
  easing->span = drop.plan.duration;
  return DONE;
}

static Status make(void *, Call *call) {
  const EasingOptions *options = call->options;
  if (given(options->restitution)) {
    if (given(options->bounce)) return sp_refuse(call, "'bounce' cannot go with 'restitution'");
    return make_drop(options->restitution, call);
  }
  TuningOptions form;
  memset(&form, 0xff, sizeof form);
  form.form.bounce = given_or(options->bounce, 0);
  Easing *easing = sp_begin(call, &sp_easing_class, 1);
  if (sp_tune(&easing->tuning, &form, call) != DONE) return REFUSED;
  easing->span = sp_settle_time(easing->tuning, (Motion){1, 0}, SETTLED);
  easing->left = distance_left(easing, easing->span);
  return DONE;
}

static const Range BOUNCE = {-1 + 0x1p-53, 1 - 0x1p-53, .words = "a number above -1 and below 1"};
static const Range RESTITUTION = {0, 1 - 0x1p-53, .words = "a number from 0 and below 1"};
static const Param PROGRESS = {ARGUMENT(EasingArguments, progress), .range = &ANY};

static const Option OPTIONS[] = {
    {OPTION(EasingOptions, bounce), .range = &BOUNCE},
    {OPTION(EasingOptions, restitution), .range = &RESTITUTION},
    {},
};

const Class sp_easing_class = {
    .name = "easing",
    .methods = (const Method[]){{"at", at, {&PROGRESS}, .gives = "n"}, {}},
    .size = OBJECT_SIZE(Easing),
    .internal = true,
    .options = &(const OptionSet){OPTIONS, nullptr},
    .make = make,
};
