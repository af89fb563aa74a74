-- Routes among shapes that move, against closed forms.
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

local function ball(terrain, options)
  return sproing.route(merge({ terrain = terrain, up = "+y", gravity = 1000, radius = 5 }, options))
end

---Puts the shape at `pose(t)` on each frame. Returns how many impacts the route had.
local function play(terrain, id, route, seconds, hertz, pose)
  local impacts = 0
  for frame = 1, math.floor(seconds * hertz + 0.5) do
    terrain:move(id, pose(frame / hertz)):step(1 / hertz)
    route:step(1 / hertz)
    local first, last = route:impacts()
    impacts = impacts + last - first + 1
  end
  return impacts
end

local function platform()
  local terrain = sproing.terrain()
  return terrain, terrain:box(-1000, -10, 2000, 10)
end

describe("a moving wall", function()
  it("strikes with its own velocity, at the exact time, however fast", function()
    for _, speed in ipairs { 100, 1e4, 1e9 } do
      for _, radius in ipairs { 0, 5 } do
        local terrain = sproing.terrain()
        local wall = terrain:line({ 0, -50, 0, 50 }, { x = -37 })
        local r = ball(terrain, { gravity = 0, radius = radius, vy = 10 })
        assert.equal(1, play(terrain, wall, r, 1, 30, function(t) return speed * t - 37, 0 end))
        near({ (37 - radius) / speed, speed }, { r:impact(1), (select(2, r:impact(1))) }, 1e-9)
        near({ 1.5, 8 }, { r:velocity() / speed, (select(2, r:velocity())) })
      end
    end
  end)

  it("is met the same if the route takes the step in parts, or is pushed within it", function()
    local terrain = sproing.terrain()
    local wall = terrain:box(-30, -50, 10, 100)
    local r = ball(terrain, { gravity = 0, friction = 0 })
    terrain:move(wall, 0, -50):step(0.3)
    r:impulse(0, 10)
    for _ = 1, 3 do
      r:step(0.1)
    end
    near({ 0.15 * 150, 3 }, { r:position() })
  end)

  it("stands still for a question, and once its step is over", function()
    local terrain = sproing.terrain()
    local wall = terrain:box(200, -50, 10, 100)
    local r = ball(terrain, { gravity = 0, vx = 100 })
    terrain:move(wall, 105, -50):step(0.1)
    near({ 1, 100, 100, 0 }, { r:impact(1) })
    near({ 50, 0 }, { r:step(2) })
  end)

  it("pushes a ball along the floor, in a few impacts", function()
    for _, options in ipairs { {}, { slide_friction = math.huge }, { up = "+z", y = 20 } } do
      local terrain = platform()
      local wall = terrain:box(-30, 0, 10, 50)
      local r = ball(terrain, merge({ y = 5 }, options))
      assert(play(terrain, wall, r, 2, 60, function(t) return 100 * t - 30, 0 end) < 12)
      near({ 185, 100, 2 }, { r:position(), r:velocity(), (r:time()) }, 1e-6)
    end
  end)

  it("that jumps strikes nothing, and what it lands on is pushed out", function()
    local terrain = sproing.terrain()
    local wall = terrain:box(-99, -50, 10, 100)
    local r = ball(terrain, { gravity = 0 })
    terrain:move(wall, 99, -50):teleport(wall, -8, -50):step(1)
    near({ 7, 0 }, { r:step(1) })
    assert.equal(0, r:impact_count())
  end)
end)

describe("a lift", function()
  it("carries a crate up, down and round, with no impact and no creep", function()
    for _, hertz in ipairs { 15, 60, 240 } do
      local terrain, lift = platform()
      local r = ball(terrain, { y = 5 })
      local function pose(t)
        return -1000 + 50 * (1 - math.cos(2 * t)), -10 + 60 * (1 - math.cos(3 * t))
      end
      assert.equal(0, play(terrain, lift, r, 4, hertz, pose))
      local x, y = pose(4)
      near({ x + 1000, y + 15 }, { r:position() }, 1e-6)
      assert.is_false(r:resting())
    end
  end)

  it("lets a crate slip once it speeds up by more than friction times the weight", function()
    -- Rising at 200 px/s^2, friction holds up to 0.5 * 1200.
    for sideways, expected in pairs { [590] = 590, [610] = 600, [900] = 600 } do
      local terrain, lift = platform()
      local r = ball(terrain, { y = 5 })
      play(
        terrain,
        lift,
        r,
        1,
        240,
        function(t) return sideways * t * t / 2 - 1000, 100 * t * t - 10 end
      )
      near({ expected / 2, 105 }, { r:position() }, sideways == expected and 1e-6 or 1.5)
    end
  end)

  it("that starts at once leaves a crate v^2 / 2 mu g behind", function()
    for _, hertz in ipairs { 20, 144 } do
      local terrain, lift = platform()
      local r = ball(terrain, { y = 5 })
      play(terrain, lift, r, 1, hertz, function(t) return 100 * t - 1000, -10 end)
      near({ 90, 5 }, { r:position() }, 1e-7)
    end
  end)

  it("throws a crate when it stops, and leaves it when it drops", function()
    local terrain, lift = platform()
    local r = ball(terrain, { y = 5 })
    play(terrain, lift, r, 1.2, 60, function(t) return -1000, 200 * math.min(t, 1) - 10 end)
    near({ 0, 205 + 20 }, { r:position() }, 1e-6)
    terrain, lift = platform()
    r = ball(terrain, { y = 5 })
    play(terrain, lift, r, 0.2, 60, function(t) return -1000, -200 * t - 10 end)
    near({ 0, 5 - 20 }, { r:position() }, 1e-6)
  end)

  it("of several tiles is one surface", function()
    local terrain = sproing.terrain()
    for i = 1, 40 do
      terrain:box(i * 10.1, -10, 10.1, 10)
    end
    local r = ball(terrain, { x = 50, y = 5, vx = 500 })
    for frame = 1, 60 do
      for i = 1, 40 do
        terrain:move(i, i * 10.1 + 100 * frame / 60, -10)
      end
      terrain:step(1 / 60)
      r:step(1 / 60)
      assert.same({ 1, 0 }, { r:impacts() })
    end
    near({ 50 + 100 + 160, 5 }, { r:position() }, 1e-6)
  end)

  it("that is removed drops its load", function()
    local terrain, lift = platform()
    local r = ball(terrain, { y = 5 })
    play(terrain, lift, r, 1, 60, function(t) return -1000, 50 * t - 10 end)
    terrain:remove(lift)
    near({ 0, 55 + 50 - 500 }, { r:step(1) }, 1e-6)
  end)

  it("keeps a crate that is launched again from its own state", function()
    local terrain, lift = platform()
    local r = ball(terrain, { y = 5 })
    for frame = 1, 60 do
      terrain:move(lift, -1000, -10 - 100 * (frame / 60) ^ 2):step(1 / 60)
      local x, y = r:step(1 / 60)
      assert.same({ 1, 0 }, { r:impacts() })
      r:launch(x, y, r:velocity())
    end
    near({ 0, -95 }, { r:position() }, 1e-6)
  end)
end)

describe("a shape that turns", function()
  it("strikes with the speed of the point that touches", function()
    local terrain = sproing.terrain()
    local blade = terrain:line { 0, 0, 100, 0 }
    local r = ball(terrain, { gravity = 0, radius = 0, x = 0, y = 50, restitution = 1 })
    play(
      terrain,
      blade,
      r,
      1,
      60,
      function(t) return 0, 0, (2 * t) % (2 * math.pi) - 2 * math.pi end
    )
    near({ math.pi / 4, 100, 0, 50 }, { r:impact(1) }, 1e-3)
    near({ -200, 0 }, { r:velocity() }, 0.1)
  end)

  it("holds a crate until its slope is that of the friction", function()
    local terrain = sproing.terrain()
    local plank = terrain:line { -500, 0, 500, 0 }
    local r = ball(terrain, { y = 5 })
    local function along(t)
      local x, y = r:position()
      return x * math.cos(t / 4) + y * math.sin(t / 4)
    end
    assert.equal(0, play(terrain, plank, r, 1.8, 60, function(t) return 0, 0, t / 4 end))
    near(0, along(1.8), 0.05)
    play(terrain, plank, r, 1, 60, function(t) return 0, 0, (1.8 + t) / 4 end)
    -- From tan(angle) = 0.5 on, it slides down in a frame that turns at 1/4 rad/s.
    local way, speed, h = 0, 0, 1e-4
    for t = 4 * math.atan(0.5), 2.8, h do
      local grip = 0.5 * (1000 * math.cos(t / 4) - speed / 2)
      speed = speed + h * (1000 * math.sin(t / 4) + way / 16 - grip)
      way = way + h * speed
    end
    near(-way, along(2.8), 0.3)
  end)
end)

describe("a ball that has no room", function()
  it("is pushed out of a press, and not through the floor", function()
    for _, restitution in ipairs { 0, 0.5, 1 } do
      local terrain = sproing.terrain()
      terrain:line { -900, 0, 900, 0 }
      local press = terrain:box(-40, 30, 100, 200)
      local r = ball(terrain, { y = 5, vy = 100, restitution = restitution })
      play(terrain, press, r, 1, 60, function(t) return -40, 30 - 30 * t end)
      near({ 1, 5 }, { r:time(), (select(2, r:position())) }, 0.5)
      assert(r:position() < -45 and r:position() > -60)
    end
  end)

  it("leaves a wide press by its side, though the far side of the floor is nearer", function()
    local terrain = sproing.terrain()
    terrain:line { -900, 0, 900, 0 }
    local press = terrain:box(-100, 30, 300, 400)
    local r = ball(terrain, { y = 5 })
    play(terrain, press, r, 1, 60, function(t) return -100, 30 - 30 * t end)
    near({ -110, 5 }, { r:position() }, 5)
  end)

  it("between two bumpers loses time, not the game", function()
    for _, gap in ipairs { 0, 1e-9, 1e-3 } do
      local terrain = sproing.terrain()
      terrain:box(-15, -99, 10, 198, { min_rebound = 500 })
      terrain:box(5 + gap, -99, 10, 198, { min_rebound = 500 })
      local r = ball(terrain, { gravity = 0, vx = 100 })
      for _ = 1, 5 do
        near({ 0, 0 }, { r:step(1 / 64) }, 2e-3)
        local first, last = r:impacts()
        assert(last - first < 2048)
      end
      assert(gap == 0 or r:time() < 5 * 2048 * gap / 500 + gap)
    end
  end)
end)

describe("a move", function()
  it("is refused for what is gone or is no number, and changes nothing", function()
    local terrain, id = platform()
    terrain:remove(terrain:circle(0, 0, 1))
    local before = terrain:save()
    refuses("no shape has the id 2", function() terrain:move(2, 0, 0) end)
    refuses("no shape has the id 9", function() terrain:teleport(9, 0, 0) end)
    refuses("'angle' must be", function() terrain:move(id, 0, 0, 0 / 0) end)
    refuses("'dt' must be", function() terrain:step(-1) end)
    assert.same(before, terrain:save())
  end)

  it("waits for a step that takes time, and keeps the angle", function()
    local terrain = sproing.terrain()
    local id = terrain:box(0, 0, 10, 2, { angle = math.pi / 2 })
    assert.equal(id, terrain:move(id, 50, 0):step(0):shape_at(-1, 9))
    assert.equal(id, terrain:step(0.1):shape_at(49, 9))
    assert.same({ nil, "no shape is there" }, { terrain:shape_at(-1, 9) })
  end)
end)
