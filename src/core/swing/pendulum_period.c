// The period of a pendulum, from its energy.
#include "pendulum.h"

typedef struct {
  double stiffness, pull, energy;
} Well;

static double potential(Well well, double angle) {
  const double half_sine = rotation_by(0.5 * angle).sin;
  return 0.5 * well.stiffness * angle * angle + 2 * well.pull * half_sine * half_sine;
}

// The arithmetic-geometric mean of 1 and b, which is pi / 2 over the elliptic integral K.
static double mean_with_one(double b) {
  double a = 1;
  for (int i = 0; i < 16 && a - b > 1e-16 * a; i++) {
    const double next = 0.5 * (a + b);
    b = sqrt(a * b);
    a = next;
  }
  return a;
}

// `height` is the energy as a share of what it takes to stand upright.
static double free_period(Well well) {
  const double height = well.energy / (2 * well.pull);
  if (height == 1) return INFINITY;
  if (height < 1) return TAU / (sqrt(well.pull) * mean_with_one(sqrt(1 - height)));
  return TAU / (sqrt(2 * well.energy) * mean_with_one(sqrt(1 - 1 / height)));
}

// The first angle in that direction at which it runs out of energy. It passes wherever the spring
// leaves it enough to go over the top, and stops within a turn of anywhere else.
static double turning_point(Well well, double from, double direction) {
  const double clear = sqrt(max(2 * (well.energy - 2 * well.pull) / well.stiffness, 0));
  double inside = direction * from, span = TAU / 512;
  for (int i = 0; i < 1100; i++) {
    if (fabs(inside) < clear) inside = clear;
    if (potential(well, inside + span) > well.energy) break;
    inside += span;
  }
  for (int i = 0; i < 52; i++) {
    span *= 0.5;
    if (potential(well, inside + span) <= well.energy) inside += span;
  }
  return direction * inside;
}

// With angle = middle + half * sin(phase), the integrand of time is smooth and periodic, where
// the midpoint rule converges fastest.
static double sprung_period(Well well, double angle) {
  constexpr int POINTS = 128;
  const double low = turning_point(well, angle, -1), high = turning_point(well, angle, 1);
  const double middle = 0.5 * (low + high), half = 0.5 * (high - low);
  if (half < 1e-5 * (1 + fabs(middle))) {
    return TAU / sqrt(max(well.stiffness + well.pull * rotation_by(middle).cos, 0));
  }
  double sum = 0;
  for (int i = 0; i < POINTS; i++) {
    const Rotation phase = rotation_by(PI * ((i + 0.5) / POINTS - 0.5));
    const double kinetic = well.energy - potential(well, middle + half * phase.sin);
    sum += half * phase.cos / sqrt(2 * max(kinetic, 0));
  }
  return TAU * sum / POINTS;
}

double sp_pendulum_period(double stiffness, double pull, double angle, double velocity) {
  if (pull == 0) return TAU / (stiffness > 0 ? sqrt(stiffness) : fabs(velocity));
  Well well = {stiffness, pull, 0};
  well.energy = potential(well, angle) + 0.5 * velocity * velocity;
  return stiffness == 0 ? free_period(well) : sprung_period(well, angle);
}
