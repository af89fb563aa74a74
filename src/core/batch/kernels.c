// Asks the CPU which kernels it can run.
#include "kernels.h"

extern const Kernels sp_baseline_kernels, sp_avx2_kernels, sp_avx512_kernels;

#ifdef SP_HAS_WIDE_KERNELS
#include <cpuid.h>

static const Kernels *const NARROW_TO_WIDE[] = {&sp_baseline_kernels, &sp_avx2_kernels,
                                                &sp_avx512_kernels};

// A set needs the instructions, and an operating system that saves its registers.
static size_t widest_supported(void) {
  enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xe6 };
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 0;
  if ((b & bit_AVX512F) && (saved & AVX512_REGISTERS) == AVX512_REGISTERS) return 2;
  return (b & bit_AVX2) && (saved & AVX_REGISTERS) == AVX_REGISTERS;
}
#else
static const Kernels *const NARROW_TO_WIDE[] = {&sp_baseline_kernels};

static size_t widest_supported(void) { return 0; }
#endif

const Kernels *sp_choose_kernels(const char *limit) {
  const size_t widest = widest_supported();
  if (!limit) return NARROW_TO_WIDE[widest];
  for (size_t i = 0; i < LENGTH(NARROW_TO_WIDE); i++) {
    if (strcmp(NARROW_TO_WIDE[i]->name, limit) == 0) return NARROW_TO_WIDE[i < widest ? i : widest];
  }
  return NULL;
}
