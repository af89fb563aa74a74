// Elementary functions from plain arithmetic: those of libm round differently on each platform.
#ifndef SP_ELEMENTARY_H
#define SP_ELEMENTARY_H

#include "lanes.h"

constexpr double PI = 3.141592653589793;
constexpr double TAU = 2 * PI;

// Adding this leaves a number's nearest integer in the low bits of the sum.
constexpr double ROUNDER = 0x1.8p52;

// The high parts end in zeros, so that their whole multiples are exact.
constexpr double LN2_HIGH = 0x1.62e42feep-1;
constexpr double LN2_LOW = 0x1.a39ef35793c76p-33;
constexpr double PI_HIGH = 0x1.921fb544p1;
constexpr double PI_LOW = 0x1.0b4611a626331p-33;

// 1 / n!
static const double TAYLOR[] = {
    1.0,
    1.0,
    1.0 / 2,
    1.0 / 6,
    1.0 / 24,
    1.0 / 120,
    1.0 / 720,
    1.0 / 5040,
    1.0 / 40320,
    1.0 / 362880,
    1.0 / 3628800,
    1.0 / 39916800,
    1.0 / 479001600,
    1.0 / 6227020800.0,
    1.0 / 87178291200.0,
    1.0 / 1307674368000.0,
    1.0 / 20922789888000.0,
    1.0 / 355687428096000.0,
    1.0 / 6402373705728000.0,
    1.0 / 121645100408832000.0,
    1.0 / 2432902008176640000.0,
    1.0 / 51090942171709440000.0,
    1.0 / 1124000727777607680000.0,
};

// 1 / (2n + 1), for the inverse tangents.
static const double ODD_RECIPROCALS[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                         1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};

// The terms n to n + 3 of the polynomial below, as far as it has them, divided by x^n.
INLINE real four_terms(real x, real square, const double *c, size_t stride, size_t terms) {
  const real low = terms > 1 ? c[0] + c[stride] * x : splat(c[0]);
  if (terms < 3) return low;
  return low + square * (terms > 3 ? c[2 * stride] + c[3 * stride] * x : splat(c[2 * stride]));
}

// The sum of c[n * stride] * x^n. Terms go in fours, which shortens the chain of dependent steps.
INLINE real polynomial(real x, const double *c, size_t stride, size_t terms) {
  const real square = x * x, fourth = square * square;
  const size_t top = (terms - 1) & ~(size_t)3;
  real sum = four_terms(x, square, &c[top * stride], stride, terms - top);
  UNROLLED for (size_t n = top; n > 0; n -= 4) {
    sum = sum * fourth + four_terms(x, square, &c[(n - 4) * stride], stride, 4);
  }
  return sum;
}

// cosh(sqrt x) and sinh(sqrt x) / sqrt x, which for x < 0 are the circular functions.
INLINE real even_series(real x, size_t terms) { return polynomial(x, TAYLOR, 2, terms); }
INLINE real odd_series(real x, size_t terms) { return polynomial(x, TAYLOR + 1, 2, terms); }

INLINE real nearest_whole(real x) {
  const real shift = from_word((to_word(x) & ~(UINT64_MAX >> 1)) | to_word(splat(0x1p52)));
  return select(less(fabs(x), 0x1p52), (x + shift) - shift, x);
}

INLINE real whole_below(real x) {
  const real whole = nearest_whole(x);
  return whole - select(less(x, whole), 1, 0);
}

// e^x = scale * (1 + excess), for x <= 700. It is 0 well before it would be subnormal.
typedef struct {
  real scale, excess;
} ExpParts;

INLINE ExpParts exp_parts(real x) {
  const real bounded = max(x, -600);
  const real shifted = bounded * 0x1.71547652b82fep0 + ROUNDER;
  const real twos = shifted - ROUNDER;
  const real rest = (bounded - twos * LN2_HIGH) - twos * LN2_LOW;
  const real scale = from_word((to_word(shifted) + 1023) << 52);
  return (ExpParts){select(less(x, -600), 0, scale), rest * polynomial(rest, TAYLOR + 1, 1, 13)};
}

INLINE real exponential(real x) {
  const ExpParts g = exp_parts(x);
  return g.scale * g.excess + g.scale;
}

INLINE real exponential_minus_one(real x) {
  const ExpParts g = exp_parts(x);
  return g.scale * g.excess + (g.scale - 1);
}

// For a normal x > 0. With x = 2^k * m and m near 1, log m = 2 atanh((m - 1) / (m + 1)).
INLINE real logarithm(real x) {
  const uint64_t one = 0x3ff0000000000000, root_half = 0x3fe6a09e667f3bcd;
  const word exponent = (to_word(x) + (one - root_half)) >> 52;
  const real m = from_word(to_word(x) - (exponent << 52) + one);
  const real twos = from_word(exponent | to_word(splat(0x1p52))) - (0x1p52 + 1023);
  const real s = (m - 1) / (m + 1);
  return twos * LN2_HIGH + (2 * s * polynomial(s * s, ODD_RECIPROCALS, 1, 11) + twos * LN2_LOW);
}

// A direction, or the rotation that takes +x to it.
typedef struct {
  real cos, sin;
} Rotation;

INLINE Rotation rotation_by(real angle) {
  const mask vast = less(1e9, fabs(angle));
  if (UNLIKELY(any(vast))) {
    const real turns = angle * (1 / TAU);
    angle = select(vast, (turns - nearest_whole(turns)) * TAU, angle);
  }
  const real shifted = angle * (1 / PI) + ROUNDER;
  const real halves = shifted - ROUNDER;
  const real rest = (angle - halves * PI_HIGH) - halves * PI_LOW;
  const word flip = to_word(shifted) << 63;
  const real x = -(rest * rest);
  return (Rotation){from_word(to_word(even_series(x, 11)) ^ flip),
                    from_word(to_word(rest * odd_series(x, 11)) ^ flip)};
}

#if SP_LANES == 1
// The angle of (x, y), in (-pi, pi].
static inline double angle_of(double x, double y) {
  if (y == 0) return x < 0 ? PI : 0;
  const double size = max(fabs(x), fabs(y)), along = fabs(x) / size, across = y / size;
  // Three halvings bring the tangent within the reach of its series.
  double tangent = across / (along + sqrt(along * along + across * across));
  for (int i = 0; i < 2; i++) tangent /= 1 + sqrt(1 + tangent * tangent);
  const double angle = 8 * tangent * polynomial(-tangent * tangent, ODD_RECIPROCALS, 1, 11);
  if (x >= 0) return angle;
  return (y > 0 ? PI : -PI) - angle;
}
#endif

#endif
