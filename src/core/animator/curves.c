// The names of the curves: "quadinout" in flux, "in-out-quad" in hump and "inOutQuad" in tween.lua.
#include "curves.h"

#include "../object/timeline.h"

static const char *const FAMILY_NAMES[] = {"linear", "quad", "cubic", "quart",   "quint", "expo",
                                           "sine",   "circ", "back",  "elastic", "bounce"};
static const struct {
  const char *flux, *hump, *tween;
} SPELLINGS[] = {{"in", "in-", "in"},
                 {"out", "out-", "out"},
                 {"inout", "in-out-", "inOut"},
                 {"outin", "out-in-", "outIn"}};

// What is left of the text after that start, or nullptr.
static const char *after(const char *text, const char *start) {
  for (; *start; start++, text++) {
    if (*text != *start) return nullptr;
  }
  return text;
}

static int family_named(const char *name, bool capital) {
  for (int family = 0; name && family < FAMILIES; family++) {
    const char *known = FAMILY_NAMES[family];
    if (name[0] == known[0] + (capital ? 'A' - 'a' : 0) && strcmp(name + 1, known + 1) == 0)
      return family;
  }
  return -1;
}

int sp_curve_named(const char *name, size_t length) {
  if (strlen(name) != length) return 0;
  for (int family = 0; family < FAMILIES; family++) {
    const char *rest = after(name, FAMILY_NAMES[family]);
    if (rest && !*rest) return CURVE(family, EASE_IN);
    for (int direction = 0; rest && direction < DIRECTIONS; direction++) {
      if (strcmp(rest, SPELLINGS[direction].flux) == 0) return CURVE(family, direction);
    }
  }
  for (int direction = 0; direction < DIRECTIONS; direction++) {
    int family = family_named(after(name, SPELLINGS[direction].hump), false);
    if (family < 0) family = family_named(after(name, SPELLINGS[direction].tween), true);
    if (family >= 0) return CURVE(family, direction);
  }
  return 0;
}

bool sp_name_curve(int curve, char name[static 16]) {
  if (family_of(curve) >= FAMILIES) return false;
  (void)snprintf(name, 16, "%s%s", FAMILY_NAMES[family_of(curve)],
                 curve == 1 ? "" : SPELLINGS[direction_of(curve)].flux);
  return true;
}
