-- Aim with the mouse and click to throw. The preview is the very path that it flies.
local sproing = require "sproing"
local graphics = love.graphics

local TILE, HAND_X, HAND_Y = 40, 100, 430
local MAP = {
  "####################",
  "#..................#",
  "#..................#",
  "#...........####...#",
  "#..................#",
  "#..................#",
  "#......###.........#",
  "#................###",
  "#..................#",
  "#..................#",
  "#........#.........#",
  "#........#.........#",
  "#####....#.........#",
  "####################",
}
local RAMP, PEG = { 520, 520, 760, 400, 760, 520 }, { x = 520, y = 300, radius = 26 }

local level, tiles = sproing.terrain(), {}
for row, text in ipairs(MAP) do
  for column in text:gmatch "()#" do
    tiles[#tiles + 1] = { x = (column - 1) * TILE, y = (row - 1) * TILE }
    level:box((column - 1) * TILE, (row - 1) * TILE, TILE, TILE)
  end
end
level:line(RAMP, { closed = true })
level:circle(PEG.x, PEG.y, PEG.radius, { restitution = 0.95 })

local preview = sproing.route {
  terrain = level,
  x = HAND_X,
  y = HAND_Y,
  radius = 8,
  restitution = 0.6,
  friction = 0.12,
  max_time = 6,
}
local grenades, line = {}, {}

function love.mousepressed() table.insert(grenades, preview:clone()) end

function love.update(dt)
  local x, y = love.mouse.getPosition()
  preview:launch(HAND_X, HAND_Y, 2.2 * (x - HAND_X), 2.2 * (y - HAND_Y) - 250)
  for i = #grenades, 1, -1 do
    grenades[i]:step(dt)
    if grenades[i]:time() > grenades[i]:duration() + 0.4 then table.remove(grenades, i) end
  end
end

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  for _, tile in ipairs(tiles) do
    graphics.rectangle("fill", tile.x + 1, tile.y + 1, TILE - 2, TILE - 2, 4)
  end
  graphics.polygon("fill", RAMP)
  graphics.setColor(0.45, 0.65, 1)
  graphics.circle("fill", PEG.x, PEG.y, PEG.radius)
  graphics.rectangle("fill", HAND_X - 30, HAND_Y, 26, 50, 10)

  graphics.setLineJoin "none"
  graphics.setLineWidth(2)
  graphics.setColor(0.3, 0.85, 0.7, 0.8)
  graphics.line(preview:points(line))
  local x, y = preview:at(preview:duration())
  graphics.circle("line", x, y, 8)

  for _, grenade in ipairs(grenades) do
    local blast = math.max(0, grenade:time() - grenade:duration()) / 0.4
    graphics.setColor(1, 0.42 + 0.4 * blast, 0.42, 1 - blast)
    x, y = grenade:position()
    graphics.circle("fill", x, y, 8 + 60 * math.sqrt(blast))
  end
end
