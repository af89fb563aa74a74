// The kernels for AVX2.
#include "../batch/kernels.h"

#ifdef SP_HAS_WIDE_KERNELS
#define SP_LANES 4
#define KERNELS sp_avx2_kernels
#define KERNELS_NAME "avx2"
#define TARGET "avx2,popcnt"
#include "wide.h"
#endif
