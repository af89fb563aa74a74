// The error for an unknown name. It is the same in whatever order the valid names are offered,
// since each VM walks a table in its own.
#include "host.h"

constexpr size_t LONGEST_NAME = 31;

// Not tolower, which depends on the locale.
static int folded(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

// The Damerau-Levenshtein distance, in which swapping two letters is one edit and case is none.
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length) {
  size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a_length; i++) edits[i][0] = i;
  for (size_t j = 0; j <= b_length; j++) edits[0][j] = j;
  for (size_t i = 1; i <= a_length; i++) {
    for (size_t j = 1; j <= b_length; j++) {
      const size_t replace = edits[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
      edits[i][j] = smaller(replace, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a_length][b_length];
}

// A name is close if at most one letter in three is wrong.
static void keep_if_nearest(Names *names, const char *name) {
  const size_t typed = strlen(names->typed), length = strlen(name);
  if (typed > LONGEST_NAME || length > LONGEST_NAME) return;
  const size_t distance = edits_between(names->typed, typed, name, length);
  if (3 * distance > (typed > length ? typed : length)) return;
  if (!names->nearest || distance < names->distance ||
      (distance == names->distance && strcmp(name, names->nearest) < 0)) {
    names->nearest = name;
    names->distance = distance;
  }
}

void sp_offer_name(Names *names, const char *name) {
  keep_if_nearest(names, name);
  size_t i = smaller(names->count++, LENGTH(names->sorted));
  for (; i > 0 && strcmp(names->sorted[i - 1], name) > 0; i--) {
    if (i < LENGTH(names->sorted)) names->sorted[i] = names->sorted[i - 1];
  }
  if (i < LENGTH(names->sorted)) names->sorted[i] = name;
}

void sp_raise_unknown(lua_State *L, const Binding *binding, const char *what, const Names *names) {
  if (names->nearest) {
    sp_raise(L, binding, "unknown %s '%.60s' (did you mean '%s'?)", what, names->typed,
             names->nearest);
  }
  char list[800] = "none";
  size_t used = 0, listed = 0;
  for (; listed < smaller(names->count, LENGTH(names->sorted)) &&
         used + 2 * LONGEST_NAME < sizeof list;
       listed++) {
    used += (size_t)snprintf(list + used, sizeof list - used, "%s%.*s", listed ? ", " : "",
                             (int)LONGEST_NAME, names->sorted[listed]);
  }
  sp_raise(L, binding, "unknown %s '%.60s' (it takes %s%s)", what, names->typed, list,
           listed < names->count ? ", ..." : "");
}
