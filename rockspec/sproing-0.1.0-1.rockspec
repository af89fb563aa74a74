rockspec_format = "3.0"
package = "sproing"
version = "0.1.0-1"
source = {
  -- The archive that `make rock` packs into the source rock.
  url = "sproing-0.1.0.tar.gz",
}
description = {
  summary = "Springs, bounce routes, pendulums, chains and ropes for games",
  license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.6" }
build = {
  type = "make",
  -- -B, as the objects that are there may be for another Lua.
  build_target = "-s -B -j2 all",
  install_target = "-s install",
  variables = {
    BUILD = "build/luarocks",
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    INSTALL_LUADIR = "$(LUADIR)",
    INSTALL_LIBDIR = "$(LIBDIR)",
  },
  copy_directories = { "docs" },
}
