// Reads and writes the fields of a game's objects. An __index or __newindex handler that is
// called from here cannot yield, so it can never leave a step half done.
#include "host.h"

#include "../core/batch/batch.h"

int sp_get_field(lua_State *L) {
  lua_settop(L, 2);
  lua_gettable(L, 1);
  return 1;
}

// Lua's `next`, as a function that no trace takes in. From 2021-09 to 2022-04 (LÖVE 11.4, Debian
// 12) LuaJIT's own could crash once compiled, for it swapped a pointer as 32 bits (fixed in
// 5e3c45c4).
int sp_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  return lua_next(L, 1) ? 2 : 0;
}

// write_fields(batch, objects, keys, first, last) sets objects[i][keys[i]] where there is an
// object. A handler may change the batch, so the batch is looked at afresh for each.
int sp_write_fields(lua_State *L) {
  enum : int { BATCH = 1, OBJECTS, KEYS, FIRST, LAST };
  Batch *batch = (Batch *)sp_to_object(L, BATCH, nullptr);
  auto const value = batch && batch->head.class->member ? traits_of(batch)->value : nullptr;
  if (!value || !lua_istable(L, OBJECTS) || !lua_istable(L, KEYS)) {
    return luaL_argerror(L, BATCH, "not a batch of fields");
  }
  const size_t first = (size_t)luaL_checkinteger(L, FIRST),
               last = (size_t)luaL_checkinteger(L, LAST);
  lua_settop(L, LAST);
  for (size_t i = first - 1; i < last && i < batch->count; i++) {
    batch->cursor = i + 1;
    if (push_element(L, OBJECTS, (int)i + 1) != LUA_TBOOLEAN) {
      lua_rawgeti(L, KEYS, (int)i + 1);
      lua_pushnumber(L, value(batch, i));
      lua_settable(L, -3);
    }
    // The objects pile up, since each call to pop one would add a fifth to the time.
    if (i % 16 == 15) lua_settop(L, LAST);
  }
  return 0;
}
