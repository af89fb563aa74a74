// A host with Sproing linked in, as on a phone. Usage: host LUA_CODE
#include <lauxlib.h>
#include <lualib.h>

int luaopen_sproing_core(lua_State *L);

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);

  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_sproing_core);
  lua_setfield(L, -2, "sproing.core");
  lua_pop(L, 2);

  const int failed = luaL_dostring(L, argv[argc - 1]);
  if (failed) puts(lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
