// The module `sproing.core`.
#include "host.h"

#include "../core/batch/batch.h"

#ifdef _WIN32
#define EXPORTED [[gnu::dllexport]]
#else
#define EXPORTED [[gnu::visibility("default")]]
#endif

EXPORTED int luaopen_sproing_core(lua_State *L);

#if LUA_VERSION_NUM == 501
// The drop-in's loader looks for this name before it runs any of the library.
EXPORTED const bool sproing_is_for_lua_501 = true;
#endif

// The module has what sproing/init.lua builds on, and in `exports` what users get as it is.
enum : int { SHARED = 1, MODULE, EXPORTS }; // stack slots while it opens

// Pushes the shared table. It outlives a second `require`, so old and new objects are alike, and
// its key holds an address, so two copies of the library keep apart.
static Host *push_shared(lua_State *L) {
  const char *key = lua_pushfstring(L, "sproing %p", (const void *)sp_classes);
  lua_getfield(L, LUA_REGISTRYINDEX, key);
  if (lua_isnil(L, -1)) {
    const char *limit = getenv("SPROING_SIMD");
    const SimdLevel simd = sp_choose_simd(limit && *limit ? limit : nullptr);
    if (simd == SIMD_UNKNOWN)
      luaL_error(L, "sproing: SPROING_SIMD names no instruction set of this build: '%s'", limit);
    lua_createtable(L, 64, 0);
    *(Host *)lua_newuserdatauv(L, sizeof(Host), 0) = (Host){.context.simd = simd};
    lua_rawseti(L, -2, SHARED_HOST);
    lua_newtable(L);
    for (int i = 0; sp_dictionaries[i]; i++) lua_newtable(L), lua_rawseti(L, -2, i + 1);
    lua_rawseti(L, -2, SHARED_DICTIONARIES);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
  }
  lua_replace(L, SHARED);
  lua_rawgeti(L, SHARED, SHARED_HOST);
  Host *host = lua_touserdata(L, -1);
  lua_settop(L, SHARED);
  return host;
}

static void add_function(lua_State *L, Host *host, int table, const Method *method,
                         const Class *makes, lua_CFunction run) {
  Binding binding;
  sp_bind(&binding, host, nullptr, 0, method, false);
  binding.makes = makes;
  sp_push_function(L, SHARED, &binding, run ? run : sp_dispatcher_for(&binding));
  lua_setfield(L, table, method->name);
}

static void add_constructor(lua_State *L, Host *host, const Class *class) {
  static const Param OPTIONS = {"options", .type = PARAM_OPTIONS, .optional = true};
  const Method single = {class->name, class->make, {&OPTIONS}, .gives = "o"};
  const int table = class->internal ? MODULE : EXPORTS;
  if (class->member) {
    const Method batch = {class->name, class->member->make, {&SIZE, &OPTIONS}, .gives = "o"};
    add_function(L, host, table, &batch, class, nullptr);
  } else if (class->make) {
    add_function(L, host, table, &single, class, nullptr);
  }
}

// accelerate(f) has f(descriptions, metatable) called for each new class; it returns the FFI's
// facts.
static int accelerate(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  lua_settop(L, 1);
  lua_rawseti(L, SHARED_UPVALUE, SHARED_ACCELERATOR);
  sp_push_ffi_facts(L, binding->host);
  return 1;
}

int luaopen_sproing_core(lua_State *L) {
  lua_settop(L, SHARED);
  Host *host = push_shared(L);
  lua_newtable(L);
  lua_newtable(L);
  for (int i = 0; sp_classes[i]; i++) add_constructor(L, host, sp_classes[i]);
  for (int i = 0; sp_functions[i]; i++)
    add_function(L, host, EXPORTS, sp_functions[i], nullptr, nullptr);
  add_function(L, host, EXPORTS, &(const Method){.name = "load"}, nullptr, sp_load);
  add_function(L, host, MODULE, &(const Method){.name = "accelerate"}, nullptr, accelerate);
  add_function(L, host, MODULE, &(const Method){.name = "data_size"}, nullptr, sp_data_size);
  add_function(L, host, MODULE, &(const Method){.name = "next"}, nullptr, sp_next);
  add_function(L, host, MODULE, &(const Method){.name = "timeline"}, nullptr, sp_open_timeline);
  lua_rawgeti(L, SHARED, SHARED_DICTIONARIES);
  for (int i = 0; sp_dictionaries[i]; i++) {
    lua_rawgeti(L, -1, i + 1);
    lua_setfield(L, EXPORTS, sp_dictionaries[i]->name);
  }
  lua_pushstring(L, sp_simd_name(host->context.simd));
  lua_setfield(L, EXPORTS, "simd");
  lua_settop(L, EXPORTS);
  lua_setfield(L, MODULE, "exports");
  return 1;
}
