// Error messages, worded the same on every VM.
#include "host.h"

void sp_raise(lua_State *L, const Binding *binding, const char *format, ...) {
  char message[1000];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  luaL_error(L, "%s%s%s: %s", binding->class ? binding->class->name : "sproing",
             binding->class ? ":" : ".", binding->method.name, message);
  unreachable();
}

void sp_raise_mismatch(lua_State *L, const Binding *binding, const char *name, const char *wanted,
                       int index) {
  sp_raise_mismatch_in(L, binding, "", name, wanted, index);
}

void sp_raise_mismatch_in(lua_State *L, const Binding *binding, const char *owner, const char *name,
                          const char *wanted, int index) {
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
    const Object *object = sp_to_object(L, index, nullptr);
    got = object ? object->class->name : type == LUA_TNONE ? "nil" : lua_typename(L, type);
  }
  sp_raise(L, binding, "%s'%s' must be %s, got %s", owner, name, wanted, got);
}
