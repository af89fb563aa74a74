// What pendulums and chains share: an angle that springs back to 0, on a base that can move.
#ifndef SP_SWING_H
#define SP_SWING_H

#include "../object/call.h"
#include "../spring/oscillator.h"

typedef struct {
  real at, next; // it glides to `next` over the next step
  real velocity; // during the latest step
} BaseAxis;

// The start of their records.
typedef struct {
  Motion motion;
  Tuning tuning;
  BaseAxis base[3];
} Swing;

// Glides through a step, and returns how much its velocity changed at the start of it.
INLINE real glide_base(BaseAxis *axis, real dt) {
  const real velocity = clamp((axis->next - axis->at) / dt, -LARGEST, LARGEST);
  const real change = velocity - axis->velocity;
  *axis = (BaseAxis){axis->next, axis->next, velocity};
  return change;
}

// A base that has just moved has yet to stop, which the swing will feel.
INLINE mask base_moves(const Swing *swing, int width) {
  mask moves = less(0, 0);
  for (int a = 0; a < width; a++) {
    moves |= differ(swing->base[a].next, swing->base[a].at) | differ(swing->base[a].velocity, 0);
  }
  return moves;
}

#endif
