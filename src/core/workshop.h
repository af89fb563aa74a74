// What the calls of one thread share. The host keeps one, zeroed at first but for `kernels`.
#ifndef SP_WORKSHOP_H
#define SP_WORKSHOP_H

#include "batch/kernels.h"
#include "spring/oscillator.h"

enum { MEMO_BITS = 5 };

struct Workshop {
  const Kernels *kernels;
  // A game has few tunings, and on one frame steps them all by the same dt.
  struct {
    Tuning tuning;
    Stride stride;
  } memos[1 << MEMO_BITS];
};

INLINE bool same_tuning(const Tuning *a, const Tuning *b) {
  return ((to_word(a->stiffness) ^ to_word(b->stiffness)) |
          (to_word(a->damping) ^ to_word(b->damping)) |
          (to_word(a->precision) ^ to_word(b->precision)) |
          (to_word(a->euler) ^ to_word(b->euler))) == 0;
}

APART void remember(Tuning *known, Stride *stride, const Tuning *tuning, double dt) {
  *known = *tuning;
  *stride = stride_for(*tuning, dt);
}

INLINE const Stride *shared_stride(Workshop *workshop, const Tuning *tuning, double dt) {
  const uint64_t key = to_word(tuning->stiffness) + 3 * to_word(tuning->damping);
  const size_t slot = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS);
  Tuning *known = &workshop->memos[slot].tuning;
  Stride *stride = &workshop->memos[slot].stride;
  if (RARELY(stride->dt != dt || !same_tuning(known, tuning))) remember(known, stride, tuning, dt);
  return stride;
}

#endif
