-- Ropes that are aimed, joined and cut. Expected values come from statics and conservation.
local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"
local near, run, merge, refuses = support.near, support.run, support.merge, support.refuses
local place, LEVEL = ropes.place, ropes.LEVEL

local GRAVITY, LIGHT = 980, 1e-5

local function distance(rope, i, j)
  local a, b = place(rope, i), place(rope, j)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2)
end

---A load of 10 at node 7, on light strands from (-90, 0) and (160, 0) that meet at a right angle.
local function sweet(options)
  local usual = { x = -90, to = { 0, 120 }, links = 6, mass = LIGHT, end_mass = 10 }
  local rope = sproing.rope(merge(usual, options))
  local _, hook = rope:attach(7, { to = { 160, 0 }, links = 5 })
  return rope:pin(hook, 160, 0)
end

-- The parent of each node of `tree`.
local PARENTS = { false, 1, 2, 3, 4, 5, 6, 3, 8, 9, 9, 11 }

---Links of 10: six in the first strand, three from node 3, and two from node 9.
local function tree(options)
  local rope = sproing.rope(merge({ links = 6, length = 60, angle = 1 }, options))
  rope:attach(3, { links = 3, length = 30, angle = -1 })
  rope:attach(9, { links = 2, length = 20, angle = 2 })
  return rope
end

local function points_of(rope, nodes)
  local list = {}
  for i, node in ipairs(nodes) do
    list[i] = place(rope, node)
  end
  return support.flatten(list)
end

describe("a rope made with `to`", function()
  it("is straight and as long as the distance, with its end free", function()
    local rope = sproing.rope { x = 10, y = 20, to = { 40, 60 }, links = 2 }
    near({ 10, 20, 25, 40, 40, 60 }, rope:points())
    near(50, rope:length())
    assert.is_false(rope:pinned(3))
  end)

  for up, down in pairs { ["-y"] = 1, ["+y"] = -1 } do
    it("sags as a catenary does, with up " .. up, function()
      -- y = 100 cosh(x / 100), from x = -100 to 100.
      local sinh, cosh = (math.exp(1) - math.exp(-1)) / 2, (math.exp(1) + math.exp(-1)) / 2
      local rope = sproing.rope { to = { 200, 0 }, length = 200 * sinh, links = 100, up = up }
      near({ 100, down * 100 * (cosh - 1) }, place(rope, 51), 0.01)
      near({ 200, 0 }, place(rope))

      local start = rope:points()
      run(rope:pin(101, 200, 0), 0.4, 60)
      near(start, rope:points(), 0.01)
      near(100 * GRAVITY / rope:length() * 100, rope:tension(50), 100)
    end)
  end

  it("has links of the right length wherever it is aimed", function()
    local random = support.random(1)
    for i = 1, 200 do
      local x, y = i % 5 == 0 and 0 or random(-70, 70), i % 25 == 0 and 0 or random(-70, 70)
      local rope = sproing.rope { to = { x, y }, length = 100, links = 2 + i % 23 }
      near({ x, y }, place(rope))
      near(0, ropes.stretch(rope), 1e-4)
    end
  end)

  it("is refused with an angle, or with no way to be that long", function()
    for text, options in pairs {
      ["'to' cannot go with 'angle'"] = { to = { 1, 2 }, angle = 0 },
      ["'to' must be {x, y}"] = { to = { 1, 2, 3 } },
      ["the distance to 'to'"] = { to = { 0, 0 } },
      ["one link cannot sag"] = { to = { 3, 4 }, length = 6, links = 1 },
    } do
      refuses(text, function() sproing.rope(merge({ links = 4 }, options)) end)
    end
  end)
end)

describe("attached strands", function()
  it("share a load as the triangle of forces says", function()
    local rope = run(sweet(), 1, 60)
    near({ 0, 120 }, place(rope, 7), 0.05)
    for link = 1, 11 do
      near(10 * GRAVITY * (link <= 6 and 0.8 or 0.6), rope:tension(link), 10)
    end
  end)

  it("do not stretch in a loop through the world, under any load", function()
    for _, hertz in ipairs { 15, 60, 240 } do
      local rope = sweet({ mass = 1, end_mass = 1000 }):impulse(7, 150, -200)
      for _ = 1, 2 * hertz do
        rope:step(1 / hertz)
        for node = 2, 12 do
          near(1, distance(rope, node - 1, node) / (node <= 7 and 25 or 40), 1e-4)
        end
      end
    end
  end)

  it("load each link with the weight of all that hangs from it", function()
    local rope = run(tree({ angle = 0.3 }):settle():impulse(2, 1e-6, 0), 0.3, 60)
    for link, nodes in ipairs { 11, 10, 4, 3, 2, 1, 5, 4, 1, 2, 1 } do
      near(nodes * GRAVITY, rope:tension(link), 1)
    end
    near({ 0, 60 }, place(rope, 12), 0.01)
  end)

  it("move as one rope does when they go on from its end", function()
    local whole = sproing.rope { links = 8, length = 80, angle = 0.4 }
    local joined = sproing.rope { links = 5, length = 50, angle = 0.4 }
    assert.same({ 7, 9 }, { joined:attach(6, { links = 3, length = 30, angle = 0.4 }) })
    near(run(whole, 1, 60):points(), run(joined, 1, 60):points(), 1e-3)
  end)

  it("start with the velocity of the node that they hang from", function()
    local rope = run(tree(), 0.2, 60)
    local first, last = rope:attach(5, { links = 2, length = 9 })
    assert.same({ 13, 14, 14 }, { first, last, rope:count() })
    assert.same({ rope:velocity(5) }, { rope:velocity(last) })
  end)

  it("are listed in the order of their first node, from the node that they hang from", function()
    local rope = run(tree(), 0.2, 60)
    local function has(strands)
      assert.equal(#strands, rope:strands())
      for i, nodes in ipairs(strands) do
        assert.same(points_of(rope, nodes), rope:points(nil, i))
      end
      assert.same(points_of(rope, { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }), rope:points())
    end
    has { { 1, 2, 3, 4, 5, 6, 7 }, { 3, 8, 9, 10 }, { 9, 11, 12 } }
    rope:cut(4)
    has { { 1, 2, 3, 4 }, { 5, 6, 7 }, { 3, 8, 9, 10 }, { 9, 11, 12 } }
    rope:cut(9)
    has { { 1, 2, 3, 4 }, { 5, 6, 7 }, { 3, 8, 9 }, { 10 }, { 9, 11, 12 } }
    assert.same(place(rope, 10), rope:points(rope:points(), 4))
  end)
end)

describe("a cut", function()
  it("lets a load fly on a parabola", function()
    local rope = run(sweet({ drag = 0 }):cut(7), 0.3, 60):cut(6)
    local x, y = rope:node(7)
    local vx, vy = rope:velocity(7)
    assert(vx < -50)
    run(rope, 1, 60, support.random(2))
    near({ x + vx, y + vy + GRAVITY / 2 }, place(rope, 7), 1e-6)
  end)

  it("keeps every place and velocity, and leaves no tension", function()
    for link = 1, 11 do
      local rope = run(tree(), 0.2, 60)
      local twin = rope:clone():cut(link)
      assert.same(rope:points(), twin:points())
      for node = 1, 12 do
        assert.same({ rope:velocity(node) }, { twin:velocity(node) })
      end
      assert.equal(0, twin:tension(link))
      assert.equal(0, run(twin, 0.1, 60):tension(link))
    end
  end)

  it("leaves a piece its momentum, which only gravity and wind change", function()
    local rope = run(tree { drag = 0, wind = { 50, -80 } }, 0.3, 60):set_mass(10, 7)
    local function momentum()
      local px, py = 0, 0
      for node = 8, 12 do
        local vx, vy = rope:velocity(node)
        px, py = px + vx * (node == 10 and 7 or 1), py + vy * (node == 10 and 7 or 1)
      end
      return px, py
    end
    local px, py = momentum()
    run(rope:cut(7), 1, 60, support.random(3))
    near({ px + 11 * 50, py + 11 * (GRAVITY - 80) }, { momentum() }, 1e-4)
  end)

  it("parts pieces that do not act on each other", function()
    local rope = run(tree(), 0.2, 60):cut(7)
    local twin = rope:clone():impulse(12, 3000, -500):set_mass(9, 100)
    assert.same(run(rope, 1, 60):points(nil, 1), run(twin, 1, 60):points(nil, 1))
  end)

  it("wakes a rope, and lets one piece rest while another falls", function()
    local rope = tree({ drag = 8 }):settle():cut(7)
    assert.is_false(rope:resting())
    local hanging = run(rope:impulse(7, 30, 0), 6, 60):points(nil, 1)
    assert.same(hanging, run(rope, 1, 60):points(nil, 1))
    near(GRAVITY / 8, select(2, rope:velocity(12)), 1e-3)
    assert.is_false(rope:resting())
    ropes.come_to_rest(rope:pin(8, rope:node(8)), 10)
  end)

  it("shortens the first strand, which alone is reeled", function()
    local rope = tree { drag = 4 }
    near(60, rope:cut(11):length())
    near(40, rope:cut(5):length())
    near(40, rope:cut(6):length())
    run(rope:set_length(44), 0.5, 60)
    near(44, rope:length())
    for _, node in ipairs { 2, 3, 4, 5, 8, 9, 10, 11 } do
      near(node <= 5 and 11 or 10, distance(rope, PARENTS[node], node), 2e-3)
    end
  end)

  it("of the first link leaves nothing to reel", function()
    local rope = run(tree():cut(1):set_length(500), 0.2, 60)
    assert.equal(0, rope:length())
    near(10, distance(rope, 2, 3), 1e-3)
    assert.same(rope:points(), sproing.load(rope:save()):points())
  end)
end)

describe("a ray at a rope", function()
  it("finds the link that a search of them all does", function()
    local random, rope, hits = support.random(4), run(tree(), 0.4, 60):cut(4):cut(10), 0
    for _ = 1, 500 do
      local x, y, dx, dy = random(-60, 60), random(-20, 70), random(-90, 90), random(-90, 90)
      local first, link = math.huge, nil
      for node = 2, 12 do
        local a, b = place(rope, PARENTS[node]), place(rope, node)
        local ex, ey, ax, ay = b[1] - a[1], b[2] - a[2], a[1] - x, a[2] - y
        local t = (ax * ey - ay * ex) / (dx * ey - dy * ex)
        local u = (ax * dy - ay * dx) / (dx * ey - dy * ex)
        local crosses = t >= 0 and t <= 1 and u >= 0 and u <= 1
        if crosses and t < first and node ~= 5 and node ~= 11 then
          first, link = t, node - 1
        end
      end
      local found = { rope:raycast(x, y, x + dx, y + dy) }
      if link then
        near({ x + first * dx, y + first * dy, link }, found)
        hits = hits + 1
      else
        assert.same({ nil, "the line does not cross the rope" }, found)
      end
    end
    assert(hits > 50)
  end)

  it("does not slip between two links, or miss one that it runs along", function()
    local rope = sproing.rope { links = 4, to = { 0, 40 } }
    near({ 0, 20 }, { support.unpack({ rope:raycast(-5, 20, 5, 20) }, 1, 2) })
    near({ 0, 40, 4 }, { rope:raycast(0, 90, 0, -90) })
    assert.is_nil((rope:raycast(3, 3, 3, 3)))
  end)
end)

describe("a call that a branched rope cannot take", function()
  it("is refused, and changes nothing", function()
    local rope, strand = run(tree(), 0.2, 60):cut(4), { links = 2, length = 5 }
    local before = rope:save()
    for _, case in ipairs {
      { "has 12 nodes", "attach", 13, strand },
      { "'i'", "attach", 0, strand },
      { "'i'", "attach", 1.5, strand },
      { "'links' is required", "attach", 2, { length = 5 } },
      { "'length' is required", "attach", 2, { links = 2 } },
      { "'to' cannot go with 'angle'", "attach", 2, { links = 2, to = { 1, 1 }, angle = 1 } },
      { "at most 4096", "attach", 2, { links = 4086, length = 5 } },
      { "drag", "attach", 2, merge(strand, { drag = 1 }) },
      { "has 11 links", "cut", 12 },
      { "'link'", "cut", 0 },
      { "has 11 links", "tension", 12 },
      { "has 4", "points", {}, 5 },
    } do
      refuses(case[1], function() rope[case[2]](rope, support.unpack(case, 3)) end)
      assert.same(before, rope:save())
    end
    assert.same({ 13, 4097 }, { rope:attach(2, { links = 4085, length = 500 }) })
  end)

  it("does not include a second cut of a link, which does nothing", function()
    local rope = tree({ terrain = ropes.floor(100) }):cut(4):settle()
    local before = rope:save()
    assert.same(before, rope:cut(4):save())
    assert.is_true(rope:resting())
  end)
end)

describe("a rope made with `wind`", function()
  it("hangs along the sum of that and gravity, in every strand", function()
    local rope = tree({ wind = { 735, 0 } }):settle()
    near({ 36, 48 }, place(rope, 7), 0.05)
    near({ 30, 40 }, place(rope, 10), 0.05)
  end)

  it("moves as one that was given it by `set_wind`", function()
    local options = { links = 5, length = 50, angle = LEVEL }
    local made = sproing.rope(merge(options, { wind = { 100, -30 } }))
    local set = sproing.rope(options):set_wind(100, -30)
    assert.same(run(set, 1, 60):points(), run(made, 1, 60):points())
  end)
end)
