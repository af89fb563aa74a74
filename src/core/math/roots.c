#include "roots.h"

// Roots further out are of no use, and their fourth powers would near overflow.
constexpr double FURTHEST = 1e40;

Sample sp_quartic_at(const void *quartic, double x) {
  const double *c = ((const Quartic *)quartic)->c;
  Sample sample = {0, 0, 0};
  for (int n = 4; n >= 0; n--) {
    sample.slope = sample.slope * x + sample.value;
    sample.value = sample.value * x + c[n];
    sample.size = sample.size * x + fabs(c[n]);
  }
  return sample;
}

// Newton's method, which gives way to bisection when it leaves the bracket or makes slow progress.
double sp_root_between(Curve curve, double negative, double positive) {
  double x = 0.5 * (negative + positive), best = x, error = INFINITY,
         last_move = fabs(positive - negative);
  for (int i = 0; i < 400; i++) {
    const Sample sample = curve.at(curve.data, x);
    if (fabs(sample.value) < error) best = x, error = fabs(sample.value);
    if (fabs(sample.value) <= 0x1p-52 * sample.size) return x;
    *(sample.value < 0 ? &negative : &positive) = x;
    double next = x - sample.value / sample.slope;
    if (next == x) return x;
    if (!((next - negative) * (next - positive) < 0 && fabs(next - x) < last_move))
      next = 0.5 * (negative + positive);
    if (next == negative || next == positive) break;
    last_move = fabs(next - x);
    x = next;
  }
  return best;
}

// Beyond this the leading term outweighs the others.
static double bound_on_roots(const Quartic *quartic, int degree) {
  Quartic others = *quartic;
  others.c[degree] = 0;
  double x = 1;
  for (; x < FURTHEST; x *= 4) {
    double leading = fabs(quartic->c[degree]);
    for (int n = 0; n < degree; n++) leading *= x;
    if (leading > 2 * sp_quartic_at(&others, x).size) break;
  }
  return x;
}

// Between two neighbouring roots of its derivative, a polynomial has at most one root.
int sp_positive_roots(Curve curve, const Quartic *quartic, double roots[4]) {
  int degree = 4;
  while (degree > 0 && quartic->c[degree] == 0) degree--;
  if (degree == 0) return 0;
  Quartic derivative = {};
  for (int n = 1; n <= degree; n++) derivative.c[n - 1] = n * quartic->c[n];
  double ends[5];
  int end_count = sp_positive_roots((Curve){sp_quartic_at, &derivative}, &derivative, ends);
  ends[end_count++] = bound_on_roots(quartic, degree);

  int count = 0;
  double from = 0, before = curve.at(curve.data, 0).value;
  for (int i = 0; i < end_count && count < 4; i++) {
    const Sample end = curve.at(curve.data, ends[i]);
    const bool touches = i + 1 < end_count && fabs(end.value) <= 1e-14 * end.size;
    if (touches) {
      roots[count++] = ends[i];
    } else if (before < 0 && end.value > 0) {
      roots[count++] = sp_root_between(curve, from, ends[i]);
    } else if (before > 0 && end.value < 0) {
      roots[count++] = sp_root_between(curve, ends[i], from);
    }
    from = ends[i];
    before = touches ? 0 : end.value;
  }
  return count;
}
