// An island is a set of nodes that act on each other. Pins bound it, unless the rope bends. Each
// island takes its own substeps and rests by itself, on a copy of its nodes.
//
// A substep is the implicit midpoint rule. Its unknowns are the nodes' moves u over the time h:
//
//   u = h (v + v') / 2,   m (v' - v) = h F.
//
// Links and contacts hold at the end of the substep, and their forces act along their directions
// half way through it. That is a discrete gradient (Gonzalez, "Mechanical systems subject to
// holonomic constraints", 1999): links do no work at all, however far they turn, and contacts and
// friction only take energy. What is not such a solution is never turned into speed.
#ifndef SP_ISLAND_H
#define SP_ISLAND_H

#include "rope.h"
#include "tree_solver.h"

// A correction c, in links, leaves a link too long by c^2 / 2.
constexpr double TOLERANCE = 0.013;

// A link that is this much too long is snagged.
constexpr double SNAG_STRETCH = 0.1;

// A link that is off by more than this share of its length is strained.
constexpr double STRAIN = 2e-4;

typedef enum : char { OUTSIDE, IN_MOVING_SOLID, IN_STILL_SOLID } Embedding;

// A node, and the link to its parent. The root of an island is its own parent.
typedef struct {
  Pair position, velocity, acceleration;
  Pair move;
  Pair shift; // the part of `move` that is not felt, and so is not speed
  double mass, radius;
  double normal_force;
  int node, parent; // in the rope; in the island
  bool pinned;
  bool jointed; // its link and its parent's resist bending
  Embedding inside;
  bool threaded; // its link crosses the outline
  bool yields;   // it is slipping through the terrain

  double length, growth;         // of the link at the start of the step; by the end of it
  Pair link;                     // from the parent, at the start of the substep
  double target;                 // its length at the end of that
  double lengthening;            // about how much longer that is
  double tension, first_tension; // the latest; at the start

  // The link as it was linearised, at the move `base`.
  Pair base, along, force;
  Pair load;             // on it, during a line search
  double span, sideways; // its length there; its stiffness across itself

  Pair lead, felt_velocity; // of a pin: all its shifts so far in this step; at the substep's end
} Particle;

typedef enum : int { AT_LOW = -1, ELASTIC, AT_HIGH } Regime;

// A force of stiffness * stretch, kept between two bounds.
typedef struct {
  double stiffness, low, high;
  double stretch;
  Regime regime; // that the linear system assumes
} BoundedSpring;

// A point of the rope that must move at least `need` along `normal`.
typedef struct {
  int particle;
  double share; // of the way to its parent
  Pair normal;
  Pair carry; // the surface's own move, from which that is measured
  double need;
  double friction; // the greatest force along the surface
  bool eases;      // it only pushes the rope out, gently
} ContactPlane;

typedef struct {
  ContactPlane plane;
  double force; // along the normal
  BoundedSpring push, grip;
  Columns stiffness; // in the latest linear system
} RopeContact;

typedef struct Surroundings Surroundings;

// What all the islands share in one step.
typedef struct {
  Rope *rope;
  Call *call;
  double dt;
  double pace;         // the game's seconds for each one of `dt`
  double terrain_time; // how much of the terrain's latest step is over when this one starts
  double smoothing;
  Row *rows;
  WideRow *wide_rows; // or nullptr
  RopeContact *contacts;
  bool settling;
  bool lacks_room; // the call says for what, and the step is void
} RopeStep;

typedef struct {
  RopeStep *step;
  Particle *particles;
  int count, pins;
  double mass;      // of its free nodes
  double length;    // of all its links
  double frequency; // angular, of about its slowest swing
  Pair pull;        // gravity and wind
  double drag;
  double slow; // the speed below which it is calm
  IslandState state;
  bool driven, reels; // by a pin that moves; some of its links change their length
  double time;        // within the step
  double budget;      // the work that it may still do in this step, in Newton's iterations

  // The substep.
  double h;
  double done, progress; // the share of the step that is over at its start; at its end
  double velocity_theta; // u = h (v + theta (v' - v))
  double link_theta;     // how far through the substep links pull
  double hardness;       // the stiffness of a link that is not stretched
  double stiffness;      // of a link
  double unit;           // the length of the shortest link
  bool softened;         // for being stretched
  bool last_resort;      // it cannot be shortened, so it must succeed
  double stretch;        // the greatest, as a share of the link
  bool strained;         // the moves mend a stretch, or have not converged
  double turn;           // the farthest that a link's end moved about its start, in links
  int contact_count;
  bool carried; // some contact is with a shape that moves
} Island;

INLINE int contact_capacity(int particles) { return 6 * particles + 32; }

INLINE double glided(double from, double goal, double share) {
  return share >= 1 ? goal : from + (goal - from) * share;
}

INLINE const Particle *parent_of(const Island *island, const Particle *particle) {
  return &island->particles[particle->parent];
}

INLINE Pair link_change(const Island *island, const Particle *particle) {
  return particle->move - parent_of(island, particle)->move;
}

// What a unit of mass resists a move with.
INLINE double resistance_of(const Island *island) {
  return (1 / (island->velocity_theta * island->h) + island->drag) / island->h;
}

// A pin is a node too heavy to move.
INLINE double inertia_of(const Island *island, const Particle *particle, double resistance) {
  return particle->pinned ? 0x1p80 * island->stiffness : particle->mass * resistance;
}

// The share of an error that one substep puts right.
INLINE double mending_share(const Island *island) { return island->h / (island->h + 0.01); }

constexpr double SNAG_TO_SLIP = 0.25; // seconds

INLINE bool is_slipping(const Island *island) { return island->state.snagged >= SNAG_TO_SLIP; }

// A rope that is held stretched softens, or it would creep into what holds it and never rest.
INLINE void soften(Island *island, double stretch) {
  if (stretch <= STRAIN || island->softened) return;
  island->strained = island->softened = true;
  if (!is_slipping(island)) island->stiffness *= STRAIN / min(10 * stretch, SNAG_STRETCH);
}

// islands.c: copies the rope's nodes into islands, and returns how many; or -1 for want of room.
int sp_gather_islands(RopeStep *step, Island **islands);
void sp_scatter_island(const Island *island);

// pins.c
// Sets the pins' moves, and every particle's shift.
void sp_move_pins(Island *island);
// Takes the rope's own pin to the end of the step.
void sp_finish_pin(const RopeStep *step, RopeNode *pin);

// substep.c: unless it is the last resort, it may fail, which leaves the island as it was.
bool sp_take_substep(Island *island);

// newton.c: improves the moves, and says whether they have converged, clear of the terrain.
bool sp_solve_moves(Island *island, bool collides);
void sp_solve_rows(const Island *island, bool afresh);

// velocity.c: sets the velocities at the end of the substep.
void sp_update_velocities(Island *island);

// bend.c: adds the forces of bending to the rows.
void sp_load_bending(Island *island);

// contact.c
void sp_add_contact(Island *island, const ContactPlane *plane, double strength, bool pressed);
void sp_load_contacts(Island *island);
// The share of the correction in the rows that goes furthest downhill, given `descent`, the slope
// that the links and inertia would give the energy at its start.
double sp_line_search(Island *island, double descent);
// After that share of the correction. Says whether the contacts held as was assumed.
bool sp_update_contacts(Island *island, double share, bool whole);
// Moves each point straight out of its contact, whatever that does to the links.
void sp_project_moves(Island *island);
// Adds to the rows what the contacts hold the velocities to, where surfaces move.
void sp_load_surface_velocities(const Island *island);
// Adds to the forces what the velocity filter, whose last solution is in the rows, took.
void sp_add_filter_forces(const Island *island, double time);

// collide.c, for a rope that has a terrain.
void sp_find_contacts(Island *island);
// Adds contacts where the moves go too near the terrain, and says whether they are clear of it.
bool sp_check_moves(Island *island);
// Only says so.
bool sp_moves_are_clear(Island *island);

// depenetrate.c: adds contacts that ease the particles that are `inside` out.
void sp_ease_out(Island *island);
// Adds one that gently moves a point by up to `distance` along the contact's normal.
void sp_add_easing(Island *island, ContactPlane plane, double distance);

#endif
