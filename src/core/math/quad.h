// Four floats at once, to test four bounding boxes in one go. Only culling uses them, so no result
// depends on their rounding.
#ifndef SP_QUAD_H
#define SP_QUAD_H

#include "../base.h"

typedef float Quad [[gnu::vector_size(16)]];
typedef int32_t QuadMask [[gnu::vector_size(16)]];

INLINE Quad quad_of(float x) { return (Quad){x, x, x, x}; }

INLINE Quad quad_select(QuadMask m, Quad a, Quad b) {
  return (Quad)((m & (QuadMask)a) | (~m & (QuadMask)b));
}

#ifdef __SSE2__
#include <xmmintrin.h>

INLINE Quad quad_min(Quad a, Quad b) { return _mm_min_ps(a, b); }
INLINE Quad quad_max(Quad a, Quad b) { return _mm_max_ps(a, b); }
INLINE Quad quad_sqrt(Quad a) { return _mm_sqrt_ps(a); }
INLINE unsigned quad_bits(QuadMask m) { return (unsigned)_mm_movemask_ps((Quad)m); }
#else
INLINE Quad quad_min(Quad a, Quad b) { return quad_select(a < b, a, b); }
INLINE Quad quad_max(Quad a, Quad b) { return quad_select(a > b, a, b); }
INLINE Quad quad_sqrt(Quad a) { return (Quad){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
INLINE unsigned quad_bits(QuadMask m) {
  const QuadMask bits = m & (QuadMask){1, 2, 4, 8};
  return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

INLINE Quad quad_with_sign(Quad size, Quad sign) {
  return (Quad)((QuadMask)size | ((QuadMask)sign & INT32_MIN));
}

// A float that is no more, or no less, than the number.
INLINE float float_below(double x) { return (float)(x - (fabs(x) * 0x1p-23 + 1e-30)); }
INLINE float float_above(double x) { return (float)(x + (fabs(x) * 0x1p-23 + 1e-30)); }

#endif
