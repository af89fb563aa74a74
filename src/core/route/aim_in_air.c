// sproing.aim with drag or wind. To arrive after t seconds, throw at
// (gap + drift t - pull second(t)) / first(t), with the decay of drag.h. Each way of aiming is then
// a smooth function of t with a few roots, which its slope brackets on a geometric grid of times.
#include "../math/drag.h"
#include "../math/roots.h"
#include "../object/call.h"
#include "aim.h"

typedef struct {
  const AimProblem *problem;
  double speed;
} Throw;

static double pull_of(const AimProblem *problem, int part) {
  return problem->wind[part] - (part == UP ? problem->gravity : 0);
}

// The velocity, times first(t).
static Sample reach_of(const AimProblem *problem, int part, double t, Decay decay) {
  const double gap = problem->gap[part], drift = problem->drift[part],
               pull = pull_of(problem, part);
  return (Sample){gap + drift * t - pull * decay.second, drift - pull * decay.first,
                  fabs(gap) + fabs(drift) * t + fabs(pull) * decay.second};
}

double sp_air_velocity(const AimProblem *problem, int part, double t) {
  const Decay decay = sp_decay(problem->drag, t);
  return reach_of(problem, part, t, decay).value / decay.first;
}

// The length of its first so many parts.
static Sample length_of(const AimProblem *problem, int parts, double t, Decay decay) {
  Sample sum = {};
  for (int part = 0; part < parts; part++) {
    const Sample reach = reach_of(problem, part, t, decay);
    sum = (Sample){sum.value + reach.value * reach.value, sum.slope + reach.value * reach.slope,
                   sum.size + reach.size};
  }
  const double length = sqrt(sum.value);
  return (Sample){length, length > 0 ? sum.slope / length : 0, sum.size};
}

static Sample off_speed(const void *data, double t) {
  const Throw *shot = data;
  const Decay decay = sp_decay(shot->problem->drag, t);
  const Sample length = length_of(shot->problem, 3, t, decay);
  return (Sample){length.value - shot->speed * decay.first, length.slope - shot->speed * decay.kept,
                  length.size + shot->speed * decay.first};
}

static Sample off_elevation(const void *data, double t) {
  const AimProblem *problem = ((const Throw *)data)->problem;
  const Decay decay = sp_decay(problem->drag, t);
  const Sample up = reach_of(problem, UP, t, decay), level = length_of(problem, 2, t, decay);
  const double c = problem->elevation.cos, s = problem->elevation.sin;
  return (Sample){c * up.value - s * level.value, c * up.slope - s * level.slope,
                  c * up.size + fabs(s) * level.size};
}

// How far the target is above a ball that left with that upward speed.
static Sample off_height(const void *data, double t) {
  const Throw *shot = data;
  const Decay decay = sp_decay(shot->problem->drag, t);
  const Sample up = reach_of(shot->problem, UP, t, decay);
  return (Sample){up.value - shot->speed * decay.first, up.slope - shot->speed * decay.kept,
                  up.size + shot->speed * decay.first};
}

// Zero where the upward speed that is needed is least.
static Sample off_gentlest(const void *data, double t) {
  const AimProblem *problem = ((const Throw *)data)->problem;
  const Decay decay = sp_decay(problem->drag, t);
  const Sample up = reach_of(problem, UP, t, decay);
  return (Sample){up.slope * decay.first - up.value * decay.kept, 0, up.size * decay.kept};
}

static Sample slope_of(const void *curve, double t) {
  return (Sample){.value = ((const Curve *)curve)->at(((const Curve *)curve)->data, t).slope};
}

static double root_in(Curve curve, double from, double before, double to, double after) {
  if (before < 0 && after >= 0) return sp_root_between(curve, from, to);
  return before > 0 && after <= 0 ? sp_root_between(curve, to, from) : NAN;
}

// The first or last root that `accepts`, if there is one, agrees to.
static double scan(Curve curve, bool last, bool (*accepts)(const Throw *, double)) {
  double found = NAN, from = 0;
  Sample before = curve.at(curve.data, 0);
  for (int i = 0; from < LARGEST; i++) {
    const double to = i == 0 ? 1e-9 : from * 1.25;
    const Sample after = curve.at(curve.data, to);
    const double turn = root_in((Curve){slope_of, &curve}, from, before.slope, to, after.slope);
    const Sample top = given(turn) ? curve.at(curve.data, turn) : after;
    const bool touches = given(turn) && fabs(top.value) <= 1e-13 * top.size;
    const double roots[] = {
        touches ? turn : root_in(curve, from, before.value, given_or(turn, to), top.value),
        touches ? NAN : root_in(curve, turn, top.value, to, after.value)};
    for (int j = 0; j < 2; j++) {
      if (!(roots[j] > 0) || (accepts && !accepts(curve.data, roots[j]))) continue;
      if (!last) return roots[j];
      found = roots[j];
    }
    from = to;
    before = after;
  }
  return found;
}

double sp_air_time_by_speed(const AimProblem *problem, double speed, bool high) {
  return scan((Curve){off_speed, &(Throw){problem, speed}}, high, nullptr);
}

static bool leaves_that_way(const Throw *shot, double t) {
  const Sample up = reach_of(shot->problem, UP, t, sp_decay(shot->problem->drag, t));
  return shot->problem->elevation.sin * up.value >= -1e-13 * up.size;
}

// Along the vertical any speed that is enough will do, so that is the gentlest throw.
double sp_air_time_by_elevation(const AimProblem *problem, bool high) {
  const Throw shot = {problem, 0};
  if (!is_in_line(problem)) return scan((Curve){off_elevation, &shot}, high, leaves_that_way);
  return scan((Curve){problem->elevation.sin > 0 ? off_gentlest : off_height, &shot}, false,
              leaves_that_way);
}

// How far a ball that leaves at this speed tops out above the height that the throw's `speed`
// holds.
static Sample off_apex(const void *data, double speed) {
  const Throw *shot = data;
  const double pull = pull_of(shot->problem, UP), drag = shot->problem->drag;
  const Decay decay = sp_decay(drag, speed > 0 ? sp_time_to_stop(speed, pull, drag) : 0);
  return (Sample){speed * decay.first + pull * decay.second - shot->speed, decay.first,
                  speed * decay.first + shot->speed};
}

static bool arrives_falling(const Throw *shot, double t) {
  const Decay decay = sp_decay(shot->problem->drag, t);
  const double lost = -pull_of(shot->problem, UP) * decay.first;
  return shot->speed * decay.kept <= lost * (1 + 1e-6);
}

double sp_air_time_by_apex(const AimProblem *problem, double apex) {
  const double weight = -pull_of(problem, UP), height = max(problem->gap[UP], 0) + apex;
  if (weight <= 0) return NAN;
  const Curve curve = {off_apex, &(Throw){problem, height}};
  double enough = sqrt(2 * weight * height);
  while (enough > 0 && enough < NEVER && curve.at(curve.data, enough).value < 0) enough *= 2;
  const Throw shot = {problem, enough > 0 ? sp_root_between(curve, 0, enough) : 0};
  return scan((Curve){off_height, &shot}, true, arrives_falling);
}
