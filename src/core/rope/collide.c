// Where an island's moves meet the outline of the terrain. The rope can cross that only by a node
// passing through a face or a circle, or by a link passing over a corner.
#include "sweep.h"

constexpr int CHUNK = 8; // particles that share a search for what is near

// In links. Moves may sink this far into the clearance.
constexpr double SLOP = 0.002;

typedef struct {
  int first, end;
  AABB bounds;  // of all that they and their links can touch
  double reach; // the farthest from a node, at the start, that it or its link can touch
  double clearance;
} Chunk;

static Chunk chunk_of(const Sweep *sweep, int first, int end) {
  const Particle *particles = sweep->island->particles;
  Pair low = particles[first].position, high = low, travel = {}, span = {};
  double radius = sweep->skin;
  for (const Particle *particle = &particles[first]; particle < &particles[end]; particle++) {
    low = pair_min(low, particle->position), high = pair_max(high, particle->position);
    travel = pair_max(travel, particle->move * particle->move);
    span = pair_max(span, particle->link * particle->link);
    radius = max(radius, particle->radius);
    if (!UNLIKELY(particle->parent < first)) continue;
    const Particle *parent = &particles[particle->parent];
    low = pair_min(low, parent->position), high = pair_max(high, parent->position);
    travel = pair_max(travel, parent->move * parent->move);
  }
  const double spread = sqrt(travel[0] + travel[1]) + radius + sweep->margin;
  const AABB bounds = {vec_of(low - spread), vec_of(high + spread)};
  return (Chunk){first, end, bounds, spread + sqrt(span[0] + span[1]), radius};
}

// Says whether the feature is near the chunk, and if so takes up its body.
INLINE bool approach(Sweep *sweep, const Chunk *chunk, const Feature *feature) {
  if (!aabb_overlaps(&feature->bounds, &chunk->bounds)) return false;
  Island *island = sweep->island;
  if (UNLIKELY(feature->body && feature->body != sweep->body)) {
    sweep->body = feature->body;
    sweep->maps[0] = sp_body_map(island->step, feature->body, island->done);
    sweep->maps[1] = sp_body_map(island->step, feature->body, island->progress);
  }
  return true;
}

INLINE double height_over(const Sweep *sweep, const FlatFace *face, Pair point) {
  return dot(face->normal, point) - (face->offset - dot(face->normal, sweep->bias));
}

INLINE void thread_face(const Sweep *sweep, const Chunk *chunk, const FlatFace *face, bool moving) {
  Particle *particles = sweep->island->particles;
  for (int i = chunk->first; i < chunk->end; i++) {
    const Pair from = path_of(sweep, &particles[i], moving).start;
    const Pair to = path_of(sweep, &particles[particles[i].parent], moving).start;
    const double before = height_over(sweep, face, from), after = height_over(sweep, face, to);
    if (!UNLIKELY((before < 0) != (after < 0))) continue;
    const double place = dot(face->along, from + (to - from) * (before / (before - after)));
    particles[i].threaded |=
        place >= face->from - sweep->slop / 16 && place <= face->to + sweep->slop / 16;
  }
}

static void thread_circle(const Sweep *sweep, const Chunk *chunk, const Corner *circle) {
  Particle *particles = sweep->island->particles;
  for (int i = chunk->first; i < chunk->end; i++) {
    const Pair from = path_of(sweep, &particles[i], circle->feature.body).start;
    const Pair to = path_of(sweep, &particles[particles[i].parent], circle->feature.body).start;
    particles[i].threaded |= sp_link_distance(circle, from, to) < 0;
  }
}

// Only a link that crosses the outline leads from outside to inside, which spares most queries.
static void locate(Sweep *sweep, const Chunk *chunk, const Surroundings *all) {
  const Island *island = sweep->island;
  Particle *particles = island->particles;
  for (int i = chunk->first; i < chunk->end; i++) particles[i].threaded = false;
  for (const FlatFace *face = all->faces; face < all->faces + all->face_count; face++) {
    if (!approach(sweep, chunk, &face->feature)) continue;
    if (face->feature.body) {
      thread_face(sweep, chunk, face, true);
    } else {
      thread_face(sweep, chunk, face, false);
    }
  }
  for (const Corner *corner = all->corners; corner < all->corners + all->corner_count; corner++) {
    if (corner->radius > 0 && approach(sweep, chunk, &corner->feature))
      thread_circle(sweep, chunk, corner);
  }
  const bool slipping = is_slipping(island);
  for (int i = chunk->first; i < chunk->end; i++) {
    Particle *particle = &particles[i];
    const bool unknown = particle->threaded || i == 0;
    particle->inside = UNLIKELY(unknown) ? sp_embedding_at(island, particle->position + sweep->bias)
                                         : particles[particle->parent].inside;
    particle->yields =
        UNLIKELY(slipping) && norm(particle->link) > (1 + SNAG_STRETCH) * particle->length;
  }
}

INLINE void sweep_face(Sweep *sweep, const Chunk *chunk, const FlatFace *face, bool moving) {
  Particle *particles = sweep->island->particles;
  const double near = chunk->clearance + (sweep->purpose == FINDING ? sweep->margin : -sweep->slop);
  const bool finding = sweep->purpose == FINDING;
  const double offset = face->offset - dot(face->normal, sweep->bias);
  for (int i = chunk->first; i < chunk->end; i++) {
    const Path path = path_of(sweep, &particles[i], moving);
    const double height = dot(face->normal, path.start) - offset,
                 rise = dot(face->normal, path.move);
    if (height + (finding ? min(rise, 0) : rise) > near || height < 0 ||
        !collides(&particles[i], moving))
      continue;
    sp_sweep_face(sweep, &particles[i], face, path, height);
  }
}

static void sweep_corner(Sweep *sweep, const Chunk *chunk, const Corner *corner) {
  Particle *particles = sweep->island->particles;
  const double reach = corner->feature.body ? INFINITY : chunk->reach + corner->radius;
  for (int i = chunk->first; i < chunk->end; i++) {
    const Pair away = particles[i].position - corner->centre;
    if (dot(away, away) < reach * reach && collides(&particles[i], corner->feature.body))
      sp_sweep_corner(sweep, &particles[i], corner);
  }
}

static void sweep_chunk(Sweep *sweep, const Chunk *chunk, const Surroundings *all) {
  int tests = all->face_count + all->corner_count;
  if (sweep->purpose == FINDING) locate(sweep, chunk, all);
  for (const FlatFace *face = all->faces; face < all->faces + all->face_count; face++) {
    if (!approach(sweep, chunk, &face->feature)) continue;
    tests += 2 * CHUNK;
    if (face->feature.body) {
      sweep_face(sweep, chunk, face, true);
    } else {
      sweep_face(sweep, chunk, face, false);
    }
  }
  for (const Corner *corner = all->corners; corner < all->corners + all->corner_count; corner++) {
    if (!approach(sweep, chunk, &corner->feature)) continue;
    tests += 2 * CHUNK;
    sweep_corner(sweep, chunk, corner);
  }
  // Some forty of them take as long as one particle's part in an iteration.
  sweep->island->budget -= tests / (40.0 * sweep->island->count);
}

// Says whether the moves are clear.
static bool sweep_island(Island *island, Purpose purpose) {
  const double unit = island->unit, skin = SKIN * unit;
  Sweep sweep = {island,
                 purpose,
                 skin,
                 SLOP * unit,
                 .margin = 5 * skin + l1_norm(island->pull) * island->h * island->h,
                 .bias = {3e-8 * unit, -1e-7 * unit * island->step->rope->down},
                 .clear = true};
  const Chunk whole = chunk_of(&sweep, 0, island->count);
  const Surroundings *all = sp_surroundings(island, whole.bounds);
  if (!all) return false;
  if (all->face_count + all->corner_count == 0) {
    if (purpose == FINDING) locate(&sweep, &whole, all);
    return true;
  }
  for (int first = 0; first < island->count; first += CHUNK) {
    const Chunk chunk =
        chunk_of(&sweep, first, first + CHUNK < island->count ? first + CHUNK : island->count);
    sweep_chunk(&sweep, &chunk, all);
  }
  return sweep.clear;
}

void sp_find_contacts(Island *island) {
  sweep_island(island, FINDING);
  if (!island->step->lacks_room) sp_ease_out(island);
}

// What gives way is not checked, since it is meant to pass through.
static void mark_yielding(Island *island) {
  for (int i = 0; (is_slipping(island) || island->carried) && i < island->contact_count; i++) {
    const RopeContact *contact = &island->step->contacts[i];
    if (contact->push.regime == AT_HIGH && !contact->plane.eases)
      island->particles[contact->plane.particle].yields = true;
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
