-- A ball, a slider, a stack and a pendulum. Click to kick them.
local sproing = require "sproing"
local graphics = love.graphics

local ball = sproing.route {
  x = 50,
  y = 110,
  vx = 130,
  vy = -260,
  ground = 260,
  radius = 12,
  restitution = 0.72,
  friction = 0.25,
}
local slider = sproing.spring { stiffness = 10, damping = 0.1, velocity = 10 }
local stack = sproing.chain {
  count = 9,
  spacing = 24,
  x = 200,
  y = 528,
  stiffness = 40,
  damping = 1,
  velocity = math.rad(60),
}
local pendulum = sproing.pendulum {
  length = 140,
  x = 600,
  y = 360,
  stiffness = 40,
  damping = 1,
  velocity = math.rad(500),
}
local line = {}

function love.mousepressed(_, y)
  ball:launch(50, 110, 130, math.max(-420, -y))
  slider:set_velocity(10)
  stack:impulse(math.rad(40))
  pendulum:impulse(math.rad(300))
end

function love.update(dt)
  ball:step(dt)
  slider:step(dt)
  stack:step(dt)
  pendulum:step(dt)
end

function love.draw()
  graphics.setLineWidth(2)
  graphics.setColor(0.25, 0.28, 0.42)
  graphics.line(ball:points(line))
  graphics.rectangle("fill", 30, 260, 340, 6, 3)
  graphics.rectangle("fill", 440, 157, 320, 6, 3)
  graphics.rectangle("fill", 130, 540, 140, 6, 3)
  graphics.circle("fill", 600, 360, 6)
  graphics.line(600, 360, pendulum:position())

  graphics.setColor(1, 0.42, 0.42)
  local x, y = ball:position()
  graphics.circle("fill", x, y, 12)
  graphics.setColor(1, 0.8, 0.3)
  graphics.rectangle("fill", 600 + 40 * slider:value() - 14, 136, 28, 48, 8)
  graphics.setColor(0.45, 0.65, 1)
  x, y = pendulum:position()
  graphics.circle("fill", x, y, 20)

  graphics.setColor(0.3, 0.85, 0.7)
  for i = 1, stack:count() do
    local block_x, block_y, rotation = stack:node(i)
    graphics.push()
    graphics.translate(block_x, block_y)
    graphics.rotate(rotation)
    graphics.rectangle("fill", -26, -10, 52, 20, 4)
    graphics.pop()
  end
end
