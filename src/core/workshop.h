// What the calls of one thread share. The host keeps one, zeroed at first but for `kernels`.
#ifndef SP_WORKSHOP_H
#define SP_WORKSHOP_H

#include "batch/kernels.h"
#include "spring/oscillator.h"

enum { MEMO_BITS = 5 };

typedef struct {
  Tuning tuning;
  Stride stride;
} Memo;

struct Workshop {
  const Kernels *kernels;
  // A game has few tunings, and on one frame steps them all by the same dt.
  Memo memos[1 << MEMO_BITS];
};

INLINE bool same_tuning(const Tuning *a, const Tuning *b) {
  return ((to_word(a->stiffness) ^ to_word(b->stiffness)) |
          (to_word(a->damping) ^ to_word(b->damping)) |
          (to_word(a->precision) ^ to_word(b->precision)) |
          (to_word(a->euler) ^ to_word(b->euler))) == 0;
}

// It stores to both places: copying what was just stored would stall.
APART void work_out(Memo *memo, const Tuning *tuning, double dt, Stride *stride) {
  const Stride fresh = stride_for(*tuning, dt);
  *memo = (Memo){*tuning, fresh};
  *stride = fresh;
}

INLINE void find_stride(Workshop *workshop, const Tuning *tuning, double dt, Stride *stride) {
  const uint64_t key = to_word(tuning->stiffness) + 3 * to_word(tuning->damping);
  Memo *memo = &workshop->memos[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - MEMO_BITS)];
  if (memo->stride.dt == dt && same_tuning(&memo->tuning, tuning)) {
    *stride = memo->stride;
  } else {
    work_out(memo, tuning, dt, stride);
  }
}

#endif
