// The options that tune an oscillator.
#ifndef SP_TUNING_H
#define SP_TUNING_H

#include "../object/class.h"
#include "oscillator.h"

typedef struct {
  double stiffness, damping, mass;
  double frequency, damping_ratio;
  double duration, bounce;
  double halflife;
} TuningForm;

typedef struct {
  TuningForm form;
  Numbers preset;
  double precision, integrator;
} TuningOptions;

// The second is for a class with a `duration` of its own range.
extern const OptionSet sp_tuning_options, sp_tuning_but_duration;

static const Range RATE = {0, 1e32, .words = "a number from 0 to 1e32"};
static const Param TUNING = {"options", .type = PARAM_OPTIONS, .options = &sp_tuning_options};
constexpr Tuning DEFAULT_TUNING = {4 * TAU * TAU, 4 * TAU, 1e-4, 0};

// The saved fields of the Tuning at that offset.
#define TUNING_FIELDS(at)                                                                          \
  {"stiffness", (at) + offsetof(Tuning, stiffness), .range = &RATE},                               \
      {"damping", (at) + offsetof(Tuning, damping), .range = &RATE},                               \
      {"precision", (at) + offsetof(Tuning, precision), .range = &NOT_NEGATIVE}, {                 \
    "euler", (at) + offsetof(Tuning, euler), .range = &FLAG                                        \
  }

// Changes what the options give, and keeps the rest.
Status sp_tune(Tuning *tuning, const TuningOptions *options, Call *call);

// The same for a later tuning, in which half of a form keeps the other half: zeta or omega.
Status sp_retune(Tuning *tuning, const TuningOptions *options, Call *call);

// The name of one that is given, or nullptr.
const char *sp_tuning_option(const TuningOptions *options);

// Whether they give a form that has a stiffness of its own, unlike `damping` alone.
bool sp_gives_stiffness(const TuningOptions *options);

// Makes a batch's options fit to go under a member's own, with the meaning of sp_retune.
void sp_override_tuning(void *earlier, const void *later);

// Refuses a loaded tuning that no options lead to.
Status sp_check_tuning(Tuning tuning, Call *call);

#endif
