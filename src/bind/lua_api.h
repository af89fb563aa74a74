// The Lua 5.4 API, as far as the binding uses it, on 5.1 to 5.5 and LuaJIT.
#ifndef SP_LUA_API_H
#define SP_LUA_API_H

#include "../core/base.h"

#pragma GCC visibility push(default)
#include <lauxlib.h>
#include <lua.h>
#pragma GCC visibility pop

#if LUA_VERSION_NUM < 502
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

#if LUA_VERSION_NUM < 504
#define lua_newuserdatauv(L, size, user_values) ((void)(user_values), lua_newuserdata(L, size))
#endif

// lua_rawgeti, returning the value's type.
INLINE int push_element(lua_State *L, int table, int index) {
#if LUA_VERSION_NUM < 503
  lua_rawgeti(L, table, index);
  return lua_type(L, -1);
#else
  return lua_rawgeti(L, table, index);
#endif
}

// lua_rawget, returning the value's type.
INLINE int raw_get(lua_State *L, int table) {
#if LUA_VERSION_NUM < 503
  lua_rawget(L, table);
  return lua_type(L, -1);
#else
  return lua_rawget(L, table);
#endif
}

// lua_rawseti for a table without a metatable. In 5.4, lua_seti finds an array's slot sooner.
#if LUA_VERSION_NUM < 504
#define set_plain_element lua_rawseti
#else
#define set_plain_element lua_seti
#endif

// Before 5.2 the collector works off its debt by a kilobyte for each allocation, however large, so
// large blocks would pile up faster than it frees them. Pushing a string gives it such a turn and,
// unlike lua_gc, leaves it stopped if the game has stopped it.
INLINE void pay_for_allocation(lua_State *L, size_t size) {
  for (size_t turns = LUA_VERSION_NUM < 502 ? size >> 10 : 0; turns > 0; turns--) {
    lua_pushliteral(L, "");
    lua_pop(L, 1);
  }
}

// A call into Lua costs as much as a spring's step, and a fifth of that is the jump through the
// procedure linkage table.
#if defined(__ELF__) && !defined(__clang__)
#define DIRECT(function) [[gnu::noplt]] extern typeof(function)(function)
DIRECT(lua_touserdata);
DIRECT(lua_rawlen);
DIRECT(lua_type);
DIRECT(lua_settop);
DIRECT(lua_next);
DIRECT(lua_pushnumber);
DIRECT(lua_rawgeti);
DIRECT(set_plain_element);
DIRECT(lua_tolstring);
DIRECT(lua_rawget);
DIRECT(lua_rawset);
DIRECT(lua_pushvalue);
#if LUA_VERSION_NUM < 502
DIRECT(lua_tonumber);
#else
DIRECT(lua_tonumberx);
#endif
#endif

#endif
