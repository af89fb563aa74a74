// One substep of an island, from its first guess to its new state.
#include "island.h"

constexpr int BACKTRACKS = 6;

// A link that is off its length comes back over a few hundredths of a second, so that a shorter
// substep is always an easier one.
static void aim_link(Island *island, Particle *particle, double rounding, double kept) {
  const double rest = particle->share * island->length;
  const double squared = dot(particle->link, particle->link);
  particle->target = particle->share * island->next_length;
  if (!UNLIKELY(fabs(squared - rest * rest) > 2 * rounding * rest * rest)) return;
  const double error = sqrt(squared) - rest;
  const double left = kept * (error - clamp(error, -rounding * rest, rounding * rest));
  particle->target += max(left, -0.5 * particle->target);
  island->stretch = max(island->stretch, error / rest);
  island->strained |= fabs(error) > STRAIN * rest;
}

static void begin(Island *island) {
  const Rope *rope = island->step->rope;
  const double done = island->time / island->step->dt;
  island->length = glided(rope->length, rope->goal_length, done);
  island->angle = glided(rope->angle, rope->goal_angle, done);
  island->next_length = glided(rope->length, rope->goal_length, island->progress);
  island->next_angle = glided(rope->angle, rope->goal_angle, island->progress);
  island->unit = island->share * island->next_length;
  island->contact_count = 0;
  island->stretch = 0;
  island->strained = false;
  sp_move_pins(island);

  const double h = island->h, rounding = min(STRAIN, h), kept = 1 - mending_share(island);
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (!particle->pinned) particle->move = mul_add(particle->shift, particle->velocity, h);
    if (i == 0) continue;
    particle->first_tension = particle->tension;
    particle->link = sub(particle->position, parent_of(island, particle)->position);
    aim_link(island, particle, rounding, kept);
  }
  // A rope that is held stretched softens, or it would creep into what holds it and never rest.
  const double softness =
      is_slipping(island) ? 1 : clamp(island->stretch / STRAIN, 1, SNAG_STRETCH / STRAIN);
  island->stiffness = island->hardness / softness;
}

static bool is_tame(const Island *island) {
  bool tame = true;
  for (int i = 0; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    tame &= l1_norm(particle->move) < 1e50 && l1_norm(particle->velocity) < 1e100 &&
            fabs(particle->tension) < 1e100;
  }
  return tame;
}

// What is left when the numbers are beyond arithmetic: only the pins move.
static void stand_still(Island *island) {
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (!particle->pinned) particle->move = (Vec){};
    particle->velocity = (Vec){};
    particle->tension = 0;
  }
  island->contact_count = 0;
  island->turn = 0;
}

// The most that the moves leave a link off its length, if free nodes make that share of them.
static double error_of(const Island *island, double share) {
  double worst = 0;
  for (int i = 1; i < island->count; i++) {
    const Particle *particle = &island->particles[i], *parent = parent_of(island, particle);
    const Vec change = sub(scale(particle->move, particle->pinned ? 1 : share),
                           scale(parent->move, parent->pinned ? 1 : share));
    worst = max(worst, fabs(norm(add(particle->link, change)) - particle->target));
  }
  return worst;
}

static void scale_moves(const Island *island, double share) {
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (particle->pinned) continue;
    particle->move = scale(particle->move, share);
    particle->velocity = scale(particle->velocity, max(share, 0.75));
  }
}

// Moves that have not converged are shortened until they are clear of the terrain, and no worse for
// the links than standing still.
static void backtrack(Island *island) {
  const double allowed = error_of(island, 0) + STRAIN / 4 * island->unit;
  for (int i = 0; i < BACKTRACKS; i++) {
    if (error_of(island, 1) <= allowed &&
        (!island->step->rope->terrain || sp_moves_are_clear(island)))
      return;
    scale_moves(island, i + 1 < BACKTRACKS ? 0.5 : 0);
  }
}

// Once it slips, it goes on slipping until it is free.
static void time_snag(Island *island, bool threaded) {
  double *snagged = &island->state.snagged;
  if (island->stretch > SNAG_STRETCH) {
    *snagged = min(*snagged + island->h, SNAG_TO_SLIP);
  } else if (!is_slipping(island) || (!island->strained && !threaded)) {
    *snagged = 0;
  }
}

// Friction follows these forces a substep late. So that a rope that is wedged does not creep as
// they waver, a node that is nearly still keeps some of its former hold.
static void record_forces(const Island *island) {
  const double still = 100 * island->step->slow * island->h, pull = l1_norm(island->step->pull);
  Row *sums = island->step->rows;
  for (int i = 0; i < island->count; i++) sums[i].lower = 0;
  for (int i = 0; i < island->contact_count; i++) {
    const RopeContact *contact = &island->step->contacts[i];
    if (contact->eases) continue;
    sums[contact->share > 0.5 ? sums[contact->particle].parent : contact->particle].lower +=
        contact->force;
  }
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    double force = sums[i].lower;
    if (force > 0 && l1_norm(particle->move) < still)
      force = clamp(0.9 * particle->normal_force, force, 2 * force);
    // The force of a strain says nothing of the next substep's.
    particle->normal_force =
        clamp(force, 0, island->strained ? particle->mass * pull : REACHABLE.high);
  }
}

static void commit(Island *island) {
  const double per_second_squared = 1 / (island->h * island->h);
  double fastest = 0;
  bool threaded = false;
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    particle->position = add(particle->position, particle->move);
    if (particle->pinned) particle->lead = add(particle->lead, particle->shift);
    fastest = max(fastest, max(dot(particle->move, particle->move) * per_second_squared,
                               dot(particle->velocity, particle->velocity)));
    threaded |= particle->threaded;
  }
  if (island->step->rope->terrain) record_forces(island);
  const double slow = island->step->slow;
  const bool calm = fastest <= slow * slow && !island->driven;
  island->state.calm = calm ? island->state.calm + island->h : 0;
  time_snag(island, threaded);
}

bool sp_take_substep(Island *island) {
  begin(island);
  if (!sp_solve_moves(island)) {
    if (!island->last_resort || island->step->lacks_room) {
      for (int i = 1; i < island->count; i++)
        island->particles[i].tension = island->particles[i].first_tension;
      return false;
    }
    island->strained = true;
    if (is_tame(island)) backtrack(island);
  }
  sp_update_velocities(island);
  if (UNLIKELY(!is_tame(island))) stand_still(island);
  commit(island);
  return true;
}
