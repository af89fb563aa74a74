// Everything that the core offers. A new class is added here, and nowhere else outside its folder.
#include "object/class.h"

#define CLASSES(X)                                                                                 \
  X(spring)                                                                                        \
  X(springs)                                                                                       \
  X(route)                                                                                         \
  X(routes)                                                                                        \
  X(terrain)                                                                                       \
  X(pendulum) X(pendulums) X(chain) X(chains) X(rope) X(easing) X(animator)

#define DECLARATION(name) extern const Class sp_##name##_class;
#define ADDRESS(name) &sp_##name##_class,

CLASSES(DECLARATION)
extern const Method sp_aim, sp_toss;
extern const Dictionary sp_presets;

const Class *const sp_classes[] = {CLASSES(ADDRESS) nullptr};
const Method *const sp_functions[] = {&sp_aim, &sp_toss, nullptr};
const Dictionary *const sp_dictionaries[] = {&sp_presets, nullptr};
