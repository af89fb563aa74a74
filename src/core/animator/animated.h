// The numbers behind an animator: a batch with a member for each field that moves.
#ifndef SP_ANIMATED_H
#define SP_ANIMATED_H

#include "../spring/spring.h"

typedef struct {
  Motion motion;
  real target, written; // as in SpringAxis
  Tuning tuning;        // its precision is the one in force, whether given or worked out
  real early;           // how much of the coming step it has already done
  real asked, wrap;     // the target as it was given
  real given_precision; // negative for one that follows `reach`
  real reach;           // its longest distance from its target
} AnimatedRecord;

#endif
