// The loops over a whole batch, built once for each instruction set.
#ifndef SP_KERNELS_H
#define SP_KERNELS_H

#include "../call.h"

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

enum { SPRING_KERNEL, ROUTE_KERNEL, PENDULUM_KERNEL, CHAIN_KERNEL, ANIMATED_KERNEL, KERNEL_COUNT };

typedef struct {
  const char *name;
  Kernel of[KERNEL_COUNT];
} Kernels;

// gcc does not align the stack for wide vectors on Windows (its bug 54412).
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define SP_HAS_WIDE_KERNELS
#endif

// The widest set that this CPU runs, but none wider than the one named `limit`, which may be NULL.
// Returns NULL if no set has that name.
const Kernels *sp_choose_kernels(const char *limit);

#endif
