// Which of a rope's nodes rest, and what wakes them.
#include "rope.h"

void sp_wake_node(Rope *rope, int node) {
  RopeNode *nodes = nodes_of(rope);
  rope->awake = true;
  nodes[node].island.calm = 0;
  if (node < rope->links) nodes[node + 1].island.calm = 0;
}

void sp_wake_rope(Rope *rope) {
  rope->awake = true;
  for (int i = 0; i <= rope->links; i++) nodes_of(rope)[i].island.calm = 0;
}

// A whole number, so that it can be saved.
static double digest_within_reach(const Rope *rope) {
  const bool empty = rope->reach.low.x > rope->reach.high.x;
  return empty ? 0 : (double)(sp_digest_in(rope->terrain, rope->reach) >> 16);
}

bool sp_rope_is_disturbed(const Rope *rope) {
  return rope->terrain && rope->revision != terrain_revision(rope->terrain) &&
         rope->digest != digest_within_reach(rope);
}

void sp_survey_sleep(Rope *rope) {
  const RopeNode *nodes = nodes_of(rope);
  const double clearance = rope->radius + 2 * SKIN * rope->length / rope->links;
  rope->awake = false;
  rope->reach = (AABB){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  rope->revision = -1;
  for (int i = 0; i <= rope->links; i++) {
    if (!node_rests(&nodes[i])) {
      rope->awake = true;
    } else if (i > 0) {
      const AABB link = aabb_union(aabb_around(nodes[i].position, clearance),
                                   aabb_around(nodes[i - 1].position, clearance));
      rope->reach = aabb_union(rope->reach, link);
    }
  }
}

void sp_record_sleep(Rope *rope) {
  sp_survey_sleep(rope);
  if (!rope->terrain) return;
  rope->digest = digest_within_reach(rope);
  rope->revision = terrain_revision(rope->terrain);
}
