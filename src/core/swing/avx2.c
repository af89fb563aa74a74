#include "../batch/for_avx2.h"

#ifdef SP_HAS_WIDE_KERNELS
#include "chain_kernel.h"
#include "pendulum_kernel.h"
END_TARGET
#endif
