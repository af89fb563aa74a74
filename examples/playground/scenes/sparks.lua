-- 100,000 sparks in a Tiled map. The mouse aims them; hold it down and they break the bricks.
local sproing = require "sproing"
local graphics = love.graphics

local COUNT, LIFE, HITS_TO_BREAK = 100000, { 1.5, 3 }, 400
local map = assert(love.filesystem.load "maps/cave.lua")()
local level, sources = sproing.tiled(map)
local tiles, size = graphics.newImage "maps/tiles.png", map.tilewidth
local scale = 800 / (map.width * size)
local fountain = map.layers[3].objects[1]

local sparks = sproing.routes(0, { terrain = level, radius = 1, restitution = 0.6, min_hop = 0.05 })
local mesh = sproing.mesh(sparks, 1.8, {
  colors = { { 1, 0.9, 0.5, 0.3 }, { 1, 0.4, 0.1, 0.3 }, { 0.6, 0.1, 0.2, 0 } },
  sizes = { 1.2, 0.7 },
})
local spray = { x = fountain.x, y = fountain.y, speed = { 350, 950 }, spread = 0.7, life = LIFE }
local impacted, hits = {}, {}

local function wear(id)
  local cell = sources[id]
  if not (cell and cell.layer.properties.breakable) then return end
  hits[id] = (hits[id] or 0) + 1
  if hits[id] < HITS_TO_BREAK then return end
  level:remove(id)
  sources[id] = false
  cell.layer.data[(cell.row - 1) * map.width + cell.column] = 0
end

function love.update(dt)
  local x, y = love.mouse.getPosition()
  spray.direction = math.atan2(y / scale - 60 - spray.y, x / scale - spray.x)
  sparks:burst(math.floor(math.min(COUNT - #sparks, COUNT / 2 * dt)), spray):step(dt)
  if not love.mouse.isDown(1) then return end
  for _, i in ipairs(sparks:impacted(impacted)) do
    wear((sparks:surface(i, (sparks:impacts(i)))))
  end
end

local quad = graphics.newQuad(0, 0, size, size, tiles:getDimensions())

-- Tiled keeps a tile's flips in the top bits of its number. This map has no diagonal ones.
local function draw_tile(number, x, y)
  local sx, sy, half = number >= 2 ^ 31 and -1 or 1, number % 2 ^ 31 >= 2 ^ 30 and -1 or 1, size / 2
  quad:setViewport((number % 2 ^ 28 - 1) * size, 0, size, size)
  graphics.draw(tiles, quad, x + half, y + half, 0, sx, sy, half, half)
end

function love.draw()
  graphics.push "all"
  graphics.scale(scale)
  graphics.translate(0, 60)
  graphics.setColor(1, 1, 1)
  for layer = 1, 2 do
    for i, number in ipairs(map.layers[layer].data) do
      local column, row = (i - 1) % map.width, math.floor((i - 1) / map.width)
      if number > 0 then draw_tile(number, column * size, row * size) end
    end
  end
  graphics.setBlendMode "add"
  mesh:draw()
  graphics.pop()
  graphics.setColor(0.8, 0.82, 0.95)
  graphics.print(#sparks .. " sparks", 20, 18)
end
