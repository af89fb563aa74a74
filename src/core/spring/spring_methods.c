// The spring's methods.
#include "../batch/batch.h"
#include "forecast.h"
#include "spring_object.h"
#include "transition_cache.h"
#include "tuning.h"

typedef struct {
  double value[MAX_WIDTH], velocity[MAX_WIDTH], target[MAX_WIDTH], peak[MAX_WIDTH];
  double t, tolerance;
} SpringArguments;

static Bounded bounded_in(const Spring *spring, const SpringAxis *axis) {
  return bounded_of(axis, spring->record.tuning, spring->record.wrap);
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
    const Bounded bounded = bounded_in(spring, axis);
    moves |= bounded_moves(&bounded);
  }
  return answer(call, !moves);
}

NOINLINE Status step_any(Spring *spring, Call *call) {
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->motion =
        advance_gliding(axis->motion, axis->glide, spring->record.tuning, spring->transition);
    axis->glide = 0;
  }
  return value(spring, call);
}

// One component in mid-swing is so common, and so little work, that it goes without a loop.
INLINE Status take_transition(Spring *spring, Call *call) {
  SpringAxis *axis = spring->record.axis;
  if (spring->head.width > 1 || to_word(axis->glide) != 0) return step_any(spring, call);
  const Motion next = apply_matrix(spring->transition.matrix, axis->motion);
  const double energy = energy_of(next, spring->record.tuning.stiffness);
  if (UNLIKELY(!keeps_moving(energy, spring->transition.rest_energy)))
    return step_any(spring, call);
  axis->motion = next;
  return answer(call, free_value(next.offset, axis->target, axis->written));
}

// It keeps no transition, so that `step` need not look for bounds when it has one.
NOINLINE Status step_bounded(Spring *spring, Call *call) {
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->motion = advance_bounded(bounded_in(spring, axis), spring->transition, call->in.dt);
    axis->glide = 0;
  }
  spring->transition.dt = 0;
  return value(spring, call);
}

NOINLINE Status step_anew(Spring *spring, Call *call) {
  find_transition(call->context, &spring->record.tuning, call->in.dt, &spring->transition);
  const SpringAxis *axis = spring->record.axis, *end = axis + spring->head.width;
  do {
    if (UNLIKELY(has_bounds(axis->min, axis->max))) return step_bounded(spring, call);
  } while (++axis < end);
  return take_transition(spring, call);
}

static Status step(void *self, Call *call) {
  Spring *spring = self;
  if (UNLIKELY(!(call->in.dt > 0))) return value(self, call);
  const bool known = to_word(call->in.dt) == to_word(spring->transition.dt);
  return known ? take_transition(spring, call) : step_anew(spring, call);
}

static Status at(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring ahead;
  memcpy(&ahead, self, size_of(self));
  ahead.record.tuning.euler = 0; // the recurrence has no future without a frame rate
  ahead.transition.dt = 0;
  call->in.dt = in->t;
  return step(&ahead, call);
}

static void move_to(const Spring *spring, SpringAxis *axis, double value) {
  place(spring, axis, value, target_of(spring, axis), value);
}

static Status set_value(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) move_to(spring, axis, within_stops(spring, axis, in->value[i]));
  return DONE;
}

static Status nudge(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    const double now = spring_value(axis), wanted = now + in->value[i];
    const double allowed = within_stops(spring, axis, wanted);
    // A value that is gliding in from outside new bounds does not jump to them.
    move_to(spring, axis, clamp(allowed, min(now, wanted), max(now, wanted)));
  }
  return DONE;
}

// Without a stiffness, nothing would bring a value in from beyond a hard stop.
static void confine_fling(Spring *spring) {
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    const Stops stops = stops_of(axis, spring->record.wrap);
    if (spring->record.tuning.stiffness == 0 && stops.overscroll == 0 &&
        out_of_bounds(axis->motion.offset, stops)) {
      axis->motion = brought_to_stop(axis->motion, stops);
    }
  }
}

static Status set_bounds(Spring *spring, bool lower, Call *call) {
  const double *bounds = ((const SpringArguments *)arguments_of(call))->value;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    const double low = lower ? bounds[i] : axis->min, high = lower ? axis->max : bounds[i];
    if (sp_check_bounds(low, high, spring->record.wrap, call) != DONE) return REFUSED;
  }
  EACH_AXIS(spring, axis, i) {
    double *bound = lower ? &axis->min : &axis->max;
    if (bounds[i] == *bound) continue;
    const double now = spring_value(axis), from = axis->target - axis->glide;
    *bound = bounds[i];
    place(spring, axis, now, axis->target, now);
    axis->glide = axis->target - clamp(from, axis->min, axis->max);
  }
  confine_fling(spring);
  spring->transition.dt = 0;
  return DONE;
}

static Status set_min(void *self, Call *call) { return set_bounds(self, true, call); }
static Status set_max(void *self, Call *call) { return set_bounds(self, false, call); }

static Status set_velocity(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) axis->motion.velocity = in->velocity[i];
  return DONE;
}

static Status set_target(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    axis->glide = 0;
    // Games repeat the target on every frame, and placing it again would round the offset.
    if (in->target[i] == target_of(spring, axis)) continue;
    const double now = spring_value(axis);
    place(spring, axis, now, in->target[i], now);
  }
  return DONE;
}

static Status follow(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (in->target[i] == target_of(spring, axis)) continue;
    const double from = axis->target - axis->glide;
    place(spring, axis, spring_value(axis), in->target[i], from);
    axis->glide = axis->target - from;
  }
  return DONE;
}

static Status impulse(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) axis->motion.velocity += in->velocity[i];
  return DONE;
}

static Status kick(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  if (spring->record.tuning.stiffness == 0) return sp_refuse(call, "a kick needs a stiffness");
  const double unit = sp_unit_kick(spring->record.tuning);
  EACH_AXIS(spring, axis, i) axis->motion.velocity += unit * in->peak[i];
  return DONE;
}

static Status snap(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    if (given(in->value[i]) != given(in->value[0])) {
      return sp_refuse(call, "'value' takes %d numbers, or none", spring->head.width);
    }
  }
  EACH_AXIS(spring, axis, i) {
    double offset = 0;
    if (given(in->value[i])) {
      place(spring, axis, in->value[i], in->value[i], in->value[i]);
    } else {
      offset = sp_bounded_final_offset(bounded_in(spring, axis));
    }
    axis->motion = (Motion){fabs(offset) < REACHABLE.high ? offset : axis->motion.offset, 0};
    axis->glide = 0;
  }
  return DONE;
}

static Status settle_time(void *self, Call *call) {
  const SpringArguments *in = arguments_of(call);
  Spring *spring = self;
  SpringAxis *axis;
  const double tolerance = given_or(in->tolerance, spring->record.tuning.precision);
  double latest = 0;
  EACH_AXIS(spring, axis, i) {
    const double time = sp_bounded_settle_time(bounded_in(spring, axis), tolerance);
    latest = max(latest, time);
  }
  return answer(call, latest);
}

static Status destination(void *self, Call *call) {
  Spring *spring = self;
  SpringAxis *axis;
  EACH_AXIS(spring, axis, i) {
    SpringAxis end = *axis;
    end.motion.offset = sp_bounded_final_offset(bounded_in(spring, axis));
    if (isinf(end.motion.offset)) return no_answer(call, "without damping it never stops");
    call->out[i] = spring_value(&end);
  }
  return DONE;
}

static Status tune(void *self, Call *call) {
  Spring *spring = self;
  spring->transition.dt = 0;
  if (sp_retune(&spring->record.tuning, call->options, call) != DONE) return REFUSED;
  confine_fling(spring);
  return DONE;
}

static const Param VALUE = {ARGUMENT(SpringArguments, value), &ANY, .type = PARAM_VECTOR};
static const Param MAYBE_VALUE = {ARGUMENT(SpringArguments, value), &ANY, PARAM_VECTOR,
                                  .optional = true};
#define AS_VALUE ARGUMENT_OFFSET(SpringArguments, value)
static const Param OFFSET = {"offset", AS_VALUE, &ANY, .type = PARAM_VECTOR};
static const Param MIN = {"min", AS_VALUE, &LOWER_BOUND, .type = PARAM_VECTOR};
static const Param MAX = {"max", AS_VALUE, &UPPER_BOUND, .type = PARAM_VECTOR};
static const Param VELOCITY = {ARGUMENT(SpringArguments, velocity), &ANY, .type = PARAM_VECTOR};
static const Param TARGET = {ARGUMENT(SpringArguments, target), &ANY, .type = PARAM_VECTOR};
static const Param PEAK = {ARGUMENT(SpringArguments, peak), &ANY, .type = PARAM_VECTOR};
static const Param AHEAD = {ARGUMENT(SpringArguments, t), .range = &NOT_NEGATIVE};
static const Param TOLERANCE = {ARGUMENT(SpringArguments, tolerance), &NOT_NEGATIVE,
                                .optional = true};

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
    {"nudge", nudge, .takes = {&OFFSET}, .columns = PLACES},
    {"set_min", set_min, .takes = {&MIN}},
    {"set_max", set_max, .takes = {&MAX}},
    {"set_velocity", set_velocity, .takes = {&VELOCITY}, .columns = VELOCITIES},
    {"set_target", set_target, .takes = {&TARGET}, .columns = PLACES},
    {"follow", follow, .takes = {&TARGET}, .columns = PLACES},
    {"impulse", impulse, .takes = {&VELOCITY}, .columns = VELOCITIES},
    {"kick", kick, .takes = {&PEAK}},
    {"snap", snap, .takes = {&MAYBE_VALUE}},
    {"tune", tune, .takes = {&TUNING}},
    {},
};
