#include "sweep.h"

constexpr int BISECTIONS = 12;
constexpr double EASING_TIME = 0.1; // seconds

// The nearest points of the rope and of a face or a corner.
typedef struct {
  double distance;
  Pair normal;
  double share; // of the way to the parent
} Gap;

// What is being swept against what.
typedef struct {
  Particle *particle;
  const Feature *feature;
  double clearance;
  double distance;  // the least at the start
  double stand_off; // the part of the clearance that is kept, but not restored
} Encounter;

// Nearer than this is a hit. Past the slop, it may sink only by a little more.
static double hit_distance(const Sweep *sweep, double clearance, double start) {
  return min(clearance - sweep->slop,
             start - min(sweep->slop / 16, 0.3 * start) - 1e-6 * sweep->slop);
}

// Takes a plane from a moving shape's point of view to the world's.
static void follow_body(const Sweep *sweep, const Particle *particle, ContactPlane *plane) {
  const Pair point = particle->position - particle->link * plane->share,
             rotation = sweep->maps[1].rotation;
  plane->normal = unrotated(plane->normal, rotation);
  plane->carry =
      unrotated(mapped(&sweep->maps[0], point) - mapped(&sweep->maps[1], point), rotation);
  sweep->island->carried = true;
}

// The force at which a contact gives way. Only a snag pulls as hard as the first, and only being
// crushed against another shape pushes as hard as the second.
static double strength_of(const Island *island, const Feature *feature) {
  const double straining = island->hardness * island->unit * STRAIN;
  return is_slipping(island) ? straining / 2 : feature->body ? 30 * straining : INFINITY;
}

// The gap is the half-plane's, at the start.
static void make_contact(Sweep *sweep, const Encounter *encounter, Gap gap, bool hit) {
  Island *island = sweep->island;
  const Particle *particle = encounter->particle;
  const double start = encounter->distance, clearance = encounter->clearance;
  if (hit) sweep->clear = false;
  if (sweep->purpose == LOOKING) return;
  ContactPlane plane = {(int)(particle - island->particles), gap.share, gap.normal,
                        .need = min(min(start, clearance) - gap.distance, 0)};
  // What touches exactly has no side, so most of the skin is restored by force.
  if (UNLIKELY(start < 0.65 * sweep->skin))
    plane.need += (0.65 * sweep->skin - start) * mending_share(island);
  if (encounter->feature->body) follow_body(sweep, particle, &plane);

  // Friction goes by the latest substep's force or, on first touching, by the node's own weight.
  const Particle *nearer = gap.share > 0.5 ? parent_of(island, particle) : particle;
  const bool touches = start < clearance + sweep->slop / 16,
             pressed = touches && nearer->normal_force > 0;
  const bool lands =
      hit || (touches && dot(plane.normal, nearer->move - plane.carry) < sweep->slop);
  const double weight = lands ? max(-nearer->mass * dot(island->pull, plane.normal), 0) : 0;
  plane.friction = encounter->feature->friction * (pressed ? nearer->normal_force : weight);

  // Easing makes energy, so it is only for what is deeper than a move can sink unnoticed.
  const double depth = clearance - encounter->stand_off - start;
  const bool sunk = sweep->purpose == FINDING && depth > 1.5 * sweep->slop;
  sp_add_contact(island, &plane, strength_of(island, encounter->feature),
                 hit || (pressed && !sunk));
  if (!sunk) return;
  const double share = depth < 3 * sweep->slop ? 0.9 : island->h / (island->h + EASING_TIME);
  sp_add_easing(island, plane, depth * share);
}

void sp_sweep_face(Sweep *sweep, Particle *particle, const FlatFace *face, Path path,
                   double height) {
  const double clearance = clearance_of(sweep, particle),
               near = hit_distance(sweep, clearance, height);
  const double rise = dot(face->normal, path.move), place = dot(face->along, path.start);
  const bool over = place >= face->from && place <= face->to;
  bool hit = height + rise < near;
  if (hit) {
    // The times between which it is over the face.
    const double run = dot(face->along, path.move);
    const double first = (face->from - place) / run, second = (face->to - place) / run;
    const bool still = fabs(run) < 1e-100;
    const double enter = still ? 0 : max(min(first, second), 0);
    const double leave = still ? (over ? 1 : -1) : min(max(first, second), 1);
    hit = enter <= leave && height + enter * rise >= 0 && height + leave * rise < near;
  }
  if (hit || (sweep->purpose == FINDING && over && height < clearance + sweep->margin)) {
    make_contact(sweep, &(Encounter){particle, &face->feature, clearance, height, 0},
                 (Gap){height, face->normal, 0}, hit);
  }
}

// A node, or a link, on its way past a corner. Positions are from the corner's centre.
typedef struct {
  Pair start, move;
  Pair link, change; // toward the parent; zero for a node alone
  double radius;
} Passage;

INLINE Gap gap_at(const Passage *passage, double time) {
  const Pair end = passage->start + passage->move * time;
  const Pair link = passage->link + passage->change * time;
  const double share = clamp(-dot(end, link) / (dot(link, link) + DBL_MIN), 0, 1);
  const Pair nearest = end + link * share;
  const double distance = norm(nearest);
  return (Gap){distance - passage->radius,
               distance > 1e-100 ? nearest * (1 / distance) : (Pair){0, -1}, share};
}

double sp_link_distance(const Corner *corner, Pair from, Pair to) {
  return gap_at(&(Passage){from - corner->centre, .link = to - from, .radius = corner->radius}, 0)
      .distance;
}

// When a node is nearest to the corner, or when a link first passes over its centre; else 1.
static double deepest_time(const Passage *passage) {
  const Pair start = passage->start, move = passage->move, link = passage->link;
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

static bool faces_that_way(const Corner *corner, Pair normal) {
  return dot(normal, corner->arriving) >= -1e-9 && dot(normal, corner->leaving) <= 1e-9;
}

// A link that lies on a short face rests on both of its corners, or it would rock between them.
static bool can_rest_on(const Corner *corner, const Passage *passage, Pair normal) {
  const double leeway = l1_norm(passage->link) > 0 ? 0.01 : 1e-9;
  return dot(normal, corner->arriving) >= -leeway && dot(normal, corner->leaving) <= leeway;
}

// A half-plane that holds the corner and its faces, and how far that point starts from it.
static Gap half_plane(const Passage *passage, const Corner *corner, Gap gap) {
  if (!faces_that_way(corner, gap.normal)) {
    const Pair before = perp(corner->arriving), after = perp(corner->leaving);
    gap.normal = dot(gap.normal, before) > dot(gap.normal, after) ? before : after;
  }
  gap.distance = dot(gap.normal, passage->start + passage->link * gap.share) - passage->radius;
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

// A one-way shape stops only what is above it.
static bool stops(const Sweep *sweep, const Corner *corner, Pair normal) {
  return !corner->feature.one_way || normal[1] * sweep->island->step->rope->down < 0;
}

// The ends of a link are left to its nodes.
INLINE bool is_own(const Passage *passage, Gap gap) {
  return (gap.share > 0 && gap.share < 1) || l1_norm(passage->link) == 0;
}

static void sweep_passage(Sweep *sweep, Particle *particle, const Passage *passage,
                          const Corner *corner, double clearance, double stand_off) {
  const Gap start = gap_at(passage, 0);
  const double approach =
      -dot(start.normal, passage->move) + max(-dot(start.normal, passage->change), 0);
  const double ready = clearance + (stand_off > 0 ? sweep->margin : sweep->slop);
  if (start.distance - max(approach, 0) > ready || start.distance < 0) return;
  const Encounter encounter = {particle, &corner->feature, clearance, start.distance, stand_off};
  if (sweep->purpose == FINDING && is_own(passage, start) && start.distance < ready &&
      can_rest_on(corner, passage, start.normal) && stops(sweep, corner, start.normal)) {
    // Along its direction half way through, a contact lets the rope roll without sinking or rising.
    Gap middle = gap_at(passage, 0.5);
    if (dot(middle.normal, start.normal) < 0.95 || !can_rest_on(corner, passage, middle.normal) ||
        !is_own(passage, middle))
      middle = start;
    middle.distance = start.distance;
    make_contact(sweep, &encounter, middle, false);
    return;
  }
  const double time = deepest_time(passage);
  const Gap deepest = gap_at(passage, time);
  if (deepest.distance >= clearance - sweep->slop || !is_own(passage, deepest)) return;
  // What has sunk toward a face may stay that deep as it slides by the corner.
  const double height = half_plane(passage, corner, start).distance;
  const double near = hit_distance(sweep, clearance, height > 0 ? height : start.distance);
  if (deepest.distance >= near) return;
  const Gap cut = cut_off(passage, corner, near, time);
  if (stops(sweep, corner, cut.normal)) make_contact(sweep, &encounter, cut, true);
}

// Nodes that stay this much farther from a circle keep the link between them off it, and slide
// round it far more easily than the link would. It is less for a circle too small to be met that
// way.
static double stand_off_from(const Sweep *sweep, const Corner *corner, const Particle *particle) {
  if (corner->radius == 0) return 0;
  const double link = max(particle->length, sweep->island->unit);
  const double clearance = clearance_of(sweep, particle), radius = corner->radius + clearance;
  const double share = clamp(2 * corner->radius / link - 1, 0, 1);
  return share * (link * link / (8 * radius) + 2 * sweep->slop);
}

void sp_sweep_corner(Sweep *sweep, Particle *particle, const Corner *corner) {
  const Particle *parent = parent_of(sweep->island, particle);
  const Path own = path_of(sweep, particle, corner->feature.body);
  const double clearance = clearance_of(sweep, particle);
  Passage passage = {own.start - corner->centre, own.move, .radius = corner->radius};
  const double stand_off = stand_off_from(sweep, corner, particle);
  const double reach = corner->radius + clearance + stand_off + sweep->slop + l1_norm(own.move);
  if (dot(passage.start, passage.start) < reach * reach)
    sweep_passage(sweep, particle, &passage, corner, clearance + stand_off, stand_off);
  if (parent == particle || !collides(parent, corner->feature.body) || particle->threaded) return;
  const Path other = path_of(sweep, parent, corner->feature.body);
  passage.link = other.start - own.start;
  passage.change = other.move - own.move;
  const double link_clearance = min(clearance, clearance_of(sweep, parent));
  // While the nodes' own contacts are being found, the link's would only repeat them.
  const bool kept_off = (sweep->purpose == FINDING || !sweep->clear) &&
                        corner->radius >= particle->length && !sweep->island->strained &&
                        gap_at(&passage, 0).distance > link_clearance - sweep->slop;
  if (!kept_off) sweep_passage(sweep, particle, &passage, corner, link_clearance, 0);
}
