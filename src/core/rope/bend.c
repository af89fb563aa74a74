// Bending: the rope as a beam that is clamped along its pose at the first node. A joint's kink is
// the difference of its two links, and holds the energy rigidity * kink^2 / 2.
#include "island.h"

// The clamp bends over half a link, so it is twice as stiff as a joint.
constexpr double CLAMP = 2;
// Of the slowest mode. It grows with a mode's frequency, so that ripples die at once.
constexpr double DAMPING_RATIO = 0.1;

// Stodola's iteration: loaded by the inertia of its own shape, a beam tends to its slowest mode.
double sp_rope_rigidity(const Rope *rope) {
  RopeNode *nodes = nodes_of(rope);
  double tip = 1;
  for (int i = 1; i <= rope->links; i++) nodes[i].normal_force = 1;
  for (int round = 0; round < 5; round++) {
    double shear = 0, moment = 0, slope = 0, offset = 0;
    for (int i = rope->links; i > 0; i--) {
      shear += nodes[i].mass * nodes[i].normal_force / tip;
      nodes[i].normal_force = moment += shear; // at the joint before this node
    }
    for (int i = 1; i <= rope->links; i++) {
      slope += i == 1 ? nodes[i].normal_force / CLAMP : nodes[i].normal_force;
      nodes[i].normal_force = offset += slope;
    }
    tip = offset;
  }
  for (int i = 1; i <= rope->links; i++) nodes[i].normal_force = 0;
  const double omega = TAU * rope->bend;
  return omega * omega * tip;
}

// Adds a spring between a particle and its parent, and a force that draws them together.
static void load_link(Row *row, double stiffness, Pair force) {
  row->force += force;
  row->link = sum_of(row->link, diagonal(stiffness));
}

static Pair link_ahead(const Island *island, const Particle *particle, double ahead) {
  return particle->link + link_change(island, particle) * ahead;
}

// The first link, as the pose has it at that share of the step.
static Pair pose_at(const Rope *rope, const Particle *first, double progress) {
  const Vec direction = pose_direction(rope, glided(rope->angle, rope->goal_angle, progress));
  return pair_of(direction) * (first->length + first->growth * min(progress, 1));
}

static Pair pose_ahead(const Island *island, const Particle *first, double ahead) {
  const Pair pose = pose_at(island->step->rope, first, island->done);
  return pose + (pose_at(island->step->rope, first, island->progress) - pose) * ahead;
}

void sp_load_bending(Island *island) {
  const Rope *rope = island->step->rope;
  const Particle *particles = island->particles;
  Row *rows = island->step->rows;
  WideRow *wide = island->step->wide_rows;
  // Damping is the same as taking the kinks a while ahead.
  const double ahead = island->link_theta + 2 * DAMPING_RATIO / (TAU * rope->bend * island->h);
  // Any stiffer, and it would stretch the links.
  const double stiffness = min(rope->rigidity * ahead, island->stiffness * island->count);
  const double rigidity = stiffness / ahead;

  for (int i = 0; i < island->count; i++) {
    const Particle *particle = &particles[i], *parent = parent_of(island, particle);
    wide[i] = (WideRow){.coupling = particle->jointed ? stiffness : 0};
    if (i > 0 && particle->node == 1) {
      const Pair kink = link_ahead(island, particle, ahead) - pose_ahead(island, particle, ahead);
      load_link(&rows[i], CLAMP * stiffness, kink * (CLAMP * rigidity));
    }
    if (!particle->jointed) continue;
    // A joint acts as a double spring on each of its links, less a single spring across both.
    const Pair kink = link_ahead(island, particle, ahead) - link_ahead(island, parent, ahead);
    load_link(&rows[i], 2 * stiffness, kink * rigidity);
    load_link(&rows[particle->parent], 2 * stiffness, kink * -rigidity);
    rows[i].own = sum_of(rows[i].own, diagonal(-stiffness));
    rows[parent->parent].own = sum_of(rows[parent->parent].own, diagonal(-stiffness));
  }
}
