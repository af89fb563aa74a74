// The instruction sets that kernels are built for.
#ifndef SP_SIMD_H
#define SP_SIMD_H

#include "../base.h"

// gcc does not align the stack for wide vectors on Windows (its bug 54412).
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define SP_HAS_WIDE_KERNELS
#endif

typedef enum : int {
  SIMD_UNKNOWN = -1,
  SIMD_BASELINE,
  SIMD_AVX2,
  SIMD_AVX512,
  SIMD_LEVELS
} SimdLevel;

// The widest set that this CPU runs, but none wider than the one named `limit`, which may be null.
SimdLevel sp_choose_simd(const char *limit);
const char *sp_simd_name(SimdLevel level);

#endif
