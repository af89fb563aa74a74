// Reads and writes the fields of a game's objects for a timeline. An __index or __newindex handler
// that is called from here cannot yield, so it can never leave a step half done.
#include "session.h"

// From 2021-09 to 2022-04 (LÖVE 11.4, Debian 12) LuaJIT's own could crash once compiled, for it
// swapped a pointer as 32 bits (fixed in 5e3c45c4).
int sp_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  return lua_next(L, 1) ? 2 : 0;
}

int sp_access_field(lua_State *L) {
  if (lua_gettop(L) > 2) {
    lua_pushvalue(L, 2);
    lua_insert(L, 3);
    lua_settable(L, 1);
  }
  lua_gettable(L, 1);
  return 1;
}

Reading sp_reading_at(lua_State *L, int index, int type, bool proxied) {
  const double number = type == LUA_TNUMBER ? lua_tonumber(L, index) + 0.0 : NAN;
  return (Reading){fabs(number) <= LARGEST ? number : NAN, is_integer(L, index), proxied};
}

void sp_push_reading(lua_State *L, Reading reading) {
  if (reading.integer) {
    lua_pushinteger(L, (lua_Integer)reading.number);
  } else {
    lua_pushnumber(L, reading.number);
  }
}

// No script runs here, so the blocks stay where they are.
void sp_write_places(Session *session) {
  lua_State *L = session->L;
  const double *values = session->timeline->blocks[BLOCK_VALUES].data;
  const Place *places = session->timeline->blocks[BLOCK_PLACES].data;
  const int count = session->timeline->track_count;
  constexpr int PILE = 32;
  luaL_checkstack(L, PILE + LUA_MINSTACK, nullptr);
  // The holders pile up, since each call to pop one would add a fifth to the time.
  for (int i = 0, holder = 0, piled = 0; i < count; i++) {
    if (!places[i].holder) continue;
    if (places[i].holder != holder) {
      if (++piled % PILE == 0) lua_settop(L, LAST_SLOT);
      holder = places[i].holder;
      push_ref(L, holder);
    }
    push_ref(L, places[i].key);
    lua_pushnumber(L, values[i]);
    lua_rawset(L, -3);
  }
  lua_settop(L, LAST_SLOT);
}

// Pushes what the field holds, after writing any value, by way of its handlers; nil if they fail.
static void access(Session *session, Place place, const Reading *value) {
  lua_State *L = session->L;
  lua_pushvalue(L, ACCESS_UPVALUE);
  push_ref(L, place.holder);
  push_ref(L, place.key);
  if (value) sp_push_reading(L, *value);
  session->timeline->in_handler = true;
  const bool raised = lua_pcall(L, value ? 3 : 2, 1, 0) != 0;
  session->timeline->in_handler = false;
  if (!raised) return;
  sp_note_failure(session);
  lua_pushnil(L);
}

// Leaves what it has read on top of the stack.
static Reading read_field(Session *session, Place place) {
  lua_State *L = session->L;
  push_ref(L, place.holder);
  if (lua_istable(L, -1)) {
    push_ref(L, place.key);
    lua_rawget(L, -2);
    if (!lua_isnil(L, -1)) return sp_reading_at(L, -1, lua_type(L, -1), false);
  }
  access(session, place, nullptr);
  return sp_reading_at(L, -1, lua_type(L, -1), true);
}

static void read_for(Session *session, const Task *task) {
  lua_State *L = session->L;
  const Reading reading = read_field(session, task->place);
  char name[64];
  push_ref(L, task->place.key);
  if (!given(reading.number)) sp_name_key(L, -1, "", name);
  sp_timeline_read(entered(session), task, reading);
  if (!given(reading.number) && !session->failed) sp_raise_field(session, name, ANY.words, -2);
}

static void write_for(Session *session, const Task *task) {
  lua_State *L = session->L;
  if (task->guarded) {
    const double number = read_field(session, task->place).number;
    if (sp_timeline_overwritten(session->timeline, task, number)) {
      sp_timeline_written(entered(session), task, number);
      return;
    }
  }
  if (task->value.proxied) {
    access(session, task->place, &task->value);
    sp_timeline_written(entered(session), task, sp_reading_at(L, -1, lua_type(L, -1), true).number);
    return;
  }
  push_ref(L, task->place.holder);
  push_ref(L, task->place.key);
  sp_push_reading(L, task->value);
  sp_timeline_written(entered(session), task, task->value.number);
  lua_rawset(L, -3);
}

bool sp_run_tasks(Session *session, Until until) {
  // The task that has called a handler is followed by the rest.
  if (session->timeline->in_handler) return false;
  for (Task task;; lua_settop(session->L, LAST_SLOT)) {
    const TaskKind kind = sp_timeline_next(entered(session), until, &session->failed, &task);
    if (kind == TASK_READ) {
      read_for(session, &task);
    } else if (kind == TASK_WRITE) {
      write_for(session, &task);
    } else {
      return kind == TASK_CALLBACK;
    }
  }
}

void sp_raise_field(const Session *session, const char *name, const char *wanted, int index) {
  sp_raise_mismatch_in(session->L, session->binding, "the object's field ", name, wanted, index);
}
