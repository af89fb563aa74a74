# `make` builds for one Lua and installs nothing. Targets that need more set it up: tools/need.
LUA_VERSION ?= 5.4
LUA_INCDIR ?= /usr/include/lua$(LUA_VERSION)
BUILD ?= build/$(LUA_VERSION)
# The core has no Lua in it, so builds that differ only in their Lua share its objects.
CORE_BUILD ?= $(if $(filter file,$(origin BUILD)),build,$(BUILD))
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wmissing-prototypes
LIBFLAG ?= $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)
# 32-bit x86 would use the x87 unit, whose extra precision gives wrong numbers.
NO_X87 := $(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>&1 | grep -q __i386__ && echo -msse2 -mfpmath=sse)

VERSION = $(shell sed -n 's/.*version = "\([0-9.]*\)".*/\1/p' src/sproing/init.lua)
CORE_OBJECTS = $(patsubst src/%.c,$(CORE_BUILD)/objects/%.o,$(wildcard src/core/*.c src/core/*/*.c))
BIND_OBJECTS = $(patsubst src/%.c,$(BUILD)/objects/%.o,$(wildcard src/bind/*.c))
OBJECTS = $(BIND_OBJECTS) $(CORE_OBJECTS)
COMPILE = $(CC) -std=c23 -fPIC $(NO_X87) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
# Debian keeps a part of each Lua's headers where only its own compilers look.
LUA_HEADERS = -isystem '$(LUA_INCDIR)' -idirafter /usr/include/$(shell uname -m)-linux-gnu

# The environment that finds the library in build folder $(1). LuaJIT and LÖVE use that of 5.1.
using = LUA_PATH='$(CURDIR)/src/?.lua;$(CURDIR)/src/?/init.lua;$(CURDIR)/?.lua;;' \
  LUA_CPATH='$(CURDIR)/$(1)/?.so;;'
HEADLESS = SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null
LUAS = 5.1 5.2 5.3 5.4 5.5

.PHONY: all compiler clean $(LUAS:%=lua%)

all: $(BUILD)/sproing/core.so

$(BUILD)/sproing/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LIBFLAG) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(CORE_BUILD)/objects/core/%.o: src/core/%.c | compiler
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/objects/bind/%.o: src/bind/%.c | compiler
	@mkdir -p $(@D)
	$(COMPILE) $(LUA_HEADERS) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

compiler:
	@tools/check-compiler $(CC) $(NO_X87) $(CFLAGS)

$(LUAS:%=lua%): lua%:
	@$(MAKE) -s -j2 LUA_VERSION=$* $(WITH_LUA_$*)

clean:
	rm -rf build

include tools/conda.mk tools/checks.mk tools/lint.mk tools/shows.mk tools/rock.mk tools/foreign.mk \
  tools/dist.mk tools/hash.mk tools/rope.mk
