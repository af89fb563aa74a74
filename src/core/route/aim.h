// What the two solvers of sproing.aim share.
#ifndef SP_AIM_H
#define SP_AIM_H

#include "../math/elementary.h"

// Vectors are in the order: two level parts, then the part that points up.
typedef struct {
  double gap[3], drift[3]; // the way to the target, and its velocity
  double gravity, wind[3], drag;
  Rotation elevation;
} AimProblem;

constexpr int UP = 2;

INLINE double level_dot(const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1]; }

// Whether the throw is along the vertical, at any time of arrival.
INLINE bool is_in_line(const AimProblem *problem) {
  return level_dot(problem->gap, problem->gap) + level_dot(problem->drift, problem->drift) +
             level_dot(problem->wind, problem->wind) ==
         0;
}

// aim_in_air.c, for drag or wind. Each gives the time of arrival, or NaN. `high` asks for the
// latest.
double sp_air_time_by_speed(const AimProblem *problem, double speed, bool high);
double sp_air_time_by_elevation(const AimProblem *problem, bool high);
double sp_air_time_by_apex(const AimProblem *problem, double apex);

// That part of the velocity which arrives after `t` seconds.
double sp_air_velocity(const AimProblem *problem, int part, double t);

#endif
