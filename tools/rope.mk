# The rope on generated scenes; spec/rope/run.lua has the arguments.
.PHONY: rope-scenes

ARGS ?= 1 1000

# Only Lua 5.4 can write the picture.
rope-scenes: lua5.1 lua5.4
	@tools/need lua5.4 luajit
	@$(if $(filter --show,$(ARGS)),$(call using,build/5.4) lua5.4,$(call using,build/5.1) luajit) \
	  spec/rope/run.lua $(ARGS)
