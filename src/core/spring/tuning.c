#include "tuning.h"

// The root of (1 + u) e^-u = 1/2.
constexpr double HALFLIFE_PHASE = 1.6783469900166605;

// Weaker rates have no effect in any span of time, and their reciprocals would overflow.
constexpr double WEAKEST = 1e-100;

static const Range BOUNCE = {-1 + 0x1p-53, 1, .words = "a number above -1 and at most 1"};
static const char *const INTEGRATORS[] = {"exact", "euler", nullptr};

static const Option FORM_OPTIONS[] = {
    {OPTION(TuningForm, stiffness), .range = &NOT_NEGATIVE},
    {OPTION(TuningForm, damping), .range = &NOT_NEGATIVE},
    {OPTION(TuningForm, mass), .range = &POSITIVE},
    {OPTION(TuningForm, frequency), .range = &NOT_NEGATIVE},
    {OPTION(TuningForm, damping_ratio), .range = &NOT_NEGATIVE},
    {OPTION(TuningForm, bounce), .range = &BOUNCE},
    {OPTION(TuningForm, halflife), .range = &POSITIVE},
    {},
};
static const Option DURATION[] = {{OPTION(TuningForm, duration), .range = &POSITIVE}, {}};

extern const Dictionary sp_presets;

static const Option TUNING_OPTIONS[] = {
    {OPTION(TuningOptions, preset), &RATE, OPTION_ENTRY, .dictionary = &sp_presets},
    {OPTION(TuningOptions, precision), .range = &NOT_NEGATIVE},
    {OPTION(TuningOptions, integrator), .type = OPTION_CHOICE, .choices = INTEGRATORS},
    {},
};

static const OptionSet OTHER_FORMS = {FORM_OPTIONS, nullptr}, FORMS = {DURATION, &OTHER_FORMS};
const OptionSet sp_tuning_but_duration = {TUNING_OPTIONS, &OTHER_FORMS};
const OptionSet sp_tuning_options = {DURATION, &sp_tuning_but_duration};

typedef enum : int {
  NO_FORM,
  BY_STIFFNESS,
  BY_FREQUENCY,
  BY_DURATION,
  BY_HALFLIFE,
  BY_PRESET
} Form;

// In the order of TuningForm.
static const char *const NAME_OF_OPTION[] = {"stiffness",     "damping",  "mass",   "frequency",
                                             "damping_ratio", "duration", "bounce", "halflife"};
static const Form FORM_OF_OPTION[] = {BY_STIFFNESS, BY_STIFFNESS, BY_STIFFNESS, BY_FREQUENCY,
                                      BY_FREQUENCY, BY_DURATION,  BY_DURATION,  BY_HALFLIFE};

static_assert(LENGTH(FORM_OF_OPTION) * sizeof(double) == sizeof(TuningForm));

// The form of the first option that is given, and the first option of any other form.
typedef struct {
  Form form;
  const char *name, *rival;
} Choice;

static Choice choose(const TuningOptions *options) {
  Choice choice = {NO_FORM, nullptr, nullptr};
  if (given(options->preset.count)) choice = (Choice){BY_PRESET, "preset", nullptr};
  const double *numbers = (const double *)&options->form;
  for (size_t i = 0; i < LENGTH(FORM_OF_OPTION) && !choice.rival; i++) {
    if (!given(numbers[i])) continue;
    if (choice.form == NO_FORM) choice = (Choice){FORM_OF_OPTION[i], NAME_OF_OPTION[i], nullptr};
    if (choice.form != FORM_OF_OPTION[i]) choice.rival = NAME_OF_OPTION[i];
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
    tuning->damping = given(form->damping) ? form->damping / mass : 2 * sqrt(tuning->stiffness);
    break;
  case BY_FREQUENCY:
    if (!given(form->frequency)) return sp_refuse(call, "'damping_ratio' needs 'frequency'");
    set_rates(tuning, TAU * form->frequency, given_or(form->damping_ratio, 1));
    break;
  case BY_DURATION:
    set_rates(tuning, TAU / given_or(form->duration, 0.5),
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

// Adds the half of a form that `later` leaves out, as an earlier tuning has it.
static void complete_form(TuningForm *form, const TuningForm *later, Tuning earlier) {
  if (earlier.stiffness == 0) earlier = DEFAULT_TUNING;
  const double omega = sqrt(earlier.stiffness), zeta = earlier.damping / (2 * omega);
  if (given(later->duration) && !given(later->bounce))
    form->bounce = zeta <= 1 ? 1 - zeta : max(1 / zeta - 1, BOUNCE.low);
  if (given(later->bounce) && !given(later->duration)) form->duration = TAU / omega;
  if (given(later->frequency) && !given(later->damping_ratio)) form->damping_ratio = zeta;
  if (given(later->damping_ratio) && !given(later->frequency)) form->frequency = omega / TAU;
}

Status sp_retune(Tuning *tuning, const TuningOptions *options, Call *call) {
  TuningOptions whole = *options;
  if (!choose(options).rival) complete_form(&whole.form, &options->form, *tuning);
  return sp_tune(tuning, &whole, call);
}

static Status resolve_preset(Call *call, double *rates) {
  Tuning tuning = DEFAULT_TUNING;
  if (sp_tune(&tuning, call->options, call) != DONE) return REFUSED;
  rates[0] = tuning.stiffness;
  rates[1] = tuning.damping;
  return DONE;
}

const Dictionary sp_presets = {"presets", &FORMS, 2, resolve_preset};

const char *sp_tuning_option(const TuningOptions *options) {
  const char *form = choose(options).name;
  if (form) return form;
  return given(options->precision)    ? "precision"
         : given(options->integrator) ? "integrator"
                                      : nullptr;
}

bool sp_gives_stiffness(const TuningOptions *options) {
  const Choice choice = choose(options);
  return choice.form > BY_STIFFNESS || choice.rival || given(options->form.stiffness);
}

void sp_override_tuning(void *earlier, const void *later) {
  const Choice choice = choose(later);
  if (choice.form == NO_FORM) return;
  // Within one form the options themselves carry over, which keeps their very bits.
  const bool halves = choice.form == BY_DURATION || choice.form == BY_FREQUENCY;
  TuningOptions *options = earlier;
  if (halves && choose(earlier).form == choice.form && options->form.frequency != 0) return;
  Tuning tuning = {};
  Call unheard; // a real pendulum's `damping` is refused here, and leaves no stiffness
  (void)sp_tune(&tuning, earlier, &unheard);
  memcpy(earlier, later, offsetof(TuningOptions, precision));
  if (!choice.rival) complete_form(&options->form, later, tuning);
}

Status sp_check_tuning(Tuning tuning, Call *call) {
  const bool too_weak = (tuning.stiffness > 0 && tuning.stiffness < WEAKEST) ||
                        (tuning.damping > 0 && tuning.damping < WEAKEST);
  return too_weak ? sp_refuse(call, "'stiffness' or 'damping' is too small") : DONE;
}
