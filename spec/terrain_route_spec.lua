local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge
local sqrt = math.sqrt

local function lines(...)
  local terrain = sproing.terrain()
  for _, points in ipairs { ... } do
    terrain:line(points)
  end
  return terrain
end

local function tiles(columns, rows, size)
  local terrain = sproing.terrain()
  for column = 0, columns - 1 do
    for row = 1, rows do
      terrain:box(column * size, -row * size, size, size)
    end
  end
  return terrain
end

local function thrown(terrain, options)
  return sproing.route(merge({ terrain = terrain, up = "+y", gravity = 1000 }, options))
end

local FLOOR = { -1e5, 0, 1e5, 0 }

describe("a route in a terrain", function()
  describe("on a flat floor", function()
    it("matches routes followed impact by impact", function()
      local floor = lines { -1e5, 400, 1e5, 400 }
      for _, case in ipairs(require "spec.cases.route") do
        local r =
          sproing.route(merge(case.options, { terrain = floor, ground = false, max_time = 1e3 }))
        assert.equal(case.impact_count, r:impact_count())
        near(case.duration, r:duration(), 1e-7)
        near({ case.rest_x, 400 }, { r:destination() }, 1e-6)
        for _, at in ipairs(case.at) do
          near({ at[2], at[3] }, { r:at(at[1]) }, 1e-6)
        end
      end
    end)

    it("agrees with a ground in every method", function()
      local random = support.random(1)
      local floors = { lines(FLOOR), tiles(600, 2, 10.1), sproing.terrain() }
      for i = 1, 150 do
        local options = {
          x = random(2900, 3100),
          y = random(10, 200),
          vx = random(-200, 200),
          vy = random(-300, 300),
          radius = i % 2 * random(0, 10),
          restitution = random(0, 0.8),
          friction = random(0, 0.5),
          slide_friction = random(0.1, 1),
          up = "+y",
        }
        local expected = sproing.route(options)
        local r =
          sproing.route(merge(options, { terrain = floors[i % 3 + 1], ground = i % 3 == 2 and 0 }))
        local t, k = random(0, expected:duration()), math.ceil(random(0, expected:impact_count()))
        local questions = {
          at = { t },
          velocity_at = { t },
          time_at = { (expected:at(t / 2)) },
          impact = { k },
          apex = { k },
          step = { t },
          duration = {},
          destination = {},
          impact_count = {},
        }
        for name, arguments in pairs(questions) do
          near({ expected[name](expected, arguments[1]) }, { r[name](r, arguments[1]) }, 1e-5)
        end
        assert.same({ expected:impacts() }, { r:impacts() })
        near(expected:points(), r:points(), 1e-5)
      end
    end)

    it("has no impacts when it starts on it", function()
      for _, radius in ipairs { 0, 6 } do
        local r = thrown(lines(FLOOR), { y = radius, vx = 100, radius = radius })
        assert.equal(0, r:impact_count())
        near({ 0.2, 10, radius }, { r:duration(), r:destination() }, 1e-8)
      end
    end)

    it("slides over the seams of tiles and of lines", function()
      local slabs = lines(
        { 0, 0, 100, 0, 100.1, 0, 333, 0 },
        { 600, 0, 333, 0 },
        { 200, 0, 400, 0 }
      )
      for _, floor in ipairs { tiles(40, 2, 16), tiles(6000, 1, 0.1), slabs } do
        for _, radius in ipairs { 0, 0.5, 6 } do
          local r = thrown(floor, { x = 8, y = radius, vx = 700, radius = radius })
          assert.equal(0, r:impact_count())
          near({ 1.4, 498, radius }, { r:duration(), r:destination() }, 1e-7)
        end
      end
    end)

    it("bounces straight up from a seam", function()
      for _, radius in ipairs { 0, 6 } do
        local r = thrown(tiles(4, 2, 16), { x = 32, y = 100, radius = radius })
        assert.same({ 0, 1 }, { select(2, r:surface(1)) })
        near({ 32, radius }, { r:destination() }, 1e-8)
      end
    end)
  end)

  describe("at an impact", function()
    it("meets a circle, a line's end and a box's corner at the exact time", function()
      local peg, crate = sproing.terrain(), sproing.terrain()
      peg:circle(0, 0, 4)
      crate:box(-50, -50, 50, 50)
      -- The centre is 10 from the origin at (6, 8), after a fall of 80.
      for terrain, radius in pairs { [peg] = 6, [crate] = 10, [lines { 0, 0, -50, -9 }] = 10 } do
        local r = thrown(terrain, { x = 6, y = 88, radius = radius, restitution = 1, friction = 0 })
        near({ 0.4, 320, 6, 8 }, { r:impact(1) })
        near({ 1, 0.6, 0.8 }, { r:surface(1) })
        near({ 384, 112 }, { r:velocity_at((r:impact(1))) })
      end
    end)

    it("bounces off both sides of a line, at any speed", function()
      for _, side in ipairs { -1, 1 } do
        local r = thrown(lines { 0, -9, 0, 9 }, { x = 100 * side, vx = -1e9 * side, gravity = 0 })
        near({ 1, side, 0 }, { r:surface(1) })
        near({ 5e8 * side, 0 }, { r:velocity_at(1) })
      end
    end)

    it("uses a shape's own material", function()
      local terrain = sproing.terrain()
      terrain:box(-1e3, -9, 2e3, 9, { restitution = 0, friction = 0.5, slide_friction = 0.1 })
      local r = thrown(terrain, { y = 20, vx = 100, restitution = 1, friction = 1 })
      assert.equal(1, r:impact_count())
      near({ 0.7, 32.5, 0 }, { r:duration(), r:destination() }, 1e-7)
    end)

    it("sticks where it lands with an endless slide_friction", function()
      local terrain = sproing.terrain()
      terrain:circle(0, 0, 10, { restitution = 0, slide_friction = math.huge })
      near({ 6, 8 }, { thrown(terrain, { x = 6, y = 88 }):destination() }, 1e-8)
    end)

    it("names the ground 0", function()
      local r = thrown(lines { 50, 0, 50, 99 }, { y = 20, vx = 500, ground = 0 })
      assert.same({ 1, -1, 0 }, { r:surface(1) })
      assert.same({ 0, 0, 1 }, { r:surface(2) })
      near(15, r:height_at(50 - 1e-8), 1e-6)
      assert.same({ nil, "there is no such impact" }, { r:surface(99) })
      assert.same({ 0, 0, -1 }, { sproing.route({ ground = 9 }):surface(1) })
    end)

    it("plays billiards without gravity, until max_time", function()
      local cushions = sproing.terrain()
      cushions:line({ -1, -1, 101, -1, 101, 51, -1, 51 }, { closed = true })
      local options = { x = 10, y = 10, vx = 70, vy = 30, gravity = 0, radius = 1, max_time = 10 }
      local r = thrown(cushions, merge(options, { restitution = 1, friction = 0 }))
      assert.equal(7 + 6, r:impact_count())
      assert.equal(10, r:duration())
      near({ 90, 10, 0, 0 }, { r:at(11), select(2, r:at(11)), r:velocity_at(11) })
      assert.same({ nil, "it is still moving at 'max_time'" }, { r:destination() })
      near({ 1, 9 / 7 }, { r:time_at(80), r:time_at(100) })
      near(185 / 70, r:time_at(5))
      assert.is_nil(r:time_at(101))
    end)

    it("looks no more than 65,536 pieces ahead", function()
      local walls = lines({ -1, -9, -1, 9 }, { 2, -9, 2, 9 })
      local r = thrown(walls, { vx = 1e4, gravity = 0, radius = 1, restitution = 1 })
      assert.equal(math.huge, r:duration())
      assert.equal(65536, r:impact_count())
      assert.matches("65,536 pieces", select(2, r:destination()))
      assert.matches("65,536 pieces", select(2, r:at(7)))
      r:step(1)
      near({ 1, 0 }, { r:at(7.0001) }, 1e-3)
    end)
  end)

  describe("when it slides", function()
    local SLOPE = { -400, 300, 400, -300 }

    it("stays on a slope that its friction can hold, and goes down a steeper one", function()
      local held = thrown(lines(SLOPE), { x = 3, y = 4, radius = 5, slide_friction = 0.76 })
      near({ 0, 3, 4 }, { held:duration(), held:destination() })
      local r = thrown(lines(SLOPE), { x = 3, y = 4, radius = 5, slide_friction = 0.5 })
      near({ 3 + 80, 4 - 60 }, { r:at(1) })
      near(1, r:time_at(83))
    end)

    it("goes up a slope, and comes back more slowly", function()
      local r = thrown(lines(SLOPE), { vx = -400, vy = 300, slide_friction = 0.5 })
      near({ -100, 75 }, { r:at(0.5) }, 1e-8)
      near({ -20, 15 }, { r:at(1.5) }, 1e-8)
    end)

    it("flies off a ledge", function()
      local terrain = lines({ -99, 80, 0, 80 }, FLOOR)
      local r = thrown(terrain, { x = -90, y = 86, vx = 500, radius = 6 })
      local speed = sqrt(500 ^ 2 - 2 * 500 * 90)
      near({ 0.2 + 0.4, 400, 0.4 * speed, 6 }, { r:impact(1) }, 1e-7)
      near({ -500 / speed ^ 2, 0, 86, 0, 0.4 * speed }, { r:arc(1) }, 1e-7)
    end)

    it("leaves a smooth dome at two thirds of its height", function()
      local terrain = sproing.terrain()
      terrain:circle(0, 0, 85)
      local r = thrown(terrain, { y = 90, vx = 1, radius = 5, slide_friction = 0, ground = -200 })
      assert.equal(0, (r:surface(1)))
      near(60, select(3, r:apex(1)), 2)
    end)

    it("rests in the corner of a wall, a valley and a sharp wedge", function()
      local options = { x = 1, y = 290, vx = 40, radius = 5, slide_friction = 0.1 }
      near(
        { 95, -65 },
        { thrown(lines(SLOPE, { 100, -99, 100, 400 }), options):destination() },
        1e-8
      )
      near(
        { 0, 6.25 },
        { thrown(lines { -400, 300, 0, 0, 400, 300 }, options):destination() },
        1e-8
      )
      local wedge = lines { -40, 1000, 0, 0, 40, 1000 }
      near({ 0, 5 * sqrt(626) }, { thrown(wedge, options):destination() }, 1e-7)
    end)

    it("rests between two pegs", function()
      local terrain = sproing.terrain()
      terrain:circle(-12, 0, 10)
      terrain:circle(12, 0, 10)
      local r = thrown(terrain, { x = 5, y = 20, radius = 5, slide_friction = 0 })
      near({ 0, 9 }, { r:destination() }, 0.01)
      local rest = { r:step(30) }
      terrain:circle(0, 20, 1)
      assert.same(rest, { r:step(1) })
      terrain:remove(1)
      assert(select(2, r:step(1)) < -100)
    end)

    it("rebounds from a wall, and has no parabola for the way there", function()
      local r = thrown(lines(FLOOR, { 95, 0, 95, 50 }), { y = 5, vx = 500, radius = 5 })
      near({ 0.2, 400, 90, 5 }, { r:impact(1) })
      near({ 50, 5 }, { r:destination() })
      assert.same({ nil, "it slides to that impact" }, { r:arc(1) })
    end)

    it("drops down a shaft that is exactly its width", function()
      local terrain = sproing.terrain()
      for row = 0, 9 do
        terrain:box(-24, row * 16, 16, 16)
        terrain:box(8, row * 16, 16, 16)
      end
      near({ 0.6, 600, 0, 8 }, { thrown(terrain, { y = 188, radius = 8, ground = 0 }):impact(1) })
    end)
  end)

  describe("at its launch", function()
    it("is pushed out the shortest way", function()
      local function start(terrain, x, y)
        return { thrown(terrain, { x = x, y = y, radius = 5 }):at(0) }
      end
      near({ 7, -5 }, start(lines(FLOOR), 7, -2))
      near({ 7, 5 }, start(lines(FLOOR), 7, 0))
      near({ 5, 5 }, start(lines { 0, 99, 0, 0, 99, 0 }, 4, 3))
      near({ 159, 5 }, start(tiles(20, 20, 16), 159, -40))
      near({ -5, -100 }, start(tiles(20, 20, 16), 31, -100))
    end)

    it("takes the ground that was set", function()
      local r = thrown(lines(FLOOR), { y = 80 }):set_ground(30)
      near({ 0, 0 }, { r:destination() }, 1e-7)
      near({ 0, 30 }, { r:launch(0, 80, 0, 0):destination() }, 1e-7)
      near({ 7, 30 }, { r:launch(7, -50, 0, 0):position() }, 1e-7)
    end)

    it("keeps its terrain alive", function()
      local r = thrown(lines(FLOOR)):clone()
      collectgarbage()
      collectgarbage()
      near({ 0.2, 200, 0, 0 }, { r:launch(0, 20, 0, 0):impact(1) }, 1e-7)
    end)

    it("falls through an empty terrain, with no ground by default", function()
      local r = thrown(sproing.terrain())
      near({ math.huge, 0, -500 * 99 ^ 2 }, { r:duration(), r:at(99) }, 1e-6)
      assert.same({ nil, "it is still moving 30 seconds from now" }, { r:destination() })
      near({ 0, 0, 0, -500 * 30 ^ 2 }, r:points(nil, 99), 1e-6)
    end)

    it("refuses misuse, and is then as it was", function()
      local terrain = lines(FLOOR)
      refuses("'terrain' must be a terrain", function() sproing.route { terrain = {} } end)
      refuses("has no z", function() sproing.route { terrain = terrain, z = 1, up = "+y" } end)
      refuses("'max_time' needs a 'terrain'", function() sproing.route { max_time = 1 } end)
      refuses("'max_time' must be", function() thrown(terrain, { max_time = -1 }) end)
      refuses("below the 'ground'", function() thrown(terrain, { ground = 5 }) end)
      local r = thrown(terrain, { y = 50, vx = 9, ground = -5 })
      local before = r:save()
      refuses("'vz' needs a route in 3D", function() r:impulse(0, 0, 1) end)
      refuses("'az' needs a route in 3D", function() r:set_wind(0, 0, 1) end)
      refuses("'ax' must be", function() r:set_wind(0 / 0, 0) end)
      assert.same(before, r:save())
    end)
  end)
end)
