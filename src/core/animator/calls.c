// What a game asks of an animator between and within steps.
#include "animator.h"

void sp_timeline_enter(Timeline *timeline, Keeper *keeper, bool within_callback) {
  Animator *a = (Animator *)timeline;
  timeline->keeper = keeper;
  a->now = a->due = within_callback ? a->moment : a->clock;
  a->depth = within_callback ? a->callback_depth + 1 : 0;
}

static bool is_ref_of(const Animator *a, int ref, Value value) {
  return ref ? ref_at(a, ref)->bits == value.bits && ref_at(a, ref)->type == value.type
             : !value.type;
}

// Whether the job has just those fields. Each goal is told its part.
static bool match_parts(const Animator *a, const Job *job, Goal *goals) {
  for (int i = 0; i < job->part_count; i++) {
    if (!goals[i].field) return false;
    int id = field_at(a, goals[i].field)->parts;
    while (id && job_of(a, part_at(a, id)) != job) id = part_at(a, id)->next_on_field;
    if (!id) return false;
    goals[i].part = id;
  }
  return true;
}

static bool has_same_goals(const Animator *a, const Job *job, const Goal *goals) {
  for (int i = 0; i < job->part_count; i++) {
    const Part *part = part_at(a, goals[i].part);
    const bool flicks = job->started ? given(goals[i].velocity)
                                     : to_word(goals[i].velocity) != to_word(part->velocity);
    if (part->amount != goals[i].amount || flicks) return false;
  }
  return true;
}

static bool has_queue(const Animator *a, const Job *job) {
  EACH(a, part, part, job->parts, next) {
    EACH(a, part, other, field_of(a, part)->parts, next_on_field) {
      if (other->state == WAITING && job_of(a, other)->verb == VERB_TO) return true;
    }
  }
  return false;
}

static bool asks_nothing_back(const Request *request) {
  const Value *values = request->values;
  return !(values[ON_REST].type | values[ON_UPDATE].type | values[ON_CANCEL].type |
           values[TAG].type);
}

// Whether the request is that call again, or one that nothing can tell from a new call.
static bool can_stand_for(const Animator *a, const Job *job, const Request *request, Goal *goals) {
  const Value tag = request->values[TAG];
  if (job->verb != request->verb || job->parent || job->ended || job->rushed ||
      job->part_count != request->goal_count || !same_setting(&job->setting, request->setting) ||
      !is_ref_of(a, job->refs[EASE], request->values[EASE]) ||
      (tag.type && !is_ref_of(a, job->refs[TAG], tag)) ||
      !is_ref_of(a, job->object, request->object) || !match_parts(a, job, goals)) {
    return false;
  }
  if (job->verb == VERB_KICK && (job->started || tag.type)) return false;
  if (job->started && request->seconds == 0)
    return (is_anonymous(job) && asks_nothing_back(request)) || has_same_goals(a, job, goals);
  return job->delay == request->seconds && has_same_goals(a, job, goals) &&
         !(job->started && has_queue(a, job));
}

static Job *find_same_call(const Animator *a, const Request *request, Goal *goals) {
  for (int i = 0; i < request->goal_count; i++) {
    goals[i].field = sp_find_field(a, goals[i].holder, goals[i].key);
    if (!goals[i].field) return nullptr;
  }
  if (!request->goal_count) return nullptr;
  EACH(a, part, part, field_at(a, goals->field)->parts, next_on_field) {
    if (can_stand_for(a, job_of(a, part), request, goals)) return job_of(a, part);
  }
  return nullptr;
}

static void repeat_call(Animator *a, Job *job, const Request *request, const Goal *goals) {
  for (int i = ON_REST; i <= ON_CANCEL; i++) {
    if (!request->values[i].type) continue;
    const int earlier = job->refs[i];
    job->refs[i] = sp_use_ref(a, request->values[i]);
    release_ref(a, earlier);
  }
  job->pins++;
  for (int i = 0; i < job->part_count && request->seconds == 0; i++) {
    Part *part = part_at(a, goals[i].part);
    const bool redirected = part->amount != goals[i].amount || given(goals[i].velocity);
    part->amount = goals[i].amount;
    part->velocity = goals[i].velocity;
    part->integer = goals[i].integer;
    part->seen = goals[i].seen;
    sp_take_over(a, part, redirected, true);
  }
  job->pins--;
  if (job->refs[ON_UPDATE]) sp_expect_update(a, job);
  if (!job->pending) sp_settle(a, job);
}

void sp_timeline_submit(Timeline *timeline, const Request *requests, size_t count, Goal *goals) {
  Animator *a = (Animator *)timeline;
  Job *job = find_same_call(a, requests, goals);
  if (job) {
    repeat_call(a, job, requests, goals);
    return;
  }
  job = sp_new_job(a, requests, goals);
  int *link = &job->steps;
  for (size_t i = 1; i < count; goals += requests[i++].goal_count) {
    Job *step = sp_new_job(a, &requests[i], goals);
    step->parent = job_id(a, job);
    *link = job_id(a, step);
    link = &step->next;
  }
  sp_launch(a, job, true);
}

// The jobs that a scope touches. They stay until the choice is released.
typedef struct {
  int first;
  int object, key; // as refs
  bool whole;      // it names no field
} Choice;

static void choose_job(Animator *a, Choice *choice, Job *job) {
  if (job->chosen) return;
  job->chosen = true;
  job->pins++;
  job->next_chosen = choice->first;
  choice->first = job_id(a, job);
}

static bool covers(const Animator *a, const Choice *choice, const Part *part) {
  const Place place = field_of(a, part)->place;
  return (place.holder == choice->object && (choice->whole || place.key == choice->key)) ||
         (job_of(a, part)->object == choice->object && part->root &&
          (choice->whole || part->root == choice->key));
}

static void choose_on_field(Animator *a, Choice *choice, const AnimatedField *field) {
  EACH(a, part, part, field->parts, next_on_field) {
    if (part->state != DROPPED) choose_job(a, choice, job_of(a, part));
  }
}

static Choice choose(Animator *a, const Scope *scope) {
  Choice choice = {0, sp_find_ref(a, scope->object), sp_find_ref(a, scope->key), !scope->key.type};
  if (scope->tag.type) {
    const int tag = sp_find_ref(a, scope->tag);
    if (tag && ref_at(a, tag)->jobs) choose_job(a, &choice, job_at(a, ref_at(a, tag)->jobs));
  } else if (!scope->object.type) {
    for (int id = 1; id <= a->jobs.top; id++) {
      if (job_at(a, id)->verb && !job_at(a, id)->parent) choose_job(a, &choice, job_at(a, id));
    }
  } else if (choice.object) {
    if (choice.whole) {
      EACH(a, field, field, ref_at(a, choice.object)->fields, next_held)
      choose_on_field(a, &choice, field);
    } else {
      const int field = sp_find_field(a, scope->object, scope->key);
      if (field) choose_on_field(a, &choice, field_at(a, field));
    }
    EACH(a, job, job, ref_at(a, choice.object)->jobs, next_on_object) {
      if (!job->parts && choice.whole) choose_job(a, &choice, job);
      EACH(a, part, part, job->parts, next) {
        if (part->state != DROPPED && covers(a, &choice, part)) choose_job(a, &choice, job);
      }
    }
  }
  return choice;
}

static void release(Animator *a, const Choice *choice) {
  for (int id = choice->first; id;) {
    Job *job = job_at(a, id);
    id = job->next_chosen;
    job->chosen = false;
    job->pins--;
    sp_settle(a, job);
  }
}

static void stop_fields(Animator *a, const Choice *choice, Job *job) {
  if (job->active) {
    EACH(a, part, part, job->parts, next) {
      if (covers(a, choice, part)) sp_halt(a, part);
    }
    sp_cancel(a, job, true);
  }
  // A step that is still to come, or to come again, takes its sequence with it.
  if (job->parent && (!job->active ||
                      job_at(a, job->parent)->passes + 1 < job_at(a, job->parent)->setting.loops)) {
    Job *sequence = job_at(a, job->parent);
    sp_cancel(a, sequence, false);
    sp_settle(a, sequence);
  }
}

void sp_timeline_stop(Timeline *timeline, const Scope *scope) {
  Animator *a = (Animator *)timeline;
  const Choice choice = choose(a, scope);
  EACH(a, job, job, choice.first, next_chosen) {
    if (scope->object.type) {
      stop_fields(a, &choice, job);
    } else {
      sp_stop_job(a, job, true);
    }
  }
  release(a, &choice);
}

void sp_timeline_finish(Timeline *timeline, const Scope *scope) {
  Animator *a = (Animator *)timeline;
  Choice choice = choose(a, scope);
  EACH(a, job, job, choice.first, next_chosen) {
    if (job->parent && scope->object.type) choose_job(a, &choice, job_at(a, job->parent));
  }
  EACH(a, job, job, choice.first, next_chosen) {
    if (job->active) sp_rush(a, job);
  }
  release(a, &choice);
}

bool sp_timeline_moving(Timeline *timeline, const Scope *scope) {
  Animator *a = (Animator *)timeline;
  const Choice choice = choose(a, scope);
  bool moving = false;
  EACH(a, job, job, choice.first, next_chosen) {
    if (!job->parts || scope->tag.type) moving |= !job->ended || job->pending;
    EACH(a, part, part, job->parts, next) {
      moving |= (is_busy(part) || part->state == DORMANT) && covers(a, &choice, part);
    }
  }
  release(a, &choice);
  return moving;
}

double sp_timeline_velocity(Timeline *timeline, const Scope *scope) {
  Animator *a = (Animator *)timeline;
  const int id = sp_find_field(a, scope->object, scope->key);
  if (!id) return 0;
  const AnimatedField *field = field_at(a, id);
  double velocity = field->lead ? sp_motion_now(a, part_at(a, field->lead)).velocity : 0;
  sp_kicks_now(a, field, &velocity);
  return velocity + 0.0;
}

static Reading asked_of(const Animator *a, const Part *part) {
  const Setting *setting = &job_of(a, part)->setting;
  const double target = clamp(part->amount, setting->min, setting->max);
  return (Reading){target, .integer = part->integer && target == part->amount};
}

Reading sp_timeline_target(Timeline *timeline, const Scope *scope) {
  const Animator *a = (const Animator *)timeline;
  const int id = sp_find_field(a, scope->object, scope->key);
  if (!id) return (Reading){.number = NAN};
  const AnimatedField *field = field_at(a, id);
  if (field->lead) {
    const Part *lead = part_at(a, field->lead);
    const Reading end = sp_final_value(a, lead);
    return end.number == lead->target ? asked_of(a, lead) : end;
  }
  const Part *next = nullptr;
  double soonest = INFINITY;
  EACH(a, part, part, field->parts, next_on_field) {
    const Job *job = job_of(a, part);
    if (part->state != WAITING || job->verb != VERB_TO || job->origin + job->delay >= soonest)
      continue;
    next = part;
    soonest = job->origin + job->delay;
  }
  if (next) return asked_of(a, next);
  return (Reading){field->moves ? field->base : NAN, .integer = field->integer};
}

int sp_timeline_under_way(const Timeline *timeline) {
  return ((const Animator *)timeline)->under_way;
}
