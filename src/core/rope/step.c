// A rope through time: how a step is cut into substeps, and settling.
#include "island.h"

constexpr double LONGEST_STEP = 1.0;
constexpr double SHORTEST_STEP = 1e-9; // any shorter is a pause
constexpr double STEADY_TURN = 0.9;    // of a link in a substep, in radians
// Links are springs this many times stiffer than a substep can tell from rigid. That much give
// keeps the tension finite between two taut pins.
constexpr double HARDNESS = 2e4;

// The work that an island may do for each 1/60 s, in iterations.
constexpr double FRAME_BUDGET = 200;
constexpr double SUBSTEP_COST = 5; // what a hard substep takes of it, on average

constexpr int GLIDING_STEPS = 32;
constexpr int MAX_SETTLING_STEPS = 600;
constexpr int CALM_STEPS = 12;
constexpr double LONG_STRIDE = 8;
constexpr double SETTLING_FRAMES = 150; // their budget is that of settling

static RopeStep step_of(Rope *rope, Call *call, double dt, double pace) {
  const bool met = rope->terrain && rope->terrain_steps == rope->terrain->steps;
  return (RopeStep){rope,
                    call,
                    dt,
                    pace,
                    .terrain_time = met ? rope->terrain_time : 0,
                    .smoothing = rope->smoothing};
}

// A rope meets each of the terrain's moves once, however the two cut up their time.
static void pass_terrain_time(const RopeStep *step) {
  Rope *rope = step->rope;
  if (!rope->terrain) return;
  rope->terrain_steps = rope->terrain->steps;
  rope->terrain_time = min(step->terrain_time + step->dt * step->pace, rope->terrain->dt);
}

// In which a swing advances by so many radians.
static double time_for_phase(double frequency, double phase) {
  return max(phase / max(frequency, phase / LONGEST_SUBSTEP), 1.0 / 480);
}

// The longest substep that is true to the motion. Bending is damped, and needs less care.
static double truthful_substep(const Island *island) {
  const double swing = island->pins > 0 ? sqrt(norm(island->pull) / island->length) : 0;
  return min(time_for_phase(swing, 0.05), time_for_phase(TAU * island->step->rope->bend, 0.25));
}

static double frame_budget(const Rope *rope) { return FRAME_BUDGET * min(1, 1024.0 / rope->links); }

// Links that pull a little past the midpoint damp what the filter cannot: kinks that flip on every
// substep. The swing loses 2 (theta - 1/2) omega^2 h of its energy a second, and that is held to a
// trifle, or to a hundredth of the drag. Strong drag needs a later theta for the velocities, or it
// would turn them round.
static void choose_thetas(Island *island) {
  const double frequency = island->frequency;
  const double drag = island->drag, h = island->h;
  const double loss = 0.001 + 0.01 * drag;
  // Tension quickens it too, as when it is whirled about.
  const double tension = fabs(island->particles[island->count > 1].tension);
  const double squared = max(frequency * frequency, tension / (island->mass * island->length));
  island->link_theta = 0.5 + min(loss / (3 * squared * h + DBL_MIN), 0.1);
  island->velocity_theta = min(0.5 + drag * h / 12, 1);
}

// As long as allowed, unless links turn fast.
static double next_substep(const Island *island, double allowed) {
  const double h = island->h;
  return allowed * island->turn > h * STEADY_TURN ? max(h * STEADY_TURN / island->turn, h / 8)
                                                  : allowed;
}

// Takes the island to time `end` of the step, in substeps that shorten when one fails or links turn
// fast. Those that are longer than would be true to the motion only seek its end, so they are fully
// damped.
static void advance(Island *island, double end, double longest, double truthful) {
  double *wanted = &island->state.substep;
  while (island->time < end && !island->step->lacks_room) {
    const double left = end - island->time;
    const double shortest = left / max(island->budget / SUBSTEP_COST, 1);
    const double substep = min(max(*wanted, shortest), max(longest, shortest));
    const double count = ceil(left / substep - 1e-9);
    island->h = left / count;
    const double next = count == 1 ? end : island->time + island->h;
    island->done = island->time / island->step->dt;
    island->progress = next / island->step->dt;
    // It does not follow the jitter of frames, which would make a taut rope hum.
    const double nominal = min(min(*wanted, truthful), 8 * island->h);
    island->hardness = HARDNESS * island->mass * island->count / (nominal * nominal);
    island->last_resort = island->h < 2 * shortest;
    choose_thetas(island);
    if (island->step->settling) island->link_theta = island->velocity_theta = 1;
    if (!sp_take_substep(island)) {
      *wanted = island->h / 2;
      continue;
    }
    island->time = next;
    *wanted = next_substep(island, min(2 * substep, longest));
  }
}

static void finish(const RopeStep *step, const Island *islands, int count) {
  Rope *rope = step->rope;
  for (int i = 0; i < count; i++) sp_scatter_island(&islands[i]);
  for (int i = 0; i <= rope->links; i++) {
    if (nodes_of(rope)[i].pinned) sp_finish_pin(step, &nodes_of(rope)[i]);
  }
  rope->length = rope->goal_length;
  rope->angle = rope->goal_angle;
  pass_terrain_time(step);
}

Status sp_step_rope(void *self, Call *call) {
  Rope *rope = self;
  if (call->in.dt < SHORTEST_STEP) return DONE;
  const double dt = min(call->in.dt, LONGEST_STEP);
  RopeStep step = step_of(rope, call, dt, call->in.dt / dt);
  const bool disturbed = sp_rope_is_disturbed(rope);
  if (!rope->awake && !disturbed) {
    if (rope->terrain) rope->revision = terrain_revision(rope->terrain);
    pass_terrain_time(&step);
    return DONE;
  }
  Island *islands;
  const int count = sp_gather_islands(&step, &islands);
  if (count < 0) return NEEDS_ROOM;
  for (Island *island = islands; island < islands + count; island++) {
    if (island->state.calm >= CALM_TO_REST) {
      if (!disturbed) continue;
      island->state.calm = 0;
    }
    island->budget = frame_budget(rope) * max(60 * step.dt, 1);
    const double truthful = truthful_substep(island);
    advance(island, step.dt, truthful, truthful);
  }
  if (step.lacks_room) return NEEDS_ROOM;
  finish(&step, islands, count);
  sp_record_sleep(rope);
  return DONE;
}

static void stop(Island *island) {
  for (int i = 0; i < island->count; i++) island->particles[i].velocity = (Pair){};
  island->state.calm = 0;
}

// Runs the motion critically damped, in steps much longer than would be true to it. The step's own
// time is that of the glides, after which the pins stand at their goals.
static void settle_island(Island *island) {
  RopeStep *step = island->step;
  const bool supported = island->pins > 0 || step->rope->terrain;
  if (!supported) island->pull = (Pair){};
  const double settling_step = LONG_STRIDE * time_for_phase(island->frequency, 0.25);
  step->dt = GLIDING_STEPS * settling_step;
  island->drag = 2 * island->frequency;
  island->slow = max(island->slow * min(island->frequency, 1), 1e-9 * island->length);
  const double truthful = settling_step / LONG_STRIDE, calm = CALM_STEPS * settling_step;
  double budget = SETTLING_FRAMES * frame_budget(step->rope);
  stop(island);
  for (int i = 1;
       i <= GLIDING_STEPS || (i <= MAX_SETTLING_STEPS && budget > 0 && island->state.calm < calm);
       i++) {
    const double allowed = island->budget = 2 * frame_budget(step->rope);
    advance(island, i * settling_step, settling_step, truthful);
    budget -= allowed - island->budget;
    if (i != GLIDING_STEPS) continue;
    island->driven = island->reels = false;
    for (int j = 0; j < island->count; j++)
      island->particles[j].move = island->particles[j].shift = island->particles[j].felt_velocity =
          (Pair){};
    stop(island);
  }
  const bool rests = supported && island->state.calm >= calm;
  stop(island);
  island->state = (IslandState){LONGEST_SUBSTEP, rests ? CALM_TO_REST : 0, island->state.snagged};
}

Status sp_settle_rope(void *self, Call *call) {
  Rope *rope = self;
  RopeStep step = step_of(rope, call, 1, 1);
  step.terrain_time = INFINITY;
  step.smoothing = 0;
  step.settling = true;
  Island *islands;
  const int count = sp_gather_islands(&step, &islands);
  if (count < 0) return NEEDS_ROOM;
  for (int i = 0; i < count && !step.lacks_room; i++) settle_island(&islands[i]);
  if (step.lacks_room) return NEEDS_ROOM;
  finish(&step, islands, count);
  for (int i = 0; i <= rope->links; i++) stop_node(&nodes_of(rope)[i]);
  sp_record_sleep(rope);
  return DONE;
}
