-- The player runs toward the mouse; the camera follows within bounds. Click to shake it.
local sproing = require "sproing"
local graphics = love.graphics

local WIDTH, HEIGHT = 2000, 1400
local player = { x = 1000, y = 700 }
local camera = sproing.spring {
  value = { 1000, 700 },
  halflife = 0.15,
  min = { 400, 300 },
  max = { WIDTH - 400, HEIGHT - 300 },
}
local shake = sproing.spring { value = { 0, 0 }, frequency = 11, damping_ratio = 0.12 }

local trees = {}
for i = 1, 110 do
  trees[i] = {
    x = love.math.random(50, WIDTH - 50),
    y = love.math.random(50, HEIGHT - 50),
    size = love.math.random(14, 34),
  }
end

function love.mousepressed() shake:kick(love.math.random(-18, 18), 18) end

function love.update(dt)
  local mouse_x, mouse_y = love.mouse.getPosition()
  player.x = math.max(30, math.min(WIDTH - 30, player.x + 2 * (mouse_x - 400) * dt))
  player.y = math.max(30, math.min(HEIGHT - 30, player.y + 2 * (mouse_y - 300) * dt))
  -- `follow`, not `set_target`, so that the lag is the same at any frame rate.
  camera:follow(player.x, player.y):step(dt)
  shake:step(dt)
end

function love.draw()
  local x, y = camera:value()
  local shake_x, shake_y = shake:value()
  graphics.translate(400 - x + shake_x, 300 - y + shake_y)
  graphics.setColor(0.1, 0.13, 0.2)
  for row = 0, HEIGHT / 100 - 1 do
    for column = row % 2, WIDTH / 100 - 1, 2 do
      graphics.rectangle("fill", column * 100, row * 100, 100, 100)
    end
  end
  for _, tree in ipairs(trees) do
    graphics.setColor(0.13, 0.4, 0.38)
    graphics.circle("fill", tree.x, tree.y, tree.size)
    graphics.setColor(0.2, 0.6, 0.5)
    graphics.circle("fill", tree.x - 3, tree.y - 4, tree.size * 0.7)
  end
  graphics.setLineWidth(12)
  graphics.setColor(0.45, 0.65, 1)
  graphics.rectangle("line", 6, 6, WIDTH - 12, HEIGHT - 12)
  graphics.setColor(1, 0.42, 0.42)
  graphics.circle("fill", player.x, player.y, 18)
end
