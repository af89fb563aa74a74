// Error messages, worded the same on every VM.
#include "host.h"

int sp_raise(lua_State *L, const Binding *binding, const char *format, ...) {
  char message[400];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  luaL_error(L, "%s%s%s: %s", binding->kind ? binding->kind->name : "sproing",
             binding->kind ? ":" : ".", binding->method.name, message);
  __builtin_unreachable();
}

int sp_raise_mismatch(lua_State *L, const Binding *binding, const char *name, const char *wanted,
                      int index) {
  char text[64];
  const char *got = text;
  const int type = lua_type(L, index);
  if (type == LUA_TNUMBER) {
    const double number = lua_tonumber(L, index);
    (void)snprintf(text, sizeof text, "%.14g", number);
    // C libraries spell these in different ways.
    if (!isfinite(number)) got = isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
  } else if (type == LUA_TSTRING) {
    (void)snprintf(text, sizeof text, "the string \"%.40s\"", lua_tostring(L, index));
  } else if (type == LUA_TBOOLEAN) {
    got = lua_toboolean(L, index) ? "true" : "false";
  } else {
    const Object *object = sp_to_object(L, index, NULL);
    got = object ? object->kind->name : type == LUA_TNONE ? "nil" : lua_typename(L, type);
  }
  sp_raise(L, binding, "'%s' must be %s, got %s", name, wanted, got);
}

// Levenshtein's distance, one row at a time. Valid names are short, so the row fits.
static size_t edits_between(const char *typed, const char *name) {
  size_t row[32];
  const size_t length = strlen(name);
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (size_t i = 0; typed[i] && i < LENGTH(row); i++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      const size_t replace = diagonal + (typed[i] != name[j - 1]);
      const size_t shift = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
      diagonal = row[j];
      row[j] = replace < shift ? replace : shift;
    }
  }
  return row[length];
}

const char *sp_nearer(const char *typed, const char *best, const char *candidate) {
  return !best || edits_between(typed, candidate) < edits_between(typed, best) ? candidate : best;
}
