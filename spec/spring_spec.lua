local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

for form, spring in pairs(support.forms "spring") do
  local function released(stiffness, damping, more)
    return spring(merge({ value = 1, target = 0, stiffness = stiffness, damping = damping }, more))
  end

  describe("a spring as " .. form, function()
    it("matches the matrix exponential, however time is cut", function()
      local random = support.random(1)
      for _, case in ipairs(require "spec.cases.spring") do
        local omega = math.sqrt(case.options.stiffness)
        local amplitude = math.sqrt(case.options.value ^ 2 + (case.options.velocity / omega) ^ 2)
        for _, steps in ipairs { 0.1, 7, 300 } do
          local s = support.run(spring(case.options), case.t, steps / case.t, random)
          near(case.value, s:value(), 1e-9 * amplitude)
          near(case.velocity, s:velocity(), 1e-9 * amplitude * omega)
        end
      end
    end)

    it(
      "survives a long frame",
      function() near(-0.02335958, support.run(released(100, 10), 0.25, 1):value(), 1e-8) end
    )

    it("goes at one speed at any frame rate", function()
      near(0.65970015, support.run(released(100, 10), 0.1, 1):value(), 1e-8)
      near(0.65970015, support.run(released(100, 10), 0.1, 1000):value(), 1e-8)
    end)

    it("has no special case at critical damping", function()
      for _, damping in ipairs { 20, 20 * (1 + 1e-12), 20 * (1 - 1e-12) } do
        near(0.73575888, support.run(released(100, damping), 0.1, 1):value(), 1e-8)
      end
    end)

    it(
      "coasts without stiffness or damping",
      function() near(6, support.run(released(0, 0, { velocity = 5 }), 1, 1):value()) end
    )

    it("keeps its velocity when the target is set again", function()
      local s = spring { target = 100, stiffness = 100, damping = 20 }
      s:step(0.1)
      s:set_target(100)
      s:step(0.1)
      near(59.39942, s:value(), 1e-5)
    end)

    it("refuses NaN and stays as it was", function()
      local s = released(100, 10)
      refuses("'target' must be a number", function() s:set_target(0 / 0) end)
      assert.same({ 1, 0, 0 }, { s:value(), s:velocity(), s:target() })
    end)

    it("writes one of value, velocity and target, and keeps the others exactly", function()
      local s = spring { value = 0.1, velocity = 0.7, target = 100 }
      assert.same({ 0.1, 0.7, 100 }, { s:value(), s:velocity(), s:target() })
      s:set_target(1e15)
      s:set_target(-3.3)
      assert.same({ 0.1, 0.7, -3.3 }, { s:value(), s:velocity(), s:target() })
      s:set_value(1e-7)
      s:set_velocity(2)
      s:impulse(0.5)
      assert.same({ 1e-7, 2.5, -3.3 }, { s:value(), s:velocity(), s:target() })
    end)

    it("comes to rest exactly on a target of any size", function()
      for _, target in ipairs { 0.1, -7, 1e15 } do
        local s = support.run(spring { target = target, bounce = 0.5 }, 10, 60)
        assert.same({ target, 0, true }, { s:value(), s:velocity(), s:resting() })
      end
    end)

    it("rests once it is within its precision", function()
      -- From rest at critical damping, offset = (1 + u) e^-u and velocity / omega = -u e^-u.
      local function size(u) return math.sqrt((1 + u) ^ 2 + u ^ 2) * math.exp(-u) end
      local s = support.run(released(1, 2, { precision = size(5) }), 4.99, 1)
      assert.is_false(s:resting())
      assert.is_true(support.run(s, 0.02, 1):resting())
    end)

    it("reaches rest with a precision of 0, before its numbers are subnormal", function()
      local s = support.run(released(100, 20, { precision = 0 }), 10, 1)
      near(101 * math.exp(-100), s:value(), 1e-52)
      assert.is_true(support.run(s, 20, 1):resting())
    end)

    it("does not move in a step of 0", function()
      local s = released(100, 10, { value = 1e-9 })
      s:step(0)
      assert.same({ 1e-9, false }, { s:value(), s:resting() })
    end)

    it("keeps its energy without damping, even over 1e15 seconds", function()
      local s = released(4, 0)
      s:step(1e15)
      near(1, s:value() ^ 2 + s:velocity() ^ 2 / 4)
    end)

    it("moves each component as a spring of its own", function()
      local s = spring { value = { 1, 2, -3, 0 }, target = 0, stiffness = 100, damping = 10 }
      s:step(0.1)
      local share = 0.65970015
      near({ share, 2 * share, -3 * share, 0 }, { s:value() }, 1e-7)
      refuses("'target[4]' must be a number", function() s:set_target(1, 2, 3) end)
      refuses("too many arguments", function() s:set_target(1, 2, 3, 4, 5) end)
    end)
  end)
end

describe("a single spring", function()
  it("returns its value from step, and itself from setters", function()
    local s = sproing.spring { value = { 1, 2 }, target = { 3, 4 } }
    assert.same({ s:step(0.1) }, { s:value() })
    assert.equal(s, s:set_value(0, 0):set_velocity(0, 0):set_target(1, 1):impulse(1, 1):tune {})
  end)

  it("refuses lists that differ in length or are no lists", function()
    refuses(
      "'value' has 2 numbers but 'target' has 3",
      function() sproing.spring { value = { 1, 2 }, target = { 1, 2, 3 } } end
    )
    for _, value in ipairs { {}, { 1, 2, 3, 4, 5 }, { x = 1 }, { 1, 2, z = 3 } } do
      refuses(
        "'value' must be a list of one to four",
        function() sproing.spring { value = value } end
      )
    end
  end)
end)
