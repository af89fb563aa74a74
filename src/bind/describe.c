// Describes methods to sproing/fast.lua, which calls the same actions through LuaJIT's FFI.
#include "host.h"

#include "../core/batch/batch.h"

static const char *const PARAM_TYPES[] = {
    [PARAM_NUMBER] = "number", [PARAM_NUMBER_OR_FALSE] = "number",
    [PARAM_VECTOR] = "number", [PARAM_LIST] = "list",
    [PARAM_OUT] = "out",       [PARAM_OPTIONS] = "options",
    [PARAM_TWIN] = "twin",     [PARAM_BYTES] = "bytes",
};

static void set_number(lua_State *L, const char *name, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, name);
}

static void set_flag(lua_State *L, const char *name, bool flag) {
  lua_pushboolean(L, flag);
  lua_setfield(L, -2, name);
}

static void set_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

// As the bytes of a string: older LuaJITs refuse a light userdata with a 48-bit address.
static void set_pointer(lua_State *L, const char *name, const void *pointer_at) {
  lua_pushlstring(L, pointer_at, sizeof(void *));
  lua_setfield(L, -2, name);
}

static void set_range(lua_State *L, const Range *range) {
  set_number(L, "low", range->low);
  set_number(L, "high", range->high);
  set_flag(L, "whole", range->whole);
}

static void push_argument(lua_State *L, const Argument *argument) {
  lua_newtable(L);
  set_text(L, "type", PARAM_TYPES[argument->param->type]);
  set_flag(L, "optional", argument->param->optional);
  set_number(L, "into", argument->into);
  if (argument->range) set_range(L, argument->range);
}

void sp_push_description(lua_State *L, const Binding *binding) {
  lua_newtable(L);
  const Method *method = &binding->method;
  set_pointer(L, "action", (const void *)&method->action);
  if (binding->of_member) set_pointer(L, "member_method", (const void *)&method);
  set_flag(L, "exact", binding->exact);
  set_text(L, "results", binding->results);
  for (int i = 0; i < binding->argument_count; i++) {
    push_argument(L, &binding->arguments[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

void sp_push_ffi_facts(lua_State *L, const Context *context) {
  Status (*const call_member)(void *, Call *, const Method *) = sp_call_member;
  lua_newtable(L);
  set_pointer(L, "call_member", (const void *)&call_member);
  const Workshop *workshop = &context->workshop;
  set_pointer(L, "workshop", (const void *)&workshop);
  set_number(L, "call_size", sizeof(Call));
}
