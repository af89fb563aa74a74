// Flattens a table of fields into goals, and reads what the object holds for each.
#include "draft.h"

constexpr int DEEPEST_NESTING = 16;

[[noreturn]] static void raise_at_key(const Draft *draft, const char *prefix, int key,
                                      const char *wanted, int value) {
  char name[64];
  sp_name_key(draft->session.L, key, prefix, name);
  sp_raise_mismatch(draft->session.L, draft->session.binding, name, wanted, value);
}

// With the key at that index, then its amount, and then what the object holds.
[[noreturn]] static void raise_at_field(const Draft *draft, int key, const char *wanted) {
  char name[64];
  sp_name_key(draft->session.L, key, "", name);
  sp_raise_field(&draft->session, name, wanted, key + 2);
}

static void check_flicks(const Draft *draft, int flicks, int fields) {
  lua_State *L = draft->session.L;
  for (lua_pushnil(L); lua_next(L, flicks); lua_pop(L, 2)) {
    lua_pushvalue(L, -2);
    lua_rawget(L, fields);
    double number;
    if (lua_isnil(L, -1)) {
      char name[64];
      sp_name_key(L, -3, "", name);
      sp_raise(L, draft->session.binding, "'velocity' has '%s', which is not among the fields",
               name);
    }
    if (lua_istable(L, -1) ? !lua_istable(L, -2) : !number_in(L, -2, &ANY, &number))
      raise_at_key(draft, "velocity.", -3, lua_istable(L, -1) ? "a table" : ANY.words, -2);
  }
}

// Pushes the object's field under the key at that index, and gives its type.
INLINE int push_field(lua_State *L, const Level *level, int key, bool *proxied) {
  *proxied = false;
  if (level->holder.type == LUA_TTABLE) {
    lua_pushvalue(L, key);
    const int type = raw_get(L, level->object);
    if (type != LUA_TNIL) return type;
    lua_pop(L, 1);
  }
  *proxied = true;
  lua_pushvalue(L, key);
  lua_gettable(L, level->object);
  return lua_type(L, -1);
}

// Pushes the flick for that key, if there is one, and gives its index; else 0.
static int push_flick(lua_State *L, const Level *level, int key) {
  lua_pushvalue(L, key);
  return raw_get(L, level->flicks) == LUA_TNIL ? 0 : lua_gettop(L);
}

static void read_nested(Draft *draft, const Level *level, int key, Value name, int type) {
  lua_State *L = draft->session.L;
  if (!can_have_fields(type)) raise_at_field(draft, key, "a table");
  if (level->depth == DEEPEST_NESTING)
    sp_raise(L, draft->session.binding, "'fields' is nested too deeply");
  (void)make_way(draft, 0);
  const Level inner = {key + 1,
                       level->flicks ? push_flick(L, level, key) : 0,
                       key + 2,
                       level->depth + 1,
                       hold(draft, key + 2, type),
                       level->depth ? level->root : name};
  sp_read_goals(draft, &inner, lua_gettop(L));
}

// With the key at that index, and its amount after it.
INLINE int read_entry(Draft *draft, const Level *level, int key) {
  lua_State *L = draft->session.L;
  const int kind = lua_type(L, key + 1);
  const Reading amount = sp_reading_at(L, key + 1, kind, false);
  if (UNLIKELY(!given(amount.number) && kind != LUA_TTABLE))
    raise_at_key(draft, "", key, ANY.words, key + 1);
  const Value name = hold(draft, key, lua_type(L, key));
  bool proxied;
  const int type = push_field(L, level, key, &proxied);
  if (UNLIKELY(kind == LUA_TTABLE)) {
    read_nested(draft, level, key, name, type);
    return lua_gettop(L);
  }
  if (UNLIKELY(draft->goal_count == draft->goal_room))
    draft->goals = doubled(draft, draft->goals, &draft->goal_room, sizeof(Goal), GOAL_MEMORY);
  Goal *goal = &draft->goals[draft->goal_count++];
  *goal = (Goal){level->holder,
                 name,
                 level->root,
                 amount.number,
                 NAN,
                 sp_reading_at(L, key + 2, type, proxied),
                 .integer = amount.integer};
  if (UNLIKELY(!given(goal->seen.number))) raise_at_field(draft, key, ANY.words);
  if (!level->flicks) return key + 2;
  const int flick = push_flick(L, level, key);
  if (flick) goal->velocity = sp_reading_at(L, flick, lua_type(L, flick), false).number;
  return key + 3;
}

void sp_read_goals(Draft *draft, const Level *level, int top) {
  lua_State *L = draft->session.L;
  if (level->flicks) check_flicks(draft, level->flicks, level->fields);
  for (lua_pushnil(L); lua_next(L, level->fields);) {
    const int key = top + 1;
    const bool clears = top > LAST_SLOT + 3 && make_way(draft, top);
    const int end = read_entry(draft, level, key);
    if (clears) {
      lua_settop(L, key);
    } else {
      lua_pushvalue(L, key);
      top = end;
    }
  }
}
