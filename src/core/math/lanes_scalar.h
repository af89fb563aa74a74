// The operations of lanes.h on one double.
typedef unsigned mask;

INLINE mask lanes_less(real a, real b) { return a < b; }
INLINE mask lanes_at_most(real a, real b) { return a <= b; }
INLINE mask lanes_equal(real a, real b) { return a == b; }
INLINE mask invert(mask m) { return !m; }
INLINE unsigned lane_bits(mask m) { return m; }
INLINE real lanes_select(mask m, real a, real b) { return m ? a : b; }
INLINE real lanes_min(real a, real b) { return a < b ? a : b; }
INLINE real lanes_max(real a, real b) { return a > b ? a : b; }
