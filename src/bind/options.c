// Reads a table of options into the struct that an OptionSet describes.
#include "host.h"

#include "../core/spring/tuning.h"

extern const Kind sp_terrain_kind;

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
  return NULL;
}

// Names the alphabetically first stray key, since each VM walks a table in its own order.
static void raise_unknown_option(const Reader *reader, int index, const OptionSet *set) {
  lua_State *L = reader->L;
  const char *stray = NULL, *nearest = NULL;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) {
      sp_raise(L, reader->binding, "options must have names, not be a list");
    }
    size_t length;
    const char *name = lua_tolstring(L, -2, &length);
    if (!find_option(set, name, length) && (!stray || strcmp(name, stray) < 0)) stray = name;
  }
  if (!stray) return;
  EACH_OPTION(option, set) nearest = sp_nearer(stray, nearest, option->name);
  if (!nearest) sp_raise(L, reader->binding, "unknown option '%.60s' (it takes none)", stray);
  sp_raise(L, reader->binding, "unknown option '%.60s' (did you mean '%s'?)", stray, nearest);
}

static double read_number(const Reader *reader, const Option *option) {
  double number;
  if (number_in(reader->L, -1, option->range, &number)) return number;
  sp_raise_mismatch(reader->L, reader->binding, option->name, option->range->words, -1);
}

static void read_numbers(const Reader *reader, const Option *option, Numbers *numbers) {
  lua_State *L = reader->L;
  if (!lua_istable(L, -1)) {
    numbers->count = 0;
    numbers->at[0] = read_number(reader, option);
    return;
  }
  int count = 0;
  for (lua_pushnil(L); count <= MAX_WIDTH && lua_next(L, -2); lua_pop(L, 1)) count++;
  if (count < 1 || count > MAX_WIDTH || lua_rawlen(L, -1) != (size_t)count) {
    sp_raise(L, reader->binding, "'%s' must be a list of one to four numbers, as in {1, 2}",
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

// With the unknown name at -3 and the presets at -2.
static void raise_unknown_preset(const Reader *reader) {
  lua_State *L = reader->L;
  const char *name = lua_tostring(L, -3), *nearest = NULL;
  lua_pop(L, 1);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    size_t length = 0;
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : NULL;
    if (!key || length > 30) continue;
    // Ties go by the alphabet, since each VM walks a table in its own order.
    nearest = nearest && strcmp(key, nearest) < 0 ? sp_nearer(name, key, nearest)
                                                  : sp_nearer(name, nearest, key);
  }
  sp_raise(L, reader->binding, "unknown 'preset' '%.60s' (did you mean '%s'?)", name,
           nearest ? nearest : "");
}

static void read_preset(const Reader *reader, Numbers *rates) {
  lua_State *L = reader->L;
  if (lua_type(L, -1) != LUA_TSTRING) {
    sp_raise_mismatch(L, reader->binding, "preset", "a name in sproing.presets", -1);
  }
  lua_rawgeti(L, SHARED_UPVALUE, SHARED_PRESETS);
  lua_pushvalue(L, -2);
  lua_rawget(L, -2);
  if (!lua_istable(L, -1)) raise_unknown_preset(reader);

  const int top = lua_gettop(L);
  double form[MAX_OPTION_NUMBERS];
  Call call;
  call.options = form;
  sp_read_options(L, reader->binding, top, &sp_form_options, &call);
  Tuning tuning = DEFAULT_TUNING;
  if (sp_tune(&tuning, call.options, &call) != DONE) {
    sp_raise(L, reader->binding, "in that 'preset', %s", call.reason);
  }
  *rates = (Numbers){2, {tuning.stiffness, tuning.damping}};
  lua_settop(L, top - 2);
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
    reader->call->terrain = (const Terrain *)sp_to_object(L, -1, &sp_terrain_kind);
    if (!reader->call->terrain)
      sp_raise_mismatch(L, reader->binding, option->name, "a terrain", -1);
    lua_pushvalue(L, -1); // this copy stays, to keep it alive
    *at = 1;
    break;
  case OPTION_FOR_HOST:
    break;
  case OPTION_PRESET:
    read_preset(reader, (Numbers *)at);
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
    if (RARELY(!option)) {
      raise_unknown_option(reader, index, set);
      continue;
    }
    double *at = (double *)((char *)reader->call->options + option->offset);
    bool done = option->type == OPTION_FOR_HOST;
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
  call->terrain = NULL;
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
