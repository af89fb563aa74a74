// Builds the kernels for the instruction set TARGET, whatever the compiler's flags say.
#include <immintrin.h>

#define PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define PRAGMA(...) PRAGMA_TEXT(__VA_ARGS__)

#ifdef __clang__
PRAGMA(clang attribute push(__attribute__((target(TARGET))), apply_to = function))
#include "all.h"
#pragma clang attribute pop
#else
PRAGMA(GCC target(TARGET))
#include "all.h"
#endif
