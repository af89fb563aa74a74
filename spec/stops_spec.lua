local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run, merge = support.near, support.refuses, support.run, support.merge

local FLING = { stiffness = 0, damping = 4, min = 0, max = 100 }

---The manual's law in small steps of the midpoint rule. The target glides from `from` to `to`.
local function integrate(o, from, to, seconds)
  local x, v, count = o.value, o.velocity, 20000
  local h, w = seconds / count, o.overscroll and 2 * math.pi / o.overscroll
  local function force(at, speed, target)
    local inside = math.max(o.min, math.min(o.max, at))
    local pull = -o.stiffness * (inside - target)
    if w and at ~= inside then return pull - w * w * (at - inside) - 2 * w * speed end
    return pull - o.damping * speed
  end
  for i = 1, count do
    local target = from + (to - from) * (i - 0.5) / count
    local half = v + h / 2 * force(x, v, target)
    x, v = x + h * half, v + h * force(x + h / 2 * v, half, target)
    if not w and (x < o.min or x > o.max) then
      x, v = math.max(o.min, math.min(o.max, x)), 0
    end
  end
  return x
end

local function random_options(random, i)
  return {
    value = random(-1, 1),
    velocity = random(-40, 40),
    target = i % 5 == 0 and 1 or random(-1, 1),
    min = -1,
    max = 1,
    stiffness = i % 4 == 0 and 0 or random(5, 200),
    damping = i % 7 == 0 and 0 or 10 ^ random(-0.5, 1.5),
    overscroll = i % 3 == 0 and random(0.2, 0.6) or nil,
    precision = 0,
  }
end

for form, spring in pairs(support.forms "spring") do
  describe("a spring with bounds, as " .. form, function()
    it("loses its velocity at the exact time that it meets a stop", function()
      -- sin t meets 1/2 at pi/6, and swings back from there.
      local s = spring { velocity = 1, max = 0.5, stiffness = 1, damping = 0 }
      s:step(1)
      near(
        { 0.5 * math.cos(1 - math.pi / 6), -0.5 * math.sin(1 - math.pi / 6) },
        { s:value(), s:velocity() },
        1e-12
      )
      s:step(1e5)
      near(0.5 * math.cos(1e5 + 1 - math.pi / 6), s:value(), 1e-9)
    end)

    it("agrees with small steps, at any frame rate, behind a gliding target too", function()
      local random = support.random(3)
      for i = 1, 42 do
        local options = random_options(random, i)
        local to = i % 2 == 0 and options.target or random(-1, 1)
        local values = {}
        for _, frames in ipairs { 1, 7, 240 } do
          local s = spring(options)
          for frame = 1, frames do
            s:follow(options.target + (to - options.target) * frame / frames)
            s:step(1 / frames)
            assert(options.overscroll or math.abs(s:value()) <= 1)
          end
          values[#values + 1] = s:value()
        end
        near({ values[1], values[1] }, { values[2], values[3] })
        near(integrate(options, options.target, to, 1), values[1], 5e-3)
      end
    end)

    it("forecasts where and when it settles", function()
      local random = support.random(4)
      for i = 1, 60 do
        local options = merge(random_options(random, i), { damping = random(1, 20) })
        local s, tolerance = spring(options), 10 ^ random(-3, -0.5)
        local settled, destination = s:settle_time(tolerance), s:destination()
        near(destination, s:at(1e4))
        if settled > 0 then near(tolerance, math.abs(s:at(settled) - destination)) end
        for t = 0.001, 2, 0.03 do
          assert(math.abs(s:at(settled + t) - destination) <= tolerance)
        end
      end
    end)

    it("hides nothing beyond a stop", function()
      local s = spring(merge(FLING, { value = 900, max = 100.1, target = 0.3 }))
      assert.equal(100.1, s:value())
      s:set_velocity(4000)
      s:step(10)
      assert.same({ 100.1, 0, true }, { s:value(), s:velocity(), s:resting() })
      s:set_velocity(-300)
      near(25.1, run(s, 10, 60):value())
      s:nudge(-50)
      s:nudge(5)
      near(5, s:value())
      s:set_value(-7)
      assert.equal(0, s:value())
    end)

    it("glides into new bounds, or is clamped if nothing pulls it", function()
      local s = spring { value = 10, stiffness = 100, damping = 20 }
      s:set_max(4)
      s:nudge(1)
      assert.same({ 10, 4, false }, { s:value(), s:target(), s:resting() })
      near(4 + 6 * 2 * math.exp(-1), run(s, 0.1, 60):value())
      s:tune { stiffness = 0, damping = 1 }
      assert.equal(4, s:value())
      s:set_max(math.huge)
      s:set_min(6)
      assert.equal(6, s:value())
      refuses("'min' is above 'max'", function() s:set_max(5) end)
      refuses("'wrap' cannot go with 'min'", function() spring({ wrap = 1 }):set_min(0) end)
    end)

    it("is pulled back from past a bound by its overscroll", function()
      local s = spring(merge(FLING, { value = 130, overscroll = 2 * math.pi / 10 }))
      assert.same({ 130, false, 100 }, { s:value(), s:resting(), s:destination() })
      near(100 + 30 * 2 * math.exp(-1), run(s, 0.1, 60):value())
      assert.same({ 100, true }, { run(s, 5, 60):value(), s:resting() })
      refuses("cannot go with 'overscroll'", function() spring { wrap = 1, overscroll = 1 } end)
    end)

    it("snaps a fling to its destination", function()
      for velocity, expected in pairs { [200] = 60, [900] = 100, [0] = 10 } do
        local s = spring(merge(FLING, { value = 10, velocity = velocity }))
        s:snap()
        assert.same({ expected, true }, { s:value(), s:resting() })
      end
    end)
  end)
end

describe("a stop", function()
  it("gives the same bits in a batch as alone", function()
    local random, batch, singles = support.random(6), sproing.springs(43), {}
    for i = 1, 43 do
      local options = i % 6 == 1 and { velocity = 3 } or random_options(random, i)
      singles[i] = sproing.spring(options)
      batch:set(i, options)
    end
    for _ = 1, 30 do
      local dt = random(0, 0.1)
      batch:step(dt)
      for i, value in ipairs(batch:read()) do
        assert.equal(singles[i]:step(dt), value)
      end
    end
  end)

  for form, chain in pairs(support.forms "chain") do
    it("is what max_bend is to a chain, as " .. form, function()
      for _, hertz in ipairs { 1, 240 } do
        local c =
          chain { count = 5, spacing = 1, max_bend = 2, velocity = 1, stiffness = 1, damping = 0 }
        near(0.5 * math.cos(1 - math.pi / 6), run(c, 1, hertz):angle())
        c:set_angle(-9)
        assert.equal(-0.5, c:angle())
      end
    end)
  end

  it("hid motion in format 1, which loads as it was shown", function()
    for _, case in ipairs {
      { sproing.spring { max = 1 }, "offset", "value" },
      { sproing.chain { count = 2, spacing = 1, max_bend = 1 }, "angle", "angle" },
    } do
      for velocity, kept in pairs { [5] = 0, [-5] = -5 } do
        local saved = case[1]:save()
        saved.version, saved.state[case[2]], saved.state.velocity = 1, { 3 }, { velocity }
        local loaded = sproing.load(saved)
        assert.same({ 1, kept }, { loaded[case[3]](loaded), loaded:velocity() })
      end
    end
  end)
end)
