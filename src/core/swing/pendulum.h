// A pendulum's state and its step, for the single object and the batch.
//   angle'' = -stiffness * angle - (gravity / length) * sin(angle) - damping * angle'
#ifndef SP_PENDULUM_H
#define SP_PENDULUM_H

#include "../spring/smoothing.h"
#include "swing.h"

typedef struct {
  Swing swing;
  BaseAxis length; // reeling is a glide too
  real gravity;
  real down; // the y of the unit vector that points down
  real smoothing;
  PinFilter filter[2]; // of the pivot
} PendulumRecord;

// From the pivot to the bob, for a rod of length 1. The bob moves along (-y, x) of it.
typedef struct {
  real x, y;
} Rod;

INLINE Rod rod_of(const PendulumRecord *pendulum) {
  const Rotation rotation = rotation_by(pendulum->swing.motion.offset);
  return (Rod){-pendulum->down * rotation.sin, pendulum->down * rotation.cos};
}

// Adds what is across the rod of a velocity.
INLINE void push_bob(PendulumRecord *pendulum, real vx, real vy) {
  const Rod rod = rod_of(pendulum);
  pendulum->swing.motion.velocity += (vy * rod.x - vx * rod.y) / pendulum->length.at;
}

// The bob's x and y, and the angle.
INLINE void pendulum_record(const PendulumRecord *pendulum, real *numbers) {
  const Rod rod = rod_of(pendulum);
  numbers[0] = pendulum->swing.base[0].at + rod.x * pendulum->length.at;
  numbers[1] = pendulum->swing.base[1].at + rod.y * pendulum->length.at;
  numbers[2] = pendulum->swing.motion.offset;
}

constexpr int TAYLOR_ORDER = 7;
constexpr int MAX_SUBSTEPS = 1 << 14;

// The most that the phase advances in one substep.
constexpr double SUBSTEP_PHASE = 0.25;

// A bound on how fast the phase advances, squared.
INLINE real squared_rate(Motion motion, Tuning tuning, real pull) {
  return energy_of(motion, tuning.stiffness) +
         4 * (pull + tuning.stiffness + tuning.damping * tuning.damping);
}

// A Taylor series in time. The terms of sin and cos follow from sin' = angle' cos and
// cos' = -angle' sin, so one sine serves where Runge-Kutta of half the order takes four.
INLINE Motion taylor_series(Motion from, const Tuning *tuning, real pull, real dt) {
  const Rotation rotation = rotation_by(from.offset);
  real speed[TAYLOR_ORDER + 1] = {from.velocity};
  real sine[TAYLOR_ORDER + 1] = {rotation.sin}, cosine[TAYLOR_ORDER + 1] = {rotation.cos};
  real angle = from.offset;
  Motion change = {splat(0), splat(0)};
  UNROLLED for (int n = 0; n < TAYLOR_ORDER; n++) {
    const real scale = n == 0 ? dt : dt * (1.0 / (n + 1));
    real sine_sum = speed[0] * cosine[n], cosine_sum = speed[0] * sine[n];
    UNROLLED for (int j = 1; j <= n; j++) {
      sine_sum += speed[j] * cosine[n - j];
      cosine_sum += speed[j] * sine[n - j];
    }
    real force = -pull * sine[n];
    if (tuning) force -= tuning->stiffness * angle + tuning->damping * speed[n];
    speed[n + 1] = scale * force;
    sine[n + 1] = scale * sine_sum;
    cosine[n + 1] = -scale * cosine_sum;
    angle = scale * speed[n];
    change.offset += angle;
    change.velocity += speed[n + 1];
  }
  change.offset += dt * (1.0 / (TAYLOR_ORDER + 1)) * speed[TAYLOR_ORDER];
  return (Motion){from.offset + change.offset, from.velocity + change.velocity};
}

// Leaving out terms that are zero changes no bit.
INLINE Motion taylor_step(Motion from, Tuning tuning, real pull, real dt) {
  const bool free = all(equal(tuning.stiffness + tuning.damping, 0));
  return free ? taylor_series(from, nullptr, pull, dt) : taylor_series(from, &tuning, pull, dt);
}

// Motion too fast for `budget` substeps runs slow, which keeps it stable and the work bounded.
NOINLINE Motion taylor_substeps(Motion motion, Tuning tuning, real pull, real dt, real budget,
                                mask divided) {
  const real rate = sqrt(squared_rate(motion, tuning, pull));
  real left = select(divided, min(whole_below(rate * dt / SUBSTEP_PHASE) + 1, budget), 1);
  const real substep = select(divided, min(dt / left, SUBSTEP_PHASE / rate), dt);
  for (; any(less(0, left)); left -= 1) {
    motion = select_motion(less(0, left), taylor_step(motion, tuning, pull, substep), motion);
  }
  return motion;
}

// Without a stiffness, every whole turn is as good as 0.
INLINE real home_of(real angle, real stiffness) {
  if (all(less(fabs(angle), 3))) return splat(0);
  return select(less(0, stiffness), 0, TAU * nearest_whole(angle * (1 / TAU)));
}

INLINE Motion fall(Motion motion, Tuning tuning, real pull, real dt, real budget) {
  const real start = home_of(motion.offset, tuning.stiffness);
  motion.offset -= start;
  const mask divided =
      less(SUBSTEP_PHASE * SUBSTEP_PHASE, squared_rate(motion, tuning, pull) * (dt * dt)) &
      less(0, pull);
  motion = UNLIKELY(any(divided)) ? taylor_substeps(motion, tuning, pull, dt, budget, divided)
                                  : taylor_step(motion, tuning, pull, dt);
  motion.offset += start;

  const real home = home_of(motion.offset, tuning.stiffness), stiffness = tuning.stiffness + pull;
  const real energy = energy_of((Motion){motion.offset - home, motion.velocity}, stiffness);
  const mask moves = keeps_moving(energy, rest_energy(stiffness, splat(0), tuning.precision));
  return all(moves) ? motion : select_motion(moves, motion, (Motion){home, splat(0)});
}

// Swings at its present length. The transition is for lanes without gravity, which are springs.
INLINE Motion swing_for(const PendulumRecord *pendulum, Transition transition, real budget) {
  const Swing *swing = &pendulum->swing;
  const mask heavy = less(0, pendulum->gravity);
  if (!any(heavy)) return oscillate(swing->motion, swing->tuning, transition);
  const real pull = pendulum->gravity / pendulum->length.at;
  const Motion fallen = fall(swing->motion, swing->tuning, pull, min(transition.dt, 1), budget);
  if (all(heavy)) return fallen;
  return select_motion(heavy, fallen, oscillate(swing->motion, swing->tuning, transition));
}

// Keeps the angular momentum.
INLINE void resize_rod(PendulumRecord *pendulum, mask chosen, real length) {
  const real ratio = pendulum->length.at / length;
  real *velocity = &pendulum->swing.motion.velocity;
  *velocity = select(chosen, clamp(*velocity * ratio * ratio, -1e50, 1e50), *velocity);
  pendulum->length.at = select(chosen, length, pendulum->length.at);
}

// Swings in short pieces, each at the length that the rod has half way through it.
NOINLINE void reel(PendulumRecord *pendulum, mask reels, real dt) {
  const real from = pendulum->length.at, to = pendulum->length.next;
  const real time = select(less(0, pendulum->gravity), min(dt, 1), dt);
  const real wanted = max(time * 960, 128 * fabs(to - from) / min(from, to));
  const real pieces =
      select(reels & equal(pendulum->swing.tuning.euler, 0), min(whole_below(wanted) + 1, 1024), 1);
  const Transition transition = transition_for(pendulum->swing.tuning, time / pieces);
  const real budget = whole_below(MAX_SUBSTEPS / pieces);
  for (real done = splat(0); any(less(done, pieces)); done += 1) {
    const mask active = less(done, pieces);
    resize_rod(pendulum, active & reels, from + (to - from) * ((done + 0.5) / pieces));
    pendulum->swing.motion =
        select_motion(active, swing_for(pendulum, transition, budget), pendulum->swing.motion);
  }
  resize_rod(pendulum, reels, to);
}

// As the bob feels it, which lags.
INLINE mask pivot_moves(const PendulumRecord *pendulum) {
  return base_moves(&pendulum->swing, 2) | filter_moves(pendulum->filter[0]) |
         filter_moves(pendulum->filter[1]);
}

INLINE mask pendulum_glides(const PendulumRecord *pendulum) {
  return pivot_moves(pendulum) | differ(pendulum->length.next, pendulum->length.at) |
         differ(pendulum->length.velocity, 0);
}

// Takes the pivot through a step. The bob feels the change in its mean velocity as an impulse.
NOINLINE void glide_pivot(PendulumRecord *pendulum, const FilterTransition *transition, real dt) {
  Swing *swing = &pendulum->swing;
  const mask jolted = pivot_moves(pendulum);
  const real before = swing->motion.velocity;
  real change[2];
  UNROLLED for (int a = 0; a < 2; a++) {
    const real velocity = glide_velocity(swing->base[a], dt);
    const real felt = advance_filter(&pendulum->filter[a], *transition, velocity);
    snap_filter(&pendulum->filter[a], pendulum->smoothing, velocity, pendulum->length.at);
    change[a] = finish_glide(&swing->base[a], clamp(felt, -LARGEST, LARGEST));
  }
  push_bob(pendulum, -change[0], -change[1]);
  swing->motion.velocity = select(jolted, swing->motion.velocity, before);
}

// The swing of a pendulum whose length may glide, or have just done so.
NOINLINE void swing_and_reel(PendulumRecord *pendulum, Transition transition) {
  Swing *swing = &pendulum->swing;
  BaseAxis length = pendulum->length;
  const mask reels = differ(length.next, length.at);
  if (any(reels)) {
    reel(pendulum, reels, transition.dt);
  } else {
    swing->motion = swing_for(pendulum, transition, splat(MAX_SUBSTEPS));
  }
  glide_base(&length, transition.dt);
  pendulum->length = length;
}

INLINE mask pendulum_swings(const PendulumRecord *pendulum) {
  const Swing *swing = &pendulum->swing;
  const mask turning = differ(swing->motion.velocity, 0);
  if (all(turning)) return turning;
  const real home = home_of(swing->motion.offset, swing->tuning.stiffness);
  return in_motion((Motion){swing->motion.offset - home, swing->motion.velocity},
                   swing->tuning.stiffness + pendulum->gravity);
}

// The undamped period at the present energy; infinite if it does not repeat.
double sp_pendulum_period(double stiffness, double pull, double angle, double velocity);

#endif
