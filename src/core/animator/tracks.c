// Keeps each field's track, and what the host has written, in line with its parts.
#include "animator.h"

INLINE Place *places_of(const Animator *a) { return RECORDS(a, Place, BLOCK_PLACES); }

static void add_track(Animator *a, AnimatedField *field) {
  field->moves = true;
  field->slot = a->timeline.track_count++;
  TRACK(tracks_of(a), field, field->slot) = field_id(a, field);
  values_of(a)[field->slot] = field->echo;
  places_of(a)[field->slot] = field->place;
}

static void set_place(Animator *a, const AnimatedField *field, bool by_task) {
  Place *place = &places_of(a)[field->slot];
  a->proxied_count += by_task - (place->holder == 0);
  place->holder = by_task ? 0 : field->place.holder;
}

// The last track moves into its slot.
static void remove_track(Animator *a, AnimatedField *field) {
  Tracks *tracks = tracks_of(a);
  const int slot = field->slot, last = --a->timeline.track_count;
  set_place(a, field, false);
  field->moves = false;
  UNROLLED for (size_t i = 0; i < LENGTH(tracks->columns); i++) TRACK(tracks, columns[i], slot) =
      TRACK(tracks, columns[i], last);
  TRACK(tracks, law, slot) = TRACK(tracks, law, last);
  TRACK(tracks, law, last) = LAW_NONE;
  TRACK(tracks, field, slot) = TRACK(tracks, field, last);
  values_of(a)[slot] = values_of(a)[last];
  places_of(a)[slot] = places_of(a)[last];
  field_at(a, TRACK(tracks, field, slot))->slot = slot;
}

// What the field holds, unless the game has changed it.
static double held_by(const Animator *a, const AnimatedField *field) {
  return field->moves && !field->proxied && !field->dirty ? values_of(a)[field->slot] : field->echo;
}

void sp_mark_dirty(Animator *a, AnimatedField *field) {
  if (field->dirty) return;
  field->echo = held_by(a, field);
  field->dirty = true;
  field->next_dirty = a->timeline.dirty;
  a->timeline.dirty = field_id(a, field);
}

static bool is_running_kick(const Animator *a, const Part *part) {
  return part->state == RUNNING && job_of(a, part)->verb == VERB_KICK;
}

static double add_kicks(Animator *a, AnimatedField *field, double base) {
  double value = base, low = -INFINITY, high = INFINITY;
  EACH(a, part, part, field->parts, next_on_field) {
    if (!is_running_kick(a, part)) continue;
    unschedule(a, &part->event);
    value += sp_catch_up(a, part, -1);
    low = max(low, job_of(a, part)->setting.min);
    high = min(high, job_of(a, part)->setting.max);
  }
  return clamp(value, min(low, base), max(high, base));
}

void sp_refresh(Animator *a, AnimatedField *field, Showing showing) {
  bool kicked = false;
  if (field->busy > (field->lead != 0)) {
    EACH(a, part, part, field->parts, next_on_field) kicked |= is_running_kick(a, part);
  }
  double value = field->base;
  if (field->lead || kicked) {
    if (!field->moves) add_track(a, field);
    set_place(a, field, field->proxied);
    TRACK(tracks_of(a), law, field->slot) = LAW_OTHER;
    if (field->lead) {
      Part *lead = part_at(a, field->lead);
      unschedule(a, &lead->event);
      value = sp_catch_up(a, lead, kicked ? -1 : field->slot);
    }
    if (kicked) value = add_kicks(a, field, value);
  }
  assert(field->moves);
  double *shown = &values_of(a)[field->slot];
  if (showing == REWRITE || (showing == SHOW && value != *shown)) {
    sp_mark_dirty(a, field);
  }
  if (showing != KEEP_SHOWN) *shown = value;
  if (!field->lead && !kicked) remove_track(a, field);
}

static bool is_watched(const Animator *a, const AnimatedField *field) {
  EACH(a, part, part, field->parts, next_on_field) {
    if (!is_anonymous(job_of(a, part))) return true;
  }
  return false;
}

// The kernel has flagged a plain spring or tween for its end, or for that of a pass.
static bool has_ended(const Animator *a, const AnimatedField *field) {
  const double law = TRACK(tracks_of(a), law, field->slot);
  if (law <= 0) return law == LAW_SPRING;
  const Part *lead = part_at(a, field->lead);
  return sp_end_of_tween(job_of(a, lead), lead->start) <= a->clock;
}

// The watched go first, since only then is it known whether any callback is due. If none is, the
// others that have ended need no event, and are listed in place of the flagged.
void sp_refresh_flagged(Animator *a, Showing showing) {
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < a->flagged_count; i++) {
      const int id = TRACK(tracks_of(a), flagged, i);
      AnimatedField *field = field_at(a, id);
      if (!field->moves || is_watched(a, field) != (round == 0)) continue;
      if (a->unordered && has_ended(a, field)) {
        TRACK(tracks_of(a), flagged, a->ended_count) = id;
        a->ended_count++;
        if (showing == WITH_ALL)
          values_of(a)[field->slot] = sp_final_value(a, part_at(a, field->lead)).number;
      } else {
        sp_refresh(a, field, showing);
      }
    }
    a->unordered = round == 0 && !sp_due_event(a);
  }
  a->flagged_count = 0;
}

INLINE void prefetch(const void *record, size_t size) {
  UNROLLED for (size_t at = 0; at < size + 63; at += 64)
      __builtin_prefetch((const char *)record + (at < size ? at : size - 1));
}

// It is the first to visit records that have lain unused since their call, so it fetches them
// whole.
bool sp_flagged_need_host(const Animator *a) {
  bool needed = false;
  for (int i = 0; i < a->flagged_count; i++) {
    const AnimatedField *field = field_at(a, TRACK(tracks_of(a), flagged, i));
    if (!field->lead) continue;
    const Part *lead = part_at(a, field->lead);
    prefetch(field, sizeof *field);
    prefetch(lead, sizeof *lead);
    prefetch(job_of(a, lead), sizeof(Job));
    __builtin_prefetch(ref_at(a, field->place.holder));
    needed |= job_of(a, lead)->refs[EASE] != 0;
  }
  return needed;
}

static bool is_as_written(double seen, double held) {
  return seen == held || (fabs(held) <= FLT_MAX && seen == (float)held);
}

static bool is_rounded(double seen, double held) {
  return fabs(seen - held) < 1 && seen == nearest_whole(seen);
}

static bool keeps_rounding(const Animator *a, const AnimatedField *field) {
  return field->rounded_in && field->rounded_in + 1 >= a->step;
}

// A whole number beside ours may be a reset, or the game's rounding. It is that if it comes again.
static bool was_written(const Animator *a, AnimatedField *field, double seen) {
  const double held = held_by(a, field);
  if (is_as_written(seen, held)) {
    if (seen == nearest_whole(seen) && keeps_rounding(a, field)) field->rounded_in = a->step;
    return false;
  }
  if (field->proxied || !is_rounded(seen, held)) return true;
  const bool again = keeps_rounding(a, field);
  field->rounded_in = a->step;
  return !again;
}

bool sp_adopt_reading(Animator *a, AnimatedField *field, Reading seen) {
  if (field->dirty || field->writing) return false;
  const bool written = field->moves && was_written(a, field, seen.number);
  if (written) values_of(a)[field->slot] = seen.number;
  if (!field->moves) {
    field->base = seen.number;
    field->integer = seen.integer;
  }
  field->echo = seen.number;
  if (field->moves && field->proxied != seen.proxied) set_place(a, field, seen.proxied);
  field->proxied = seen.proxied;
  return written;
}

bool sp_timeline_overwritten(const Timeline *timeline, const Task *task, double number) {
  const Animator *a = (const Animator *)timeline;
  const AnimatedField *field = field_at(a, task->id);
  if (is_as_written(number, field->echo)) return false;
  return !((field->unkicked || keeps_rounding(a, field)) && is_rounded(number, field->echo));
}

void sp_timeline_written(Timeline *timeline, const Task *task, double number) {
  Animator *a = (Animator *)timeline;
  AnimatedField *field = field_at(a, task->id);
  field->echo = number;
  field->writing = false;
  if (!field->dirty) field->guarded = field->unkicked = false;
  sp_release_field(a, field);
}

void sp_timeline_rewrite(Timeline *timeline) {
  Animator *a = (Animator *)timeline;
  for (int slot = 0; slot < a->timeline.track_count; slot++)
    sp_mark_dirty(a, field_at(a, TRACK(tracks_of(a), field, slot)));
}
