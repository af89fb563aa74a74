// The metatable for each class and width. With one for each width, a method's arity is fixed.
#include "host.h"

#include "../core/batch/batch.h"

Object *sp_check_self(lua_State *L, const Binding *binding) {
  Object *self = sp_to_object(L, 1, binding->class);
  if (self) return self;
  char wanted[80];
  (void)snprintf(wanted, sizeof wanted, "a sproing.%s (call it with ':')", binding->class->name);
  sp_raise_mismatch(L, binding, "self", wanted, 1);
}

static int copy_from(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  const Object *self = sp_check_self(L, binding), *twin = sp_to_object(L, 2, binding->class);
  if (!twin) sp_raise_mismatch(L, binding, "other", "an object of the same kind", 2);
  if (twin->width != self->width) {
    sp_raise(L, binding, "'other' has vectors of %d numbers, not %d", twin->width, self->width);
  }
  sp_copy_object(L, binding, 1, 2);
  lua_settop(L, 1);
  return 1;
}

static const Method *method_named(const Method *method, const char *name) {
  while (strcmp(method->name, name) != 0) method++;
  return method;
}

static int to_string(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  Object *self = sp_check_self(L, binding);
  const Class *class = self->class;
  char text[400];
  size_t used = 0;
#define APPEND(...) used += (size_t)snprintf(text + used, sizeof text - used, __VA_ARGS__)
  APPEND("sproing.%s", class->name);
  if (class->member) APPEND(" of %d", (int)((const Batch *)self)->count);
  for (size_t i = 0; i < LENGTH(class->shows) && class->shows[i]; i++) {
    const Method *method = method_named(class->methods, class->shows[i]);
    Call call;
    method->function(self, &call);
    APPEND("%s %s", i == 0 ? ":" : ",", method->name);
    for (int j = 0; j < (method->gives[0] == 'v' ? self->width : 1); j++)
      APPEND(" %g", call.out[j]);
  }
  lua_pushstring(L, text);
  return 1;
}

static const Param TWIN = {"other", .type = PARAM_TWIN};

static const struct {
  Method method;
  lua_CFunction run;
} COMMON[] = {
    {{"copy_from", sp_copy_from, .takes = {&TWIN}}, copy_from},
    {{.name = "clone"}, sp_clone},
    {{.name = "save"}, sp_save},
    {{.name = "__tostring"}, to_string},
};

// The stack slots of a class that is being built.
typedef struct {
  Host *host;
  const Class *class;
  int width, metatable, methods, descriptions;
} Builder;

// The first method of a name wins.
static void add_method(lua_State *L, const Builder *builder, const Method *method, bool of_member,
                       lua_CFunction run) {
  const int home = method->name[0] == '_' ? builder->metatable : builder->methods;
  lua_getfield(L, home, method->name);
  const bool taken = !lua_isnil(L, -1);
  lua_pop(L, 1);
  if (taken) return;

  Binding binding;
  sp_bind(&binding, builder->host, builder->class, builder->width, method, of_member);
  const Binding *kept =
      sp_push_function(L, SHARED_UPVALUE, &binding, run ? run : sp_dispatcher_for(&binding));
  lua_setfield(L, home, method->name);
  if (method->function && !lua_isnil(L, builder->descriptions)) {
    sp_push_description(L, kept);
    lua_setfield(L, builder->descriptions, method->name);
  }
}

static void add_methods(lua_State *L, const Builder *builder, const Method *method,
                        bool of_member) {
  for (; method && method->name; method++) add_method(L, builder, method, of_member, nullptr);
}

static void build_class(lua_State *L, Host *host, const Class *class, int width) {
  luaL_checkstack(L, LUA_MINSTACK, nullptr);
  const int top = lua_gettop(L), accelerator = top + 3;
  const Builder builder = {host, class, width, top + 1, top + 2, top + 4};
  lua_newtable(L);
  lua_newtable(L);
  lua_rawgeti(L, SHARED_UPVALUE, SHARED_ACCELERATOR);
  const bool accelerated = lua_isfunction(L, accelerator);
  if (accelerated) {
    lua_newtable(L);
  } else {
    lua_pushnil(L);
  }

  for (size_t i = 0; i < LENGTH(COMMON) && !class->internal; i++)
    add_method(L, &builder, &COMMON[i].method, false, COMMON[i].run);
  add_methods(L, &builder, class->methods, false);
  add_methods(L, &builder, class->shared_methods, false);
  if (class->member) {
    add_methods(L, &builder, sp_batch_methods, false);
    add_methods(L, &builder, class->member->methods, true);
    add_methods(L, &builder, class->member->shared_methods, true);
  }
  lua_pushvalue(L, builder.methods);
  lua_setfield(L, builder.metatable, "__index");
  lua_pushfstring(L, "sproing.%s", class->name);
  lua_setfield(L, builder.metatable, "__name");
  if (accelerated) {
    lua_pushvalue(L, builder.metatable);
    lua_call(L, 2, 0);
  }
  lua_settop(L, builder.metatable);
}

void sp_push_class(lua_State *L, Host *host, const Class *class, int width) {
  int slot = SHARED_CLASSES + width;
  for (int i = 0; sp_classes[i] != class; i++) slot += MAX_WIDTH + 1;
  lua_rawgeti(L, SHARED_UPVALUE, slot);
  if (!UNLIKELY(lua_isnil(L, -1))) return;
  lua_pop(L, 1);
  build_class(L, host, class, width);
  lua_pushvalue(L, -1);
  lua_rawseti(L, SHARED_UPVALUE, slot);
}
