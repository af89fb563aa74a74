#include "stops.h"

#include "../math/roots.h"
#include "forecast.h"

// A hard stop is met at most twice. Only overscroll, or a glide, can use up these.
constexpr int MAX_PIECES = 256;
constexpr double FOREVER = 1e20;

// One law, about a centre that moves steadily, for as long as the offset is from `low` to `high`.
typedef struct {
  Tuning tuning;
  double center, drift;
  Motion from;
  double low, high;
  int side; // 1 above the bounds, -1 below them
} Piece;

// Where a search ended: on the upper (1) or lower (-1) limit, or on neither.
typedef struct {
  double time;
  int side;
} Exit;

static Motion about_center(const Piece *piece) {
  return (Motion){piece->from.offset - piece->center, piece->from.velocity};
}

static Motion motion_at(const Piece *piece, double t) {
  if (t == 0) return piece->from;
  const Transition transition = {t, .matrix = transition_matrix(piece->tuning, t)};
  const double glide = piece->drift * t, center = piece->center + glide;
  const Motion from = {piece->from.offset - center, piece->from.velocity};
  const Motion motion = glide_along(from, glide, piece->tuning, transition);
  return (Motion){center + motion.offset, motion.velocity};
}

// The law that holds from now on. A hard stop takes its share of the motion first.
static Piece next_piece(const Bounded *bounded, double drift) {
  const Stops stops = bounded->stops;
  Piece piece = {bounded->tuning, -bounded->glide, drift, bounded->motion,
                 stops.low,       stops.high,      0};
  const double x = piece.from.offset, v = piece.from.velocity;
  const bool above = x > stops.high || (x == stops.high && v > 0);
  if (!above && !(x < stops.low || (x == stops.low && v < 0))) return piece;
  const int side = above ? 1 : -1;
  const double bound = above ? stops.high : stops.low;
  if (stops.overscroll > 0) {
    // The spring's own pull stays what it is at the bound, or it would never get back inside.
    const double omega = TAU / stops.overscroll, share = piece.tuning.stiffness / (omega * omega);
    piece.tuning.stiffness = omega * omega;
    piece.tuning.damping = 2 * omega;
    piece.center = bound + share * (piece.center - bound);
    piece.drift *= share;
  } else {
    if (side * v > 0) piece.from.velocity = 0;
    if (piece.tuning.stiffness == 0) piece.from.offset = bound;
    if (piece.from.offset == bound) return piece;
  }
  piece.side = side;
  piece.low = above ? bound : -INFINITY;
  piece.high = above ? INFINITY : bound;
  return piece;
}

typedef struct {
  const Piece *piece;
  double level;
} Crossing;

static Sample height_at(const void *data, double t) {
  const Crossing *crossing = data;
  const Motion motion = motion_at(crossing->piece, t);
  return (Sample){motion.offset - crossing->level, motion.velocity, fabs(crossing->level)};
}

static double acceleration(const Piece *piece, Motion motion, double t) {
  return -piece->tuning.stiffness * (motion.offset - (piece->center + piece->drift * t)) -
         piece->tuning.damping * motion.velocity;
}

static Sample velocity_at(const void *piece, double t) {
  const Motion motion = motion_at(piece, t);
  return (Sample){motion.velocity, acceleration(piece, motion, t), 0};
}

static double root(Curve curve, double from, double to, bool rises) {
  return rises ? sp_root_between(curve, from, to) : sp_root_between(curve, to, from);
}

// For a stretch of time in which it moves one way, and ends at that offset.
static Exit exit_within(const Piece *piece, double from, double to, double offset) {
  const int side = (offset > piece->high) - (offset < piece->low);
  if (!side) return (Exit){to, 0};
  const Crossing crossing = {piece, side > 0 ? piece->high : piece->low};
  return (Exit){root((Curve){height_at, &crossing}, from, to, side > 0), side};
}

// The margin lets an undamped swing graze the stop that it started from.
static bool is_too_weak_to_leave(const Piece *piece) {
  const double stiffness = piece->tuning.stiffness;
  const double nearest = min(piece->center - piece->low, piece->high - piece->center);
  return piece->drift == 0 && nearest >= 0 &&
         energy_of(about_center(piece), stiffness) <= stiffness * nearest * nearest * (1 + 1e-12);
}

// The acceleration obeys the law of a free oscillator, so its zeros are known, and between two of
// them the motion turns at most once. With a still centre no swing is wider than the first two.
static Exit find_exit(const Piece *piece, double horizon) {
  if (piece->tuning.euler == 1 || is_too_weak_to_leave(piece)) return (Exit){horizon, 0};
  const Motion rates = {piece->from.velocity - piece->drift, acceleration(piece, piece->from, 0)};
  const double swing = sp_half_period(piece->tuning);
  double inflection = piece->tuning.stiffness > 0 ? sp_first_turn(piece->tuning, rates) : 0;
  double from = 0, before = piece->from.velocity;
  for (int i = 0; i < 4 && from < horizon; i++) {
    if (!(inflection > from)) inflection = from + swing;
    const double to = min(inflection, horizon);
    const Motion end = motion_at(piece, to);
    if ((before < 0 && end.velocity > 0) || (before > 0 && end.velocity < 0)) {
      const double turn = root((Curve){velocity_at, piece}, from, to, before < 0);
      const Exit exit = exit_within(piece, from, turn, motion_at(piece, turn).offset);
      if (exit.side) return exit;
      from = turn;
    }
    const Exit exit = exit_within(piece, from, to, end.offset);
    if (exit.side) return exit;
    from = to;
    before = end.velocity;
  }
  return (Exit){piece->drift == 0 ? horizon : from, 0};
}

static Motion motion_on_exit(const Piece *piece, Exit exit) {
  Motion motion = motion_at(piece, exit.time);
  if (exit.side) motion.offset = exit.side > 0 ? piece->high : piece->low;
  return motion;
}

// How a step ends whose last piece that was.
static Motion end_step(const Piece *piece, Motion motion, Stops stops) {
  const Tuning tuning = piece->tuning;
  const double threshold = rest_energy(tuning.stiffness, tuning.damping, tuning.precision);
  if (stops.overscroll == 0) {
    // Rounding, or the recurrence, may have taken it past the stop.
    const Stops hard = {piece->side < 0 ? -INFINITY : stops.low,
                        piece->side > 0 ? INFINITY : stops.high, 0};
    if (out_of_bounds(motion.offset, hard)) motion = brought_to_stop(motion, hard);
  } else if (piece->side) {
    const double bound = piece->side > 0 ? stops.high : stops.low;
    const double energy =
        energy_of((Motion){motion.offset - bound, motion.velocity}, tuning.stiffness);
    const bool rests =
        piece->center == bound ? !keeps_moving(energy, threshold) : !(energy < 1e200);
    return rests ? (Motion){bound, 0} : motion;
  }
  motion = come_to_rest(motion, tuning.stiffness, tuning.damping, threshold);
  if (motion.velocity == 0 && !piece->side)
    motion.offset = clamp(motion.offset, stops.low, stops.high);
  return motion;
}

void sp_step_bounded(double *numbers, size_t stride, double dt) {
  double lane[sizeof(Bounded) / sizeof(double)];
  for (size_t i = 0; i < LENGTH(lane); i++) lane[i] = numbers[i * stride];
  Bounded bounded;
  memcpy(&bounded, lane, sizeof bounded);
  // Over so short a step a glide is a jump, and its speed could overflow.
  if (dt < 1e-30 || bounded.tuning.euler == 1) bounded.glide = 0;
  const double drift = bounded.glide / dt;
  Piece piece;
  int pieces = 0;
  do {
    piece = next_piece(&bounded, drift);
    const Exit exit = find_exit(&piece, dt);
    bounded.motion = motion_on_exit(&piece, exit);
    dt -= exit.time;
    bounded.glide = drift * dt;
  } while (dt > 0 && ++pieces < MAX_PIECES);
  const Motion end = end_step(&piece, bounded.motion, bounded.stops);
  numbers[0] = end.offset;
  numbers[stride] = end.velocity + 0.0;
}

static Bounded for_forecast(Bounded bounded) {
  bounded.glide = bounded.tuning.euler = 0;
  return bounded;
}

double sp_bounded_final_offset(Bounded bounded) {
  if (bounded.tuning.stiffness > 0) return 0;
  bounded = for_forecast(bounded);
  const Piece piece = next_piece(&bounded, 0);
  Motion motion = piece.from;
  if (piece.side) {
    const Exit exit = find_exit(&piece, 50 * bounded.stops.overscroll);
    if (!exit.side) return piece.center;
    motion = motion_on_exit(&piece, exit);
  }
  return clamp(sp_final_offset(bounded.tuning, motion), bounded.stops.low, bounded.stops.high);
}

// The last time within that span at which it is outside the band, or -1.
static double last_outside(Piece piece, double span, double low, double high) {
  int side = (piece.from.offset > high) - (piece.from.offset < low);
  double time = 0, last = -1;
  for (int i = 0; i < 8; i++) {
    piece.low = side > 0 ? high : side < 0 ? -INFINITY : low;
    piece.high = side < 0 ? low : side > 0 ? INFINITY : high;
    const Exit exit = find_exit(&piece, span - time);
    time += exit.time;
    if (side) last = time;
    if (!exit.side) break;
    piece.from = motion_on_exit(&piece, exit);
    side += exit.side;
  }
  return last;
}

double sp_bounded_settle_time(Bounded bounded, double tolerance) {
  if (!has_bounds(bounded.stops.low, bounded.stops.high))
    return sp_settle_time(bounded.tuning, bounded.motion, tolerance);
  bounded = for_forecast(bounded);
  const double end = sp_bounded_final_offset(bounded);
  double elapsed = 0, settled = 0;
  for (int i = 0; i < MAX_PIECES && !isinf(end); i++) {
    const Piece piece = next_piece(&bounded, 0);
    const Exit exit = find_exit(&piece, FOREVER);
    if (!exit.side) {
      const double rest = sp_settle_time(piece.tuning, about_center(&piece), tolerance);
      return rest > 0 ? elapsed + rest : settled;
    }
    const double last = last_outside(piece, exit.time, end - tolerance, end + tolerance);
    if (last >= 0) settled = elapsed + last;
    elapsed += exit.time;
    bounded.motion = motion_on_exit(&piece, exit);
  }
  return INFINITY;
}
