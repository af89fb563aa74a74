-- Usage: lua5.4 tools/plots.lua PICTURE.png
-- The plots in docs/tuning.md: the way from 0 to 1 over a second and a half.
local Picture = require "examples.picture"
local sproing = require "sproing"

local PANELS = {
  { { bounce = 0.75 }, { bounce = 0.4 }, { bounce = 0 }, { bounce = -0.5 } },
  {
    { duration = 0.2, bounce = 0.3 },
    { duration = 0.4, bounce = 0.3 },
    { duration = 0.7, bounce = 0.3 },
    { duration = 1.2, bounce = 0.3 },
  },
}

local picture = Picture.new(1600, 480)
for panel, tunings in ipairs(PANELS) do
  local left = 800 * panel - 770
  picture:line(left, 450, left + 740, 450, 1.5, 1)
  picture:line(left, 170, left + 740, 170, 1.5, 1)
  for i, tuning in ipairs(tunings) do
    local spring = sproing.spring({ target = 1 }):tune(tuning)
    for x = 0, 740, 0.1 do
      picture:disc(left + x, 450 - 280 * spring:at(x / 740 * 1.5), 2.5, i + 1)
    end
  end
end
picture:save(arg[1])
