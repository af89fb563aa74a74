local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

local FRAMES = {
  { up = "-y", width = 2, axis = 2, sign = -1 },
  { up = "+y", width = 2, axis = 2, sign = 1 },
  { up = "+z", width = 3, axis = 3, sign = 1 },
  { up = "+y", width = 3, axis = 2, sign = 1 },
}

local function random_shot(random, i)
  local frame = FRAMES[i % 4 + 1]
  local shot =
    { from = {}, to = {}, target_velocity = {}, up = frame.up, gravity = random(100, 2000) }
  for a = 1, frame.width do
    shot.from[a] = random(-300, 300)
    shot.to[a] = i % 7 == 0 and a ~= frame.axis and shot.from[a] or random(-300, 300)
    shot.target_velocity[a] = i % 3 == 0 and 0 or random(-300, 300)
  end
  return shot, frame
end

---The upward and level speeds of the one throw that arrives at time t.
local function speeds_at(shot, frame, t)
  local up, level = 0, 0
  for a = 1, frame.width do
    local speed = shot.target_velocity[a] + (shot.to[a] - shot.from[a]) / t
    if a == frame.axis then
      up = frame.sign * speed + shot.gravity * t / 2
    else
      level = level + speed ^ 2
    end
  end
  return up, math.sqrt(level)
end

---Flies the answer as a route, and returns its time.
local function fly(shot, frame)
  local answer = { sproing.aim(shot) }
  if not answer[1] then return assert.is_string(answer[2]) and nil end
  local t, from = table.remove(answer), shot.from
  assert(t > 0 and #answer == frame.width)
  local route = sproing.route {
    x = from[1],
    y = from[2],
    z = from[3],
    vx = answer[1],
    vy = answer[2],
    vz = answer[3],
    gravity = shot.gravity,
    up = shot.up,
    ground = false,
  }
  local met = {}
  for a = 1, frame.width do
    met[a] = shot.to[a] + t * shot.target_velocity[a]
  end
  near(met, { route:at(t) }, 1e-6)
  return t
end

---Checks the earliest and the latest answer against a scan of the function that is 0 at them.
local function check_roots(shot, frame, miss)
  local low, high = fly(shot, frame), fly(merge(shot, { high = true }), frame)
  if low then near({ 0, 0 }, { miss(low), miss(high) }, 1e-6) end
  local t, before = 1e-3, miss(1e-3)
  while t < 100 do
    local now = miss(t * 1.05)
    if before * now < 0 then assert(low and low <= t * 1.05 and high >= t) end
    t, before = t * 1.05, now
  end
  return low and 1 or 0
end

describe("aim", function()
  local random = support.random(9)

  it("arrives at the given time", function()
    for i = 1, 200 do
      local shot, frame = random_shot(random, i)
      shot.time = random(0.01, 9)
      assert.equal(shot.time, fly(shot, frame))
    end
  end)

  it("tops out at the given apex, and arrives falling", function()
    local found = 0
    for i = 1, 400 do
      local shot, frame = random_shot(random, i)
      shot.apex = random(0, 300)
      local t = fly(shot, frame)
      assert(t or frame.sign * shot.target_velocity[frame.axis] > 0)
      if t then
        local up = speeds_at(shot, frame, t)
        local rise = math.max(0, frame.sign * (shot.to[frame.axis] - shot.from[frame.axis]))
        near(rise + shot.apex, up ^ 2 / (2 * shot.gravity), 1e-6)
        assert(up <= shot.gravity * t)
        found = found + 1
      end
    end
    assert(found > 300)
  end)

  it("finds the earliest and the latest throw at a speed", function()
    local found = 0
    for i = 1, 600 do
      local shot, frame = random_shot(random, i)
      shot.speed = random(50, 1200)
      found = found
        + check_roots(shot, frame, function(t)
          local up, level = speeds_at(shot, frame, t)
          return math.sqrt(up ^ 2 + level ^ 2) - shot.speed
        end)
    end
    assert(found > 200 and found < 600)
  end)

  it("finds the earliest and the latest throw at an angle", function()
    local found = 0
    for i = 1, 600 do
      local shot, frame = random_shot(random, i % 21 == 0 and 1 or i)
      shot.angle = i % 5 == 0 and 0 or random(-1.5, 1.5)
      found = found
        + check_roots(shot, frame, function(t)
          local up, level = speeds_at(shot, frame, t)
          return up * math.cos(shot.angle) - level * math.sin(shot.angle)
        end)
    end
    assert(found > 200 and found < 600)
  end)

  local function aim(to, way)
    return sproing.aim(merge({ from = { 0, 0 }, to = to, gravity = 10, up = "+y" }, way))
  end

  it("reaches the very end of its range, and no further", function()
    near({ 50 ^ 0.5, 50 ^ 0.5, 2 ^ 0.5 }, { aim({ 10, 0 }, { speed = 10 }) }, 1e-7)
    assert.same(
      { nil, "the target is out of range at that speed" },
      { aim({ 11, 0 }, { speed = 10 }) }
    )
  end)

  it("throws straight up and down", function()
    near({ 0, 10, 1 }, { aim({ 0, 5 }, { angle = math.pi / 2 }) })
    near({ 0, 0, 1 }, { aim({ 0, -5 }, { angle = -math.pi / 2 }) })
    near({ 0, 10, 1 }, { aim({ 0, 5 }, { apex = 0 }) })
    near({ 0, 10, 2 }, { aim({ 0, 0 }, { speed = 10 }) })
    near({ 0, 12.5, 2 }, { aim({ 6, 5 }, { angle = math.pi / 2, target_velocity = { -3, 0 } }) })
    assert.is_nil(aim({ 1, 5 }, { angle = math.pi / 2 }))
    assert.is_nil(aim({ 0, 5 }, { angle = 1 }))
    assert.is_nil(aim({ 1, 0 }, { apex = 0 }))
  end)

  it(
    "goes straight without gravity",
    function() near({ 6, 8, 0.5 }, { aim({ 3, 4 }, { speed = 10, gravity = 0 }) }) end
  )

  it("names what is missing or contradicts", function()
    refuses("one of 'time', 'apex'", function() aim({ 1, 1 }, {}) end)
    refuses("'time' cannot go with 'speed'", function() aim({ 1, 1 }, { time = 1, speed = 1 }) end)
    refuses("'high' cannot go with 'apex'", function() aim({ 1, 1 }, { apex = 1, high = true }) end)
    refuses("'to' must have 2 numbers", function() aim({ 1, 1, 1 }, { time = 1 }) end)
    refuses("'angle' must be in radians", function() aim({ 1, 1 }, { angle = 45 }) end)
  end)
end)

describe("toss", function()
  it("comes to rest where it is told, by apex or by time", function()
    local random = support.random(10)
    for i = 1, 600 do
      local height = i % 5 == 0 and 0 or random(0, 60)
      local options = {
        x = random(-99, 99),
        restitution = i % 11 == 0 and 0 or random(0, 0.95),
        friction = i % 13 == 0 and 1 or random(),
        slide_friction = i % 4 == 0 and math.huge or random(0.05, 2),
        min_hop = 10 ^ random(-3, -1),
      }
      local x, y = random(-500, 500), random(-500, 500)
      local spatial = i % 2 == 0
      options = merge(
        options,
        spatial and { z = height, to = { x, y } } or { y = 400 - height, ground = 400, to = x }
      )
      local dropped = sproing.toss(merge(options, { apex = 1e-9 }))
      options.apex = i % 3 == 0 and random(1, 200) or nil
      options.time = not options.apex and dropped:impact(dropped:impact_count()) + random(0.01, 4)
        or nil
      local route = sproing.toss(options)
      near(
        spatial and { x, y, 0 } or { x, 400 },
        { support.run(route, route:duration() + 1, 2):position() },
        1e-6
      )
      local rise = spatial and select(3, route:velocity_at(0)) or -select(2, route:velocity_at(0))
      assert(rise >= 0)
      if options.apex then near(options.apex, rise ^ 2 / (2 * 980), 1e-6) end
      if options.time then
        near(options.time, route:impact(route:impact_count()), options.min_hop)
      end
    end
  end)

  it("gives a reason when no throw will do", function()
    for reason, options in pairs {
      ["even dropped"] = { y = 1000, time = 0.1 },
      ["restitution of 1"] = { apex = 1, restitution = 1 },
      ["without slide_friction"] = { apex = 1, slide_friction = 0 },
      ["without gravity"] = { apex = 1, gravity = 0 },
      ["no speed"] = { apex = 0, slide_friction = math.huge },
    } do
      local route, why = sproing.toss(merge({ up = "+y", to = 5 }, options))
      assert(route == nil and why:find(reason, 1, true), why)
    end
  end)

  it("names what is missing or contradicts", function()
    refuses("needs a 'ground'", function() sproing.toss { to = 1, apex = 1 } end)
    refuses("one of 'time' and 'apex'", function() sproing.toss { to = 1, ground = 0 } end)
    refuses(
      "'to' must be the x",
      function() sproing.toss { to = { 1, 1 }, ground = 0, apex = 1 } end
    )
    refuses("'to' must be the two", function() sproing.toss { to = 1, z = 0, apex = 1 } end)
    refuses("unknown option 'vx'", function() sproing.toss { vx = 1 } end)
    refuses("not a 'terrain'", function() sproing.toss { terrain = sproing.terrain() } end)
  end)
end)
