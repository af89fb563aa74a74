// What the specs need of a host: a Data like LÖVE's, and an allocator that can fail.
#include <lauxlib.h>
#include <lua.h>
#include <stdlib.h>
#include <string.h>

int luaopen_host(lua_State *L);

// The bytes are on the C heap, so that a sanitizer sees any write past them.
typedef struct {
  unsigned char *bytes;
  size_t size;
} Data;

static Data *live_data(lua_State *L) {
  Data *data = luaL_checkudata(L, 1, "ByteData");
  if (!data->bytes) luaL_error(L, "Cannot use object after it has been released.");
  return data;
}

static int new_data(lua_State *L) {
  const size_t size = (size_t)luaL_checkinteger(L, 1);
  Data *data = lua_newuserdata(L, sizeof *data);
  *data = (Data){malloc(size), size};
  memset(data->bytes, 0xaa, size);
  luaL_getmetatable(L, "ByteData");
  lua_setmetatable(L, -2);
  return 1;
}

static int release(lua_State *L) {
  Data *data = luaL_checkudata(L, 1, "ByteData");
  free(data->bytes);
  data->bytes = nullptr;
  return 0;
}

static int type_name(lua_State *L) {
  lua_pushstring(L, "ByteData");
  return 1;
}

static int type_of(lua_State *L) {
  lua_pushboolean(L, strcmp(luaL_checkstring(L, 2), "Data") == 0);
  return 1;
}

static int get_size(lua_State *L) {
  lua_pushnumber(L, (lua_Number)live_data(L)->size);
  return 1;
}

static int get_pointer(lua_State *L) {
  lua_pushlightuserdata(L, live_data(L)->bytes);
  return 1;
}

static int get_ffi_pointer(lua_State *L) {
  lua_pushlightuserdata(L, ((Data *)luaL_checkudata(L, 1, "ByteData"))->bytes);
  return 1;
}

// The float at a byte offset, or nil if those bytes are untouched.
static int float_at(lua_State *L) {
  const unsigned char *at = live_data(L)->bytes + luaL_checkinteger(L, 2);
  if (at[0] == 0xaa && at[1] == 0xaa && at[2] == 0xaa && at[3] == 0xaa) return 0;
  float number;
  memcpy(&number, at, sizeof number);
  lua_pushnumber(L, number);
  return 1;
}

typedef struct {
  lua_Alloc allocate;
  void *state;
  lua_Integer allowed, largest;
} Ration;

static void *rationed(void *state, void *block, size_t old_size, size_t size) {
  Ration *ration = state;
  const int grows = size > (block ? old_size : 0);
  if (grows && (ration->allowed-- <= 0 || size > (size_t)ration->largest)) return nullptr;
  return ration->allocate(ration->state, block, old_size, size);
}

// ration(allowed, largest, f, ...) is pcall with only so many allocations, each of so many bytes.
static int ration(lua_State *L) {
  Ration ration = {nullptr, nullptr, luaL_checkinteger(L, 1), luaL_checkinteger(L, 2)};
  ration.allocate = lua_getallocf(L, &ration.state);
  lua_setallocf(L, rationed, &ration);
  const int failure = lua_pcall(L, lua_gettop(L) - 3, 1, 0);
  lua_setallocf(L, ration.allocate, ration.state);
  lua_pushboolean(L, !failure);
  lua_insert(L, -2);
  return 2;
}

static int light_userdata(lua_State *L) {
  lua_pushlightuserdata(L, (void *)16);
  return 1;
}

static void set_functions(lua_State *L, const luaL_Reg *entry) {
  for (; entry->name; entry++) {
    lua_pushcfunction(L, entry->func);
    lua_setfield(L, -2, entry->name);
  }
}

int luaopen_host(lua_State *L) {
  static const luaL_Reg METHODS[] = {
      {"type", type_name},
      {"typeOf", type_of},
      {"getSize", get_size},
      {"getPointer", get_pointer},
      {"getFFIPointer", get_ffi_pointer},
      {"release", release},
      {"__gc", release},
      {"float_at", float_at},
      {nullptr, nullptr},
  };
  static const luaL_Reg FUNCTIONS[] = {
      {"data", new_data},
      {"ration", ration},
      {"light_userdata", light_userdata},
      {nullptr, nullptr},
  };
  luaL_newmetatable(L, "ByteData");
  set_functions(L, METHODS);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  lua_newtable(L);
  set_functions(L, FUNCTIONS);
  return 1;
}
