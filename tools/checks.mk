# Tests, linters and benchmarks.
.PHONY: host test specs test-love test-versions fuzz sanitize coverage lint format bench

C_FILES = $(shell find src spec bench -name '*.[ch]')
LUA_FILES = src spec bench examples tools
# `make specs SPECS=spec/spring_spec.lua` and `make bench ROWS=spring` narrow the run.
SPECS ?= spec
ROWS ?=
CALLS ?= 100000

# The library, and the specs' stand-in for a host.
host: all $(BUILD)/host.so
$(BUILD)/host.so: spec/host.c
	$(COMPILE) $(LIBFLAG) -o $@ $<
host-%:
	@$(MAKE) -s -j2 LUA_VERSION=$* host

test:
	@tools/need compiler lua5.4 luajit busted love
	@$(MAKE) -s specs test-love

specs: host-5.4 host-5.1
	$(call using,build/5.4) lua5.4 $(BUSTED) $(SPECS)
	$(call using,build/5.1) luajit $(BUSTED) $(SPECS)
	$(call using,build/5.1) luajit -joff $(BUSTED) $(SPECS)
	$(call using,build/5.4) lua5.4 examples/rollback.lua

test-love: lua5.1
	$(call using,build/5.1) $(HEADLESS) love spec/love
	@mkdir -p build/screenshots
	$(call using,build/5.1) $(HEADLESS) love examples/playground --check build/screenshots

test-versions:
	@tools/need compiler lua5.1 lua5.2 lua5.3 busted
	@$(MAKE) -s host-5.1 host-5.2 host-5.3
	$(foreach v,5.1 5.2 5.3,$(call using,build/$(v)) lua$(v) $(BUSTED) $(SPECS) &&) true

# The FFI path must give the very results and errors that the classic one does.
fuzz:
	@tools/need compiler lua5.4 luajit
	@$(MAKE) -s host-5.4 host-5.1
	$(call using,build/5.4) lua5.4 spec/fuzz.lua $(CALLS) $(SEED) > build/fuzz-classic.txt
	$(call using,build/5.1) luajit spec/fuzz.lua $(CALLS) $(SEED) > build/fuzz-ffi.txt
	diff build/fuzz-classic.txt build/fuzz-ffi.txt && cat build/fuzz-ffi.txt

SANITIZERS = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED = LD_PRELOAD=$(shell gcc -print-file-name=libasan.so) $(call using,build/sanitized)

sanitize:
	@tools/need compiler lua5.4 busted
	@$(MAKE) -s -j2 CC=gcc BUILD=build/sanitized CFLAGS='$(SANITIZERS)' host
	$(SANITIZED) lua5.4 $(BUSTED) $(SPECS)
	$(SANITIZED) lua5.4 spec/fuzz.lua $(CALLS) $(SEED)

coverage:
	@tools/need compiler lua5.4 busted
	@rm -rf build/coverage
	@$(MAKE) -s -j2 CC=gcc BUILD=build/coverage CFLAGS='-O0 --coverage' host
	$(call using,build/coverage) lua5.4 $(BUSTED) $(SPECS)
	gcov -t $$(find build/coverage/objects/core -name '*.gcno') 2>/dev/null | lua5.4 tools/coverage.lua 95

# Debian has neither of these two, so they come from conda-forge.
LINTERS = build/linters/bin
$(LINTERS)/stylua:
	micromamba create -y -q -p $(CURDIR)/build/linters -c conda-forge stylua=2.5.2 lua-language-server=3.17.1

lint: $(LINTERS)/stylua
	@tools/need compiler lua5.4 linters
	@clang-format-22 --dry-run -Werror $(C_FILES)
	$(LINTERS)/stylua --check $(LUA_FILES)
	luacheck -q $(LUA_FILES)
	$(LINTERS)/lua-language-server --check=src --configpath=$(CURDIR)/.luarc.json --checklevel=Warning --logpath=build/luals
	@$(MAKE) -s -j2 BUILD=build/strict CFLAGS='-O2 -Werror'
	@echo $(filter %.c,$(C_FILES)) | xargs -P2 -n1 sh -c 'clang-tidy-22 --quiet "$$@" -- -std=c23 -DSP_ASSERTS $(WARNINGS) -isystem $(LUA_INCDIR)' -

format: $(LINTERS)/stylua
	@clang-format-22 -i $(C_FILES)
	$(LINTERS)/stylua $(LUA_FILES)

# After `make dist`, FOR_LUAJIT=build/cross/linux-x64 times the drop-in's library.
FOR_LUAJIT ?= build/5.1
bench:
	@tools/need compiler lua5.4 luajit love
	@$(MAKE) -s lua5.4 lua5.1
	@$(call using,build/5.4) lua5.4 bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) luajit bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) luajit -joff bench/main.lua $(ROWS)
	@$(call using,$(FOR_LUAJIT)) $(HEADLESS) love bench $(ROWS)
