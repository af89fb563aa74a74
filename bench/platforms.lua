-- A level of 100 by 40 tiles of 32 px: a border, and 120 short platforms.
local sproing = require "sproing"
local support = require "spec.support"

local platforms = {}

---@param add fun(x: number, y: number)
function platforms.each_tile(add)
  local random = support.random(1)
  for column = 0, 99 do
    add(column * 32, 0)
    add(column * 32, 39 * 32)
  end
  for row = 1, 38 do
    add(0, row * 32)
    add(99 * 32, row * 32)
  end
  for _ = 1, 120 do
    local column, row = math.floor(random(1, 93)), math.floor(random(3, 38))
    for i = 0, math.floor(random(2, 6)) do
      add((column + i) * 32, row * 32)
    end
  end
end

function platforms.level()
  local level = sproing.terrain()
  platforms.each_tile(function(x, y) level:box(x, y, 32, 32) end)
  return level
end

return platforms
