// What pendulums and chains share: an angle that springs back to 0, on a base that can move.
#ifndef SP_SWING_H
#define SP_SWING_H

#include "../object/call.h"
#include "../spring/oscillator.h"

typedef struct {
  real at, next; // it glides to `next` over the next step
  real velocity; // as it was felt during the latest step
} BaseAxis;

// The start of their records.
typedef struct {
  Motion motion;
  Tuning tuning;
  BaseAxis base[3];
} Swing;

INLINE real glide_velocity(BaseAxis axis, real dt) {
  return clamp((axis.next - axis.at) / dt, -LARGEST, LARGEST);
}

// Ends a step that was felt at `velocity`, and returns how much that changed at the start of it.
INLINE real finish_glide(BaseAxis *axis, real velocity) {
  const real change = velocity - axis->velocity;
  *axis = (BaseAxis){axis->next, axis->next, velocity};
  return change;
}

INLINE real glide_base(BaseAxis *axis, real dt) {
  return finish_glide(axis, glide_velocity(*axis, dt));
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
