local harness = require "bench.harness"
local platforms = require "bench.platforms"
local sproing = require "sproing"
local support = require "spec.support"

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

local RAYS = 10000
local found = { x = 0 } -- luacheck: ignore 241

---@return number[] rays the x1, y1, x2, y2 of each, from the open and up to 700 px long
local function rays_in(level)
  local random, rays = support.random(2), {}
  while #rays < 4 * RAYS do
    local x, y, angle, length = random(32, 3168), random(32, 1248), random(0, 7), random(1, 700)
    if not level:shape_at(x, y) then
      local n = #rays
      rays[n + 1], rays[n + 2] = x, y
      rays[n + 3], rays[n + 4] = x + length * math.cos(angle), y + length * math.sin(angle)
    end
  end
  return rays
end

local function raycasts()
  local level = platforms.level()
  local rays = rays_in(level)
  return function()
    for i = 1, 4 * RAYS, 4 do
      found.x = level:raycast(rays[i], rays[i + 1], rays[i + 2], rays[i + 3]) or 0
    end
  end
end

local function world_raycasts()
  love.physics.setMeter(64)
  local world = love.physics.newWorld(0, 0)
  local ground = love.physics.newBody(world, 0, 0)
  platforms.each_tile(
    function(x, y)
      love.physics.newFixture(ground, love.physics.newRectangleShape(x + 16, y + 16, 32, 32))
    end
  )
  local rays = rays_in(platforms.level())
  local function nearest(_, x, _, _, _, fraction)
    found.x = x
    return fraction
  end
  local function frame()
    for i = 1, 4 * RAYS, 4 do
      world:rayCast(rays[i], rays[i + 1], rays[i + 2], rays[i + 3], nearest)
    end
  end
  return function() return frame end
end

local LIFTS, BALLS = 100, 1000

---Adds lifts over the first hills, and returns a frame that moves them.
local function add_lifts(level)
  local ids = harness.list(LIFTS, function(i) return level:box(14 * i, 250, 12, 4) end)
  local time = 0
  return function(dt)
    time = time + dt
    for i = 1, LIFTS do
      level:move(ids[i], 14 * i, 250 + time % 1 * 20)
    end
    level:step(dt)
  end
end

local function moving(count)
  return { count = LIFTS, ours = function() return add_lifts(level_of(count)) end }
end

---Balls that bounce for ever, far from where the lifts are.
local function bouncing(with_lifts)
  local function make()
    local level = level_of(TILES)
    local move = with_lifts and add_lifts(level)
    local step = harness.step_each(harness.list(
      BALLS,
      function(i)
        return sproing.route {
          terrain = level,
          x = 4000 + 8 * i,
          y = 330,
          radius = 2,
          restitution = 1,
        }
      end
    ))
    return function(dt)
      if move then move(dt) end
      step(dt)
    end
  end
  return { count = BALLS, ours = make }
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

  harness.compare { name = "terrain:raycast", count = RAYS, ours = raycasts }
  local lift = harness.time(moving(TILES / 10))
  harness.report("terrain:move and step, for each of 100 in 1,000", ("%9.2f ns"):format(lift))
  report_growth("  in ten times the level", lift, harness.time(moving(TILES)), 2)
  local alone = harness.time(bouncing(false))
  harness.report("route:step, in a terrain", ("%9.2f ns"):format(alone))
  local beside = harness.time(bouncing(true)) - lift * LIFTS / BALLS
  report_growth("  out of reach of 100 moving shapes", alone, beside, 1.25)
end

local function in_love()
  harness.compare {
    name = "route:launch and points / a bullet",
    count = SHOTS,
    ours = previews(level_of(TILES)),
    baseline = bullet_previews(),
    goal = { love = 80 },
  }
  harness.compare {
    name = "terrain:raycast / World:rayCast",
    count = RAYS,
    ours = raycasts,
    baseline = world_raycasts(),
    goal = { love = 8 },
  }
end

return { plain = plain, love = in_love }
