// Where a rope's moves meet the terrain. The primitives are convex, so the rope can get into one
// only by a node entering it, or by a link passing over one of its corners.
#include "substep.h"

constexpr double SKIN = 0.01; // the least clearance, in links: what touches exactly has no side

constexpr int MAX_SAMPLES = 64;
constexpr int HOLDING_ROUNDS = 8;

typedef enum : int { BEGINNING, CHECKING, HOLDING } Purpose;

// A node against a primitive or, if there is a `corner`, the link after that node against the
// corner.
typedef struct {
  const Primitive *primitive;
  const Vec *corner;
  int node;
  double clearance;
} Probe;

typedef struct {
  double time; // as a share of the substep
  double distance;
  Vec normal;
  double share; // of the way along the link
} Gap;

static Vec position_at(const Substep *step, int node, double time) {
  return mul_add(step->nodes[node].position, step->iterates[node].move, time);
}

static Gap gap_at(Substep *step, const Probe *probe, double time) {
  step->probes_left--;
  const Vec start = position_at(step, probe->node, time);
  double share = 0;
  Clearance apart;
  if (probe->corner) {
    const Vec link = sub(position_at(step, probe->node + 1, time), start);
    share = clamp(dot(sub(*probe->corner, start), link) / (dot(link, link) + DBL_MIN), 0, 1);
    apart = round_clearance(*probe->corner, probe->primitive->radius, mul_add(start, link, share));
  } else {
    apart = clearance_from(probe->primitive, start, 0);
    // A node exactly on a line lies on top of it.
    const bool on_line = apart.distance == 0 && probe->primitive->shape == PRIMITIVE_SEGMENT;
    if (on_line && dot(apart.normal, step->pull) > 0) apart.normal = scale(apart.normal, -1);
  }
  return (Gap){time, apart.distance, apart.normal, share};
}

// Conservative advancement: nothing can get nearer than `limit / 2` before the next sample. Stops
// at the end of the substep or at a hit: a sample nearer than `limit`, or too many of them.
static bool hits(Substep *step, const Probe *probe, Gap *gap, double limit) {
  const NodeIterate *iterate = &step->iterates[probe->node];
  for (int sample = 0; sample < MAX_SAMPLES; sample++) {
    double approach = -dot(gap->normal, iterate[0].move);
    if (probe->corner) approach = max(approach, -dot(gap->normal, iterate[1].move));
    const double room = gap->distance - limit / 2;
    const bool arrives = approach * (1 - gap->time) <= room;
    *gap = gap_at(step, probe, arrives ? 1 : gap->time + room / approach);
    if (gap->distance < limit) return true;
    if (arrives) return false;
  }
  return true;
}

static void add_contact(Substep *step, const Probe *probe, Gap gap, double wanted) {
  if (step->contact_count == contact_capacity(step->links)) return;
  const RopeNode *node = &step->nodes[probe->node];
  const Vec move = move_at(step, probe->node, gap.share);
  const double own = probe->primitive->material.slide_friction;
  step->contacts[step->contact_count++] = (RopeContact){
      .node = probe->node,
      .active = gap.distance < 1.02 * probe->clearance || gap.time < 1,
      .share = gap.share,
      .normal = gap.normal,
      .need = dot(gap.normal, move) * gap.time + (wanted - gap.distance),
      .friction = min(own < 0 ? step->rope->slide_friction : own, LARGEST),
      .force = node[gap.share > 0.5].normal_force,
  };
}

static void hold(Substep *step, int node) { step->iterates[node].move = (Vec){}; }

// Says whether the probe needed nothing.
static bool sweep_probe(Substep *step, const Probe *probe, Purpose purpose) {
  Gap gap = gap_at(step, probe, 0);
  const double start = gap.distance, clearance = probe->clearance;
  if (start < 0) return true; // a link that already passes through a circle
  const bool hit = hits(step, probe, &gap, min(start, clearance / 2));
  if (purpose == HOLDING) {
    if (hit) hold(step, probe->node);
    if (hit && probe->corner) hold(step, probe->node + 1);
    return !hit;
  }
  const bool close = purpose == BEGINNING ? min(start, gap.distance) < clearance + step->margin
                                          : gap.distance < min(start, 0.75 * clearance);
  // The ends of a link are left to its nodes.
  const bool at_end = probe->corner && (gap.share == 0 || gap.share == 1);
  if (!hit && (!close || at_end)) return true;
  // An overlap is undone slowly, or the rope would leap out of it. A link that rocks on a corner
  // sinks in a little, and pushing it out again would keep it rocking.
  const double outside = probe->corner ? 0.97 * clearance : clearance;
  const double pushed = min(start + clearance * step->h * 8, outside);
  add_contact(step, probe, gap, clamp(start, pushed, clearance));
  return false;
}

static bool sweep_link(Substep *step, Probe probe, const AABB *reach, Purpose purpose) {
  const Primitive *primitive = probe.primitive;
  const Vec corners[] = {primitive->a,
                         primitive->b,
                         {primitive->a.x, primitive->b.y},
                         {primitive->b.x, primitive->a.y}};
  const int count = primitive->shape == PRIMITIVE_BOX       ? 4
                    : primitive->shape == PRIMITIVE_SEGMENT ? 2
                                                            : 1;
  bool clear = true;
  for (int i = 0; i < count; i++) {
    const AABB corner = aabb_around(corners[i], primitive->radius);
    probe.corner = &corners[i];
    if (aabb_overlaps(&corner, reach)) clear &= sweep_probe(step, &probe, purpose);
  }
  return clear;
}

static double full_clearance(const Substep *step) {
  return max(step->rope->radius, SKIN * step->link_length);
}

// All that the nodes from `first` to `last` can touch.
static AABB reach_of(const Substep *step, int first, int last) {
  AABB path = aabb_around(step->nodes[first].position, 0);
  for (int i = first; i <= last; i++) {
    path = aabb_union(path, aabb_between(step->nodes[i].position, position_at(step, i, 1)));
  }
  const double margin = full_clearance(step) + step->margin;
  return aabb_union(aabb_around(path.low, margin), aabb_around(path.high, margin));
}

static const Primitive *next_primitive(Substep *step, AABBQuery *query) {
  return --step->probes_left > 0 ? sp_next_primitive(query) : nullptr;
}

static bool is_far_from_terrain(Substep *step) {
  AABBQuery query;
  sp_begin_query(&query, step->rope->terrain, reach_of(step, 0, step->links));
  return !sp_next_primitive(&query);
}

static double distance_from_terrain(Substep *step, Vec point, double reach) {
  AABBQuery query;
  sp_begin_query(&query, step->rope->terrain, aabb_around(point, reach));
  for (const Primitive *primitive; (primitive = next_primitive(step, &query));) {
    reach = min(reach, clearance_from(primitive, point, 0).distance);
  }
  return reach;
}

// Pins, and nodes inside a shape, ignore the terrain. Where the rope comes out of a surface it
// cannot keep its whole radius from it, so the clearance grows from there link by link.
static void set_clearances(Substep *step) {
  const double full = full_clearance(step), skin = SKIN * step->link_length;
  const double growth = step->link_length / 2;
  NodeIterate *iterates = step->iterates;
  double allowed = full;
  for (int i = 0; i <= step->links; i++) {
    const RopeNode *node = &step->nodes[i];
    const double wanted = node->pinned ? full : 0;
    const bool embedded = distance_from_terrain(step, node->position, wanted) < wanted;
    iterates[i].clearance = allowed = embedded ? skin - growth : min(allowed + growth, full);
  }
  for (int i = step->links; i >= 0; i--) {
    allowed = min(allowed + growth, iterates[i].clearance);
    const bool ignores = step->nodes[i].pinned || iterates[i].clearance < 0;
    iterates[i].clearance = ignores ? 0 : max(allowed, skin);
  }
  step->near_terrain = true;
}

static bool sweep(Substep *step, Purpose purpose) {
  if (!step->near_terrain) {
    if (is_far_from_terrain(step)) return true;
    set_clearances(step);
  }
  bool clear = true;
  for (int i = 0; i <= step->links; i++) {
    const NodeIterate *iterate = &step->iterates[i];
    if (iterate->clearance == 0) continue;
    const double link_clearance =
        i < step->links ? min(iterate->clearance, iterate[1].clearance) : 0;
    const AABB reach = reach_of(step, i, link_clearance > 0 ? i + 1 : i);
    AABBQuery query;
    sp_begin_query(&query, step->rope->terrain, reach);
    for (const Primitive *primitive; (primitive = next_primitive(step, &query));) {
      clear &= sweep_probe(step, &(Probe){primitive, nullptr, i, iterate->clearance}, purpose);
      if (link_clearance == 0) continue;
      clear &= sweep_link(step, (Probe){primitive, nullptr, i, link_clearance}, &reach, purpose);
    }
  }
  return clear && step->probes_left > 0;
}

void sp_begin_contacts(Substep *step) {
  step->near_terrain = false;
  step->probes_left -= 512 + step->links; // so that they bound the substeps too
  step->margin = full_clearance(step) / 4 + l1_norm(step->pull) * step->h * step->h;
  sweep(step, BEGINNING);
}

bool sp_sweep_moves(Substep *step) { return sweep(step, CHECKING); }

void sp_hold_back(Substep *step) {
  for (int round = 0; round < HOLDING_ROUNDS; round++) {
    if (sweep(step, HOLDING)) return;
  }
  for (int i = 0; i <= step->links; i++) {
    if (!step->nodes[i].pinned) hold(step, i);
  }
}
