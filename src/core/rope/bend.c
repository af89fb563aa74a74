// Bending: the rope as a beam that is clamped along its pose at the first node. A joint's kink is
// the difference of its two links, and holds the energy rigidity * kink^2 / 2.
#include "substep.h"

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

// Adds `stiffness` against the change of link i, and `force` along it.
static void load_link(Row *rows, int i, double stiffness, Vec force) {
  const Stiffness unit = {1, 0, 1};
  rows[i].value = add(rows[i].value, force);
  rows[i + 1].value = sub(rows[i + 1].value, force);
  rows[i].own = stiffened(rows[i].own, unit, stiffness);
  rows[i + 1].own = stiffened(rows[i + 1].own, unit, stiffness);
  rows[i].link = stiffened(rows[i].link, unit, stiffness);
}

double sp_load_bending(Substep *step) {
  const Rope *rope = step->rope;
  // Damping is the same as taking the kinks a while ahead.
  const double ahead = step->theta + 2 * DAMPING_RATIO / (TAU * rope->bend * step->h);
  // Any stiffer, and it would stretch the links.
  const double stiffness = min(rope->rigidity * ahead, step->stiffness * step->links);
  const double rigidity = stiffness / ahead;

  const Vec pose = scale(pose_direction(rope, rope->angle), rope->length / step->links);
  const Vec next_pose = scale(pose_direction(rope, step->angle), step->link_length);
  Vec link = mul_add(step->iterates[0].link, link_change(step->iterates), ahead);
  Vec kink = scale(sub(link, mul_add(pose, sub(next_pose, pose), ahead)), CLAMP);
  for (int i = 0; i < step->links; i++) {
    // A joint acts as a double spring on each of its links, like the clamp, less a single spring
    // across both.
    double springs = 2;
    Vec next_kink = {};
    if (i + 1 < step->links) {
      const NodeIterate *iterate = &step->iterates[i + 1];
      const Vec next = mul_add(iterate->link, link_change(iterate), ahead);
      next_kink = sub(next, link);
      link = next;
      springs += 2;
      step->rows[i].own = stiffened(step->rows[i].own, (Stiffness){1, 0, 1}, -stiffness);
      step->rows[i + 2].own = stiffened(step->rows[i + 2].own, (Stiffness){1, 0, 1}, -stiffness);
    }
    load_link(step->rows, i, springs * stiffness, scale(sub(kink, next_kink), rigidity));
    kink = next_kink;
  }
  return stiffness;
}
