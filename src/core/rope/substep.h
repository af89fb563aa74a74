// One implicit substep of a rope. The unknowns are the nodes' moves u over the time h:
//
//   u = h (v + theta (v' - v)),   m (v' - v) = h F,
//
// with the links' directions in F taken `theta` of the way through, and their lengths at the end.
// A theta of 1/2 is the midpoint rule, which keeps the energy; 1 is backward Euler, which damps.
#ifndef SP_ROPE_SUBSTEP_H
#define SP_ROPE_SUBSTEP_H

#include "band.h"
#include "rope.h"

// A correction c, in links, leaves a link too long by c^2 / 2.
constexpr double TOLERANCE = 0.01;

// A node and the link after it, while the substep is being solved.
typedef struct {
  Vec move;
  double mass;
  Vec link; // at the start
  Vec along;
  double excess, tension;
  double clearance; // what it keeps from the terrain; 0 if it ignores it
} NodeIterate;

// A point of the rope that must move at least `need` along `normal`.
typedef struct {
  int node;
  bool active;
  double share; // of the way to the next node
  Vec normal;
  double need, friction, force;
} RopeContact;

typedef struct {
  Rope *rope;
  RopeNode *nodes;
  int links;
  NodeIterate *iterates;
  Row *rows;
  RopeContact *contacts;

  // The same throughout a step.
  Vec pull; // gravity and wind
  double drag;
  double slow;     // the speed below which it is calm
  int probes_left; // bounds the work on terrain

  double h, theta;
  double stiffness; // of a link that is not stretched
  double glide;     // the share of what is left of each glide that this substep covers
  bool last_resort; // it cannot be shortened, so it must succeed
  double link_length, reel_speed, link_stiffness, angle;
  int pins;
  bool driven; // by a moving pin or the reel
  bool near_terrain;
  double margin; // beyond the clearance, within which contacts are kept ready
  int contact_count;
  bool strained; // it began stretched, or did not converge
  double turn;   // the farthest that a link's end moved about its start, in links
} Substep;

INLINE int contact_capacity(int links) { return 6 * links + 32; }

INLINE double glided(double from, double goal, double share) {
  return share == 1 ? goal : from + (goal - from) * share;
}

INLINE Vec no_longer_than(Vec a, double limit) {
  const double length = norm(a);
  return length > limit ? scale(a, limit / length) : a;
}

INLINE Vec link_change(const NodeIterate *iterate) { return sub(iterate[1].move, iterate[0].move); }

// The move of the point that share of the way from a node to the next.
INLINE Vec move_at(const Substep *step, int node, double share) {
  const NodeIterate *iterate = &step->iterates[node];
  return share > 0 ? mul_add(iterate->move, link_change(iterate), share) : iterate->move;
}

// Finds the moves. Unless it is the last resort, it may fail, which changes nothing in the rope.
bool sp_solve_moves(Substep *step);
// The fastest that a node can be after this substep, short of a whip's crack.
double sp_top_speed(const Substep *step);
// Takes out of the nodes' velocities what would change the links' lengths.
void sp_align_velocities(Substep *step);

// Adds the forces of bending to the rows, and returns the coupling of nodes that are two apart.
double sp_load_bending(Substep *step);

void sp_load_contacts(Substep *step);
// Lets go of the contacts that pull and takes up those that are passed. Says whether none changed
// or, unless `exacting`, none that matters.
bool sp_update_contacts(Substep *step, bool exacting);
bool sp_rope_touches(const Substep *step);
// Whether contacts have begun to stretch the rope. Those of a long move may contradict each other.
bool sp_rope_tears(const Substep *step);

// Collision, for a rope that has a terrain.
void sp_begin_contacts(Substep *step);
// Adds contacts where the moves go too near the terrain, and says whether they are clear of it.
bool sp_sweep_moves(Substep *step);
// Cancels the moves that would pass through the terrain.
void sp_hold_back(Substep *step);

#endif
