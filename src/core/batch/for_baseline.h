// What follows is built for the vector instructions that every CPU of this architecture has.
#include "simd.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#if !defined(SP_LANES) && (defined(__x86_64__) || defined(__aarch64__))
#define SP_LANES 2
#endif

#define KERNEL(name) sp_##name##_baseline
