// Compiler settings that every file needs. They are pragmas, so that they hold in a host's own
// build.
#ifndef SP_BASE_H
#define SP_BASE_H

// Apple numbers its clang differently, so clang is asked for the feature.
#if defined(__clang__) && __STDC_VERSION__ >= 202311L
#if __is_identifier(constexpr)
#define SP_OLD_COMPILER
#endif
#elif __GNUC__ < 16 || __STDC_VERSION__ < 202311L
#define SP_OLD_COMPILER
#endif
#ifdef SP_OLD_COMPILER
#error "Sproing is C23: it needs GCC 16 or clang 19, or later, with -std=c23"
#endif

// The specs and the fuzzer build with SP_ASSERTS. A player's game is never aborted.
#undef NDEBUG
#ifndef SP_ASSERTS
#define NDEBUG
#endif

// A fused multiply-add rounds once, so it would give other bits on the CPUs that have it.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
// Vectors are explicit here. Those that gcc adds to scalar code stall on the stores before them.
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize")
#endif

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdckdint.h>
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

// The x87 unit keeps extra bits, which breaks the rounding that the elementary functions rely on.
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 2
#error "Sproing needs doubles to be rounded as doubles: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif

#define INLINE [[gnu::always_inline, maybe_unused]] static inline
// For the rare case of a hot formula, which would otherwise crowd its registers.
#define NOINLINE [[gnu::noinline, maybe_unused]] static
#define UNROLLED _Pragma("GCC unroll 16")
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// Is 0, and compiles only if the condition holds: a static_assert for use in an initialiser.
#define REQUIRE(condition, message)                                                                \
  (0 * sizeof(struct {                                                                             \
     static_assert(condition, message);                                                            \
     char unused;                                                                                  \
   }))

#endif
