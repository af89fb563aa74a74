// Point masses joined by links that keep their length. Link i joins nodes i and i + 1.
#ifndef SP_ROPE_H
#define SP_ROPE_H

#include "../math/elementary.h"
#include "../terrain/terrain.h"

constexpr double LONGEST_SUBSTEP = 0.0205; // a frame at 60 Hz fits, with its jitter
constexpr double CALM_TO_REST = 0.5;       // seconds

constexpr int MAX_LINKS = 4096;

typedef struct {
  Vec position, velocity;
  double mass;
  double pinned; // 0 or 1
  Vec goal;      // where its pin was sent
  // Forces in the latest substep, from which the next one starts.
  double tension;      // of the link to the next node
  double normal_force; // on the terrain
} RopeNode;

// The scratch is never `used`, so it is neither copied nor saved.
enum : int { ROPE_NODES, ROPE_SCRATCH, ROPE_BLOCKS };

typedef struct {
  Object head;
  Block blocks[ROPE_BLOCKS];
  const Terrain *terrain; // or nullptr

  double collides; // 1 if it has a terrain
  double length, goal_length;
  double angle, goal_angle; // of the pose that `bend` returns to
  double down;              // the y of the unit vector that points down
  double gravity, drag, bend, precision, radius, slide_friction;
  double rigidity; // the force for each unit by which a link differs from the one before
  Vec wind;

  double substep;  // the substep that the latest motion called for
  double calm;     // how long every node has been slower than `precision`
  double revision; // of the terrain, at the latest step

  // Derived.
  int links;
  double total_mass;
} Rope;

extern const Class sp_rope_class;

INLINE RopeNode *nodes_of(const Rope *rope) { return rope->blocks[ROPE_NODES].data; }

INLINE Vec pose_direction(const Rope *rope, double angle) {
  const Rotation rotation = rotation_by(angle);
  return (Vec){-rope->down * rotation.sin, rope->down * rotation.cos};
}

INLINE double revision_seen_by(const Rope *rope) {
  return rope->terrain ? terrain_revision(rope->terrain) : 0;
}

INLINE bool rope_rests(const Rope *rope) {
  return rope->calm >= CALM_TO_REST && rope->revision == revision_seen_by(rope);
}

Status sp_step_rope(void *self, Call *call);
Status sp_settle_rope(void *self, Call *call);

// The rigidity at which the rope's slowest bending mode has the frequency `bend`. It works in the
// nodes' `normal_force`, and leaves that 0.
double sp_rope_rigidity(const Rope *rope);

// Saving and loading.
extern const Field sp_rope_fields[];
void sp_archive_rope(void *self, Archive *archive);
Status sp_restore_rope(void *self, Call *call);

INLINE void weigh(Rope *rope) {
  rope->total_mass = 0;
  for (int i = 0; i <= rope->links; i++) rope->total_mass += nodes_of(rope)[i].mass;
}

#endif
