-- A heavy load on a light rope, released level with no drag, for five seconds at 60 Hz.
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

local function plain()
  race("Verlet, 50 substeps", verlet, { lua = 30, jit = 5 })
  -- Ten times the links weigh ten times as much: under the same load, they crack like a whip.
  growth("rope:step, 10x the links and the load", 10 * LOAD)
  growth("rope:step, 10x the links, the same load", LOAD)
end

local function in_love() race("love.physics", distance_joints, { love = 1 }) end

return { plain = plain, love = in_love }
