// Newton's method on a substep's equations. With the links linearised, the moves minimise a convex
// energy, and each iteration goes downhill on it by one direct solve. At its minimum the links are
// linearised afresh, until that changes nothing.
#include "island.h"

constexpr double RIPPLE = 0.2;      // in links
constexpr double WIDEST_TURN = 1.5; // of a link in a substep
constexpr double TRUST = 0.5;       // how far a linearised link may turn, in radians
// The energy that a linearisation may make by its lag, as a share of tension times length.
constexpr double ENERGY_TOLERANCE = 2e-5;

constexpr int LINEARISATIONS = 10;
constexpr int EXACTING_LINEARISATIONS = 4; // these wait for what is not worth a shorter substep
constexpr int DESCENTS = 24;
constexpr int WHOLE_DESCENTS = 3; // whole steps find most contacts at once, but can go in a circle

// A link pulls along its direction part of the way through the substep, and its tension, over its
// length, resists a sideways move.
// Under compression one wrinkle is about as good as another, and the iterations wander among them.
// A `reluctance` makes them settle for one.
static void linearise_links(Island *island, double reluctance) {
  const double resistance = resistance_of(island), stiffness = island->stiffness;
  const double theta = island->strained ? 1 : island->link_theta;
  // Pushed exactly along its length, a rope would stand like a rod and never buckle.
  const double crookedness = island->step->wide_rows ? 1e-7 : 1e-3;
  Particle *particles = island->particles;
  particles->base = particles->move;
  for (int i = 1; i < island->count; i++) {
    Particle *particle = &particles[i];
    const Particle *parent = &particles[particle->parent];
    const Vec change = sub(particle->move, parent->move), link = add(particle->link, change);
    const double length = norm(link), per_length = 1 / length;
    const Vec along = UNLIKELY(length < 1e-100) ? (Vec){0, 1} : scale(link, per_length);
    const double excess = length - particle->target;
    // A link that is far out comes back under its full tension, so it is not thrown further.
    if (UNLIKELY(excess > particle->target)) particle->tension = stiffness * excess;
    const double density =
        particle->tension *
        (UNLIKELY(excess < -0.5 * particle->target) ? 2 / particle->target : per_length);
    double sideways = theta * density;
    Vec force = scale(along, stiffness * excess);
    if (UNLIKELY(density < 0)) {
      // Compression that inertia cannot bear is mirrored, which keeps the energy convex.
      const double bearable = min(particle->mass, parent->mass) * resistance / 8;
      sideways = max(-0.5 * density - bearable, 0) - reluctance * density;
      if (!island->strained) force = mul_add(force, change, -0.5 * density);
      const Vec before = particle->parent > 0 ? parent->along : normalize(island->step->pull);
      if (fabs(cross(before, along)) < 1e-2)
        force = mul_add(force, perp(along), particle->tension * crookedness);
    } else {
      force = mul_add(force, change, sideways - density);
    }
    particle->base = particle->move;
    particle->along = along;
    particle->length = length;
    particle->excess = excess;
    particle->force = force;
    particle->block = stiffness_of(along, stiffness - sideways, sideways);
  }
}

// Starts each row from the node's inertia and its links.
static void load_links(const Island *island) {
  const double resistance = resistance_of(island);
  const double per_speed = 1 / (island->velocity_theta * island->h);
  const Vec pull = island->step->pull;
  Row *rows = island->step->rows;
  for (int i = 0; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    const double inertia = inertia_of(island, particle, resistance);
    const Vec drive = scale(mul_add(pull, particle->velocity, per_speed), particle->mass);
    const Vec free_force = mul_add(drive, sub(particle->move, particle->shift), -inertia);
    const Symmetric link = particle->block;
    Row *row = &rows[i], *above = &rows[particle->parent];
    row->value = particle->pinned ? (Vec){} : sub(free_force, particle->force);
    row->own = (Symmetric){link.xx + inertia, link.xy, link.yy + inertia};
    row->link = link;
    row->parent = particle->parent;
    above->own = stiffened(above->own, link, 1);
    above->value = add(above->value, particle->force);
  }
}

double sp_solve_rows(const Island *island, bool afresh) {
  Row *rows = island->step->rows;
  WideRow *wide = island->step->wide_rows;
  if (wide) return solve_tree(rows, wide, island->count, afresh);
  return afresh ? solve_tree(rows, nullptr, island->count, true)
                : solve_tree(rows, nullptr, island->count, false);
}

static void add_correction(const Island *island, double share) {
  const Row *rows = island->step->rows;
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (!particle->pinned) particle->move = mul_add(particle->move, rows[i].value, share);
    const Vec change = scale(sub(rows[i].value, rows[particle->parent].value), share);
    const Symmetric block = particle->block;
    particle->excess += dot(particle->along, change);
    particle->force = add(particle->force, (Vec){block.xx * change.x + block.xy * change.y,
                                                 block.xy * change.x + block.yy * change.y});
  }
}

// Goes down the energy of the linearised links and the contacts, and says whether it got to the
// end.
static bool descend(Island *island) {
  for (int i = 0; i < DESCENTS && island->budget > -DESCENTS; i++) {
    island->budget--;
    load_links(island);
    sp_load_contacts(island);
    if (island->step->wide_rows) sp_load_bending(island);
    const double descent = sp_solve_rows(island, true);
    const double share = sp_line_search(island, descent, i >= WHOLE_DESCENTS);
    add_correction(island, share);
    if (sp_update_contacts(island, share, i + 1 < WHOLE_DESCENTS)) return true;
  }
  return false;
}

static void pull_back(const Island *island, double share) {
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    particle->move = mul_add(particle->base, sub(particle->move, particle->base), share);
  }
}

// Takes up the tensions at the minimum, and says whether the linearisation was good enough.
static bool assess(Island *island, bool exacting, double reluctance) {
  double largest = 0, trusted = 1, tightest = 0, turn = 0, size = 0, gain = 0, load = 0;
  for (int i = 1; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    const Particle *parent = parent_of(island, particle);
    const Vec change = sub(particle->move, parent->move);
    const Vec correction = sub(change, sub(particle->base, parent->base));
    const double tension = island->stiffness * particle->excess;
    const double lengthening =
        (particle->target * particle->target - dot(particle->link, particle->link)) /
        (2 * particle->target);
    gain += tension * lengthening - dot(particle->force, change);
    load += fabs(tension);
    particle->tension = tension;
    largest = max(largest, dot(correction, correction));
    const double aside = fabs(cross(particle->along, correction)),
                 reach = TRUST * max(particle->length, particle->target);
    if (UNLIKELY(trusted * aside > reach)) trusted = reach / aside;
    tightest = max(tightest, particle->excess);
    turn = max(turn, dot(change, change));
    size += dot(particle->move, particle->move);
  }
  const double unit = island->unit;
  island->turn = size < 1e100 ? sqrt(turn) / unit : INFINITY;
  if (UNLIKELY(trusted < 1)) pull_back(island, trusted);
  island->strained |= tightest > STRAIN * unit;
  // Between taut pins the tension turns on lengths far below the tolerance, and errors in it hum.
  if (exacting && island->pins > 1 && largest > turn / 100) return false;
  // At the exact solution links do no work. Here they may do a little.
  if (!island->strained && gain > ENERGY_TOLERANCE * (1 + reluctance) * load * unit) return false;
  return sqrt(largest) < TOLERANCE * unit && island->turn < INFINITY;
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
    parent->move = mul_add(parent->move, perp(particle->along), ripple);
    buckled = true;
  }
  for (int i = 1; buckled && i < island->count; i++) {
    island->particles[i].tension = max(island->particles[i].tension, 0);
  }
  return buckled;
}

bool sp_solve_moves(Island *island) {
  const RopeStep *step = island->step;
  const bool collides = step->rope->terrain != nullptr;
  if (collides) sp_find_contacts(island);
  double reluctance = 0;
  for (int i = 0; i < LINEARISATIONS && !step->lacks_room; i++) {
    linearise_links(island, reluctance);
    const bool descended = descend(island);
    const bool converged = assess(island, i < EXACTING_LINEARISATIONS, reluctance);
    if (i + 1 >= EXACTING_LINEARISATIONS) reluctance = 3 * reluctance + 1;
    if (!descended || island->turn == INFINITY) break;
    if (i == 0 && !step->wide_rows && buckle(island)) continue;
    // A reel jerks, and the tension from before that would cost the swing its angular momentum.
    if (!converged || (i == 0 && island->next_length != island->length)) continue;
    if (island->turn > WIDEST_TURN && !island->last_resort) break;
    if (!collides || sp_check_moves(island)) return true;
  }
  return false;
}
