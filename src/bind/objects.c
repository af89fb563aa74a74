// Objects and their memory. Blocks are userdata too, held in a table that is the object's user
// value: the collector knows their size and frees them, so nothing here has a finaliser.
// Any allocation may run a script's finaliser, which may call us on the very same object.
#include "host.h"

enum : int { TERRAIN_ANCHOR = 1, FIRST_BLOCK_ANCHOR };
constexpr size_t CACHE_LINE = 64;
constexpr size_t PAGE = 4096;

Object *sp_to_object(lua_State *L, int index, const Class *class) {
  Object *object = lua_touserdata(L, index);
  if (!object || lua_rawlen(L, index) < sizeof(Object)) return nullptr;
  for (int i = 0; !class && sp_classes[i]; i++) {
    if (object->class == sp_classes[i]) return object;
  }
  return class && object->class == class ? object : nullptr;
}

Object *sp_push_object(lua_State *L, const Binding *binding, const Class *class, int width,
                       const Object *contents) {
  const Object head = {class, width, false};
  const size_t size = size_of(&head);
  Object *object = lua_newuserdatauv(L, size, class->block_count || class->terrain);
  if (contents) {
    memcpy(object, contents, size);
  } else {
    memset(object, 0, size);
  }
  *object = head;
  sp_push_class(L, binding->host, class, width);
  lua_setmetatable(L, -2);
  return object;
}

void sp_prepare_anchors(lua_State *L, int index) {
  Object *object = lua_touserdata(L, index);
  if (object->anchored) return;
  // With a slot for each anchor, setting one cannot fail.
  lua_createtable(L, TERRAIN_ANCHOR + object->class->block_count, 0);
  if (object->anchored) {
    lua_pop(L, 1);
    return;
  }
  lua_setuservalue(L, index);
  object->anchored = true;
}

// Pops the value.
static void anchor(lua_State *L, int index, int slot) {
  lua_getuservalue(L, index);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
}

void sp_give_room(lua_State *L, int index, Block *block, size_t size) {
  const int number = (int)(block - blocks_of(lua_touserdata(L, index)));
  assert(number >= 0 && number < ((Object *)lua_touserdata(L, index))->class->block_count);
  size_t roomy;
  if (!ckd_add(&roomy, block->capacity, block->capacity / 2) && size < roomy) size = roomy;
  // Large blocks start at like addresses, where a loop over several would fight for cache sets.
  const size_t stagger = size > 8 * PAGE ? (size_t)number * 5 * CACHE_LINE % PAGE : 0;

  size_t padded_size;
  if (ckd_add(&padded_size, size, stagger + 2 * CACHE_LINE)) luaL_error(L, "not enough memory");

  sp_prepare_anchors(L, index);
  pay_for_allocation(L, size);
  char *memory = lua_newuserdatauv(L, padded_size, 0);
  memset(memory, 0, sizeof(Object)); // so that it cannot pass for an object
  if (size <= block->capacity) {
    lua_pop(L, 1);
    return;
  }
  memory += stagger + 2 * CACHE_LINE - (uintptr_t)memory % CACHE_LINE;
  if (block->used) memcpy(memory, block->data, block->used);
  anchor(L, index, FIRST_BLOCK_ANCHOR + number);
  block->data = memory;
  block->capacity = size;
}

void sp_anchor_terrain(lua_State *L, int index, int terrain) {
  sp_prepare_anchors(L, index);
  lua_pushvalue(L, terrain);
  anchor(L, index, TERRAIN_ANCHOR);
}

void sp_push_terrain_of(lua_State *L, int index) {
  Object *object = lua_touserdata(L, index);
  if (!object->class->terrain || !*terrain_of(object)) {
    lua_pushnil(L);
    return;
  }
  lua_getuservalue(L, index);
  lua_rawgeti(L, -1, TERRAIN_ANCHOR);
  lua_remove(L, -2);
}

void sp_copy_object(lua_State *L, const Binding *binding, int index, int twin) {
  Object *object = lua_touserdata(L, index);
  Call call;
  call.other = lua_touserdata(L, twin);
  if (!object->class->terrain) {
    sp_complete(L, binding, index, sp_copy_from, &call);
    return;
  }
  sp_push_terrain_of(L, twin);
  call.terrain = lua_touserdata(L, -1);
  if (call.terrain) sp_prepare_anchors(L, index);
  sp_complete(L, binding, index, sp_copy_from, &call);
  if (call.terrain && *terrain_of(object) == call.terrain)
    sp_anchor_terrain(L, index, lua_gettop(L));
  lua_pop(L, 1);
}
