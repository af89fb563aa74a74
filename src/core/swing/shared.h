// The options, methods and saved fields that pendulums and chains share.
#ifndef SP_SWING_SHARED_H
#define SP_SWING_SHARED_H

#include "../spring/transition_cache.h"
#include "../spring/tuning.h"
#include "swing.h"

// The start of those objects. Their record follows.
typedef struct {
  Object head;
  Transition transition; // of the latest step; its dt is 0 when there is none
} SwingHead;

INLINE Swing *swing_of(void *self) { return (Swing *)((SwingHead *)self + 1); }

INLINE Transition cached_transition(void *self, double dt, const Call *call) {
  Transition *transition = &((SwingHead *)self)->transition;
  if (dt != transition->dt) find_transition(call->context, &swing_of(self)->tuning, dt, transition);
  return *transition;
}

typedef struct {
  TuningOptions tuning;
  double x, y, angle, velocity, up;
} SwingOptions;

typedef struct {
  double angle, velocity, position[3], length, push[2], node, count;
} SwingArguments;

extern const OptionSet sp_swing_options;
extern const Method sp_swing_methods[];

// Sets all but the tuning.
void sp_start_swing(Swing *swing, const SwingOptions *options, double z);

// Those that a step changes, for BatchTraits's `stepped`.
uint64_t sp_swing_columns(int width, bool on_moving_base);

static const Param ANGLE = {ARGUMENT(SwingArguments, angle), .range = &ANY};

static const Range SIGN = {-1, 1, "-1 or 1", .whole = true};
static const Range PLACE = {-1e50, 1e50, .words = "a number from -1e50 to 1e50"};

#define SWING_FIELD(name, member) name, sizeof(SwingHead) + offsetof(Swing, member)
#define SWING_FIELDS                                                                               \
  {SWING_FIELD("angle", motion.offset), .range = &REACHABLE},                                      \
      {SWING_FIELD("velocity", motion.velocity), .range = &REACHABLE},                             \
      {SWING_FIELD("base", base[0].at), &PLACE, .stride = sizeof(BaseAxis)},                       \
      {SWING_FIELD("next_base", base[0].next), &PLACE, .stride = sizeof(BaseAxis)},                \
      {SWING_FIELD("base_velocity", base[0].velocity), &ANY, .stride = sizeof(BaseAxis)},          \
      TUNING_FIELDS(sizeof(SwingHead) + offsetof(Swing, tuning))

#endif
