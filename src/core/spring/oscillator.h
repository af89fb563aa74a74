// The damped oscillator, x'' = -stiffness * x - damping * x', behind every kind of spring.
#ifndef SP_OSCILLATOR_H
#define SP_OSCILLATOR_H

#include "../math/elementary.h"

typedef struct {
  real stiffness, damping; // for a unit mass: omega^2 and 2 zeta omega
  real precision;
  real euler; // 1 for the per-frame recurrence
} Tuning;

// Keeping the offset, not the value, lets it shrink to nothing beside a target of any size.
typedef struct {
  real offset, velocity;
} Motion;

INLINE Motion pick_motion(mask chosen, Motion a, Motion b) {
  return (Motion){pick(chosen, a.offset, b.offset), pick(chosen, a.velocity, b.velocity)};
}

// A step is linear: `xv` is the offset that a unit of velocity leads to, and so on.
typedef struct {
  real xx, xv, vx, vv;
} Transition;

INLINE Motion transit(Transition t, Motion m) {
  return (Motion){t.xx * m.offset + t.xv * m.velocity, t.vx * m.offset + t.vv * m.velocity};
}

INLINE Transition pick_transition(mask chosen, Transition a, Transition b) {
  return (Transition){pick(chosen, a.xx, b.xx), pick(chosen, a.xv, b.xv), pick(chosen, a.vx, b.vx),
                      pick(chosen, a.vv, b.vv)};
}

// With time in steps, the roots are -half +- sqrt(spread), and the matrix exponential is
//   e^-half * (cosh(sqrt spread) * I + sinh(sqrt spread) / sqrt spread * (A + half * I)).
// Both functions are power series in `spread`, so critical damping is no special case.
// This is that matrix, with only its diagonal and, in `xv`, the factor of A filled in.
INLINE Transition from_parts(real half, real even, real odd) {
  return (Transition){even + half * odd, odd, .vv = even - half * odd};
}

// For the lanes whose step is beyond the short series.
APART Transition long_step(real pull, real half, real spread) {
  const real decay = exponential(-half), gap = root(magnitude(spread));
  const mask rings = less(spread, -1), creeps = less(1, spread);
  Transition t = {0};
  if (!all(rings | creeps))
    t = from_parts(half, decay * even_series(spread, 9), decay * odd_series(spread, 9));
  if (any(rings)) {
    const Turn turn = turn_by(gap);
    t = pick_transition(rings, from_parts(half, decay * turn.cos, decay * turn.sin / gap), t);
  }
  if (any(creeps)) {
    // The slow root comes from the product of the two, since their difference would cancel.
    const real slow_rate = pull / (half + gap);
    const real slow = exponential(-slow_rate), fast = exponential(-(half + gap));
    const real odd = (slow - fast) / (2 * gap);
    t = pick_transition(creeps,
                        (Transition){slow + slow_rate * odd, odd, .vv = fast - slow_rate * odd}, t);
  }
  return t;
}

INLINE Transition exact_transition(real stiffness, real damping, real dt) {
  const real pull = stiffness * (dt * dt), half = damping * (0.5 * dt);
  const real spread = half * half - pull;
  const mask beyond = less(0.4, most(magnitude(spread), half));
  Transition t;
  if (RARELY(all(beyond))) {
    t = long_step(pull, half, spread);
  } else {
    const real decay = polynomial(-half, TAYLOR, 1, 14);
    t = from_parts(half, decay * even_series(spread, 8), decay * odd_series(spread, 8));
    if (RARELY(any(beyond))) t = pick_transition(beyond, long_step(pull, half, spread), t);
  }
  const real xv = t.xv * dt;
  return (Transition){pick(equal(stiffness, 0), 1, t.xx), xv, -stiffness * xv, t.vv};
}

// x += v dt; v -= stiffness x dt; v *= 1 - damping dt. An unstable step is halved until its parts
// are well inside the stable region; a million parts are as good as the exact law, their limit.
APART Transition euler_transition(real stiffness, real damping, real dt) {
  const real whole_dt = dt;
  const real whole_kept = 1 - damping * dt;
  mask divide =
      at_most(whole_kept, 0) | at_most(2 * (1 + whole_kept), whole_kept * (stiffness * dt * dt));
  real halvings = splat(0);
  for (int i = 0; i < 20 && any(divide); i++) {
    dt = pick(divide, 0.5 * dt, dt);
    halvings += pick(divide, 1, 0);
    divide = divide & (less(0.5, damping * dt) | less(1, stiffness * dt * dt));
  }
  const real kept = 1 - damping * dt, vx = -stiffness * dt * kept;
  Transition t = {splat(1), dt, vx, kept + vx * dt};
  for (; any(less(0, halvings)); halvings -= 1) {
    const Motion x = transit(t, (Motion){t.xx, t.vx}), v = transit(t, (Motion){t.xv, t.vv});
    t = pick_transition(less(0, halvings), (Transition){x.offset, v.offset, x.velocity, v.velocity},
                        t);
  }
  return any(divide) ? pick_transition(divide, exact_transition(stiffness, damping, whole_dt), t)
                     : t;
}

INLINE Transition transition(Tuning tuning, real dt) {
  const Transition exact = exact_transition(tuning.stiffness, tuning.damping, dt);
  const mask euler = equal(tuning.euler, 1);
  if (!RARELY(any(euler))) return exact;
  return pick_transition(euler, euler_transition(tuning.stiffness, tuning.damping, dt), exact);
}

// Motion is at rest once stiffness * x^2 + v^2 is below this. A fling has v / damping left to go.
// The floors keep a precision of 0 clear of subnormal numbers, which are slow.
INLINE real rest_energy(real stiffness, real damping, real precision) {
  const real rate_squared = pick(less(0, stiffness), stiffness, damping * damping);
  const real distance = most(precision, 1e-100);
  return most(rate_squared * distance * distance, 1e-280);
}

INLINE real energy_of(Motion m, real stiffness) {
  return stiffness * m.offset * m.offset + m.velocity * m.velocity;
}

// Retuning in time with the swing pumps energy in without end; the upper bound keeps it finite.
INLINE mask keeps_moving(real energy, real threshold) {
  return at_most(threshold, energy) & at_most(energy, 1e200);
}

INLINE Motion come_to_rest(Motion m, real stiffness, real damping, real threshold) {
  const real energy = energy_of(m, stiffness);
  const mask moves = keeps_moving(energy, threshold);
  if (!RARELY(!all(moves))) return m;
  const real coast = pick(less(energy, threshold) & less(0, damping), m.velocity / damping, 0);
  const real end = pick(less(0, stiffness), 0, m.offset + coast);
  return (Motion){pick(moves, m.offset, end), pick(moves, m.velocity, 0)};
}

INLINE mask in_motion(Motion m, real stiffness) {
  return differ(m.velocity, 0) | (differ(m.offset, 0) & less(0, stiffness));
}

// All that a step of one length needs. Frames repeat and tunings are shared, so it is kept.
typedef struct {
  real dt;
  Transition transition;
  real rest_energy;
} Stride;

INLINE Stride stride_for(Tuning tuning, real dt) {
  return (Stride){dt, transition(tuning, dt),
                  rest_energy(tuning.stiffness, tuning.damping, tuning.precision)};
}

INLINE Motion oscillate(Motion m, Tuning tuning, Stride stride) {
  return come_to_rest(transit(stride.transition, m), tuning.stiffness, tuning.damping,
                      stride.rest_energy);
}

// (1 - xx) / (stiffness * dt^2), without the cancellation of a weak pull or a short step.
INLINE real pull_response(real pull, real drag, real xx) {
  real response = (1 - xx) / pull;
  const real spread = 0.25 * drag * drag - pull;
  const mask creeps = less(1, spread), weak = less(pull, 1e-4) & invert(creeps);
  if (any(creeps)) {
    const real gap = root(magnitude(spread)), fast = 0.5 * drag + gap;
    const real slow = most(pull / fast, 1e-100);
    const real mean = exponential_minus_one(-fast) / fast - exponential_minus_one(-slow) / slow;
    response = pick(creeps, mean / (2 * gap), response);
  }
  if (any(weak)) {
    // Horner's rule on the sum of A^n / (n + 1)!, kept as p * I + q * A.
    real p = splat(0), q = splat(0);
    for (size_t n = LENGTH(TAYLOR) - 1; n > 0; n--) {
      const real next = TAYLOR[n] - pull * q;
      q = p - drag * q;
      p = next;
    }
    response = pick(weak, q, response);
  }
  return response;
}

// What a step adds when the target, instead of jumping by one at its start, glides over it.
// The recurrence only knows where the target is on each frame, so for it there is no difference.
APART Motion glide_response(Tuning tuning, Stride stride) {
  const Transition t = stride.transition;
  const real dt = stride.dt, drag = tuning.damping * dt;
  const real response = pull_response(tuning.stiffness * dt * dt, drag, t.xx);
  const mask exact = equal(tuning.euler, 0) & less(0, tuning.stiffness);
  return (Motion){pick(exact, t.xx - (drag * response + t.xv / dt), 0),
                  pick(exact, t.vx + tuning.stiffness * dt * response, 0)};
}

#endif
