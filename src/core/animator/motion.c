// The motion of a running part at any time, and the moment when it ends.
#include "../spring/spring.h"
#include "animator.h"
#include "curves.h"

// A spring rests within this share of its reach, unless it was given a precision.
constexpr double SHARE_OF_REACH = 1e-3;

static Bounded spring_of(const Job *job, const Part *part) {
  const Setting *setting = &job->setting;
  const Stops stops = {min(setting->min - part->target, 0), max(setting->max - part->target, 0), 0};
  Bounded spring = {part->from, 0, setting->tuning, stops};
  spring.tuning.precision = 0;
  return spring;
}

static double rest_energy_of(const Job *job, const Part *part) {
  const Tuning *tuning = &job->setting.tuning;
  return rest_energy(tuning->stiffness, tuning->damping,
                     tuning->precision < 0 ? SHARE_OF_REACH * part->reach : tuning->precision);
}

// As if it never came to rest.
static Motion spring_at(const Job *job, const Part *part, double time) {
  const double dt = time - part->start;
  if (!(dt > 0)) return part->from;
  const Bounded spring = spring_of(job, part);
  return advance_bounded(spring, transition_for(spring.tuning, dt), dt);
}

static double spring_value_of(const Job *job, const Part *part, double offset) {
  if (job->verb == VERB_KICK) return offset;
  return on_bounds(part->target + offset, offset, part->target, job->setting.min, job->setting.max);
}

// Energy only falls, so it passes the threshold once. Its logarithm is nearly straight, which
// suits Newton's method; a stop makes it jump, which takes bisection.
static double rest_time(const Animator *a, const Job *job, const Part *part, double threshold) {
  const Tuning *tuning = &job->setting.tuning;
  if (a->unordered || tuning->euler == 1) return a->clock;
  if (!keeps_moving(energy_of(part->from, tuning->stiffness), threshold)) return part->start;
  double moving = part->start, resting = a->clock, time = resting;
  for (int i = 0; i < 200; i++) {
    const Motion motion = spring_at(job, part, time);
    const double energy = energy_of(motion, tuning->stiffness);
    *(energy < threshold ? &resting : &moving) = time;
    const double fall = 2 * tuning->damping * motion.velocity * motion.velocity;
    double next = time + logarithm(energy / threshold) * energy / fall;
    if (fabs(next - time) < 1e-13) return time;
    if (!(next > moving && next < resting)) next = 0.5 * (moving + resting);
    if (resting - moving < 1e-13 || next == moving || next == resting) break;
    time = next;
  }
  return resting;
}

static double catch_up_spring(Animator *a, const Job *job, Part *part, int slot) {
  const Setting *setting = &job->setting;
  const bool plain = setting->tuning.euler == 0 && !has_bounds(setting->min, setting->max);
  // The recurrence goes from frame to frame, and a stop need be searched for only once.
  if (!plain && part->start < a->previous) {
    part->from = spring_at(job, part, a->previous);
    part->start = a->previous;
    if (job->verb == VERB_TO) {
      field_of(a, part)->base = spring_value_of(job, part, part->from.offset);
      field_of(a, part)->integer = false;
    }
  }
  const double threshold = rest_energy_of(job, part);
  const Motion motion = spring_at(job, part, a->clock);
  if (!keeps_moving(energy_of(motion, setting->tuning.stiffness), threshold)) {
    sp_schedule_arrival(a, part, rest_time(a, job, part, threshold));
    if (part->start < a->clock) return job->verb == VERB_KICK ? 0 : sp_final_value(a, part).number;
  } else if (plain && slot >= 0) {
    Tracks *tracks = tracks_of(a);
    TRACK(tracks, law, slot) = LAW_SPRING;
    TRACK(tracks, offset, slot) = motion.offset;
    TRACK(tracks, velocity, slot) = motion.velocity;
    TRACK(tracks, target, slot) = part->target;
    TRACK(tracks, stiffness, slot) = setting->tuning.stiffness;
    TRACK(tracks, damping, slot) = setting->tuning.damping;
    TRACK(tracks, rest_energy, slot) = threshold;
  }
  if (job->verb == VERB_TO && part->start >= a->clock) return field_of(a, part)->base;
  return spring_value_of(job, part, motion.offset);
}

double sp_end_of_tween(const Job *job, double start) {
  return isinf(job->setting.loops) ? INFINITY : start + job->setting.time * job->setting.loops;
}

typedef struct {
  double start, progress;
  bool backward;
} Pass;

static bool is_odd(double count) { return whole_below(count / 2) != count / 2; }

static Pass pass_at(const Job *job, const Part *part, double time) {
  const Setting *setting = &job->setting;
  if (setting->time == 0) return (Pass){part->start, 1, false};
  const double elapsed = max(time - part->start, 0);
  const double index = setting->loops == 1 ? 0
                                           : min(whole_below((elapsed + TICK / 2) / setting->time),
                                                 setting->loops - 1);
  const double progress = clamp(elapsed / setting->time - index, 0, 1);
  const bool backward = setting->yoyo == 1 && is_odd(index);
  return (Pass){part->start + index * setting->time, backward ? 1 - progress : progress, backward};
}

static double curve_at(const Animator *a, const Job *job, double progress) {
  Keeper *keeper = a->timeline.keeper;
  return job->setting.curve == 0 ? keeper->evaluate(keeper, job->refs[EASE], progress)
                                 : ease((int)job->setting.curve, progress);
}

// From the parabola through three near points. Beside a jump, the calmer side counts.
static double slope_at(const Animator *a, const Job *job, double progress) {
  constexpr double SPACING = 0x1p-17;
  const double middle = clamp(progress, 2 * SPACING, 1 - 2 * SPACING),
               at = curve_at(a, job, middle);
  const double left = (at - curve_at(a, job, middle - SPACING)) / SPACING;
  const double right = (curve_at(a, job, middle + SPACING) - at) / SPACING;
  if (fabs(right - left) > 1) return fabs(left) < fabs(right) ? left : right;
  return 0.5 * (left + right) + (progress - middle) * (right - left) / SPACING;
}

static double tween_value(const Animator *a, const Job *job, const Part *part, double progress) {
  const double from = field_of(a, part)->base;
  const double value = from + (part->target - from) * curve_at(a, job, progress);
  return clamp(value, min(job->setting.min, from), max(job->setting.max, from));
}

static double catch_up_tween(Animator *a, const Job *job, Part *part, int slot) {
  const Setting *setting = &job->setting;
  const double end = sp_end_of_tween(job, part->start), from = field_of(a, part)->base;
  const bool begun = part->start < a->clock;
  if (end < a->clock + TICK && tick_of(end) <= tick_of(a->clock)) {
    sp_schedule_arrival(a, part, end);
    return begun ? sp_final_value(a, part).number : from;
  }
  const Pass pass = pass_at(job, part, a->clock);
  if (slot >= 0 && setting->curve > 0 && setting->time > 0 &&
      !has_bounds(setting->min, setting->max)) {
    Tracks *tracks = tracks_of(a);
    TRACK(tracks, law, slot) = setting->curve;
    TRACK(tracks, pivot, slot) = pass.backward ? pass.start + setting->time : pass.start;
    TRACK(tracks, rate, slot) = 1 / setting->time;
    TRACK(tracks, from, slot) = from;
    TRACK(tracks, change, slot) = part->target - from;
    TRACK(tracks, until, slot) = pass.start + setting->time - TICK;
  }
  return begun ? tween_value(a, job, part, pass.progress) : from;
}

double sp_catch_up(Animator *a, Part *part, int slot) {
  const Job *job = job_of(a, part);
  return is_tween(job) ? catch_up_tween(a, job, part, slot) : catch_up_spring(a, job, part, slot);
}

static Motion tween_now(const Animator *a, const Job *job, const Part *part) {
  const double from = field_of(a, part)->base;
  const Pass pass = pass_at(job, part, a->now);
  const double value = part->start < a->now ? tween_value(a, job, part, pass.progress) : from;
  if (job->setting.time == 0) return (Motion){value, 0};
  const double slope = (part->target - from) * slope_at(a, job, pass.progress) / job->setting.time;
  const double velocity = pass.backward ? -slope : slope;
  const bool stopped = velocity > 0 ? value >= job->setting.max : value <= job->setting.min;
  return (Motion){value, stopped ? 0 : velocity};
}

Motion sp_motion_now(Animator *a, const Part *part) {
  const Job *job = job_of(a, part);
  if (is_tween(job)) return tween_now(a, job, part);
  if (job->verb == VERB_KICK) return spring_at(job, part, a->now);
  const AnimatedField *field = field_of(a, part);
  if (part->start >= a->now) return (Motion){field->base, part->from.velocity};
  const Tracks *tracks = tracks_of(a);
  if (a->now == a->clock && TRACK(tracks, law, field->slot) == LAW_SPRING) {
    return (Motion){part->target + TRACK(tracks, offset, field->slot),
                    TRACK(tracks, velocity, field->slot)};
  }
  const Motion motion = spring_at(job, part, a->now);
  return (Motion){spring_value_of(job, part, motion.offset), motion.velocity};
}

double sp_kicks_now(Animator *a, const AnimatedField *field, double *velocity) {
  double offset = 0;
  EACH(a, part, part, field->parts, next_on_field) {
    if (part->state != RUNNING || job_of(a, part)->verb != VERB_KICK) continue;
    const Motion motion = sp_motion_now(a, part);
    offset += motion.offset;
    if (velocity) *velocity += motion.velocity;
  }
  return offset;
}

Reading sp_final_value(const Animator *a, const Part *lead) {
  const Job *job = job_of(a, lead);
  const Setting *setting = &job->setting;
  double value = lead->target;
  if (is_tween(job)) {
    const AnimatedField *field = field_of(a, lead);
    if (setting->yoyo == 1 && !isinf(setting->loops) && !is_odd(setting->loops))
      return (Reading){field->base, .integer = field->integer};
  } else if (setting->tuning.stiffness == 0) {
    const double offset = sp_bounded_final_offset(spring_of(job, lead));
    value = isinf(offset) ? offset : spring_value_of(job, lead, offset);
  }
  return (Reading){value, .integer = lead->integer && value == lead->amount};
}
