// How a part takes over its field, and how it leaves it.
#include "../spring/forecast.h"
#include "../spring/spring.h"
#include "animator.h"

// Within a step the field must catch up. At its end, a motion that begins has changed nothing yet.
static Showing after_start(const Animator *a) { return a->now < a->clock ? SHOW : KEEP_SHOWN; }

static bool repeats(const Animator *a, const Part *part, const Part *other) {
  const Job *job = job_of(a, part), *earlier = job_of(a, other);
  return part->amount == other->amount && !given(part->velocity) &&
         job->refs[EASE] == earlier->refs[EASE] && same_setting(&job->setting, &earlier->setting);
}

static bool are_siblings(const Job *job, const Job *other) {
  return job->parent && job->parent == other->parent;
}

static Part *find_replaced(const Animator *a, const Part *part, bool at_once) {
  EACH(a, part, other, field_of(a, part)->parts, next_on_field) {
    if (other == part || job_of(a, other)->verb != VERB_TO) continue;
    if (other->state == WAITING) {
      if (at_once && other->job != part->job && !are_siblings(job_of(a, part), job_of(a, other)))
        return other;
    } else if ((other->state == RUNNING || other->state == ARRIVED) && !repeats(a, part, other)) {
      return other;
    }
  }
  return nullptr;
}

static void replace_others(Animator *a, const Part *part, bool at_once) {
  for (Part *other; (other = find_replaced(a, part, at_once));) {
    Job *job = job_of(a, other);
    set_state(a, other, DROPPED);
    if (other->job == part->job) continue; // two of its nested tables are one
    sp_cancel(a, job, !are_siblings(job_of(a, part), job));
    sp_settle(a, job);
  }
}

// Its energy bounds how far it can get, which mostly spares looking for the peak.
static void extend_reach(Part *part, const Tuning *tuning) {
  if (energy_of(part->from, tuning->stiffness) >= tuning->stiffness * part->reach * part->reach)
    part->reach = max(part->reach, sp_furthest(*tuning, part->from));
}

// A tween that something waits for keeps its time, even if it has no way to go.
static bool has_nothing_to_do(const Job *job, const Part *part, double value) {
  if (given(part->velocity) && part->velocity != 0) return false;
  if (is_tween(job) && (job->refs[ON_REST] || job->parent)) return false;
  return value == part->target || (fabs(part->target) <= FLT_MAX && value == (float)part->target);
}

void sp_take_over(Animator *a, Part *part, bool redirected, bool at_once) {
  Job *job = job_of(a, part);
  AnimatedField *field = field_of(a, part);
  const bool written = sp_adopt_reading(a, field, part->seen);
  if (job->rushed && field->lead && job_of(a, part_at(a, field->lead))->rushed)
    sp_arrive(a, part_at(a, field->lead), REWRITE);
  Part *lead = field->lead ? part_at(a, field->lead) : nullptr;
  const bool alone = !part->next_on_field && field->parts == part_id(a, part);
  if (lead && !written && !redirected && (lead == part || repeats(a, part, lead))) {
    set_state(a, part, RUNNING);
    job->stirred = true;
    if (!alone) replace_others(a, part, at_once);
    return;
  }
  Motion motion = lead ? sp_motion_now(a, lead) : (Motion){field->base, 0};
  if (written) motion.offset = part->seen.number - sp_kicks_now(a, field, nullptr);
  const Setting *setting = &job->setting;
  part->reach = lead && !is_tween(job_of(a, lead)) ? lead->reach : 0;
  part->target = setting->wrap > 0 ? wrapped(part->amount, setting->wrap, motion.offset)
                                   : clamp(part->amount, setting->min, setting->max);
  if (lead) unschedule(a, &lead->event);
  if (!alone) replace_others(a, part, at_once);
  if (!lead && !written && has_nothing_to_do(job, part, motion.offset)) {
    // It holds its target as that was given, so 5.0 becomes 5.
    if (part->integer && !field->integer && !field->proxied && motion.offset == part->amount) {
      field->integer = true;
      if (!field->moves) sp_mark_dirty(a, field);
    }
    set_state(a, part, ARRIVED);
    return;
  }
  if (lead || written) field->integer = false;
  field->base = motion.offset;
  field->lead = part_id(a, part);
  part->start = a->now;
  part->from = (Motion){motion.offset - part->target, given_or(part->velocity, motion.velocity)};
  if (!is_tween(job)) extend_reach(part, &setting->tuning);
  set_state(a, part, RUNNING);
  job->stirred = true;
  sp_refresh(a, field, after_start(a));
}

// Kicks add up, so those that are alike become one, and a kick on every frame piles nothing up.
static void absorb_kick(Animator *a, Part *part) {
  EACH(a, part, other, field_of(a, part)->parts, next_on_field) {
    Job *job = job_of(a, other);
    if (other->state != RUNNING || job->verb != VERB_KICK || other->job == part->job ||
        !is_anonymous(job) || !is_anonymous(job_of(a, part)) ||
        !same_setting(&job->setting, &job_of(a, part)->setting)) {
      continue;
    }
    part->from = sp_motion_now(a, other);
    part->reach = other->reach;
    set_state(a, other, ARRIVED);
    sp_settle(a, job);
    return;
  }
}

void sp_add_kick(Animator *a, Part *part) {
  Job *job = job_of(a, part);
  AnimatedField *field = field_of(a, part);
  if (is_tween(job)) { // a duration of 0
    set_state(a, part, ARRIVED);
    return;
  }
  const bool written = sp_adopt_reading(a, field, part->seen);
  part->target = field->lead ? sp_motion_now(a, part_at(a, field->lead)).offset : field->base;
  // What the game has written is one more thing to come back from.
  const double pushed =
      written ? part->seen.number - sp_kicks_now(a, field, nullptr) - part->target : 0;
  part->from = (Motion){0, 0};
  part->reach = 0;
  absorb_kick(a, part);
  part->from.offset += pushed;
  part->from.velocity = given_or(part->velocity, part->from.velocity) +
                        part->amount * sp_unit_kick(job->setting.tuning);
  part->start = a->now;
  extend_reach(part, &job->setting.tuning);
  set_state(a, part, RUNNING);
  job->stirred = true;
  sp_refresh(a, field, after_start(a));
}

static Part *find_running_to(const Animator *a, const AnimatedField *field) {
  EACH(a, part, part, field->parts, next_on_field) {
    if (part->state == RUNNING && job_of(a, part)->verb == VERB_TO) return part;
  }
  return nullptr;
}

void sp_halt(Animator *a, Part *part) {
  AnimatedField *field = field_of(a, part);
  const bool ran = part->state == RUNNING;
  set_state(a, part, DROPPED);
  if (!ran) return;
  if (field->lead == part_id(a, part)) {
    Part *heir = find_running_to(a, field);
    if (heir) {
      heir->start = part->start;
      heir->target = part->target;
      heir->reach = part->reach;
      heir->from = part->from;
    } else if (part->start < a->now) {
      field->base = sp_motion_now(a, part).offset;
      field->integer = false;
    }
    field->lead = heir ? part_id(a, heir) : 0;
  }
  sp_refresh(a, field, SHOW);
  if (!field->dirty) return;
  field->guarded = true;
  field->unkicked |= job_of(a, part)->verb == VERB_KICK;
}

void sp_arrive(Animator *a, Part *part, Showing showing) {
  AnimatedField *field = field_of(a, part);
  if (job_of(a, part)->verb == VERB_KICK) {
    set_state(a, part, ARRIVED);
    sp_refresh(a, field, showing);
    sp_settle(a, job_of(a, part));
    return;
  }
  const Part *lead = part_at(a, field->lead);
  const Reading end = sp_final_value(a, lead);
  field->base = isinf(end.number) ? sp_motion_now(a, lead).offset : end.number;
  field->integer = end.integer;
  field->lead = 0;
  sp_refresh(a, field, end.integer ? REWRITE : showing);
  // The last of them may take the field with it.
  for (bool more = true; more;) {
    part = find_running_to(a, field);
    set_state(a, part, ARRIVED);
    more = field->busy && find_running_to(a, field);
    sp_settle(a, job_of(a, part));
  }
}
