#include "shared.h"

#include "../batch/batch.h"
#include "../object/up.h"

static const Option OPTIONS[] = {
    {OPTION(SwingOptions, x), .range = &ANY},
    {OPTION(SwingOptions, y), .range = &ANY},
    {OPTION(SwingOptions, angle), .range = &ANY},
    {OPTION(SwingOptions, velocity), .range = &ANY},
    {OPTION(SwingOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_PLANE},
    {},
};

const OptionSet sp_swing_options = {OPTIONS, &sp_tuning_options};

void sp_start_swing(Swing *swing, const SwingOptions *options, double z) {
  const double base[] = {options->x, options->y, z};
  swing->motion = (Motion){given_or(options->angle, 0), given_or(options->velocity, 0)};
  for (int a = 0; a < 3; a++) swing->base[a].at = swing->base[a].next = given_or(base[a], 0);
}

uint64_t sp_swing_columns(int width, bool on_moving_base) {
  uint64_t columns = COLUMNS(Swing, motion);
  if (!on_moving_base) return columns;
  for (int a = 0; a < width; a++) columns |= COLUMNS(Swing, base[a]);
  return columns;
}

static Status velocity(void *self, Call *call) {
  return answer(call, swing_of(self)->motion.velocity);
}

static Status set_angle(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  swing_of(self)->motion.offset = in->angle;
  return DONE;
}

static Status set_velocity(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  swing_of(self)->motion.velocity = in->velocity;
  return DONE;
}

static Status impulse(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  swing_of(self)->motion.velocity += in->velocity;
  return DONE;
}

static Status move(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  for (int a = 0; a < ((Object *)self)->width; a++) swing_of(self)->base[a].next = in->position[a];
  return DONE;
}

static Status teleport(void *self, Call *call) {
  const SwingArguments *in = arguments_of(call);
  for (int a = 0; a < ((Object *)self)->width; a++) {
    BaseAxis *axis = &swing_of(self)->base[a];
    axis->next = in->position[a] + (axis->next - axis->at);
    axis->at = in->position[a];
  }
  return DONE;
}

static const Param VELOCITY = {ARGUMENT(SwingArguments, velocity), .range = &ANY};
static const Param POSITION = {ARGUMENT(SwingArguments, position), &ANY, .type = PARAM_VECTOR};

const Method sp_swing_methods[] = {
    {"velocity", velocity, .gives = "n", .reads_only = true, .columns = COLUMNS(Swing, motion)},
    {"set_angle", set_angle, .takes = {&ANGLE}, .columns = COLUMNS(Swing, motion)},
    {"set_velocity", set_velocity, .takes = {&VELOCITY}, .columns = COLUMNS(Swing, motion)},
    {"impulse", impulse, .takes = {&VELOCITY}, .columns = COLUMNS(Swing, motion)},
    {"move", move, .takes = {&POSITION}, .columns = COLUMNS(Swing, base)},
    {"teleport", teleport, .takes = {&POSITION}, .columns = COLUMNS(Swing, base)},
    {},
};
