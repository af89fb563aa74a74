// The operations of lanes.h for NEON.
#include <arm_neon.h>

typedef word mask;

INLINE mask lanes_less(real a, real b) { return (mask)(a < b); }
INLINE mask lanes_at_most(real a, real b) { return (mask)(a <= b); }
INLINE mask lanes_equal(real a, real b) { return (mask)(a == b); }
INLINE mask invert(mask m) { return ~m; }
INLINE unsigned lane_bits(mask m) { return (unsigned)((m[0] & 1) | (m[1] & 2)); }
INLINE real lanes_select(mask m, real a, real b) { return (real)(((word)a & m) | ((word)b & ~m)); }
INLINE real lanes_sqrt(real x) { return (real)vsqrtq_f64((float64x2_t)x); }

// Not fmin and fmax, which order -0 and 0 differently from the other instruction sets.
INLINE real lanes_min(real a, real b) { return lanes_select(lanes_less(a, b), a, b); }
INLINE real lanes_max(real a, real b) { return lanes_select(lanes_less(b, a), a, b); }
