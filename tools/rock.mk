# LuaRocks: the rockspec, the source rock and their tests.
.PHONY: rockspec check-rockspec rock test-rock

ROCKSPEC = rockspec/sproing-$(VERSION)-1.rockspec
ROCK = build/rock/sproing-$(VERSION)-1.src.rock
ROCK_FILES = LICENSE rockspec src docs
ROCK_SOURCES = $(sort $(SOURCES) $(shell find src/sproing -name '*.lua'))
WRITE_ROCKSPEC = tools/write-rockspec $(VERSION) $(ROCK_SOURCES)

rockspec:
	rm -f rockspec/*.rockspec
	@$(WRITE_ROCKSPEC) >$(ROCKSPEC)

check-rockspec:
	@$(WRITE_ROCKSPEC) | diff $(ROCKSPEC) - || { echo 'Run `make rockspec`.' >&2; exit 1; }

# `luarocks pack` makes this same zip, but only from an archive at a fixed address.
rock: check-rockspec
	@tools/need zip
	rm -rf build/rock && mkdir -p build/rock
	tar -czf build/rock/sproing-$(VERSION).tar.gz --exclude='*.o' \
	  --transform='s,^,sproing-$(VERSION)/,' $(ROCK_FILES)
	zip -qj $(ROCK) $(ROCKSPEC) build/rock/sproing-$(VERSION).tar.gz

# What a bare `luarocks make` installs for one Lua and then another, from one copy of the checkout.
ROCK_TREE = build/luarocks/tree
build/luarocks/made: $(shell find rockspec src -type f) | check-rockspec
	rm -rf $(@D) && mkdir -p $(@D)/checkout
	cp -R $(ROCK_FILES) $(@D)/checkout
	cd $(@D)/checkout && for lua in 5.4 5.1; do \
	  luarocks --lua-version $$lua --tree $(CURDIR)/$(ROCK_TREE) make >/dev/null || exit; done
	@touch $@

test-rock: rock
	@tools/need compiler lua5.1 lua5.4 luarocks
	@$(MAKE) -s build/luarocks/made
	spec/rock/run $(ROCK_TREE) $(ROCK)
