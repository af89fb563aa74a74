// Follows a ball through a terrain, from its launch to its end, as a list of legs.
#ifndef SP_TRACE_H
#define SP_TRACE_H

#include "../terrain/terrain.h"
#include "arc.h"

constexpr int MAX_LEGS = 65536;

// A flight, a slide or the final stop. It lasts until the next one starts, which may be at once.
typedef struct {
  double start;
  ArcAxis axis[2];
  double impacts; // how many there have been. If the leg starts with one, the rest describes it
  double speed, id;
  Vec normal;
  double min_x, max_x; // reached by the leg's end; the route works these out
} Leg;

typedef enum : int { ENDS_AT_REST, ENDS_AT_MAX_TIME, ENDS_AT_LIMIT } Ending;

typedef struct {
  const Terrain *terrain;
  Vec position, velocity;
  double up;     // the y of the unit vector
  double ground; // its y, or infinite for none
  double gravity, radius, min_hop, max_time;
  Material material;
} Shot;

typedef struct {
  Leg *legs;
  int capacity;
  int count; // legs past the capacity are counted, but not stored
  Ending ending;
} Trace;

// Fills the trace's `legs`, `count` and `ending`. The first leg starts with no impact.
void sp_trace(const Shot *shot, Trace *trace);

#endif
