// Which of a rope's nodes rest, and what wakes them.
#include "rope.h"

void sp_wake_node(Rope *rope, int node) {
  RopeNode *nodes = nodes_of(rope);
  rope->awake = 1;
  nodes[node].island.calm = 0;
  for (int i = node + 1; nodes[node].pinned && i <= rope->links; i++) {
    if (parent_node(rope, i) == node && has_link(rope, i)) nodes[i].island.calm = 0;
  }
}

void sp_wake_rope(Rope *rope) {
  rope->awake = 1;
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

static AABB reach_of(const Rope *rope, int node) {
  const RopeNode *nodes = nodes_of(rope);
  const double skin = SKIN * link_length(rope, node + (node == 0));
  const int other = has_link(rope, node) ? parent_node(rope, node) : node;
  return aabb_grown(aabb_between(nodes[node].position, nodes[other].position),
                    radius_of(rope, &nodes[node]) + 2 * skin);
}

void sp_survey_sleep(Rope *rope) {
  const RopeNode *nodes = nodes_of(rope);
  bool awake = false;
  rope->reach = (AABB){{FARTHEST, FARTHEST}, {-FARTHEST, -FARTHEST}};
  rope->revision = -1;
  for (int i = 0; i <= rope->links; i++) {
    if (UNLIKELY(nodes[i].pinned)) {
      awake |= pin_moves(&nodes[i]);
    } else if (nodes[i].island.calm < CALM_TO_REST) {
      awake = true;
    } else if (rope->terrain) {
      rope->reach = aabb_union(rope->reach, reach_of(rope, i));
    }
  }
  rope->awake = awake;
}

void sp_record_sleep(Rope *rope) {
  sp_survey_sleep(rope);
  if (!rope->terrain) return;
  rope->digest = digest_within_reach(rope);
  rope->revision = terrain_revision(rope->terrain);
}
