// Eases a rope out of shapes. The push is slow and no stronger than it need be, so that it gives
// way to the links, and to the other side of a gap that is too narrow.
#include "surroundings.h"

constexpr int SEARCH_STEPS = 48;
constexpr double SEARCH_GROWTH = 1.3;

void sp_add_easing(Island *island, ContactPlane plane, double distance) {
  const double speed = whole_length(island->step->rope) / 2, frequency = island->frequency;
  const double strength = 2 * island->mass * (frequency * frequency * island->length + 10 * speed);
  plane.need = min(distance, speed * island->h);
  plane.friction = 0;
  plane.eases = true;
  sp_add_contact(island, &plane, strength, true);
}

static bool is_solid(Island *island, const Particle *particle, Pair offset) {
  island->budget -= 1.0 / island->count;
  return sp_embedding_at(island, particle->position + offset) != OUTSIDE;
}

static bool is_any_solid(Island *island, int first, int end, Pair offset) {
  // The middle is the likeliest.
  if (is_solid(island, &island->particles[(first + end) / 2], offset)) return true;
  for (int i = first; i < end; i++) {
    if (is_solid(island, &island->particles[i], offset)) return true;
  }
  return false;
}

// Whether that shift would drag a neighbour of the run into a solid.
static bool is_barred(Island *island, int first, int end, Pair offset) {
  const Particle *particles = island->particles;
  if (first > 0 && is_solid(island, parent_of(island, &particles[first]), offset)) return true;
  return end < island->count && particles[end].parent == end - 1 &&
         is_solid(island, &particles[end], offset);
}

// The nodes of a run go out together, since each one's nearest way might be another side of the
// shape. Eight directions race. A rope that hangs right through a wide wall has no way, and stays.
static void ease_run(Island *island, int first, int end) {
  const double up = -island->step->rope->down, d = sqrt(0.5);
  const Pair directions[] = {{0, up},     {1, 0},       {-1, 0},      {0, -up},
                             {d, d * up}, {-d, d * up}, {d, -d * up}, {-d, -d * up}};
  bool barred[LENGTH(directions)] = {};
  const double reach = island->pins > 0 ? 2 * island->length : INFINITY;
  double distance = island->unit / 4;
  for (int round = 0; round < SEARCH_STEPS && distance < reach;
       round++, distance *= SEARCH_GROWTH) {
    for (size_t way = 0; way < LENGTH(directions); way++) {
      const Pair offset = directions[way] * distance;
      barred[way] = barred[way] || is_barred(island, first, end, offset);
      if (barred[way] || is_any_solid(island, first, end, offset)) continue;
      for (int i = first; i < end; i++) {
        sp_add_easing(island, (ContactPlane){i, .normal = directions[way]}, distance);
      }
      return;
    }
  }
}

// What hangs from a hook in a wall stays in it.
void sp_ease_out(Island *island) {
  const Particle *particles = island->particles;
  for (int first = 0; first < island->count; first++) {
    if (!UNLIKELY(particles[first].inside)) continue;
    bool hooked = particles[first].pinned;
    int end = first + 1;
    for (; end < island->count && particles[end].inside && particles[end].parent >= first; end++) {
      hooked |= particles[end].pinned;
    }
    if (!hooked) ease_run(island, first, end);
    first = end - 1;
  }
}
