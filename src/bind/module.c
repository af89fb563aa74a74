// The module `sproing.core`.
#include "host.h"

#include "../core/batch/batch.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED int luaopen_sproing_core(lua_State *L);

#if LUA_VERSION_NUM == 501
// The drop-in's loader looks for this name before it runs any of the library.
EXPORTED const bool sproing_is_for_lua_501 = true;
#endif

enum { SHARED = 1, MODULE }; // stack slots while it opens

// Pushes the shared table. It outlives a second `require`, so old and new objects are alike, and
// its key holds an address, so two copies of the library keep apart.
static Context *push_shared(lua_State *L) {
  const char *key = lua_pushfstring(L, "sproing %p", (const void *)sp_kinds);
  lua_getfield(L, LUA_REGISTRYINDEX, key);
  if (lua_isnil(L, -1)) {
    const char *limit = getenv("SPROING_SIMD");
    const Kernels *kernels = sp_choose_kernels(limit && *limit ? limit : NULL);
    if (!kernels)
      luaL_error(L, "sproing: SPROING_SIMD names no instruction set of this build: '%s'", limit);
    lua_createtable(L, 64, 0);
    *(Context *)lua_newuserdatauv(L, sizeof(Context), 0) = (Context){.workshop.kernels = kernels};
    lua_rawseti(L, -2, SHARED_CONTEXT);
    lua_newtable(L);
    lua_rawseti(L, -2, SHARED_PRESETS);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, key);
  }
  lua_replace(L, SHARED);
  lua_rawgeti(L, SHARED, SHARED_CONTEXT);
  Context *context = lua_touserdata(L, -1);
  lua_settop(L, SHARED);
  return context;
}

static void add_function(lua_State *L, Context *context, const Method *method, const Kind *makes,
                         lua_CFunction run) {
  Binding binding;
  sp_bind(&binding, context, NULL, 0, method, false);
  binding.makes = makes;
  sp_push_function(L, SHARED, &binding, run ? run : sp_dispatcher_for(&binding));
  lua_setfield(L, MODULE, method->name);
}

static void add_constructor(lua_State *L, Context *context, const Kind *kind) {
  static const Param OPTIONS = {"options", .type = PARAM_OPTIONS, .optional = true};
  const Method single = {kind->name, kind->make, {&OPTIONS}, .gives = "o"};
  if (kind->member) {
    const Method batch = {kind->name, kind->member->make, {&SIZE, &OPTIONS}, .gives = "o"};
    add_function(L, context, &batch, kind, NULL);
  } else {
    add_function(L, context, &single, kind, NULL);
  }
}

// accelerate(f) has f(descriptions, metatable) called for each new class; it returns the FFI's
// facts.
static int accelerate(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  lua_settop(L, 1);
  lua_rawseti(L, SHARED_UPVALUE, SHARED_ACCELERATOR);
  sp_push_ffi_facts(L, binding->context);
  return 1;
}

int luaopen_sproing_core(lua_State *L) {
  lua_settop(L, SHARED);
  Context *context = push_shared(L);
  lua_newtable(L);
  for (int i = 0; sp_kinds[i]; i++) add_constructor(L, context, sp_kinds[i]);
  for (int i = 0; sp_functions[i]; i++) add_function(L, context, sp_functions[i], NULL, NULL);
  add_function(L, context, &(const Method){.name = "load"}, NULL, sp_load);
  add_function(L, context, &(const Method){.name = "accelerate"}, NULL, accelerate);
  add_function(L, context, &(const Method){.name = "data_size"}, NULL, sp_data_size);
  add_function(L, context, &(const Method){.name = "get_field"}, NULL, sp_get_field);
  add_function(L, context, &(const Method){.name = "next"}, NULL, sp_next);
  add_function(L, context, &(const Method){.name = "write_fields"}, NULL, sp_write_fields);
  lua_rawgeti(L, SHARED, SHARED_PRESETS);
  lua_setfield(L, MODULE, "presets");
  lua_pushstring(L, context->workshop.kernels->name);
  lua_setfield(L, MODULE, "simd");
  return 1;
}
