// BEGIN_TARGET and END_TARGET enclose code for an instruction set, whatever the compiler's flags
// say.
#include "simd.h"

#ifdef SP_HAS_WIDE_KERNELS
#include <immintrin.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifdef __clang__
#define BEGIN_TARGET(set)                                                                          \
  PRAGMA(clang attribute push(__attribute__((target(set))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(set) PRAGMA(GCC target(set))
#define END_TARGET
#endif
#endif
