// The Lua functions of a timeline. `step` and `finish` are completed in sproing/animator.lua, since
// only a callback that is called from Lua can yield.
#include "session.h"

static int to(lua_State *L) { return sp_request(L, VERB_TO); }
static int kick(lua_State *L) { return sp_request(L, VERB_KICK); }
static int after(lua_State *L) { return sp_request(L, VERB_AFTER); }
static int every(lua_State *L) { return sp_request(L, VERB_EVERY); }
static int sequence(lua_State *L) { return sp_request(L, VERB_SEQUENCE); }

int sp_return_self(Session *session) {
  if (session->timeline->dirty) sp_run_tasks(session, UNTIL_WRITTEN);
  lua_pushvalue(session->L, SELF);
  return sp_close_session(session, 1);
}

typedef enum : int { A_FIELD, OBJECT_OR_TAG, OR_ALL } Takes;

static Scope open_with_scope(lua_State *L, Session *session, Takes takes) {
  sp_open_session(L, session);
  sp_find_moment(session);
  const int type = lua_type(L, 2), key = lua_type(L, 3);
  Scope scope = {};
  if (can_have_fields(type)) {
    scope.object = sp_value_at(L, 2, type);
    if (key == LUA_TNIL && takes == A_FIELD)
      sp_raise_mismatch(L, session->binding, "field", "a key", 3);
    if (key != LUA_TNIL && takes != OR_ALL) scope.key = sp_value_at(L, 3, key);
  } else if (type == LUA_TSTRING && takes != A_FIELD) {
    scope.tag = sp_value_at(L, 2, type);
  } else if (type != LUA_TNIL || takes != OR_ALL) {
    sp_raise_mismatch(L, session->binding, "object",
                      takes == A_FIELD ? "a table" : "a table or a tag", 2);
  }
  return scope;
}

static int stop(lua_State *L) {
  Session session;
  const Scope scope = open_with_scope(L, &session, OBJECT_OR_TAG);
  sp_timeline_stop(entered(&session), &scope);
  return sp_return_self(&session);
}

static int clear(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  sp_find_moment(&session);
  sp_timeline_stop(entered(&session), &(Scope){});
  return sp_return_self(&session);
}

static int moving(lua_State *L) {
  Session session;
  const Scope scope = open_with_scope(L, &session, OBJECT_OR_TAG);
  lua_pushboolean(L, sp_timeline_moving(entered(&session), &scope));
  return 1;
}

static int velocity(lua_State *L) {
  Session session;
  const Scope scope = open_with_scope(L, &session, A_FIELD);
  lua_pushnumber(L, sp_timeline_velocity(entered(&session), &scope));
  return sp_close_session(&session, 1);
}

static int target(lua_State *L) {
  Session session;
  const Scope scope = open_with_scope(L, &session, A_FIELD);
  const Reading reading = sp_timeline_target(entered(&session), &scope);
  if (isfinite(reading.number)) {
    sp_push_reading(L, reading);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

static void refuse_handler(const Session *session, const Timeline *timeline) {
  if (timeline->in_handler || timeline->locked)
    sp_raise(session->L, session->binding,
             "an 'ease', __index or __newindex function cannot call this on its animator");
}

// Both are indices on the stack, and the first one's anchors are at ANCHORS.
static void copy(Session *session, int index, int twin) {
  lua_State *L = session->L;
  Timeline *timeline = lua_touserdata(L, index);
  const Timeline *other = lua_touserdata(L, twin);
  refuse_handler(session, timeline);
  refuse_handler(session, other);
  if (timeline == other) return;
  sp_prepare_anchors(L, twin);
  sp_cover_refs(L, ANCHORS, timeline->ref_room, other->ref_room);
  const int room = timeline->ref_room;
  sp_copy_object(L, session->binding, index, twin);
  timeline->in_callback = false;
  lua_getuservalue(L, twin);
  for (int ref = 1; ref < room || ref < other->ref_room; ref++) {
    if (ref < other->ref_room) {
      lua_rawgeti(L, -1, REF_ANCHORS + ref);
    } else {
      lua_pushboolean(L, false);
    }
    lua_rawseti(L, ANCHORS, REF_ANCHORS + ref);
  }
  lua_pop(L, 1);
}

static int clone(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  sp_push_object(L, session.binding, &sp_animator_class, 1, nullptr);
  sp_prepare_anchors(L, LAST_SLOT + 1);
  lua_getuservalue(L, LAST_SLOT + 1);
  lua_replace(L, ANCHORS);
  copy(&session, LAST_SLOT + 1, SELF);
  return 1;
}

static int copy_from(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  if (!sp_to_object(L, 2, &sp_animator_class))
    sp_raise_mismatch(L, session.binding, "other", "an object of the same kind", 2);
  copy(&session, SELF, 2);
  sp_timeline_rewrite(entered(&session));
  return sp_return_self(&session);
}

static int to_string(lua_State *L) {
  const Object *self = sp_check_self(L, lua_touserdata(L, BINDING_UPVALUE));
  lua_pushfstring(L, "sproing.%s: %d moving", self->class->name,
                  sp_timeline_under_way((const Timeline *)self));
  return 1;
}

// Gives the next callback and its object; or false, and how much is under way.
static int hand_out(Session *session, Until until) {
  lua_State *L = session->L;
  const bool was_calling = session->timeline->in_callback;
  const bool calls = sp_run_tasks(session, until);
  if (until == UNTIL_STEPPED && (calls || was_calling)) {
    if (calls) {
      lua_pushthread(L);
      lua_pushvalue(L, 2);
      lua_rawseti(L, ANCHORS, STEP_ANCHOR);
    } else {
      lua_pushboolean(L, false);
    }
    lua_rawseti(L, ANCHORS, THREAD_ANCHOR);
  }
  if (!calls) {
    lua_pushboolean(L, false);
    lua_pushinteger(L, sp_timeline_under_way(session->timeline));
  }
  return sp_close_session(session, 2);
}

// (self, step[, count]): with a count, it first writes the values.
static int resume_step(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  if (lua_tointeger(L, 3) > 0) sp_write_places(&session);
  return hand_out(&session, UNTIL_STEPPED);
}

static int resume_finish(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  sp_find_moment(&session);
  return hand_out(&session, UNTIL_FINISHED);
}

static int begin_finish(lua_State *L) {
  Session session;
  const Scope scope = open_with_scope(L, &session, OR_ALL);
  refuse_handler(&session, session.timeline);
  sp_timeline_finish(entered(&session), &scope);
  return sp_close_session(&session, 0);
}

// Raises the error of a step that was refused.
static int refuse_step(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  sp_check_self(L, binding);
  double dt;
  if (!number_in(L, 2, DT.range, &dt)) sp_raise_mismatch(L, binding, DT.name, DT.range->words, 2);
  sp_raise(L, binding, "an 'ease', __index or __newindex function cannot step its animator");
}

// The table of the values behind the refs.
static int refs(lua_State *L) {
  Session session;
  sp_open_session(L, &session);
  lua_pushvalue(L, ANCHORS);
  return 1;
}

typedef struct {
  const char *key, *name; // errors give the name
  lua_CFunction run;
} Function;

#define METHOD(function) {#function, #function, function}

static const Function METHODS[] = {
    METHOD(to),
    METHOD(kick),
    METHOD(after),
    METHOD(every),
    METHOD(sequence),
    METHOD(stop),
    METHOD(clear),
    METHOD(moving),
    METHOD(velocity),
    METHOD(target),
    METHOD(clone),
    METHOD(copy_from),
    {},
};

static const Function INTERNALS[] = {
    {"resume_step", "step", resume_step},
    {"refuse_step", "step", refuse_step},
    {"begin_finish", "finish", begin_finish},
    {"resume_finish", "finish", resume_finish},
    {"to_string", "__tostring", to_string},
    METHOD(refs),
    {},
};

// Into the table on top of the stack.
static void add_functions(lua_State *L, Host *host, const Function *function) {
  for (; function->key; function++) {
    sp_bind(lua_newuserdatauv(L, sizeof(Binding), 0), host, &sp_animator_class, 1,
            &(const Method){.name = function->name}, false);
    lua_pushvalue(L, SHARED_UPVALUE);
    lua_pushcfunction(L, sp_access_field);
    lua_pushcclosure(L, function->run, 3);
    lua_setfield(L, -2, function->key);
  }
}

static void set_integer(lua_State *L, const char *name, size_t number) {
  lua_pushinteger(L, (lua_Integer)number);
  lua_setfield(L, -2, name);
}

// Gives the class's metatable, with its methods, and the rest.
int sp_open_timeline(lua_State *L) {
  Host *host = ((const Binding *)lua_touserdata(L, BINDING_UPVALUE))->host;
  sp_push_class(L, host, &sp_animator_class, 1);
  lua_getfield(L, -1, "__index");
  add_functions(L, host, METHODS);
  lua_pop(L, 1);
  lua_newtable(L);
  add_functions(L, host, INTERNALS);
  set_integer(L, "first_ref", REF_ANCHORS);
  set_integer(L, "values_offset", offsetof(Timeline, blocks[BLOCK_VALUES].data));
  set_integer(L, "places_offset", offsetof(Timeline, blocks[BLOCK_PLACES].data));
  return 2;
}
