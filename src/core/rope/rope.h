// Point masses joined by links that keep their length. Link i ends in node i + 1.
#ifndef SP_ROPE_H
#define SP_ROPE_H

#include "../spring/smoothing.h"
#include "../terrain/outline.h"

constexpr double LONGEST_SUBSTEP = 0.0205; // a frame at 60 Hz fits, with its jitter
constexpr double CALM_TO_REST = 0.5;       // seconds

// The least clearance from the terrain, in links: what touches exactly has no side.
constexpr double SKIN = 0.01;

constexpr int MAX_LINKS = 4096;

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
  // Forces in the latest substep, from which the next one starts.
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

  double collides; // 1 if it has a terrain
  double length, goal_length;
  double angle, goal_angle; // of the pose that `bend` returns to
  double down;              // the y of the unit vector that points down
  double gravity, drag, bend, precision, radius, slide_friction, smoothing;
  double rigidity; // the force for each unit by which a link differs from the one before
  Vec wind;
  double digest; // of the shapes within reach of the nodes that rest

  // Derived.
  int links;
  bool awake;      // some node may not be at rest
  AABB reach;      // of the nodes that rest
  double revision; // of a terrain that had that digest
} Rope;

extern const Class sp_rope_class;

INLINE RopeNode *nodes_of(const Rope *rope) { return rope->blocks[ROPE_NODES].data; }

INLINE bool node_rests(const RopeNode *node) { return node->island.calm >= CALM_TO_REST; }

INLINE void reset_filter(RopeNode *node) { node->filter[0] = node->filter[1] = steady_filter(0); }

INLINE void stop_node(RopeNode *node) {
  node->velocity = (Vec){};
  reset_filter(node);
}

INLINE Vec pose_direction(const Rope *rope, double angle) {
  const Rotation rotation = rotation_by(angle);
  return (Vec){-rope->down * rotation.sin, rope->down * rotation.cos};
}

// step.c
Status sp_step_rope(void *self, Call *call);
Status sp_settle_rope(void *self, Call *call);

// sleep.c
void sp_wake_node(Rope *rope, int node); // with its neighbours, if it is a pin between islands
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
