// Newton's method on a substep's equations, with each iteration solved directly.
#include "substep.h"

constexpr double RIPPLE = 0.2;      // in links
constexpr double WIDEST_TURN = 1.5; // of a link in a substep
constexpr double WILDEST = 1e50;    // beyond this the arithmetic has broken down

// The first few iterations also wait for what is worth having but not worth a shorter substep.
constexpr int ITERATIONS = 10;
constexpr int LAST_ITERATIONS = 16;
constexpr int EXACTING_ITERATIONS = 4;

// A rope that is forced to stretch softens, so that its tension stays one that terrain can bear.
static double softened(double stiffness, double stretch) {
  if (stretch < 1.001) return stiffness;
  const double softness = sqrt(1000 * min(stretch - 1, 10));
  return stiffness / (softness * sqrt(softness));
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
    NodeIterate *iterate = &step->iterates[i];
    iterate->mass = max(node->mass, lightest);
    step->rows[i].free = 1 - node->pinned;
    if (node->pinned) {
      iterate->move = scale(sub(node->goal, node->position), step->glide);
      step->pins++;
      step->driven |= l1_norm(iterate->move) > 0;
    } else {
      iterate->move = scale(node->velocity, step->h);
    }
    if (i == step->links) break;
    iterate->link = sub(node[1].position, node->position);
    iterate->tension = node->tension;
    longest = max(longest, dot(iterate->link, iterate->link));
  }
  step->link_stiffness = softened(step->stiffness, sqrt(longest) * step->links / rope->length);
  step->strained = step->link_stiffness < step->stiffness;
}

static void measure_links(Substep *step) {
  for (int i = 0; i < step->links; i++) {
    NodeIterate *iterate = &step->iterates[i];
    const Vec link = add(iterate->link, link_change(iterate));
    const double length = norm(link);
    const bool collapsed = length < 1e-100;
    iterate->along = UNLIKELY(collapsed) ? (Vec){0, step->rope->down} : scale(link, 1 / length);
    iterate->excess = length - step->link_length;
    // A link that an iteration has thrown far out comes back under its full tension, which keeps
    // the next one from throwing it further.
    if (UNLIKELY(iterate->excess > step->link_length)) {
      iterate->tension = step->link_stiffness * iterate->excess;
    }
  }
}

// Starts each row from the node's inertia and its two links. A link pulls along its direction part
// of the way through the substep, and its tension, over its length, resists a sideways move.
static void load_links(Substep *step) {
  const double h = step->h, theta = step->theta, link_length = step->link_length;
  const double per_move = 1 / (theta * h * h), per_speed = per_move * h;
  const double resistance = per_move + step->drag / h;
  // Pushed exactly along its length, a rope would stand like a rod and never buckle.
  const double crookedness = step->rope->bend > 0 ? 1e-7 : 1e-3;
  const Vec pull = step->pull;

  Stiffness last_link = {};
  Vec last_force = {};
  for (int i = 0; i <= step->links; i++) {
    const NodeIterate *iterate = &step->iterates[i];
    Stiffness link = {};
    Vec force = {};
    if (i < step->links) {
      const double density = iterate->tension / (link_length + max(iterate->excess, 0));
      double sideways = theta * density;
      force = mul_add(scale(iterate->along, step->link_stiffness * iterate->excess),
                      link_change(iterate), sideways - density);
      if (UNLIKELY(density < 0)) {
        // Compression beyond what inertia bears is mirrored, to keep the system positive.
        const double bearable = min(iterate[0].mass, iterate[1].mass) * per_move / 8;
        sideways = fabs(sideways + bearable) - bearable;
        force = mul_add(force, perp(iterate->along), iterate->tension * crookedness);
      }
      link = stiffness_of(iterate->along, step->link_stiffness - sideways, sideways);
    }
    const Vec acceleration =
        mul_add(mul_add(pull, step->nodes[i].velocity, per_speed), iterate->move, -resistance);
    Row *row = &step->rows[i];
    row->value = mul_add(sub(force, last_force), acceleration, iterate->mass);
    row->own = stiffened(link, last_link, 1);
    row->own.xx += iterate->mass * resistance;
    row->own.yy += iterate->mass * resistance;
    row->link = last_link = link;
    last_force = force;
  }
}

// Adds the solution to the moves, and says whether it was small.
static bool correct(Substep *step, bool exacting) {
  NodeIterate *iterates = step->iterates;
  const Row *rows = step->rows;
  Vec move = iterates[0].move = add(iterates[0].move, rows[0].value);
  double largest = 0, turn = 0, size = dot(move, move);
  for (int i = 0; i < step->links; i++) {
    NodeIterate *iterate = &iterates[i];
    const Vec correction = sub(rows[i + 1].value, rows[i].value);
    const Vec next = add(iterate[1].move, rows[i + 1].value), change = sub(next, move);
    iterate->tension = step->link_stiffness * (iterate->excess + dot(iterate->along, correction));
    iterate[1].move = move = next;
    largest = max(largest, dot(correction, correction));
    turn = max(turn, dot(change, change));
    size += dot(move, move);
  }
  step->turn = size < WILDEST ? sqrt(turn) / step->link_length : INFINITY;
  // Between taut pins the tension turns on lengths far below the tolerance, and errors in it hum.
  if (exacting && step->pins > 1 && largest > turn / 100) return false;
  return sqrt(largest) < TOLERANCE * step->link_length && step->turn < INFINITY;
}

// Pushed hard along its length, a straight rope balances on a saddle, where it would stop a load as
// a rod does. A ripple in the guess lets it go slack instead. Says whether any link needed that.
static bool buckle(Substep *step) {
  const double limit = -step->link_length / (step->h * step->h);
  bool buckled = false;
  for (int i = 1; i < step->links; i++) {
    NodeIterate *iterate = &step->iterates[i];
    if (iterate->tension > limit * iterate->mass || step->nodes[i].pinned) continue;
    if (dot(iterate[-1].along, iterate->along) < 0.99) continue;
    const double ripple = RIPPLE * step->link_length * rotation_by(i).sin;
    iterate->move = mul_add(iterate->move, perp(iterate->along), ripple);
    buckled = true;
  }
  for (int i = 0; buckled && i < step->links; i++) {
    step->iterates[i].tension = max(step->iterates[i].tension, 0);
  }
  return buckled;
}

static bool newton_iteration(Substep *step, int iteration) {
  if (sp_rope_touches(step)) step->theta = 1; // a rope does not bounce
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
  for (int i = 0; i <= step->links; i++) tame &= l1_norm(step->iterates[i].move) < WILDEST;
  for (int i = 0; i < step->links; i++) tame &= fabs(step->iterates[i].tension) < WILDEST * WILDEST;
  return tame;
}

// What is left when the numbers are beyond arithmetic: only the pins move.
static void stand_still(Substep *step) {
  for (int i = 0; i <= step->links; i++) step->nodes[i].velocity = (Vec){};
  for (int i = 0; i < step->links; i++) step->nodes[i].tension = 0;
  begin(step);
}

double sp_top_speed(const Substep *step) {
  double speed = step->link_length / step->h + fabs(step->reel_speed) * step->links;
  for (int i = 0; i <= step->links; i++) {
    const RopeNode *node = &step->nodes[i];
    speed =
        max(speed, node->pinned ? norm(step->iterates[i].move) / step->h : norm(node->velocity));
  }
  return speed + norm(step->pull) * step->h;
}

// Makes the best of moves that have not converged, some of which may be far off.
static void salvage(Substep *step) {
  if (is_tame(step)) {
    const double limit = 2 * sp_top_speed(step) * step->h;
    for (int i = 0; i <= step->links; i++) {
      step->iterates[i].move = no_longer_than(step->iterates[i].move, limit);
    }
    if (step->rope->terrain) sp_hold_back(step);
  } else {
    stand_still(step);
  }
  step->strained = true;
}

bool sp_solve_moves(Substep *step) {
  const bool collides = step->rope->terrain != nullptr;
  begin(step);
  if (collides) sp_begin_contacts(step);
  for (int i = 0; i < (step->last_resort ? LAST_ITERATIONS : ITERATIONS); i++) {
    const bool converged = newton_iteration(step, i);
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
  const Vec difference = sub(step->nodes[i + 1].velocity, step->nodes[i].velocity);
  return dot(step->iterates[i].along, difference) - step->reel_speed;
}

// This reuses the last iteration's factors. With inertia alone in their place, the jolt that stops
// a heavy load would throw the light nodes about.
void sp_align_velocities(Substep *step) {
  RopeNode *nodes = step->nodes;
  Vec last_force = {};
  for (int i = 0; i < step->links; i++) {
    const Vec force = scale(step->iterates[i].along, step->link_stiffness * parting(step, i));
    step->rows[i].value = sub(force, last_force);
    last_force = force;
  }
  step->rows[step->links].value = scale(last_force, -1);
  if (step->rope->bend > 0) {
    solve_band(step->rows, step->links + 1, false, true, 0);
  } else {
    solve_band(step->rows, step->links + 1, false, false, 0);
  }
  for (int i = 0; i <= step->links; i++) {
    nodes[i].velocity = add(nodes[i].velocity, step->rows[i].value);
  }
  // The links' give, for what parting is left, tells the force that this took.
  const double force_per_speed = step->link_stiffness * step->theta * step->h;
  for (int i = 0; i < step->links; i++) nodes[i].tension += force_per_speed * parting(step, i);
}
