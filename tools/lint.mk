# Linters and formatters.
.PHONY: lint lint-includes lint-lua lint-shell lint-c format

C_FILES = $(shell find src spec bench -name '*.[ch]')
LUA_FILES = src spec bench examples tools
SHELL_FILES = $(shell grep -rlE '^.!/(bin/sh|usr/bin/env bash)' .ci spec tools)
LINTERS = $(CONDA)/linters/bin

lint: lint-includes lint-lua lint-shell lint-c

lint-includes:
	@tools/need lua5.4
	spec/includes/run
	@lua5.4 tools/check-includes.lua $(filter src/%,$(C_FILES))

lint-lua: $(CONDA)/linters/made
	@tools/need linters
	$(LINTERS)/stylua --check $(LUA_FILES)
	luacheck -q $(LUA_FILES)
	$(LINTERS)/lua-language-server --check=src --configpath='$(CURDIR)/.luarc.json' \
	  --checklevel=Warning --logpath=build/luals

lint-shell: $(CONDA)/linters/made
	$(LINTERS)/shellcheck $(SHELL_FILES)

lint-c: compiler
	@tools/need lua5.4 linters
	@clang-format-22 --dry-run -Werror $(C_FILES)
	@$(MAKE) -s -j2 BUILD=build/strict CFLAGS='-O2 -Werror'
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P2 -I{} \
	  clang-tidy-22 --quiet {} -- -std=c23 -DSP_ASSERTS $(WARNINGS) $(LUA_HEADERS)

format: $(CONDA)/linters/made
	@tools/need linters
	@clang-format-22 -i $(C_FILES)
	$(LINTERS)/stylua $(LUA_FILES)
