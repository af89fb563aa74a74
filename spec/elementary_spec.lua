-- The core's own exp, log, sin, cos and atan, seen through the API, against those of libm.
local sproing = require "sproing"
local support = require "spec.support"
local near = support.near

describe("the elementary functions", function()
  local random = support.random(4)

  it("give sines and cosines to the last bits, at any angle", function()
    local pendulum = sproing.pendulum { length = 1 }
    for i = 1, 2000 do
      local angle = random(-1, 1) * 10 ^ (i % 9 - 2)
      near({ -math.sin(angle), math.cos(angle) }, { pendulum:set_angle(angle):position() }, 6e-16)
    end
    near({ -math.sin(1e10), math.cos(1e10) }, { pendulum:set_angle(1e10):position() }, 1e-5)
  end)

  it("give exponentials and logarithms", function()
    for _ = 1, 500 do
      local t = 10 ^ random(-3, 2.3)
      local fling = sproing.spring { velocity = 1, stiffness = 0, damping = 1, precision = 0 }
      near(t, fling:settle_time(math.exp(-t)), 1e-15 * (1 + t))
      fling:step(t)
      near(1, fling:velocity() / math.exp(-t), 3e-15)
    end
  end)

  it("give the angle of a point", function()
    for _ = 1, 500 do
      local angle = random(-math.pi, math.pi)
      near(
        angle,
        sproing.pendulum({ bob = { -3 * math.sin(angle), 3 * math.cos(angle) } }):angle(),
        2e-15
      )
    end
  end)
end)
