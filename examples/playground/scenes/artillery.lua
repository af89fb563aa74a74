-- Click to shell the hill. The wind changes with each shot, and the aim allows for it.
local sproing = require "sproing"
local graphics = love.graphics

local TILE, BLAST, GUN_X, GUN_Y, DRAG = 10, 42, 70, 440, 0.3

local level, tiles = sproing.terrain(), {}
for x = 0, 790, TILE do
  local hills = 230 * math.exp(-((x - 420) / 130) ^ 2) + 150 * math.exp(-((x - 700) / 80) ^ 2)
  for y = 460 - math.floor(hills / TILE) * TILE, 560, TILE do
    tiles[level:box(x, y, TILE, TILE)] = { x = x, y = y }
  end
end

local preview = sproing.route { terrain = level, x = GUN_X, y = GUN_Y, radius = 4, drag = DRAG }
local wind, shells, rubble, line = -150, {}, {}, {}

local function aim()
  local vx, vy = sproing.aim {
    from = { GUN_X, GUN_Y },
    to = { love.mouse.getPosition() },
    apex = 120,
    drag = DRAG,
    wind = { wind, 0 },
  }
  preview:set_wind(wind, 0):launch(GUN_X, GUN_Y, vx, vy)
end

local function explode(x, y)
  for id, tile in pairs(tiles) do
    local dx, dy = tile.x + TILE / 2 - x, tile.y + TILE / 2 - y
    if dx * dx + dy * dy < BLAST * BLAST then
      level:remove(id)
      tiles[id] = nil
    end
  end
  for _ = 1, 12 do
    local vx, vy = love.math.randomNormal(120), love.math.randomNormal(80, -250)
    table.insert(
      rubble,
      sproing.route { terrain = level, x = x, y = y, vx = vx, vy = vy, radius = 2 }
    )
    if #rubble > 120 then table.remove(rubble, 1) end
  end
end

function love.mousepressed()
  aim()
  table.insert(shells, preview:clone())
  wind = love.math.random(-250, 250)
end

function love.update(dt)
  for i = #shells, 1, -1 do
    local _, y = shells[i]:step(dt)
    local first, last = shells[i]:impacts()
    if first <= last then explode(select(3, shells[i]:impact(first))) end
    if first <= last or y > 600 then table.remove(shells, i) end
  end
  for _, stone in ipairs(rubble) do
    stone:step(dt)
  end
  aim()
end

local function draw_balls(routes, radius)
  for _, route in ipairs(routes) do
    local x, y = route:position()
    graphics.circle("fill", x, y, radius)
  end
end

function love.draw()
  graphics.setColor(0.3, 0.26, 0.36)
  for _, tile in pairs(tiles) do
    graphics.rectangle("fill", tile.x, tile.y, TILE, TILE)
  end
  graphics.setColor(0.45, 0.65, 1)
  graphics.rectangle("fill", GUN_X - 20, GUN_Y + 4, 40, 16, 6)
  graphics.rectangle("fill", 400, 30, wind / 2, 6)
  graphics.print("Wind", 384, 42)

  local t, _, x, y = preview:impact(1)
  graphics.setLineJoin "none"
  graphics.setLineWidth(2)
  graphics.setColor(0.3, 0.85, 0.7, 0.8)
  graphics.line(preview:points(line, 1 / 30, 0, t or 3))
  if t then graphics.circle("line", x, y, BLAST) end
  graphics.setColor(0.75, 0.65, 0.55)
  draw_balls(rubble, 2)
  graphics.setColor(1, 0.42, 0.42)
  draw_balls(shells, 5)
end
