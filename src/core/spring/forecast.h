// Questions about an oscillator's future, by the exact law.
#ifndef SP_FORECAST_H
#define SP_FORECAST_H

#include "oscillator.h"

// The time from one turn to the next; infinite unless it rings.
double sp_half_period(Tuning tuning);

// The first time that the velocity is zero, or 0 if it never is. It needs a stiffness.
double sp_first_turn(Tuning tuning, Motion motion);

// The velocity that, from rest, peaks at an offset of one. It needs a stiffness.
double sp_unit_kick(Tuning tuning);

// The furthest that it gets from its target, or a fling from where it is.
double sp_furthest(Tuning tuning, Motion motion);

// When it is last further than `tolerance` from where it will stop; may be infinite.
double sp_settle_time(Tuning tuning, Motion motion, double tolerance);

// The offset at which it will stop; infinite for a fling without damping.
double sp_final_offset(Tuning tuning, Motion motion);

#endif
