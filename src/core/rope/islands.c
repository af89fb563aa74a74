// Copies a rope's nodes into islands, and back.
#include "island.h"

static void *take(char **memory, size_t size) {
  void *start = *memory;
  *memory += size;
  return start;
}

// A pin between two islands is in both, so there are at most two particles for each node.
static bool lacks_scratch(RopeStep *step, Island **islands, Particle **particles) {
  Rope *rope = step->rope;
  const size_t nodes = (size_t)rope->links + 1;
  const size_t sizes[] = {
      nodes * sizeof(Row),
      2 * nodes * sizeof(Particle),
      rope->bend > 0 ? nodes * sizeof(WideRow) : 0,
      rope->terrain ? (size_t)contact_capacity((int)nodes) * sizeof(RopeContact) : 0,
      nodes * sizeof(Island),
  };
  size_t size = 0;
  for (size_t i = 0; i < LENGTH(sizes); i++) size += sizes[i];
  if (lacks_room(step->call, &rope->blocks[ROPE_SCRATCH], size)) return true;

  char *memory = rope->blocks[ROPE_SCRATCH].data;
  step->rows = take(&memory, sizes[0]);
  *particles = take(&memory, sizes[1]);
  step->wide_rows = sizes[2] ? take(&memory, sizes[2]) : nullptr;
  step->contacts = take(&memory, sizes[3]);
  *islands = take(&memory, sizes[4]);
  return false;
}

static void add_particle(Island *island, int node, int parent) {
  const Rope *rope = island->step->rope;
  const RopeNode *own = &nodes_of(rope)[node];
  const bool root = island->count == 0;
  Particle *particle = &island->particles[island->count++];
  particle->position = own->position;
  particle->velocity = own->velocity;
  particle->mass = own->mass;
  particle->normal_force = own->normal_force;
  particle->node = node;
  particle->parent = parent;
  particle->pinned = own->pinned != 0;
  particle->jointed = parent > 0;
  particle->threaded = false;
  particle->share = island->share;
  particle->tension = root ? 0 : own[-1].tension;
  particle->lead = particle->along = particle->force = (Vec){};
  particle->excess = 0;
  particle->block = (Symmetric){};
  if (particle->pinned) {
    island->pins++;
    island->driven |= sp_pin_moves(own);
    if (root) return;
  } else {
    island->mass += own->mass;
  }
  IslandState *state = &island->state;
  *state =
      (IslandState){min(state->substep, own->island.substep), min(state->calm, own->island.calm),
                    max(state->snagged, own->island.snagged)};
}

// Rounding in the links' stiffness would swallow a lighter node.
static void bound_masses(Island *island) {
  if (island->mass == 0) island->mass = island->particles->mass;
  const double lightest = island->mass * (island->count - 1) * 1e-9;
  for (int i = 0; i < island->count; i++) {
    island->particles[i].mass = max(island->particles[i].mass, lightest);
  }
}

int sp_gather_islands(RopeStep *step, Island **islands) {
  const Rope *rope = step->rope;
  Particle *particles;
  if (lacks_scratch(step, islands, &particles)) return -1;
  const RopeNode *nodes = nodes_of(rope);
  int count = 0;
  for (int node = 1; node <= rope->links;) {
    Island *island = &(*islands)[count++];
    *island = (Island){step, particles, .share = 1.0 / rope->links,
                       .state = {LONGEST_SUBSTEP, INFINITY, 0}};
    add_particle(island, node - 1, 0);
    do {
      add_particle(island, node, island->count - 1);
    } while (node++ < rope->links && (rope->bend > 0 || !nodes[node - 1].pinned));
    bound_masses(island);
    if (island->driven) island->state.calm = 0;
    particles += island->count;
  }
  return count;
}

void sp_scatter_island(const Island *island) {
  RopeNode *nodes = nodes_of(island->step->rope);
  const bool rests = island->state.calm >= CALM_TO_REST;
  for (int i = 0; i < island->count; i++) {
    const Particle *particle = &island->particles[i];
    RopeNode *node = &nodes[particle->node];
    if (i > 0) node[-1].tension = particle->tension;
    if (i > 0 || !particle->pinned || particle->node == 0) node->island = island->state;
    if (particle->pinned) continue;
    node->position = particle->position;
    node->velocity = rests ? (Vec){} : particle->velocity;
    node->normal_force = particle->normal_force;
  }
}
