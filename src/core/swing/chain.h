// A chain's state and shape, for the single object and the batch.
//
// Link j is `up` turned by j * angle about the axis. By Rodrigues' formula that is
// along + cos(j angle) * across + sin(j angle) * side, so a node needs only two running sums.
#ifndef SP_CHAIN_H
#define SP_CHAIN_H

#include "../spring/stops.h"
#include "swing.h"

// One coordinate of those three vectors, for a link of length `spacing`.
typedef struct {
  real along, across, side;
} LinkBasis;

typedef struct {
  Swing swing;
  LinkBasis basis[3]; // derived, like the next two
  real angle_limit;
  real sway; // the angular velocity that a unit of velocity along `side` gives
  real count, spacing, inertia, max_bend, up, axis[3];
} ChainRecord;

INLINE Stops bend_stops(real angle_limit) { return (Stops){-angle_limit, angle_limit, splat(0)}; }

INLINE Motion advance_chain(Motion motion, Tuning tuning, real angle_limit, Transition transition,
                            double dt) {
  if (!any(less(angle_limit, INFINITY))) return oscillate(motion, tuning, transition);
  return advance_bounded((Bounded){motion, splat(0), tuning, bend_stops(angle_limit)}, transition,
                         dt);
}

INLINE void jolt_chain(ChainRecord *chain, int width, real dt) {
  const mask jolted = base_moves(&chain->swing, width);
  real sideways = splat(0);
  for (int a = 0; a < width; a++)
    sideways += glide_base(&chain->swing.base[a], dt) * chain->basis[a].side;
  real *velocity = &chain->swing.motion.velocity;
  *velocity = select(jolted, *velocity - chain->sway * sideways, *velocity);
}

// A walk up the chain: the turn of one link, that of the latest link, and the sums so far.
typedef struct {
  Rotation link, latest, sum;
} Walk;

// A walk starts afresh at every multiple of this, so errors stay small and any node is near.
constexpr int WALK_LENGTH = 64;

// The sums after `links` links are Dirichlet's: sin(n a / 2) / sin(a / 2) * e^(i (n + 1) a / 2).
INLINE Walk start_walk(real angle, int links) {
  const Rotation link = rotation_by(angle);
  if (links == 0) return (Walk){link, {splat(1), splat(0)}, {splat(0), splat(0)}};
  const double n = links;
  const real half = 0.5 * (angle - TAU * nearest_whole(angle * (1 / TAU)));
  const real chord =
      select(less(fabs(half), 1e-100), n, rotation_by(n * half).sin / rotation_by(half).sin);
  const Rotation middle = rotation_by((n + 1) * half);
  return (Walk){link, rotation_by(2 * n * half), {chord * middle.cos, chord * middle.sin}};
}

INLINE void walk_on(Walk *walk) {
  const Rotation link = walk->link, last = walk->latest;
  walk->latest = (Rotation){last.cos * link.cos - last.sin * link.sin,
                            last.sin * link.cos + last.cos * link.sin};
  walk->sum.cos += walk->latest.cos;
  walk->sum.sin += walk->latest.sin;
}

// The node that is `links` links up: its position, then its rotation.
INLINE void place_node(const ChainRecord *chain, int width, real angle, Rotation sum, real links,
                       real *numbers) {
  const BaseAxis *base = chain->swing.base;
  const LinkBasis *basis = chain->basis;
  if (width == 2) {
    numbers[0] = base[0].at + sum.sin * basis[0].side;
    numbers[1] = base[1].at + sum.cos * basis[1].across;
  } else {
    UNROLLED for (int a = 0; a < 3; a++) {
      numbers[a] = base[a].at +
                   (links * basis[a].along + sum.cos * basis[a].across + sum.sin * basis[a].side);
    }
  }
  numbers[width] = links * angle + 0.0; // adding zero turns -0 into 0
}

#endif
