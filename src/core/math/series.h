// A geometric series: base + first + first * ratio + first * ratio^2 + ...
#ifndef SP_SERIES_H
#define SP_SERIES_H

#include "elementary.h"

// The ratio is kept in two forms that stay accurate when it is just below 1.
typedef struct {
  real base, first;
  real log_ratio, shortfall; // log(ratio) and 1 - ratio
} Series;

// The stretch that term `n` (from 0) adds, and ratio^n.
typedef struct {
  real n, from, to, power;
} Term;

// Counts stay exact up to here.
constexpr double LAST_TERM = 0x1p52;

// A logarithm that makes every power of 0 but the zeroth vanish.
INLINE real log_of_ratio(real ratio) { return select(less(ratio, 1e-300), -1e3, logarithm(ratio)); }

INLINE real series_sum(Series s, real n) {
  const real terms = -exponential_minus_one(n * s.log_ratio) / s.shortfall;
  return s.base + s.first * select(equal(s.shortfall, 0), n, terms);
}

INLINE Term series_term(Series s, real n) {
  return (Term){n, series_sum(s, n), series_sum(s, n + 1), exponential(n * s.log_ratio)};
}

// The term, up to `last`, whose stretch holds `value`. The logarithm finds it at once, but for
// rounding; the search makes the answer agree with series_term in every case.
INLINE Term series_locate(Series s, real value, real last) {
  const real terms = (value - s.base) / s.first;
  const real guess = logarithm(max(1 - terms * s.shortfall, 1e-300)) / s.log_ratio;
  real low = splat(0), high = min(last, LAST_TERM);
  real n = whole_below(clamp(select(equal(s.shortfall, 0), terms, guess), low, high));
  for (bool neighbour = true;; neighbour = false) {
    const Term term = series_term(s, n);
    const mask earlier = less(value, term.from) & less(low, n);
    const mask later = at_most(term.to, value) & less(n, high);
    if (!UNLIKELY(any(earlier | later))) return term;
    high = select(earlier, n - 1, high);
    low = select(later, n + 1, low);
    const real next = neighbour ? select(earlier, high, low) : whole_below(0.5 * (low + high));
    n = select(earlier | later, next, n);
  }
}

#endif
