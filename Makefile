# `make` builds for one Lua and installs nothing. Targets that need more set it up: tools/need.
LUA_VERSION ?= 5.4
LUA_INCDIR ?= /usr/include/lua$(LUA_VERSION)
BUILD ?= build/$(LUA_VERSION)
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wmissing-prototypes
LIBFLAG ?= $(if $(filter Darwin,$(shell uname)),-bundle -undefined dynamic_lookup,-shared)

VERSION = $(shell sed -n 's/^sproing.version = "\(.*\)"$$/\1/p' src/sproing/init.lua)
SOURCES = $(wildcard src/core/*.c src/core/*/*.c src/bind/*.c)
OBJECTS = $(SOURCES:src/%.c=$(BUILD)/objects/%.o)
COMPILE = $(CC) -std=c23 -fPIC $(WARNINGS) $(CFLAGS) -isystem $(LUA_INCDIR)

# The environment that finds the library in build folder $(1). LuaJIT and LÖVE use that of 5.1.
using = LUA_PATH='$(CURDIR)/src/?.lua;$(CURDIR)/src/?/init.lua;$(CURDIR)/?.lua;;' \
  LUA_CPATH='$(CURDIR)/$(1)/?.so;;'
HEADLESS = SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null
BUSTED = /usr/bin/busted

.PHONY: all clean lua5.1 lua5.2 lua5.3 lua5.4

all: $(BUILD)/sproing/core.so

$(BUILD)/sproing/core.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LIBFLAG) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/objects/%.o: src/%.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

lua5.1 lua5.2 lua5.3 lua5.4:
	@$(MAKE) -s -j2 LUA_VERSION=$(@:lua%=%)

clean:
	rm -rf build

include tools/checks.mk tools/shows.mk tools/rock.mk tools/foreign.mk tools/dist.mk tools/hash.mk
