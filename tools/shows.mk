# Things to look at.
.PHONY: demo play pictures

demo: compiler
	@tools/need lua5.4
	@$(MAKE) -s lua5.4
	@$(call using,build/5.4) lua5.4 examples/demo.lua $(CURDIR)/build/demo.png

play: compiler
	@tools/need luajit love
	@$(MAKE) -s lua5.1
	@$(call using,build/5.1) love examples/playground

pictures: compiler
	@tools/need lua5.4 luajit love pictures
	@$(MAKE) -s lua5.4 lua5.1
	rm -rf build/film && mkdir -p build/film
	$(call using,build/5.1) $(HEADLESS) love examples/playground --film build/film
	convert -delay 5 build/film/*.png -resize 400 +dither -posterize 12 -layers Optimize docs/sproing.gif
	$(call using,build/5.4) lua5.4 tools/plots.lua build/tuning.png
	convert build/tuning.png -resize 50% -colors 64 -strip docs/tuning.png
