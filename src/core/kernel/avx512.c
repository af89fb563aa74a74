// The kernels for AVX-512.
#include "../batch/kernels.h"

#ifdef SP_HAS_WIDE_KERNELS
#define SP_LANES 8
#define KERNELS sp_avx512_kernels
#define KERNELS_NAME "avx512"
#define TARGET "avx512f,popcnt"
#include "wide.h"
#endif
