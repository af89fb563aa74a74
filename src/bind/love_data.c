// Finds the memory of a LÖVE Data.
#include "host.h"

// Calls the method that LÖVE gave this type, and leaves the result on the stack. A script could
// have put one there that lies about the size, so only C functions are believed.
static bool ask(lua_State *L, int metatable, int data, const char *method, const char *argument) {
  lua_pushstring(L, method);
  lua_rawget(L, metatable);
  if (!lua_iscfunction(L, -1)) return false;
  lua_pushvalue(L, data);
  if (argument) lua_pushstring(L, argument);
  const int failure = lua_pcall(L, argument ? 2 : 1, 1, 0);
  if (failure == LUA_ERRMEM) lua_error(L);
  return !failure;
}

// LÖVE registers each type's metatable under the name that its `type` method returns.
static bool is_data(lua_State *L, int metatable, int data) {
  if (!ask(L, metatable, data, "type", nullptr)) return false;
  lua_rawget(L, LUA_REGISTRYINDEX);
  return lua_rawequal(L, -1, metatable) && ask(L, metatable, data, "typeOf", "Data") &&
         lua_toboolean(L, -1);
}

// Returns the stack slot of its metatable, or 0.
static int find_data(lua_State *L, int data) {
  const int metatable = lua_gettop(L) + 1;
  const bool found = lua_type(L, data) == LUA_TUSERDATA && lua_getmetatable(L, data) &&
                     is_data(L, metatable, data);
  return found ? metatable : 0;
}

int sp_data_size(lua_State *L) {
  const int metatable = find_data(L, 1);
  return metatable && ask(L, metatable, 1, "getSize", nullptr);
}

void sp_read_data(lua_State *L, const Binding *binding, int index, Call *call) {
  const int metatable = find_data(L, index);
  if (!metatable) sp_raise_mismatch(L, binding, "data", "a LÖVE Data", index);
  // The pointer comes last, since nothing may allocate between getting and using it.
  const bool live = ask(L, metatable, index, "getSize", nullptr) &&
                    ask(L, metatable, index, "getPointer", nullptr);
  call->other_size = lua_tonumber(L, -2);
  call->other = live ? lua_touserdata(L, -1) : nullptr;
}
