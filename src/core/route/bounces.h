// A route over level ground, in closed form. Each impact scales the speed into the ground by
// `restitution` and the speed along it by 1 - `friction`, so hop times and hop lengths are
// geometric series. Lengths along the ground are in seconds of the launch's speed: the "reach".
#ifndef SP_BOUNCES_H
#define SP_BOUNCES_H

#include "../math/series.h"
#include "arc.h"

typedef struct {
  real gravity, restitution, friction, min_hop, slide_friction, radius;
  real log_restitution, log_kept; // derived; `kept` is 1 - friction
} Rules;

// Where the centre rests.
typedef struct {
  real level; // its coordinate on the up axis; infinitely far down without a ground
  real up[3];
} Plane;

typedef struct {
  real position[3], velocity[3];
  real time, impacts; // the clock and the count of impacts then; 0 but after an impulse
} Launch;

typedef struct {
  real duration;
  real first_time, first_speed; // of the first impact; for one that starts sliding, then and 0
  real impacts;                 // since the launch
  real slide_time;
} Plan;

typedef struct {
  Arc arc; // the latest that was looked up; in a batch, always the one that holds `time`
  Plane plane;
  real time;
  real since; // the latest step had the impacts after this time, up to `time`
  Plan plan;
  Launch launch;
  Rules rules;
  real up;                  // the option's choice
  real ground, next_ground; // infinite for none
} RouteRecord;

// An impact at the very start belongs to the first step that takes time.
INLINE real impacts_since(real before, real now, real duration) {
  return select(equal(before, 0) & less(0, now), -1, min(before, duration));
}

// Rounding must not show the centre below the ground. The x axis is never the one that is up.
INLINE real above_ground(const Plane *plane, int axis, real position) {
  if (axis == 0) return position;
  return select(less((position - plane->level) * plane->up[axis], 0), plane->level, position);
}

// Term n is the hop after impact n + 1.
INLINE Series hop_times(const RouteRecord *route) {
  const Rules *rules = &route->rules;
  const real hop = 2 * rules->restitution * route->plan.first_speed / rules->gravity;
  return (Series){route->plan.first_time, select(less(0, rules->gravity), hop, 0),
                  rules->log_restitution, 1 - rules->restitution};
}

INLINE Series hop_reaches(const RouteRecord *route) {
  const Rules *rules = &route->rules;
  const Series times = hop_times(route);
  const real kept = 1 - rules->friction;
  return (Series){times.base - route->launch.time, times.first * kept,
                  times.log_ratio + rules->log_kept,
                  times.shortfall + rules->restitution * (1 - kept)};
}

// The term that starts at the last impact. It is a slide, not a hop.
INLINE real last_term(const RouteRecord *route) { return max(route->plan.impacts - 1, 0); }

// The share of the launch's speed along the ground that is left during term n.
INLINE real pace_in(const RouteRecord *route, real n) {
  return exponential(min(n + 1, route->plan.impacts) * route->rules.log_kept);
}

// Without gravity, a rebound never comes down again.
INLINE mask escapes(const RouteRecord *route) {
  return equal(route->rules.gravity, 0) &
         less(0, route->rules.restitution * route->plan.first_speed);
}

INLINE Arc first_flight(const RouteRecord *route, int width) {
  Arc arc = {route->launch.time, .end = route->plan.first_time};
  for (int a = 0; a < width; a++) {
    arc.axis[a] = (ArcAxis){route->launch.position[a], route->launch.velocity[a],
                            -0.5 * route->rules.gravity * route->plane.up[a]};
  }
  return arc;
}

// The hop of that term or, after the last impact, the slide or the rest that holds time `t`.
INLINE Arc arc_of_term(const RouteRecord *route, int width, Term term, real t) {
  const Plan *plan = &route->plan;
  const mask last = equal(term.n, last_term(route));
  const mask flies = invert(last) | escapes(route);
  const mask rests = last & at_most(plan->duration, t);
  const real pace = pace_in(route, term.n);
  const real reach =
      series_sum(hop_reaches(route), term.n) + select(rests, 0.5 * pace * plan->slide_time, 0);
  const real braking = select(flies | rests, 0, -0.5 * pace / plan->slide_time);
  const real rebound = select(flies, plan->first_speed * route->rules.restitution * term.power, 0);
  const real fall = select(flies, -0.5 * route->rules.gravity, 0);

  Arc arc = {.start = select(rests, plan->duration, term.from),
             .end = select(rests, INFINITY, select(last, plan->duration, term.to))};
  for (int a = 0; a < width; a++) {
    const real up = route->plane.up[a], velocity = route->launch.velocity[a];
    const mask level = equal(up, 0);
    // Adding zero turns -0 into 0.
    arc.axis[a] =
        (ArcAxis){select(level, route->launch.position[a] + velocity * reach, route->plane.level),
                  select(level, velocity * select(rests, 0, pace), rebound * up) + 0.0,
                  select(level, velocity * braking, fall * up)};
  }
  return arc;
}

INLINE Arc bounce_arc_at(const RouteRecord *route, int width, real t) {
  const Arc first = first_flight(route, width);
  const mask launching = less(t, first.end);
  if (all(launching)) return first;
  Arc arc = arc_of_term(route, width, series_locate(hop_times(route), t, last_term(route)), t);
  if (any(launching)) {
    real *numbers = (real *)&arc;
    for (size_t i = 0; i < sizeof arc / sizeof(real); i++) {
      numbers[i] = select(launching, ((const real *)&first)[i], numbers[i]);
    }
  }
  return arc;
}

#endif
