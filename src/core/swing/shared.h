// The options, methods and saved fields that pendulums and chains share.
#ifndef SP_SWING_SHARED_H
#define SP_SWING_SHARED_H

#include "../spring/tuning.h"
#include "../workshop.h"
#include "swing.h"

// The start of those objects. Their record follows.
typedef struct {
  Object head;
  Stride stride; // of the latest step; its dt is 0 when there is none
} SwingHead;

INLINE Swing *swing_of(void *self) { return (Swing *)((SwingHead *)self + 1); }

INLINE Stride cached_stride(void *self, double dt, const Call *call) {
  Stride *stride = &((SwingHead *)self)->stride;
  if (dt != stride->dt) find_stride(call->workshop, &swing_of(self)->tuning, dt, stride);
  return *stride;
}

typedef struct {
  TuningOptions tuning;
  double x, y, angle, velocity, up;
} SwingOptions;

extern const OptionSet sp_swing_options;
extern const Method sp_swing_methods[];

// Sets all but the tuning.
void sp_start_swing(Swing *swing, const SwingOptions *options, double z);

// For Membership's `stepped`.
uint64_t sp_swing_stepped(const void *self);

static const Range SIGN = {-1, 1, "-1 or 1", .whole = true};
static const Range PLACE = {-1e50, 1e50, .words = "a number from -1e50 to 1e50"};

#define SWING_FIELD(name, member) name, sizeof(SwingHead) + offsetof(Swing, member)
#define SWING_FIELDS                                                                               \
  {SWING_FIELD("angle", motion.offset), .range = &REACHABLE},                                      \
      {SWING_FIELD("velocity", motion.velocity), .range = &REACHABLE},                             \
      {SWING_FIELD("base", base[0].at), &PLACE, sizeof(BaseAxis)},                                 \
      {SWING_FIELD("next_base", base[0].next), &PLACE, sizeof(BaseAxis)},                          \
      {SWING_FIELD("base_velocity", base[0].velocity), &ANY, sizeof(BaseAxis)},                    \
      TUNING_FIELDS(sizeof(SwingHead) + offsetof(Swing, tuning))

#endif
