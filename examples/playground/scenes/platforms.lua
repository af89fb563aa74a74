-- Click to throw a stone. Crates drop their loot, and the thin ledges stop only what falls on them.
local sproing = require "sproing"
local graphics = love.graphics

local HAND_X, HAND_Y, CRATE = 60, 480, 36
local GROUND =
  { 0, 0, 10, 0, 10, 520, 470, 520, 600, 440, 790, 440, 790, 0, 800, 0, 800, 570, 0, 570 }
local LEDGES = { { 90, 400 }, { 130, 250 }, { 560, 320 }, { 620, 180 } }

local level, crates, stones, coins = sproing.terrain(), {}, {}, {}
level:polygon(GROUND)
local lift = { x = 320, y = 460 }
lift.id = level:box(lift.x, lift.y, 150, 14)

local function add_coins(x, y)
  for _ = 1, 8 do
    local vx, vy = love.math.randomNormal(70), love.math.randomNormal(60, -200)
    table.insert(
      coins,
      sproing.route { terrain = level, x = x, y = y, vx = vx, vy = vy, radius = 5 }
    )
  end
end

for _, ledge in ipairs(LEDGES) do
  local x, y = ledge[1], ledge[2]
  level:line({ x, y, x + 140, y }, { one_way = true })
  for left = x + 20, x + 84, 64 do
    crates[level:box(left, y - CRATE, CRATE, CRATE)] = { x = left, y = y - CRATE }
  end
  add_coins(x + 70, y - 70)
end
add_coins(395, 430)

function love.mousepressed(x, y)
  local vx, vy = sproing.aim { from = { HAND_X, HAND_Y }, to = { x, y }, apex = 50 }
  table.insert(
    stones,
    sproing.route { terrain = level, x = HAND_X, y = HAND_Y, vx = vx, vy = vy, radius = 8 }
  )
  if #stones > 10 then table.remove(stones, 1) end
end

local time = 0

function love.update(dt)
  time = time + dt
  lift.x, lift.y = 320 + 30 * math.sin(time), 300 + 160 * math.cos(time * 0.8)
  level:move(lift.id, lift.x, lift.y):step(dt)
  for _, coin in ipairs(coins) do
    coin:step(dt)
  end
  for _, stone in ipairs(stones) do
    stone:step(dt)
    local first, last = stone:impacts()
    for k = first, last do
      local id = stone:surface(k)
      if crates[id] then
        level:remove(id)
        add_coins(crates[id].x + CRATE / 2, crates[id].y + CRATE / 2)
        crates[id] = nil
      end
    end
  end
end

local function draw_balls(routes, radius)
  for _, route in ipairs(routes) do
    local x, y = route:position()
    graphics.circle("fill", x, y, radius)
  end
end

local TRIANGLES = love.math.triangulate(GROUND)

function love.draw()
  graphics.setColor(0.2, 0.23, 0.36)
  for _, triangle in ipairs(TRIANGLES) do
    graphics.polygon("fill", triangle)
  end
  graphics.setColor(0.3, 0.85, 0.7)
  for _, ledge in ipairs(LEDGES) do
    graphics.rectangle("fill", ledge[1], ledge[2], 140, 3)
  end
  graphics.setColor(0.45, 0.65, 1)
  graphics.rectangle("fill", lift.x, lift.y, 150, 14, 3)
  graphics.rectangle("fill", HAND_X - 34, HAND_Y, 24, 40, 10)
  graphics.setColor(0.7, 0.5, 0.32)
  for _, crate in pairs(crates) do
    graphics.rectangle("fill", crate.x, crate.y, CRATE, CRATE, 3)
  end
  graphics.setColor(1, 0.85, 0.3)
  draw_balls(coins, 5)
  graphics.setColor(1, 0.42, 0.42)
  draw_balls(stones, 8)
end
