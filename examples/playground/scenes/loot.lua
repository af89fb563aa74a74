-- Click to open a chest there. Every coin bounces to rest on the tile that was chosen for it.
local sproing = require "sproing"
local graphics, random = love.graphics, love.math.random

local TILE = 50
local chest, coins = { x = 0, y = 0, squash = sproing.spring { value = 1, preset = "wobbly" } }, {}

local function centre(position) return (math.floor(position / TILE) + 0.5) * TILE end

local function burst(x, y)
  chest.x, chest.y, coins = centre(x), centre(y), {}
  chest.squash:kick(0.4)
  for i = 1, 14 do
    local angle, distance = i / 14 * 2 * math.pi, i % 2 == 0 and 110 or 190
    local tile =
      { centre(chest.x + distance * math.cos(angle)), centre(chest.y + distance * math.sin(angle)) }
    coins[i] = sproing.toss {
      x = chest.x,
      y = chest.y,
      z = 14,
      to = tile,
      apex = random(60, 150),
      restitution = 0.55,
      friction = 0.35,
    }
  end
end

burst(400, 300)
love.mousepressed = burst

function love.update(dt)
  chest.squash:step(dt)
  for _, coin in ipairs(coins) do
    coin:step(dt)
  end
end

function love.draw()
  graphics.setColor(0.13, 0.15, 0.24)
  for x = 0, 799, TILE do
    for y = 0, 599, TILE do
      graphics.rectangle("fill", x + 2, y + 2, TILE - 4, TILE - 4, 5)
    end
  end
  for _, coin in ipairs(coins) do
    local x, y = coin:destination()
    graphics.setColor(0.3, 0.85, 0.7, coin:resting() and 0.45 or 0.18)
    graphics.rectangle("fill", x - 23, y - 23, 46, 46, 5)
  end
  local squash = chest.squash:value()
  graphics.setColor(0.75, 0.4, 0.28)
  graphics.rectangle(
    "fill",
    chest.x - 22 * squash,
    chest.y - 16 / squash,
    44 * squash,
    32 / squash,
    5
  )
  graphics.setColor(1, 0.8, 0.3)
  graphics.rectangle("fill", chest.x - 22 * squash, chest.y - 4, 44 * squash, 5)
  for _, coin in ipairs(coins) do
    local x, y, z = coin:position()
    graphics.setColor(0, 0, 0, 0.45)
    graphics.ellipse("fill", x, y + 9, 10 - z / 40, 4)
    graphics.setColor(1, 0.8, 0.3)
    graphics.ellipse("fill", x, y - z, 2 + 8 * math.abs(math.cos(z / 12)), 10)
  end
end
