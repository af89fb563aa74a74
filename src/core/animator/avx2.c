#include "../batch/for_avx2.h"

#ifdef SP_HAS_WIDE_KERNELS
#include "kernel.h"
END_TARGET
#endif
