// Describes methods to sproing/fast.lua, which calls the same functions through LuaJIT's FFI.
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
  set_pointer(L, "address", (const void *)&method->function);
  if (binding->of_member) set_pointer(L, "member_method", (const void *)&method);
  set_flag(L, "exact", binding->exact);
  set_text(L, "results", binding->results);
  for (int i = 0; i < binding->argument_count; i++) {
    push_argument(L, &binding->arguments[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

// An unknown type does not compile.
#define FFI_TYPE(member)                                                                           \
  _Generic((Call){}.member,                                                                        \
      int: "int",                                                                                  \
      double: "double",                                                                            \
      double *: "double *",                                                                        \
      const char *: "const char *",                                                                \
      void *: "void *",                                                                            \
      Context *: "const void *")
#define CALL_FIELD(member)                                                                         \
  {#member, FFI_TYPE(member), offsetof(Call, member), sizeof(typeof((Call){}.member))}

// The fields of a Call that Lua uses by name, in their order.
static const struct {
  const char *name, *type;
  size_t offset, size;
} CALL_FIELDS[] = {CALL_FIELD(list),       CALL_FIELD(list_capacity), CALL_FIELD(list_count),
                   CALL_FIELD(resume),     CALL_FIELD(reason),        CALL_FIELD(other),
                   CALL_FIELD(other_size), CALL_FIELD(context)};

static void push_call_layout(lua_State *L) {
  lua_newtable(L);
  set_number(L, "size", sizeof(Call));
  set_number(L, "inputs", offsetof(Call, in));
  set_number(L, "outputs", offsetof(Call, out));
  for (int i = 0; i < (int)LENGTH(CALL_FIELDS); i++) {
    lua_newtable(L);
    set_text(L, "name", CALL_FIELDS[i].name);
    set_text(L, "type", CALL_FIELDS[i].type);
    set_number(L, "offset", (double)CALL_FIELDS[i].offset);
    set_number(L, "size", (double)CALL_FIELDS[i].size);
    lua_rawseti(L, -2, i + 1);
  }
}

void sp_push_ffi_facts(lua_State *L, const Host *host) {
  Status (*const call_member)(void *, Call *, const Method *) = sp_call_member;
  lua_newtable(L);
  set_pointer(L, "call_member", (const void *)&call_member);
  const Context *context = &host->context;
  set_pointer(L, "context", (const void *)&context);
  set_number(L, "DONE", DONE);
  set_number(L, "NO_ANSWER", NO_ANSWER);
  set_number(L, "NEEDS_LIST", NEEDS_LIST);
  push_call_layout(L);
  lua_setfield(L, -2, "call");
}
