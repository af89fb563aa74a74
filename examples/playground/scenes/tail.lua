-- The fox chases the mouse, and its tail turns with it. Click to wag.
local sproing = require "sproing"
local graphics = love.graphics

local body = sproing.spring { value = { 400, 300 }, duration = 1.1 }
local heading = sproing.spring { wrap = 2 * math.pi, duration = 0.35 }
-- A rope's angle 0 points down the screen, so a quarter turn more than the heading is behind.
local tail = sproing.rope {
  links = 20,
  length = 170,
  x = 370,
  y = 300,
  angle = math.pi / 2,
  gravity = 0,
  bend = 1.2,
  drag = 7,
}

function love.mousepressed()
  local angle = heading:value()
  for i = 2, tail:count() do
    tail:impulse(i, -40 * i * math.sin(angle), 40 * i * math.cos(angle))
  end
end

function love.update(dt)
  local x, y = body:set_target(love.mouse.getPosition()):step(dt)
  local vx, vy = body:velocity()
  if vx * vx + vy * vy > 400 then heading:set_target(math.atan2(vy, vx)) end
  local angle = heading:step(dt)
  tail
    :move(x - 30 * math.cos(angle), y - 30 * math.sin(angle))
    :set_angle(angle + math.pi / 2)
    :step(dt)
end

function love.draw()
  for i = 1, tail:count() do
    local x, y = tail:node(i)
    graphics.setColor(i > 16 and { 0.97, 0.95, 0.9 } or { 0.95, 0.5, 0.22 })
    graphics.circle("fill", x, y, 6 + 15 * math.sin(math.pi * (i / tail:count()) ^ 1.5))
  end
  graphics.translate(body:value())
  graphics.rotate(heading:value())
  graphics.setColor(1, 0.58, 0.26)
  graphics.ellipse("fill", 0, 0, 40, 23)
  graphics.polygon("fill", 30, -22, 78, 0, 30, 22)
  graphics.polygon("fill", 18, -34, 44, -14, 28, -8)
  graphics.polygon("fill", 18, 34, 44, 14, 28, 8)
  graphics.setColor(0.2, 0.12, 0.14)
  graphics.circle("fill", 75, 0, 4)
  graphics.circle("fill", 48, -7, 2.5)
  graphics.circle("fill", 48, 7, 2.5)
end
