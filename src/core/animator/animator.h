// The animator: one timeline of springs, tweens, kicks, timers and sequences.
//
// Each call is a job, with a part for each field that it names. A part knows its motion at any time
// from how it began. A step first takes every field to the step's end, and then runs the events
// that fell due, in order; what an event changes is taken to the step's end again.
// Records are named by their index, and 0 is none.
#ifndef SP_ANIMATOR_H
#define SP_ANIMATOR_H

#include "../object/timeline.h"
#include "../spring/oscillator.h"
#include "tracks.h"

// The fields, jobs and tags that a host's value is to, while anything uses it.
typedef struct {
  int next; // in its bucket
  int uses;
  uint64_t bits;
  int type;
  int fields; // those that it holds
  int jobs;   // those on it that its own fields do not lead to; or the one that has it as its tag
} Ref;

typedef struct {
  int next; // in its bucket
  int key_type;
  uint64_t holder_bits, key_bits;
  Place place;
  int parts;           // all that name it
  int lead;            // the running part of a `to` whose motion it has; any other repeats that one
  int slot;            // of its track, if it `moves`
  int busy;            // how many parts wait or run
  double base;         // without kicks: where the lead began, or where it stands
  double echo;         // what it held after its latest task
  uint64_t rounded_in; // the latest step after which it was found rounded
  int previous_held, next_held; // among its holder's fields
  int next_dirty;
  bool moves, proxied;
  bool integer;           // `base` was given as one
  bool dirty, writing;    // it waits for a task to write it; that task is running
  bool guarded, unkicked; // it has been stopped; in the middle of a kick
} AnimatedField;

// One that is dormant belongs to a step that a sequence has yet to reach.
typedef enum : uint8_t { DORMANT, WAITING, RUNNING, ARRIVED, DROPPED } PartState;

typedef struct {
  int next; // in its job
  int job, field, next_on_field;
  int root;  // see Goal
  int event; // its place in the queue
  PartState state;
  bool integer;
  double amount, velocity;
  Reading seen;
  // Its motion. A kick's offset is added to the field, and its `target` is where it found that.
  double start, target, reach;
  Motion from;
} Part;

typedef struct {
  Tuning tuning; // with a negative precision for one that follows the reach
  double wrap, min, max;
  double time; // of a tween's pass or a timer's period; negative for a spring
  double loops, yoyo;
  double curve; // 0 for the host's function
} Setting;

// At one moment these run in this order for one job. A motion's end comes before all of them.
typedef enum : uint8_t { EVENT_DUE, EVENT_UPDATE, EVENT_NOTICE, EVENT_ARRIVAL } EventKind;

typedef struct {
  int next; // the following step
  int parts, part_count;
  int pending; // how many parts wait or run, or steps are active
  Verb verb;   // 0 for a record that is free
  bool active; // from its launch until all is done: a step is launched once in each loop
  bool started, stirred, ended, cancelled;
  bool owes_update, with, chosen;
  bool rushed; // by `finish`: its events come before all others, whatever their time
  int pins;    // it outlives whatever is done to it meanwhile
  int object, refs[HOST_VALUES];
  int parent, steps;
  int cursor; // the next step to launch, or part to read
  int events[EVENT_ARRIVAL];
  double delay;
  Setting setting;
  int previous_on_object, next_on_object, next_chosen;
  int depth;        // how many callbacks led to it with no time between
  uint64_t serial;  // the order of launches
  uint64_t born_in; // the step whose own events have launched or repeated it
  double born, origin, passes;
} Job;

typedef struct {
  double time, tick;
  uint64_t held_for; // the step before which it may not run, or 0
  uint64_t order;
  int id;
  EventKind kind;
  bool rushed, counted;
} Event;

typedef struct {
  int top, free, live; // records above `top` have never been used
} Pool;

enum : int {
  BLOCK_TRACKS = BLOCK_PLACES + 1,
  BLOCK_PARTS,
  BLOCK_FIELDS,
  BLOCK_FIELD_BUCKETS,
  BLOCK_JOBS,
  BLOCK_EVENTS,
  BLOCK_REFS,
  BLOCK_REF_BUCKETS,
};

typedef struct {
  Timeline timeline;
  Tuning tuning;
  Pool refs, fields, parts, jobs;
  int part_room, job_room; // fields and tracks have the room of parts
  int event_count, flagged_count, ended_count, proxied_count;
  int under_way;
  int budget; // of events that this step's own events may lead to
  int depth, callback_depth;
  bool unordered; // no callback is due, so it does not matter when in the step a motion ended
  bool has_time;  // the latest step was longer than 0
  double clock, carry, previous; // the step's end, what its sum has lost, and the step's start
  double now;                    // of the call or event at hand
  double due;                    // the same, but for a rushed job the time that it has skipped to
  double moment;                 // of the latest callback
  uint64_t step, serial;
  uint64_t cause; // that callback's identity
} Animator;

#define RECORDS(a, Type, block) ((Type *)(a)->timeline.blocks[block].data)
#define ACCESSORS(name, Type, block)                                                               \
  INLINE Type *name##_at(const Animator *a, int id) {                                              \
    assert(RECORDS(a, Type, block) && id > 0 &&                                                    \
           (size_t)id < (a)->timeline.blocks[block].used / sizeof(Type));                          \
    return RECORDS(a, Type, block) + id;                                                           \
  }                                                                                                \
  INLINE int name##_id(const Animator *a, const Type *record) {                                    \
    return (int)(record - RECORDS(a, Type, block));                                                \
  }

ACCESSORS(ref, Ref, BLOCK_REFS)
ACCESSORS(field, AnimatedField, BLOCK_FIELDS)
ACCESSORS(part, Part, BLOCK_PARTS)
ACCESSORS(job, Job, BLOCK_JOBS)
ACCESSORS(event, Event, BLOCK_EVENTS)

// Goes along a list, from the record `first`, by each one's member `link`.
#define EACH(a, name, record, first, link)                                                         \
  for (auto record = (first) ? name##_at(a, first) : nullptr; record;                              \
       (record) = (record)->link ? name##_at(a, (record)->link) : nullptr)

INLINE Tracks *tracks_of(const Animator *a) { return RECORDS(a, Tracks, BLOCK_TRACKS); }
INLINE double *values_of(const Animator *a) { return RECORDS(a, double, BLOCK_VALUES); }
INLINE Job *job_of(const Animator *a, const Part *part) { return job_at(a, part->job); }
INLINE AnimatedField *field_of(const Animator *a, const Part *part) {
  return field_at(a, part->field);
}
INLINE bool is_tween(const Job *job) { return job->setting.time >= 0; }
INLINE bool is_timer(const Job *job) { return job->verb == VERB_AFTER || job->verb == VERB_EVERY; }
INLINE bool is_busy(const Part *part) { return part->state == WAITING || part->state == RUNNING; }

// Nothing can tell one such job from another, or when in a step it ended.
INLINE bool is_anonymous(const Job *job) {
  return !(job->refs[ON_REST] | job->refs[ON_UPDATE] | job->refs[ON_CANCEL] | job->refs[TAG] |
           job->parent);
}

INLINE bool same_setting(const void *a, const void *b) {
  return memcmp(a, b, sizeof(Setting)) == 0;
}

// Times are compared in whole nanoseconds, so that sixty steps of 1/60 make a second.
constexpr double TICK = 1e-9;
INLINE double tick_of(double time) { return nearest_whole(time * 1e9); }

// store.c. Room has been reserved for all that these take.
int sp_find_ref(const Animator *a, Value value);
int sp_use_ref(Animator *a, Value value);
void sp_free_ref(Animator *a, int id);
int sp_find_field(const Animator *a, Value holder, Value key);
void sp_release_field(Animator *a, AnimatedField *field); // if nothing needs it
Job *sp_new_job(Animator *a, const Request *request, const Goal *goals);
void sp_strip_job(Animator *a, Job *job); // lets go of its parts and refs
void sp_free_job(Animator *a, Job *job);

INLINE void release_ref(Animator *a, int id) {
  if (id && --ref_at(a, id)->uses == 0) sp_free_ref(a, id);
}

// queue.c. A job or part has one event of a kind, so scheduling it again moves it.
void sp_schedule(Animator *a, Job *job, EventKind kind, double time);
void sp_hold(Animator *a, Job *job, EventKind kind); // until the next step
void sp_schedule_last(Animator *a, Job *job);        // its update, after all else in this step
void sp_schedule_arrival(Animator *a, Part *part, double time);
void sp_remove_event(Animator *a, int place);
const Event *sp_due_event(const Animator *a);
void sp_shift_events(Animator *a, double seconds);

INLINE void unschedule(Animator *a, const int *place) {
  if (*place) sp_remove_event(a, *place);
}

INLINE void set_state(Animator *a, Part *part, PartState state) {
  const int was = is_busy(part);
  part->state = state;
  if (state != RUNNING) unschedule(a, &part->event);
  const int change = is_busy(part) - was;
  AnimatedField *field = field_of(a, part);
  job_of(a, part)->pending += change;
  a->under_way += (field->busy + change > 0) - (field->busy > 0);
  field->busy += change;
}

// motion.c. Here a Motion's offset is the value itself, or for a kick what it adds.
Motion sp_motion_now(Animator *a, const Part *part);
double sp_kicks_now(Animator *a, const AnimatedField *field, double *velocity);
Reading sp_final_value(const Animator *a, const Part *lead); // infinite if there is none
double sp_end_of_tween(const Job *job, double start);
// Takes a running part to the clock, and schedules its arrival if that is due. Gives its value, and
// sets up the track in `slot` to go on with it, unless that is negative.
double sp_catch_up(Animator *a, Part *part, int slot);

// tracks.c
typedef enum : int {
  KEEP_SHOWN,
  WITH_ALL, // the host is about to write all values
  SHOW,     // by a task, if the value has changed
  REWRITE,
} Showing;
void sp_refresh(Animator *a, AnimatedField *field, Showing showing);
void sp_refresh_flagged(Animator *a, Showing showing);
bool sp_flagged_need_host(const Animator *a);
void sp_mark_dirty(Animator *a, AnimatedField *field);
bool sp_adopt_reading(Animator *a, AnimatedField *field, Reading seen); // whether the game wrote it

// parts.c
void sp_take_over(Animator *a, Part *part, bool redirected, bool at_once);
void sp_add_kick(Animator *a, Part *part);
void sp_halt(Animator *a, Part *part);
void sp_arrive(Animator *a, Part *part, Showing showing);

// step.c
Status sp_advance(void *self, Call *call);

// jobs.c
void sp_launch(Animator *a, Job *job, bool read);
void sp_start(Animator *a, Job *job);
void sp_proceed(Animator *a, Job *sequence, bool read);
void sp_end(Animator *a, Job *job);
void sp_cancel(Animator *a, Job *job, bool with_parent);
void sp_stop_job(Animator *a, Job *job, bool with_parent);
void sp_settle(Animator *a, Job *job); // ends and retires it, as far as it is done
void sp_rush(Animator *a, Job *job);
void sp_expect_update(Animator *a, Job *job);

// How many events one step's own events may lead to, and how many callbacks in a row with no time
// between. Any more wait for the next step.
constexpr int STEP_BUDGET = 1 << 18;
constexpr int MAX_DEPTH = 8;

#endif
