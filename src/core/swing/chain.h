// A chain's state and shape, for the single object and the batch.
//
// Link j is `up` turned by j * angle about the axis. By Rodrigues' formula that is
// along + cos(j angle) * across + sin(j angle) * side, so a node needs only two running sums.
#ifndef SP_CHAIN_H
#define SP_CHAIN_H

#include "swing.h"

// One coordinate of those three vectors, for a link of length `spacing`.
typedef struct {
  real along, across, side;
} Frame;

typedef struct {
  Swing swing;
  Frame frame[3]; // derived, like the next two
  real angle_limit;
  real sway; // the angular velocity that a unit of velocity along `side` gives
  real count, spacing, inertia, max_bend, up, axis[3];
} ChainRecord;

INLINE real shown_angle(const ChainRecord *chain) {
  return clamp(chain->swing.motion.offset, -chain->angle_limit, chain->angle_limit);
}

INLINE void jolt_chain(ChainRecord *chain, int width, real dt) {
  const mask jolted = base_moves(&chain->swing, width);
  real sideways = splat(0);
  for (int a = 0; a < width; a++)
    sideways += glide_base(&chain->swing.base[a], dt) * chain->frame[a].side;
  real *velocity = &chain->swing.motion.velocity;
  *velocity = pick(jolted, *velocity - chain->sway * sideways, *velocity);
}

// A walk up the chain: the turn of one link, that of the latest link, and the sums so far.
typedef struct {
  Turn link, latest, sum;
} Walk;

// A walk starts afresh at every multiple of this, so errors stay small and any node is near.
enum { WALK_LENGTH = 64 };

// The sums after `links` links are Dirichlet's: sin(n a / 2) / sin(a / 2) * e^(i (n + 1) a / 2).
INLINE Walk start_walk(real angle, int links) {
  const Turn link = turn_by(angle);
  if (links == 0) return (Walk){link, {splat(1), splat(0)}, {splat(0), splat(0)}};
  const double n = links;
  const real half = 0.5 * (angle - TURN * nearest_whole(angle * (1 / TURN)));
  const real chord =
      pick(less(magnitude(half), 1e-100), n, turn_by(n * half).sin / turn_by(half).sin);
  const Turn middle = turn_by((n + 1) * half);
  return (Walk){link, turn_by(2 * n * half), {chord * middle.cos, chord * middle.sin}};
}

INLINE void walk_on(Walk *walk) {
  const Turn link = walk->link, last = walk->latest;
  walk->latest =
      (Turn){last.cos * link.cos - last.sin * link.sin, last.sin * link.cos + last.cos * link.sin};
  walk->sum.cos += walk->latest.cos;
  walk->sum.sin += walk->latest.sin;
}

// The node that is `links` links up: its position, then its rotation.
INLINE void place_node(const ChainRecord *chain, int width, real angle, Turn sum, real links,
                       real *numbers) {
  const BaseAxis *base = chain->swing.base;
  const Frame *frame = chain->frame;
  if (width == 2) {
    numbers[0] = base[0].at + sum.sin * frame[0].side;
    numbers[1] = base[1].at + sum.cos * frame[1].across;
  } else {
    UNROLLED for (int a = 0; a < 3; a++) {
      numbers[a] = base[a].at +
                   (links * frame[a].along + sum.cos * frame[a].across + sum.sin * frame[a].side);
    }
  }
  numbers[width] = links * angle + 0.0; // adding zero turns -0 into 0
}

#endif
