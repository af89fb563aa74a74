// Reads the arguments of a call that starts something. Any script that this takes runs, and any
// error is raised, before the timeline hears of the call.
#include "draft.h"

INLINE Request *add_request(Draft *draft, Verb verb) {
  if (UNLIKELY(draft->request_count == draft->request_room))
    draft->requests =
        doubled(draft, draft->requests, &draft->request_room, sizeof(Request), REQUEST_MEMORY);
  Request *request = &draft->requests[draft->request_count++];
  request->verb = verb;
  request->is_step = draft->request_count > 1;
  request->with = false;
  request->goal_count = request->curve = request->object.type = 0;
  UNROLLED for (int i = 0; i < HOST_VALUES; i++) request->values[i].type = 0;
  request->seconds = 0;
  return request;
}

[[noreturn]] static void raise_unknown_curve(const Draft *draft) {
  char known[48][16];
  Names names = {.typed = lua_tostring(draft->session.L, -1)};
  for (int i = 0; sp_name_curve(i + 1, known[i]); i++) sp_offer_name(&names, known[i]);
  sp_raise_unknown(draft->session.L, draft->session.binding, "'ease'", &names);
}

// Gives the index of the flicks, or 0.
static int read_host_options(Draft *draft, Request *request, int index, const double *present) {
  static const struct {
    const char *name, *wanted;
    int type;
  } KINDS[] = {
      [ON_REST] = {"on_rest", "a function", LUA_TFUNCTION},
      [ON_UPDATE] = {"on_update", "a function", LUA_TFUNCTION},
      [ON_CANCEL] = {"on_cancel", "a function", LUA_TFUNCTION},
      [TAG] = {"tag", "a string", LUA_TSTRING},
      [EASE] = {"ease", "a name or a function", LUA_TFUNCTION},
      [FLICKS] = {"velocity", "a table of fields, as in { x = 900 }", LUA_TTABLE},
  };
  lua_State *L = draft->session.L;
  for (int i = 0; i <= FLICKS; i++) {
    if (!given(present[i])) continue;
    lua_getfield(L, index, KINDS[i].name);
    const int type = lua_type(L, -1);
    if (i == EASE && type == LUA_TSTRING) {
      size_t length;
      const char *name = lua_tolstring(L, -1, &length);
      request->curve = sp_curve_named(name, length);
      if (!request->curve) raise_unknown_curve(draft);
    } else if (type != KINDS[i].type) {
      sp_raise_mismatch(L, draft->session.binding, KINDS[i].name, KINDS[i].wanted, -1);
    } else if (i == FLICKS) {
      return lua_gettop(L);
    } else {
      request->values[i] = hold(draft, lua_gettop(L), type);
    }
  }
  return 0;
}

// From the table at that index, or none for 0. Gives the index of the flicks, or 0.
static int read_options(Draft *draft, Request *request, int index) {
  lua_State *L = draft->session.L;
  double options[MAX_OPTION_NUMBERS];
  Call call;
  call.options = index && !lua_isnil(L, index) ? options : nullptr;
  int flicks = 0;
  if (call.options) {
    (void)make_way(draft, 0);
    sp_read_options(L, draft->session.binding, index, sp_request_options(request), &call);
    flicks = read_host_options(draft, request, index, options + FIRST_HOST_OPTION);
  }
  if (sp_timeline_prepare(draft->session.timeline, request, &call) != DONE)
    sp_raise(L, draft->session.binding, "%s", call.reason);
  return flicks;
}

// The object is at that index, and its fields and options follow.
static void read_move(Draft *draft, Verb verb, int object) {
  lua_State *L = draft->session.L;
  const int type = lua_type(L, object);
  if (!can_have_fields(type))
    sp_raise_mismatch(L, draft->session.binding, "object", "a table", object);
  if (!lua_istable(L, object + 1))
    sp_raise_mismatch(L, draft->session.binding, "fields", "a table", object + 1);
  Request *request = add_request(draft, verb);
  request->object = hold(draft, object, type);
  const Level level = {object + 1, read_options(draft, request, object + 2), object,
                       .holder = request->object};
  const size_t first = draft->goal_count;
  sp_read_goals(draft, &level, lua_gettop(L));
  request->goal_count = (int)(draft->goal_count - first);
}

// Any of the indices may be 0.
static void read_timer(Draft *draft, Verb verb, int seconds, int function, int options) {
  lua_State *L = draft->session.L;
  Request *request = add_request(draft, verb);
  if (seconds && !number_in(L, seconds, &NOT_NEGATIVE, &request->seconds))
    sp_raise_mismatch(L, draft->session.binding, "seconds", NOT_NEGATIVE.words, seconds);
  if (function && !lua_isfunction(L, function))
    sp_raise_mismatch(L, draft->session.binding, "f", "a function", function);
  if (function) request->values[ON_REST] = hold(draft, function, LUA_TFUNCTION);
  read_options(draft, request, options);
}

static void read_sequence(Draft *draft, int steps) {
  lua_State *L = draft->session.L;
  if (!lua_istable(L, steps))
    sp_raise_mismatch(L, draft->session.binding, "steps", "a list", steps);
  read_options(draft, add_request(draft, VERB_SEQUENCE), steps + 1);
  for (int i = 1; (size_t)i <= lua_rawlen(L, steps); i++) {
    const int step = lua_gettop(L) + 1;
    const bool clears = make_way(draft, step);
    const int type = push_element(L, steps, i);
    if (type == LUA_TTABLE) {
      for (int j = 1; j <= 3; j++) lua_rawgeti(L, step, j);
      lua_pushliteral(L, "with");
      if (raw_get(L, step) != LUA_TNIL)
        sp_raise(L, draft->session.binding, "'with' belongs in the options of step %d", i);
      read_move(draft, VERB_TO, step + 1);
    } else if (type == LUA_TNUMBER || type == LUA_TFUNCTION) {
      read_timer(draft, VERB_AFTER, type == LUA_TNUMBER ? step : 0,
                 type == LUA_TFUNCTION ? step : 0, 0);
    } else {
      char name[32];
      (void)snprintf(name, sizeof name, "steps[%d]", i);
      sp_raise_mismatch(L, draft->session.binding, name,
                        "{ object, fields }, a number or a function", step);
    }
    if (clears) lua_settop(L, step - 1);
  }
}

// A finaliser may use the timeline during any allocation, so only the last round counts.
static void reserve(Draft *draft) {
  lua_State *L = draft->session.L;
  Timeline *timeline = draft->session.timeline;
  Call call;
  int ref_limit = 0;
  for (Status status;
       (status = sp_timeline_reserve(timeline, draft->request_count, draft->goal_count, &ref_limit,
                                     &call)) != DONE;) {
    if (status == REFUSED) sp_raise(L, draft->session.binding, "%s", call.reason);
    if (status == NEEDS_LIST) sp_cover_refs(L, ANCHORS, timeline->ref_room, ref_limit);
    if (status == NEEDS_ROOM) sp_give_room(L, SELF, call.block, call.block_size);
  }
}

int sp_request(lua_State *L, Verb verb) {
  Draft draft;
  Session *session = &draft.session;
  sp_open_session(L, session);
  draft.goals = draft.few_goals;
  draft.requests = draft.few_requests;
  draft.goal_count = draft.request_count = 0;
  draft.goal_room = FEW_GOALS;
  draft.request_room = FEW_REQUESTS;
  if (verb == VERB_SEQUENCE) {
    read_sequence(&draft, 2);
  } else if (verb == VERB_AFTER || verb == VERB_EVERY) {
    read_timer(&draft, verb, 2, 3, 4);
  } else {
    read_move(&draft, verb, 2);
  }
  reserve(&draft);
  sp_find_moment(session);
  sp_timeline_submit(entered(session), draft.requests, draft.request_count, draft.goals);
  return sp_return_self(session);
}
