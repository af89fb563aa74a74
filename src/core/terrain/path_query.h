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
  float curve, apex;        // the latter is the s at which y turns
  float enter[2], leave[2]; // the start's x and y, with the margin toward a box's near and far side
  float pace[2];            // the s that a unit of each takes
  unsigned order;           // the child that it likely meets first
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
