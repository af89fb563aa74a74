# The proof that every build gives the same bits: the builds here, the runs in spec/hash/run.
.PHONY: test-hash golden-hash

# The 8-lane kernels in the baseline's place, with SIMDe's plain C for each AVX-512 instruction.
EMULATED = build/emulated/sproing/core.so
EMULATED_SOURCES = $(wildcard src/core/*/baseline.c) src/core/batch/simd.c
EMULATED_OBJECTS = $(EMULATED_SOURCES:src/%.c=build/emulated/%.o)

build/emulated/%.o: src/%.c
	@mkdir -p $(@D)
	$(COMPILE) -Wno-psabi -O1 -g0 -MMD -MP -c -o $@ $< \
	  -DSIMDE_ENABLE_NATIVE_ALIASES -D__mmask8=simde__mmask8 -include simde/x86/avx512.h \
	  $(foreach test,LT LE EQ,-D_CMP_$(test)_OQ=SIMDE_CMP_$(test)_OQ) \
	  -DSP_LANES=8 -DSP_BASELINE_NAME='"emulated"'

-include $(EMULATED_OBJECTS:.o=.d)

$(EMULATED): $(EMULATED_OBJECTS) \
  $(filter-out $(EMULATED_SOURCES:src/%.c=$(CORE_BUILD)/objects/%.o),$(OBJECTS))
	@mkdir -p $(@D)
	$(CC) -shared -o $@ $^ -lm

# The newest cross compiler is GCC 15, which has all of C23 that we use, so it passes for 16.
# In GNU's dialect, as a host's project may have it, only our pragmas stop fused multiply-adds.
FOR_ARM64 = CC=$(CONDA)/gcc-arm64/bin/aarch64-conda-linux-gnu-gcc \
  CFLAGS='-O2 -std=gnu23 -U__GNUC__ -D__GNUC__=16'

# This GCC has no 32-bit libraries to link, but LuaJIT has loaded them all.
FOR_I386 = CC='gcc -m32 -isystem /usr/i686-linux-gnu/include' CFLAGS=-O2 \
  LDFLAGS='-nostdlib -L/usr/i686-linux-gnu/lib'

test-hash: dist build/installed/made $(CONDA)/gcc-arm64/made
	@tools/need lua5.1 lua5.2 lua5.3 lua5.4 clang qemu i386 wine mingw simde
	@$(MAKE) -s foreign-luajits $(LUAS:%=lua%)
	@$(MAKE) -s -j2 $(EMULATED)
	@$(MAKE) -s -j2 BUILD=build/clang CC=clang-22 CFLAGS=-O2
	@$(MAKE) -s -j2 BUILD=build/arm64 LUA_INCDIR=$(PORTABLE_HEADERS) $(FOR_ARM64)
	@$(MAKE) -s -j2 BUILD=build/i386 LUA_INCDIR=$(PORTABLE_HEADERS) $(FOR_I386)
	spec/hash/run

# For a change that is meant to alter the numbers.
golden-hash: lua5.4
	$(call using,build/5.4) lua5.4 spec/hash/print.lua >build/hash
	cut -d ' ' -f 1 build/hash >spec/hash/golden
