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

extern const Method sp_spring_methods[];

// Sets the value and the target; with `wrap`, on the turn that is nearest to `near`.
INLINE void place(const Spring *spring, SpringAxis *axis, double value, double target,
                  double near) {
  const double wrap = spring->record.wrap;
  if (wrap > 0) axis->asked = target;
  axis->target = wrap > 0 ? wrapped(target, wrap, near) : clamp(target, axis->min, axis->max);
  axis->written = value;
  axis->motion.offset = value - axis->target;
}

#endif
