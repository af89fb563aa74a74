# The proof that every build gives the same bits: the builds here, the runs in spec/hash/run.
.PHONY: test-hash golden-hash

# With the compiler's default dialect, as under LuaRocks, only our pragmas stop fused multiply-adds.
LIKE_LUAROCKS = CFLAGS='-O2 -std=gnu17' LUA_INCDIR=$(PORTABLE_HEADERS)

# The 8-lane kernels in the baseline's place, with SIMDe's plain C for each AVX-512 instruction.
EMULATED = build/emulated/sproing/core.so
$(EMULATED): $(OBJECTS)
	@mkdir -p $(@D)
	$(COMPILE) -Wno-psabi -O1 -shared -o $@ $(filter-out %/baseline.o,$^) -lm \
	  -DSIMDE_ENABLE_NATIVE_ALIASES -D__mmask8=simde__mmask8 -include simde/x86/avx512.h \
	  $(foreach test,LT LE EQ,-D_CMP_$(test)_OQ=SIMDE_CMP_$(test)_OQ) \
	  -DSP_LANES=8 -DKERNELS=sp_baseline_kernels -DKERNELS_NAME='"emulated"' \
	  -x c src/core/kernel/all.h

test-hash: dist
	@tools/need lua5.1 lua5.2 lua5.3 lua5.4 luarocks clang qemu wine mingw simde
	@$(MAKE) -s foreign-luajits build/luarocks/made $(EMULATED)
	@for lua in 5.1 5.2 5.3 5.4; do $(MAKE) -s LUA_VERSION=$$lua || exit; done
	@$(MAKE) -s BUILD=build/clang CC=clang-22 CFLAGS=-O2
	@$(MAKE) -s BUILD=build/arm64 CC=aarch64-linux-gnu-gcc $(LIKE_LUAROCKS)
	spec/hash/run

# For a change that is meant to alter the numbers.
golden-hash: lua5.4
	$(call using,build/5.4) lua5.4 spec/hash/print.lua >build/hash
	cut -d ' ' -f 1 build/hash >spec/hash/golden
