// Moving pins. A pin goes exactly where it is sent, and the links hold to it there, but the rope
// feels only its smoothed motion. The difference shifts the rope without giving it speed.
#include "island.h"

// In the game's time, so that a step that loses time does not hurry the rope.
static Pair true_velocity(const RopeStep *step, const RopeNode *pin) {
  const Pair velocity =
      (pair_of(pin->goal) - pair_of(pin->position)) * (1 / (step->dt * step->pace));
  return (Pair){clamp(velocity[0], -1e100, 1e100), clamp(velocity[1], -1e100, 1e100)};
}

// Runs the filters for `time`, and returns the mean of the velocity that was felt.
static Pair feel(const RopeStep *step, PinFilter filter[2], Pair velocity, double time) {
  const FilterTransition transition = filter_transition(step->smoothing, time);
  return (Pair){advance_filter(&filter[0], transition, velocity[0]),
                advance_filter(&filter[1], transition, velocity[1])};
}

static Pair felt_now(const PinFilter filter[2]) {
  return (Pair){felt_velocity(filter[0]), felt_velocity(filter[1])};
}

void sp_finish_pin(const RopeStep *step, RopeNode *pin) {
  if (!pin_moves(pin)) return;
  const Pair velocity = true_velocity(step, pin);
  feel(step, pin->filter, velocity, step->dt);
  const double size = whole_length(step->rope);
  snap_filter(&pin->filter[0], step->smoothing, velocity[0], size);
  snap_filter(&pin->filter[1], step->smoothing, velocity[1], size);
  pin->velocity = vec_of(felt_now(pin->filter));
  pin->position = pin->goal;
}

static void move_pin(const Island *island, Particle *particle) {
  const RopeStep *step = island->step;
  const RopeNode *pin = &nodes_of(step->rope)[particle->node];
  const double progress = island->progress, time = progress * step->dt;
  const Pair place = {glided(pin->position.x, pin->goal.x, progress),
                      glided(pin->position.y, pin->goal.y, progress)};
  const Pair velocity = true_velocity(step, pin);
  PinFilter filter[] = {pin->filter[0], pin->filter[1]};
  const Pair mean = feel(step, filter, velocity, time);
  particle->move = place - particle->position;
  particle->shift = (velocity * step->pace - mean) * time - particle->lead;
  particle->felt_velocity = felt_now(filter);
}

// To a node on the terrain, a pin's shift is a jump in time: it goes on along its own path, as far
// as it follows the pin at all. So a rope that lies still is not shaken.
static Pair shift_on_terrain(const Particle *particle, double ahead, double pin_speed_squared) {
  const Pair velocity = particle->velocity;
  return velocity * (ahead / (max(pin_speed_squared, dot(velocity, velocity)) + 1e-100));
}

// Between pins and contacts the shift is linear, and beyond them steady: Laplace's equation on the
// tree. A row's `lower` is how firmly its subtree holds it, and `value` the pull of that.
static void spread_shift(Island *island, double ahead, double pin_speed_squared) {
  Particle *particles = island->particles;
  Row *rows = island->step->rows;
  for (int i = 0; i < island->count; i++) rows[i].lower = 0, rows[i].value = (Pair){};
  for (int i = island->count - 1; i >= 0; i--) {
    Particle *particle = &particles[i];
    Row *row = &rows[i], *parent = &rows[particle->parent];
    double follows = 0; // the share of its parent's shift that it takes
    if (particle->pinned || particle->normal_force > 0) {
      if (!particle->pinned) particle->shift = shift_on_terrain(particle, ahead, pin_speed_squared);
    } else if (row->lower == 0) {
      particle->shift = (Pair){};
      row->lower = 1;
      continue;
    } else {
      follows = 1 / (row->lower + (i > 0));
      particle->shift = row->value * follows;
    }
    parent->lower += 1 - follows;
    parent->value += particle->shift;
    row->lower = follows;
  }
  for (int i = 1; i < island->count; i++) {
    particles[i].shift += parent_of(island, &particles[i])->shift * rows[i].lower;
  }
}

void sp_move_pins(Island *island) {
  double ahead = 0, speed_squared = 0;
  for (int i = 0; i < island->count; i++) {
    Particle *particle = &island->particles[i];
    if (!UNLIKELY(particle->pinned)) continue;
    move_pin(island, particle);
    ahead += dot(particle->shift, particle->felt_velocity);
    speed_squared += dot(particle->felt_velocity, particle->felt_velocity);
  }
  spread_shift(island, ahead, speed_squared);
}
