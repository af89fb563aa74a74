// The events to come, in a binary heap from index 1. Each owner knows its event's place.
#include "animator.h"

// At one moment: the ends of motions, then jobs in the order of their launches, then updates.
constexpr uint64_t AFTER_ARRIVALS = UINT64_C(1) << 62;
constexpr uint64_t AFTER_ALL = UINT64_C(2) << 62;

static bool precedes(const Event *x, const Event *y) {
  if (x->rushed != y->rushed) return x->rushed;
  if (x->tick != y->tick) return x->tick < y->tick;
  return x->held_for != y->held_for ? x->held_for < y->held_for : x->order < y->order;
}

static int *place_of(const Animator *a, const Event *event) {
  return event->kind >= EVENT_ARRIVAL ? &part_at(a, event->id)->event
                                      : &job_at(a, event->id)->events[event->kind];
}

static void put(Animator *a, int place, const Event *event) {
  *event_at(a, place) = *event;
  *place_of(a, event) = place;
}

// Fills the hole at that place.
static void sift(Animator *a, int place, Event event) {
  for (; place > 1 && precedes(&event, event_at(a, place / 2)); place /= 2)
    put(a, place, event_at(a, place / 2));
  for (int child; (child = 2 * place) <= a->event_count; place = child) {
    if (child < a->event_count && precedes(event_at(a, child + 1), event_at(a, child))) child++;
    if (!precedes(event_at(a, child), &event)) break;
    put(a, place, event_at(a, child));
  }
  put(a, place, &event);
}

void sp_remove_event(Animator *a, int place) {
  a->under_way -= event_at(a, place)->counted;
  *place_of(a, event_at(a, place)) = 0;
  const Event last = *event_at(a, a->event_count--);
  if (place <= a->event_count) sift(a, place, last);
}

static void insert(Animator *a, Event event, bool held) {
  unschedule(a, place_of(a, &event));
  event.tick = tick_of(event.time);
  // What a handler starts could have it called again without end.
  if (held || (a->timeline.in_handler && event.tick == tick_of(a->clock)))
    event.held_for = a->step + 1;
  a->under_way += event.counted;
  sift(a, ++a->event_count, event);
}

// A job that has fields is counted by them.
static Event event_of(const Animator *a, const Job *job, EventKind kind, double time) {
  return (Event){time,
                 .order = AFTER_ARRIVALS | job->serial << 2 | kind,
                 .id = job_id(a, job),
                 .kind = kind,
                 .rushed = job->rushed && kind != EVENT_UPDATE,
                 .counted = kind == EVENT_NOTICE || (kind == EVENT_DUE && !job->parts)};
}

void sp_schedule(Animator *a, Job *job, EventKind kind, double time) {
  insert(a, event_of(a, job, kind, time), false);
}

void sp_hold(Animator *a, Job *job, EventKind kind) {
  insert(a, event_of(a, job, kind, a->clock), true);
}

void sp_schedule_last(Animator *a, Job *job) {
  Event event = event_of(a, job, EVENT_UPDATE, a->clock);
  event.order = AFTER_ALL | job->serial;
  insert(a, event, false);
}

void sp_schedule_arrival(Animator *a, Part *part, double time) {
  const uint64_t order = job_of(a, part)->serial;
  insert(a, (Event){time, .order = order, .id = part_id(a, part), .kind = EVENT_ARRIVAL}, false);
}

const Event *sp_due_event(const Animator *a) {
  if (!a->event_count) return nullptr;
  const Event *first = event_at(a, 1);
  return first->rushed || (first->tick <= tick_of(a->clock) && first->held_for <= a->step)
             ? first
             : nullptr;
}

void sp_shift_events(Animator *a, double seconds) {
  const int count = a->event_count;
  for (a->event_count = 0; a->event_count < count;) {
    Event event = *event_at(a, ++a->event_count);
    event.time -= seconds;
    event.tick = tick_of(event.time);
    sift(a, a->event_count, event);
  }
}
