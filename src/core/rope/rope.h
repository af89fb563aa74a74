// Point masses joined by links that keep their length. Link i ends in node i + 1, and hangs from an
// earlier node, so the links make a tree. A strand is a run of nodes that each hang from the last.
#ifndef SP_ROPE_H
#define SP_ROPE_H

#include "../spring/smoothing.h"
#include "../terrain/outline.h"

constexpr double LONGEST_SUBSTEP = 0.0205; // a frame at 60 Hz fits, with its jitter
constexpr double CALM_TO_REST = 0.5;       // seconds

// The least clearance from the terrain, in links: what touches exactly has no side.
constexpr double SKIN = 0.01;

constexpr int MAX_LINKS = 4096;

constexpr double FARTHEST = 1e80; // beyond all that a rope can reach

// What an island carries from step to step. Each of its nodes has a copy, since pins redraw
// islands.
typedef struct {
  double substep; // that its latest motion called for
  double calm;    // how long all of it has been slower than `precision`
  double snagged; // how long it has been held too long
} IslandState;

typedef struct {
  Vec position, velocity;
  double mass;
  double pinned; // 0 or 1
  double radius; // how far it stays from the terrain; negative for the rope's own
  // Of the link that ends in it.
  double
      attached;  // if that is the first of an attached strand, the node that it hangs from, from 1
  double cut;    // 0 or 1
  double length; // beyond the first strand, whose links share the rope's `length`
  // Of the latest substep, from which the next one starts.
  Vec acceleration;
  double tension;      // of the link with this node's index
  double normal_force; // on the terrain
  IslandState island;
  Vec goal; // where its pin was sent
  PinFilter filter[2];
} RopeNode;

enum : int { ROPE_NODES, ROPE_SCRATCH, ROPE_SURROUNDINGS, ROPE_BLOCKS };

typedef struct {
  Object head;
  Block blocks[ROPE_BLOCKS];
  const Terrain *terrain; // or nullptr

  double collides;            // 1 if it has a terrain
  double length, goal_length; // of the first strand, which is the one that reels
  double angle, goal_angle;   // of the pose that `bend` returns to
  double down;                // the y of the unit vector that points down
  double gravity, drag, bend, precision, mass, radius, slide_friction, smoothing;
  double rigidity; // the force for each unit by which a link differs from the one before
  Vec wind;
  double awake;                       // 1 if some node may not be at rest
  AABB reach;                         // of the nodes that rested after the latest step
  double digest;                      // of the shapes within it
  double terrain_steps, terrain_time; // the terrain's latest step that it has met; how much of it

  // Derived.
  int links;
  int reeled;      // how many links the first strand has
  double revision; // of a terrain that had that digest
} Rope;

extern const Class sp_rope_class;

INLINE RopeNode *nodes_of(const Rope *rope) { return rope->blocks[ROPE_NODES].data; }

INLINE bool starts_strand(const RopeNode *node) { return node->attached + node->cut > 0; }

INLINE bool has_link(const Rope *rope, int node) { return node > 0 && !nodes_of(rope)[node].cut; }

INLINE int parent_node(const Rope *rope, int node) {
  const double attached = nodes_of(rope)[node].attached;
  return (UNLIKELY(attached > 0) ? (int)attached : node) - 1;
}

INLINE double link_length(const Rope *rope, int node) {
  return node <= rope->reeled ? rope->length / rope->reeled : nodes_of(rope)[node].length;
}

// About the length of all its links.
INLINE double whole_length(const Rope *rope) { return link_length(rope, 1) * rope->links; }

INLINE double radius_of(const Rope *rope, const RopeNode *node) {
  return node->radius < 0 ? rope->radius : node->radius;
}

INLINE bool pin_moves(const RopeNode *pin) {
  return pin->goal.x != pin->position.x || pin->goal.y != pin->position.y ||
         filter_moves(pin->filter[0]) || filter_moves(pin->filter[1]);
}

INLINE void reset_filter(RopeNode *node) { node->filter[0] = node->filter[1] = steady_filter(0); }

INLINE void stop_node(RopeNode *node) {
  node->velocity = node->acceleration = (Vec){};
  reset_filter(node);
}

INLINE Vec pose_direction(const Rope *rope, double angle) {
  const Rotation rotation = rotation_by(angle);
  return (Vec){-rope->down * rotation.sin, rope->down * rotation.cos};
}

// step.c
Status sp_step_rope(void *self, Call *call);
Status sp_settle_rope(void *self, Call *call);

// The options of a strand, for the rope as it is made and for `attach`.
typedef struct {
  double links, length, angle, mass, end_mass, end_radius;
  Numbers to;
} StrandOptions;

typedef struct {
  double i, link, strand, x, y, vx, vy, ax, ay, mass, angle, length, x1, y1, x2, y2;
} RopeArguments;

extern const Method sp_rope_methods[];
extern const OptionSet sp_strand_options;

// The node that the argument `i` names; or nullptr, having refused the call.
RopeNode *sp_named_node(const Rope *rope, Call *call);

// strands.c
// Checks the options of a strand that hangs from there, and works out its length.
Status sp_measure_strand(const StrandOptions *options, Vec from, double *length, Call *call);
// Adds such a strand after the last node, in room that is there.
void sp_add_strand(Rope *rope, int parent, const StrandOptions *options, double length);
void sp_count_reeled(Rope *rope);
extern const Method sp_strand_methods[];

// catenary.c: hangs the nodes between the first and the last, with links of that length.
void sp_hang_between(Vec first, RopeNode *nodes, int links, double link, double down);

// sleep.c
void sp_wake_node(Rope *rope, int node); // with what hangs from it, if it is a pin
void sp_wake_rope(Rope *rope);
// Whether the shapes within reach of the nodes that rest have changed since they came to rest.
bool sp_rope_is_disturbed(const Rope *rope);
// Works out `awake` and `reach` from the nodes.
void sp_survey_sleep(Rope *rope);
// After a step: that, and what the terrain is like within reach.
void sp_record_sleep(Rope *rope);

// bend.c: the rigidity at which the rope's slowest bending mode has the frequency `bend`. It works
// in the nodes' `normal_force`, and leaves that 0.
double sp_rope_rigidity(const Rope *rope);

// save.c
extern const Field sp_rope_fields[];
void sp_archive_rope(void *self, Archive *archive);
Status sp_restore_rope(void *self, Call *call);

#endif
