-- 100,000 bouncing drops, drawn in one call. The mouse moves the spout.
local sproing = require "sproing"
local graphics, random, normal = love.graphics, love.math.random, love.math.randomNormal

local COUNT, LIFE = 100000, 2.8
local drops = sproing.routes(0, { ground = 550, restitution = 0.55, friction = 0.15 })
local mesh = sproing.mesh(drops, 1.6)
local spout = sproing.spring { value = 400, duration = 1.2 }

function love.update(dt)
  local x = spout:set_target((love.mouse.getPosition())):step(dt)
  drops:step(dt)
  drops:expire(LIFE)
  for _ = 1, math.min(COUNT - #drops, COUNT / LIFE * dt + 1) do
    local i = drops:spawn(x, 545, normal(75, 0.3 * spout:velocity()), normal(55, -840))
    drops:seek(i, random() * dt) -- spread over the frame, so that they form no bands
  end
end

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.rectangle("fill", 0, 551, 800, 49)
  graphics.setBlendMode "add"
  graphics.setColor(0.25, 0.5, 1, 0.3)
  mesh:draw()
  graphics.setBlendMode "alpha"
  graphics.setColor(0.8, 0.82, 0.95)
  graphics.print(#drops .. " drops", 20, 18)
end
