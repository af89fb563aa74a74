local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

local TURN = 2 * math.pi

local function response(tuning, t)
  return sproing.spring(merge({ value = 1, target = 0 }, tuning)):step(t or 0.07)
end

local function by_law(omega, zeta)
  return response { stiffness = omega ^ 2, damping = 2 * zeta * omega }
end

describe("a tuning", function()
  it("follows the law in every form", function()
    near(by_law(TURN / 0.5, 1), response {})
    near(by_law(10, 1), response { stiffness = 100 })
    near(by_law(5, 0.3), response { stiffness = 100, damping = 12, mass = 4 })
    near(by_law(TURN * 3, 1), response { frequency = 3 })
    near(by_law(TURN * 3, 0.2), response { frequency = 3, damping_ratio = 0.2 })
    near(by_law(TURN / 0.3, 0.6), response { duration = 0.3, bounce = 0.4 })
    near(by_law(TURN / 0.5, 4), response { bounce = -0.75 })
    near(0.5, response({ halflife = 0.3 }, 0.3), 1e-15)
  end)

  it("may be a preset, also one of the game's own", function()
    for _, name in ipairs { "smooth", "snappy", "bouncy", "gentle", "wobbly", "stiff" } do
      assert.equal(response(sproing.presets[name]), response { preset = name })
    end
    finally(function() sproing.presets.mine = nil end)
    sproing.presets.mine = { frequency = 2 }
    near(by_law(TURN * 2, 1), response { preset = "mine" })
    sproing.presets.mine = { frequency = 2, halflife = 1 }
    refuses("in that 'preset'", function() response { preset = "mine" } end)
    refuses("(did you mean 'bouncy'?)", function() response { preset = "bouncey" } end)
  end)

  it("keeps the half of a form that a later one leaves out", function()
    for _, case in ipairs {
      { { duration = 3, bounce = 0.9 }, { duration = 0.2 }, TURN / 0.2, 0.1 },
      { { duration = 0.3, bounce = 0.9 }, { bounce = -0.5 }, TURN / 0.3, 2 },
      { { stiffness = 9, damping = 1.5 }, { frequency = 3 }, TURN * 3, 0.25 },
      { { stiffness = 9, damping = 18 }, { duration = 0.25 }, TURN * 4, 3 },
      { { stiffness = 81, damping = 1 }, { damping_ratio = 0.5 }, 9, 0.5 },
      { { preset = "wobbly" }, { frequency = 1 }, TURN, 0.25 },
      { { frequency = 2, damping_ratio = 0.1 }, { bounce = 0.4 }, TURN * 2, 0.6 },
      { { frequency = 2, damping_ratio = 0.1 }, { stiffness = 49 }, 7, 1 },
      { { stiffness = 0, damping = 3 }, { duration = 0.2 }, TURN / 0.2, 1 },
      { { frequency = 0 }, { damping_ratio = 0.5 }, TURN / 0.5, 0.5 },
    } do
      local first, expected = merge({ value = 1, target = 0 }, case[1]), by_law(case[3], case[4])
      near(expected, sproing.spring(first):tune(case[2]):tune({ precision = 0 }):step(0.07))
      local batch = sproing.springs(1, first):set(1, case[2])
      batch:step(0.07)
      near(expected, batch:value(1))
      local box = { x = 1 }
      sproing.animator(case[1]):to(box, { x = 0 }, case[2]):step(0.07)
      near(expected, box.x)
      for kind, extra in pairs { pendulum = { length = 1 }, chain = { count = 2, spacing = 1 } } do
        local swing = sproing[kind](merge(case[1], extra, { angle = 1 }))
        near(expected, support.run(swing:tune(case[2]), 0.07, 1):angle())
      end
    end
  end)

  it("takes effect at once, keeping value and velocity", function()
    local s = sproing.spring { value = 1, target = 0 }
    s:step(0.1)
    local value, velocity = s:value(), s:velocity()
    near(value + 0.1 * velocity, s:tune({ stiffness = 0, damping = 0 }):step(0.1))
  end)

  it("names what contradicts or is missing", function()
    refuses("'stiffness' and 'duration'", function() response { stiffness = 1, duration = 1 } end)
    refuses("'preset' and 'bounce'", function() response { preset = "stiff", bounce = 0 } end)
    refuses("'damping' needs 'stiffness'", function() response { damping = 1 } end)
    refuses("'damping_ratio' needs 'frequency'", function() response { damping_ratio = 1 } end)
    refuses("'bounce' must be a number above -1", function() response { bounce = -1 } end)
    refuses("'duration' must be a positive", function() response { duration = 0 } end)
    refuses('"exact" or "euler"', function() response { integrator = "rk4" } end)
    refuses("too much damping", function() response { duration = 1e-15, bounce = -1 + 2 ^ -53 } end)
  end)

  it("stays accurate when it is heavily overdamped", function()
    -- The slow root of s^2 + 1e9 s + 1 is -1e-9 to eighteen digits.
    near(math.exp(-1), response({ stiffness = 1, damping = 1e9 }, 1e9), 1e-14)
  end)
end)

describe("the euler integrator", function()
  local EXTRA = { spring = {}, pendulum = { length = 1 }, chain = { count = 3, spacing = 1 } }

  for kind, extra in pairs(EXTRA) do
    for form, new in pairs(support.forms(kind)) do
      it(("runs the classic recurrence for a %s as %s"):format(kind, form), function()
        for _, case in ipairs(require "spec.cases.euler") do
          local object = new(merge(case.options, extra))
          for _ = 1, case.frames do
            object:step(case.dt)
          end
          near(case.value, kind == "spring" and object:value() or object:angle(), 1e-10)
        end
      end)
    end
  end

  it("divides a step that would be unstable", function()
    -- Eight parts are the fewest halvings with stiffness * dt^2 <= 1 and damping * dt <= 1/2.
    local x, v = 1, 0
    for _ = 1, 8 do
      x = x + v / 8
      v = (v - 40 * x / 8) * (1 - 3 / 8)
    end
    near(x, response({ stiffness = 40, damping = 3, integrator = "euler" }, 1))
    near(0, response({ stiffness = 1e6, damping = 0, integrator = "euler" }, 1e15), 1.2)
  end)
end)
