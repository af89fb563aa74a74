# Tests, linters and benchmarks.
.PHONY: test specs sanitize lint format bench

C_FILES = $(shell find src spec bench -name '*.[ch]')
LUA_FILES = $(wildcard src spec bench examples tools)
# `make specs SPECS=spec/spring_spec.lua` and `make bench ROWS=spring` narrow the run.
SPECS ?= spec
ROWS ?=

test:
	@tools/need compiler lua5.4 luajit busted love
	@$(MAKE) -s specs

specs: lua5.4 lua5.1
	$(call using,build/5.4) lua5.4 $(BUSTED) $(SPECS)
	$(call using,build/5.1) luajit $(BUSTED) $(SPECS)
	$(call using,build/5.1) luajit -joff $(BUSTED) $(SPECS)

SANITIZERS = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED = LD_PRELOAD=$(shell gcc -print-file-name=libasan.so) $(call using,build/sanitized)

sanitize:
	@$(MAKE) -s -j2 CC=gcc BUILD=build/sanitized CFLAGS='$(SANITIZERS)'
	$(SANITIZED) lua5.4 $(BUSTED) $(SPECS)

# Debian has neither of these two, so they come from conda-forge.
LINTERS = build/linters/bin
$(LINTERS)/stylua:
	micromamba create -y -q -p $(CURDIR)/build/linters -c conda-forge stylua=2.5.2 lua-language-server=3.17.1

lint: $(LINTERS)/stylua
	@tools/need compiler lua5.4 linters
	@clang-format --dry-run -Werror $(C_FILES)
	$(LINTERS)/stylua --check $(LUA_FILES)
	luacheck -q $(LUA_FILES)
	$(LINTERS)/lua-language-server --check=src --configpath=$(CURDIR)/.luarc.json --checklevel=Warning --logpath=build/luals
	@$(MAKE) -s -j2 BUILD=build/strict CFLAGS='-O2 -Werror'
	@echo $(filter %.c,$(C_FILES)) | xargs -P2 -n1 sh -c 'clang-tidy --quiet "$$@" -- -std=c99 $(WARNINGS) -isystem $(LUA_INCDIR)' -

format: $(LINTERS)/stylua
	@clang-format -i $(C_FILES)
	$(LINTERS)/stylua $(LUA_FILES)

bench:
	@tools/need compiler lua5.4 luajit love
	@$(MAKE) -s lua5.4 lua5.1
	@$(call using,build/5.4) lua5.4 bench/main.lua $(ROWS)
	@$(call using,build/5.1) luajit bench/main.lua $(ROWS)
	@$(call using,build/5.1) luajit -joff bench/main.lua $(ROWS)
	@$(call using,build/5.1) $(HEADLESS) love bench $(ROWS)
