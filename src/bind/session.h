// One call from Lua on a timeline. The values behind its refs are in the table of its anchors.
#ifndef SP_SESSION_H
#define SP_SESSION_H

#include "host.h"

#include "../core/object/timeline.h"

// These functions have a third upvalue: sp_access_field.
constexpr double ACCESS_UPVALUE = lua_upvalueindex(3);

// Slots of the anchors, after those of the blocks: the thread and the function that are running
// callbacks, and ref 0.
enum : int { THREAD_ANCHOR = TIMELINE_BLOCKS + 2, STEP_ANCHOR, REF_ANCHORS };

// Stack slots, after the most arguments that any method takes.
constexpr int SELF = 1;
enum : int { ANCHORS = 5, FAILURE, SPILL, GOAL_MEMORY, REQUEST_MEMORY };
constexpr int LAST_SLOT = REQUEST_MEMORY;

typedef struct {
  Keeper keeper;
  lua_State *L;
  const Binding *binding;
  Timeline *timeline;
  bool failed;     // FAILURE has the first error of a script that could not be let through at once
  bool bad_easing; // or, if this is set, what an easing gave in place of a number
  bool within_callback;
  int spilled; // how many values SPILL has; -1 while the stack has room
} Session;

INLINE void push_ref(lua_State *L, int ref) { lua_rawgeti(L, ANCHORS, REF_ANCHORS + ref); }

// Before each call of the core, since a script may have made calls of its own.
INLINE Timeline *entered(Session *session) {
  sp_timeline_enter(session->timeline, &session->keeper, session->within_callback);
  return session->timeline;
}

INLINE bool is_integer([[maybe_unused]] lua_State *L, [[maybe_unused]] int index) {
#if LUA_VERSION_NUM >= 503
  return lua_isinteger(L, index);
#else
  return false;
#endif
}

// LuaJIT's cdata is the type after Lua's own.
INLINE bool can_have_fields(int type) {
  return type == LUA_TTABLE || type == LUA_TUSERDATA || type > LUA_TTHREAD;
}

// session.c
void sp_open_session(lua_State *L, Session *session);
void sp_find_moment(Session *session);
void sp_cover_refs(lua_State *L, int anchors, int from, int to);
void sp_note_failure(Session *session); // pops the error
int sp_close_session(Session *session, int results);
Value sp_value_at(lua_State *L, int index, int type);
void sp_name_key(lua_State *L, int index, const char *prefix, char name[static 64]);

// fields.c
int sp_access_field(lua_State *L); // (holder, key[, value]) gives what the field then holds
Reading sp_reading_at(lua_State *L, int index, int type, bool proxied);
void sp_push_reading(lua_State *L, Reading reading);
void sp_write_places(Session *session);
[[noreturn]] void sp_raise_field(const Session *session, const char *name, const char *wanted,
                                 int index);
// Does the tasks, up to a callback, which it leaves on the stack with its object or nil.
bool sp_run_tasks(Session *session, Until until);

// timeline.c: ends a method that gives no result.
int sp_return_self(Session *session);

// requests.c: the Lua function for each verb.
int sp_request(lua_State *L, Verb verb);

#endif
