# LuaRocks: what the rockspec calls, the source rock and their tests.
.PHONY: install rock test-rock

ROCKSPEC = rockspec/sproing-$(VERSION)-1.rockspec
ROCK = build/rock/sproing-$(VERSION)-1.src.rock
ROCK_FILES = LICENSE Makefile docs rockspec src tools

INSTALL_LUADIR ?= /usr/local/share/lua/$(LUA_VERSION)
INSTALL_LIBDIR ?= /usr/local/lib/lua/$(LUA_VERSION)

install: all
	mkdir -p '$(INSTALL_LUADIR)/sproing' '$(INSTALL_LIBDIR)/sproing'
	cp -R src/sproing/* src/types '$(INSTALL_LUADIR)/sproing'
	cp $(BUILD)/sproing/core.so '$(INSTALL_LIBDIR)/sproing'

# `luarocks pack` makes this same zip, but only from an archive at a fixed address.
rock:
	@tools/need zip
	rm -rf build/rock && mkdir -p build/rock
	tar -czf build/rock/sproing-$(VERSION).tar.gz --transform='s,^,sproing-$(VERSION)/,' $(ROCK_FILES)
	zip -qj $(ROCK) $(ROCKSPEC) build/rock/sproing-$(VERSION).tar.gz

# What `luarocks make` installs for one Lua and then the next, from one copy of the checkout.
# The first has LuaRocks' own flags; the others only show that they fit their Lua, sooner at -O0.
ROCK_TREE = build/installed/tree
IN_COPY = cd 'build/installed/a checkout' && env -u MAKEFLAGS -u MAKELEVEL
build/installed/made: $(shell find Makefile rockspec src tools -type f) $(CONDA)/lua5.5/made
	@tools/need lua5.1 lua5.4 luarocks
	rm -rf $(@D) && mkdir -p '$(@D)/a checkout'
	cp -R $(ROCK_FILES) '$(@D)/a checkout'
	$(IN_COPY) luarocks --lua-version 5.4 --tree ../tree make >/dev/null
	$(IN_COPY) luarocks --lua-version 5.1 --tree ../tree make CFLAGS=-O0 >/dev/null
	$(IN_COPY) '$(LUA55)/bin/luarocks' --tree ../tree make CFLAGS=-O0 >/dev/null
	@touch $@

test-rock: rock build/installed/made
	spec/rock/run $(ROCK_TREE) $(ROCK)
