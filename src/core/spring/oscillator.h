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

INLINE Motion select_motion(mask chosen, Motion a, Motion b) {
  return (Motion){select(chosen, a.offset, b.offset), select(chosen, a.velocity, b.velocity)};
}

// A step is linear: `xv` is the offset that a unit of velocity leads to, and so on.
typedef struct {
  real xx, xv, vx, vv;
} Matrix2;

INLINE Motion apply_matrix(Matrix2 t, Motion m) {
  return (Motion){t.xx * m.offset + t.xv * m.velocity, t.vx * m.offset + t.vv * m.velocity};
}

INLINE Matrix2 select_matrix(mask chosen, Matrix2 a, Matrix2 b) {
  return (Matrix2){select(chosen, a.xx, b.xx), select(chosen, a.xv, b.xv),
                   select(chosen, a.vx, b.vx), select(chosen, a.vv, b.vv)};
}

// With time in steps, the roots are -half +- sqrt(spread), and the matrix exponential is
//   e^-half * (cosh(sqrt spread) * I + sinh(sqrt spread) / sqrt spread * (A + half * I)).
// Both functions are power series in `spread`, so critical damping is no special case.
// This is that matrix, with only its diagonal and, in `xv`, the factor of A filled in.
INLINE Matrix2 from_parts(real half, real even, real odd) {
  return (Matrix2){even + half * odd, odd, .vv = even - half * odd};
}

// For the lanes whose step is beyond the short series.
NOINLINE Matrix2 long_step(real pull, real half, real spread) {
  const real decay = exponential(-half), gap = sqrt(fabs(spread));
  const mask rings = less(spread, -1), creeps = less(1, spread);
  Matrix2 t = {};
  if (!all(rings | creeps))
    t = from_parts(half, decay * even_series(spread, 9), decay * odd_series(spread, 9));
  if (any(rings)) {
    const Rotation rotation = rotation_by(gap);
    t = select_matrix(rings, from_parts(half, decay * rotation.cos, decay * rotation.sin / gap), t);
  }
  if (any(creeps)) {
    // The slow root comes from the product of the two, since their difference would cancel.
    const real slow_rate = pull / (half + gap);
    const real slow = exponential(-slow_rate), fast = exponential(-(half + gap));
    const real odd = (slow - fast) / (2 * gap);
    t = select_matrix(creeps, (Matrix2){slow + slow_rate * odd, odd, .vv = fast - slow_rate * odd},
                      t);
  }
  return t;
}

INLINE Matrix2 exact_matrix(real stiffness, real damping, real dt) {
  const real pull = stiffness * (dt * dt), half = damping * (0.5 * dt);
  const real spread = half * half - pull;
  const mask beyond = less(0.4, max(fabs(spread), half));
  Matrix2 t;
  if (UNLIKELY(all(beyond))) {
    t = long_step(pull, half, spread);
  } else {
    const real decay = polynomial(-half, TAYLOR, 1, 14);
    t = from_parts(half, decay * even_series(spread, 8), decay * odd_series(spread, 8));
    if (UNLIKELY(any(beyond))) t = select_matrix(beyond, long_step(pull, half, spread), t);
  }
  const real xv = t.xv * dt;
  return (Matrix2){select(equal(stiffness, 0), 1, t.xx), xv, -stiffness * xv, t.vv};
}

// x += v dt; v -= stiffness x dt; v *= 1 - damping dt. An unstable step is halved until its parts
// are well inside the stable region; a million parts are as good as the exact law, their limit.
NOINLINE Matrix2 euler_matrix(real stiffness, real damping, real dt) {
  const real whole_dt = dt;
  const real whole_kept = 1 - damping * dt;
  mask divide =
      at_most(whole_kept, 0) | at_most(2 * (1 + whole_kept), whole_kept * (stiffness * dt * dt));
  real halvings = splat(0);
  for (int i = 0; i < 20 && any(divide); i++) {
    dt = select(divide, 0.5 * dt, dt);
    halvings += select(divide, 1, 0);
    divide = divide & (less(0.5, damping * dt) | less(1, stiffness * dt * dt));
  }
  const real kept = 1 - damping * dt, vx = -stiffness * dt * kept;
  Matrix2 t = {splat(1), dt, vx, kept + vx * dt};
  for (; any(less(0, halvings)); halvings -= 1) {
    const Motion x = apply_matrix(t, (Motion){t.xx, t.vx}),
                 v = apply_matrix(t, (Motion){t.xv, t.vv});
    t = select_matrix(less(0, halvings), (Matrix2){x.offset, v.offset, x.velocity, v.velocity}, t);
  }
  return any(divide) ? select_matrix(divide, exact_matrix(stiffness, damping, whole_dt), t) : t;
}

INLINE Matrix2 transition_matrix(Tuning tuning, real dt) {
  const Matrix2 exact = exact_matrix(tuning.stiffness, tuning.damping, dt);
  const mask euler = equal(tuning.euler, 1);
  if (!UNLIKELY(any(euler))) return exact;
  return select_matrix(euler, euler_matrix(tuning.stiffness, tuning.damping, dt), exact);
}

// Motion is at rest once stiffness * x^2 + v^2 is below this. A fling has v / damping left to go.
// The floors keep a precision of 0 clear of subnormal numbers, which are slow.
INLINE real rest_energy(real stiffness, real damping, real precision) {
  const real rate_squared = select(less(0, stiffness), stiffness, damping * damping);
  const real distance = max(precision, 1e-100);
  return max(rate_squared * distance * distance, 1e-280);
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
  if (!UNLIKELY(!all(moves))) return m;
  const real coast = select(less(energy, threshold) & less(0, damping), m.velocity / damping, 0);
  const real end = select(less(0, stiffness), 0, m.offset + coast);
  return (Motion){select(moves, m.offset, end), select(moves, m.velocity, 0)};
}

INLINE mask in_motion(Motion m, real stiffness) {
  return differ(m.velocity, 0) | (differ(m.offset, 0) & less(0, stiffness));
}

// All that a step of one length needs. Frames repeat and tunings are shared, so it is kept.
typedef struct {
  real dt;
  Matrix2 matrix;
  real rest_energy;
} Transition;

// A transition, and the tuning that it is for.
typedef struct {
  Tuning tuning;
  Transition transition;
} TransitionMemo;

INLINE Transition transition_for(Tuning tuning, real dt) {
  return (Transition){dt, transition_matrix(tuning, dt),
                      rest_energy(tuning.stiffness, tuning.damping, tuning.precision)};
}

INLINE Motion oscillate(Motion m, Tuning tuning, Transition transition) {
  return come_to_rest(apply_matrix(transition.matrix, m), tuning.stiffness, tuning.damping,
                      transition.rest_energy);
}

// (1 - xx) / (stiffness * dt^2), without the cancellation of a weak pull or a short step.
INLINE real pull_response(real pull, real drag, real xx) {
  real response = (1 - xx) / pull;
  const real spread = 0.25 * drag * drag - pull;
  const mask creeps = less(1, spread), weak = less(pull, 1e-4) & invert(creeps);
  if (any(creeps)) {
    const real gap = sqrt(fabs(spread)), fast = 0.5 * drag + gap;
    const real slow = max(pull / fast, 1e-100);
    const real mean = exponential_minus_one(-fast) / fast - exponential_minus_one(-slow) / slow;
    response = select(creeps, mean / (2 * gap), response);
  }
  if (any(weak)) {
    // Horner's rule on the sum of A^n / (n + 1)!, kept as p * I + q * A.
    real p = splat(0), q = splat(0);
    for (size_t n = LENGTH(TAYLOR) - 1; n > 0; n--) {
      const real next = TAYLOR[n] - pull * q;
      q = p - drag * q;
      p = next;
    }
    response = select(weak, q, response);
  }
  return response;
}

// What a step adds when the target, instead of jumping by one at its start, glides over it.
// The recurrence only knows where the target is on each frame, so for it there is no difference.
NOINLINE Motion glide_response(Tuning tuning, Transition transition) {
  const Matrix2 t = transition.matrix;
  const real dt = transition.dt, drag = tuning.damping * dt;
  const real response = pull_response(tuning.stiffness * dt * dt, drag, t.xx);
  const mask exact = equal(tuning.euler, 0) & less(0, tuning.stiffness);
  return (Motion){select(exact, t.xx - (drag * response + t.xv / dt), 0),
                  select(exact, t.vx + tuning.stiffness * dt * response, 0)};
}

// A step over which the target glides by so much. The offset is from where it arrives.
INLINE Motion glide_along(Motion motion, real glide, Tuning tuning, Transition transition) {
  Motion next = apply_matrix(transition.matrix, motion);
  const mask glides = differ(glide, 0);
  if (UNLIKELY(any(glides))) {
    const Motion response = glide_response(tuning, transition);
    next.offset = select(glides, next.offset + glide * response.offset, next.offset);
    next.velocity = select(glides, next.velocity + glide * response.velocity, next.velocity);
  }
  return next;
}

INLINE Motion advance_gliding(Motion motion, real glide, Tuning tuning, Transition transition) {
  return come_to_rest(glide_along(motion, glide, tuning, transition), tuning.stiffness,
                      tuning.damping, transition.rest_energy);
}

#endif
