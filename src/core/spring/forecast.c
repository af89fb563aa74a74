#include "forecast.h"

static double distance_at(Tuning tuning, Motion motion, double t) {
  return fabs(apply_matrix(exact_matrix(tuning.stiffness, tuning.damping, t), motion).offset);
}

// Negative when it rings, and then minus the square of its angular frequency.
static double spread_of(Tuning tuning) {
  return 0.25 * tuning.damping * tuning.damping - tuning.stiffness;
}

double sp_half_period(Tuning tuning) {
  return spread_of(tuning) < 0 ? PI / sqrt(-spread_of(tuning)) : INFINITY;
}

double sp_first_turn(Tuning tuning, Motion motion) {
  const double decay = 0.5 * tuning.damping, spread = spread_of(tuning), rate = sqrt(fabs(spread));
  const double v = motion.velocity, pull = tuning.stiffness * motion.offset;
  if (spread < 0) {
    const double sign = v < 0 ? -1 : 1;
    return angle_of(sign * (decay * v + pull), fabs(rate * v)) / rate;
  }
  const double fast = decay + rate, slow = tuning.stiffness / fast;
  const double t = rate == 0
                       ? v / (decay * v + pull)
                       : logarithm(max((pull + fast * v) / (pull + slow * v), 1)) / (2 * rate);
  return t > 0 && t < 1e140 ? t : 0;
}

double sp_unit_kick(Tuning tuning) {
  const Motion unit = {0, 1};
  return 1 / distance_at(tuning, unit, sp_first_turn(tuning, unit));
}

double sp_furthest(Tuning tuning, Motion motion) {
  if (tuning.stiffness == 0) return tuning.damping > 0 ? fabs(motion.velocity) / tuning.damping : 0;
  if (motion.velocity == 0) return fabs(motion.offset);
  return max(fabs(motion.offset), distance_at(tuning, motion, sp_first_turn(tuning, motion)));
}

// The last turning point outside the tolerance, or 0. After it the motion crosses inward once.
static double last_turn_outside(Tuning tuning, Motion motion, double tolerance) {
  const double first = sp_first_turn(tuning, motion), peak = distance_at(tuning, motion, first);
  if (peak <= tolerance) return 0;
  if (spread_of(tuning) >= 0) return first;
  if (tuning.damping == 0) return INFINITY;
  const double swing = sp_half_period(tuning);
  return first + swing * whole_below(logarithm(peak / tolerance) / (0.5 * tuning.damping * swing));
}

double sp_settle_time(Tuning tuning, Motion motion, double tolerance) {
  if (!in_motion(motion, tuning.stiffness)) return 0;
  if (tolerance == 0) return INFINITY;
  tolerance = max(tolerance, 1e-100);
  if (tuning.stiffness == 0) {
    if (tuning.damping == 0) return INFINITY;
    return logarithm(max(fabs(motion.velocity) / tuning.damping / tolerance, 1)) / tuning.damping;
  }
  double outside = last_turn_outside(tuning, motion, tolerance);
  if (outside > 1e100) return INFINITY;
  if (distance_at(tuning, motion, outside) <= tolerance) return outside;
  double span = 1 / sqrt(tuning.stiffness);
  while (distance_at(tuning, motion, outside + span) > tolerance) {
    outside += span;
    span *= 2;
    if (span > 1e100) return INFINITY;
  }
  for (int i = 0; i < 44; i++) {
    span *= 0.5;
    if (distance_at(tuning, motion, outside + span) > tolerance) outside += span;
  }
  return outside + span;
}

double sp_final_offset(Tuning tuning, Motion motion) {
  if (tuning.stiffness > 0) return 0;
  return motion.velocity == 0 ? motion.offset : motion.offset + motion.velocity / tuning.damping;
}
