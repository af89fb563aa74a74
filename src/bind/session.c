// How a timeline keeps Lua's values, and knows whether it is called from one of its callbacks.
#include "session.h"

static void keep(Keeper *keeper, int ref, int handle) {
  lua_State *L = ((Session *)keeper)->L;
  if (handle > 0) {
    lua_pushvalue(L, handle);
  } else {
    lua_rawgeti(L, SPILL, -handle);
  }
  lua_rawseti(L, ANCHORS, REF_ANCHORS + ref);
}

static void drop(Keeper *keeper, int ref) {
  lua_State *L = ((Session *)keeper)->L;
  lua_pushboolean(L, false);
  lua_rawseti(L, ANCHORS, REF_ANCHORS + ref);
}

void sp_note_failure(Session *session) {
  if (session->failed) {
    lua_pop(session->L, 1);
  } else {
    lua_replace(session->L, FAILURE);
  }
  session->failed = true;
}

// An easing that fails counts as linear, so that the call in hand can end.
static double evaluate(Keeper *keeper, int function, double x) {
  Session *session = (Session *)keeper;
  lua_State *L = session->L;
  push_ref(L, function);
  lua_pushnumber(L, x);
  session->timeline->locked = true;
  const bool raised = lua_pcall(L, 1, 1, 0) != 0;
  session->timeline->locked = false;
  double result;
  if (!raised && number_in(L, -1, &ANY, &result)) {
    lua_pop(L, 1);
    return result;
  }
  if (!session->failed) session->bad_easing = !raised;
  sp_note_failure(session);
  return x;
}

static void deliver(Keeper *keeper, int callback, int object) {
  lua_State *L = ((Session *)keeper)->L;
  push_ref(L, callback);
  if (object) {
    push_ref(L, object);
  } else {
    lua_pushnil(L);
  }
}

void sp_open_session(lua_State *L, Session *session) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  Timeline *timeline = (Timeline *)sp_check_self(L, binding);
  if (UNLIKELY(timeline->locked))
    sp_raise(L, binding, "an 'ease' function cannot use its animator");
  if (UNLIKELY(!timeline->head.anchored)) sp_prepare_anchors(L, SELF);
  lua_settop(L, ANCHORS - 1);
  lua_getuservalue(L, SELF);
  lua_settop(L, LAST_SLOT);
  *session = (Session){{keep, drop, evaluate, deliver}, L, binding, timeline, .spilled = -1};
}

// A callback that has raised an error, or yielded, is not heard of again. So this looks for the
// step that called it, on the stack of its thread.
void sp_find_moment(Session *session) {
  lua_State *L = session->L;
  session->within_callback = false;
  if (!session->timeline->in_callback || session->timeline->in_handler) return;
  lua_rawgeti(L, ANCHORS, THREAD_ANCHOR);
  lua_rawgeti(L, ANCHORS, STEP_ANCHOR);
  lua_State *thread = lua_tothread(L, -2);
  const void *step = lua_topointer(L, -1);
  lua_pop(L, 2);
  if (!thread || lua_status(thread) != 0 || !lua_checkstack(thread, 1)) return;
  lua_Debug frame;
  for (int level = 1; !session->within_callback && lua_getstack(thread, level, &frame); level++) {
    lua_getinfo(thread, "f", &frame);
    session->within_callback = lua_topointer(thread, -1) == step;
    lua_pop(thread, 1);
  }
}

// With something in every slot, setting one cannot fail.
void sp_cover_refs(lua_State *L, int anchors, int from, int to) {
  for (int slot = from ? REF_ANCHORS + from : 1; slot < REF_ANCHORS + to; slot++) {
    if (push_element(L, anchors, slot) == LUA_TNIL) {
      lua_pushboolean(L, false);
      lua_rawseti(L, anchors, slot);
    }
    lua_pop(L, 1);
  }
}

int sp_close_session(Session *session, int results) {
  lua_State *L = session->L;
  if (!UNLIKELY(session->failed)) return results;
  if (session->bad_easing)
    sp_raise_mismatch(L, session->binding, "ease", "a function that gives a number", FAILURE);
  // Each VM has its own words for this, and none says where the fault lies.
  const char *text = lua_type(L, FAILURE) == LUA_TSTRING ? lua_tostring(L, FAILURE) : "";
  if (strstr(text, "attempt to yield across") && strstr(text, "C-call boundary"))
    sp_raise(L, session->binding, "an 'ease', __index or __newindex function cannot yield");
  lua_pushvalue(L, FAILURE);
  return lua_error(L);
}

// Lua keeps one copy of each short string. A longer one is known by its FNV-1a hash.
static uint64_t string_bits(lua_State *L, int index) {
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  if (length <= 40) return (uintptr_t)text;
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char)text[i]) * UINT64_C(0x100000001b3);
  return hash;
}

Value sp_value_at(lua_State *L, int index, int type) {
  Value value = {0, type, index};
  if (type == LUA_TSTRING) {
    value.bits = string_bits(L, index);
  } else if (type == LUA_TNUMBER) {
    const double number = lua_tonumber(L, index) + 0.0;
    memcpy(&value.bits, &number, sizeof number);
  } else {
    value.bits = type == LUA_TBOOLEAN ? (uint64_t)lua_toboolean(L, index)
                                      : (uintptr_t)lua_topointer(L, index);
  }
  return value;
}

void sp_name_key(lua_State *L, int index, const char *prefix, char name[static 64]) {
  const int type = lua_type(L, index);
  if (type == LUA_TNUMBER) {
    (void)snprintf(name, 64, "%s%.14g", prefix, (double)lua_tonumber(L, index));
  } else {
    (void)snprintf(name, 64, "%s%.40s", prefix,
                   type == LUA_TSTRING ? lua_tostring(L, index) : lua_typename(L, type));
  }
}
