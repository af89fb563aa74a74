local harness = require "bench.harness"
local platforms = require "bench.platforms"
local sproing = require "sproing"
local support = require "spec.support"

local COUNT, FRAMES, TILE, GRAVITY, RESTITUTION, FRICTION = 10000, 120, 32, 980, 0.6, 0.2
local WORLDS = 10

---@return number[][] launches the x, y, vx, vy of each, from the open at up to 700 px/s
local function launches_in(level)
  local random, launches = support.random(3), {}
  while #launches < COUNT do
    local x, y, angle, speed = random(34, 3166), random(34, 1246), random(0, 7), random(0, 700)
    if not level:shape_at(x, y) then
      launches[#launches + 1] = { x, y, speed * math.cos(angle), speed * math.sin(angle) }
    end
  end
  return launches
end

local function new_sparks(level)
  return sproing.routes(0, { terrain = level, radius = 1, restitution = RESTITUTION })
end

local function launch_all(sparks, launches)
  sparks:resize(0)
  for i = 1, COUNT do
    local launch = launches[i]
    sparks:spawn(launch[1], launch[2], launch[3], launch[4])
  end
end

-- The first frame launches them. As in a game, the batch has had as many before.
local function sparks_in(level, launches)
  local sparks, data = new_sparks(level), love.data.newByteData(12 * COUNT)
  return function()
    local launched = false
    return function(dt)
      if not launched then launch_all(sparks, launches) end
      launched = true
      sparks:step(dt)
      sparks:write(data)
    end
  end
end

local function physics_world()
  love.physics.setMeter(64)
  local world = love.physics.newWorld(0, GRAVITY)
  local ground = love.physics.newBody(world, 0, 0)
  platforms.each_tile(function(x, y)
    local tile = love.physics.newRectangleShape(x + TILE / 2, y + TILE / 2, TILE, TILE)
    love.physics.newFixture(ground, tile)
  end)
  return world
end

-- A world slows down as it fills, even if its balls ignore each other, so they share several.
local function physics_balls(launches)
  return function()
    local worlds, circle = harness.list(WORLDS, physics_world), love.physics.newCircleShape(1)
    local balls = harness.list(COUNT, function(i)
      local x, y, vx, vy = support.unpack(launches[i])
      local ball = love.physics.newBody(worlds[math.ceil(i * WORLDS / COUNT)], x, y, "dynamic")
      local fixture = love.physics.newFixture(ball, circle)
      fixture:setRestitution(RESTITUTION)
      fixture:setGroupIndex(-1)
      ball:setLinearVelocity(vx, vy)
      return ball
    end)
    local places = {} -- luacheck: ignore 241 (only the cost of filling it matters)
    return function(dt)
      for _, world in ipairs(worlds) do
        world:update(dt)
      end
      for i = 1, COUNT do
        places[2 * i - 1], places[2 * i] = balls[i]:getPosition()
      end
    end
  end
end

local function dot() return love.graphics.newImage(love.image.newImageData(2, 2)) end

local function tile_lookup(launches)
  local solid, floor = harness.list(100 * 40, function() return false end), math.floor
  platforms.each_tile(function(x, y) solid[y / TILE * 100 + x / TILE + 1] = true end)
  local function is_solid(x, y) return solid[floor(y / TILE) * 100 + floor(x / TILE) + 1] end
  local sprites = love.graphics.newSpriteBatch(dot(), COUNT, "stream")
  return function()
    local sparks = harness.list(COUNT, function(i)
      local x, y, vx, vy = support.unpack(launches[i])
      return { x = x, y = y, vx = vx, vy = vy }
    end)
    return function(dt)
      sprites:clear()
      for i = 1, COUNT do
        local spark = sparks[i]
        local x, y, vx, vy = spark.x, spark.y, spark.vx, spark.vy + GRAVITY * dt
        if is_solid(x + vx * dt, y) then
          vx, vy = -vx * RESTITUTION, vy * (1 - FRICTION)
        else
          x = x + vx * dt
        end
        if is_solid(x, y + vy * dt) then
          vx, vy = vx * (1 - FRICTION), -vy * RESTITUTION
        else
          y = y + vy * dt
        end
        spark.x, spark.y, spark.vx, spark.vy = x, y, vx, vy
        sprites:add(x, y)
      end
    end
  end
end

-- Both are full, and replace those that die: each lives one to three seconds.
local SPRAY = { y = 500, speed = { 100, 700 }, life = { 1, 3 }, direction = -1.57, spread = 2 }

local function warmed(frame)
  for _ = 1, 180 do
    frame(1 / 60)
  end
  return frame
end

local function fountain()
  local drops = sproing.routes(0, { ground = 580, restitution = RESTITUTION })
  local data = love.data.newByteData(16 * COUNT)
  return warmed(function(dt)
    drops:step(dt)
    drops:burst(COUNT - #drops, SPRAY)
    drops:write_sprites(data)
  end)
end

local function particle_system()
  local system = love.graphics.newParticleSystem(dot(), COUNT)
  system:setParticleLifetime(SPRAY.life[1], SPRAY.life[2])
  system:setSpeed(SPRAY.speed[1], SPRAY.speed[2])
  system:setDirection(SPRAY.direction)
  system:setSpread(SPRAY.spread)
  system:setLinearAcceleration(0, GRAVITY)
  system:setEmissionRate(COUNT)
  return warmed(function(dt) system:update(dt) end)
end

local function report_memory(level, launches)
  local function bytes()
    collectgarbage()
    collectgarbage()
    return collectgarbage "count" * 1024
  end
  local before, sparks = bytes(), new_sparks(level)
  launch_all(sparks, launches)
  support.run(sparks, FRAMES / 60, 60)
  local each = (bytes() - before) / #sparks
  harness.report("a particle in the level", ("%9d bytes  goal 400"):format(each), each <= 400)
end

local function in_love()
  local level = platforms.level()
  local launches = launches_in(level)
  for _, row in ipairs {
    { "particles in the level / love.physics", physics_balls(launches), 100, true },
    { "particles in the level / a tile lookup", tile_lookup(launches), 12 },
  } do
    harness.compare {
      name = row[1],
      count = COUNT,
      frames = FRAMES,
      quick = row[4],
      ours = sparks_in(level, launches),
      baseline = row[2],
      goal = { love = row[3] },
    }
  end
  harness.compare {
    name = "particles on level ground / ParticleSystem",
    count = COUNT,
    ours = fountain,
    baseline = particle_system,
    goal = { love = 3 },
  }
  report_memory(level, launches)
end

return { love = in_love }
