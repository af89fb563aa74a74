#include "surroundings.h"

// An edge while it is being joined to the others.
typedef struct {
  double key; // of its start, to sort by
  int edge, next;
  bool merged; // into the one before it
} Joint;

typedef struct {
  Surroundings found;
  // What they were found for.
  AABB box;
  double revision, friction;
  const void *home; // of the cache, since `found` points into it
} Cache;

constexpr size_t EDGE_ROOM =
    sizeof(Edge) + sizeof(Joint) + sizeof(FlatFace) + sizeof(Corner) + 2 * sizeof(int);

// Slanted, so that no wall or floor has many points with one key.
static double key_of(Vec point) { return point.x + 0.618 * point.y; }

static int compare_joints(const void *a, const void *b) {
  const Joint *first = a, *second = b;
  return first->key != second->key ? (first->key < second->key ? -1 : 1)
                                   : first->edge - second->edge;
}

static Vec direction_of(const Edge *edge) { return (Vec){edge->normal.y, -edge->normal.x}; }

constexpr double STRAIGHT = 1e-9; // the sine of a turn that is put down to rounding

// From -2 for turning right back, through 0 for going straight on, to 2 for the most hollow turn.
static double turn_between(const Edge *from, const Edge *to) {
  const double sharpness = 1 - dot(from->normal, to->normal);
  return cross(from->normal, to->normal) > STRAIGHT ? sharpness : -sharpness;
}

// Of the edges that start where this one ends, the one that bounds the same open space; or -1.
static int successor(const Edge *edges, const Joint *joints, int count, const Edge *edge) {
  const double gap = 1e-9 * (l1_norm(edge->a) + l1_norm(edge->b)), key = key_of(edge->b);
  int low = 0, best = -1;
  for (int high = count; low < high;) {
    const int middle = (low + high) / 2;
    if (joints[middle].key < key - gap) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  double best_turn = -INFINITY;
  for (int i = low; i < count && joints[i].key <= key + gap; i++) {
    const Edge *other = &edges[joints[i].edge];
    if (other == edge || l1_norm(sub(other->a, edge->b)) > gap) continue;
    if (turn_between(edge, other) > best_turn) best = i, best_turn = turn_between(edge, other);
  }
  return best;
}

static bool is_straight_on(const Edge *from, const Edge *to) {
  return fabs(cross(from->normal, to->normal)) <= STRAIGHT && dot(from->normal, to->normal) > 0;
}

static double friction_of(const Cache *cache, const Edge *edge) {
  return min(edge->slide_friction < 0 ? cache->friction : edge->slide_friction, LARGEST);
}

static void add_corner(Cache *cache, const Edge *edge, Vec leaving) {
  cache->found.corners[cache->found.corner_count++] = (Corner){aabb_around(edge->b, edge->radius),
                                                               edge->b,
                                                               direction_of(edge),
                                                               leaving,
                                                               edge->radius,
                                                               friction_of(cache, edge)};
}

// The face from this joint on, and the corner at its end if that is convex.
static void add_face(Cache *cache, const Edge *edges, const Joint *joints, const Joint *joint) {
  const Edge *first = &edges[joint->edge];
  while (joint->next >= 0 && joints[joint->next].merged) joint = &joints[joint->next];
  const Edge *last = &edges[joint->edge];
  const Vec span = sub(last->b, first->a), along = normalize(span);
  cache->found.faces[cache->found.face_count++] =
      (FlatFace){aabb_between(first->a, last->b), first->a, perp(along), along, dot(span, along),
                 friction_of(cache, first)};
  const Edge *next = joint->next >= 0 ? &edges[joints[joint->next].edge] : nullptr;
  if (!next) {
    add_corner(cache, last, scale(along, -1));
  } else if (!is_straight_on(last, next) && turn_between(last, next) <= 0) {
    add_corner(cache, last, direction_of(next));
  }
}

static void join_edges(Cache *cache, const Edge *edges, Joint *joints, int edge_count) {
  int count = 0;
  for (int i = 0; i < edge_count; i++) {
    if (l1_norm(edges[i].normal) == 0) {
      add_corner(cache, &edges[i], (Vec){});
    } else {
      joints[count++] = (Joint){key_of(edges[i].a), .edge = i};
    }
  }
  qsort(joints, (size_t)count, sizeof *joints, compare_joints);
  for (int i = 0; i < count; i++) {
    const Edge *edge = &edges[joints[i].edge];
    const int next = joints[i].next = successor(edges, joints, count, edge);
    if (next < 0) continue;
    const Edge *after = &edges[joints[next].edge];
    // Going forward, so that slivers cannot merge in a ring.
    joints[next].merged |= is_straight_on(edge, after) &&
                           edge->slide_friction == after->slide_friction &&
                           dot(sub(after->a, edge->a), direction_of(edge)) > 0;
  }
  for (int i = 0; i < count; i++) {
    if (!joints[i].merged) add_face(cache, edges, joints, &joints[i]);
  }
}

// To a grid of between an eighth and a quarter of the box's size.
static AABB snapped(AABB box) {
  const double size = max(box.high.x - box.low.x, box.high.y - box.low.y) / 4;
  const double cell = from_word(to_word(max(size, SMALLEST)) >> 52 << 52), per_cell = 1 / cell;
  return (AABB){
      {cell * whole_below(box.low.x * per_cell), cell * whole_below(box.low.y * per_cell)},
      {-cell * whole_below(-box.high.x * per_cell), -cell * whole_below(-box.high.y * per_cell)}};
}

static bool is_same_box(AABB a, AABB b) {
  return a.low.x == b.low.x && a.low.y == b.low.y && a.high.x == b.high.x && a.high.y == b.high.y;
}

static const Surroundings *ask_for_room(RopeStep *step, int edges) {
  const size_t size = sizeof(Cache) + (size_t)edges * EDGE_ROOM;
  step->lacks_room = lacks_room(step->call, &step->rope->blocks[ROPE_SURROUNDINGS], size);
  assert(step->lacks_room);
  return nullptr;
}

const Surroundings *sp_surroundings(Island *island, AABB box) {
  RopeStep *step = island->step;
  const Rope *rope = step->rope;
  Block *block = &step->rope->blocks[ROPE_SURROUNDINGS];
  if (block->capacity < sizeof(Cache)) return ask_for_room(step, 16);
  Cache *cache = block->data;
  box = snapped(box);
  const double revision = terrain_revision(rope->terrain);
  if (block->used && cache->home == cache && cache->revision == revision &&
      cache->friction == rope->slide_friction && is_same_box(cache->box, box)) {
    return &cache->found;
  }

  const size_t room = (block->capacity - sizeof(Cache)) / EDGE_ROOM;
  Edge *edges = (Edge *)(cache + 1);
  const int count = sp_outline_in(rope->terrain, box, edges, (int)room);
  if ((size_t)count > room) return ask_for_room(step, 2 * count);
  Joint *joints = (Joint *)(edges + room);
  FlatFace *faces = (FlatFace *)(joints + room);
  Corner *corners = (Corner *)(faces + room);
  int *indices = (int *)(corners + room);
  *cache = (Cache){
      {0, 0, faces, corners, indices, indices + room}, box, revision, rope->slide_friction, cache};
  block->used = sizeof(Cache);
  join_edges(cache, edges, joints, count);
  return &cache->found;
}
