local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"
local near, run, merge = support.near, support.run, support.merge
local stretch, place, floor, LEVEL = ropes.stretch, ropes.place, ropes.floor, ropes.LEVEL

local GRAVITY = 980

local function rope(terrain, options)
  return sproing.rope(merge({ links = 20, length = 200, radius = 2, terrain = terrain }, options))
end

-- The part of a link that lies between two values of one coordinate, as shares of the link.
local function clip(from, to, low, high)
  if from == to then return (from > low and from < high) and 0 or 1, 1 end
  local a, b = (low - from) / (to - from), (high - from) / (to - from)
  return math.max(math.min(a, b), 0), math.min(math.max(a, b), 1)
end

local function enters_box(ax, ay, bx, by, x, y, w, h)
  local x_in, x_out = clip(ax, bx, x, x + w)
  local y_in, y_out = clip(ay, by, y, y + h)
  return math.max(x_in, y_in) < math.min(x_out, y_out)
end

local function enters_circle(ax, ay, bx, by, x, y, r)
  local dx, dy = bx - ax, by - ay
  local share = math.max(0, math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
  return (ax + share * dx - x) ^ 2 + (ay + share * dy - y) ^ 2 < r * r
end

local ENTERS = { box = enters_box, circle = enters_circle }

local function terrain_of(shapes)
  local terrain = sproing.terrain()
  for _, shape in ipairs(shapes) do
    terrain[shape.kind](terrain, support.unpack(shape))
  end
  return terrain
end

local function assert_outside(r, shapes)
  local p = r:points()
  for _, shape in ipairs(shapes) do
    for i = 1, #p - 2, 2 do
      if ENTERS[shape.kind](p[i], p[i + 1], p[i + 2], p[i + 3], support.unpack(shape)) then
        error(("link %d is in a %s"):format((i + 1) / 2, shape.kind), 2)
      end
    end
  end
end

describe("a rope on terrain", function()
  it("lands without bouncing, and rests its radius above the floor", function()
    local r = run(rope(floor(100), { angle = LEVEL }):unpin(1), 0.55, 60)
    for i = 1, 21 do
      near({ 10 * (i - 1), 98 }, place(r, i), 0.01)
    end
    ropes.come_to_rest(r, 1)
  end)

  it("collapses when stood on its end", function()
    local r = ropes.come_to_rest(rope(floor(210)):unpin(1), 20)
    near(0, stretch(r), 1e-4)
    near(208, place(r, 1)[2], 20)
  end)

  it("comes to lie on a line that it starts on", function()
    for _, points in ipairs { { -50, 0, 300, 0 }, { 300, 0, -50, 0 } } do
      local terrain = sproing.terrain()
      terrain:line(points)
      local r = rope(terrain, { links = 1, length = 10 }):unpin(1):teleport(0, -10)
      near(-2, place(ropes.come_to_rest(r:impulse(1, 9, 0), 9))[2], 0.01)
    end
  end)

  it("cannot be thrown through a thin line", function()
    local terrain = sproing.terrain()
    terrain:line { -1e5, 300, 1e5, 300 }
    local r = rope(terrain, { angle = 1, radius = 0 }):unpin(1)
    for i = 1, 21 do
      r:impulse(i, 0, 1e5)
    end
    for _ = 1, 30 do
      local points = r:step(1 / 30):points()
      for i = 2, #points, 2 do
        assert.is_true(points[i] < 300)
      end
    end
  end)

  local function slide(terrain, options)
    local r = rope(terrain, merge({ angle = LEVEL, y = -2, drag = 0 }, options)):unpin(1)
    for i = 1, 21 do
      r:impulse(i, 400, 0)
    end
    return place(run(r, 2, 240), 1)[1]
  end

  it("slides v^2 / (2 mu g), by its own friction or the shape's", function()
    near(400 ^ 2 / (2 * 0.5 * GRAVITY), slide(floor(0)), 2)
    near(400 ^ 2 / (2 * 0.3 * GRAVITY), slide(floor(0), { slide_friction = 0.3 }), 2)
    near(400 ^ 2 / (2 * 0.8 * GRAVITY), slide(floor(0, { slide_friction = 0.8 })), 2)
    near(0, slide(floor(0), { slide_friction = math.huge }), 2)
  end)

  it("slides over the seams between tiles", function()
    local tiles = sproing.terrain()
    for i = -1, 70 do
      tiles:box(16 * i, 0, 16, 16)
    end
    near(800, slide(tiles, { slide_friction = 0 }), 0.5)
  end)

  it("holds against a push below its friction, and gives way above", function()
    local function pushed(share)
      local r = rope(floor(0), { angle = LEVEL, y = -2, drag = 0 }):unpin(1)
      return run(r:set_wind(share * GRAVITY, 0), 2, 60)
    end
    assert.is_true(pushed(0.4):resting())
    near(0.3 * GRAVITY * 2, pushed(0.8):velocity(1), 0.1 * GRAVITY)
  end)

  it("carries a heavy load over a peg that is thinner than a link", function()
    local shapes = { { kind = "circle", 55, 10, 0.5 } }
    local options = { angle = LEVEL, end_mass = 1000, radius = 0, drag = 3 }
    local r = rope(terrain_of(shapes), options)
    for _ = 1, 480 do
      assert_outside(r:step(1 / 60), shapes)
      near(0, stretch(r), 1e-4)
    end
    near({ 55, 10 + 200 - math.sqrt(55 ^ 2 + 10 ^ 2) }, place(r), 5)
  end)

  it("is dragged over boxes and pegs without entering them, and comes free", function()
    local shapes = {
      { kind = "box", -1000, 200, 2000, 20 },
      { kind = "box", -150, 140, 60, 60 },
      { kind = "box", 100, 120, 2, 80 },
      { kind = "circle", -20, 130, 15 },
      { kind = "circle", 40, 110, 2 },
    }
    for seed, options in ipairs {
      { links = 8, radius = 0 },
      { links = 20, end_mass = 100 },
      { links = 60, radius = 5 },
      { links = 20, bend = 0.5 },
    } do
      local random = support.random(seed)
      local r = rope(terrain_of(shapes), merge({ x = -300, angle = 1 }, options))
      for frame = 1, 420 do
        r:move(-300 * math.cos(frame / 40), frame <= 360 and 60 or 60 - (frame - 360) * 8)
        assert_outside(r:step(random(0.8, 1.2) / 60), shapes)
        near(0, stretch(r), 0.01)
      end
      near({ place(r, 1)[1], -220 }, place(r:set_angle(0):settle()), 0.1)
    end
  end)

  it("swings from a hook that is in the ceiling", function()
    for _, depth in ipairs { 0, 3, 25 } do
      local r = rope(floor(-20), { y = -depth, angle = 0.6, radius = 8, drag = 2 })
      near({ 0, 200 - depth }, place(ropes.come_to_rest(r, 20)), 1)
      near(0, stretch(r), 1e-4)
    end
  end)

  it("stays behind a wall that its pin goes through for a moment", function()
    local r = rope(terrain_of { { kind = "box", 50, -1000, 10, 2000 } })
    for frame = 1, 120 do
      r:move(frame < 60 and frame * 0.8 or frame < 72 and 90 or 0, 0):step(1 / 60)
      for i = 2, 21 do
        assert.is_true(r:node(i) < 50)
      end
    end
    near({ 0, 200 }, place(r:settle()), 0.1)
  end)

  it("settles onto the terrain, and wakes when that changes", function()
    local terrain = sproing.terrain()
    local shelf = terrain:box(-300, 20, 600, 1)
    local r = rope(terrain, { angle = LEVEL }):settle()
    near(18, place(r)[2], 0.01)
    assert.is_true(r:resting())
    terrain:remove(shelf)
    assert.is_false(r:resting())
    near({ 0, 200 }, place(ropes.come_to_rest(r, 60)), 0.1)
  end)

  it("settles over boxes and pegs with its length", function()
    local shapes = { { kind = "box", 20, 60, 40, 30 }, { kind = "circle", 130, 70, 5 } }
    local r = rope(terrain_of(shapes), { links = 120, angle = LEVEL, end_mass = 50 }):settle()
    assert_outside(r, shapes)
    near(0, stretch(r), 1e-4)
    assert.is_true(r:resting())
  end)

  it("keeps its terrain alive", function()
    local r = rope(floor(100), { angle = LEVEL }):unpin(1):clone()
    collectgarbage()
    near(98, place(run(r, 1, 60))[2], 0.01)
  end)
end)
