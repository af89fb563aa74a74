// What follows, up to END_TARGET, is built for AVX-512.
#include "wide.h"

#ifdef SP_HAS_WIDE_KERNELS
#define SP_LANES 8
#define KERNEL(name) sp_##name##_avx512
BEGIN_TARGET("avx512f,popcnt")
#endif
