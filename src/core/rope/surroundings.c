#include "surroundings.h"

// An edge while it is being joined to the others.
typedef struct {
  double key; // of its start, to sort by
  int edge, next;
  bool merged; // into the one before it
} Joint;

// What surroundings were found for.
typedef struct {
  AABB box;
  double still_revision, revision, steps; // the last two are -1 if no moving shape is near
  double friction, down;
  const void *home; // of the cache, which points into itself
} Key;

typedef struct {
  Surroundings found;
  Key key;
} Cache;

constexpr size_t EDGE_ROOM = sizeof(Edge) + sizeof(Joint) + sizeof(FlatFace) + sizeof(Corner);

// Slanted, so that no wall or floor has many points with one key.
static double sort_key(Vec point) { return point.x + 0.618 * point.y; }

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
  const double gap = 1e-9 * (l1_norm(edge->a) + l1_norm(edge->b)), key = sort_key(edge->b);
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
    if (other == edge || other->body != edge->body || other->one_way != edge->one_way) continue;
    if (l1_norm(sub(other->a, edge->b)) > gap) continue;
    if (turn_between(edge, other) > best_turn) best = i, best_turn = turn_between(edge, other);
  }
  return best;
}

static bool is_straight_on(const Edge *from, const Edge *to) {
  return fabs(cross(from->normal, to->normal)) <= STRAIGHT && dot(from->normal, to->normal) > 0;
}

// All that a part of a body covered, given its bounds at the end.
static AABB swept(const Terrain *terrain, AABB bounds, int body) {
  if (!body) return bounds;
  const BodyMotion motion = sp_motion_of(terrain, body);
  const Vec place = motion.after.place, back = sub(motion.before.place, place);
  const double arm = max(l1_norm(sub(bounds.low, place)), l1_norm(sub(bounds.high, place))) +
                     l1_norm(sub(bounds.high, bounds.low));
  bounds = aabb_grown(bounds, arm * fabs(motion.after.angle - motion.before.angle));
  return aabb_union(bounds, (AABB){add(bounds.low, back), add(bounds.high, back)});
}

static Feature feature_of(const Rope *rope, const Edge *edge, AABB bounds) {
  const double friction = edge->slide_friction < 0 ? rope->slide_friction : edge->slide_friction;
  return (Feature){swept(rope->terrain, bounds, edge->body), min(friction, LARGEST), edge->body,
                   edge->one_way};
}

static void add_corner(const Rope *rope, Surroundings *found, const Edge *edge, Vec leaving) {
  found->corners[found->corner_count++] =
      (Corner){feature_of(rope, edge, aabb_around(edge->b, edge->radius)), pair_of(edge->b),
               pair_of(direction_of(edge)), pair_of(leaving), edge->radius};
}

// The face from this joint on, and the corner at its end if that is convex.
static void add_face(const Rope *rope, Surroundings *found, const Edge *edges, const Joint *joints,
                     const Joint *joint) {
  const Edge *first = &edges[joint->edge];
  while (joint->next >= 0 && joints[joint->next].merged) joint = &joints[joint->next];
  const Edge *last = &edges[joint->edge];
  const Vec along = direction_of(first);
  if (!first->one_way || first->normal.y * rope->down < -STRAIGHT) {
    found->faces[found->face_count++] =
        (FlatFace){feature_of(rope, first, aabb_between(first->a, last->b)),
                   pair_of(first->normal),
                   pair_of(along),
                   dot(first->normal, first->a),
                   dot(along, first->a),
                   dot(along, last->b)};
  }
  const Edge *next = joint->next >= 0 ? &edges[joints[joint->next].edge] : nullptr;
  if (!next) {
    add_corner(rope, found, last, scale(along, -1));
  } else if (!is_straight_on(last, next) && turn_between(last, next) <= 0) {
    add_corner(rope, found, last, direction_of(next));
  }
}

static void join_edges(const Rope *rope, Surroundings *found, const Edge *edges, Joint *joints,
                       int edge_count) {
  int count = 0;
  for (int i = 0; i < edge_count; i++) {
    if (l1_norm(edges[i].normal) == 0) {
      add_corner(rope, found, &edges[i], (Vec){});
    } else {
      joints[count++] = (Joint){sort_key(edges[i].a), .edge = i};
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
    if (!joints[i].merged) add_face(rope, found, edges, joints, &joints[i]);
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

static Key key_for(const Rope *rope, AABB box, const Cache *cache) {
  const Terrain *terrain = rope->terrain;
  const bool moves = sp_finds_any(terrain, MOVING, box);
  return (Key){box,
               still_revision(terrain),
               moves ? terrain_revision(terrain) : -1,
               moves ? terrain->steps : -1,
               rope->slide_friction,
               rope->down,
               cache};
}

static bool is_same_key(const Key *a, const Key *b) {
  return a->box.low.x == b->box.low.x && a->box.low.y == b->box.low.y &&
         a->box.high.x == b->box.high.x && a->box.high.y == b->box.high.y &&
         a->still_revision == b->still_revision && a->revision == b->revision &&
         a->steps == b->steps && a->friction == b->friction && a->down == b->down &&
         a->home == b->home;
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
  const Key key = key_for(rope, snapped(box), cache);
  if (block->used && is_same_key(&cache->key, &key)) return &cache->found;

  const size_t room = (block->capacity - sizeof(Cache)) / EDGE_ROOM;
  Edge *edges = (Edge *)(cache + 1);
  const int count = sp_outline_in(rope->terrain, key.box, edges, (int)room);
  if ((size_t)count > room) return ask_for_room(step, 2 * count);
  Joint *joints = (Joint *)(edges + room);
  FlatFace *faces = (FlatFace *)(joints + room);
  *cache = (Cache){{0, 0, faces, (Corner *)(faces + room)}, key};
  block->used = sizeof(Cache);
  join_edges(rope, &cache->found, edges, joints, count);
  return &cache->found;
}
