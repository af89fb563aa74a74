// The animator's records: their room, and how they are found from the host's values.
#include "animator.h"

// A free record starts with the index of the next.
INLINE int take(Pool *pool, void *records, size_t size) {
  const int id = pool->free ? pool->free : ++pool->top;
  if (pool->free) memcpy(&pool->free, (char *)records + (size_t)id * size, sizeof(int));
  pool->live++;
  return id;
}

INLINE void give_back(Pool *pool, int id, int *link) {
  *link = pool->free;
  pool->free = id;
  pool->live--;
}

// In pieces, since for a whole record gcc picks a string instruction that is slow to start.
INLINE void clear(void *record, size_t size) {
  UNROLLED for (size_t at = 0; at < size; at += 32)
      memset((char *)record + at, 0, size - at < 32 ? size - at : 32);
}

#define TAKE(a, pool, Type, block) take(&(a)->pool, RECORDS(a, Type, block), sizeof(Type))

constexpr size_t BUCKETS = 4; // for each record

// Addresses choose the buckets, so nothing may depend on the order within them. Objects that were
// made together get buckets that lie together.
INLINE size_t bucket_for(uint64_t bits, int room) {
  return (size_t)((bits >> 4) +
                  (((bits >> 14) + (bits << 60)) * UINT64_C(0x9e3779b97f4a7c15) >> 32)) &
         ((size_t)room * BUCKETS - 1);
}

INLINE uint64_t scrambled(uint64_t bits) {
  return (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 24;
}

INLINE int *ref_bucket(const Animator *a, uint64_t bits) {
  return RECORDS(a, int, BLOCK_REF_BUCKETS) + bucket_for(bits, a->timeline.ref_room);
}

INLINE int *field_bucket(const Animator *a, uint64_t holder, uint64_t key) {
  return RECORDS(a, int, BLOCK_FIELD_BUCKETS) + bucket_for(holder + scrambled(key), a->part_room);
}

static void link_ref(Animator *a, Ref *ref) {
  int *bucket = ref_bucket(a, ref->bits);
  ref->next = *bucket;
  *bucket = ref_id(a, ref);
}

static void link_field(Animator *a, AnimatedField *field) {
  int *bucket = field_bucket(a, field->holder_bits, field->key_bits);
  field->next = *bucket;
  *bucket = field_id(a, field);
}

static int room_for(int room, size_t count) {
  if (room == 0) room = GROUP;
  while ((size_t)room <= count) room *= 2;
  return room;
}

static Status grow(Animator *a, int parts, int jobs, int refs, Call *call) {
  const struct {
    size_t count, size;
  } needs[TIMELINE_BLOCKS] = {
      [BLOCK_VALUES] = {parts, sizeof(double)},
      [BLOCK_PLACES] = {parts, sizeof(Place)},
      [BLOCK_TRACKS] = {parts / GROUP, sizeof(Tracks)},
      [BLOCK_PARTS] = {parts, sizeof(Part)},
      [BLOCK_FIELDS] = {parts, sizeof(AnimatedField)},
      [BLOCK_FIELD_BUCKETS] = {parts, BUCKETS * sizeof(int)},
      [BLOCK_JOBS] = {jobs, sizeof(Job)},
      [BLOCK_EVENTS] = {(size_t)parts + 2 * (size_t)jobs, sizeof(Event)},
      [BLOCK_REFS] = {refs, sizeof(Ref)},
      [BLOCK_REF_BUCKETS] = {refs, BUCKETS * sizeof(int)},
  };
  Block *blocks = a->timeline.blocks;
  size_t sizes[TIMELINE_BLOCKS];
  for (int i = 0; i < TIMELINE_BLOCKS; i++) {
    if (ckd_mul(&sizes[i], needs[i].count, needs[i].size))
      return sp_refuse(call, "not enough memory");
    if (lacks_room(call, &blocks[i], sizes[i])) return NEEDS_ROOM;
  }
  for (int i = 0; i < TIMELINE_BLOCKS; i++) {
    const size_t kept = i == BLOCK_FIELD_BUCKETS || i == BLOCK_REF_BUCKETS ? 0 : blocks[i].used;
    memset((char *)blocks[i].data + kept, 0, sizes[i] - kept);
    blocks[i].used = sizes[i];
  }
  a->part_room = parts;
  a->job_room = jobs;
  a->timeline.ref_room = refs;
  for (int id = 1; id <= a->refs.top; id++) {
    if (ref_at(a, id)->uses) link_ref(a, ref_at(a, id));
  }
  for (int id = 1; id <= a->fields.top; id++) {
    if (field_at(a, id)->place.holder) link_field(a, field_at(a, id));
  }
  return DONE;
}

Status sp_timeline_reserve(Timeline *timeline, size_t requests, size_t goals, int *ref_limit,
                           Call *call) {
  Animator *a = (Animator *)timeline;
  // A field that waits to be written may have outlived its parts.
  const size_t parts =
      (size_t)(a->parts.live > a->fields.live ? a->parts.live : a->fields.live) + goals;
  const size_t jobs = (size_t)a->jobs.live + requests;
  const size_t refs = (size_t)a->refs.live + (HOST_VALUES + 1) * requests + 3 * goals;
  if (parts < (size_t)a->part_room && jobs < (size_t)a->job_room &&
      refs < (size_t)timeline->ref_room)
    return DONE;
  if (parts > MAX_MEMBERS || jobs > MAX_MEMBERS)
    return sp_refuse(call, "an animator holds at most 2^24 fields, and as many calls");
  const int ref_room = room_for(timeline->ref_room, refs);
  if (*ref_limit < ref_room) {
    *ref_limit = ref_room;
    return NEEDS_LIST;
  }
  return grow(a, room_for(a->part_room, parts), room_for(a->job_room, jobs), ref_room, call);
}

INLINE int find_ref(const Animator *a, Value value) {
  int id = *ref_bucket(a, value.bits);
  while (id && (ref_at(a, id)->bits != value.bits || ref_at(a, id)->type != value.type))
    id = ref_at(a, id)->next;
  return id;
}

int sp_find_ref(const Animator *a, Value value) {
  return value.type && a->refs.live ? find_ref(a, value) : 0;
}

int sp_use_ref(Animator *a, Value value) {
  int id = find_ref(a, value);
  if (!id) {
    id = TAKE(a, refs, Ref, BLOCK_REFS);
    *ref_at(a, id) = (Ref){.bits = value.bits, .type = value.type};
    link_ref(a, ref_at(a, id));
    a->timeline.keeper->keep(a->timeline.keeper, id, value.handle);
  }
  ref_at(a, id)->uses++;
  return id;
}

void sp_free_ref(Animator *a, int id) {
  Ref *ref = ref_at(a, id);
  assert(!ref->fields && !ref->jobs);
  int *link = ref_bucket(a, ref->bits);
  while (*link != id) link = &ref_at(a, *link)->next;
  *link = ref->next;
  give_back(&a->refs, id, &ref->next);
  a->timeline.keeper->drop(a->timeline.keeper, id);
}

int sp_find_field(const Animator *a, Value holder, Value key) {
  if (!a->fields.live) return 0;
  EACH(a, field, field, *field_bucket(a, holder.bits, key.bits), next) {
    if (field->holder_bits == holder.bits && field->key_bits == key.bits &&
        field->key_type == key.type)
      return field_id(a, field);
  }
  return 0;
}

INLINE int use_any_ref(Animator *a, const Value *value) {
  return value->type ? sp_use_ref(a, *value) : 0;
}

static int field_for(Animator *a, const Job *job, const Goal *goal) {
  int id = sp_find_field(a, goal->holder, goal->key);
  if (id) return id;
  id = TAKE(a, fields, AnimatedField, BLOCK_FIELDS);
  if (!goal->root.type) ref_at(a, job->object)->uses++;
  const Place place = {goal->root.type ? sp_use_ref(a, goal->holder) : job->object,
                       sp_use_ref(a, goal->key)};
  Ref *holder = ref_at(a, place.holder);
  AnimatedField *field = field_at(a, id);
  clear(field, sizeof *field);
  field->key_type = goal->key.type;
  field->holder_bits = goal->holder.bits;
  field->key_bits = goal->key.bits;
  field->place = place;
  field->next_held = holder->fields;
  if (holder->fields) field_at(a, holder->fields)->previous_held = id;
  holder->fields = id;
  link_field(a, field);
  return id;
}

void sp_release_field(Animator *a, AnimatedField *field) {
  if (field->parts || field->dirty || field->writing) return;
  assert(!field->moves && !field->busy);
  const int id = field_id(a, field);
  int *link = field_bucket(a, field->holder_bits, field->key_bits);
  while (*link != id) link = &field_at(a, *link)->next;
  *link = field->next;
  if (field->next_held) field_at(a, field->next_held)->previous_held = field->previous_held;
  *(field->previous_held ? &field_at(a, field->previous_held)->next_held
                         : &ref_at(a, field->place.holder)->fields) = field->next_held;
  release_ref(a, field->place.holder);
  release_ref(a, field->place.key);
  field->place.holder = 0;
  give_back(&a->fields, id, &field->next);
}

static void add_part(Animator *a, int job_id, const Goal *goal) {
  const int id = TAKE(a, parts, Part, BLOCK_PARTS);
  Job *job = job_at(a, job_id);
  Part *part = part_at(a, id);
  part->next = job->parts;
  part->job = job_id;
  part->field = field_for(a, job, goal);
  part->next_on_field = field_of(a, part)->parts;
  part->root = use_any_ref(a, &goal->root);
  part->event = 0;
  part->state = DORMANT;
  part->integer = goal->integer;
  part->amount = goal->amount;
  part->velocity = goal->velocity;
  part->seen = goal->seen;
  job->parts = field_of(a, part)->parts = id;
}

Job *sp_new_job(Animator *a, const Request *request, const Goal *goals) {
  const int id = TAKE(a, jobs, Job, BLOCK_JOBS);
  Job *job = job_at(a, id);
  clear(job, sizeof *job);
  job->verb = request->verb;
  job->with = request->with;
  job->part_count = request->goal_count;
  job->delay = request->seconds;
  job->object = use_any_ref(a, &request->object);
  memcpy(&job->setting, request->setting, sizeof job->setting);
  UNROLLED for (int i = 0; i < HOST_VALUES; i++) job->refs[i] = use_any_ref(a, &request->values[i]);
  bool nested = request->goal_count == 0;
  for (int i = request->goal_count; i-- > 0;) {
    add_part(a, id, &goals[i]);
    nested |= goals[i].root.type != 0;
  }
  if (nested && job->object) {
    int *first = &ref_at(a, job->object)->jobs;
    job->next_on_object = *first;
    if (*first) job_at(a, *first)->previous_on_object = id;
    *first = id;
  }
  return job;
}

void sp_strip_job(Animator *a, Job *job) {
  while (job->parts) {
    const int id = job->parts;
    Part *part = part_at(a, id);
    assert(!is_busy(part) && !part->event);
    int *link = &field_of(a, part)->parts;
    while (*link != id) link = &part_at(a, *link)->next_on_field;
    *link = part->next_on_field;
    job->parts = part->next;
    sp_release_field(a, field_of(a, part));
    release_ref(a, part->root);
    give_back(&a->parts, id, &part->next);
  }
  if (job->next_on_object)
    job_at(a, job->next_on_object)->previous_on_object = job->previous_on_object;
  if (job->previous_on_object) {
    job_at(a, job->previous_on_object)->next_on_object = job->next_on_object;
  } else if (job->object && ref_at(a, job->object)->jobs == job_id(a, job)) {
    ref_at(a, job->object)->jobs = job->next_on_object;
  }
  release_ref(a, job->object);
  job->object = job->previous_on_object = job->next_on_object = 0;
  UNROLLED for (int i = 0; i < HOST_VALUES; i++) {
    release_ref(a, job->refs[i]);
    job->refs[i] = 0;
  }
}

void sp_free_job(Animator *a, Job *job) {
  assert(job->verb && !job->active && !job->pins);
  sp_strip_job(a, job);
  job->verb = 0;
  give_back(&a->jobs, job_id(a, job), &job->next);
}
