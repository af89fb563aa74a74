# The drop-in folder for LÖVE, and the static library for a C host.
.PHONY: dist static test-dist test-editor

DIST = build/dist/sproing
NATIVE = $(DIST)/native
LIBRARIES = $(addprefix $(NATIVE)/sproing-,linux-x64.so linux-arm64.so windows-x64.dll \
  macos-x64.so macos-arm64.so)

# zig's clang builds for macOS, and for an old glibc.
ZIG = $(CONDA)/zig/bin/zig
export ZIG_GLOBAL_CACHE_DIR = $(CURDIR)/build/zig-cache
export ZIG_LOCAL_CACHE_DIR = $(ZIG_GLOBAL_CACHE_DIR)

# zig switches off the 512-bit registers even in functions that ask for AVX-512.
ANY_X64 = -mcpu=baseline+evex512

# For each platform: zig's target, and how the library finds the host's Lua.
linux-x64.target = x86_64-linux-gnu.2.17 $(ANY_X64)
linux-arm64.target = aarch64-linux-gnu.2.17
windows-x64.target = x86_64-windows-gnu $(ANY_X64)
windows-x64.link = build/cross/lua51.lib
macos-x64.target = x86_64-macos.10.11 $(ANY_X64)
macos-x64.link = -undefined dynamic_lookup
macos-arm64.target = aarch64-macos.11.0
macos-arm64.link = -undefined dynamic_lookup

# LuaJIT's headers are those of Lua 5.1, without Debian's additions for this CPU.
PORTABLE_HEADERS = /usr/include/luajit-2.1

build/cross/%/sproing/core.so: $(CONDA)/zig/made FORCE
	@$(MAKE) -s BUILD=build/cross/$* CC='$(ZIG) cc -target $($*.target)' CFLAGS='-O2 -g0' \
	  LUA_INCDIR=$(PORTABLE_HEADERS) LIBFLAG='-shared -s' LDFLAGS='$($*.link)'
.PRECIOUS: build/cross/%/sproing/core.so
.PHONY: FORCE

# A DLL names the file that each import comes from.
build/cross/windows-x64/sproing/core.so: build/cross/lua51.lib
build/cross/lua51.lib: build/cross/linux-x64/sproing/core.so
	(echo EXPORTS; nm -Du $< | grep -o 'luaL\?_.*') >$(@:.lib=.def)
	$(ZIG) dlltool -m i386:x86-64 -D lua51.dll -d $(@:.lib=.def) -l $@

$(NATIVE)/sproing-%.so: build/cross/%/sproing/core.so
	@install -D $< $@
$(NATIVE)/sproing-%.dll: build/cross/%/sproing/core.so
	@install -D $< $@

dist:
	@tools/need luajit zip
	rm -rf build/dist
	@$(MAKE) -s -j2 $(LIBRARIES)
	cp -R src/sproing/* src/dropin/* src/types LICENSE docs/shipping.md $(DIST)
	cd build/dist && zip -qr sproing-$(VERSION).zip sproing

static: $(BUILD)/libsproing.a

$(BUILD)/libsproing.a: $(OBJECTS)
	rm -f $@
	$(AR) qcs $@ $^

test-dist: dist
	@tools/need lua5.4 love qemu wine mingw
	@$(MAKE) -s foreign-luajits lua5.4 lua5.1
	@$(MAKE) -s LUA_VERSION=5.1 static
	$(HEADLESS) spec/dropin/run build/dist/sproing-$(VERSION).zip

test-editor: dist build/installed/made $(CONDA)/linters/made
	@tools/need lua5.4 json
	spec/editor/run $(LINTERS)/lua-language-server $(DIST) $(ROCK_TREE)/share/lua/5.4
