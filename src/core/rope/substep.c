// One substep of an island, from its first guess to its new state.
#include "island.h"

constexpr int BACKTRACKS = 6;

// A link that is off its length comes back over a few hundredths of a second, so that a shorter
// substep is always an easier one. Rounding is put right at once.
static void mend_link(Island *island, Particle *particle, double rest, double rounding) {
  const double error = norm(particle->link) - rest;
  const double left =
      (1 - mending_share(island)) * (error - clamp(error, -rounding * rest, rounding * rest));
  particle->target += max(left, -0.5 * particle->target);
  island->stretch = max(island->stretch, error / rest);
  island->strained |= fabs(error) > STRAIN * rest;
}

INLINE Pair guessed_move(const Particle *particle, double h) {
  return particle->shift + (particle->velocity + particle->acceleration * (0.5 * h)) * h;
}

static void begin(Island *island) {
  island->contact_count = 0;
  island->stretch = 0;
  island->strained = island->softened = island->carried = false;
  island->stiffness = island->hardness;
  if (island->driven) sp_move_pins(island);

  Particle *particles = island->particles;
  const double h = island->h, rounding = min(STRAIN, h), done = min(island->done, 1),
               progress = min(island->progress, 1);
  double unit = island->length;
  if (!particles->pinned) particles->move = guessed_move(particles, h);
  for (int i = 1, count = island->count; i < count; i++) {
    Particle *particle = &particles[i];
    if (!UNLIKELY(particle->pinned)) particle->move = guessed_move(particle, h);
    particle->first_tension = particle->tension;
    const Pair link = particle->link = particle->position - particles[particle->parent].position;
    const double rest = particle->length + particle->growth * done, squared = dot(link, link);
    particle->target = particle->length + particle->growth * progress;
    unit = min(unit, particle->target);
    if (UNLIKELY(fabs(squared - rest * rest) > 2 * rounding * rest * rest))
      mend_link(island, particle, rest, rounding);
    particle->lengthening = 0.5 * (particle->target - squared / particle->target);
  }
  island->unit = unit;
  soften(island, island->stretch);
}

// The greatest of the nodes' squared speeds: the mean of those now and over the substep. Infinite
// if any is wild.
static double fastest_of(const Island *island) {
  const double per_second = 1 / island->h;
  double fastest = 0, sum = 0;
  for (int i = 0, count = island->count; i < count; i++) {
    const Particle *particle = &island->particles[i];
    const Pair mean = particle->move * per_second;
    const double squared = dot(mean, mean) + dot(particle->velocity, particle->velocity);
    fastest = max(fastest, squared / 2);
    sum += squared + fabs(particle->tension);
  }
  return sum < 1e100 ? fastest : INFINITY;
}

// What is left when the numbers are beyond arithmetic: only the pins move.
static void stand_still(Island *island) {
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (!particle->pinned) particle->move = (Pair){};
    particle->velocity = particle->acceleration = (Pair){};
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
    const Pair change = particle->move * (particle->pinned ? 1 : share) -
                        parent->move * (parent->pinned ? 1 : share);
    worst = max(worst, fabs(norm(particle->link + change) - particle->target));
  }
  return worst;
}

static void scale_moves(const Island *island, double share) {
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (particle->pinned) continue;
    particle->move = particle->move * share;
    particle->velocity = particle->velocity * max(share, 0.75);
  }
}

// Moves that have not converged are shortened until they are clear of the terrain, and no worse for
// the links than standing still.
static void backtrack(Island *island, bool collides) {
  const double allowed = error_of(island, 0) + STRAIN / 4 * island->unit;
  for (int i = 0; i < BACKTRACKS; i++) {
    if (error_of(island, 1) <= allowed && (!collides || sp_moves_are_clear(island))) return;
    scale_moves(island, i + 1 < BACKTRACKS ? 0.5 : 0);
  }
}

// To stand still is no way to keep clear of a shape that moves. So that pushes the rope aside,
// and the links mend later.
static void shove(Island *island) {
  const double allowed = error_of(island, 0) + island->unit;
  for (int i = 0; i < BACKTRACKS && error_of(island, 1) > allowed; i++) {
    scale_moves(island, i + 1 < BACKTRACKS ? 0.5 : 0);
  }
  const int solved = island->contact_count;
  for (int i = 0; i < BACKTRACKS; i++) {
    sp_project_moves(island);
    if (sp_check_moves(island)) break;
  }
  island->contact_count = solved;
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
  const double still = 100 * island->slow * island->h, pull = l1_norm(island->pull);
  Row *sums = island->step->rows;
  for (int i = 0; i < island->count; i++) sums[i].lower = 0;
  for (int i = 0; i < island->contact_count; i++) {
    const RopeContact *contact = &island->step->contacts[i];
    const ContactPlane *plane = &contact->plane;
    if (plane->eases && contact->push.regime == AT_HIGH) continue;
    sums[plane->share > 0.5 ? sums[plane->particle].parent : plane->particle].lower +=
        contact->force;
  }
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    double force = sums[i].lower;
    if (!(force > 0)) {
      particle->normal_force = 0;
      continue;
    }
    if (l1_norm(particle->move) < still)
      force = clamp(0.9 * particle->normal_force, force, 2 * force);
    // The force of a strain says nothing of the next substep's.
    particle->normal_force = min(force, island->strained ? particle->mass * pull : REACHABLE.high);
  }
}

// Contacts can chatter for ever. That counts as calm too, once it has stayed faint for as long as
// drag takes to bring any true motion from there down to `slow`.
static void time_calm(Island *island, double fastest) {
  constexpr double FAINT = 100;
  constexpr double LOG_OF_FAINT = 4.6;
  const double slow = island->slow, drag = island->drag, frequency = island->frequency;
  double rate = fastest <= slow * slow;
  if (rate == 0 && island->contact_count > 0 && fastest <= FAINT * FAINT * slow * slow &&
      drag > 0) {
    rate = min(min(drag / 2, frequency * frequency / drag) * CALM_TO_REST / LOG_OF_FAINT, 1);
  }
  const bool calm = rate > 0 && !island->driven && !island->reels;
  island->state.calm = calm ? island->state.calm + rate * island->h : 0;
}

static void commit(Island *island, double fastest) {
  bool threaded = false;
  for (int i = 0, count = island->count; i < count; i++) {
    Particle *particle = &island->particles[i];
    particle->position += particle->move;
    if (UNLIKELY(particle->pinned)) particle->lead += particle->shift;
    threaded |= particle->threaded;
  }
  if (island->step->rope->terrain) record_forces(island);
  time_calm(island, fastest);
  time_snag(island, threaded);
}

static void undo_tensions(const Island *island) {
  for (int i = 1; i < island->count; i++)
    island->particles[i].tension = island->particles[i].first_tension;
}

bool sp_take_substep(Island *island) {
  bool collides = island->step->rope->terrain != nullptr;
  for (begin(island); !sp_solve_moves(island, collides); begin(island)) {
    if (!island->last_resort || island->step->lacks_room) {
      undo_tensions(island);
      return false;
    }
    if (!collides || !is_slipping(island) || !island->softened) {
      island->strained = true;
      if (fastest_of(island) == INFINITY) break;
      if (island->carried) {
        shove(island);
      } else {
        backtrack(island, collides);
      }
      break;
    }
    // A knot too tangled to solve slips all at once.
    undo_tensions(island);
    collides = false;
  }
  sp_update_velocities(island);
  const double fastest = fastest_of(island);
  if (UNLIKELY(fastest == INFINITY)) stand_still(island);
  commit(island, fastest);
  return true;
}
