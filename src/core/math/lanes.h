// `real` is one double, or one for each lane of a vector register in a file that sets SP_LANES.
// A formula written over it serves the single object and every instruction set, bit for bit.
#ifndef SP_LANES_H
#define SP_LANES_H

#include "../base.h"

#ifndef SP_LANES
#define SP_LANES 1
#endif

#if SP_LANES == 1
typedef double real;
typedef uint64_t word;
#else
typedef double real [[gnu::vector_size(8 * SP_LANES)]];
typedef uint64_t word [[gnu::vector_size(8 * SP_LANES)]];
#endif

#if SP_LANES == 1
#include "lanes_scalar.h"
#elif defined(__x86_64__)
#include "lanes_x86.h"
#else
#include "lanes_neon.h"
#endif

// Subtracting zero changes no number, not even -0, and spreads a double over the lanes.
#define splat(x) ((x) - (real){})

// Comparisons give a `mask`, which combines with & and |.
#define less(a, b) lanes_less(splat(a), splat(b))
#define at_most(a, b) lanes_at_most(splat(a), splat(b))
#define equal(a, b) lanes_equal(splat(a), splat(b))
#define differ(a, b) invert(equal(a, b))
#define select(chosen, a, b) lanes_select(chosen, splat(a), splat(b))
#define min(a, b) lanes_min(splat(a), splat(b))
#define max(a, b) lanes_max(splat(a), splat(b))
#define clamp(x, low, high) min(max(x, low), high)

INLINE bool any(mask m) { return lane_bits(m) != 0; }
INLINE bool all(mask m) { return lane_bits(m) == (1U << SP_LANES) - 1; }

INLINE word to_word(real x) {
  word bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

INLINE real from_word(word bits) {
  real x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

#if SP_LANES > 1
#define sqrt(x) lanes_sqrt(x)
#define fabs(x) from_word(to_word(x) & (UINT64_MAX >> 1))
#endif

#endif
