// What follows, up to END_TARGET, is built for AVX2.
#include "wide.h"

#ifdef SP_HAS_WIDE_KERNELS
#define SP_LANES 4
#define KERNEL(name) sp_##name##_avx2
BEGIN_TARGET("avx2,popcnt")
#endif
