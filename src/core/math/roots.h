// Roots of functions of one number.
#ifndef SP_ROOTS_H
#define SP_ROOTS_H

#include "../base.h"

typedef struct {
  double value, slope;
  double size; // of the terms that were summed, which bounds the rounding error
} Sample;

typedef struct {
  Sample (*at)(const void *data, double x);
  const void *data;
} Curve;

// The sum of c[n] x^n.
typedef struct {
  double c[5];
} Quartic;

Sample sp_quartic_at(const void *quartic, double x);

// The best x that it finds between two at which the curve has opposite signs.
double sp_root_between(Curve curve, double negative, double positive);

// The roots above 0 of a curve that has them only where the quartic does, in rising order, those
// that only touch zero included. Returns how many.
int sp_positive_roots(Curve curve, const Quartic *quartic, double roots[4]);

#endif
