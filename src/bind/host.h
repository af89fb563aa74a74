// What the files of the binding share. Each of their Lua functions has the two upvalues below.
#ifndef SP_HOST_H
#define SP_HOST_H

#include "lua_api.h"

#include "../core/object/class.h"

constexpr double BINDING_UPVALUE = lua_upvalueindex(1);
constexpr double SHARED_UPVALUE = lua_upvalueindex(2);

// The slots of the shared table, which each Lua state has one of. The metatables follow them.
enum : int {
  SHARED_HOST = 1,
  SHARED_LIST,
  SHARED_DICTIONARIES,
  SHARED_ACCELERATOR,
  SHARED_CLASSES
};

typedef struct {
  Context context;
  double *list; // for lists that outgrow the stack
  int list_capacity;
} Host;

// One Lua argument.
typedef struct {
  const Param *param;
  const Range *range; // of a number
  int into;           // its place among the doubles of the call's `in`
  int component;      // from 1 in a vector of several, or 0
} Argument;

constexpr int MAX_ARGUMENTS = MAX_PARAMS + 3;

// A method as it applies to objects of one class and width, or a function.
typedef struct {
  Host *host;
  const Class *class; // of `self`, or nullptr
  int width;
  bool of_member; // `self` is a batch, and the method is its member's
  bool exact;     // it takes a vector, so an extra argument is a mistake
  int argument_count, result_count;
  char results[MAX_RESULTS + 1]; // as Method's `gives`, with vectors spelled out
  Method method;
  Argument arguments[MAX_ARGUMENTS];
  const Class *makes; // a constructor's class, or that of `self`
} Binding;

// binding.c
void sp_bind(Binding *binding, Host *host, const Class *class, int width, const Method *method,
             bool of_member);
// Pushes a Lua function that has a copy of the binding and the shared table at that index.
const Binding *sp_push_function(lua_State *L, int shared, const Binding *binding,
                                lua_CFunction run);

// Unless the parameter names others, they are those that make the object, or a batch's member.
INLINE const OptionSet *options_for(const Binding *binding, const Param *param) {
  if (param->options) return param->options;
  return binding->makes->member ? binding->makes->member->options : binding->makes->options;
}

// dispatch.c
lua_CFunction sp_dispatcher_for(const Binding *binding);
// Runs a method, giving it the room it asks for. The object at `index` is its self.
void sp_complete(lua_State *L, const Binding *binding, int index, MethodFunction function,
                 Call *call);

// errors.c: each raises "<where>: <class>:<method>: <message>".
[[noreturn, gnu::format(printf, 3, 4)]] void sp_raise(lua_State *L, const Binding *binding,
                                                      const char *format, ...);
[[noreturn]] void sp_raise_mismatch(lua_State *L, const Binding *binding, const char *name,
                                    const char *wanted, int index);

[[noreturn]] void sp_raise_mismatch_in(lua_State *L, const Binding *binding, const char *owner,
                                       const char *name, const char *wanted, int index);

// names.c: the error for a name that is not one of those offered.
typedef struct {
  const char *typed, *nearest;
  size_t distance;        // of the nearest
  const char *sorted[48]; // the first of them in the alphabet
  size_t count;           // of all
} Names;

void sp_offer_name(Names *names, const char *name);
[[noreturn]] void sp_raise_unknown(lua_State *L, const Binding *binding, const char *what,
                                   const Names *names);

INLINE double *argument_in(Call *call, const Argument *argument) {
  return (double *)&call->in + argument->into;
}

INLINE bool number_in(lua_State *L, int index, const Range *range, double *number) {
  if (lua_type(L, index) != LUA_TNUMBER) return false;
  *number = lua_tonumber(L, index) + 0.0; // -0 becomes 0, so that no size divides to -infinity
  return in_range(range, *number);
}

INLINE bool is_false(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TBOOLEAN && !lua_toboolean(L, index);
}

// options.c: fills the call's `options` from the table at `index`, which may be nil. A terrain
// among them is left on the stack, and its index returned; else 0.
int sp_read_options(lua_State *L, const Binding *binding, int index, const OptionSet *set,
                    Call *call);

// objects.c
Object *sp_to_object(lua_State *L, int index, const Class *class); // or nullptr
Object *sp_push_object(lua_State *L, const Binding *binding, const Class *class, int width,
                       const Object *contents); // or all zeros
void sp_give_room(lua_State *L, int index, Block *block, size_t size);
// Keeps the terrain at `terrain` alive for the object at `index`.
void sp_anchor_terrain(lua_State *L, int index, int terrain);
void sp_push_terrain_of(lua_State *L, int index); // or nil
void sp_prepare_anchors(lua_State *L, int index);
// Takes over the state of the twin at `twin`.
void sp_copy_object(lua_State *L, const Binding *binding, int index, int twin);

// classes.c
void sp_push_class(lua_State *L, Host *host, const Class *class, int width);
Object *sp_check_self(lua_State *L, const Binding *binding);

// saving.c
int sp_clone(lua_State *L);
int sp_save(lua_State *L);
int sp_load(lua_State *L);

// love_data.c: the memory of the LÖVE Data at `index`.
void sp_read_data(lua_State *L, const Binding *binding, int index, Call *call);
int sp_data_size(lua_State *L); // a Lua function: a live Data's size, or nothing

// fields.c: `next`, as a function that no trace takes in.
int sp_next(lua_State *L);

// timeline.c: a Lua function that gives what sproing/animator.lua builds on.
int sp_open_timeline(lua_State *L);

// describe.c: what sproing/fast.lua needs to call the core through the FFI.
void sp_push_description(lua_State *L, const Binding *binding);
void sp_push_ffi_facts(lua_State *L, const Host *host);

#endif
