local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT, FEW, GRAVITY, GROUND, FRICTION, MIN_HOP = 10000, 100, 980.0, 400.0, 0.2, 0.01
local sqrt = math.sqrt

-- A fountain's worth of launches.
local function launch_of(i)
  return i % 800 + 0.5, 100.0 + i * 37 % 250, i * 53 % 400 - 199.5, -(i * 71 % 500) - 0.5
end

local function our_route(i)
  local x, y, vx, vy = launch_of(i)
  return sproing.route { x = x, y = y, vx = vx, vy = vy, ground = GROUND, restitution = 0.7 }
end

local Parabolas = {}
Parabolas.__index = Parabolas

local function parabolas(i)
  local x, y, vx, vy = launch_of(i)
  local list, count, start = { cursor = 1 }, 0, 0.0
  local time = (sqrt(vy * vy + 2 * GRAVITY * (GROUND - y)) - vy) / GRAVITY
  repeat
    count = count + 1
    list[count] = { start = start, stop = start + time, x = x, y = y, vx = vx, vy = vy }
    start, x, y = start + time, x + vx * time, GROUND
    vx, vy = vx * (1 - FRICTION), -0.7 * (vy + GRAVITY * time)
    time = -2 * vy / GRAVITY
  until time < MIN_HOP
  list[count + 1] = { start = start, stop = math.huge, x = x, y = y, vx = 0.0, vy = 0.0 }
  return setmetatable(list, Parabolas)
end

function Parabolas:at(t)
  local cursor = self.cursor
  local arc = self[cursor]
  if t < arc.start then
    cursor, arc = 1, self[1]
  end
  while t >= arc.stop do
    cursor = cursor + 1
    arc = self[cursor]
  end
  self.cursor = cursor
  t = t - arc.start
  return arc.x + arc.vx * t, arc.y + (arc.vy + 0.5 * GRAVITY * t) * t
end

local function making(new_route)
  return function()
    local routes = {}
    return function()
      for i = 1, FEW do
        routes[i] = new_route(i)
      end
      return routes
    end
  end
end

local function asking(new_route)
  return function()
    local routes, t, sum = harness.list(FEW, new_route), 0, 0
    return function(dt)
      t = (t + dt) % 3
      local now, total = t, sum
      for i = 1, FEW do
        local x, y = routes[i]:at(now)
        total = total + x + y
      end
      sum = total
    end
  end
end

-- Bouncy enough that all still move at the end of a repeat.
local function fountain()
  local routes = sproing.routes(0, { ground = GROUND, restitution = 0.8 })
  for i = 1, COUNT do
    routes:spawn(launch_of(i))
  end
  return routes
end

local function inlined_euler()
  local balls = harness.list(COUNT, function(i)
    local x, y, vx, vy = launch_of(i)
    return { x = x, y = y, vx = vx, vy = vy }
  end)
  return function(dt)
    local fall = GRAVITY * dt
    for i = 1, COUNT do
      local ball = balls[i]
      local vy = ball.vy + fall
      local y = ball.y + vy * dt
      if y > GROUND then
        y, vy, ball.vx = GROUND, -0.8 * vy, ball.vx * (1 - FRICTION)
      end
      ball.x, ball.y, ball.vy = ball.x + ball.vx * dt, y, vy
    end
  end
end

local function plain()
  harness.compare {
    name = "sproing.route {} / a list of parabolas",
    count = FEW,
    allocates = true,
    ours = making(our_route),
    baseline = making(parabolas),
    goal = { lua = 10, jit = 5 },
  }
  harness.compare {
    name = "route:at / a cursor over that list",
    count = FEW,
    frames = 1800,
    ours = asking(our_route),
    baseline = asking(parabolas),
    goal = { lua = 2, jit = 1.5 },
  }
  harness.compare {
    name = "routes:step / inlined Euler",
    count = COUNT,
    frames = 180,
    ours = function()
      local routes = fountain()
      return function(dt) routes:step(dt) end
    end,
    baseline = inlined_euler,
    goal = { lua = 30, jit = 4 },
  }
end

-- The balls are spread out, so that the broad phase has no pairs to throw away.
local function physics_balls()
  local world = love.physics.newWorld(0, GRAVITY)
  local floor = love.physics.newBody(world, 0, GROUND)
  love.physics.newFixture(floor, love.physics.newEdgeShape(-1e4, 0, 1e6, 0))
  local shape = love.physics.newCircleShape(4)
  for i = 1, COUNT do
    local _, y, vx, vy = launch_of(i)
    local body = love.physics.newBody(world, i * 50, y, "dynamic")
    local fixture = love.physics.newFixture(body, shape)
    fixture:setRestitution(0.8)
    fixture:setGroupIndex(-1)
    body:setLinearVelocity(vx, vy)
  end
  return function(dt) world:update(dt) end
end

local function in_love()
  local data = love.data.newByteData(COUNT * 12)
  harness.compare {
    name = "routes:step and write / love.physics",
    count = COUNT,
    frames = 90,
    ours = function()
      local routes = fountain()
      return function(dt)
        routes:step(dt)
        routes:write(data)
      end
    end,
    baseline = physics_balls,
    goal = { love = 300 },
  }
end

return { plain = plain, love = in_love }
