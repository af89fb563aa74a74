local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run = support.near, support.refuses, support.run

for form, spring in pairs(support.forms "spring") do
  describe("a spring in play, as " .. form, function()
    it("peaks at exactly the size of a kick, and kicks add up", function()
      for _, ratio in ipairs { 0, 0.3, 1 - 1e-13, 1, 1 + 1e-13, 2.5 } do
        local s = spring { value = 5, frequency = 1, damping_ratio = ratio, precision = 0 }
        s:kick(-0.5)
        s:kick(-1.5)
        local lowest = 5
        for t = 0, 0.3, 1e-4 do
          lowest = math.min(lowest, s:at(t))
        end
        near(3, lowest, 1e-6)
      end
      refuses("a kick needs a stiffness", function() spring({ stiffness = 0 }):kick(1) end)
    end)

    it("lags a moving target by the same distance at any frame rate", function()
      for _, hertz in ipairs { 2, 30, 60, 144, 5000 } do
        local s = spring { stiffness = 100, damping = 20 }
        for frame = 1, 4 * hertz do
          s:follow(300 * frame / hertz)
          s:step(1 / hertz)
        end
        near({ 60, 300 }, { s:target() - s:value(), s:velocity() }, 1e-7)
      end
    end)

    it("follows a ramp exactly under any damping", function()
      for _, rates in ipairs { { 100, 0 }, { 1e-6, 1 }, { 1e-3, 50 }, { 40, 900 } } do
        -- Started on the particular solution, it stays on it.
        local lag = 3 * rates[2] / rates[1]
        local s = spring {
          value = -lag,
          velocity = 3,
          target = 0,
          stiffness = rates[1],
          damping = rates[2],
        }
        s:follow(1.5)
        s:step(0.5)
        near({ 1.5 - lag, 3 }, { s:value(), s:velocity() }, 1e-9)
      end
    end)

    it("keeps a glide through a paused frame, and treats a tiny one as a jump", function()
      local s = spring { stiffness = 1, damping = 0 }
      s:follow(1)
      s:step(0)
      assert.same({ 0, false }, { s:value(), s:resting() })
      s:step(1)
      near(1 - math.sin(1), s:value())
      s:follow(1000)
      s:step(1e-300)
      near({ 1 - math.sin(1), 1 - math.cos(1) }, { s:value(), s:velocity() })
    end)

    it("snaps to its target or to a value", function()
      local s = spring { value = { 1, 2 }, target = { 3, 4 }, velocity = 9 }
      s:snap()
      assert.same({ true, 3, 4 }, { s:resting(), s:value() })
      s:snap(5, 6)
      assert.same({ true, 5, 6 }, { s:resting(), s:value() })
      refuses("2 numbers, or none", function() s:snap(1) end)
    end)

    it("looks ahead without changing", function()
      local s = spring { value = 1, target = 0, stiffness = 100, damping = 10 }
      near({ -0.02335958, 1 }, { s:at(0.25), s:value() }, 1e-8)
    end)

    it(
      "does not count the first crossing as settled",
      function()
        near(
          0.917,
          spring({ value = 100, target = 0, stiffness = 100, damping = 10 }):settle_time(0.5),
          5e-4
        )
      end
    )

    it("is at the tolerance at its settle time, and within it ever after", function()
      local random = support.random(5)
      for i = 1, 60 do
        local s = spring {
          value = random(-9, 9),
          velocity = random(-99, 99),
          target = 0,
          frequency = 1,
          damping_ratio = i % 5 == 0 and 1 or 10 ^ random(-1.5, 1),
          precision = 0,
        }
        local tolerance = 10 ^ random(-3, 0.5)
        local settled = s:settle_time(tolerance)
        if settled > 0 then near(tolerance, math.abs(s:at(settled)), 1e-9) end
        for t = 0.001, 2, 0.01 do
          assert(math.abs(s:at(settled + t)) <= tolerance)
        end
      end
    end)

    it("never settles without damping, and has settled at rest", function()
      assert.equal(math.huge, spring({ velocity = 1, bounce = 1 }):settle_time())
      assert.equal(math.huge, spring({ velocity = 1, stiffness = 0, damping = 0 }):settle_time())
      assert.equal(0, spring({}):settle_time(0))
    end)

    it("glides to its destination as a fling", function()
      local s = spring { value = 10, velocity = 900, stiffness = 0, damping = 4 }
      assert.equal(235, s:destination())
      near(235, run(s, 10, 60):value())
      assert.is_true(s:resting())
      assert.same(
        { nil, "without damping it never stops" },
        { spring({ velocity = 1, stiffness = 0 }):destination() }
      )
    end)

    it("takes the short way round", function()
      local s = spring { value = 179, wrap = 360, stiffness = 100, damping = 20 }
      s:set_target(-179)
      s:step(0.1)
      near(179.52848, s:value(), 1e-5)
      assert.same({ -179, 181, 181 }, { s:target(), s:destination(), run(s, 5, 60):value() })
      s:set_value(-900)
      assert.equal(-899, s:destination())
    end)

    it("follows a wrapped angle round and round", function()
      local s = spring { wrap = 360, stiffness = 100, damping = 20 }
      for frame = 1, 300 do
        s:follow(frame * 5 % 360)
        s:step(1 / 60)
      end
      near(1500 - 60, s:value(), 1e-7)
    end)

    it("clamps its target and its value", function()
      local s = spring { value = { 0, 0 }, min = 0, max = { 1, math.huge }, bounce = 0.8 }
      s:set_target(5, 5)
      assert.same({ 1, 5 }, { s:target() })
      local x, y = s:at(0.25)
      assert(x == 1 and y > 5)
      refuses("'min' is above 'max'", function() spring { min = 1, max = 0 } end)
      refuses("'wrap' cannot go with 'max'", function() spring { wrap = 1, max = 1 } end)
    end)
  end)
end

describe("an easing function", function()
  it("is exactly 0 and 1 at its ends, and continuous there", function()
    for _, options in ipairs {
      {},
      { bounce = 0.7 },
      { bounce = -0.9 },
      { restitution = 0 },
      { restitution = 0.9 },
    } do
      local ease = sproing.easing(options)
      assert.same({ 0, 0, 1, 1 }, { ease(-0.5), ease(0), ease(1), ease(1.5, "more") })
      near({ 0, 1 }, { ease(1e-9), ease(1 - 1e-9) }, 1e-6)
    end
  end)

  it("overshoots as a spring of that bounce does", function()
    local ease, highest = sproing.easing { bounce = 0.5 }, 0
    for p = 0, 1, 1e-3 do
      highest = math.max(highest, ease(p))
    end
    near(1 + math.exp(-math.pi * 0.5 / math.sqrt(0.75)), highest, 2e-4)
  end)

  it("drops as a ball does", function()
    near(0.25, sproing.easing { restitution = 0 }(0.5))
    -- The fall takes 1, and hops of 1, 1/2 ... 1/64 follow. The first rises by a quarter.
    near(0.75, sproing.easing { restitution = 0.5 }(1.5 / (3 - 1 / 64)))
  end)

  it("refuses a curve that never ends", function()
    refuses(
      "'bounce' must be a number above -1 and below 1",
      function() sproing.easing { bounce = 1 } end
    )
    refuses(
      "'bounce' cannot go with 'restitution'",
      function() sproing.easing { bounce = 0, restitution = 0 } end
    )
  end)
end)
