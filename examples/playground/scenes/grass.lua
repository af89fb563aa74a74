-- 1,500 blades are one batch of chains, drawn in one call. Brush them with the mouse.
local sproing = require "sproing"
local graphics, random = love.graphics, love.math.random

local grass, roots = sproing.chains(1500, { count = 12, spacing = 5, max_bend = 1.5 }), {}
for i = 1, #grass do
  roots[i] = { x = random() * 820 - 10, y = 170 + 450 * i / #grass }
  grass:set(i, {
    x = roots[i].x,
    y = roots[i].y,
    spacing = 3 + 3 * random(),
    frequency = 0.8 + 0.5 * random(),
    damping_ratio = 0.2,
  })
end

local piece = graphics.newMesh {
  { -0.8, -6, 0, 0, 0.55, 0.95, 0.6, 0.75 },
  { 0.8, -6, 0, 0, 0.2, 0.6, 0.45, 0.75 },
  { 1.1, 0, 0, 0, 0.2, 0.6, 0.45, 0.75 },
  { -1.1, 0, 0, 0, 0.55, 0.95, 0.6, 0.75 },
}
local mesh = sproing.mesh(grass, piece)
local time, last_x = 0, 400

function love.update(dt)
  local x, y = love.mouse.getPosition()
  time = time + dt
  for i, root in ipairs(roots) do
    local gust = love.math.noise(root.x / 300 - time * 0.8, root.y / 250) - 0.4
    local near = (root.x - x) ^ 2 + (root.y - 30 - y) ^ 2 < 60 ^ 2
    grass:impulse(i, 5 * gust * dt + (near and 0.02 * (x - last_x) or 0))
  end
  last_x = x
  grass:step(dt)
end

function love.draw()
  graphics.setColor(0.97, 0.95, 0.85)
  graphics.circle("fill", 660, 70, 32)
  graphics.setColor(0.06, 0.17, 0.17)
  graphics.rectangle("fill", 0, 160, 800, 440)
  graphics.setColor(1, 1, 1)
  mesh:draw()
end
