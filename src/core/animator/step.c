// A step: the clock, the kernel, and then the events in order.
#include "animator.h"

// Times are kept small, so that they stay finer than a tick.
constexpr double LONGEST_CLOCK = 1024;

static TrackKernel *const TRACK_KERNELS[SIMD_LEVELS] = KERNELS(tracks);

Status sp_advance(void *self, Call *call) {
  Animator *a = self;
  if (a->timeline.locked || a->timeline.in_handler)
    return no_answer(call, "it is in the middle of a step");
  const double dt = call->in.dt;
  a->step++;
  a->budget = STEP_BUDGET;
  a->has_time = dt > 0;
  a->timeline.in_callback = false;
  call->out[0] = 0;
  if (dt > 0) {
    // Kahan's sum, so that many steps add up to what they should.
    const double added = max(dt - a->carry, 0);
    a->previous = a->clock;
    a->ended_count = 0;
    a->clock += added;
    a->carry = (a->clock - a->previous) - (dt - a->carry);
    a->flagged_count = TRACK_KERNELS[call->context->simd](
        tracks_of(a), values_of(a), (size_t)a->timeline.track_count, a->clock, dt);
    for (int slot = 0, left = a->proxied_count; left > 0; slot++) {
      if (RECORDS(a, Place, BLOCK_PLACES)[slot].holder) continue;
      sp_mark_dirty(a, field_at(a, TRACK(tracks_of(a), field, slot)));
      left--;
    }
    if (a->flagged_count && !sp_flagged_need_host(a)) sp_refresh_flagged(a, WITH_ALL);
    call->out[0] = a->timeline.track_count;
  }
  const bool tasks = a->flagged_count || a->ended_count || a->timeline.dirty ||
                     a->clock > LONGEST_CLOCK || sp_due_event(a);
  call->out[1] = tasks ? -1 : a->under_way;
  return DONE;
}

static void turn_back_clock(Animator *a) {
  const double seconds = whole_below(a->clock);
  a->clock -= seconds;
  a->previous -= seconds;
  a->carry = 0;
  for (int id = 1; id <= a->jobs.top; id++) {
    job_at(a, id)->born -= seconds;
    job_at(a, id)->origin -= seconds;
  }
  for (int id = 1; id <= a->parts.top; id++) part_at(a, id)->start -= seconds;
  sp_shift_events(a, seconds);
  Tracks *tracks = tracks_of(a);
  for (int slot = 0; slot < a->timeline.track_count; slot++) {
    if (TRACK(tracks, law, slot) <= 0) continue;
    TRACK(tracks, pivot, slot) -= seconds;
    TRACK(tracks, until, slot) -= seconds;
  }
}

static void deliver(Animator *a, const Job *job, int callback) {
  if (!job->rushed) {
    a->moment = a->now;
    a->callback_depth = a->depth;
    a->cause = ref_at(a, callback)->bits;
    a->timeline.in_callback = true;
  }
  a->timeline.keeper->deliver(a->timeline.keeper, callback, job->object);
}

static void put_off(Animator *a, Job *job, EventKind kind) {
  job->rushed = false;
  job->depth = 0;
  if (job->parent) job_at(a, job->parent)->rushed = false;
  if (is_timer(job)) job->origin = a->clock - (job->passes + 1) * job->setting.time;
  sp_hold(a, job, kind);
}

// Only what this step has itself begun or repeated can go on without end.
static bool must_wait(Animator *a, const Job *job) {
  const bool young = job->born_in == a->step;
  a->depth = young && tick_of(job->born) == tick_of(a->now) ? job->depth : 0;
  if (!young) return false;
  if (a->budget == 0) return true;
  a->budget--;
  return a->depth >= MAX_DEPTH && !job->rushed;
}

static bool ring(Animator *a, Job *timer) {
  if (timer->refs[ON_REST]) deliver(a, timer, timer->refs[ON_REST]);
  timer->born_in = a->step;
  if (++timer->passes >= timer->setting.loops) {
    sp_end(a, timer);
  } else if (timer->setting.time == 0 && !timer->rushed) {
    put_off(a, timer, EVENT_DUE);
  } else {
    sp_schedule(a, timer, EVENT_DUE, timer->origin + (timer->passes + 1) * timer->setting.time);
  }
  return timer->refs[ON_REST];
}

static void continue_sequence(Animator *a, Job *sequence) {
  sequence->born_in = a->step;
  if (!sequence->cursor) {
    if (++sequence->passes >= sequence->setting.loops) {
      sp_end(a, sequence);
      return;
    }
    const bool timeless = tick_of(sequence->origin) >= tick_of(a->due) && !sequence->rushed;
    sequence->cursor = sequence->steps;
    sequence->origin = timeless ? a->clock : a->due;
    if (timeless) {
      put_off(a, sequence, EVENT_DUE);
      return;
    }
  }
  sp_proceed(a, sequence, false);
}

// The end of a job that is rushed, or has no fields.
static void jump_to_end(Animator *a, Job *job) {
  if (isinf(job->setting.loops)) {
    sp_stop_job(a, job, false);
    return;
  }
  EACH(a, part, part, job->parts, next) {
    if (part->state == RUNNING) sp_arrive(a, part, REWRITE);
  }
  sp_end(a, job);
}

// These give whether they delivered a callback.
static bool run_due(Animator *a, Job *job) {
  if (is_timer(job)) return ring(a, job);
  if (job->verb == VERB_SEQUENCE) {
    continue_sequence(a, job);
  } else if (job->started) {
    jump_to_end(a, job);
  } else {
    sp_start(a, job);
  }
  return false;
}

static bool run_notice(Animator *a, Job *job, double time) {
  const int callback = job->refs[job->cancelled ? ON_CANCEL : ON_REST];
  deliver(a, job, job->owes_update ? job->refs[ON_UPDATE] : callback);
  if (job->owes_update && callback) sp_schedule(a, job, EVENT_NOTICE, time);
  job->owes_update = false;
  return true;
}

// An update that was held for this step moves to its end.
static bool run_update(Animator *a, Job *job, bool was_held) {
  if (was_held && a->has_time) {
    sp_schedule_last(a, job);
    return false;
  }
  sp_hold(a, job, EVENT_UPDATE);
  a->depth = 0;
  if (!was_held) deliver(a, job, job->refs[ON_UPDATE]);
  return !was_held;
}

static bool run_event(Animator *a, Event event) {
  sp_remove_event(a, 1);
  if (!event.rushed) a->now = event.tick < tick_of(a->clock) ? event.time : a->clock;
  a->due = event.rushed ? event.time : a->now;
  if (event.kind == EVENT_ARRIVAL) {
    sp_arrive(a, part_at(a, event.id), REWRITE); // a callback may have written there since
    return false;
  }
  Job *job = job_at(a, event.id);
  if (event.kind == EVENT_UPDATE) return run_update(a, job, event.held_for);
  if (must_wait(a, job)) {
    put_off(a, job, event.kind);
    return false;
  }
  job->pins++;
  const bool delivered = event.kind == EVENT_DUE ? run_due(a, job) : run_notice(a, job, event.time);
  job->pins--;
  sp_settle(a, job);
  return delivered;
}

static TaskKind ask_to_write(Animator *a, Task *task) {
  AnimatedField *field = field_at(a, a->timeline.dirty);
  const double value = field->moves ? values_of(a)[field->slot] : field->base;
  *task = (Task){field->place,
                 {value, field->integer && !field->moves, field->proxied},
                 field->guarded,
                 a->timeline.dirty};
  a->timeline.dirty = field->next_dirty;
  field->dirty = false;
  field->writing = true;
  return TASK_WRITE;
}

// A delayed call starts from what its fields hold then.
static bool asks_to_read(Animator *a, const Event *event, Task *task) {
  if (event->kind != EVENT_DUE) return false;
  Job *job = job_at(a, event->id);
  if (!job->parts || job->started) return false;
  while (job->cursor && part_at(a, job->cursor)->state != WAITING)
    job->cursor = part_at(a, job->cursor)->next;
  if (!job->cursor) return false;
  *task = (Task){field_of(a, part_at(a, job->cursor))->place, .id = job->cursor};
  job->pins++;
  return true;
}

void sp_timeline_read(Timeline *timeline, const Task *task, Reading reading) {
  Animator *a = (Animator *)timeline;
  Part *part = part_at(a, task->id);
  Job *job = job_of(a, part);
  part->seen = reading;
  job->cursor = part->next;
  if (!given(reading.number)) {
    sp_halt(a, part);
    sp_cancel(a, job, true);
    job->cursor = job->parts; // the error ends this step, so the others are read again
  }
  job->pins--;
  sp_settle(a, job);
}

TaskKind sp_timeline_next(Timeline *timeline, Until until, const bool *failed, Task *task) {
  Animator *a = (Animator *)timeline;
  if (a->flagged_count) sp_refresh_flagged(a, SHOW);
  while (a->ended_count) {
    a->ended_count--;
    const int lead = field_at(a, TRACK(tracks_of(a), flagged, a->ended_count))->lead;
    if (lead) sp_arrive(a, part_at(a, lead), SHOW);
  }
  while (!a->timeline.dirty) {
    if (until == UNTIL_WRITTEN || *failed) return TASK_NONE;
    const Event *event = sp_due_event(a);
    if (until == UNTIL_FINISHED && !(event && event->rushed)) return TASK_NONE;
    if (!event) {
      timeline->in_callback = false;
      a->budget = STEP_BUDGET;
      if (a->clock > LONGEST_CLOCK) turn_back_clock(a);
      return TASK_NONE;
    }
    if (asks_to_read(a, event, task)) return TASK_READ;
    if (run_event(a, *event)) return TASK_CALLBACK;
  }
  return ask_to_write(a, task);
}
