// The operations of lanes.h for SSE2, AVX2 and AVX-512. They are intrinsics because compilers
// split generic vector comparisons into scalars when they aim at SSE2.
#if SP_LANES == 2
typedef word mask;

INLINE mask lanes_less(real a, real b) { return (mask)_mm_cmplt_pd(a, b); }
INLINE mask lanes_at_most(real a, real b) { return (mask)_mm_cmple_pd(a, b); }
INLINE mask lanes_equal(real a, real b) { return (mask)_mm_cmpeq_pd(a, b); }
INLINE unsigned lane_bits(mask m) { return (unsigned)_mm_movemask_pd((real)m); }
INLINE real lanes_min(real a, real b) { return _mm_min_pd(a, b); }
INLINE real lanes_max(real a, real b) { return _mm_max_pd(a, b); }
INLINE real lanes_sqrt(real x) { return _mm_sqrt_pd(x); }
#elif SP_LANES == 4
typedef word mask;

INLINE mask lanes_less(real a, real b) { return (mask)_mm256_cmp_pd(a, b, _CMP_LT_OQ); }
INLINE mask lanes_at_most(real a, real b) { return (mask)_mm256_cmp_pd(a, b, _CMP_LE_OQ); }
INLINE mask lanes_equal(real a, real b) { return (mask)_mm256_cmp_pd(a, b, _CMP_EQ_OQ); }
INLINE unsigned lane_bits(mask m) { return (unsigned)_mm256_movemask_pd((real)m); }
INLINE real lanes_min(real a, real b) { return _mm256_min_pd(a, b); }
INLINE real lanes_max(real a, real b) { return _mm256_max_pd(a, b); }
INLINE real lanes_sqrt(real x) { return _mm256_sqrt_pd(x); }
#else
typedef __mmask8 mask;

INLINE mask lanes_less(real a, real b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
INLINE mask lanes_at_most(real a, real b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
INLINE mask lanes_equal(real a, real b) { return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ); }
INLINE unsigned lane_bits(mask m) { return m; }
INLINE real lanes_min(real a, real b) { return _mm512_min_pd(a, b); }
INLINE real lanes_max(real a, real b) { return _mm512_max_pd(a, b); }
INLINE real lanes_sqrt(real x) { return _mm512_sqrt_pd(x); }
#endif

INLINE mask invert(mask m) { return ~m; }

INLINE real lanes_select(mask m, real a, real b) {
#if SP_LANES == 8
  return _mm512_mask_blend_pd(m, b, a);
#else
  return (real)(((word)a & m) | ((word)b & ~m));
#endif
}
