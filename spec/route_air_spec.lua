-- Drag, wind and impulses.
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge

local RULES = { up = "+y", gravity = 1000 }

local function route(options) return sproing.route(merge(RULES, options)) end

---One coordinate under linear drag.
local function dragged(velocity, pull, drag, t)
  return pull / drag * t + (velocity - pull / drag) * (1 - math.exp(-drag * t)) / drag
end

describe("a route with drag and wind", function()
  it("flies by the closed form, lands on it, and tops out on it", function()
    local floor = sproing.terrain()
    floor:line { -1e4, 0, 1e4, 0 }
    for _, drag in ipairs { 0.01, 0.7, 30 } do
      for _, surface in ipairs { {}, { terrain = floor } } do
        local r =
          route(merge(surface, { y = 9, vx = 300, vy = 500, drag = drag, wind = { -80, 100 } }))
        local t, _, x = r:impact(1)
        near({ x, 0 }, { dragged(300, -80, drag, t), 9 + dragged(500, -900, drag, t) }, 1e-7)
        near(
          { dragged(300, -80, drag, t / 3), 9 + dragged(500, -900, drag, t / 3) },
          { r:at(t / 3) },
          1e-7
        )
        near(math.log(1 + drag * 500 / 900) / drag, (r:apex(1)))
        near(t / 50, r:time_at(dragged(300, -80, drag, t / 50)), 1e-7)
        assert.same({ nil, "with drag, a flight is no parabola" }, { r:arc(1) })
      end
    end
  end)

  it("is the route without them as they vanish", function()
    local options = { z = 50, vx = 100, vy = -70, vz = 200, up = "+z" }
    local plain, faint =
      route(options), route(merge(options, { drag = 1e-12, wind = { 0, 1e-12 } }))
    assert.equal(plain:impact_count(), faint:impact_count())
    near(plain:points(), faint:points(), 1e-7)
  end)

  it("slides to rest against friction and drag", function()
    local r = route { vx = 400, drag = 2, wind = { 100, 0 } }
    local t = math.log(1 + 2 * 400 / 400) / 2
    near({ t, dragged(400, -400, 2, t), 0 }, { r:duration(), r:destination() })
    near({ 50, 0 }, { route({ wind = { 600, 0 } }):at(1) })
  end)

  it("slides across the wind as a fine integration does, in 3D with either up", function()
    for _, wind in ipairs { 300, 700 } do
      local x, y, vx, vy, h = 0, 0, 400, 0, 1e-5
      for _ = 1, 1.5 / h do
        local speed = math.sqrt(vx * vx + vy * vy)
        if speed < 0.01 then break end
        vx, vy = vx - h * (500 / speed + 0.3) * vx, vy + h * (wind - (500 / speed + 0.3) * vy)
        x, y = x + h * vx, y + h * vy
      end
      local allowance = 1e-3 * (x + y)
      near(
        { x, y, 0 },
        { route({ up = "+z", vx = 400, drag = 0.3, wind = { 0, wind } }):at(1.5) },
        allowance
      )
      near(
        { x, 0, y },
        { route({ z = 0, vx = 400, drag = 0.3, wind = { 0, 0, wind } }):at(1.5) },
        allowance
      )
    end
  end)

  it("refuses what is no drag or wind", function()
    refuses("'drag' must be a number from 0", function() route { drag = -1 } end)
    refuses("'wind' must be {ax, ay} in 2D", function() route { wind = { 1, 2, 3 } } end)
    refuses("'wind' must be {ax, ay}", function() route { wind = 5 } end)
    refuses(
      "cannot allow for 'drag' or 'wind'",
      function() sproing.toss { ground = 9, to = 5, apex = 1, drag = 1 } end
    )
  end)
end)

describe("a change from the clock on", function()
  local floor = sproing.terrain()
  floor:line { -1e4, 0, 1e4, 0 }

  for name, make in pairs {
    ["in closed form"] = route,
    ["in a batch"] = function(options)
      local member = support.forms("route").member
      return member(merge(RULES, options))
    end,
    ["in a terrain"] = function(options) return route(merge(options, { terrain = floor })) end,
  } do
    it("by an impulse keeps the clock and the count, " .. name, function()
      -- It lands at 0.2 s, and is at the top of its next hop, 5 up, at 0.3 s.
      local r = make { y = 20 }
      r:step(0.3)
      r:impulse(50, 200)
      local fresh = route { y = 5, vx = 50, vy = 200 }
      assert.equal(1 + fresh:impact_count(), r:impact_count())
      near({ 0.3 + fresh:duration(), fresh:destination() }, { r:duration(), r:destination() }, 1e-7)
      near({ 0.5, 0.5, 10, 25 }, { r:time_at(10), r:apex(2) }, 1e-7)
      near(0.3 + fresh:time_at(30), r:time_at(30), 1e-7)
      r:step(0.5)
      assert.same({ 2, 2 }, { r:impacts() })
      near({ fresh:at(0.5) }, { r:position() }, 1e-7)
    end)

    it("into the ground is an impact of the next step, " .. name, function()
      local r = make {}
      r:step(1)
      r:impulse(0, -100)
      r:step(0.01)
      assert.same({ 1, 1 }, { r:impacts() })
      near({ 1, 100, 0, 0 }, { r:impact(1) }, 1e-7)
    end)
  end

  it("is saved, and forgets the past of a closed form", function()
    local r = route { y = 20 }
    r:step(0.3)
    r = sproing.load(r:impulse(50, 200):save())
    near({ 0.3, 10, 25 }, { r:time(), r:at(0.5) })
    for _, question in ipairs { "at", "seek" } do
      assert.same({ nil, "that part of its past is forgotten" }, { r[question](r, 0.1) })
    end
    near({ 0, 5, 10, 25 }, r:points(nil, 1, 0, 0.5))
  end)

  it("on every frame keeps the latest impacts, and does not fill the memory", function()
    local r, heard = route { terrain = floor, y = 20, restitution = 1 }, 0
    for _ = 1, 600 do
      r:step(1 / 60)
      local first, last = r:impulse(0.1, 0):impacts()
      for k = first, last do
        heard = heard + 1
        near(0.4 * k - 0.2, (r:impact(k)), 1e-6)
      end
    end
    assert.equal(25, heard)
    assert(#r:save().state.leg_start <= 32)
  end)

  it("of wind holds for a clock that is turned back", function()
    local r = route { terrain = floor, vy = 1000 }
    r:step(0.8)
    r:set_wind(200, 0):seek(0.5)
    near({ 25, 500 }, { r:step(0.5) }, 1e-7)
  end)

  it("of wind bends the flight from there, and stays for the next launch", function()
    for _, surface in ipairs { {}, { terrain = floor } } do
      local r = route(merge(surface, { vy = 1000 }))
      r:step(0.5)
      r:set_wind(200, 0)
      near({ 25, 500 }, { sproing.load(r:save(), floor):step(0.5) }, 1e-7)
      assert.same({ nil, "the wind skews that flight" }, { r:launch(0, 0, 0, 1000):arc(1) })
      near({ 100, 500 }, { r:at(1) }, 1e-7)
    end
  end)
end)

describe("aim with drag and wind", function()
  local function random_problem(random, width)
    local function vector(size)
      return { random(-size, size), random(-size, size), width == 3 and random(-size, size) or nil }
    end
    return {
      from = vector(300),
      to = vector(300),
      target_velocity = random() < 0.5 and vector(60) or vector(0),
      drag = random() < 0.7 and random(0, 2) or nil,
      wind = vector(200),
    }
  end

  it("meets the target in each form, as that form asks", function()
    local random, answered = support.random(3), 0
    for i = 1, 400 do
      local width = 2 + i % 2
      local problem = random_problem(random, width)
      local way = ({
        { time = random(0.1, 3) },
        { apex = random(0, 200) },
        { speed = random(300, 1500) },
        { angle = random(0, 1.5) },
      })[math.ceil(random(0, 4))]
      way.high = (way.speed or way.angle) and random() < 0.5 or nil
      local answer = { sproing.aim(merge(problem, way)) }
      if answer[1] then
        answered = answered + 1
        local t, from, sign = table.remove(answer), problem.from, width == 2 and -1 or 1
        local r = sproing.route {
          x = from[1],
          y = from[2],
          z = from[3],
          vx = answer[1],
          vy = answer[2],
          vz = answer[3],
          ground = false,
          drag = problem.drag,
          wind = problem.wind,
        }
        for axis, reached in ipairs { r:at(t) } do
          near(problem.to[axis] + t * problem.target_velocity[axis], reached, 1e-6 * (1 + t * t))
        end
        local level, up =
          math.sqrt(answer[1] ^ 2 + (width == 3 and answer[2] ^ 2 or 0)), sign * answer[width]
        if way.speed then near(way.speed, math.sqrt(level ^ 2 + up ^ 2), 1e-6) end
        if way.angle then near(way.angle, math.atan(up / level), 1e-7) end
        if way.apex then
          near(
            way.apex + math.max(sign * from[width], sign * problem.to[width]),
            sign * select(width + 1, r:apex(1)),
            1e-6
          )
        end
      end
    end
    assert(answered > 300)
  end)

  it("has the answers of still air, and no others, as they vanish", function()
    local random = support.random(4)
    for i = 1, 400 do
      local problem = merge(
        random_problem(random, 2 + i % 2),
        ({
          { apex = random(0, 200) },
          { speed = random(100, 900), high = i % 4 < 2 },
          { angle = random(-1.5, 1.5), high = i % 4 < 2 },
        })[i % 3 + 1]
      )
      problem.drag, problem.wind = nil, nil
      local expected, actual =
        { sproing.aim(problem) }, { sproing.aim(merge(problem, { drag = 1e-13 })) }
      near(expected[1] and expected or {}, actual[1] and actual or {}, 1e-5)
    end
  end)

  it("throws straight up as gently as it can, or drops", function()
    local options = { from = { 0, 0 }, up = "+y", gravity = 1000, drag = 1 }
    local top = math.log(1.5)
    near({ 0, 500, top }, {
      sproing.aim(merge(options, { to = { 0, dragged(500, -1000, 1, top) }, angle = math.pi / 2 })),
    }, 1e-6)
    local below = { 0, dragged(0, -1000, 1, 2) }
    near({ 0, 0, 2 }, { sproing.aim(merge(options, { to = below, angle = -math.pi / 2 })) }, 1e-6)
    assert.is_nil(sproing.aim(merge(options, { to = { 501, 0 }, speed = 500 })))
    refuses(
      "'wind' must be",
      function() sproing.aim(merge(options, { to = { 1, 1 }, time = 1, wind = 3 })) end
    )
  end)
end)
