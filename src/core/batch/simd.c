// Asks the CPU which kernels it can run.
#include "simd.h"

#ifndef SP_BASELINE_NAME
#ifdef __x86_64__
#define SP_BASELINE_NAME "sse2"
#elifdef __aarch64__
#define SP_BASELINE_NAME "neon"
#else
#define SP_BASELINE_NAME "scalar"
#endif
#endif

#ifdef SP_HAS_WIDE_KERNELS
#include <cpuid.h>

static const char *const NAMES[] = {SP_BASELINE_NAME, "avx2", "avx512"};

// A set needs the instructions, and an operating system that saves its registers.
static SimdLevel widest_supported() {
  constexpr unsigned AVX_REGISTERS = 0x06;
  constexpr unsigned AVX512_REGISTERS = 0xe6;
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return SIMD_BASELINE;
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return SIMD_BASELINE;
  if ((b & bit_AVX512F) && (saved & AVX512_REGISTERS) == AVX512_REGISTERS) return SIMD_AVX512;
  return (b & bit_AVX2) && (saved & AVX_REGISTERS) == AVX_REGISTERS ? SIMD_AVX2 : SIMD_BASELINE;
}
#else
static const char *const NAMES[] = {SP_BASELINE_NAME};

static SimdLevel widest_supported() { return SIMD_BASELINE; }
#endif

SimdLevel sp_choose_simd(const char *limit) {
  const SimdLevel widest = widest_supported();
  if (!limit) return widest;
  for (int level = 0; level < (int)LENGTH(NAMES); level++) {
    if (strcmp(NAMES[level], limit) == 0) return level < widest ? (SimdLevel)level : widest;
  }
  return SIMD_UNKNOWN;
}

const char *sp_simd_name(SimdLevel level) { return NAMES[level]; }
