-- Hold the mouse to fire a hook at any wall and reel in. The rope wraps round corners.
local sproing = require "sproing"
local graphics = love.graphics

local SIZE, REEL_SPEED = 14, 170
local WALLS = {
  { 0, 0, 800, 30 },
  { 0, 540, 800, 60 },
  { 0, 30, 20, 510 },
  { 780, 30, 20, 510 },
  { 250, 30, 60, 150 },
  { 440, 260, 170, 40 },
  { 130, 400, 110, 140 },
}
local level = sproing.terrain()
for _, wall in ipairs(WALLS) do
  level:box(wall[1], wall[2], wall[3], wall[4])
end

-- The player is a route while he flies, and the rope's last node while he hangs.
local flight = sproing.route { terrain = level, x = 380, y = 300, radius = SIZE, restitution = 0.3 }
local rope, points = nil, {}

local function player()
  if rope then return rope:node(rope:count()) end
  return flight:position()
end

function love.mousepressed(aim_x, aim_y)
  local x, y = player()
  local hook_x, hook_y = level:raycast(x, y, x + 99 * (aim_x - x), y + 99 * (aim_y - y))
  if not hook_x then return end
  rope = sproing.rope {
    x = hook_x,
    y = hook_y,
    to = { x, y },
    links = 24,
    end_mass = 100,
    end_radius = SIZE,
    radius = 2,
    terrain = level,
  }
  rope:impulse(rope:count(), flight:velocity())
end

function love.mousereleased()
  if not rope then return end
  local x, y = player()
  flight:launch(x, y, rope:velocity(rope:count()))
  rope = nil
end

function love.update(dt)
  if not rope then return flight:step(dt) end
  if rope:length() > 4 * SIZE then rope:set_length(rope:length() - REEL_SPEED * dt) end
  rope:step(dt)
end

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  for _, wall in ipairs(WALLS) do
    graphics.rectangle("fill", wall[1], wall[2], wall[3], wall[4])
  end
  graphics.setLineJoin "none"
  graphics.setLineWidth(3)
  graphics.setColor(0.9, 0.85, 0.75)
  if rope then graphics.line(rope:points(points)) end
  graphics.setColor(1, 0.42, 0.42)
  local x, y = player()
  graphics.circle("fill", x, y, SIZE)
end
