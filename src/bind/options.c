// Reads a table of options into the struct that an OptionSet describes.
#include "host.h"

typedef struct {
  lua_State *L;
  const Binding *binding;
  Call *call;
} Reader;

static bool is_named(const char *name, const char *text, size_t length) {
  size_t i = 0;
  while (name[i] && name[i] == text[i]) i++;
  return !name[i] && i == length;
}

static const Option *find_option(const OptionSet *set, const char *name, size_t length) {
  EACH_OPTION(option, set) {
    if (option->name[0] == name[0] && is_named(option->name, name, length)) return option;
  }
  return nullptr;
}

// Names the alphabetically first stray key, since each VM walks a table in its own order.
static void raise_unknown_option(const Reader *reader, int index, const OptionSet *set) {
  lua_State *L = reader->L;
  const char *stray = nullptr;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) {
      sp_raise(L, reader->binding, "options must have names, not be a list");
    }
    size_t length;
    const char *name = lua_tolstring(L, -2, &length);
    if (!find_option(set, name, length) && (!stray || strcmp(name, stray) < 0)) stray = name;
  }
  if (!stray) return;
  Names names = {.typed = stray};
  EACH_OPTION(option, set) sp_offer_name(&names, option->name);
  sp_raise_unknown(L, reader->binding, "option", &names);
}

static double read_number(const Reader *reader, const Option *option) {
  double number;
  if (number_in(reader->L, -1, option->range, &number)) return number;
  sp_raise_mismatch(reader->L, reader->binding, option->name, option->range->words, -1);
}

// A game's own objects are points too, so other fields do not matter, and these may be inherited.
static bool read_point(const Reader *reader, const Option *option, Numbers *point) {
  static const char *const AXES[] = {"x", "y", "z"};
  lua_State *L = reader->L;
  for (size_t a = 0; a < LENGTH(AXES); a++) {
    lua_getfield(L, -1, AXES[a]);
    if (!lua_isnil(L, -1) && !number_in(L, -1, option->range, &point->at[a])) {
      char name[48];
      (void)snprintf(name, sizeof name, "%s.%s", option->name, AXES[a]);
      sp_raise_mismatch(L, reader->binding, name, option->range->words, -1);
    }
    lua_pop(L, 1);
  }
  const bool x = given(point->at[0]), y = given(point->at[1]), z = given(point->at[2]);
  point->count = option->type == OPTION_COORDINATES ? BY_AXIS : 2 + z;
  return option->type == OPTION_COORDINATES ? x || y || z : x && y;
}

static bool has_fields(lua_State *L, int index) {
  if (lua_istable(L, index)) return true;
  if (lua_type(L, index) != LUA_TUSERDATA || !luaL_getmetafield(L, index, "__index")) return false;
  lua_pop(L, 1);
  return true;
}

static void read_numbers(const Reader *reader, const Option *option, Numbers *numbers) {
  lua_State *L = reader->L;
  if (!has_fields(L, -1)) {
    numbers->count = 0;
    numbers->at[0] = read_number(reader, option);
    return;
  }
  const size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
  if (length == 0 && read_point(reader, option, numbers)) return;
  int count = 0;
  if (length > 0) {
    for (lua_pushnil(L); count <= MAX_WIDTH && lua_next(L, -2); lua_pop(L, 1)) count++;
  }
  if (count < 1 || count > MAX_WIDTH || length != (size_t)count) {
    sp_raise(L, reader->binding,
             "'%s' must be a list of one to four numbers, as in {1, 2}, or a point, as in {x = 1, "
             "y = 2}",
             option->name);
  }
  numbers->count = count;
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -1, i + 1);
    numbers->at[i] = read_number(reader, option);
    lua_pop(L, 1);
  }
}

static double read_choice(const Reader *reader, const Option *option) {
  lua_State *L = reader->L;
  size_t length = 0;
  const char *name = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
  for (int i = 0; option->choices[i]; i++) {
    if (is_named(option->choices[i], name, length)) return i;
  }
  char wanted[100];
  for (int i = 0, used = 0; option->choices[i]; i++) {
    const char *joint = i == 0 ? "" : option->choices[i + 1] ? ", " : " or ";
    used += snprintf(wanted + used, sizeof wanted - (size_t)used, "%s\"%s\"", joint,
                     option->choices[i]);
  }
  sp_raise_mismatch(L, reader->binding, option->name, wanted, -1);
}

// With the unknown name at -2 and the dictionary at -1.
[[noreturn]] static void raise_unknown_entry(const Reader *reader, const Option *option) {
  lua_State *L = reader->L;
  Names names = {.typed = lua_tostring(L, -2)};
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TSTRING && lua_istable(L, -1))
      sp_offer_name(&names, lua_tostring(L, -2));
  }
  char what[40];
  (void)snprintf(what, sizeof what, "'%s'", option->name);
  sp_raise_unknown(L, reader->binding, what, &names);
}

static void read_entry(const Reader *reader, const Option *option, Numbers *numbers) {
  lua_State *L = reader->L;
  const Dictionary *dictionary = option->dictionary;
  if (lua_type(L, -1) != LUA_TSTRING) {
    char wanted[60];
    (void)snprintf(wanted, sizeof wanted, "a name in sproing.%s", dictionary->name);
    sp_raise_mismatch(L, reader->binding, option->name, wanted, -1);
  }
  const int name = lua_gettop(L);
  int slot = 0;
  while (sp_dictionaries[slot++] != dictionary) {
  }
  lua_rawgeti(L, SHARED_UPVALUE, SHARED_DICTIONARIES);
  lua_rawgeti(L, -1, slot);
  lua_remove(L, -2);
  lua_pushvalue(L, name);
  lua_rawget(L, -2);
  if (!lua_istable(L, -1)) {
    lua_pop(L, 1);
    raise_unknown_entry(reader, option);
  }

  double entry[MAX_OPTION_NUMBERS];
  Call call;
  call.options = entry;
  sp_read_options(L, reader->binding, lua_gettop(L), dictionary->options, &call);
  *numbers = (Numbers){.count = dictionary->count};
  if (dictionary->resolve(&call, numbers->at) != DONE) {
    sp_raise(L, reader->binding, "in that '%s', %s", option->name, call.reason);
  }
  lua_settop(L, name);
}

// From the value at the top of the stack, which the caller pops.
static void read_option(const Reader *reader, const Option *option) {
  lua_State *L = reader->L;
  double *at = (double *)((char *)reader->call->options + option->offset);
  switch (option->type) {
  case OPTION_NUMBER:
    *at = read_number(reader, option);
    break;
  case OPTION_NUMBER_OR_FALSE:
    *at = is_false(L, -1) ? INFINITY : read_number(reader, option);
    break;
  case OPTION_NUMBERS:
  case OPTION_COORDINATES:
    read_numbers(reader, option, (Numbers *)at);
    break;
  case OPTION_CHOICE:
    *at = read_choice(reader, option);
    break;
  case OPTION_FLAG:
    if (!lua_isboolean(L, -1))
      sp_raise_mismatch(L, reader->binding, option->name, "true or false", -1);
    *at = lua_toboolean(L, -1);
    break;
  case OPTION_TERRAIN:
    reader->call->terrain = (const Terrain *)sp_to_object(L, -1, &sp_terrain_class);
    if (!reader->call->terrain)
      sp_raise_mismatch(L, reader->binding, option->name, "a terrain", -1);
    lua_pushvalue(L, -1); // this copy stays, to keep it alive
    *at = 1;
    break;
  case OPTION_FOR_HOST:
    *at = 1;
    break;
  case OPTION_ENTRY:
    read_entry(reader, option, (Numbers *)at);
    break;
  }
}

// Options that take more than a glance, in alphabetical order: of several faults, every VM then
// reports the same one.
typedef struct {
  const Option *options[MAX_OPTION_NUMBERS];
  int count;
} Pending;

static void postpone(Pending *pending, const Option *option) {
  assert(pending->count < (int)LENGTH(pending->options));
  int i = pending->count++;
  for (; i > 0 && strcmp(pending->options[i - 1]->name, option->name) > 0; i--) {
    pending->options[i] = pending->options[i - 1];
  }
  pending->options[i] = option;
}

// Reads the plain numbers, which are nearly all, as it walks the table.
static void walk_options(const Reader *reader, int index, const OptionSet *set, Pending *pending) {
  lua_State *L = reader->L;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    size_t length = 0;
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : "";
    const Option *option = find_option(set, name, length);
    if (UNLIKELY(!option)) {
      raise_unknown_option(reader, index, set);
      continue;
    }
    double *at = (double *)((char *)reader->call->options + option->offset);
    bool done = option->type == OPTION_FOR_HOST;
    if (done) *at = 1;
    if (option->type == OPTION_NUMBER || option->type == OPTION_NUMBER_OR_FALSE) {
      done = number_in(L, -1, option->range, at);
    } else if (option->type == OPTION_NUMBERS) {
      ((Numbers *)at)->count = 0;
      done = number_in(L, -1, option->range, ((Numbers *)at)->at);
    }
    if (!done) postpone(pending, option);
  }
}

int sp_read_options(lua_State *L, const Binding *binding, int index, const OptionSet *set,
                    Call *call) {
  memset(call->options, 0xff, MAX_OPTION_NUMBERS * sizeof(double)); // all NaN
  call->terrain = nullptr;
  const int type = lua_type(L, index);
  if (type <= LUA_TNIL) return 0;
  if (type != LUA_TTABLE) sp_raise_mismatch(L, binding, "options", "a table", index);

  const Reader reader = {L, binding, call};
  Pending pending;
  pending.count = 0;
  walk_options(&reader, index, set, &pending);
  if (lua_getmetatable(L, index)) {
    // The table may inherit any option through __index.
    pending.count = 0;
    EACH_OPTION(option, set) postpone(&pending, option);
  }
  for (int i = 0; i < pending.count; i++) {
    lua_getfield(L, index, pending.options[i]->name);
    if (!lua_isnil(L, -1)) read_option(&reader, pending.options[i]);
    lua_pop(L, 1);
  }
  return call->terrain ? lua_gettop(L) : 0;
}
