local support = require "spec.support"
local near, refuses, run, merge = support.near, support.refuses, support.run, support.merge

for form, chain in pairs(support.forms "chain") do
  describe("a chain as " .. form, function()
    it("matches rotations about any axis", function()
      for _, case in ipairs(require "spec.cases.chain") do
        local c, flat = chain(case.options), {}
        for i, node in ipairs(case.nodes) do
          near({ node[1], node[2], node[3], (i - 1) * case.options.angle }, { c:node(i) }, 1e-10)
          flat[3 * i - 2], flat[3 * i - 1], flat[3 * i] = c:node(i)
        end
        assert.same(flat, c:points())
      end
    end)

    it("adds up its links, however many, in any order of asking", function()
      local random = support.random(8)
      for _, angle in ipairs { 0, 1e-9, -0.3, 2 * math.pi, 40 } do
        local c = chain { count = 700, spacing = 2, x = 5, y = 6, angle = angle }
        local points, x, y = c:points(), 5, 6
        for i = 1, 700 do
          near({ x, y }, { points[2 * i - 1], points[2 * i] }, 1e-9)
          x, y = x + 2 * math.sin(i * angle), y - 2 * math.cos(i * angle)
          local j = math.ceil(random(0, 700))
          local node_x, node_y = c:node(j)
          assert(node_x == points[2 * j - 1] and node_y == points[2 * j])
        end
      end
    end)

    it("sways as a spring, however time is cut", function()
      for _, hertz in ipairs { 1, 1000 } do
        local c = chain { count = 5, spacing = 1, angle = 1, stiffness = 100, damping = 10 }
        near(0.65970015, run(c, 0.1, hertz):angle(), 1e-8)
        assert.same({ 0, true }, { run(c, 5, 60):angle(), c:resting() })
      end
    end)

    it("leans against a change in its base's velocity", function()
      for _, options in ipairs { { up = "-y" }, { up = "+y" }, { axis = { 0, 0, 5 } } } do
        local c =
          chain(merge({ count = 5, spacing = 2, inertia = 3, stiffness = 0, damping = 0 }, options))
        c:move(1, 7, options.axis and 0)
        c:step(0)
        c:step(0.1)
        near(3 * 10 / (2 * 5 * 4 / 2), math.abs(c:velocity()))
        assert(c:node(5) < c:node(1))
        c:step(0.1)
        near(0, c:velocity())
      end
    end)

    it("does not feel a teleport", function()
      local c = chain { count = 2, spacing = 1 }
      c:teleport(100, 50)
      c:step(0.1)
      assert.same({ true, 100, 49, 0 }, { c:resting(), c:node(2) })
    end)

    it("cannot coil past max_bend", function()
      local c = chain { count = 12, spacing = 1, angle = -2, max_bend = 0.7 }
      near({ -0.7, -0.7 / 11 }, { select(3, c:node(12)), c:angle() })
      assert(select(3, c:node(12)) >= -0.7)
    end)

    it("names what is missing or out of range", function()
      refuses("needs a 'count'", function() chain { spacing = 1 } end)
      refuses("needs a 'spacing'", function() chain { count = 1 } end)
      refuses("from 1 to 2^16", function() chain { count = 2 ^ 16 + 1, spacing = 1 } end)
      refuses("'z' needs an 'axis'", function() chain { count = 1, spacing = 1, z = 1 } end)
      refuses(
        "'axis' has no direction",
        function() chain { count = 1, spacing = 1, axis = { 0, 0, 0 } } end
      )
      refuses("the chain has 2", function() chain({ count = 2, spacing = 1 }):node(3) end)
    end)
  end)
end

describe("a single chain", function()
  it("gains and loses blocks, keeping its motion", function()
    local c = require("sproing").chain { count = 1, spacing = 1, angle = 0.5, velocity = 2 }
    c:set_count(2 ^ 16)
    assert.same({ 2 ^ 16, 2 ^ 17, 0.5, 2 }, { c:count(), #c:points(), c:angle(), c:velocity() })
  end)
end)
