// Compiler settings that every file needs. They are pragmas because LuaRocks ignores our flags.
#ifndef SP_BASE_H
#define SP_BASE_H

// A fused multiply-add rounds once, so it would give other bits on the CPUs that have it.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
// Vectors are explicit here. Those that gcc adds to scalar code stall on the stores before them.
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize")
#endif

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Calls between our files are then direct. It would hide libc too, so its headers all stand above.
#ifndef _WIN32
#pragma GCC visibility push(hidden)
#endif

#ifdef __FAST_MATH__
#error "Sproing needs IEEE arithmetic: build it without -ffast-math"
#endif

#define INLINE static inline __attribute__((always_inline, unused))
// For the rare case of a hot formula, which would otherwise crowd its registers.
#define APART static __attribute__((noinline, unused))
#define UNROLLED _Pragma("GCC unroll 16")
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

#endif
