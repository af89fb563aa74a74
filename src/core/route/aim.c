// sproing.aim. To arrive after t seconds, throw at drift + gap / t + (gravity t / 2) up, where
// `gap` leads to the target and `drift` is its velocity. So each way of aiming only has to find t.
#include "aim.h"

#include "../math/roots.h"
#include "../object/class.h"
#include "../object/up.h"

typedef struct {
  Numbers from, to, target_velocity, wind;
  double gravity, drag, up, high;
  double time, apex, speed, angle;
} AimOptions;

static bool is_in_air(const AimProblem *problem) {
  return problem->drag > 0 || level_dot(problem->wind, problem->wind) > 0 || problem->wind[UP] != 0;
}

// t times the upward speed that arrives at t.
static Quartic climb(const AimProblem *problem) {
  return (Quartic){{problem->gap[UP], problem->drift[UP], 0.5 * problem->gravity}};
}

// t^2 times (up * upward speed^2 + level * level speed^2).
static Quartic squared_speeds(const AimProblem *problem, double up, double level) {
  const Quartic rise = climb(problem);
  const double *c = rise.c;
  return (Quartic){{
      up * c[0] * c[0] + level * level_dot(problem->gap, problem->gap),
      2 * (up * c[0] * c[1] + level * level_dot(problem->gap, problem->drift)),
      up * (c[1] * c[1] + 2 * c[0] * c[2]) + level * level_dot(problem->drift, problem->drift),
      up * 2 * c[1] * c[2],
      up * c[2] * c[2],
  }};
}

static double chosen_root(Curve curve, const Quartic *quartic, bool latest) {
  double roots[4];
  const int count = sp_positive_roots(curve, quartic, roots);
  return count ? roots[latest ? count - 1 : 0] : NAN;
}

static double time_by_speed(const AimProblem *problem, double speed, bool high) {
  if (is_in_air(problem)) return sp_air_time_by_speed(problem, speed, high);
  Quartic excess = squared_speeds(problem, 1, 1);
  excess.c[2] -= speed * speed;
  return chosen_root((Curve){sp_quartic_at, &excess}, &excess, high);
}

// Zero where the throw has the elevation. Squaring it gives a quartic, but also the mirror image.
static Sample off_angle(const void *data, double t) {
  const AimProblem *problem = data;
  const Quartic rise = climb(problem);
  const Sample up = sp_quartic_at(&rise, t);
  const double ahead[] = {problem->gap[0] + t * problem->drift[0],
                          problem->gap[1] + t * problem->drift[1]};
  const double level = sqrt(level_dot(ahead, ahead)), c = problem->elevation.cos,
               s = problem->elevation.sin;
  const double size = sqrt(level_dot(problem->gap, problem->gap)) +
                      t * sqrt(level_dot(problem->drift, problem->drift));
  return (Sample){c * up.value - s * level,
                  c * up.slope - s * level_dot(ahead, problem->drift) / level,
                  c * up.size + fabs(s) * size};
}

// Along the vertical any speed that is enough will do, so this is the gentlest throw.
static double time_in_line(const AimProblem *problem) {
  const double rise = problem->gap[UP], drift = problem->drift[UP], g = problem->gravity;
  if (problem->elevation.sin > 0) return sqrt(max(2 * rise / g, 0));
  return rise < 0 ? (sqrt(drift * drift - 2 * g * rise) - drift) / g : NAN;
}

static double time_by_angle(AimProblem *problem, double angle, bool high) {
  const bool vertical = PI / 2 - fabs(angle) < 1e-12;
  problem->elevation = vertical ? (Rotation){0, angle > 0 ? 1 : -1} : rotation_by(angle);
  const bool in_line = is_in_line(problem);
  if (in_line && !vertical) return NAN;
  if (is_in_air(problem)) return sp_air_time_by_elevation(problem, high);
  const double c = problem->elevation.cos, s = problem->elevation.sin;
  const Quartic squared = squared_speeds(problem, c * c, -s * s), rise = climb(problem);
  const double t =
      in_line ? time_in_line(problem) : chosen_root((Curve){off_angle, problem}, &squared, high);
  const Sample up = sp_quartic_at(&rise, t);
  return !vertical || s * up.value >= -1e-14 * up.size ? t : NAN;
}

// The later meeting of the two heights is the only one that can be on the way down.
static double time_by_apex(const AimProblem *problem, double apex) {
  if (is_in_air(problem)) return sp_air_time_by_apex(problem, apex);
  const double g = problem->gravity, rise = problem->gap[UP], drift = problem->drift[UP];
  const double speed = sqrt(2 * g * (max(rise, 0) + apex));
  const double squared = 2 * g * (apex - min(rise, 0)) + drift * (drift - 2 * speed);
  if (squared < 0 || sqrt(squared) < drift) return NAN;
  return (speed - drift + sqrt(squared)) / g;
}

static Status check_ends(const AimOptions *options, Call *call) {
  const double width = options->from.count;
  if (width != 2 && width != 3) return sp_refuse(call, "'from' must be {x, y} or {x, y, z}");
  if (options->to.count != width)
    return sp_refuse(call, "'to' must have %d numbers, as 'from' has", (int)width);
  if (given_or(options->target_velocity.count, width) != width) {
    return sp_refuse(call, "'target_velocity' must have %d numbers, as 'from' has", (int)width);
  }
  if (given(options->wind.count) && options->wind.count != 2 && options->wind.count != width) {
    return sp_refuse(call, "'wind' must be {ax, ay}%s", width == 3 ? " or {ax, ay, az}" : " in 2D");
  }
  if (options->up == UP_PLUS_Z && width == 2)
    return sp_refuse(call, "'up' is \"+z\", but 'from' has no z");
  return DONE;
}

static Status check_way(const AimOptions *options, Call *call) {
  static const char *const NAMES[] = {"time", "apex", "speed", "angle"};
  const double ways[] = {options->time, options->apex, options->speed, options->angle};
  const char *way = nullptr;
  for (size_t i = 0; i < LENGTH(ways); i++) {
    if (given(ways[i]) && way) return sp_refuse(call, "'%s' cannot go with '%s'", way, NAMES[i]);
    if (given(ways[i])) way = NAMES[i];
  }
  if (!way) return sp_refuse(call, "it needs one of 'time', 'apex', 'speed' and 'angle'");
  if (options->high == 1 && (given(options->time) || given(options->apex))) {
    return sp_refuse(call, "'high' cannot go with '%s'", way);
  }
  return DONE;
}

static Status aim(void *, Call *call) {
  const AimOptions *options = call->options;
  if (check_ends(options, call) != DONE || check_way(options, call) != DONE) return REFUSED;
  const int width = options->from.count == 3 ? 3 : 2;
  const double up = given_or(options->up, width == 3 ? UP_PLUS_Z : UP_MINUS_Y);
  const int part_of_axis[] = {0, up == UP_PLUS_Z ? 1 : UP, up == UP_PLUS_Z ? UP : 1};
  const double sign_of_axis[] = {1, up == UP_MINUS_Y ? -1 : 1, 1};
  AimProblem problem = {.gravity = given_or(options->gravity, DEFAULT_GRAVITY),
                        .drag = given_or(options->drag, 0)};
  for (int a = 0; a < width; a++) {
    problem.gap[part_of_axis[a]] = sign_of_axis[a] * (options->to.at[a] - options->from.at[a]);
    problem.drift[part_of_axis[a]] = sign_of_axis[a] * given_or(options->target_velocity.at[a], 0);
    problem.wind[part_of_axis[a]] = sign_of_axis[a] * given_or(options->wind.at[a], 0);
  }

  double t = options->time;
  if (given(options->apex)) t = time_by_apex(&problem, options->apex);
  if (given(options->speed)) t = time_by_speed(&problem, options->speed, options->high == 1);
  if (given(options->angle)) t = time_by_angle(&problem, options->angle, options->high == 1);
  if (!(t > 0 && t <= LARGEST)) {
    return no_answer(call, given(options->apex) ? "no throw with that apex comes down on the target"
                           : given(options->speed) ? "the target is out of range at that speed"
                                                   : "no throw at that angle meets the target");
  }
  for (int a = 0; a < width; a++) {
    const int part = part_of_axis[a];
    const double velocity = is_in_air(&problem) ? sp_air_velocity(&problem, part, t)
                                                : problem.drift[part] + problem.gap[part] / t +
                                                      (part == UP ? 0.5 * problem.gravity * t : 0);
    if (!in_range(&ANY, velocity)) return no_answer(call, "it would take a speed above 1e15");
    call->out[a] = sign_of_axis[a] * velocity + 0.0;
  }
  call->out[width] = t;
  call->list_count = width + 1;
  return DONE;
}

static const Range ELEVATION = {-PI / 2, PI / 2, .words = "in radians, from -pi/2 to pi/2"};

static const Option OPTIONS[] = {
    {OPTION(AimOptions, from), &ANY, .type = OPTION_NUMBERS},
    {OPTION(AimOptions, to), &ANY, .type = OPTION_NUMBERS},
    {OPTION(AimOptions, target_velocity), &ANY, .type = OPTION_NUMBERS},
    {OPTION(AimOptions, gravity), .range = &NOT_NEGATIVE},
    {OPTION(AimOptions, drag), .range = &NOT_NEGATIVE},
    {OPTION(AimOptions, wind), &ANY, .type = OPTION_NUMBERS},
    {OPTION(AimOptions, up), .type = OPTION_CHOICE, .choices = UP_IN_SPACE},
    {OPTION(AimOptions, high), .type = OPTION_FLAG},
    {OPTION(AimOptions, time), .range = &POSITIVE},
    {OPTION(AimOptions, apex), .range = &NOT_NEGATIVE},
    {OPTION(AimOptions, speed), .range = &NOT_NEGATIVE},
    {OPTION(AimOptions, angle), .range = &ELEVATION},
    {},
};

static const Param AIM = {"options", .type = PARAM_OPTIONS,
                          .options = &(const OptionSet){OPTIONS, nullptr}};

const Method sp_aim = {"aim", aim, {&AIM}, .gives = "*"};
