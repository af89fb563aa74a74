// The curve behind sproing.easing: a spring's approach or a ball's drop, fitted into [0, 1].
#include "../route/route.h"
#include "../up.h"
#include "forecast.h"
#include "tuning.h"

extern const Kind sp_easing_kind;

typedef struct {
  Object head;
  bool drops;
  double span; // the time that progress 1 stands for
  double left; // what the spring still has to go then
  Tuning tuning;
  RouteRecord drop;
} Easing;

// How near a spring must stay to its target for the eye to take it as there.
#define SETTLED 1e-3

static double distance_left(Easing *easing, double t) {
  if (!easing->drops)
    return exact_transition(easing->tuning.stiffness, easing->tuning.damping, t).xx;
  Arc *arc = &easing->drop.arc;
  if (t < arc->start || t >= arc->end) *arc = bounce_arc_at(&easing->drop, 2, t);
  return most(arc_position(arc->axis[1], t - arc->start), 0);
}

static Status at(void *self, Call *call) {
  Easing *easing = self;
  const double p = call->in[0];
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
  Easing *easing = sp_begin(call, &sp_easing_kind, 1);
  easing->drops = true;
  easing->drop = drop;
  easing->span = drop.plan.duration;
  return DONE;
}

static Status make(void *self, Call *call) {
  (void)self;
  const EasingOptions *options = call->options;
  if (given(options->restitution)) {
    if (given(options->bounce)) return sp_refuse(call, "'bounce' cannot go with 'restitution'");
    return make_drop(options->restitution, call);
  }
  TuningOptions form;
  memset(&form, 0xff, sizeof form);
  form.form.bounce = given_or(options->bounce, 0);
  Easing *easing = sp_begin(call, &sp_easing_kind, 1);
  if (sp_tune(&easing->tuning, &form, call) != DONE) return REFUSED;
  easing->span = sp_settle_time(easing->tuning, (Motion){1, 0}, SETTLED);
  easing->left = distance_left(easing, easing->span);
  return DONE;
}

static const Range BOUNCE = {-1 + 0x1p-53, 1 - 0x1p-53, .words = "a number above -1 and below 1"};
static const Range RESTITUTION = {0, 1 - 0x1p-53, .words = "a number from 0 and below 1"};
static const Param PROGRESS = {"progress", .range = &ANY};

static const Option OPTIONS[] = {
    {NAMED(EasingOptions, bounce), .range = &BOUNCE},
    {NAMED(EasingOptions, restitution), .range = &RESTITUTION},
    {0},
};

const Kind sp_easing_kind = {
    .name = "easing",
    .methods = (const Method[]){{"at", at, {&PROGRESS}, .gives = "n"}, {0}},
    .size = sizeof(Easing),
    .internal = true,
    .options = &(const OptionSet){OPTIONS, NULL},
    .make = make,
};
