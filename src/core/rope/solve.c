// Newton's method on a substep's equations, with each iteration solved directly.
#include "substep.h"

#define RIPPLE 0.2      // in links
#define WIDEST_TURN 1.5 // of a link in a substep
#define WILDEST 1e50    // beyond this the arithmetic has broken down

// The first few iterations also wait for what is worth having but not worth a shorter substep.
enum { ITERATIONS = 10, LAST_ITERATIONS = 16, EXACTING_ITERATIONS = 4 };

// A rope that is forced to stretch softens, so that its tension stays one that terrain can bear.
static double softened(double stiffness, double stretch) {
  if (stretch < 1.001) return stiffness;
  const double softness = root(1000 * least(stretch - 1, 10));
  return stiffness / (softness * root(softness));
}

static void begin(Substep *step) {
  const Rope *rope = step->rope;
  const double length = glided(rope->length, rope->goal_length, step->glide);
  step->link_length = length / step->links;
  step->reel_speed = (length - rope->length) / (step->links * step->h);
  step->angle = glided(rope->angle, rope->goal_angle, step->glide);
  step->driven = length != rope->length;
  step->pins = 0;
  step->contact_count = 0;

  // Rounding in the links' stiffness would swallow a lighter node.
  const double lightest = rope->total_mass * step->links * 1e-9;
  double longest = 0;
  for (int i = 0; i <= step->links; i++) {
    const RopeNode *node = &step->nodes[i];
    Trial *trial = &step->trials[i];
    trial->mass = most(node->mass, lightest);
    step->rows[i].free = 1 - node->pinned;
    if (node->pinned) {
      trial->move = times(minus(node->goal, node->position), step->glide);
      step->pins++;
      step->driven |= taxicab(trial->move) > 0;
    } else {
      trial->move = times(node->velocity, step->h);
    }
    if (i == step->links) break;
    trial->link = minus(node[1].position, node->position);
    trial->tension = node->tension;
    longest = most(longest, dot(trial->link, trial->link));
  }
  step->link_stiffness = softened(step->stiffness, root(longest) * step->links / rope->length);
  step->strained = step->link_stiffness < step->stiffness;
}

static void measure_links(Substep *step) {
  for (int i = 0; i < step->links; i++) {
    Trial *trial = &step->trials[i];
    const Vec link = plus(trial->link, link_change(trial));
    const double length = norm(link);
    const bool collapsed = length < 1e-100;
    trial->along = RARELY(collapsed) ? (Vec){0, step->rope->down} : times(link, 1 / length);
    trial->excess = length - step->link_length;
    // A link that an iteration has thrown far out comes back under its full tension, which keeps
    // the next one from throwing it further.
    if (RARELY(trial->excess > step->link_length)) {
      trial->tension = step->link_stiffness * trial->excess;
    }
  }
}

// Starts each row from the node's inertia and its two links. A link pulls along its direction part
// of the way through the substep, and its tension, over its length, resists a sideways move.
static void load_links(Substep *step) {
  const double h = step->h, lean = step->lean, link_length = step->link_length;
  const double per_move = 1 / (lean * h * h), per_speed = per_move * h;
  const double resistance = per_move + step->drag / h;
  // Pushed exactly along its length, a rope would stand like a rod and never buckle.
  const double crookedness = step->rope->bend > 0 ? 1e-7 : 1e-3;
  const Vec pull = step->pull;

  Stiffness last_link = {0};
  Vec last_force = {0};
  for (int i = 0; i <= step->links; i++) {
    const Trial *trial = &step->trials[i];
    Stiffness link = {0};
    Vec force = {0};
    if (i < step->links) {
      const double density = trial->tension / (link_length + most(trial->excess, 0));
      double sideways = lean * density;
      force = moved(times(trial->along, step->link_stiffness * trial->excess), link_change(trial),
                    sideways - density);
      if (RARELY(density < 0)) {
        // Compression beyond what inertia bears is mirrored, to keep the system positive.
        const double bearable = least(trial[0].mass, trial[1].mass) * per_move / 8;
        sideways = fabs(sideways + bearable) - bearable;
        force = moved(force, quarter_turn(trial->along), trial->tension * crookedness);
      }
      link = stiffness_of(trial->along, step->link_stiffness - sideways, sideways);
    }
    const Vec acceleration =
        moved(moved(pull, step->nodes[i].velocity, per_speed), trial->move, -resistance);
    Row *row = &step->rows[i];
    row->value = moved(minus(force, last_force), acceleration, trial->mass);
    row->own = stiffened(link, last_link, 1);
    row->own.xx += trial->mass * resistance;
    row->own.yy += trial->mass * resistance;
    row->link = last_link = link;
    last_force = force;
  }
}

// Adds the solution to the moves, and says whether it was small.
static bool correct(Substep *step, bool exacting) {
  Trial *trials = step->trials;
  const Row *rows = step->rows;
  Vec move = trials[0].move = plus(trials[0].move, rows[0].value);
  double largest = 0, turn = 0, size = dot(move, move);
  for (int i = 0; i < step->links; i++) {
    Trial *trial = &trials[i];
    const Vec correction = minus(rows[i + 1].value, rows[i].value);
    const Vec next = plus(trial[1].move, rows[i + 1].value), change = minus(next, move);
    trial->tension = step->link_stiffness * (trial->excess + dot(trial->along, correction));
    trial[1].move = move = next;
    largest = most(largest, dot(correction, correction));
    turn = most(turn, dot(change, change));
    size += dot(move, move);
  }
  step->turn = size < WILDEST ? root(turn) / step->link_length : INFINITY;
  // Between taut pins the tension turns on lengths far below the tolerance, and errors in it hum.
  if (exacting && step->pins > 1 && largest > turn / 100) return false;
  return root(largest) < TOLERANCE * step->link_length && step->turn < INFINITY;
}

// Pushed hard along its length, a straight rope balances on a saddle, where it would stop a load as
// a rod does. A ripple in the guess lets it go slack instead. Says whether any link needed that.
static bool buckle(Substep *step) {
  const double limit = -step->link_length / (step->h * step->h);
  bool buckled = false;
  for (int i = 1; i < step->links; i++) {
    Trial *trial = &step->trials[i];
    if (trial->tension > limit * trial->mass || step->nodes[i].pinned) continue;
    if (dot(trial[-1].along, trial->along) < 0.99) continue;
    const double ripple = RIPPLE * step->link_length * turn_by(i).sin;
    trial->move = moved(trial->move, quarter_turn(trial->along), ripple);
    buckled = true;
  }
  for (int i = 0; buckled && i < step->links; i++) {
    step->trials[i].tension = most(step->trials[i].tension, 0);
  }
  return buckled;
}

static bool iterate(Substep *step, int iteration) {
  if (sp_rope_touches(step)) step->lean = 1; // a rope does not bounce
  measure_links(step);
  load_links(step);
  sp_load_contacts(step);
  if (step->rope->bend > 0) {
    const double coupling = sp_load_bending(step);
    solve_band(step->rows, step->links + 1, true, true, coupling);
  } else {
    solve_band(step->rows, step->links + 1, true, false, 0);
  }
  const bool exacting = iteration < EXACTING_ITERATIONS;
  const bool converged = correct(step, exacting);
  if (step->contact_count == 0) return converged;
  // Friction needs a second iteration, to follow from this substep's forces.
  return sp_update_contacts(step, exacting) && converged && iteration > 0;
}

static bool is_tame(const Substep *step) {
  bool tame = step->turn < INFINITY;
  for (int i = 0; i <= step->links; i++) tame &= taxicab(step->trials[i].move) < WILDEST;
  for (int i = 0; i < step->links; i++) tame &= fabs(step->trials[i].tension) < WILDEST * WILDEST;
  return tame;
}

// What is left when the numbers are beyond arithmetic: only the pins move.
static void stand_still(Substep *step) {
  for (int i = 0; i <= step->links; i++) step->nodes[i].velocity = (Vec){0};
  for (int i = 0; i < step->links; i++) step->nodes[i].tension = 0;
  begin(step);
}

double sp_top_speed(const Substep *step) {
  double speed = step->link_length / step->h + fabs(step->reel_speed) * step->links;
  for (int i = 0; i <= step->links; i++) {
    const RopeNode *node = &step->nodes[i];
    speed = most(speed, node->pinned ? norm(step->trials[i].move) / step->h : norm(node->velocity));
  }
  return speed + norm(step->pull) * step->h;
}

// Makes the best of moves that have not converged, some of which may be far off.
static void salvage(Substep *step) {
  if (is_tame(step)) {
    const double limit = 2 * sp_top_speed(step) * step->h;
    for (int i = 0; i <= step->links; i++) {
      step->trials[i].move = no_longer_than(step->trials[i].move, limit);
    }
    if (step->rope->terrain) sp_hold_back(step);
  } else {
    stand_still(step);
  }
  step->strained = true;
}

bool sp_solve_moves(Substep *step) {
  const bool collides = step->rope->terrain != NULL;
  begin(step);
  if (collides) sp_begin_contacts(step);
  for (int i = 0; i < (step->last_resort ? LAST_ITERATIONS : ITERATIONS); i++) {
    const bool converged = iterate(step, i);
    if (step->turn == INFINITY) break;
    if (i == 0 && step->rope->bend == 0 && buckle(step)) continue;
    if (!converged) continue;
    if (!step->last_resort && (step->turn > WIDEST_TURN || sp_rope_tears(step))) return false;
    if (!collides || sp_sweep_moves(step)) return true;
  }
  if (step->last_resort) salvage(step);
  return step->last_resort;
}

// How much faster than the reel the ends of a link move apart.
INLINE double parting(const Substep *step, int i) {
  const Vec difference = minus(step->nodes[i + 1].velocity, step->nodes[i].velocity);
  return dot(step->trials[i].along, difference) - step->reel_speed;
}

// This reuses the last iteration's factors. With inertia alone in their place, the jolt that stops
// a heavy load would throw the light nodes about.
void sp_align_velocities(Substep *step) {
  RopeNode *nodes = step->nodes;
  Vec last_force = {0};
  for (int i = 0; i < step->links; i++) {
    const Vec force = times(step->trials[i].along, step->link_stiffness * parting(step, i));
    step->rows[i].value = minus(force, last_force);
    last_force = force;
  }
  step->rows[step->links].value = times(last_force, -1);
  if (step->rope->bend > 0) {
    solve_band(step->rows, step->links + 1, false, true, 0);
  } else {
    solve_band(step->rows, step->links + 1, false, false, 0);
  }
  for (int i = 0; i <= step->links; i++) {
    nodes[i].velocity = plus(nodes[i].velocity, step->rows[i].value);
  }
  // The links' give, for what parting is left, tells the force that this took.
  const double force_per_speed = step->link_stiffness * step->lean * step->h;
  for (int i = 0; i < step->links; i++) nodes[i].tension += force_per_speed * parting(step, i);
}
