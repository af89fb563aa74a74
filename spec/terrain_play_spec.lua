-- One-way shapes, sensors, bumpers, bends, rays and the view from above, against closed forms.
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge = support.near, support.refuses, support.merge
local sqrt = math.sqrt

local function ball(terrain, options)
  return sproing.route(merge({ terrain = terrain, up = "+y", gravity = 1000, radius = 5 }, options))
end

local function with(method, ...)
  local terrain = sproing.terrain()
  terrain[method](terrain, ...)
  return terrain
end

local ONE_WAY, SENSOR = { one_way = true }, { sensor = true }

describe("a polygon", function()
  it("is filled by the even-odd rule", function()
    local star = {}
    for i = 0, 4 do
      star[2 * i + 1], star[2 * i + 2] =
        100 * math.sin(0.8 * math.pi * i), 100 * math.cos(0.8 * math.pi * i)
    end
    local terrain = with("polygon", star)
    assert.same(
      { 5, 1, nil },
      { terrain:count(), terrain:shape_at(0, 90), (terrain:shape_at(0, 0)) }
    )
  end)

  it("pushes a start out, however many sides it has", function()
    for _, sides in ipairs { 4, 100 } do
      local points = { 500, -300, -500, -300 }
      for i = 0, sides - 3 do
        points[#points + 1], points[#points + 2] = -500 + 1000 * i / (sides - 3), 0
      end
      near({ 7, 5 }, { ball(with("polygon", points), { x = 7, y = -90 }):position() }, 1e-7)
    end
  end)

  it("is refused if it is none, and changes nothing", function()
    local terrain = sproing.terrain()
    refuses("at least three different points", function() terrain:polygon { 0, 0, 1, 1 } end)
    refuses("at least three different points", function() terrain:polygon { 0, 0, 1, 1, 0, 0 } end)
    refuses("at least three different points", function() terrain:polygon {} end)
    refuses("an x and a y", function() terrain:polygon { 0, 0, 1, 1, 2, 0, 3 } end)
    refuses("'points[2]' must be", function() terrain:polygon { 0, 0 / 0, 1, 1, 2, 0 } end)
    refuses("'min_rebound' must be", function() terrain:circle(0, 0, 1, { min_rebound = -1 }) end)
    assert.same(sproing.terrain():save(), terrain:save())
  end)
end)

describe("a ray", function()
  local tiles = sproing.terrain()
  for i = 0, 15 do
    tiles:box(i % 4 * 32, math.floor(i / 4) * 32, 32, 32)
  end

  it("meets a face on a seam, and a corner with its radius", function()
    near({ 32, 0, 1, 0, -1 }, { tiles:raycast(32, -50, 32, 500) })
    near({ -3, -4, 1, -0.6, -0.8 }, { tiles:raycast(-3, -50, -3, 500, 5) })
    assert.same({ nil, "it hits nothing" }, { tiles:raycast(32, -50, 32, -0.001) })
  end)

  it("hits at once from inside, on a seam too", function()
    for _, x in ipairs { 40, 32 } do
      near({ x, 40 }, { tiles:raycast(x, 40, x, 50), (select(2, tiles:raycast(x, 40, x, 50))) })
    end
    near({ 1, 1, 1, -1, 0 }, { with("polygon", { 0, 0, 9, 0, 0, 9 }):raycast(1, 1, 2, 1) })
  end)

  it("from a surface hits it only by going in", function()
    assert.is_nil(tiles:raycast(10, 0, 120, 0))
    assert.is_nil(tiles:raycast(10, -5, 120, -9, 5))
    near({ 10, 0, 1, 0, -1 }, { tiles:raycast(10, 0, 20, 10) }, 1e-8)
  end)

  it("ends on the near side of a line", function()
    local wall = with("line", { 100, -99, 100, 99 })
    local x, y = wall:raycast(0, 0, 300, 0)
    assert(ball(wall, { x = x, y = y, radius = 0, gravity = 0, vx = 50 }):at(1) < 100)
  end)

  it("meets a one-way shape from above, by the terrain's up", function()
    for up, sign in pairs { ["-y"] = -1, ["+y"] = 1 } do
      local terrain = sproing.terrain { up = up }
      terrain:box(-9, -1, 18, 2, ONE_WAY)
      near({ 0, sign, 1, 0, sign }, { terrain:raycast(0, 50 * sign, 0, -50 * sign) })
      assert.is_nil(terrain:raycast(0, -50 * sign, 0, 50 * sign))
      assert.is_nil(terrain:raycast(-50, 0, 50, 0))
    end
  end)
end)

describe("a one-way ledge", function()
  local function stack()
    local terrain = sproing.terrain()
    for i = 0, 59 do
      terrain:box(i % 20 * 10 - 100, -10 - math.floor(i / 20) * 10, 10, 10, ONE_WAY)
    end
    return terrain
  end
  local ledges = {
    with("line", { -100, 0, 100, 0 }, ONE_WAY),
    with("box", -100, -30, 200, 30, ONE_WAY),
    with("polygon", { -100, 0, 100, 0, 100, -30, -100, -30 }, ONE_WAY),
    stack(),
  }

  it("lets a ball up through, and catches it", function()
    for _, terrain in ipairs(ledges) do
      for _, radius in ipairs { 0, 5 } do
        local r = ball(terrain, { y = radius - 80, vx = 30, vy = 500, radius = radius })
        near({ 0.8, 300, 24, radius }, { r:impact(1) }, 1e-7)
      end
    end
  end)

  it("does not catch one that has not cleared it, at any seam", function()
    for _, terrain in ipairs(ledges) do
      for top = -28, 4, 2 do
        local r = ball(terrain, { x = -60, y = -80, vx = 170, vy = sqrt(2000 * (80 + top)) })
        assert.equal(0, r:impact_count())
      end
    end
  end)

  it("holds a start on it, and does not push out one in it", function()
    for _, terrain in ipairs(ledges) do
      near({ 10, 0 }, { ball(terrain, { radius = 0, vx = 100 }):destination() }, 1e-7)
      near({ 0, 2 - 500 }, { ball(terrain, { y = 2 }):at(1) })
    end
  end)

  it(
    "is a plain wall from above",
    function() assert.equal(1, (ball(ledges[1], { up = "+z", y = -30, vy = 400 }):surface(1))) end
  )
end)

describe("a sensor", function()
  it("is crossed from the first touch until the ball is clear", function()
    for terrain, length in pairs {
      [with("box", 100, -50, 80, 100, SENSOR)] = 80,
      [with("circle", 140, 0, 40, SENSOR)] = 80,
      [with("polygon", { 100, -50, 180, -50, 180, 50, 100, 50 }, SENSOR)] = 80,
      [with("line", { 100, 0, 130, 0, 150, 0 }, SENSOR)] = 50,
      [with("line", { 100, -9, 100, 9 }, SENSOR)] = 0,
    } do
      local r = ball(terrain, { gravity = 0, vx = 100 })
      assert.same({ 2, 0 }, { r:crossing_count(), r:impact_count() })
      near({ 0.95, 1.05 + length / 100 }, { r:crossing(1), (r:crossing(2)) })
      assert.same({ 1, true }, { select(2, r:crossing(1)) })
      assert.same({ 1, false }, { select(2, r:crossing(2)) })
      assert.same({ nil, "there is no such crossing" }, { r:crossing(3) })
      r:step(1)
      assert.same({ 1, 1 }, { r:crossings() })
      r:step(0)
      assert.same({ 1, 0 }, { r:crossings() })
    end
  end)

  it("is entered by a start in it, and left when it is removed", function()
    local terrain = sproing.terrain()
    for _ = 1, 40 do
      terrain:circle(0, 0, 50, SENSOR)
    end
    local r = ball(terrain, { gravity = 0 })
    assert.same({ 0, 0 }, { r:step(1) })
    assert.same({ 1, 40 }, { r:crossings() })
    terrain:remove(7)
    r:step(1)
    assert.same({ 41, 41, 1, 7, false }, { 41, select(2, r:crossings()), r:crossing(41) })
  end)

  it("that sweeps past within one step is crossed", function()
    local terrain = with("box", -110, -9, 10, 18, SENSOR)
    local r = ball(terrain, { gravity = 0 })
    terrain:move(1, 90, -9):step(1)
    r:step(1)
    near({ 95 / 200, 115 / 200 }, { r:crossing(1), (r:crossing(2)) })
  end)

  it("is none on level ground", function()
    local r = sproing.route { ground = 9 }
    assert.same({ 0, 1, 0 }, { r:crossing_count(), r:crossings() })
  end)
end)

describe("a bumper", function()
  local trampoline = with("box", 0, -9, 999, 9, { min_rebound = 300, friction = 0 })
  trampoline:box(-999, -9, 999, 9, { slide_friction = 0 })

  it("gives at least its rebound, and more to a harder hit", function()
    for height, rebound in pairs { [20] = 300, [500] = 500 } do
      local r = ball(trampoline, { x = 50, y = 5 + height })
      near({ 0, rebound }, { r:velocity_at((r:impact(1))) })
    end
  end)

  it("throws what slides on to it", function()
    local r = ball(trampoline, { x = -100, y = 5, vx = 100 })
    near({ 1, 0, 0, 5 }, { r:impact(1) })
    near({ 1.6, 300, 60, 5 }, { r:impact(2) })
  end)
end)

describe("a sliding ball", function()
  local function ramp(degrees)
    local angle = math.rad(degrees)
    local terrain = with("line", { -99, 0, 0, 0, 999 * math.cos(angle), 999 * math.sin(angle) })
    return ball(terrain, { x = -50, y = 5, vx = 400, slide_friction = 0, max_time = 1 })
  end

  it("takes a bend of up to 20 degrees with its speed", function()
    local r = ramp(20)
    local vx, vy = r:velocity_at(0.5)
    near(400 ^ 2, vx * vx + vy * vy + 2000 * (select(2, r:at(0.5)) - 5), 1e-5)
    assert.equal(0, r:impact_count())
    assert(ramp(20.1):impact_count() > 0)
  end)

  it("hits a ceiling that closes in as gently", function()
    local r = ball(with("line", { -999, 0, 0, 0, -999, 99 }), { x = -200, y = 5, vx = 600 })
    assert(r:impact_count() > 0)
  end)

  it("climbs a quarter pipe to v^2 / 2g", function()
    local points = { -99, 0 }
    for i = 0, 16 do
      points[2 * i + 3], points[2 * i + 4] =
        200 * math.sin(math.pi * i / 32), 200 - 200 * math.cos(math.pi * i / 32)
    end
    local r, top = ball(with("line", points), { x = -50, y = 5, vx = 600, slide_friction = 0 }), 0
    for t = 0, 1.2, 0.001 do
      top = math.max(top, select(2, r:at(t)) - 5)
    end
    near(180, top, 1e-3)
  end)
end)

describe("a ball seen from above", function()
  local table_top = sproing.terrain()
  table_top:line(
    { -5, -5, 205, -5, 205, 105, -5, 105 },
    { closed = true, restitution = 1, friction = 0 }
  )

  it("makes a bank shot by mirror images", function()
    -- It slides 250^2 / (2 * 50) = 625 along (0.8, 0.6): to (520, 405) among the mirror images.
    local r =
      ball(table_top, { up = "+z", x = 20, y = 30, vx = 200, vy = 150, slide_friction = 0.05 })
    near({ 5, 120, 5, 5 }, { r:duration(), r:destination() }, 1e-7)
    assert.equal(2 + 4, r:impact_count())
    near({ 1, 0, -1, 0 }, { r:surface(1) })
  end)

  it("hops as on level ground, and a wall leaves vz alone", function()
    local options = { up = "+z", gravity = 1000, radius = 5, z = 60, vx = 150, vy = 9, vz = 100 }
    local level = sproing.route(options)
    local r = ball(with("line", { 25, -999, 25, 999 }, { restitution = 1, friction = 0 }), options)
    for t = 0.2, 2, 0.1 do
      local x, y, z = level:at(t)
      near({ 40 - x, y, z }, { r:at(t) }, 1e-7)
    end
    assert.equal(level:impact_count() + 1, r:impact_count())
    near({ 0, 0, 0, 1 }, { r:surface(2) })
  end)
end)

describe("a route that never rests", function()
  it("forgets its oldest past, and goes on", function()
    local walls = with("line", { -1, -9, -1, 9, 2, 9, 2, -9 }, { restitution = 1 })
    walls:line({ 0.5, -9, 0.5, 9 }, SENSOR)
    local r = ball(walls, { vx = 1000, gravity = 0, radius = 0.25 })
    for _ = 1, 200 do
      r:step(1)
    end
    -- It meets a wall at 1.75 ms, and each 2.5 ms after.
    near({ 200, 0.00175 + 79999 * 0.0025 }, { r:time(), (r:impact(80000)) }, 1e-6)
    assert.equal(80000, select(2, r:impacts()))
    for _, question in ipairs { "at", "seek", "impact", "apex", "crossing" } do
      assert.same({ nil, "that part of its past is forgotten" }, { r[question](r, 1) })
    end
  end)
end)
