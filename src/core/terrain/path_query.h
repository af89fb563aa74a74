// Visits the primitives whose bounds come within a margin of a path, the earlier ones mostly first:
//
//   PathQuery query;
//   sp_begin_path_query(&query, terrain, STILL, &path, from, margin, false);
//   for (const Primitive *primitive; (primitive = sp_next_on_path(&query, until));) ...
//
// `until` is finite, and may shrink from call to call. A primitive may come more than once.
#ifndef SP_PATH_QUERY_H
#define SP_PATH_QUERY_H

#include "../math/drag.h"
#include "terrain.h"

// A stretch of the path, as start + chord s + (0, curve) s^2 for s from 0 to 1, and a margin.
typedef struct {
  double from, to; // its times
  Vec start, chord;
  bool curved;
  // For x and y: which of a box's bounds it meets first; its start, with the margin toward that
  // bound and toward the other; and the s that a unit takes.
  int near[2];
  Quad enter[2], leave[2], pace[2];
  // If it is curved, y is counted the way that it curves, and its `pace` is that sign.
  Quad rise, curve, per_curve; // -chord.y / 2, the curve, and 1 over it
} PathWindow;

typedef struct {
  const Terrain *terrain;
  const Path *path;
  Link root;
  double margin;
  bool straight; // the path keeps to one line, and does not turn back
  PathWindow window;
  int visited; // how many nodes it has looked at
  int waiting;
  struct {
    Link link;
    float enter;
  } stack[3 * KEY_DIGITS + 2];
} PathQuery;

INLINE void sp_begin_path_query(PathQuery *query, const Terrain *terrain, int tree,
                                const Path *path, double from, double margin, bool straight) {
  query->terrain = terrain;
  query->path = path;
  query->root = terrain->roots[tree];
  query->margin = margin;
  query->straight = straight;
  query->window.from = INFINITY;
  query->window.to = from;
  query->visited = query->waiting = 0;
}

const Primitive *sp_next_on_path(PathQuery *query, double until);

#endif
