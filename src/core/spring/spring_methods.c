// The spring's methods.
#include "../batch/batch.h"
#include "../workshop.h"
#include "forecast.h"
#include "spring_object.h"
#include "tuning.h"

static double value_of(const SpringAxis *axis) {
  return unclamped_value(axis->motion.offset, axis->target, axis->written);
}

static double target_of(const Spring *spring, const SpringAxis *axis) {
  return spring->record.wrap > 0 ? axis->asked : axis->target;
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

APART Status step_any(Spring *spring, Call *call) {
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->motion = spring_advance(axis->motion, axis->glide, spring->record.tuning, spring->stride);
    axis->glide = 0;
  }
  return value(spring, call);
}

// One component in mid-swing is so common, and so little work, that it goes without a loop.
INLINE Status take_stride(Spring *spring, Call *call) {
  SpringAxis *axis = spring->record.axis;
  if (spring->head.width > 1 || to_word(axis->glide) != 0) return step_any(spring, call);
  const Motion next = transit(spring->stride.transition, axis->motion);
  const double energy = energy_of(next, spring->record.tuning.stiffness);
  if (RARELY(!keeps_moving(energy, spring->stride.rest_energy))) return step_any(spring, call);
  axis->motion = next;
  return answer(call, spring_value(axis));
}

APART Status step_anew(Spring *spring, Call *call) {
  find_stride(call->workshop, &spring->record.tuning, call->in[0], &spring->stride);
  return take_stride(spring, call);
}

static Status step(void *self, Call *call) {
  Spring *spring = self;
  if (RARELY(!(call->in[0] > 0))) return value(self, call);
  const bool known = to_word(call->in[0]) == to_word(spring->stride.dt);
  return known ? take_stride(spring, call) : step_anew(spring, call);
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

#define OF_AXES(field)                                                                             \
  (COLUMNS(SpringRecord, axis[0].field) | COLUMNS(SpringRecord, axis[1].field) |                   \
   COLUMNS(SpringRecord, axis[2].field) | COLUMNS(SpringRecord, axis[3].field))
#define VELOCITIES OF_AXES(motion.velocity)
#define PLACES (COLUMNS(SpringRecord, wrap) | (COLUMNS(SpringRecord, axis) & ~VELOCITIES))

const Method sp_spring_methods[] = {
    {"step", step, {&DT}, .gives = "v"},
    {"value", value, .gives = "v", .reads_only = true, .columns = PLACES},
    {"velocity", velocity, .gives = "v", .reads_only = true, .columns = VELOCITIES},
    {"target", target, .gives = "v", .reads_only = true},
    {"resting", resting, .gives = "b", .reads_only = true},
    {"at", at, {&AHEAD}, "v", .reads_only = true},
    {"settle_time", settle_time, {&TOLERANCE}, "n", .reads_only = true},
    {"destination", destination, .gives = "v", .reads_only = true},
    {"set_value", set_value, .takes = {&VALUE}, .columns = PLACES},
    {"set_velocity", set_velocity, .takes = {&VELOCITY}, .columns = VELOCITIES},
    {"set_target", set_target, .takes = {&TARGET}, .columns = PLACES},
    {"follow", follow, .takes = {&TARGET}, .columns = PLACES},
    {"impulse", impulse, .takes = {&VELOCITY}, .columns = VELOCITIES},
    {"kick", kick, .takes = {&PEAK}},
    {"snap", snap, .takes = {&MAYBE_VALUE}},
    {"tune", tune, .takes = {&TUNING}},
    {0},
};
