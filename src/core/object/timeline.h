// What a host knows of a timeline: an object that drives the fields of the host's own objects, and
// has it run callbacks. The host's values stay with the host, under numbers that are called refs.
#ifndef SP_TIMELINE_H
#define SP_TIMELINE_H

#include "class.h"

// One of the host's values. Two are the same if `bits` and `type` are; type 0 is no value.
typedef struct {
  uint64_t bits;
  int type;
  int handle; // where the host finds it during this call
} Value;

// What a timeline asks of its host in the middle of a call. None may fail, or use the timeline.
typedef struct Keeper Keeper;
struct Keeper {
  void (*keep)(Keeper *, int ref, int handle);
  void (*drop)(Keeper *, int ref);
  double (*evaluate)(Keeper *, int function, double x);
  void (*deliver)(Keeper *, int callback, int object); // for TASK_CALLBACK; the object may be 0
};

// A field. In the block of places, one whose holder is 0 has a task to write it.
typedef struct {
  int32_t holder, key;
} Place;

enum : int { BLOCK_VALUES, BLOCK_PLACES };
constexpr int TIMELINE_BLOCKS = 10;

typedef struct {
  Object head;
  // After each `advance` that gives a count, the host writes so many values to their places.
  Block blocks[TIMELINE_BLOCKS];
  Keeper *keeper;   // the host sets it before each call
  int ref_room;     // every ref is below this
  int track_count;  // how many values and places there are
  int dirty;        // not 0 while there is a task to write
  bool locked;      // the host is in `evaluate`
  bool in_handler;  // the host is reading or writing for a task
  bool in_callback; // a step has handed out a callback, and has not ended
} Timeline;

// Its one method, `__advance(dt)`, moves the clock and calls no keeper. It gives how many values to
// write, and how many things are under way; or -1 for that, if there may be tasks.
extern const Class sp_animator_class;

// What the host has found in a field.
typedef struct {
  double number; // NaN for anything else
  bool integer;
  bool proxied; // it is not in a plain table, so a script may run to read or write it
} Reading;

typedef struct {
  Value holder, key;
  Value root; // in a nested table, the key of the object that leads there
  double amount, velocity;
  Reading seen;
  bool integer;    // the amount is one
  int field, part; // for the timeline's own use
} Goal;

typedef enum : uint8_t { VERB_TO = 1, VERB_KICK, VERB_AFTER, VERB_EVERY, VERB_SEQUENCE } Verb;

// The options that are the host's values. They are the last numbers of a call's options, where
// they are `given` if they are present.
enum : int { ON_REST, ON_UPDATE, ON_CANCEL, TAG, EASE, FLICKS };
constexpr int HOST_VALUES = FLICKS; // those that a request keeps
constexpr int FIRST_HOST_OPTION = MAX_OPTION_NUMBERS - FLICKS - 1;

// A call. The steps of a sequence follow it, as do the goals of each those of the one before.
typedef struct {
  Verb verb;
  bool is_step, with;
  int goal_count;
  int curve; // from sp_curve_named, or 0
  Value object;
  Value values[HOST_VALUES]; // a timer's function is its ON_REST
  double seconds;            // a timer's period; sp_timeline_prepare puts any delay here
  double setting[11];
} Request;

// Curves are numbered from 1. The first gives 0 for an unknown name; the second false past the end.
int sp_curve_named(const char *name, size_t length);
bool sp_name_curve(int curve, char name[static 16]);

const OptionSet *sp_request_options(const Request *request);

// Completes a request from the call's `options`, which may be null, or refuses it.
Status sp_timeline_prepare(const Timeline *timeline, Request *request, Call *call);

// Makes room for so many more requests and goals. If `ref_limit` is below the `ref_room` that this
// takes, it only raises that, and gives NEEDS_LIST: the host makes room for those refs first.
Status sp_timeline_reserve(Timeline *timeline, size_t requests, size_t goals, int *ref_limit,
                           Call *call);

// Comes before each of those below. Within a callback they act at the moment when it fell due.
void sp_timeline_enter(Timeline *timeline, Keeper *keeper, bool within_callback);

void sp_timeline_submit(Timeline *timeline, const Request *requests, size_t count, Goal *goals);

// An object or a field of it; what has a tag; or, with no values at all, everything.
typedef struct {
  Value object, key, tag;
} Scope;

void sp_timeline_stop(Timeline *timeline, const Scope *scope);
void sp_timeline_finish(Timeline *timeline, const Scope *scope); // its tasks are UNTIL_FINISHED
bool sp_timeline_moving(Timeline *timeline, const Scope *scope);
double sp_timeline_velocity(Timeline *timeline, const Scope *scope);
Reading sp_timeline_target(Timeline *timeline, const Scope *scope);
int sp_timeline_under_way(const Timeline *timeline);

// After it has taken over a twin's state: every field that moves gets a task to write it.
void sp_timeline_rewrite(Timeline *timeline);

typedef enum : int { TASK_NONE, TASK_READ, TASK_WRITE, TASK_CALLBACK } TaskKind;
typedef enum : int { UNTIL_WRITTEN, UNTIL_FINISHED, UNTIL_STEPPED } Until;

typedef struct {
  Place place;
  Reading value; // to write
  bool guarded;  // read it first, and leave it if sp_timeline_overwritten says so
  int id;
} Task;

// What the host must do next. It answers a read with sp_timeline_read, and a write, for better or
// worse, with sp_timeline_written and what the field then holds. Once it has failed, there are
// only writes.
TaskKind sp_timeline_next(Timeline *timeline, Until until, const bool *failed, Task *task);
void sp_timeline_read(Timeline *timeline, const Task *task, Reading reading);
bool sp_timeline_overwritten(const Timeline *timeline, const Task *task, double number);
void sp_timeline_written(Timeline *timeline, const Task *task, double number);

#endif
