// Runs a method from Lua: checks its arguments, calls the core, pushes its results.
#include "host.h"

#include "../core/batch/batch.h"

constexpr int SHORT_LIST = 1024;
constexpr int LONGEST_LIST = 1 << 22;

// A call, and the memory that it points to.
typedef struct {
  Call call;
  int out, terrain; // stack slots, or 0
  AnyObject made;
  double options[MAX_OPTION_NUMBERS];
  double list[SHORT_LIST];
} CallFrame;

INLINE Status run(const Binding *binding, Object *self, Call *call) {
  return binding->of_member ? sp_call_member(self, call, &binding->method)
                            : binding->method.function(self, call);
}

INLINE void push_whole(lua_State *L, double number) {
  if (fabs(number) < 0x1p31) { // fits any lua_Integer
    lua_pushinteger(L, (lua_Integer)number);
  } else {
    lua_pushnumber(L, number);
  }
}

INLINE int push_results(lua_State *L, const Binding *binding, const Call *call) {
  const int count = binding->result_count;
  if (count == 0) {
    lua_settop(L, 1);
    return 1;
  }
  for (int i = 0; i < count; i++) {
    if (binding->results[i] == 'n') {
      lua_pushnumber(L, call->out[i]);
    } else if (binding->results[i] == 'b') {
      lua_pushboolean(L, call->out[i] != 0);
    } else {
      push_whole(L, call->out[i]);
    }
  }
  return count;
}

void sp_complete(lua_State *L, const Binding *binding, int index, MethodFunction function,
                 Call *call) {
  call->context = &binding->host->context;
  Status status;
  while ((status = function(lua_touserdata(L, index), call)) == NEEDS_ROOM) {
    sp_give_room(L, index, call->block, call->block_size);
  }
  if (status != DONE) sp_raise(L, binding, "%s", call->reason);
}

// The shared list is valid only until the next allocation, whose finalisers may use it too.
static void use_long_list(lua_State *L, Host *host, Call *call, int capacity) {
  if (capacity > host->list_capacity) {
    capacity += capacity / 2;
    double *list = lua_newuserdatauv(L, (size_t)capacity * sizeof(double), 0);
    lua_rawseti(L, SHARED_UPVALUE, SHARED_LIST);
    host->list = list;
    host->list_capacity = capacity;
  }
  call->list = host->list;
  call->list_capacity = host->list_capacity;
}

static void read_list(lua_State *L, const Binding *binding, const Param *param, int index,
                      Call *call) {
  if (!lua_istable(L, index))
    sp_raise_mismatch(L, binding, param->name, "a list of numbers", index);
  const size_t count = lua_rawlen(L, index);
  if (count > LONGEST_LIST) sp_raise(L, binding, "'%s' has more than 2^22 numbers", param->name);
  call->list_count = (int)count;
  if (count > SHORT_LIST) use_long_list(L, binding->host, call, (int)count);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, index, i + 1);
    if (!number_in(L, -1, param->range, &call->list[i])) {
      char name[48];
      (void)snprintf(name, sizeof name, "%s[%d]", param->name, i + 1);
      sp_raise_mismatch(L, binding, name, param->range->words, -1);
    }
    lua_pop(L, 1);
  }
}

static double read_number(lua_State *L, const Binding *binding, const Argument *argument,
                          int index) {
  const Param *param = argument->param;
  double number;
  if (number_in(L, index, param->range, &number)) return number;
  if (param->optional && lua_isnil(L, index)) return NAN;
  if (param->type == PARAM_NUMBER_OR_FALSE && is_false(L, index)) return INFINITY;
  char name[48];
  (void)snprintf(name, sizeof name, argument->component ? "%s[%d]" : "%s", param->name,
                 argument->component);
  sp_raise_mismatch(L, binding, name, param->range->words, index);
}

static void read_argument(lua_State *L, const Binding *binding, const Argument *argument, int index,
                          CallFrame *frame) {
  const Param *param = argument->param;
  switch (param->type) {
  case PARAM_LIST:
    read_list(L, binding, param, index, &frame->call);
    break;
  case PARAM_OUT:
    if (lua_isnil(L, index)) {
      lua_newtable(L);
      lua_replace(L, index);
    }
    if (!lua_istable(L, index)) sp_raise_mismatch(L, binding, param->name, "a table", index);
    frame->out = index;
    break;
  case PARAM_OPTIONS:
    if (!param->optional && lua_isnil(L, index))
      sp_raise_mismatch(L, binding, param->name, "a table", index);
    frame->terrain = sp_read_options(L, binding, index, options_for(binding, param), &frame->call);
    break;
  case PARAM_BYTES:
    sp_read_data(L, binding, index, &frame->call);
    break;
  default:
    *argument_in(&frame->call, argument) = read_number(L, binding, argument, index);
  }
}

// A list is read last, because reading options may run a script that uses the shared list.
static void read_arguments(lua_State *L, const Binding *binding, CallFrame *frame) {
  const int first = binding->class ? 2 : 1, end = first + binding->argument_count;
  if (binding->exact && !lua_isnoneornil(L, end)) {
    sp_raise(L, binding, "too many arguments; its vectors have %d number%s", binding->width,
             binding->width == 1 ? "" : "s");
  }
  lua_settop(L, end - 1);
  Call *call = &frame->call;
  frame->out = frame->terrain = 0;
  call->list = frame->list;
  call->list_capacity = SHORT_LIST;
  call->resume = 0;
  call->context = &binding->host->context;
  call->options = frame->options;
  call->terrain = nullptr;
  call->made = &frame->made.head;
  int list = -1;
  for (int i = 0; i < binding->argument_count; i++) {
    if (binding->arguments[i].param->type == PARAM_LIST) {
      list = i;
    } else {
      read_argument(L, binding, &binding->arguments[i], first + i, frame);
    }
  }
  if (list >= 0) read_argument(L, binding, &binding->arguments[list], first + list, frame);
}

static int push_list(lua_State *L, const Binding *binding, Object *self, CallFrame *frame) {
  Call *call = &frame->call;
  const int out = frame->out;
  const bool plain = !lua_getmetatable(L, out);
  int filled = 0;
  do {
    const double *list = call->list;
    const int count = call->list_count;
    assert(count <= call->list_capacity);
    if (binding->results[0] == 'L') {
      for (int i = 0; i < count; i++) push_whole(L, list[i]), lua_rawseti(L, out, ++filled);
    } else if (plain) {
      for (int i = 0; i < count; i++)
        lua_pushnumber(L, list[i]), set_plain_element(L, out, ++filled);
    } else {
      for (int i = 0; i < count; i++) lua_pushnumber(L, list[i]), lua_rawseti(L, out, ++filled);
    }
  } while (call->resume && run(binding, self, call) == DONE);
  for (int i = (int)lua_rawlen(L, out); i > filled; i--) lua_pushnil(L), lua_rawseti(L, out, i);
  lua_pushvalue(L, out);
  return 1;
}

static int push_made(lua_State *L, const Binding *binding, CallFrame *frame) {
  const Object *made = &frame->made.head;
  const bool batch = !binding->class && binding->makes && binding->makes->member;
  const Class *class = batch ? binding->makes : made->class;
  sp_push_object(L, binding, class, made->width, class == made->class ? made : nullptr);
  if (frame->terrain) sp_anchor_terrain(L, lua_gettop(L), frame->terrain);
  if (class->start) sp_complete(L, binding, lua_gettop(L), class->start, &frame->call);
  return 1;
}

static int call_any(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  Object *self = binding->class ? sp_check_self(L, binding) : nullptr;
  Binding rebound;
  if (self && self->width != binding->width) {
    sp_bind(&rebound, binding->host, self->class, self->width, &binding->method,
            binding->of_member);
    binding = &rebound;
  }
  CallFrame frame;
  Call *call = &frame.call;
  Status status;
  do {
    read_arguments(L, binding, &frame);
    while ((status = run(binding, self, call)) == NEEDS_LIST) {
      use_long_list(L, binding->host, call, call->list_count);
    }
    // A finaliser may have changed anything meanwhile, so the call starts over.
    if (status == NEEDS_ROOM) sp_give_room(L, 1, call->block, call->block_size);
  } while (status == NEEDS_ROOM);

  if (status == REFUSED) sp_raise(L, binding, "%s", call->reason);
  if (status == NO_ANSWER) {
    lua_pushnil(L);
    lua_pushstring(L, call->reason);
    return 2;
  }
  if (frame.out) return push_list(L, binding, self, &frame);
  if (binding->results[0] == '*') {
    for (int i = 0; i < call->list_count; i++) lua_pushnumber(L, call->out[i]);
    return call->list_count;
  }
  if (binding->results[0] == 'o') return push_made(L, binding, &frame);
  return push_results(L, binding, call);
}

// The first argument, if it is just what the binding was made for; else nullptr.
INLINE Object *expected_self(lua_State *L, const Binding *binding) {
  Object *self = lua_touserdata(L, 1);
  if (UNLIKELY(!self || lua_rawlen(L, 1) < sizeof(Object))) return nullptr;
  return UNLIKELY(self->class != binding->class || self->width != binding->width) ? nullptr : self;
}

// The short way for a method of numbers. Whatever is out of the ordinary goes the long way.
static int call_with_numbers(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  Object *self = expected_self(L, binding);
  if (UNLIKELY(!self)) return call_any(L);
  Call call;
  call.context = &binding->host->context;
  const int count = binding->argument_count;
  for (int i = 0; i < count; i++) {
    const Argument *argument = &binding->arguments[i];
    if (!UNLIKELY(!number_in(L, i + 2, argument->range, argument_in(&call, argument)))) continue;
    if (!argument->param->optional || !lua_isnoneornil(L, i + 2)) return call_any(L);
    *argument_in(&call, argument) = NAN;
  }
  if (binding->exact && UNLIKELY(lua_gettop(L) > count + 1)) return call_any(L);
  if (UNLIKELY(run(binding, self, &call) != DONE)) return call_any(L);
  return push_results(L, binding, &call);
}

// Shorter still for `step` and `at`, which take one number and give plain numbers.
static int call_with_time(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  Object *self = expected_self(L, binding);
  Call call;
  call.context = &binding->host->context;
  if (UNLIKELY(!self || !number_in(L, 2, &NOT_NEGATIVE, argument_in(&call, binding->arguments)) ||
               binding->method.function(self, &call) != DONE)) {
    return call_any(L);
  }
  const int count = binding->result_count;
  lua_pushnumber(L, call.out[0]);
  for (int i = 1; i < count; i++) lua_pushnumber(L, call.out[i]);
  return count;
}

static bool takes_time(const Binding *binding) {
  if (binding->argument_count != 1 || binding->of_member || binding->exact) return false;
  const Range *range = binding->arguments[0].range;
  return range->low == NOT_NEGATIVE.low && range->high == NOT_NEGATIVE.high && !range->whole &&
         binding->result_count > 0 &&
         strspn(binding->results, "n") == (size_t)binding->result_count;
}

lua_CFunction sp_dispatcher_for(const Binding *binding) {
  for (int i = 0; i < binding->argument_count; i++) {
    const Param *param = binding->arguments[i].param;
    if (param->type != PARAM_NUMBER && param->type != PARAM_VECTOR) return call_any;
  }
  if (!binding->class || binding->results[0] == 'o') return call_any;
  return takes_time(binding) ? call_with_time : call_with_numbers;
}
