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
      local p = pendulum { length = 100 }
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
      local p = pendulum { length = 100, gravity = 500, angle = 1, velocity = -2, up = "+y" }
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
      refuses("'up' differs", function() pendulum({ length = 1 }):release { up = "+y" } end)
    end)
  end)
end

describe("an undamped pendulum", function()
  it("keeps an amplitude of 170 degrees to a hundredth for an hour", function()
    local random = support.random(7)
    for _, hertz in ipairs { 15, 60 } do
      local p = run(sproing.pendulum { length = 100, angle = math.rad(170) }, 3600, hertz, random)
      near(170, math.deg(math.acos(math.cos(p:angle()) - p:velocity() ^ 2 / (2 * 9.8))), 0.01)
    end
  end)
end)
