#include "../batch/for_avx512.h"

#ifdef SP_HAS_WIDE_KERNELS
#include "kernel.h"
END_TARGET
#endif
