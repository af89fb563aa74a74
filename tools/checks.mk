# Tests and benchmarks.
.PHONY: host $(LUAS:%=host-%) test specs test-outline test-love test-versions test-compilers \
  test-debian fuzz sanitize coverage bench

# `make specs SPECS=spec/spring_spec.lua` and `make bench ROWS=spring` narrow the run.
SPECS ?= spec/*_spec.lua
ROWS ?=
CALLS ?= 100000
BUSTED = /usr/bin/busted

# Each build that the specs or the fuzzer run on has its assertions.
ASSERTS = CPPFLAGS=-DSP_ASSERTS
checked = $(call using,build/checked/$(1))

# The library, and the specs' stand-in for a host.
host: all $(BUILD)/host.so
$(BUILD)/host.so: spec/host.c | compiler
	@mkdir -p $(@D)
	$(COMPILE) $(LUA_HEADERS) $(LIBFLAG) -o $@ $<
$(LUAS:%=host-%): host-%:
	@$(MAKE) -s -j2 LUA_VERSION=$* $(WITH_LUA_$*) BUILD=build/checked/$* CORE_BUILD=build/checked \
	  $(ASSERTS) host

test: compiler
	@tools/need lua5.4 luajit busted love
	@$(MAKE) -s specs test-outline test-love

specs: host-5.4 host-5.1
	$(call checked,5.4) lua5.4 $(BUSTED) $(SPECS)
	$(call checked,5.1) luajit $(BUSTED) $(SPECS)
	$(call checked,5.1) luajit -joff $(BUSTED) $(SPECS)
	$(call checked,5.4) lua5.4 examples/rollback.lua

test-outline: compiler
	CC='$(CC)' spec/outline/run

test-love: host-5.1
	$(call checked,5.1) $(HEADLESS) love spec/love
	@mkdir -p build/screenshots
	$(call checked,5.1) $(HEADLESS) love examples/playground --check build/screenshots

test-versions: compiler
	@tools/need lua5.1 lua5.2 lua5.3 lua5.4 busted
	@$(MAKE) -s host-5.1 host-5.2 host-5.3 host-5.5
	$(foreach v,5.1 5.2 5.3,$(call checked,$(v)) lua$(v) $(BUSTED) $(SPECS) &&) true
	$(call checked,5.5) '$(LUA55)/bin/lua' spec/runner.lua $(SPECS)

test-compilers:
	@tools/need lua5.4 luarocks old-compilers i386
	spec/compilers/run

test-debian:
	@tools/need debootstrap
	spec/debian/run

# The FFI path must give the very results and errors that the classic one does.
fuzz: compiler
	@tools/need lua5.4 luajit
	@$(MAKE) -s host-5.4 host-5.1
	$(call checked,5.4) lua5.4 spec/fuzz.lua $(CALLS) $(SEED) > build/fuzz-classic.txt
	$(call checked,5.1) luajit spec/fuzz.lua $(CALLS) $(SEED) > build/fuzz-ffi.txt
	diff build/fuzz-classic.txt build/fuzz-ffi.txt && cat build/fuzz-ffi.txt

SANITIZERS = -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED = LD_PRELOAD=$(shell gcc -print-file-name=libasan.so) $(call using,build/sanitized)

sanitize: compiler
	@tools/need lua5.4 busted
	@$(MAKE) -s -j2 CC=gcc BUILD=build/sanitized CFLAGS='$(SANITIZERS)' $(ASSERTS) host
	$(SANITIZED) lua5.4 $(BUSTED) $(SPECS)
	$(SANITIZED) lua5.4 spec/fuzz.lua $(CALLS) $(SEED)

coverage: compiler
	@tools/need lua5.4 busted
	@rm -rf build/coverage
	@$(MAKE) -s -j2 CC=gcc BUILD=build/coverage CFLAGS='-O0 --coverage' $(ASSERTS) host
	$(call using,build/coverage) lua5.4 $(BUSTED) $(SPECS)
	gcov -t $$(find build/coverage/objects/core -name '*.gcno') 2>/dev/null | lua5.4 tools/coverage.lua 95

# After `make dist`, FOR_LUAJIT=build/cross/linux-x64 times the drop-in's library.
FOR_LUAJIT ?= build/5.1
bench: compiler
	@tools/need lua5.4 luajit love
	@$(MAKE) -s lua5.4 lua5.1
	@$(call using,build/5.4) lua5.4 bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) luajit bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) luajit -joff bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) $(HEADLESS) love bench $(ROWS)
