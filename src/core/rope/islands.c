// Copies a rope's nodes into islands, and back.
#include "island.h"

// Where a node is among the particles. A pin is also the root of each island that hangs from it.
typedef struct {
  int island, particle;
} Place;

typedef struct {
  Island *islands;
  Particle *particles;
  Place *places;
} Scratch;

static void *take(char **memory, size_t size) {
  void *start = *memory;
  *memory += size;
  return start;
}

static bool lacks_scratch(RopeStep *step, Scratch *scratch) {
  Rope *rope = step->rope;
  const size_t nodes = (size_t)rope->links + 1;
  const size_t sizes[] = {
      nodes * sizeof(Row),
      2 * nodes * sizeof(Particle),
      rope->bend > 0 ? nodes * sizeof(WideRow) : 0,
      rope->terrain ? (size_t)contact_capacity((int)nodes) * sizeof(RopeContact) : 0,
      nodes * sizeof(Island),
      nodes * sizeof(Place),
  };
  size_t size = 0;
  for (size_t i = 0; i < LENGTH(sizes); i++) size += sizes[i];
  if (lacks_room(step->call, &rope->blocks[ROPE_SCRATCH], size)) return true;

  char *memory = rope->blocks[ROPE_SCRATCH].data;
  step->rows = take(&memory, sizes[0]);
  scratch->particles = take(&memory, sizes[1]);
  step->wide_rows = sizes[2] ? take(&memory, sizes[2]) : nullptr;
  step->contacts = take(&memory, sizes[3]);
  scratch->islands = take(&memory, sizes[4]);
  scratch->places = take(&memory, sizes[5]);
  return false;
}

INLINE bool bounds_islands(const Rope *rope, int node) {
  return nodes_of(rope)[node].pinned && rope->bend == 0;
}

// Returns how many islands there are. Only their `count` is set.
static int find_islands(const Rope *rope, const Scratch *scratch) {
  int count = 0;
  for (int node = 0; node <= rope->links; node++) {
    const bool linked = has_link(rope, node);
    const int parent = parent_node(rope, node);
    int island = count;
    if (linked && !bounds_islands(rope, parent)) {
      island = scratch->places[parent].island;
    } else if (linked || !nodes_of(rope)[node].pinned || rope->bend > 0) {
      scratch->islands[count++].count = linked;
    } else {
      scratch->places[node].island = -1;
      continue;
    }
    scratch->places[node] = (Place){island, scratch->islands[island].count++};
  }
  return count;
}

INLINE void copy_node(const Rope *rope, int node, Particle *particle) {
  const RopeNode *own = &nodes_of(rope)[node];
  particle->position = pair_of(own->position);
  particle->velocity = pair_of(own->velocity);
  particle->acceleration = pair_of(own->acceleration);
  particle->shift = (Pair){};
  particle->mass = own->mass;
  particle->radius = radius_of(rope, own);
  particle->normal_force = own->normal_force;
  particle->node = node;
  particle->pinned = own->pinned != 0;
  particle->threaded = false;
}

static void add_pin(Island *island, Particle *particle) {
  island->pins++;
  island->driven |= pin_moves(&nodes_of(island->step->rope)[particle->node]);
  particle->move = particle->lead = particle->felt_velocity = (Pair){};
}

static void add_root(Island *island, int node) {
  Particle *root = island->particles;
  *root = (Particle){};
  copy_node(island->step->rope, node, root);
  if (root->pinned) add_pin(island, root);
}

static void add_nodes(const Rope *rope, const Scratch *scratch) {
  const RopeNode *nodes = nodes_of(rope);
  const double reeled = rope->length / rope->reeled,
               growth = rope->goal_length / rope->reeled - reeled;
  for (int node = 0; node <= rope->links; node++) {
    const Place place = scratch->places[node];
    if (UNLIKELY(place.island < 0)) continue;
    const RopeNode *own = &nodes[node];
    Island *island = &scratch->islands[place.island];
    Particle *particle = &island->particles[place.particle];
    if (UNLIKELY(place.particle == 0)) {
      add_root(island, node);
    } else {
      const int parent = parent_node(rope, node);
      const bool first = bounds_islands(rope, parent);
      if (UNLIKELY(first)) add_root(island, parent);
      copy_node(rope, node, particle);
      particle->parent = first ? 0 : scratch->places[parent].particle;
      particle->jointed = particle->parent > 0 && own->attached == 0;
      particle->length = node <= rope->reeled ? reeled : own->length;
      particle->growth = node <= rope->reeled ? growth : 0;
      particle->tension = own[-1].tension;
      island->length += particle->length + particle->growth;
      if (UNLIKELY(particle->pinned)) add_pin(island, particle);
    }
    if (UNLIKELY(particle->pinned)) continue;
    island->mass += own->mass;
    IslandState *state = &island->state;
    *state =
        (IslandState){min(state->substep, own->island.substep), min(state->calm, own->island.calm),
                      max(state->snagged, own->island.snagged)};
  }
}

static void complete(Island *island) {
  const Rope *rope = island->step->rope;
  const Particle *root = island->particles;
  if (island->mass == 0) island->mass = root->mass;
  if (island->count == 1) island->length = link_length(rope, root->node + (root->node == 0));
  island->reels = island->count > 1 && root[1].growth != 0;
  if (island->driven || island->reels) island->state.calm = 0;
  // Rounding in the links' stiffness would swallow a lighter node.
  const double lightest = island->mass * (island->count - 1) * 1e-9;
  for (int i = 0; i < island->count; i++) {
    island->particles[i].mass = max(island->particles[i].mass, lightest);
  }
  const double bending = TAU * rope->bend;
  island->pull = (Pair){rope->wind.x, rope->wind.y + rope->down * rope->gravity};
  island->frequency = sqrt(norm(island->pull) / island->length + bending * bending);
  island->drag = rope->drag;
  island->slow = rope->precision;
}

int sp_gather_islands(RopeStep *step, Island **islands) {
  Scratch scratch;
  if (lacks_scratch(step, &scratch)) return -1;
  const int count = find_islands(step->rope, &scratch);
  Particle *particles = scratch.particles;
  for (Island *island = scratch.islands; island < scratch.islands + count; island++) {
    *island = (Island){step, particles, island->count, .state = {LONGEST_SUBSTEP, CALM_TO_REST, 0}};
    particles += island->count;
  }
  add_nodes(step->rope, &scratch);
  for (int i = 0; i < count; i++) complete(&scratch.islands[i]);
  *islands = scratch.islands;
  return count;
}

void sp_scatter_island(const Island *island) {
  RopeNode *nodes = nodes_of(island->step->rope);
  IslandState state = island->state;
  state.substep = min(state.substep, LONGEST_SUBSTEP);
  const bool rests = state.calm >= CALM_TO_REST;
  for (int i = 0, count = island->count; i < count; i++) {
    const Particle *particle = &island->particles[i];
    RopeNode *node = &nodes[particle->node];
    if (i > 0) node[-1].tension = particle->tension;
    if (UNLIKELY(particle->pinned)) continue;
    node->island = state;
    node->position = vec_of(particle->position);
    node->velocity = rests ? (Vec){} : vec_of(particle->velocity);
    node->acceleration = rests ? (Vec){} : vec_of(particle->acceleration);
    node->normal_force = particle->normal_force;
  }
}
