-- Ropes, for five seconds at 60 Hz. In the open, a heavy load on a light rope is released level
-- with no drag. In a level, a rope is dragged over tiles and crates.
local harness = require "bench.harness"
local sproing = require "sproing"

local LINKS, LENGTH, LOAD, GRAVITY, FRAMES, SUBSTEPS = 32, 320.0, 100.0, 980.0, 300, 50
local sqrt = math.sqrt

-- Each maker returns a frame, and a function that gives the position of a node.

local function ours(links, load)
  return function()
    local rope = sproing.rope {
      links = links,
      length = LENGTH,
      end_mass = load,
      angle = -math.pi / 2,
      drag = 0,
    }
    return function(dt) rope:step(dt) end, function(i) return rope:node(i) end
  end
end

local function verlet()
  local link, last = LENGTH / LINKS, LINKS + 1
  local xs, ys, old_xs, old_ys, weights = {}, {}, {}, {}, {}
  for i = 1, last do
    xs[i], ys[i], old_xs[i], old_ys[i] = (i - 1) * link, 0.0, (i - 1) * link, 0.0
    weights[i] = i == 1 and 0.0 or i == last and 1 / LOAD or 1.0
  end
  local function frame(dt)
    local fall = GRAVITY * (dt / SUBSTEPS) ^ 2
    for _ = 1, SUBSTEPS do
      for i = 2, last do
        local x, y = xs[i], ys[i]
        xs[i], ys[i], old_xs[i], old_ys[i] = 2 * x - old_xs[i], 2 * y - old_ys[i] + fall, x, y
      end
      local ax, ay, a = xs[1], ys[1], weights[1]
      for i = 2, last do
        local bx, by, b = xs[i], ys[i], weights[i]
        local dx, dy = bx - ax, by - ay
        local distance = sqrt(dx * dx + dy * dy)
        local share = (distance - link) / (distance * (a + b))
        dx, dy = dx * share, dy * share
        xs[i - 1], ys[i - 1] = ax + dx * a, ay + dy * a
        ax, ay, a = bx - dx * b, by - dy * b, b
      end
      xs[last], ys[last] = ax, ay
    end
  end
  return frame, function(i) return xs[i], ys[i] end
end

local function distance_joints()
  local world, bodies, link = love.physics.newWorld(0, GRAVITY, false), {}, LENGTH / LINKS
  bodies[1] = love.physics.newBody(world, 0, 0)
  for i = 1, LINKS do
    local body = love.physics.newBody(world, i * link, 0, "dynamic")
    body:setMass(i == LINKS and LOAD or 1)
    love.physics.newDistanceJoint(bodies[i], body, (i - 1) * link, 0, i * link, 0)
    bodies[i + 1] = body
  end
  return function(dt) world:update(dt) end, function(i) return bodies[i]:getPosition() end
end

---@return number percent the most that the whole rope differs from its length
local function worst_stretch(maker)
  local frame, node = maker()
  local worst = 0
  for _ = 1, FRAMES do
    frame(1 / 60)
    local length = 0
    for i = 1, LINKS do
      local ax, ay = node(i)
      local bx, by = node(i + 1)
      length = length + sqrt((bx - ax) ^ 2 + (by - ay) ^ 2)
    end
    worst = math.max(worst, math.abs(length / LENGTH - 1))
  end
  return 100 * worst
end

local function row(name, maker, baseline, goal)
  return {
    name = name,
    count = 1,
    frames = FRAMES,
    fixed_dt = true,
    ours = maker,
    baseline = baseline,
    goal = goal,
  }
end

local function race(name, baseline, goal)
  harness.compare(row("rope:step / " .. name, ours(LINKS, LOAD), baseline, goal))
  local own, other = worst_stretch(ours(LINKS, LOAD)), worst_stretch(baseline)
  local text = ("%9.4f %%  against %9.4f %%         goal 0.01 %%"):format(own, other)
  harness.report("  its worst stretch", text, own <= 0.01)
end

local function growth(name, load)
  local few = harness.time(row(name, ours(LINKS, LOAD)))
  local times = harness.time(row(name, ours(10 * LINKS, load))) / few
  harness.report(name, ("%9.2fx the time  goal at most 15x"):format(times), times <= 15)
end

local TILE, RADIUS, PIN_Y, PIN_SPEED = 32, 2, -44, 180

---The least corners of a floor of tiles, whose top is at y = 0, and of the crates on it.
local function boxes()
  local list = harness.list(64, function(i) return { (i - 16) * TILE, 0 } end)
  for _, column in ipairs { 2, 8, 9, 15, 21, 22 } do
    list[#list + 1] = { column * TILE, -TILE }
  end
  return list
end

local function dragged()
  local level, x = sproing.terrain(), 0
  for _, box in ipairs(boxes()) do
    level:box(box[1], box[2], TILE, TILE)
  end
  local rope = sproing.rope {
    links = LINKS,
    length = LENGTH,
    y = PIN_Y,
    angle = math.pi / 2,
    radius = RADIUS,
    terrain = level,
  }
  local function frame(dt)
    x = x + PIN_SPEED * dt
    rope:move(x, PIN_Y):step(dt)
  end
  return frame, function(i) return rope:node(i) end
end

local function dragged_circles()
  local physics, link = love.physics, LENGTH / LINKS
  local world = physics.newWorld(0, GRAVITY, false)
  local ground = physics.newBody(world, 0, 0)
  for _, box in ipairs(boxes()) do
    local shape = physics.newRectangleShape(box[1] + TILE / 2, box[2] + TILE / 2, TILE, TILE)
    physics.newFixture(ground, shape):setFriction(0.5)
  end
  local bodies = { physics.newBody(world, 0, PIN_Y, "kinematic") }
  bodies[1]:setLinearVelocity(PIN_SPEED, 0)
  for i = 1, LINKS do
    local body = physics.newBody(world, -i * link, PIN_Y, "dynamic")
    -- Circles that touch each other leave no gap for a crate's corner to catch in.
    local fixture = physics.newFixture(body, physics.newCircleShape(link / 2))
    fixture:setFriction(0.5)
    fixture:setGroupIndex(-1)
    body:setFixedRotation(true)
    body:setLinearDamping(0.5)
    physics.newDistanceJoint(bodies[i], body, (1 - i) * link, PIN_Y, -i * link, PIN_Y)
    bodies[i + 1] = body
  end
  return function(dt) world:update(dt) end, function(i) return bodies[i]:getPosition() end
end

---Each frame's time is its best in several replays, so that noise does not count.
local function worst_frame()
  -- The clock counts microseconds, so each frame is timed on many ropes.
  local ROPES, REPLAYS, LANDED = 8, 5, 20
  local best = harness.list(FRAMES, function() return math.huge end)
  for _ = 1, REPLAYS do
    local frames = harness.list(ROPES, function() return (dragged()) end)
    for i = 1, FRAMES do
      local start = os.clock()
      for _, frame in ipairs(frames) do
        frame(1 / 60)
      end
      best[i] = math.min(best[i], os.clock() - start)
    end
  end
  local in_contact = harness.list(FRAMES - LANDED, function(i) return best[LANDED + i] end)
  table.sort(best)
  table.sort(in_contact)
  local times = best[FRAMES] / in_contact[#in_contact / 2]
  local text = ("%9.2fx the median  goal at most 50x"):format(times)
  harness.report("  its worst frame", text, times <= 50)
end

local function plain()
  race("Verlet, 50 substeps", verlet, { lua = 150, jit = 16 })
  -- Ten times the links weigh ten times as much: under the same load, they crack like a whip.
  growth("rope:step, 10x the links and the load", 10 * LOAD)
  growth("rope:step, 10x the links, the same load", LOAD)
  harness.compare(row("rope:step, dragged over crates", dragged))
  worst_frame()
end

local function in_love()
  race("love.physics", distance_joints, { love = 1 })
  harness.compare(row("rope:step, dragged / love.physics", dragged, dragged_circles, { love = 4 }))
  local own, other = worst_stretch(dragged), worst_stretch(dragged_circles)
  harness.report("  its worst stretch", ("%9.4f %%  against %9.4f %%"):format(own, other))
  worst_frame()
end

return { plain = plain, love = in_love }
