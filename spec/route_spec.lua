local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

for form, route in pairs(support.forms "route") do
  local function thrown(options) return route(merge({ up = "+y", gravity = 1000 }, options)) end

  describe("a route as " .. form, function()
    it("matches routes followed impact by impact", function()
      for _, case in ipairs(require "spec.cases.route") do
        local r = route(case.options)
        assert.equal(case.impact_count, r:impact_count())
        near(case.duration, r:duration(), 1e-7)
        near({ case.rest_x, 400 }, { r:destination() }, 1e-7)
        for _, at in ipairs(case.at) do
          near({ at[2], at[3] }, { r:at(at[1]) }, 1e-7)
          near({ at[2], at[3] }, { support.run(route(case.options), at[1], 5):position() }, 1e-7)
        end
      end
    end)

    it("matches the classic list of parabolas", function()
      for _, case in ipairs(require "spec.cases.route_classic") do
        local r = route(case.options)
        for _, at in ipairs(case.at) do
          near({ at[2], at[3] }, { support.run(r, at[1] - r:time(), 60):position() }, 1e-7)
          near({ at[1], at[3] }, { r:time_at(at[2]), r:height_at(at[2]) }, 1e-7)
        end
      end
    end)

    it("stops trembling", function()
      local r = thrown { y = 100, restitution = 0.5 }
      near({ 0.44721360, 0.89442719 }, { r:impact(1), (r:impact(2)) }, 1e-8)
      assert.is_true(support.run(r, 1.342, 60):resting())
      assert.same({ 0, 0, 0, 0 }, { r:position(), select(2, r:position()), r:velocity() })
    end)

    it("flies its preview at every frame rate", function()
      for _, hertz in ipairs { 15, 60, 144 } do
        local r = thrown { vx = 300, vy = 500 }
        near({ 0.5, 150, 125 }, { r:apex(1) })
        near({ 1, 500, 300, 0 }, { r:impact(1) })
        near({ 300, 0 }, { support.run(r, 1, hertz):position() })
      end
    end)

    it("bounces within a long frame", function()
      local r = thrown { y = 100, restitution = 0.5 }
      r:step(0.5)
      near({ 0, 10.41019662 }, { r:position() }, 1e-8)
      assert.same({ 1, 1 }, { r:impacts() })
      near(447.2136, select(2, r:impact(1)), 1e-4)
    end)

    it("gives the same bits in any order of asking", function()
      local random = support.random(2)
      for _ = 1, 40 do
        local options = { y = random(0, 200), vx = random(-99, 99), restitution = random() }
        local asked = thrown(options)
        for _ = 1, 20 do
          local t = random(0, asked:duration() * 1.1)
          assert.same({ thrown(options):at(t) }, { asked:at(t) })
        end
      end
    end)

    it("reports each impact once, one at the very start too", function()
      local random = support.random(3)
      for i = 1, 30 do
        local r =
          thrown { y = i % 2 * 50, vy = -100, vx = 40, restitution = i < 3 and 0 or random(0, 0.9) }
        local seen = 0
        for frame = 1, 200 do
          r:step(frame % 7 == 1 and 0 or random(0, 0.1))
          local first, last = r:impacts()
          for k = first, last do
            seen = seen + 1
            assert(k == seen and r:impact(k) <= r:time())
          end
        end
        assert.equal(r:impact_count(), seen)
      end
    end)

    it("bounces for ever with a restitution of 1", function()
      local r = thrown { y = 125, vx = 10, restitution = 1, friction = 0 }
      assert.same({ math.huge, math.huge }, { r:duration(), r:impact_count() })
      assert.same({ nil, "it never comes to rest" }, { r:destination() })
      near({ 1e7, 125 }, { r:at(1e6) }, 1e-6)
      refuses("needs 't1'", function() r:points() end)
    end)

    it("stays accurate with a restitution just below 1", function()
      -- Hop n lasts e^n seconds, and 1000 of them sum to 1000 - 500500 (1 - e) to second order.
      local r = thrown { y = 125, restitution = 1 - 2 ^ -40 }
      near(0.5 + 1000 - 500500 * 2 ^ -40, (r:impact(1001)), 1e-11)
    end)

    it(
      "counts a hop of exactly min_hop",
      function()
        assert.equal(4, thrown({ y = 125, restitution = 0.5, min_hop = 0.125 }):impact_count())
      end
    )

    it("slides from a start on the ground", function()
      local r = thrown { vx = -100, slide_friction = 0.5 }
      assert.equal(0, r:impact_count())
      near({ 0.2, -10, 0 }, { r:duration(), r:destination() })
      near({ 0.1, 0.2 }, { r:time_at(-7.5), r:time_at(-10) }, 1e-7)
      near({ -50, 0 }, { r:velocity_at(0.1) })
      assert.is_nil(r:time_at(-10.1))
      assert.is_nil(r:time_at(1))
      assert.equal(math.huge, thrown({ vx = 1, slide_friction = 0 }):duration())
    end)

    it("falls for ever on a screen without a ground", function()
      local r = route { vx = 2, vy = -980 }
      near({ 1, 2, -490 }, { r:apex(1) })
      near({ 20, 39200 }, { r:at(10) })
      assert.same({ nil, "a height needs a ground" }, { r:height_at(1) })
      assert.is_nil(r:impact(1))
    end)

    it("goes straight without gravity", function()
      local r = thrown { gravity = 0, y = 10, vx = 10, vy = -10 }
      near({ 18, 5 }, { r:at(2) })
      assert.same({ 1, math.huge }, { r:impact_count(), r:duration() })
    end)

    it("bounces in 3D, on any axis", function()
      local flat = thrown { y = 53, vx = 50, vy = 20, radius = 3 }
      local top_down = route { z = 53, vx = 30, vy = 40, vz = 20, radius = 3, gravity = 1000 }
      local upright = thrown { y = 53, vx = 30, vz = 40, vy = 20, radius = 3 }
      for t = 0, 2, 0.1 do
        local along, height = flat:at(t)
        near({ 0.6 * along, 0.8 * along, height }, { top_down:at(t) })
        near({ 0.6 * along, height, 0.8 * along }, { upright:at(t) })
      end
    end)

    it("gives each flight as a parabola", function()
      local r = route { x = 5, y = 10, vx = -30, vy = -50, ground = 100 }
      for k = 1, r:impact_count() do
        local a, b, c, x0, x1 = r:arc(k)
        local x = 0.3 * x0 + 0.7 * x1
        near(select(2, r:at(r:time_at(x))), a * x * x + b * x + c, 1e-7)
        near(select(3, r:impact(k)), x1)
      end
      assert.is_nil(thrown({ y = 1 }):arc(1))
    end)

    it("lists points, with the impacts, in the table it is handed", function()
      local r, out = thrown { vx = 300, vy = 500, restitution = 0, friction = 1 }, {}
      for i = 1, 50 do
        out[i] = i
      end
      assert.equal(out, r:points(out, 0.4))
      near({ 0, 0, 120, 120, 240, 80, 300, 0 }, out)
      near({ 150, 125, 180, 120 }, r:points(nil, 1, 0.5, 0.6))
      near({ 0, 0, 0, 0 }, thrown({}):points())
      assert.equal(2 * 10001, #r:points(out, 1e-4))
      refuses("more than 2^20 points", function() r:points(out, 1e-9) end)
    end)

    it("launches again, on the ground that was set", function()
      local r = thrown { y = 10 }
      r:seek(5)
      r:set_ground(-125)
      assert.same({ 0, 0 }, { r:position() })
      r:launch(1, 0, 2, 0)
      near({ 0, 0.5, 500, 2, -125 }, { r:time(), r:impact(1) })
      r:launch(3, -126, 0, 0)
      assert.same({ 3, -125 }, { r:position() })
    end)

    it("names the ground when it is missing or in the way", function()
      refuses("'ground'", function() route { y = 401, ground = 400 } end)
      refuses("'restitution' needs a 'ground'", function() route { restitution = 0.5 } end)
      refuses("'friction' needs a 'ground'", function() thrown { ground = false, friction = 0 } end)
    end)
  end)
end
