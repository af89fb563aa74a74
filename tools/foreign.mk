# LuaJIT for arm64, 32-bit x86 and Windows, from Debian's packages, and the commands that run them.
FOREIGN = build/foreign
DEBIAN_GET = cd $(FOREIGN) && '$(CURDIR)/tools/debian-get'

export ARM64_LUAJIT = qemu-aarch64 -L /usr/aarch64-linux-gnu $(CURDIR)/$(FOREIGN)/arm64/usr/bin/luajit
export I386_LUAJIT = /usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib \
  $(CURDIR)/$(FOREIGN)/i386/usr/bin/luajit
export WINDOWS_LUAJIT = env WINEPREFIX=$(CURDIR)/$(FOREIGN)/wine WINEDEBUG=-all LC_ALL=C.UTF-8 \
  wine $(CURDIR)/$(FOREIGN)/windows/src/luajit.exe

.PHONY: foreign-luajits

foreign-luajits: $(FOREIGN)/arm64/usr/bin/luajit $(FOREIGN)/i386/usr/bin/luajit \
  $(FOREIGN)/wine/system.reg

$(FOREIGN)/updated:
	@mkdir -p $(@D)
	$(DEBIAN_GET) update
	@touch $@

$(FOREIGN)/%/usr/bin/luajit: | $(FOREIGN)/updated
	$(DEBIAN_GET) download luajit:$*
	dpkg-deb -x $(FOREIGN)/luajit_*_$*.deb $(FOREIGN)/$*

# Debian has no binary for Windows. Its makefile must not see our variables.
$(FOREIGN)/windows/src/luajit.exe: | $(FOREIGN)/updated
	$(DEBIAN_GET) source --download-only luajit
	rm -rf $(FOREIGN)/windows
	dpkg-source -q --no-check -x $(FOREIGN)/luajit_*.dsc $(FOREIGN)/windows
	env -i PATH="$$PATH" make -s -C $(@D) CROSS=x86_64-w64-mingw32- TARGET_SYS=Windows \
	  CCOPT=-O1 CCWARN= E=@:

# Without these parts wine downloads nothing, and adds nothing to the desktop's menus.
$(FOREIGN)/wine/system.reg: | $(FOREIGN)/windows/src/luajit.exe
	WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= $(WINDOWS_LUAJIT) -v
