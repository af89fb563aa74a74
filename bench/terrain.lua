local harness = require "bench.harness"
local sproing = require "sproing"

local TILES, TILE, COLUMN = 10000, 16, 10
local SHOTS, SECONDS, RADIUS, GRAVITY, RESTITUTION, FRICTION = 16, 3, 6, 980, 0.7, 0.1

-- Stepped hills eight tiles deep, under two rows of broken ledges. A longer level starts the same.
local function each_tile(count, add)
  for column = 0, count / COLUMN - 1 do
    local top = 30 + math.floor(3 * math.sin(column / 7) + 2 * math.sin(column / 3))
    for row = top, top + 7 do
      add(column * TILE, row * TILE)
    end
    local group = math.floor(column / 5)
    add(column * TILE, (group % 3 == 0 and 18 or 2) * TILE)
    add(column * TILE, (group % 4 == 1 and 11 or 1) * TILE)
  end
end

local function shot(i)
  local angle = -math.pi * (i - 0.5) / SHOTS
  return 6000 + 40 * i, 350, 600 * math.cos(angle), 600 * math.sin(angle)
end

local function level_of(count)
  local level = sproing.terrain()
  each_tile(count, function(x, y) level:box(x, y, TILE, TILE) end)
  return level
end

local function previews(level)
  return function()
    local route = sproing.route {
      terrain = level,
      radius = RADIUS,
      restitution = RESTITUTION,
      friction = FRICTION,
      max_time = SECONDS,
    }
    local lines = harness.list(SHOTS, function() return {} end)
    return function()
      for i = 1, SHOTS do
        route:launch(shot(i))
        route:points(lines[i])
      end
    end
  end
end

-- All tiles are on one body, since every step visits every body.
local function bullet_previews()
  love.physics.setMeter(64)
  local world = love.physics.newWorld(0, GRAVITY)
  local ground = love.physics.newBody(world, 0, 0)
  each_tile(TILES, function(x, y)
    local tile = love.physics.newRectangleShape(x + TILE / 2, y + TILE / 2, TILE, TILE)
    love.physics.newFixture(ground, tile)
  end)
  local ball = love.physics.newBody(world, 0, 0, "dynamic")
  local fixture = love.physics.newFixture(ball, love.physics.newCircleShape(RADIUS))
  fixture:setRestitution(RESTITUTION)
  fixture:setFriction(FRICTION)
  ball:setBullet(true)

  local lines = harness.list(SHOTS, function() return {} end)
  local function frame()
    for i = 1, SHOTS do
      local x, y, vx, vy = shot(i)
      local line = lines[i]
      ball:setPosition(x, y)
      ball:setLinearVelocity(vx, vy)
      ball:setAngularVelocity(0)
      for step = 1, 60 * SECONDS do
        world:update(1 / 60)
        line[2 * step - 1], line[2 * step] = ball:getPosition()
      end
    end
  end
  return function() return frame end
end

local function report_growth(name, small, large, goal)
  local text = ("%9.2f times the time  goal %g"):format(large / small, goal)
  harness.report(name, text, large <= goal * small)
end

local function building(count)
  return {
    name = "terrain:box",
    count = 1,
    frames = 1,
    ours = function()
      return function() level_of(count) end
    end,
  }
end

local function plain()
  local preview = {
    name = "route:launch and points, in a terrain",
    count = SHOTS,
    ours = previews(level_of(TILES)),
  }
  local small = harness.compare(preview)
  preview.ours = previews(level_of(10 * TILES))
  report_growth("  in ten times the level", small, harness.time(preview), 2)

  local build = harness.time(building(TILES))
  harness.report("terrain:box, for each of 10,000", ("%9.2f ns"):format(build / TILES))
  report_growth("  for ten times as many", build, harness.time(building(10 * TILES)), 15)
end

local function in_love()
  harness.compare {
    name = "route:launch and points / a bullet",
    count = SHOTS,
    ours = previews(level_of(TILES)),
    baseline = bullet_previews(),
    goal = { love = 20 },
  }
end

return { plain = plain, love = in_love }
