local Level = require "spec.level"
local sproing = require "sproing"
local support = require "spec.support"

-- SPROING_LEVELS=100000 makes a long campaign of this.
local LEVELS = tonumber(os.getenv "SPROING_LEVELS" or 2000)
local MAX_TIME, SAMPLES, IMPACTS = 20, 12, 12

local function one_of(random, choices) return choices[math.floor(random(1, #choices + 1))] end

local function random_shot(level, random)
  local shot = {
    terrain = level.terrain,
    max_time = MAX_TIME,
    radius = one_of(random, { 0, 0, 0.01, 3, 12 }),
    gravity = one_of(random, { 980, 980, 980, 50, 0 }),
    restitution = one_of(random, { 0, 0.3, 0.5, 0.8, 0.95, 1 }),
    friction = one_of(random, { 0, 0.2, 0.2, 1 }),
    slide_friction = one_of(random, { 0, 0.1, 0.5, 2, math.huge }),
  }
  local speed, angle = one_of(random, { 0, 100, 1e3, 1e4, 1e5 }), random(0, 2 * math.pi)
  shot.vx, shot.vy = speed * math.cos(angle), speed * math.sin(angle)
  for _ = 1, 100 do
    shot.x, shot.y = random(-120, 120), random(-120, 120)
    if level:encloses(shot.x, shot.y) and level:clearance(shot.x, shot.y) > shot.radius then
      return shot
    end
  end
end

-- Straight at a corner of the outline, where a leak would be.
local function aim_at_corner(shot, level, random)
  local i, time = 2 * math.floor(random(1, #level.outline / 2)), 10 ^ random(-2.5, 0)
  shot.vx = (level.outline[i - 1] - shot.x) / time
  shot.vy = (level.outline[i] - shot.y) / time - shot.gravity * time / 2
end

-- Random times, and some impacts with the moments just before them.
local function times_to_check(route, random)
  local times, count = { 0, route:duration() }, route:impact_count()
  for _ = 1, SAMPLES do
    table.insert(times, route:duration() * random() ^ 2)
  end
  for k = 1, count, math.max(1, math.ceil(count / IMPACTS)) do
    local t = route:impact(k)
    table.insert(times, t)
    table.insert(times, t * (1 - 1e-9))
  end
  table.sort(times)
  return times
end

local function fault_in(route, shot, level, random)
  local allowance, energy = 1e-9 * (shot.vx ^ 2 + shot.vy ^ 2 + 1e3 * shot.gravity), math.huge
  for _, t in ipairs(times_to_check(route, random)) do
    local x, y = route:at(t)
    local vx, vy = route:velocity_at(t)
    local now = (vx * vx + vy * vy) / 2 - shot.gravity * y
    if not level:encloses(x, y) then return "it leaves" end
    if level:clearance(x, y) < shot.radius - 1e-7 then return "it enters a shape" end
    if now > energy + allowance then return "it gains energy" end
    energy = now
  end
  local x, y = route:destination()
  if route:duration() > MAX_TIME then return "it does not end" end
  if x and shot.gravity > 0 and level:clearance(x, y) > shot.radius + 1e-6 then
    return "it rests in mid-air"
  end
  if not x and shot.restitution <= 0.8 and route:duration() < MAX_TIME then
    return "it runs out of pieces"
  end
end

describe("a ball in random closed levels", function()
  it("stays in, keeps out of shapes, gains no energy, and ends on something", function()
    local random, rested = support.random(4), 0
    for number = 1, LEVELS do
      local level = Level.random(random)
      local shot = random_shot(level, random)
      if shot then
        if random() < 0.3 then aim_at_corner(shot, level, random) end
        local route = sproing.route(shot)
        local fault = fault_in(route, shot, level, random)
        if fault then error(("level %d: %s"):format(number, fault)) end
        if route:destination() then rested = rested + 1 end
      end
    end
    assert.is_true(rested > LEVELS / 2)
  end)

  it("stays in when it is launched again from where it has hit something", function()
    local random = support.random(7)
    for _ = 1, LEVELS / 10 do
      local level = Level.random(random)
      local shot = random_shot(level, random)
      local route = shot and sproing.route(shot)
      if route and route:impact_count() > 0 then
        shot.x, shot.y = select(3, route:impact(math.ceil(random(0, route:impact_count()))))
        shot.vx, shot.vy = random(-1e4, 1e4), random(-1e4, 1e4)
        assert.is_nil(fault_in(route:launch(shot.x, shot.y, shot.vx, shot.vy), shot, level, random))
      end
    end
  end)

  it(
    "is pushed clear from anywhere, no further than to the nearest free place on a grid",
    function()
      local random = support.random(5)
      for _ = 1, LEVELS / 20 do
        local level = Level.random(random)
        local x, y, radius = random(-150, 150), random(-150, 150), one_of(random, { 0, 5, 20 })
        local out_x, out_y = sproing
          .route({ terrain = level.terrain, x = x, y = y, radius = radius, max_time = 0 })
          :at(0)
        assert.is_true(level:clearance(out_x, out_y) > radius - 1e-7)
        local way = 0.9 * math.sqrt((out_x - x) ^ 2 + (out_y - y) ^ 2)
        for step = 1, way > 0 and 24 or 0 do
          local angle = step * math.pi / 12
          assert(level:clearance(x + way * math.cos(angle), y + way * math.sin(angle)) <= radius)
        end
      end
    end
  )

  it("gives finite answers for shapes and shots of any size", function()
    local random = support.random(6)
    local function size()
      return one_of(random, { 1e-15, 1, 1e15, random(1, 300), 10 ^ random(-15, 15) })
    end
    local function any() return one_of(random, { 0, 1e-300, size(), size(), -size(), -size() }) end
    for _ = 1, LEVELS / 4 do
      local terrain = sproing.terrain()
      terrain:box(any(), any(), size(), size())
      terrain:circle(any(), any(), size())
      terrain:line { any(), any(), any(), any(), 3.5, any() }
      local route = sproing.route {
        terrain = terrain,
        x = any(),
        y = any(),
        vx = any(),
        vy = any(),
        gravity = size(),
        radius = math.abs(any()),
        slide_friction = size(),
        max_time = size(),
      }
      for _, t in ipairs { 0, route:duration() / 3, 1e15 } do
        local x, y = route:at(t)
        local vx, vy = route:velocity_at(t)
        assert(math.abs(x) + math.abs(y) + math.abs(vx) + math.abs(vy) < 1e50)
      end
    end
  end)
end)
