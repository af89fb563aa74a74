// The kernels for the vector instructions that every CPU of this architecture has.
#include "../base.h"

#if defined(__x86_64__)
#include <emmintrin.h>
#define SP_LANES 2
#define KERNELS_NAME "sse2"
#elif defined(__aarch64__)
#define SP_LANES 2
#define KERNELS_NAME "neon"
#else
#define KERNELS_NAME "scalar"
#endif

#define KERNELS sp_baseline_kernels
#include "all.h"
