// A game has few tunings, and on one frame steps them all by the same dt.
#ifndef SP_TRANSITION_CACHE_H
#define SP_TRANSITION_CACHE_H

#include "../object/call.h"
#include "oscillator.h"

constexpr int CACHE_BITS = 5;

static_assert(sizeof(TransitionMemo[1 << CACHE_BITS]) <= sizeof((Context){}.cache));

INLINE bool same_tuning(const Tuning *a, const Tuning *b) {
  return ((to_word(a->stiffness) ^ to_word(b->stiffness)) |
          (to_word(a->damping) ^ to_word(b->damping)) |
          (to_word(a->precision) ^ to_word(b->precision)) |
          (to_word(a->euler) ^ to_word(b->euler))) == 0;
}

// It stores to both places: copying what was just stored would stall.
NOINLINE void refresh_memo(TransitionMemo *memo, const Tuning *tuning, double dt,
                           Transition *transition) {
  const Transition fresh = transition_for(*tuning, dt);
  *memo = (TransitionMemo){*tuning, fresh};
  *transition = fresh;
}

INLINE void find_transition(Context *context, const Tuning *tuning, double dt,
                            Transition *transition) {
  const uint64_t key = to_word(tuning->stiffness) + 3 * to_word(tuning->damping);
  TransitionMemo *memo =
      &((TransitionMemo *)context->cache)[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CACHE_BITS)];
  if (memo->transition.dt == dt && same_tuning(&memo->tuning, tuning)) {
    *transition = memo->transition;
  } else {
    refresh_memo(memo, tuning, dt, transition);
  }
}

#endif
