#include "tuning.h"

// The root of (1 + u) e^-u = 1/2.
#define HALFLIFE_PHASE 1.6783469900166605

// Weaker rates have no effect in any span of time, and their reciprocals would overflow.
#define WEAKEST 1e-100

static const Range BOUNCE = {-1 + 0x1p-53, 1, .words = "a number above -1 and at most 1"};
static const char *const INTEGRATORS[] = {"exact", "euler", NULL};

// In the order of TuningForm.
static const Option FORM_OPTIONS[] = {
    {NAMED(TuningForm, stiffness), .range = &NOT_NEGATIVE},
    {NAMED(TuningForm, damping), .range = &NOT_NEGATIVE},
    {NAMED(TuningForm, mass), .range = &POSITIVE},
    {NAMED(TuningForm, frequency), .range = &NOT_NEGATIVE},
    {NAMED(TuningForm, damping_ratio), .range = &NOT_NEGATIVE},
    {NAMED(TuningForm, duration), .range = &POSITIVE},
    {NAMED(TuningForm, bounce), .range = &BOUNCE},
    {NAMED(TuningForm, halflife), .range = &POSITIVE},
    {0},
};

static const Option TUNING_OPTIONS[] = {
    {NAMED(TuningOptions, preset), &RATE, .type = OPTION_PRESET},
    {NAMED(TuningOptions, precision), .range = &NOT_NEGATIVE},
    {NAMED(TuningOptions, integrator), .type = OPTION_CHOICE, .choices = INTEGRATORS},
    {0},
};

const OptionSet sp_form_options = {FORM_OPTIONS, NULL};
const OptionSet sp_tuning_options = {TUNING_OPTIONS, &sp_form_options};

typedef enum { NO_FORM, BY_STIFFNESS, BY_FREQUENCY, BY_DURATION, BY_HALFLIFE, BY_PRESET } Form;

static const Form FORM_OF_OPTION[] = {BY_STIFFNESS, BY_STIFFNESS, BY_STIFFNESS, BY_FREQUENCY,
                                      BY_FREQUENCY, BY_DURATION,  BY_DURATION,  BY_HALFLIFE};

// The form of the first option that is given, and the first option of any other form.
typedef struct {
  Form form;
  const char *name, *rival;
} Choice;

static Choice choose(const TuningOptions *options) {
  Choice choice = {NO_FORM, NULL, NULL};
  if (given(options->preset.count)) choice = (Choice){BY_PRESET, "preset", NULL};
  const double *numbers = (const double *)&options->form;
  for (size_t i = 0; i < LENGTH(FORM_OF_OPTION) && !choice.rival; i++) {
    if (!given(numbers[i])) continue;
    if (choice.form == NO_FORM) choice = (Choice){FORM_OF_OPTION[i], FORM_OPTIONS[i].name, NULL};
    if (choice.form != FORM_OF_OPTION[i]) choice.rival = FORM_OPTIONS[i].name;
  }
  return choice;
}

static void set_rates(Tuning *tuning, double omega, double zeta) {
  tuning->stiffness = omega * omega;
  tuning->damping = 2 * zeta * omega;
}

static Status apply_form(Tuning *tuning, const TuningOptions *options, Choice choice, Call *call) {
  const TuningForm *form = &options->form;
  const double mass = given_or(form->mass, 1), bounce = given_or(form->bounce, 0);
  switch (choice.form) {
  case NO_FORM:
    break;
  case BY_STIFFNESS:
    if (!given(form->stiffness)) return sp_refuse(call, "'%s' needs 'stiffness'", choice.name);
    tuning->stiffness = form->stiffness / mass;
    tuning->damping = given(form->damping) ? form->damping / mass : 2 * root(tuning->stiffness);
    break;
  case BY_FREQUENCY:
    if (!given(form->frequency)) return sp_refuse(call, "'damping_ratio' needs 'frequency'");
    set_rates(tuning, TURN * form->frequency, given_or(form->damping_ratio, 1));
    break;
  case BY_DURATION:
    set_rates(tuning, TURN / given_or(form->duration, 0.5),
              bounce >= 0 ? 1 - bounce : 1 / (1 + bounce));
    break;
  case BY_HALFLIFE:
    set_rates(tuning, HALFLIFE_PHASE / form->halflife, 1);
    break;
  case BY_PRESET:
    tuning->stiffness = options->preset.at[0];
    tuning->damping = options->preset.at[1];
    break;
  }
  return DONE;
}

Status sp_tune(Tuning *tuning, const TuningOptions *options, Call *call) {
  const Choice choice = choose(options);
  if (choice.rival) {
    return sp_refuse(call, "'%s' and '%s' are different ways to tune; use one", choice.name,
                     choice.rival);
  }
  Tuning next = *tuning;
  if (apply_form(&next, options, choice, call) != DONE) return REFUSED;
  if (next.damping > RATE.high) return sp_refuse(call, "'%s' gives too much damping", choice.name);
  if (next.stiffness < WEAKEST) next.stiffness = 0;
  if (next.damping < WEAKEST) next.damping = 0;
  next.precision = given_or(options->precision, next.precision);
  next.euler = given_or(options->integrator, next.euler);
  *tuning = next;
  return DONE;
}

bool sp_gives_stiffness(const TuningOptions *options) {
  const Choice choice = choose(options);
  return choice.form > BY_STIFFNESS || choice.rival || given(options->form.stiffness);
}

void sp_tuning_give_way(void *earlier, const void *later) {
  if (choose(later).form != NO_FORM) memcpy(earlier, later, offsetof(TuningOptions, precision));
}

Status sp_check_tuning(Tuning tuning, Call *call) {
  const bool too_weak = (tuning.stiffness > 0 && tuning.stiffness < WEAKEST) ||
                        (tuning.damping > 0 && tuning.damping < WEAKEST);
  return too_weak ? sp_refuse(call, "'stiffness' or 'damping' is too small") : DONE;
}
