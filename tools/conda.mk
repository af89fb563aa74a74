# Tools that Debian lacks, or has too old. Each comes from conda-forge, into a folder of its own.
CONDA = build/conda

lua5.5.packages = lua=5.5.0 luarocks=3.13.0
linters.packages = stylua=2.5.2 lua-language-server=3.17.1 shellcheck=0.11.0
zig.packages = zig=0.15.2
gcc-arm64.packages = gcc_impl_linux-aarch64=15.2.0

CONDA_TOOLS = $(patsubst %,$(CONDA)/%/made,lua5.5 linters zig gcc-arm64)

.PHONY: conda-tools
conda-tools: $(CONDA_TOOLS)

$(CONDA_TOOLS): $(CONDA)/%/made: tools/conda.mk
	rm -rf $(@D)
	micromamba create -y -q -p '$(CURDIR)/$(@D)' -c conda-forge $($*.packages)
	@touch $@

export LUA55 = $(CURDIR)/$(CONDA)/lua5.5
WITH_LUA_5.5 = LUA_INCDIR='$(LUA55)/include'
lua5.5 host-5.5: $(CONDA)/lua5.5/made
