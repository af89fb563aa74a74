// The loops over a whole batch. A class's `kernel.h` is built once for each instruction set, by the
// baseline.c, avx2.c and avx512.c beside it.
#ifndef SP_KERNEL_H
#define SP_KERNEL_H

#include "simd.h"

typedef struct Batch Batch;

// Where records go: `stride` bytes apart, as floats or as doubles.
typedef struct {
  char *start;
  size_t stride;
  bool floats;
} Sink;

typedef struct {
  size_t (*step)(Batch *batch, double dt); // returns how many members still move
  void (*emit)(const Batch *batch, size_t from, size_t to, Sink sink); // `from` starts a group
  bool keeps_time; // members have clocks that run at rest too, so `step` looks after `asleep`
} Kernel;

#define DECLARE_KERNELS(name)                                                                      \
  extern const Kernel sp_##name##_baseline, sp_##name##_avx2, sp_##name##_avx512

#ifdef SP_HAS_WIDE_KERNELS
#define KERNELS(name) {&sp_##name##_baseline, &sp_##name##_avx2, &sp_##name##_avx512}
#else
#define KERNELS(name) {&sp_##name##_baseline}
#endif

#endif
