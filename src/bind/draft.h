// A call that starts something, while its arguments are read.
#ifndef SP_BIND_DRAFT_H
#define SP_BIND_DRAFT_H

#include "session.h"

constexpr int FEW_GOALS = 32;
constexpr int FEW_REQUESTS = 8;

// What has been read piles up on the stack, which keeps it alive. Above this it goes into a table.
constexpr int TALLEST_PILE = 400;

typedef struct {
  Session session;
  Goal *goals;
  Request *requests;
  size_t goal_count, goal_room, request_count, request_room;
  Goal few_goals[FEW_GOALS];
  Request few_requests[FEW_REQUESTS];
} Draft;

NOINLINE void *doubled(Draft *draft, const void *list, size_t *room, size_t size, int slot) {
  lua_State *L = draft->session.L;
  size_t bytes;
  if (*room > 1 << 24 || ckd_mul(&bytes, *room, 2 * size))
    sp_raise(L, draft->session.binding, "it has too many fields or steps");
  void *longer = memcpy(lua_newuserdatauv(L, bytes, 0), list, *room * size);
  lua_replace(L, slot);
  *room *= 2;
  return longer;
}

INLINE Value hold(Draft *draft, int index, int type) {
  lua_State *L = draft->session.L;
  Value value = sp_value_at(L, index, type);
  if (UNLIKELY(draft->session.spilled >= 0)) {
    lua_pushvalue(L, index);
    lua_rawseti(L, SPILL, ++draft->session.spilled);
    value.handle = -draft->session.spilled;
  }
  return value;
}

// Comes before each entry of a table that may be long. Gives whether the entry must clear the
// stack when it is done.
NOINLINE bool make_way(Draft *draft, int top) {
  lua_State *L = draft->session.L;
  luaL_checkstack(L, 2 * LUA_MINSTACK, nullptr);
  if (draft->session.spilled < 0 && top > TALLEST_PILE) {
    lua_newtable(L);
    lua_replace(L, SPILL);
    draft->session.spilled = 0;
  }
  return draft->session.spilled >= 0;
}

// A table of fields and the object that it is for, by their places on the stack.
typedef struct {
  int fields, flicks; // 0 for no flicks
  int object, depth;
  Value holder, root;
} Level;

// goals.c: adds a goal for each number in the level's fields. `top` is that of the stack.
void sp_read_goals(Draft *draft, const Level *level, int top);

#endif
