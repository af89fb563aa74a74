// The single spring.
#ifndef SP_SPRING_OBJECT_H
#define SP_SPRING_OBJECT_H

#include "spring.h"

typedef struct {
  Object head;
  Transition transition; // of the latest step; its dt is 0 when there is none
  SpringRecord record;
} Spring;

#define EACH_AXIS(spring, axis, i)                                                                 \
  for (int i = 0; i < (spring)->head.width && ((axis) = &(spring)->record.axis[i]); i++)

static const Range LOWER_BOUND = {-LARGEST, LARGEST, "a number from -1e15 to 1e15, or -math.huge",
                                  .infinity = -INFINITY};
static const Range UPPER_BOUND = {-LARGEST, LARGEST, "a number from -1e15 to 1e15, or math.huge",
                                  .infinity = INFINITY};

extern const Method sp_spring_methods[];

// Refuses bounds that cross, or that go with a period.
Status sp_check_bounds(double low, double high, double wrap, Call *call);

// Sets the value and the target; with `wrap`, on the turn that is nearest to `near`.
INLINE void place(const Spring *spring, SpringAxis *axis, double value, double target,
                  double near) {
  const double wrap = spring->record.wrap;
  if (wrap > 0) axis->asked = target;
  axis->target = wrap > 0 ? wrapped(target, wrap, near) : clamp(target, axis->min, axis->max);
  axis->written = value;
  axis->motion.offset = value - axis->target;
}

// The nearest value that the spring can be given.
INLINE double within_stops(const Spring *spring, const SpringAxis *axis, double value) {
  return spring->record.wrap < 0 ? value : clamp(value, axis->min, axis->max);
}

#endif
