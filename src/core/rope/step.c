// A rope through time: how a step is cut into substeps, its energy, its rest, and settling.
#include "substep.h"

constexpr double LONGEST_STEP = 1.0;
constexpr double SHORTEST_STEP = 1e-9; // any shorter is a pause
constexpr double STEADY_TURN = 0.9;    // of a link in a substep, in radians
// Links are springs this many times stiffer than a substep can tell from rigid. That much give
// keeps the tension finite between two taut pins.
constexpr double HARDNESS = 2e4;
// The most that a rope with drag gets back of what the method loses, in kinetic energies a second.
constexpr double REFUND_RATE = 2;

constexpr int PROBES = 1 << 23;
constexpr int GLIDING_STEPS = 32;
constexpr int MAX_SETTLING_STEPS = 600;
constexpr int CALM_STEPS = 12;

static Vec pull_on(const Rope *rope) {
  return (Vec){rope->wind.x, rope->wind.y + rope->down * rope->gravity};
}

// About the angular frequency of the slowest swing.
static double pace_of(const Rope *rope) {
  const double bending = TAU * rope->bend;
  return sqrt(norm(pull_on(rope)) / rope->goal_length + bending * bending);
}

static double longest_substep(const Rope *rope) {
  return max(0.25 / max(pace_of(rope), 0.25 / LONGEST_SUBSTEP), 1.0 / 480);
}

// This is what bounds the work of a step.
static double shortest_substep(const Rope *rope) { return max(rope->links, 512) / (1 << 21); }

static double stiffness_for(const Rope *rope, double substep) {
  return HARDNESS * rope->total_mass * rope->links / (substep * substep);
}

// A little past the midpoint damps the waves that are too quick for the substep, of which a long
// rope has more. Strong drag needs more still, or it would turn velocities round.
static double theta_for(const Substep *step) {
  const double against_waves = 0.02 + 0.08 * step->links / (step->links + 256);
  return min(0.5 + against_waves + step->drag * step->h / 12, 1);
}

static bool lacks_scratch(Substep *step, Rope *rope, Call *call) {
  const size_t count = (size_t)rope->links + 1;
  const size_t contacts = rope->terrain ? (size_t)contact_capacity(rope->links) : 0;
  const size_t size = count * (sizeof(NodeIterate) + sizeof(Row)) + contacts * sizeof(RopeContact);
  if (lacks_room(call, &rope->blocks[ROPE_SCRATCH], size)) return true;

  *step = (Substep){
      .rope = rope,
      .nodes = nodes_of(rope),
      .links = rope->links,
      .iterates = rope->blocks[ROPE_SCRATCH].data,
      .pull = pull_on(rope),
      .drag = rope->drag,
      .slow = rope->precision,
      .probes_left = PROBES,
  };
  step->rows = (Row *)(step->iterates + count);
  step->contacts = (RopeContact *)(step->rows + count);
  return false;
}

// Returns the kinetic energy that the free nodes should now have, if the links did no work.
static double move_nodes(Substep *step) {
  const double per_second = 1 / step->h, overshoot = 1 / step->theta - 1;
  double energy = 0;
  for (int i = 0; i <= step->links; i++) {
    RopeNode *node = &step->nodes[i];
    const NodeIterate *iterate = &step->iterates[i];
    const Vec before = node->velocity, mean = scale(iterate->move, per_second);
    node->position = add(node->position, iterate->move);
    node->tension = i < step->links ? iterate->tension : 0;
    node->normal_force = 0;
    if (node->pinned) {
      node->velocity = mean;
      if (step->glide == 1) node->position = node->goal;
      continue;
    }
    node->velocity = mul_add(mean, sub(mean, before), overshoot);
    const double work = dot(mul_add(step->pull, mean, -step->drag), iterate->move);
    energy += iterate->mass * (dot(before, before) / 2 + work);
  }
  for (int i = 0; i < step->contact_count; i++) {
    const RopeContact *contact = &step->contacts[i];
    RopeNode *node = &step->nodes[contact->node + (contact->share > 0.5)];
    node->normal_force = min(node->normal_force + contact->force, REACHABLE.high);
  }
  return energy;
}

// Whether gravity, wind and drag did all the work, and a pin can take up a change in momentum.
static bool knows_energy(const Substep *step) {
  if (step->pins == 0 || step->driven || step->rope->bend > 0) return false;
  return step->theta < 1 || (step->drag == 0 && step->contact_count == 0);
}

// Scales the velocities toward that energy. With drag, a jerk is left to lose what it loses.
static void keep_energy(Substep *step, double wanted) {
  RopeNode *nodes = step->nodes;
  double energy = 0, squared_tensions = 0;
  for (int i = 0; i <= step->links; i++) {
    energy += step->iterates[i].mass * dot(nodes[i].velocity, nodes[i].velocity) / 2;
    squared_tensions += nodes[i].tension * nodes[i].tension;
  }
  // Between taut pins the links' give holds much of the energy.
  if (energy <= 10 * squared_tensions / (2 * step->link_stiffness)) return;
  const double most_gain = step->drag > 0 ? REFUND_RATE * step->h : 8;
  const double factor = sqrt(clamp(wanted / energy, 0.5, 1 + most_gain));
  for (int i = 0; i <= step->links; i++) nodes[i].velocity = scale(nodes[i].velocity, factor);
}

// Moves that mend a stretch are not motion: kept as speed, they would tear the rope further.
static void limit_speeds(Substep *step, double limit) {
  for (int i = 0; i <= step->links; i++) {
    step->nodes[i].velocity = no_longer_than(step->nodes[i].velocity, limit);
  }
}

static bool take_substep(Substep *step) {
  Rope *rope = step->rope;
  if (!sp_solve_moves(step)) return false;
  const double speed = step->strained ? sp_top_speed(step) : 0;
  const double energy = move_nodes(step);
  if (step->theta < 1) sp_align_velocities(step);
  if (knows_energy(step)) keep_energy(step, energy);
  if (step->strained) limit_speeds(step, speed);
  rope->length = glided(rope->length, rope->goal_length, step->glide);
  rope->angle = step->angle;
  return true;
}

static bool is_slower_than(const Rope *rope, double speed) {
  const RopeNode *nodes = nodes_of(rope);
  for (int i = rope->links; i >= 0; i--) {
    if (dot(nodes[i].velocity, nodes[i].velocity) > speed * speed) return false;
  }
  return true;
}

static void stop(Rope *rope) {
  for (int i = 0; i <= rope->links; i++) nodes_of(rope)[i].velocity = (Vec){};
}

// Covers the time in substeps that shorten when one fails or links turn fast. Those that are
// longer than would be true to the motion only seek its end, so they are fully damped.
static void advance(Substep *step, double left, double shortest, double longest) {
  Rope *rope = step->rope;
  const double truthful = longest_substep(rope);
  while (left > 0) {
    const double substep = clamp(rope->substep, shortest, longest);
    const double count = step->probes_left > 0 ? ceil(left / substep) : 1;
    step->h = left / count;
    step->glide = 1 / count;
    step->stiffness = stiffness_for(rope, min(substep, truthful));
    step->last_resort = rope->substep < shortest || shortest == longest || step->probes_left <= 0;
    step->theta = step->last_resort || longest > truthful ? 1 : theta_for(step);
    if (!take_substep(step)) {
      rope->substep = step->h / 2;
      continue;
    }
    left -= step->h;
    const double bolder = min(2 * substep, longest);
    const bool steady = bolder * step->turn <= step->h * STEADY_TURN;
    rope->substep = steady ? bolder : step->h * STEADY_TURN / step->turn;
    rope->calm = is_slower_than(rope, step->slow) ? rope->calm + step->h : 0;
  }
}

Status sp_step_rope(void *self, Call *call) {
  Rope *rope = self;
  if (call->in.dt < SHORTEST_STEP || rope_rests(rope)) return DONE;
  Substep step;
  if (lacks_scratch(&step, rope, call)) return NEEDS_ROOM;
  if (rope->revision != revision_seen_by(rope)) rope->calm = 0;
  rope->revision = revision_seen_by(rope);
  advance(&step, min(call->in.dt, LONGEST_STEP), shortest_substep(rope), longest_substep(rope));
  if (rope_rests(rope)) stop(rope);
  return DONE;
}

static bool has_support(const Rope *rope) {
  for (int i = 0; i <= rope->links; i++) {
    if (nodes_of(rope)[i].pinned) return true;
  }
  return rope->terrain != nullptr;
}

// Runs the motion critically damped, in steps much longer than would be true to it.
Status sp_settle_rope(void *self, Call *call) {
  Rope *rope = self;
  Substep step;
  if (lacks_scratch(&step, rope, call)) return NEEDS_ROOM;
  if (!has_support(rope)) step.pull = (Vec){};
  const double pace = pace_of(rope), settling_step = 8 * longest_substep(rope);
  step.drag = 2 * pace;
  step.slow = max(rope->precision * min(pace, 1), 1e-9 * rope->length);
  // In the open, a substep that has not converged is still progress.
  const double shortest = rope->terrain ? shortest_substep(rope) : settling_step;

  stop(rope);
  advance(&step, GLIDING_STEPS * settling_step, shortest, settling_step);
  stop(rope);
  rope->calm = 0;
  for (int i = 0;
       i < MAX_SETTLING_STEPS && rope->calm < CALM_STEPS * settling_step && step.probes_left > 0;
       i++) {
    advance(&step, settling_step, shortest, settling_step);
  }
  stop(rope);
  rope->substep = LONGEST_SUBSTEP;
  rope->revision = revision_seen_by(rope);
  rope->calm = rope->calm >= CALM_STEPS * settling_step && has_support(rope) ? CALM_TO_REST : 0;
  return DONE;
}
