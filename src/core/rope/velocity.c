// The velocities at the end of a substep.
//
// The midpoint rule keeps all energy, also that of what no rope does: links that throb, nodes that
// rebound from the floor, waves too quick for the substep. So its velocities are filtered. With A
// the matrix of the last iteration and M the inertia in it, S = inverse(A) M keeps the share
// s = 1 / (1 + (omega h / 2)^2) of a mode of frequency omega, and nothing of what links or contacts
// forbid. The filter is 2S - S^2, which takes only (1 - s)^2: a swing loses next to nothing. As A
// is at least M, no mode can grow, so the filter never adds energy.
#include "island.h"

// Moves that mend a stretch, or that have not converged, are not motion. The nodes then keep the
// velocities that they had.
static Vec unfiltered(const Island *island, const Particle *particle, double per_move) {
  if (particle->pinned) return particle->felt_velocity;
  if (UNLIKELY(island->strained)) {
    const Vec pulled = mul_add(particle->velocity, island->step->pull, island->h);
    return scale(pulled, 1 / (1 + island->step->drag * island->h));
  }
  const Vec felt = scale(sub(particle->move, particle->shift), per_move);
  return mul_add(felt, particle->velocity, 1 - 1 / island->velocity_theta);
}

static void load_reel(const Island *island) {
  Row *rows = island->step->rows;
  const double pull = island->stiffness * (island->next_length - island->length) / island->h;
  for (int i = 1; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    const Vec force = scale(particle->along, pull * particle->share);
    rows[i].value = add(rows[i].value, force);
    rows[particle->parent].value = sub(rows[particle->parent].value, force);
  }
}

void sp_update_velocities(Island *island) {
  Particle *particles = island->particles;
  Row *rows = island->step->rows;
  const double resistance = resistance_of(island), theta_h = island->velocity_theta * island->h;
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &particles[i];
    particle->velocity = unfiltered(island, particle, 1 / theta_h);
    rows[i].value = scale(particle->velocity, inertia_of(island, particle, resistance));
  }
  if (island->next_length != island->length) load_reel(island);
  sp_solve_rows(island, false);

  for (int i = 0; i < island->count; i++) {
    Particle *particle = &particles[i];
    const Vec taken = particle->pinned ? (Vec){} : sub(particle->velocity, rows[i].value);
    particle->velocity = sub(particle->velocity, taken);
    rows[i].value = scale(taken, particle->mass * resistance);
  }
  sp_solve_rows(island, false);

  // The links' give tells the force that the filter took.
  const double force_per_speed = island->stiffness * theta_h;
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &particles[i];
    if (!particle->pinned) particle->velocity = add(particle->velocity, rows[i].value);
    if (i == 0) continue;
    const Vec parting = sub(rows[i].value, rows[particle->parent].value);
    particle->tension += force_per_speed * dot(particle->along, parting);
  }
  sp_add_filter_forces(island, theta_h);
}
