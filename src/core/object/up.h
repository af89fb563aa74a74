// The `up` option.
#ifndef SP_UP_H
#define SP_UP_H

#include "call.h"

constexpr double DEFAULT_GRAVITY = 980;

enum : int { UP_MINUS_Y, UP_PLUS_Y, UP_PLUS_Z };

static const char *const UP_IN_PLANE[] = {"-y", "+y", nullptr};
static const char *const UP_IN_SPACE[] = {"-y", "+y", "+z", nullptr};

// The y of the unit vector that points up, from an option that may be absent.
INLINE double up_y(double choice) { return choice == UP_PLUS_Y ? 1 : -1; }

#endif
