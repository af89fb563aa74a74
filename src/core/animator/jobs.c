// The life of a job. It is launched, starts after its delay, ends or is cancelled, and is retired
// once its last field rests and its last callback has run.
#include "animator.h"

static double time_for(const Animator *a, const Job *job) { return job->rushed ? a->due : a->now; }

// A callback that starts itself again has no deeper to go.
static int depth_for(const Animator *a, const Job *job) {
  for (int i = ON_REST; a->depth && i <= ON_CANCEL; i++) {
    if (job->refs[i] && ref_at(a, job->refs[i])->bits == a->cause) return MAX_DEPTH;
  }
  return a->depth;
}

// It comes last, so that the job has taken over the earlier one's fields with their velocities.
static void claim_tag(Animator *a, Job *job) {
  const int holder = ref_at(a, job->refs[TAG])->jobs;
  if (holder && holder == job->parent) return;
  ref_at(a, job->refs[TAG])->jobs = job_id(a, job);
  if (holder)
    sp_stop_job(a, job_at(a, holder), !job->parent || job->parent != job_at(a, holder)->parent);
}

void sp_launch(Animator *a, Job *job, bool read) {
  job->active = true;
  job->started = job->stirred = job->ended = job->cancelled = false;
  job->serial = ++a->serial;
  job->depth = depth_for(a, job);
  job->born_in = a->depth ? a->step : 0;
  job->born = a->now;
  job->origin = time_for(a, job);
  job->passes = 0;
  job->pins++;
  if (job->verb == VERB_SEQUENCE) {
    job->cursor = job->steps;
    sp_proceed(a, job, read);
  } else if (is_timer(job)) {
    sp_schedule(a, job, EVENT_DUE, job->origin + job->setting.time);
  } else {
    EACH(a, part, part, job->parts, next) set_state(a, part, WAITING);
    job->cursor = job->parts;
    if (read && job->delay == 0) {
      sp_start(a, job);
    } else {
      sp_schedule(a, job, EVENT_DUE, job->origin + job->delay);
    }
  }
  if (job->refs[TAG]) claim_tag(a, job);
  job->pins--;
  sp_settle(a, job);
}

void sp_expect_update(Animator *a, Job *job) {
  if (!job->refs[ON_UPDATE] || !job->stirred || job->ended || job->events[EVENT_UPDATE]) return;
  if (a->now < a->clock) {
    sp_schedule_last(a, job);
  } else {
    sp_hold(a, job, EVENT_UPDATE);
  }
}

// A rushed spring, or one that has no end, ends first.
static void schedule_end(Animator *a, Job *job) {
  const double end = is_tween(job) ? sp_end_of_tween(job, job->origin) : time_for(a, job);
  sp_schedule(a, job, EVENT_DUE, job->rushed && isinf(end) ? a->due : end);
}

// The caller pins the job, and settles it.
void sp_start(Animator *a, Job *job) {
  job->started = true;
  job->origin = time_for(a, job);
  EACH(a, part, part, job->parts, next) {
    if (part->state != WAITING) continue;
    if (job->verb == VERB_KICK) {
      sp_add_kick(a, part);
    } else {
      sp_take_over(a, part, false, job->delay == 0);
    }
  }
  // A tween of no fields still takes its time, and is updated meanwhile.
  if (!job->parts && is_tween(job)) job->stirred = true;
  if (!job->parts || (job->rushed && job->pending)) schedule_end(a, job);
  sp_expect_update(a, job);
}

void sp_proceed(Animator *a, Job *sequence, bool read) {
  sequence->pending++; // a step that is over at once does not end its group
  for (bool first = true; sequence->cursor; first = false) {
    Job *step = job_at(a, sequence->cursor);
    if (!first && !step->with) break;
    sequence->cursor = step->next;
    sequence->pending++;
    step->rushed = sequence->rushed;
    sp_launch(a, step, read);
  }
  if (--sequence->pending == 0 && !sequence->ended) {
    sequence->serial = ++a->serial;
    sp_schedule(a, sequence, EVENT_DUE, time_for(a, sequence));
  }
}

// Steps that move something go on by themselves, unless they are to be stopped too.
static void dismiss_steps(Animator *a, Job *sequence, bool stop) {
  for (int id = sequence->steps; id;) {
    Job *step = job_at(a, id);
    id = step->next;
    step->parent = 0;
    step->rushed = sequence->rushed;
    if (step->active && (stop || is_timer(step))) {
      sp_stop_job(a, step, false);
    } else if (!step->active) {
      EACH(a, part, part, step->parts, next) set_state(a, part, DROPPED);
      if (!step->pins) sp_free_job(a, step);
    }
  }
  sequence->steps = sequence->cursor = sequence->pending = 0;
}

static void conclude(Animator *a, Job *job, bool cancelled) {
  job->ended = true;
  job->cancelled = cancelled;
  job->owes_update = !cancelled && job->stirred && job->refs[ON_UPDATE];
  unschedule(a, &job->events[EVENT_UPDATE]);
  if (!job->parts) unschedule(a, &job->events[EVENT_DUE]);
  const int callback = cancelled ? job->refs[ON_CANCEL] : is_timer(job) ? 0 : job->refs[ON_REST];
  if (callback || job->owes_update) sp_schedule(a, job, EVENT_NOTICE, time_for(a, job));
}

void sp_end(Animator *a, Job *job) {
  if (job->ended) return;
  if (job->steps) dismiss_steps(a, job, false);
  conclude(a, job, false);
}

// Its other fields go on. The caller settles it.
void sp_cancel(Animator *a, Job *job, bool with_parent) {
  if (job->ended) return;
  conclude(a, job, true);
  if (job->steps) dismiss_steps(a, job, false);
  if (job->parent && with_parent) {
    Job *sequence = job_at(a, job->parent);
    job->pins++;
    sp_cancel(a, sequence, false);
    job->pins--;
    sp_settle(a, sequence);
  }
}

void sp_stop_job(Animator *a, Job *job, bool with_parent) {
  job->pins++;
  if (job->steps) dismiss_steps(a, job, true);
  EACH(a, part, part, job->parts, next) sp_halt(a, part);
  sp_cancel(a, job, with_parent);
  job->pins--;
  sp_settle(a, job);
}

static void retire_step(Animator *a, Job *step) {
  Job *sequence = job_at(a, step->parent);
  EACH(a, part, part, step->parts, next) set_state(a, part, DORMANT);
  if (sequence->passes + 1 >= sequence->setting.loops) sp_strip_job(a, step);
  if (--sequence->pending > 0) return;
  sequence->serial = ++a->serial;
  sp_schedule(a, sequence, EVENT_DUE, time_for(a, sequence));
}

void sp_settle(Animator *a, Job *job) {
  if (job->pending || job->pins) return;
  if (job->active) {
    if (job->parts) {
      unschedule(a, &job->events[EVENT_DUE]);
      sp_end(a, job);
    }
    if (!job->ended || job->events[EVENT_NOTICE]) return;
    job->active = false;
    if (job->refs[TAG] && ref_at(a, job->refs[TAG])->jobs == job_id(a, job))
      ref_at(a, job->refs[TAG])->jobs = 0;
    if (job->parent) retire_step(a, job);
  }
  if (!job->parent) sp_free_job(a, job);
}

// The caller pins the job, and settles it.
void sp_rush(Animator *a, Job *job) {
  job->rushed = true;
  for (EventKind kind = EVENT_DUE; kind <= EVENT_NOTICE; kind++) {
    if (job->events[kind] && kind != EVENT_UPDATE)
      sp_schedule(a, job, kind, event_at(a, job->events[kind])->time);
  }
  if (job->verb == VERB_TO || job->verb == VERB_KICK) {
    if (job->started && (job->pending || !job->ended)) schedule_end(a, job);
  } else if (isinf(job->setting.loops)) {
    sp_stop_job(a, job, false);
  } else {
    EACH(a, job, step, job->steps, next) {
      if (step->active) sp_rush(a, step);
    }
  }
}
