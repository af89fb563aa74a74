// The kernel of an animator's tracks.
#include "../batch/columns.h"
#include "../spring/oscillator.h"
#include "curves.h"
#include "tracks.h"

#define LANES(column) (*lanes_at(group->column, lane))

// The matrix of the latest tuning, which neighbours mostly share.
typedef struct {
  real stiffness, damping;
  Matrix2 matrix;
} MatrixMemo;

// With a constant for `mixed`, a vector of nothing but springs selects nothing.
INLINE real among(mask springs, bool mixed, real fresh, real other) {
  if (mixed) return select(springs, fresh, other);
  return fresh;
}

INLINE mask step_spring_lanes(Tracks *group, size_t lane, Lanes *value, mask springs, bool mixed,
                              MatrixMemo *memo, double dt) {
  const real stiffness = among(springs, mixed, LANES(stiffness), memo->stiffness);
  const real damping = among(springs, mixed, LANES(damping), memo->damping);
  if (!all(equal(stiffness, memo->stiffness) & equal(damping, memo->damping)))
    *memo = (MatrixMemo){stiffness, damping, exact_matrix(stiffness, damping, splat(dt))};
  const Motion last = {LANES(offset), LANES(velocity)}, next = apply_matrix(memo->matrix, last);
  LANES(offset) = among(springs, mixed, next.offset, last.offset);
  LANES(velocity) = among(springs, mixed, next.velocity, last.velocity);
  *value = among(springs, mixed, LANES(target) + next.offset, *value);
  return springs & less(energy_of(next, stiffness), LANES(rest_energy));
}

INLINE real tween_lanes(Tracks *group, size_t lane, int curve, double clock) {
  const real progress = min(fabs((clock - LANES(pivot)) * LANES(rate)), 1);
  return LANES(from) + LANES(change) * ease(curve, progress);
}

INLINE mask step_mixed_lanes(Tracks *group, size_t lane, Lanes *value, MatrixMemo *memo,
                             double clock, double dt) {
  const real law = LANES(law);
  const mask springs = equal(law, LAW_SPRING), tweens = less(0, law);
  mask flagged = equal(law, LAW_OTHER) | (tweens & at_most(LANES(until), clock));
  if (any(springs)) flagged |= step_spring_lanes(group, lane, value, springs, true, memo, dt);
  for (unsigned rest = lane_bits(tweens); rest;) {
    const double curve = group->law[lane + (size_t)__builtin_ctz(rest)];
    const mask alike = equal(law, curve);
    *value = select(alike, tween_lanes(group, lane, (int)curve, clock), *value);
    rest &= ~lane_bits(alike);
  }
  return flagged;
}

int KERNEL(tracks)(Tracks *tracks, double *values, size_t count, double clock, double dt) {
  MatrixMemo memo = {.matrix = {splat(1), splat(dt), splat(0), splat(1)}};
  int flagged_count = 0;
  for (size_t i = 0; i < count; i += SP_LANES) {
    Tracks *group = &tracks[i / GROUP];
    const size_t lane = i % GROUP;
    Lanes *value = lanes_at(values, i);
    const double first = group->law[lane];
    const mask springs = equal(LANES(law), LAW_SPRING);
    mask flagged;
    if (all(springs)) {
      flagged = step_spring_lanes(group, lane, value, springs, false, &memo, dt);
    } else if (first > 0 && all(equal(LANES(law), first))) {
      *value = tween_lanes(group, lane, (int)first, clock);
      flagged = at_most(LANES(until), clock);
    } else {
      flagged = step_mixed_lanes(group, lane, value, &memo, clock, dt);
    }
    for (unsigned rest = lane_bits(flagged); UNLIKELY(rest); rest &= rest - 1, flagged_count++) {
      TRACK(tracks, flagged, flagged_count) = group->field[lane + (size_t)__builtin_ctz(rest)];
    }
  }
  return flagged_count;
}
