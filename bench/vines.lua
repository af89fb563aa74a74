-- A circle goes through 200 hanging vines of 12 links in ten seconds, at 60 Hz.
local harness = require "bench.harness"
local sproing = require "sproing"

local VINES, LINKS, LENGTH, SPACING, FRAMES = 200, 12, 120, 16, 600
local SIZE, HEIGHT, START = 16, 100, -200

local function ours(speed)
  return function()
    local level, x = sproing.terrain(), START
    local runner = level:circle(x, HEIGHT, SIZE)
    local step_vines = harness.step_each(harness.list(VINES, function(i)
      local options = { x = i * SPACING, links = LINKS, length = LENGTH, terrain = level }
      return sproing.rope(options):settle()
    end))
    return function(dt)
      x = x + speed * dt
      level:move(runner, x, HEIGHT):step(dt)
      step_vines(dt)
    end
  end
end

local function hang_circles(world, ceiling, x)
  local physics, link, above = love.physics, LENGTH / LINKS, ceiling
  for i = 1, LINKS do
    local body = physics.newBody(world, x, i * link, "dynamic")
    physics.newFixture(body, physics.newCircleShape(link / 2)):setGroupIndex(-1)
    body:setFixedRotation(true)
    body:setLinearDamping(0.5)
    physics.newDistanceJoint(above, body, x, (i - 1) * link, x, i * link)
    above = body
  end
end

local function circles(speed)
  return function()
    local world = love.physics.newWorld(0, 980, true)
    local ceiling = love.physics.newBody(world, 0, 0)
    for i = 1, VINES do
      hang_circles(world, ceiling, i * SPACING)
    end
    local runner = love.physics.newBody(world, START, HEIGHT, "kinematic")
    love.physics.newFixture(runner, love.physics.newCircleShape(SIZE))
    -- Until they all sleep.
    for _ = 1, 40 do
      world:update(1 / 60)
    end
    runner:setLinearVelocity(speed, 0)
    return function(dt) world:update(dt) end
  end
end

local function rows(baseline)
  local speed = (VINES * SPACING - START) / (FRAMES / 60)
  for _, row in ipairs {
    { name = "rope:step, 200 vines", speed = speed, goal = { love = 20 } },
    { name = "rope:step, 200 vines out of reach", speed = -speed },
  } do
    harness.compare {
      name = row.name .. (baseline and " / love.physics" or ""),
      count = VINES,
      frames = FRAMES,
      fixed_dt = true,
      quick = true,
      ours = ours(row.speed),
      baseline = baseline and baseline(row.speed),
      goal = row.goal,
    }
  end
end

return { plain = rows, love = function() rows(circles) end }
