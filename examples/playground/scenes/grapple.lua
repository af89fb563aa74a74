-- Hold the mouse to hook the nearest ring and reel in. Let go to fly.
local sproing = require "sproing"
local graphics = love.graphics

local RINGS = { { x = 170, y = 110 }, { x = 400, y = 70 }, { x = 630, y = 110 } }
local room = sproing.terrain()
room:line({ 0, -400, 0, 540, 800, 540, 800, -400 }, { closed = true })
local FLIGHT = { terrain = room, radius = 14, restitution = 0.45 }

local ring = RINGS[2]
local swing = sproing.pendulum { x = ring.x, y = ring.y, bob = { 110, 200 } }
local flight, line = nil, {}

function love.mousepressed(x)
  if swing then return end
  ring = RINGS[math.max(1, math.min(3, math.ceil(x / 267)))]
  swing = sproing.pendulum { x = ring.x, y = ring.y, bob = { flight:position() } }
  swing:push(flight:velocity())
end

function love.mousereleased()
  flight, swing = swing and swing:release(FLIGHT) or flight, nil
end

function love.update(dt)
  if not swing then return flight:step(dt) end
  -- Reeling keeps the angular momentum, so it swings faster. It also keeps him off the floor.
  local speed = swing:length() > 400 and 900 or love.mouse.isDown(1) and 160 or 0
  swing:set_length(math.max(math.min(120, swing:length()), swing:length() - speed * dt)):step(dt)
end

function love.draw()
  local x, y = (swing or flight):position()
  graphics.setLineJoin "none"
  graphics.setLineWidth(2)
  graphics.setColor(0.3, 0.85, 0.7, 0.45)
  local path = swing and swing:release(FLIGHT) or flight
  graphics.line(path:points(line, 1 / 60, path:time(), path:time() + 1.2))
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.rectangle("fill", 0, 540, 800, 60)
  graphics.setLineWidth(4)
  for _, other in ipairs(RINGS) do
    graphics.setColor(1, 0.8, 0.3, swing and other == ring and 1 or 0.45)
    graphics.circle("line", other.x, other.y, 11)
  end
  graphics.setColor(0.9, 0.85, 0.75)
  if swing then graphics.line(ring.x, ring.y, x, y) end
  graphics.setColor(1, 0.42, 0.42)
  graphics.circle("fill", x, y, 14)
end
