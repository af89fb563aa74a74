// Where a rope's moves meet the outline of the terrain. The rope can cross it only by a node
// passing through a face or a circle, or by a link passing over a corner.
//
// A contact is a half-plane that stays put for the substep and never asks a point to move out, so
// it can only take energy. Where the solved moves still come too near, more half-planes cut them
// off.
#include "surroundings.h"

constexpr int CHUNK = 8; // particles that share a search for what is near
constexpr int BISECTIONS = 12;
constexpr double EASING_TIME = 0.1; // seconds

// In links. Moves may sink this far into the clearance, and are eased out of what is deeper.
constexpr double SLOP = 0.0025;

typedef enum : int { FINDING, CHECKING, LOOKING } Purpose;

typedef struct {
  Island *island;
  Purpose purpose;
  double clearance, skin, slop;
  double margin; // beyond the clearance, within which a face's contact is kept ready
  Vec bias;      // settles the side of a point that is exactly on a face
  bool clear;    // nothing was hit
} Sweep;

// The nearest points of the rope and of a face or a corner.
typedef struct {
  double distance;
  Vec normal;
  double share; // of the way to the parent
} Gap;

// Nearer than this is a hit. Past the slop, it may sink only by a little more.
static double hit_distance(const Sweep *sweep, double start) {
  return min(sweep->clearance - sweep->slop,
             start - min(sweep->slop / 16, 0.3 * start) - 1e-6 * sweep->slop);
}

// `start` is the least distance at the start, and the gap is the half-plane's at the start.
static void make_contact(Sweep *sweep, Particle *particle, Gap gap, double start, double friction,
                         bool hit) {
  Island *island = sweep->island;
  Particle *parent = &island->particles[particle->parent];
  if (hit) sweep->clear = false;
  if (sweep->purpose == LOOKING) return;
  // What touches exactly has no side, so most of the skin is restored by force.
  const double outward = max(0.65 * sweep->skin - start, 0) * mending_share(island);
  const double need = min(min(start, sweep->clearance) - gap.distance, 0) + outward;
  const bool touches = start < sweep->clearance + sweep->slop / 16;
  RopeContact contact = {(int)(particle - island->particles), gap.share, gap.normal, need,
                         .friction = min(friction, LARGEST)};
  // Friction goes by the latest substep's force or, on first touching, by the node's own weight.
  const Particle *nearer = gap.share > 0.5 ? parent : particle;
  const double weight = -nearer->mass * dot(island->step->pull, gap.normal);
  const bool pressed = touches && nearer->normal_force > 0;
  contact.force = pressed ? nearer->normal_force : touches || hit ? max(weight, 0) : 0;
  // Only a snag pulls this hard.
  const double strength =
      is_slipping(island) ? island->hardness * island->unit * STRAIN / 2 : INFINITY;
  const double sunk = sweep->purpose == FINDING ? sweep->clearance - sweep->slop / 3 - start : 0;
  sp_add_contact(island, contact, strength, hit || (pressed && sunk <= 0));
  if (sunk > 0) sp_add_easing(island, contact, sunk * island->h / (island->h + EASING_TIME));
}

static double height_over(const Sweep *sweep, const FlatFace *face, Vec point) {
  return dot(face->normal, add(sub(point, face->start), sweep->bias));
}

static void sweep_face(Sweep *sweep, Particle *particle, const FlatFace *face) {
  const double start = height_over(sweep, face, particle->position);
  const double rise = dot(face->normal, particle->move);
  if (start < 0 || start + min(rise, 0) > sweep->clearance + sweep->margin) return;
  const double from = dot(face->along, sub(particle->position, face->start));
  const double run = dot(face->along, particle->move);
  bool hit = start + rise < hit_distance(sweep, start);
  const bool ready = sweep->purpose == FINDING && start < sweep->clearance + sweep->margin &&
                     from >= 0 && from <= face->length;
  if (hit) {
    // The times between which it is over the face.
    const double first = -from / run, second = (face->length - from) / run;
    const bool still = fabs(run) < 1e-100, over = from >= 0 && from <= face->length;
    const double enter = still ? 0 : max(min(first, second), 0);
    const double leave = still ? (over ? 1 : -1) : min(max(first, second), 1);
    hit = enter <= leave && start + enter * rise >= 0 &&
          start + leave * rise < hit_distance(sweep, start);
  }
  if (hit || ready)
    make_contact(sweep, particle, (Gap){start, face->normal, 0}, start, face->friction, hit);
}

// A node, or a link, on its way past a corner. Positions are from the corner's centre.
typedef struct {
  Vec start, move;
  Vec link, change; // toward the parent; zero for a node alone
  double radius;
} Passage;

static Gap gap_at(const Passage *passage, double time) {
  const Vec end = mul_add(passage->start, passage->move, time);
  const Vec link = mul_add(passage->link, passage->change, time);
  const double share = clamp(-dot(end, link) / (dot(link, link) + DBL_MIN), 0, 1);
  const Vec nearest = mul_add(end, link, share);
  const double distance = norm(nearest);
  return (Gap){distance - passage->radius,
               distance > 1e-100 ? scale(nearest, 1 / distance) : (Vec){0, -1}, share};
}

// When a node is nearest to the corner, or when a link first passes over its centre; else 1.
static double deepest_time(const Passage *passage) {
  const Vec start = passage->start, move = passage->move, link = passage->link;
  if (l1_norm(link) == 0) return clamp(-dot(start, move) / (dot(move, move) + DBL_MIN), 0, 1);
  const double a = cross(move, passage->change), c = cross(start, link);
  const double b = cross(start, passage->change) + cross(move, link);
  const double discriminant = b * b - 4 * a * c;
  if (discriminant < 0) return 1;
  const double q = -0.5 * (b + (b < 0 ? -1 : 1) * sqrt(discriminant)), roots[] = {c / q, q / a};
  for (size_t i = 0; i < LENGTH(roots); i++) {
    if (!(roots[i] >= 0 && roots[i] < 1)) continue;
    const double share = gap_at(passage, roots[i]).share;
    if (share > 0 && share < 1) return roots[i];
  }
  return 1;
}

static bool faces_that_way(const Corner *corner, Vec normal) {
  return dot(normal, corner->arriving) >= -1e-9 && dot(normal, corner->leaving) <= 1e-9;
}

// A half-plane that holds the corner and its faces, and how far that point starts from it.
static Gap half_plane(const Passage *passage, const Corner *corner, Gap gap) {
  if (!faces_that_way(corner, gap.normal)) {
    const Vec before = perp(corner->arriving), after = perp(corner->leaving);
    gap.normal = dot(gap.normal, before) > dot(gap.normal, after) ? before : after;
  }
  gap.distance =
      dot(gap.normal, mul_add(passage->start, passage->link, gap.share)) - passage->radius;
  return gap;
}

// The half-plane that stops a passage which is too near at `late`: where it first comes that near.
// If it only sinks in by turning, that of mid-step is exact, as it is for a link's length.
static Gap cut_off(const Passage *passage, const Corner *corner, double near, double late) {
  const bool sinks = late == 1;
  double early = 0;
  for (int i = 0; i < BISECTIONS; i++) {
    const double middle = 0.5 * (early + late);
    *(gap_at(passage, middle).distance < near ? &late : &early) = middle;
  }
  return half_plane(passage, corner, gap_at(passage, sinks ? max(early, 0.5) : early));
}

static void sweep_corner(Sweep *sweep, Particle *particle, const Passage *passage,
                         const Corner *corner) {
  const Gap start = gap_at(passage, 0);
  const double approach =
      -dot(start.normal, passage->move) + max(-dot(start.normal, passage->change), 0);
  if (start.distance - max(approach, 0) > sweep->clearance + sweep->slop || start.distance < 0)
    return;
  // The ends of a link are left to its nodes.
  const bool alone = l1_norm(passage->link) == 0,
             own = alone || (start.share > 0 && start.share < 1);
  if (sweep->purpose == FINDING && own && start.distance < sweep->clearance + sweep->slop &&
      faces_that_way(corner, start.normal)) {
    // Along its direction half way through, a contact lets the rope roll without sinking or rising.
    Gap middle = gap_at(passage, 0.5);
    if (dot(middle.normal, start.normal) < 0.95 || !faces_that_way(corner, middle.normal) ||
        !(alone || (middle.share > 0 && middle.share < 1)))
      middle = start;
    middle.distance = start.distance;
    make_contact(sweep, particle, middle, start.distance, corner->friction, false);
    return;
  }
  // What has sunk toward a face may stay that deep as it slides by the corner.
  const double height = half_plane(passage, corner, start).distance;
  const double near = hit_distance(sweep, height > 0 ? height : start.distance),
               time = deepest_time(passage);
  const Gap deepest = gap_at(passage, time);
  if (deepest.distance >= near || !(alone || (deepest.share > 0 && deepest.share < 1))) return;
  make_contact(sweep, particle, cut_off(passage, corner, near, time), start.distance,
               corner->friction, true);
}

typedef struct {
  const Surroundings *all;
  int face_count, corner_count; // in `near_faces` and `near_corners`
} Vicinity;

static bool crosses_outline(const Sweep *sweep, const Vicinity *near, Vec from, Vec to) {
  for (int i = 0; i < near->face_count; i++) {
    const FlatFace *face = &near->all->faces[near->all->near_faces[i]];
    const double before = height_over(sweep, face, from), after = height_over(sweep, face, to);
    if (!UNLIKELY((before < 0) != (after < 0))) continue;
    const Vec crossing = mul_add(from, sub(to, from), before / (before - after));
    const double place = dot(face->along, sub(crossing, face->start));
    if (place >= -sweep->slop / 16 && place <= face->length + sweep->slop / 16) return true;
  }
  for (int i = 0; i < near->corner_count; i++) {
    const Corner *corner = &near->all->corners[near->all->near_corners[i]];
    const Passage link = {sub(from, corner->centre), .link = sub(to, from),
                          .radius = corner->radius};
    if (corner->radius > 0 && gap_at(&link, 0).distance < 0) return true;
  }
  return false;
}

// Only a link that crosses the outline leads from outside to inside, which spares most queries.
static void locate(const Sweep *sweep, const Vicinity *near, Particle *particle) {
  const Particle *parent = parent_of(sweep->island, particle);
  particle->threaded =
      parent != particle && crosses_outline(sweep, near, particle->position, parent->position);
  particle->inside =
      particle->threaded || parent == particle
          ? sp_is_solid_at(sweep->island->step->rope->terrain, add(particle->position, sweep->bias))
          : parent->inside;
  const double snag = (1 + SNAG_STRETCH) * particle->share * sweep->island->length;
  particle->yields = is_slipping(sweep->island) && parent != particle &&
                     dot(particle->link, particle->link) > snag * snag;
}

INLINE AABB path_of(const Particle *particle) {
  return aabb_between(particle->position, add(particle->position, particle->move));
}

INLINE AABB widened(AABB box, double by) {
  return (AABB){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

INLINE bool collides(const Particle *particle) {
  return !particle->pinned && !particle->inside && !particle->yields;
}

static void sweep_particle(Sweep *sweep, const Vicinity *near, Particle *particle) {
  if (sweep->purpose == FINDING) locate(sweep, near, particle);
  if (!collides(particle)) return;
  const Surroundings *all = near->all;
  for (int i = 0; i < near->face_count; i++)
    sweep_face(sweep, particle, &all->faces[all->near_faces[i]]);
  if (near->corner_count == 0) return;

  const Particle *parent = parent_of(sweep->island, particle);
  const bool has_link = parent != particle && collides(parent) && !particle->threaded;
  const double reach = sweep->clearance + sweep->slop;
  const AABB own = widened(path_of(particle), reach),
             both = aabb_union(own, widened(path_of(parent), reach));
  for (int i = 0; i < near->corner_count; i++) {
    const Corner *corner = &all->corners[all->near_corners[i]];
    if (!aabb_overlaps(&corner->bounds, &both)) continue;
    Passage passage = {sub(particle->position, corner->centre), particle->move,
                       .radius = corner->radius};
    if (aabb_overlaps(&corner->bounds, &own)) sweep_corner(sweep, particle, &passage, corner);
    if (!has_link) continue;
    passage.link = sub(parent->position, particle->position);
    passage.change = sub(parent->move, particle->move);
    sweep_corner(sweep, particle, &passage, corner);
  }
}

// All that the links of these particles can touch.
static AABB reach_of(const Sweep *sweep, int first, int end) {
  const Particle *particles = sweep->island->particles;
  AABB box = path_of(&particles[first]);
  for (int i = first; i < end; i++) {
    box = aabb_union(box, path_of(&particles[i]));
    if (UNLIKELY(particles[i].parent < first))
      box = aabb_union(box, path_of(&particles[particles[i].parent]));
  }
  return widened(box, sweep->clearance + sweep->margin);
}

static Vicinity vicinity_of(const Surroundings *all, AABB box) {
  Vicinity near = {all, 0, 0};
  for (int i = 0; i < all->face_count; i++) {
    if (aabb_overlaps(&all->faces[i].bounds, &box)) all->near_faces[near.face_count++] = i;
  }
  for (int i = 0; i < all->corner_count; i++) {
    if (aabb_overlaps(&all->corners[i].bounds, &box)) all->near_corners[near.corner_count++] = i;
  }
  return near;
}

// Says whether the moves are clear.
static bool sweep_island(Island *island, Purpose purpose) {
  const RopeStep *step = island->step;
  const double unit = island->unit, skin = SKIN * unit;
  Sweep sweep = {island,
                 purpose,
                 max(step->rope->radius, skin),
                 skin,
                 SLOP * unit,
                 .margin = 5 * skin + l1_norm(step->pull) * island->h * island->h,
                 .bias = {3e-8 * unit, -1e-7 * unit * step->rope->down},
                 .clear = true};
  AABB chunks[MAX_LINKS / CHUNK + 1], box;
  for (int first = 0; first < island->count; first += CHUNK) {
    const AABB chunk =
        reach_of(&sweep, first, first + CHUNK < island->count ? first + CHUNK : island->count);
    chunks[first / CHUNK] = chunk;
    box = first == 0 ? chunk : aabb_union(box, chunk);
  }
  const Surroundings *all = sp_surroundings(island, box);
  if (!all) return false;
  for (int first = 0; first < island->count; first += CHUNK) {
    const Vicinity near = vicinity_of(all, chunks[first / CHUNK]);
    // In tests of an edge, of which some forty take as long as a particle's part in an iteration.
    const int tests =
        all->face_count + all->corner_count + CHUNK * (near.face_count + near.corner_count);
    island->budget -= tests / (40.0 * island->count);
    for (int i = first; i < first + CHUNK && i < island->count; i++) {
      sweep_particle(&sweep, &near, &island->particles[i]);
    }
  }
  return sweep.clear;
}

void sp_find_contacts(Island *island) {
  sweep_island(island, FINDING);
  if (!island->step->lacks_room) sp_ease_out(island);
}

// What gives way is not checked, since it is meant to pass through.
static void mark_yielding(Island *island) {
  for (int i = 0; is_slipping(island) && i < island->contact_count; i++) {
    const RopeContact *contact = &island->step->contacts[i];
    if (contact->push.regime == AT_HIGH && !contact->eases)
      island->particles[contact->particle].yields = true;
  }
}

bool sp_check_moves(Island *island) {
  mark_yielding(island);
  return sweep_island(island, CHECKING);
}

bool sp_moves_are_clear(Island *island) {
  mark_yielding(island);
  return sweep_island(island, LOOKING);
}
