local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run, merge = support.near, support.refuses, support.run, support.merge

---Classic Runge-Kutta in small steps, as an independent reference.
local function integrate(acceleration, angle, velocity, seconds, steps)
  local h = seconds / steps
  for i = 0, steps - 1 do
    local t = i * h
    local a1 = acceleration(t, angle, velocity)
    local a2 = acceleration(t + h / 2, angle + h / 2 * velocity, velocity + h / 2 * a1)
    local a3 =
      acceleration(t + h / 2, angle + h / 2 * (velocity + h / 2 * a1), velocity + h / 2 * a2)
    local a4 = acceleration(t + h, angle + h * (velocity + h / 2 * a2), velocity + h * a3)
    angle, velocity =
      angle + h * (velocity + h / 6 * (a1 + a2 + a3)), velocity + h / 6 * (a1 + 2 * (a2 + a3) + a4)
  end
  return angle, velocity
end

for form, pendulum in pairs(support.forms "pendulum") do
  describe("a pendulum as " .. form, function()
    it("hangs its bob from the pivot", function()
      near({ 1 - 2, 5 }, { pendulum({ length = 2, x = 1, y = 5, angle = math.pi / 2 }):position() })
      near({ 2, 0 }, { pendulum({ length = 2, angle = math.pi / 2, up = "+y" }):position() })
      local p = pendulum { x = 1, y = 1, bob = { 4, -3 }, up = "+y" }
      near({ 5, 4, -3 }, { p:length(), p:position() })
    end)

    it("is a spring when it has a stiffness", function()
      local p = run(pendulum { length = 9, angle = 1, stiffness = 100, damping = 10 }, 0.25, 1)
      near(-0.02335958, p:angle(), 1e-8)
      assert.same({ 0, true }, { run(p, 5, 60):angle(), p:resting() })
    end)

    it("matches the reference under gravity at any frame rate", function()
      local random = support.random(6)
      for _, case in ipairs(require "spec.cases.pendulum") do
        for _, hertz in ipairs { 15, 37, 60, 240 } do
          near(case.angle, run(pendulum(case.options), case.t, hertz, random):angle(), 1e-4)
        end
      end
    end)

    it("combines a stiffness with gravity", function()
      local p = pendulum { length = 100, gravity = 1000, stiffness = 3, damping = 0.2, angle = 2.5 }
      local function law(_, angle, velocity)
        return -3 * angle - 10 * math.sin(angle) - 0.2 * velocity
      end
      near(integrate(law, 2.5, 0, 3, 3000), run(p, 3, 60):angle(), 1e-7)
    end)

    it("does not die down without friction", function()
      local p = pendulum { length = 100, gravity = 1000, angle = math.pi / 2 }
      near(2.34523957, p:period(), 1e-8)
      near(math.pi / 2, run(p, 20 * p:period(), 60):angle(), 1e-7)
    end)

    it("is where it began after one period, whatever drives it", function()
      for _, options in ipairs {
        { angle = 3 },
        { angle = 1, velocity = 2, stiffness = 5, damping = 0, gravity = 980 },
        { velocity = 30, stiffness = 2, damping = 0, gravity = 980 },
        { angle = 1e-7, stiffness = 2, damping = 0, gravity = 980, precision = 0 },
        { velocity = 1, frequency = 2, damping_ratio = 0 },
      } do
        local p = pendulum(merge({ length = 100 }, options))
        local angle, velocity = p:angle(), p:velocity()
        run(p, p:period(), 240)
        near({ angle, velocity }, { p:angle(), p:velocity() }, 1e-6)
      end
      local spinning = pendulum { length = 100, velocity = 7 }
      near(2 * math.pi, run(spinning, spinning:period(), 240):angle(), 1e-7)
    end)

    it("rests on the nearest whole turn", function()
      local p = run(pendulum { length = 100, velocity = 12, damping = 1 }, 40, 60)
      assert.same({ 2 * math.pi, true }, { p:angle(), p:resting() })
    end)

    it("simulates at most a second of one step", function()
      local long, short = pendulum { length = 100, angle = 1 }, pendulum { length = 100, angle = 1 }
      long:step(604800)
      short:step(1)
      assert.equal(short:angle(), long:angle())
    end)

    it("leans back to where gravity and its pivot's acceleration balance", function()
      local p = pendulum { length = 100, gravity = 1000, damping = 4 }
      for frame = 1, 2400 do
        p:move(0.5 * 1000 * (frame / 240) ^ 2, 0)
        p:step(1 / 240)
      end
      near(math.pi / 4, p:angle(), 0.01)
    end)

    it("leaves its bob behind when the pivot starts, and takes it along on a teleport", function()
      local p = pendulum { length = 100, smoothing = 0 }
      p:move(1e-4, 0)
      p:step(0)
      assert.is_false(p:resting())
      p:teleport(500, 7)
      p:step(1e-6)
      near({ 500, 107, 0, 0 }, { p:position(), select(2, p:position()), p:bob_velocity() }, 1e-3)
      near(1, p:velocity(), 1e-6)
    end)

    it("keeps its angular momentum when reeled", function()
      local p = pendulum { length = 100, gravity = 0, velocity = 1 }
      p:set_length(50)
      p:step(0.5)
      -- The integral of (100 / (100 - 100 t))^2 up to half a second is 1.
      near({ 50, 4, 1 }, { p:length(), p:velocity(), p:angle() }, 1e-5)
    end)

    it("reels under gravity alike at any frame rate", function()
      local function law(t, angle, velocity)
        return (120 * velocity - 980 * math.sin(angle)) / (200 - 60 * t)
      end
      for _, hertz in ipairs { 15, 240 } do
        local p = pendulum { length = 200, angle = 1 }
        for frame = 1, 2 * hertz do
          p:set_length(200 - 60 * frame / hertz)
          p:step(1 / hertz)
        end
        near(integrate(law, 1, 0, 2, 2000), p:angle(), 1e-4)
      end
    end)

    it("takes a push across the rod only", function()
      local p = pendulum { length = 10 }
      p:push(30, 40)
      near({ -3, 30, 0 }, { p:velocity(), p:bob_velocity() })
    end)

    it("is released into a route, with the motion of its pivot and its reel", function()
      local options = { length = 100, gravity = 500, angle = 1, velocity = -2, up = "+y" }
      local p = pendulum(merge(options, { smoothing = 0 }))
      p:move(3e-7, 4e-7)
      p:set_length(100 - 5e-7)
      local x0, y0 = p:position()
      p:step(1e-8)
      local x, y = p:position()
      local route = p:release { ground = -500 }
      near({ x, y }, { route:position() })
      near({ (x - x0) / 1e-8, (y - y0) / 1e-8 }, { route:velocity() }, 1e-4)
      near(select(2, route:velocity()) - 50, select(2, route:velocity_at(0.1)))
      local terrain = sproing.terrain()
      local floor = terrain:line { -1e4, -300, 1e4, -300 }
      assert.equal(floor, (p:release({ terrain = terrain }):surface(1)))
    end)

    it("names what is missing or contradicts", function()
      refuses("'length' or a 'bob'", function() pendulum {} end)
      refuses(
        "'bob' cannot go with 'length'",
        function() pendulum { length = 1, bob = { 1, 1 } } end
      )
      refuses("the pivot to 'bob'", function() pendulum { bob = { 0, 0 } } end)
      refuses("'integrator'", function() pendulum { length = 1, integrator = "euler" } end)
      refuses("'smoothing' must be", function() pendulum { length = 1, smoothing = -1 } end)
      refuses("'up' differs", function() pendulum({ length = 1 }):release { up = "+y" } end)
    end)
  end)
end

---The share of a sudden velocity that is felt `time` later: the filter's step response.
local function felt_share(time, smoothing)
  local t = 2 * time / smoothing
  return 1 - math.exp(-t) - 2 / math.sqrt(3) * math.exp(-t / 2) * math.sin(math.sqrt(3) / 2 * t)
end

---Up to 200 a second in a second, and on at that speed.
local function walk(t) return t < 0 and 0 or 200 * (t < 1 and t * t / 2 or t - 0.5) end

for form, pendulum in pairs(support.forms "pendulum") do
  describe("the smoothing of a pendulum as " .. form, function()
    local function pivot_of(p)
      local x, y = p:position()
      return x + p:length() * math.sin(p:angle()), y - p:length() * math.cos(p:angle())
    end

    it("follows the filter's step response, whatever the steps", function()
      for _, smoothing in ipairs { 0.06, 0.5 } do
        for _, steps in ipairs { 1, 7, 500 } do
          -- Along the rod, so that the bob has the pivot's felt velocity.
          local p = pendulum { length = 100, smoothing = smoothing }
          for i = 1, steps do
            p:move(0, 10 * i / steps)
            p:step(0.1 / steps)
          end
          p:move(0, 10 + 2 ^ -30 * 100)
          p:step(2 ^ -30)
          near({ 0, 100 * felt_share(0.1, smoothing) }, { p:bob_velocity() }, 1e-5)
          near({ p:bob_velocity() }, { p:release({ ground = 500 }):velocity() })
        end
      end
    end)

    it("feels a steady pivot 0.06 s late, and reports it where it was sent", function()
      local p, felt = pendulum { length = 100 }, 0
      for frame = 1, 120 do
        p:move(0, frame)
        p:step(1 / 60)
        near({ 0, frame }, { pivot_of(p) }, 0)
        felt = felt + select(2, p:bob_velocity()) / 60
      end
      near(120 - 60 * 0.06, felt)
    end)

    it("feels a tick, or whole pixels, as the motion that they stand for", function()
      local function law(t, angle)
        return ((t >= 0 and t < 1 and 200 or 0) * math.cos(angle) - 980 * math.sin(angle)) / 100
      end
      local function miss(place, delay, hertz, smoothing)
        local p, worst = pendulum { length = 100, smoothing = smoothing }, 0
        for frame = 1, 3 * hertz do
          p:move(place(frame / hertz), 0)
          p:step(1 / hertz)
          if frame % hertz == 0 then
            local expected = integrate(law, 0, 0, frame / hertz - delay, 3000)
            worst = math.max(worst, math.abs(p:angle() - expected))
          end
        end
        return worst
      end
      for _, hertz in ipairs { 75, 144, 240 } do
        for _, tick in ipairs { 50, 60 } do
          local function ticked(t) return walk(math.floor(t * tick + 1e-9) / tick) end
          near(0, miss(ticked, 0.06 + 0.5 / tick, hertz), 0.01)
          assert.is_true(miss(ticked, 0.5 / tick, hertz, 0) > 0.02)
        end
        near(0, miss(function(t) return math.floor(walk(t) + 0.5) end, 0.06, hertz), 0.01)
      end
    end)

    it("still feels a shake at 2 Hz", function()
      local p, rate, widest = pendulum { length = 100, damping = 4 }, 4 * math.pi, 0
      for frame = 1, 1440 do
        p:move(math.sin(rate * frame / 240), 0)
        p:step(1 / 240)
        if frame > 1200 then widest = math.max(widest, p:angle()) end
      end
      -- The amplitude of a driven, damped oscillator.
      near(1, widest * 100 * math.sqrt((9.8 - rate ^ 2) ^ 2 + (4 * rate) ^ 2) / rate ^ 2, 0.005)
    end)

    it("rests only once it has caught up", function()
      local p = pendulum { length = 100 }
      p:move(0, 50)
      assert.is_false(run(p, 0.5, 60):resting())
      assert.is_true(run(p, 1, 60):resting())
      assert.same({ 0, 0 }, { p:bob_velocity() })
    end)

    it("goes on as it was after a teleport", function()
      local p, twin = pendulum { length = 100 }, pendulum { length = 100 }
      for _, each in ipairs { p, twin } do
        each:move(8, 4)
        each:step(1 / 60)
      end
      p:teleport(512, 0)
      assert.equal(run(twin, 0.5, 60):angle(), run(p, 0.5, 60):angle())
      assert.are_not.equal(0, p:angle())
    end)
  end)
end

describe("smoothing", function()
  it("moves each member of a batch bit for bit as a single pendulum", function()
    local batch, singles, random = sproing.pendulums(19, { length = 50 }), {}, support.random(8)
    for i = 1, #batch do
      local options = { length = 50, smoothing = i > 8 and i % 4 * 0.05 or nil }
      singles[i] = sproing.pendulum(options)
      batch:set(i, options)
    end
    for frame = 1, 400 do
      local dt, i, moving = random(0.5, 2) / 60, math.ceil(random(0, #batch)), 0
      if frame < 100 then
        batch:move(i, i % 2 * frame, frame)
        singles[i]:move(i % 2 * frame, frame)
      end
      local counted = batch:step(dt)
      for j, single in ipairs(singles) do
        single:step(dt)
        moving = moving + (single:resting() and 0 or 1)
        assert(single:angle() == batch:angle(j))
        assert(select(2, single:bob_velocity()) == select(2, batch:bob_velocity(j)))
      end
      assert.equal(moving, counted)
    end
  end)

  it("is saved part way through catching up", function()
    local p = sproing.pendulum { length = 100, smoothing = 0.2 }
    run(p:move(30, 5), 0.1, 60)
    local loaded = sproing.load(p:save())
    assert.equal(run(p, 1, 60):angle(), run(loaded, 1, 60):angle())
  end)

  it("leaves a carried pendulum of format 1 with no jolt", function()
    local saved = require("spec.saved.version_1").pendulum
    local carried = { base = { 0, 0 }, next_base = { 0, 0 }, base_velocity = { 128, 0 } }
    local hanging = { angle = { 0 }, velocity = { 0 } }
    local p = sproing.load(merge(saved, { state = merge(saved.state, carried, hanging) }))
    for frame = 1, 64 do
      p:move(2 * frame, 0):step(1 / 64)
      assert.same({ 0, 128 }, { p:angle(), (p:bob_velocity()) })
    end
  end)
end)

describe("an undamped pendulum", function()
  it("keeps an amplitude of 170 degrees to a hundredth for an hour", function()
    local random = support.random(7)
    for _, hertz in ipairs { 15, 60 } do
      local p = run(sproing.pendulum { length = 100, angle = math.rad(170) }, 3600, hertz, random)
      near(170, math.deg(math.acos(math.cos(p:angle()) - p:velocity() ^ 2 / (2 * 9.8))), 0.01)
    end
  end)
end)
