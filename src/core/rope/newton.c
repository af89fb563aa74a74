// Newton's method on a substep's equations. With the links linearised, the moves minimise a convex
// energy, and each iteration goes downhill on it by one direct solve. At its minimum the links are
// linearised afresh, until that changes nothing.
#include "island.h"

constexpr double RIPPLE = 0.2;      // in links
constexpr double WIDEST_TURN = 1.5; // of a link in a substep
constexpr double TRUST = 0.5;       // how far a linearised link may turn, in radians
// The energy that a linearisation may make by its lag, as a share of tension times length.
constexpr double ENERGY_TOLERANCE = 2e-5;
constexpr double DRAG_TOLERANCE = 0.15; // and as a share of what drag takes

constexpr int LINEARISATIONS = 10;
constexpr int EXACTING_LINEARISATIONS = 4; // these wait for what is not worth a shorter substep
constexpr int DESCENTS = 24;
constexpr int WHOLE_DESCENTS = 3; // whole steps find most contacts at once, but can go in a circle

// From 0 for a rope to 1 for a beam, so that a trace of `bend` changes little.
INLINE double beam_share(const Island *island) { return min(island->step->rope->bend, 1); }

// Pushed exactly along its length, a rope would stand like a rod and never buckle. So a link that
// is in line with the one before, or with gravity, pushes a little to one side.
static double crookedness(const Island *island, const Particle *particle, Pair along) {
  const Pair before = particle->parent > 0 ? parent_of(island, particle)->along : island->pull;
  if (fabs(cross(before, along)) > 1e-2 * l1_norm(before)) return 0;
  return 1e-3 / (1 + 1e4 * beam_share(island));
}

// A link pulls along its direction part of the way through the substep, and its tension, over its
// length, resists a sideways move.
// Under compression one wrinkle is about as good as another, and the iterations wander among them.
// A `reluctance` makes them settle for one.
static void linearise_links(Island *island, double reluctance) {
  const double resistance = resistance_of(island), stiffness = island->stiffness;
  const double theta = island->strained ? 1 : island->link_theta;
  Particle *particles = island->particles;
  particles->base = particles->move;
  for (int i = 1, count = island->count; i < count; i++) {
    Particle *particle = &particles[i];
    const Particle *parent = &particles[particle->parent];
    const Pair change = particle->move - parent->move, link = particle->link + change;
    const double span = norm(link), target = particle->target, excess = span - target;
    double per_span = 1 / span;
    Pair along = link * per_span;
    if (UNLIKELY(fabs(excess) > 0.5 * target)) {
      // A link that is far out comes back under its full tension, so it is not thrown further.
      if (excess > target) particle->tension = stiffness * excess;
      if (span < 1e-100) along = (Pair){0, 1};
      per_span = min(per_span, 2 / target);
    }
    const double density = particle->tension * per_span;
    double sideways = theta * density;
    Pair force = along * (stiffness * excess);
    if (density < 0) {
      // Compression that inertia cannot bear is mirrored, which keeps the energy convex.
      const double bearable = min(particle->mass, parent->mass) * resistance / 8;
      sideways = max(-0.5 * density - bearable, 0) - reluctance * density;
      if (!island->strained) force -= change * (0.5 * density);
      force += perp(along) * (particle->tension * crookedness(island, particle, along));
    } else {
      force += change * (sideways - density);
    }
    particle->base = particle->move;
    particle->along = along;
    particle->span = span;
    particle->force = force;
    particle->sideways = sideways;
  }
}

INLINE Pair correction_of(const Particle *particle, const Particle *parent) {
  return (particle->move - particle->base) - (parent->move - parent->base);
}

// Starts each row from the node's inertia and its link. At first the moves are still the base.
INLINE void load_links(const Island *island, bool first) {
  const double resistance = resistance_of(island), stiffness = island->stiffness;
  const double per_speed = 1 / (island->velocity_theta * island->h);
  const Pair pull = island->pull;
  const Particle *particles = island->particles;
  Row *rows = island->step->rows;
  for (int i = 0, count = island->count; i < count; i++) {
    const Particle *particle = &particles[i];
    Row *row = &rows[i];
    const Pair drive =
        pull + particle->velocity * per_speed - (particle->move - particle->shift) * resistance;
    row->value = drive * particle->mass;
    row->own = diagonal(inertia_of(island, particle, resistance));
    row->link = stiffness_of(particle->along, stiffness, particle->sideways);
    row->force = particle->force;
    if (!first)
      row->force += transform(row->link, correction_of(particle, &particles[particle->parent]));
    row->parent = particle->parent;
  }
}

void sp_solve_rows(const Island *island, bool afresh) {
  Row *rows = island->step->rows;
  WideRow *wide = island->step->wide_rows;
  if (wide) {
    solve_tree(rows, wide, island->count, afresh);
  } else if (afresh) {
    solve_tree(rows, nullptr, island->count, true);
  } else {
    solve_tree(rows, nullptr, island->count, false);
  }
}

// Solves for a correction, and returns the share of it that goes furthest downhill.
static double search_along_solution(Island *island) {
  Row *rows = island->step->rows;
  for (int i = 0; i < island->count; i++) island->particles[i].load = rows[i].value;
  sp_solve_rows(island, true);
  double descent = 0;
  for (int i = 0; i < island->count; i++) {
    const Row *row = &rows[i];
    descent += dot(island->particles[i].load, row->value) -
               dot(row->force, row->value - rows[row->parent].value);
  }
  return sp_line_search(island, descent);
}

// Goes down the energy of the linearised links and the contacts, and says whether it got to the
// end.
static bool descend(Island *island) {
  const Row *rows = island->step->rows;
  for (int i = 0; i < DESCENTS && (i == 0 || island->budget > 0); i++) {
    island->budget--;
    if (i == 0) {
      load_links(island, true);
    } else {
      load_links(island, false);
    }
    sp_load_contacts(island);
    if (island->step->wide_rows) sp_load_bending(island);
    double share = 1;
    if (i < WHOLE_DESCENTS) {
      sp_solve_rows(island, true);
    } else {
      share = search_along_solution(island);
    }
    for (int j = 0, count = island->count; j < count; j++) {
      if (!UNLIKELY(island->particles[j].pinned))
        island->particles[j].move += rows[j].value * share;
    }
    if (sp_update_contacts(island, share, i + 1 < WHOLE_DESCENTS)) return true;
  }
  return false;
}

// Shortens the correction, so that no link turns further than its linearisation can be trusted.
static void pull_back(const Island *island) {
  double share = 1;
  for (int i = 1; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    const double aside =
        fabs(cross(particle->along, correction_of(particle, parent_of(island, particle))));
    share = min(TRUST * max(particle->span, particle->target) / aside, share);
  }
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    particle->move = particle->base + (particle->move - particle->base) * share;
  }
}

// What a linearisation has led to. Lengths are squared.
typedef struct {
  double correction, turn; // the greatest of any link: across it, and in all
  double tightest, hardest_push;
  double travel;     // the sum of mass times move
  double gain, load; // the work that links have done; the sum of their tensions
} Outcome;

// Takes up the tensions at the minimum.
static Outcome take_tensions(const Island *island) {
  const double stiffness = island->stiffness;
  Particle *particles = island->particles;
  Outcome outcome = {};
  for (int i = 1, count = island->count; i < count; i++) {
    Particle *particle = &particles[i];
    const Particle *parent = &particles[particle->parent];
    const Pair change = particle->move - parent->move, correction = correction_of(particle, parent);
    const double lengthwise = dot(particle->along, correction);
    const double tension = particle->tension =
        stiffness * (particle->span - particle->target + lengthwise);
    const Pair force = particle->force + correction * particle->sideways +
                       particle->along * ((stiffness - particle->sideways) * lengthwise);
    outcome.gain += tension * particle->lengthening - dot(force, change);
    outcome.load += fabs(tension);
    outcome.travel += particle->mass * dot(particle->move, particle->move);
    outcome.tightest = max(outcome.tightest, tension);
    outcome.hardest_push = min(outcome.hardest_push, tension);
    const double aside = cross(particle->along, correction);
    outcome.correction = max(outcome.correction, aside * aside);
    outcome.turn = max(outcome.turn, dot(change, change));
  }
  return outcome;
}

static bool has_converged(const Island *island, const Outcome *outcome, bool exacting,
                          double reluctance) {
  const double unit = island->unit;
  // Between taut pins the tension turns on lengths far below the tolerance, and errors in it hum.
  if (exacting && island->pins > 1 && outcome->correction > outcome->turn / 100) return false;
  // At the exact solution links do no work. Here they may do a little.
  const double dissipated = island->drag * outcome->travel / island->h;
  if (!island->strained &&
      outcome->gain >
          ENERGY_TOLERANCE * (1 + reluctance) * outcome->load * unit + DRAG_TOLERANCE * dissipated)
    return false;
  // A beam's links all turn alike, so their errors add up.
  const double tolerance = exacting ? TOLERANCE / (1 + 7 * beam_share(island)) : TOLERANCE;
  return outcome->correction < tolerance * tolerance * unit * unit;
}

// Pushed hard along its length, a straight rope balances on a saddle, where it would stop a load as
// a rod does. A ripple in the guess lets it go slack instead. Says whether any link needed that.
static bool buckle(Island *island) {
  const double limit = -island->unit / (island->h * island->h);
  bool buckled = false;
  for (int i = 2; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    Particle *parent = &island->particles[particle->parent];
    if (!UNLIKELY(particle->tension < limit * parent->mass) || parent->pinned) continue;
    if (particle->parent == 0 || dot(parent->along, particle->along) < 0.99) continue;
    const double ripple = RIPPLE * island->unit * rotation_by(i).sin;
    parent->move += perp(particle->along) * ripple;
    buckled = true;
  }
  for (int i = 1; buckled && i < island->count; i++) {
    island->particles[i].tension = max(island->particles[i].tension, 0);
  }
  return buckled;
}

// A strain can begin within a substep. Says whether the links have softened for one.
static bool takes_strain(Island *island, double tension) {
  const double stiffness = island->stiffness;
  soften(island, tension / (stiffness * island->unit));
  if (island->stiffness == stiffness) return false;
  for (int i = 1; i < island->count; i++)
    island->particles[i].tension *= island->stiffness / stiffness;
  return true;
}

bool sp_solve_moves(Island *island, bool collides) {
  const RopeStep *step = island->step;
  if (collides) sp_find_contacts(island);
  double reluctance = 0;
  for (int i = 0; i < LINEARISATIONS && !step->lacks_room; i++) {
    linearise_links(island, reluctance);
    const bool descended = descend(island);
    const Outcome outcome = take_tensions(island);
    island->turn =
        outcome.load + fabs(outcome.gain) < 1e200 ? sqrt(outcome.turn) / island->unit : INFINITY;
    if (UNLIKELY(outcome.correction > TRUST * TRUST * island->unit * island->unit))
      pull_back(island);
    if (!descended || island->turn == INFINITY) break;
    if (i == 0 && outcome.hardest_push < 0 && buckle(island)) continue;
    const bool converged = has_converged(island, &outcome, i < EXACTING_LINEARISATIONS, reluctance);
    if (converged && takes_strain(island, outcome.tightest)) continue;
    if (i + 1 >= EXACTING_LINEARISATIONS) reluctance = 3 * reluctance + 1;
    // A reel jerks, and the tension from before that would cost the swing its angular momentum.
    if (!converged || (i == 0 && island->reels)) continue;
    if (island->turn > WIDEST_TURN && !island->last_resort) break;
    if (!collides || sp_check_moves(island)) return true;
  }
  return false;
}
