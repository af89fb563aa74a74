// Clones objects, and turns them into plain tables and back.
#include "host.h"

#include "../core/object/saved_number.h"

typedef struct {
  Archive archive;
  lua_State *L;
  const Binding *binding;
  int object, state; // stack slots
} TableArchive;

static Object *push_clone(lua_State *L, const Binding *binding) {
  const Object *self = sp_check_self(L, binding);
  lua_settop(L, 1);
  Object *clone = sp_push_object(L, binding, self->class, self->width, nullptr);
  sp_copy_object(L, binding, 2, 1);
  return clone;
}

int sp_clone(lua_State *L) {
  push_clone(L, lua_touserdata(L, BINDING_UPVALUE));
  return 1;
}

static double *number_at(double *first, size_t i, size_t stride) {
  return (double *)((char *)first + i * stride);
}

static void save_numbers(Archive *archive, const char *name, double *first, size_t count,
                         size_t stride, const Range *) {
  const TableArchive *table = (const TableArchive *)archive;
  lua_State *L = table->L;
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    const double number = *number_at(first, i, stride);
    if (sp_survives_as_decimal(number)) {
      lua_pushnumber(L, number);
    } else {
      char text[SPELLED_LENGTH];
      sp_spell_number(number, text);
      lua_pushlstring(L, text, sizeof text);
    }
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, table->state, name);
}

int sp_save(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  // Finalisers run while the table grows. They cannot reach the clone.
  Object *clone = push_clone(L, binding);
  lua_newtable(L);
  TableArchive table = {{.version = FORMAT_VERSION, .numbers = save_numbers}, L, binding, 2, 3};
  sp_archive(clone, &table.archive);

  lua_createtable(L, 0, 4);
  lua_pushinteger(L, FORMAT_VERSION);
  lua_setfield(L, -2, "version");
  lua_pushstring(L, clone->class->name);
  lua_setfield(L, -2, "kind");
  lua_pushinteger(L, clone->width);
  lua_setfield(L, -2, "width");
  lua_pushvalue(L, table.state);
  lua_setfield(L, -2, "state");
  return 1;
}

// Raw, so that loading runs no script.
static int push_field(lua_State *L, int table, const char *name) {
  lua_pushstring(L, name);
  lua_rawget(L, table);
  return lua_type(L, -1);
}

// Leaves the list on the stack. A missing one counts as empty: some serialisers drop those.
static size_t push_list(const TableArchive *table, const char *name) {
  const int type = push_field(table->L, table->state, name);
  if (type == LUA_TNIL) return 0;
  if (type != LUA_TTABLE) sp_raise_mismatch(table->L, table->binding, name, "a list", -1);
  return lua_rawlen(table->L, -1);
}

static size_t list_length(Archive *archive, const char *name, size_t limit) {
  const TableArchive *table = (const TableArchive *)archive;
  lua_State *L = table->L;
  const size_t length = push_list(table, name);
  if (length > limit)
    sp_raise(L, table->binding, "'%s' has more than %d numbers", name, (int)limit);
  // A few well-placed entries can give a table a vast length.
  for (int i = 1; i <= (int)length; i++) {
    lua_rawgeti(L, -1, i);
    if (lua_isnil(L, -1)) sp_raise(L, table->binding, "'%s' has a gap at %d", name, i);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
  return length;
}

static bool read_saved_number(lua_State *L, const Range *range, double *number) {
  if (lua_type(L, -1) != LUA_TSTRING) return number_in(L, -1, range, number);
  size_t length;
  const char *text = lua_tolstring(L, -1, &length);
  if (length != SPELLED_LENGTH || !sp_read_spelled(text, number)) return false;
  if (range->low >= 0) *number += 0.0; // a size is never -0
  return in_range(range, *number);
}

static void load_numbers(Archive *archive, const char *name, double *first, size_t count,
                         size_t stride, const Range *range) {
  const TableArchive *table = (const TableArchive *)archive;
  lua_State *L = table->L;
  if (push_list(table, name) != count) {
    sp_raise(L, table->binding, "'%s' must be a list of %d number%s", name, (int)count,
             count == 1 ? "" : "s");
  }
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, -1, (int)i + 1);
    if (!read_saved_number(L, range, number_at(first, i, stride))) {
      char place[80];
      (void)snprintf(place, sizeof place, "%s[%d]", name, (int)i + 1);
      sp_raise_mismatch(L, table->binding, place, range->words, -1);
    }
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

static void reserve(Archive *archive, Block *block, size_t size) {
  const TableArchive *table = (const TableArchive *)archive;
  if (size > block->capacity) sp_give_room(table->L, table->object, block, size);
  if (size) memset(block->data, 0, size);
  block->used = size;
}

static int read_version(lua_State *L, const Binding *binding) {
  double version;
  push_field(L, 1, "version");
  if (!number_in(L, -1, &ORDINAL, &version))
    sp_raise_mismatch(L, binding, "version", ORDINAL.words, -1);
  if (version > FORMAT_VERSION) {
    sp_raise(L, binding, "the table's 'version', %.14g, is newer than this Sproing reads (%d)",
             version, FORMAT_VERSION);
  }
  return (int)version;
}

static const Class *read_class(lua_State *L, const Binding *binding) {
  const bool text = push_field(L, 1, "kind") == LUA_TSTRING;
  for (int i = 0; text && sp_classes[i]; i++) {
    const Class *class = sp_classes[i];
    const char *kind = lua_tostring(L, -1), *former = class->former_name;
    if (!class->internal && strcmp(class->name, kind) == 0) return class;
    if (former && strcmp(former, kind) == 0) return class;
  }
  sp_raise_mismatch(L, binding, "kind", "the name of a kind of object", -1);
}

static int read_width(lua_State *L, const Binding *binding, const Class *class) {
  if (class->member) class = class->member;
  const Range widths = {class->min_width, class->max_width, .whole = true};
  double width;
  push_field(L, 1, "width");
  if (number_in(L, -1, &widths, &width)) return (int)width;
  sp_raise_mismatch(L, binding, "width", "one that this kind can have", -1);
}

int sp_load(lua_State *L) {
  const Binding *binding = lua_touserdata(L, BINDING_UPVALUE);
  lua_settop(L, 2);
  if (!lua_istable(L, 1)) sp_raise_mismatch(L, binding, "saved", "a table from save()", 1);
  const Terrain *terrain = (const Terrain *)sp_to_object(L, 2, &sp_terrain_class);
  if (!terrain && !lua_isnil(L, 2)) sp_raise_mismatch(L, binding, "terrain", "a terrain", 2);
  const int version = read_version(L, binding);
  const Class *class = read_class(L, binding);
  const int width = read_width(L, binding, class);
  if (push_field(L, 1, "state") != LUA_TTABLE)
    sp_raise_mismatch(L, binding, "state", "a table", -1);

  Object *object = sp_push_object(L, binding, class, width, nullptr);
  const int top = lua_gettop(L);
  if (class->terrain && terrain) {
    sp_anchor_terrain(L, top, 2);
    *terrain_of(object) = terrain;
  }
  TableArchive table = {
      {true, version, load_numbers, list_length, reserve}, L, binding, top, top - 1};
  sp_archive(object, &table.archive);
  AnyObject made;
  Call call = {.made = &made.head, .saved_version = version};
  if (class->restore) sp_complete(L, binding, top, class->restore, &call);
  return 1;
}
