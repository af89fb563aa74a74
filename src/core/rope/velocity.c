// The velocities at the end of a substep.
//
// The midpoint rule keeps all energy, also that of what no rope does: links that throb, nodes that
// rebound from the floor, waves too quick for the substep. So its velocities are filtered. With A
// the matrix of the last iteration and M the inertia in it, S = inverse(A) M keeps the share
// s = 1 / (1 + (omega h / 2)^2) of a mode of frequency omega, and nothing of what links or contacts
// forbid. The filter is 2S - S^2, which takes only (1 - s)^2: a swing loses next to nothing. As A
// is at least M, no mode can grow, so the filter never adds energy.
#include "island.h"

static void load_reel(const Island *island) {
  Row *rows = island->step->rows;
  const double pull =
      island->stiffness * (min(island->progress, 1) - min(island->done, 1)) / island->h;
  for (int i = 1; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    const Pair force = particle->along * (pull * particle->growth);
    rows[i].value += force;
    rows[particle->parent].value -= force;
  }
}

void sp_update_velocities(Island *island) {
  Particle *particles = island->particles;
  Row *rows = island->step->rows;
  const int count = island->count;
  const double resistance = resistance_of(island), theta_h = island->velocity_theta * island->h;
  // Moves that mend a stretch, or that have not converged, are not motion. The nodes then keep the
  // velocities that they had.
  const double per_move = island->strained ? 0 : 1 / theta_h;
  const double kept =
      island->strained ? 1 / (1 + island->drag * island->h) : 1 - 1 / island->velocity_theta;
  const Pair gained = island->pull * (island->strained ? kept * island->h : 0);
  // Only smooth motion tells what the next substep will bring.
  const double foresight =
      island->strained || island->contact_count > 0 || island->step->settling ? 0 : 1 / island->h;
  for (int i = 0; i < count; i++) {
    Particle *particle = &particles[i];
    const Pair velocity =
        (particle->move - particle->shift) * per_move + particle->velocity * kept + gained;
    particle->acceleration = (velocity - particle->velocity) * foresight;
    particle->velocity = UNLIKELY(particle->pinned) ? particle->felt_velocity : velocity;
    rows[i].value = particle->velocity * inertia_of(island, particle, resistance);
  }
  if (island->reels) load_reel(island);
  if (island->carried) sp_load_surface_velocities(island);
  sp_solve_rows(island, false);

  for (int i = 0; i < count; i++) {
    Particle *particle = &particles[i];
    const Pair smooth = rows[i].value;
    rows[i].value = (particle->velocity - smooth) * (particle->mass * resistance);
    particle->velocity = smooth;
  }
  sp_solve_rows(island, false);

  // The links' give tells the force that the filter took.
  const double force_per_speed = island->stiffness * theta_h;
  for (int i = 0; i < count; i++) {
    Particle *particle = &particles[i];
    particle->velocity += rows[i].value;
    particle->tension +=
        force_per_speed * dot(particle->along, rows[i].value - rows[particle->parent].value);
  }
  sp_add_filter_forces(island, theta_h);
}
