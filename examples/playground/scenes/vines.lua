-- The runner follows the mouse through 200 vines. Those that he has left go back to sleep.
local sproing = require "sproing"
local graphics = love.graphics

local SIZE, FLOOR = 26, 540
local level, vines, points = sproing.terrain(), {}, {}
local run = sproing.spring { value = { 60, 420 }, duration = 0.9 }
local runner = level:circle(60, 420, SIZE)
local cape = sproing.rope { x = 60, y = 410, links = 8, length = 70, drag = 9, wind = { -300, 0 } }

for i = 1, 200 do
  local length = 330 + 150 * love.math.random()
  vines[i] =
    sproing.rope { x = 100 + 3.2 * i, links = 12, length = length, drag = 2, terrain = level }
end

function love.update(dt)
  local x, y = love.mouse.getPosition()
  x, y = run:set_target(x, math.max(330, math.min(y, FLOOR - SIZE))):step(dt)
  level:move(runner, x, y):step(dt)
  cape:move(x, y - 10):step(dt)
  for _, vine in ipairs(vines) do
    vine:step(dt)
  end
end

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.rectangle("fill", 0, FLOOR, 800, 60)
  graphics.setLineJoin "none"
  graphics.setLineWidth(1.5)
  for i, vine in ipairs(vines) do
    graphics.setColor(0.25, 0.55 + 0.1 * (i % 4), 0.45, vine:resting() and 0.45 or 0.9)
    graphics.line(vine:points(points))
  end
  local x, y = run:value()
  graphics.setColor(1, 0.85, 0.3)
  graphics.circle("fill", x, y, SIZE)
  graphics.setLineJoin "bevel"
  graphics.setLineWidth(12)
  graphics.setColor(1, 0.42, 0.42)
  graphics.line(cape:points(points))
end
