-- Walk the bridge with the mouse. Click to stamp on it.
local sproing = require "sproing"
local graphics = love.graphics

local bridge =
  sproing.rope { links = 26, length = 590, x = 120, y = 280, angle = -math.pi / 2, drag = 3 }
bridge:pin(bridge:count(), 680, 280):settle()
local walker = sproing.spring { value = 8, duration = 1.4, min = 1, max = bridge:count() - 1e-9 }
local line = {}

function love.mousepressed() bridge:impulse(math.floor(walker:value()), 0, 400) end

function love.update(dt)
  local place = walker:set_target(1 + (love.mouse.getPosition() - 120) / 560 * 26):step(dt)
  -- The two nearest planks share the weight, so the sag moves smoothly.
  for i = 1, bridge:count() do
    bridge:set_mass(i, 1 + 40 * math.max(0, 1 - math.abs(i - place)))
  end
  bridge:step(dt)
end

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.polygon("fill", 0, 280, 120, 280, 150, 600, 0, 600)
  graphics.polygon("fill", 800, 280, 680, 280, 650, 600, 800, 600)
  graphics.setColor(0.45, 0.65, 1, 0.25)
  graphics.rectangle("fill", 0, 520, 800, 80)

  graphics.setLineWidth(2)
  graphics.setColor(0.9, 0.85, 0.75)
  graphics.line(bridge:points(line))
  graphics.push()
  graphics.translate(0, -44)
  graphics.line(line)
  graphics.pop()
  for i = 1, bridge:count() do
    local x, y, rotation = bridge:node(i)
    graphics.setColor(0.9, 0.85, 0.75, 0.4)
    if i % 2 == 1 then graphics.line(x, y, x, y - 44) end
    graphics.push()
    graphics.translate(x, y)
    graphics.rotate(rotation)
    graphics.setColor(0.75, 0.45, 0.28)
    graphics.rectangle("fill", -4, -9, 8, 18, 2)
    graphics.pop()
  end

  local plank, share = math.modf(walker:value())
  local x0, y0 = bridge:node(plank)
  local x1, y1 = bridge:node(plank + 1)
  local x, y = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
  graphics.setColor(1, 0.42, 0.42)
  graphics.rectangle("fill", x - 12, y - 44, 24, 40, 10)
  graphics.circle("fill", x, y - 56, 11)
end
