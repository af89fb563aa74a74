-- The runner chases the mouse, and the stack feels every start and stop. Click for one more.
local sproing = require "sproing"
local graphics = love.graphics

local COLORS = { { 1, 0.42, 0.42 }, { 1, 0.8, 0.3 }, { 0.3, 0.85, 0.7 }, { 0.45, 0.65, 1 } }
local runner = sproing.spring { value = 400, duration = 0.9 }
local stack = sproing.chain {
  count = 9,
  spacing = 24,
  x = 400,
  y = 446,
  stiffness = 40,
  damping = 3,
  max_bend = 1.1,
}

function love.mousepressed() stack:set_count(stack:count() % 17 + 1) end

function love.update(dt)
  local x = runner:set_target((love.mouse.getPosition())):step(dt)
  stack:move(x, 446):step(dt)
end

function love.draw()
  local x = runner:value()
  local stride = math.sin(x / 14) * math.min(20, math.abs(runner:velocity()) / 8)
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.rectangle("fill", 0, 540, 800, 60)
  graphics.setColor(0.95, 0.95, 1)
  graphics.setLineWidth(7)
  graphics.line(x - 8, 505, x - 8 + stride, 540)
  graphics.line(x + 8, 505, x + 8 - stride, 540)
  graphics.rectangle("fill", x - 22, 458, 44, 56, 16)
  graphics.setColor(0.07, 0.08, 0.14)
  local gaze = math.max(-8, math.min(8, runner:velocity() / 30))
  graphics.circle("fill", x - 7 + gaze, 478, 3)
  graphics.circle("fill", x + 7 + gaze, 478, 3)

  for i = 1, stack:count() do
    local block_x, block_y, rotation = stack:node(i)
    graphics.push()
    graphics.translate(block_x, block_y)
    graphics.rotate(rotation)
    graphics.setColor(COLORS[i % 4 + 1])
    graphics.rectangle("fill", -38 + i, -11, 76 - 2 * i, 22, 5)
    graphics.pop()
  end
end
