local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run, merge = support.near, support.refuses, support.run, support.merge
local stretch, place = ropes.stretch, ropes.place

local WEEK = 7 * 24 * 3600

local function rope(options) return sproing.rope(merge({ links = 24, length = 240 }, options)) end

local function assert_finite(r)
  for i = 1, r:count() do
    local x, y, rotation = r:node(i)
    local vx, vy = r:velocity(i)
    near(0, x + y + rotation + vx + vy + r:tension(math.max(i - 1, 1)), 1e300)
  end
end

-- Left alone, it has its length again at once and ends up hanging still.
local function assert_recovers(r)
  run(r:move(0, 0):set_length(240), 0.5, 60)
  near(0, stretch(r), 1e-4)
  near({ 0, 240 }, place(ropes.come_to_rest(r, 90)), 0.1)
end

describe("a rope survives", function()
  it("an anchor flung at random", function()
    for _, load in ipairs { 1, 1000 } do
      local random, r = support.random(load), rope { end_mass = load }
      for _ = 1, 120 do
        r:move(random(-400, 400), random(-300, 300)):step(random(0.2, 2) / 60)
        near(0, stretch(r), 0.01)
      end
      assert_recovers(r)
    end
  end)

  it("pins far further apart than its length", function()
    local r = rope()
    for _, x in ipairs { 240, 241, 1000, -1e6, 100 } do
      assert_finite(run(r:pin(25, x, 0), 0.5, 60))
    end
    assert_recovers(r:unpin(25))
  end)

  it("reeling to almost nothing, slowly or at once", function()
    for _, frames in ipairs { 1, 90 } do
      local r = rope { angle = 1, end_mass = 50 }
      for frame = 1, frames do
        assert_finite(r:set_length(240 * (1 - frame / frames) + 1e-6):step(1 / 60))
      end
      near({ 0, 0 }, place(run(r, 0.5, 60)), 0.24)
      assert_recovers(r)
    end
  end)

  it("a step of a week, of which it simulates a second", function()
    for _, links in ipairs { 24, 4096 } do
      local week = rope({ links = links, angle = 1 }):move(50 * WEEK, 0):step(WEEK):teleport(50, 0)
      local second = rope({ links = links, angle = 1 }):move(50, 0):step(1)
      -- With 4,096 links the end cracks like a whip, where rounding tells.
      near(place(second), place(week), links == 24 and 0.01 or 20)
      near(0, stretch(week), links == 24 and 1e-4 or 1e-3)
    end
  end)

  it("a fling at 4,096 links", function()
    local random, r = support.random(4), rope { links = 4096, terrain = ropes.floor(400) }
    for _ = 1, 3 do
      r:move(random(-300, 300), random(-300, 300)):step(1 / 60)
    end
    assert_finite(r)
  end)

  it("extreme numbers in any order, and can always be saved", function()
    local random = support.random(5)
    local function one_of(...) return (select(math.ceil(random(0, select("#", ...))), ...)) end
    local function size() return one_of(1e-15, 1e-6, 1, 1, 300, 300, 1e7, 1e15) end
    local function amount() return one_of(0, 5e-324, 1e-200, size(), size(), size()) end
    local function number() return amount() * one_of(1, -1) end
    local function node() return one_of(1, 2, 3, 4) end
    local CALLS = {
      function(r) r:pin(node(), number(), number()) end,
      function(r) r:unpin(node()) end,
      function(r) r:impulse(node(), number(), number()) end,
      function(r) r:teleport(number(), number()) end,
      function(r) r:set_length(size()) end,
      function(r) r:set_wind(number(), number()) end,
      function(r) r:set_mass(node(), size()) end,
      function(r) r:set_angle(number()) end,
      function(r) r:settle() end,
    }
    for _ = 1, 40 do
      local terrain = one_of(nil, ropes.floor(number()))
      local r = sproing.rope {
        links = 3,
        length = size(),
        end_mass = size(),
        gravity = amount(),
        drag = amount(),
        bend = one_of(0, amount()),
        precision = amount(),
        radius = terrain and amount(),
        terrain = terrain,
      }
      for _ = 1, 10 do
        one_of(support.unpack(CALLS))(r)
        assert_finite(r:step(one_of(1 / 60, 1 / 60, 1e-9, amount())))
      end
      sproing.load(r:save(), terrain)
    end
  end)
end)

describe("a rope refuses", function()
  it("bad options, by name", function()
    refuses("'links' is required", function() sproing.rope { length = 1 } end)
    refuses("'length' is required", function() sproing.rope { links = 1 } end)
    refuses("'end_mass'", function() rope { endmass = 2 } end)
    for name, values in pairs {
      links = { 0, 1.5, 4097 },
      length = { 0, 0 / 0, "1" },
      mass = { 0, -1 },
      gravity = { -1, math.huge },
      drag = { -1 },
      bend = { -1 },
      radius = { -1 },
      up = { "+z" },
      terrain = { {}, rope() },
    } do
      for _, value in ipairs(values) do
        refuses("'" .. name .. "'", function() rope { [name] = value } end)
      end
    end
  end)

  it("bad arguments, and stays as it was", function()
    local r = run(rope { angle = 1 }, 0.1, 60)
    local before = r:save()
    for _, name in ipairs { "node", "velocity", "pinned", "pin", "unpin", "impulse", "set_mass" } do
      refuses("'i' is 26, but the rope has 25 nodes", function() r[name](r, 26, 1, 1) end)
      refuses("'i' must be", function() r[name](r, 0, 1, 1) end)
      refuses("'i' must be", function() r[name](r, 1.5, 1, 1) end)
    end
    refuses("'i' is 25, but the rope has 24 links", function() r:tension(25) end)
    refuses("'dt' must be", function() r:step(-1) end)
    refuses("'y' must be", function() r:move(1, 0 / 0) end)
    refuses("'length' must be", function() r:set_length(0) end)
    refuses("'mass' must be", function() r:set_mass(2, 0) end)
    refuses("'ax' must be", function() r:set_wind(math.huge, 0) end)
    assert.same(before, r:save())
  end)
end)

describe("a saved rope", function()
  local terrain = ropes.floor(150)

  -- In motion, on the floor, and with every glide still to come.
  local function busy()
    local r = run(rope { angle = 1.2, bend = 0.3, radius = 2, terrain = terrain }, 0.7, 60)
    return r:set_mass(9, 7):set_wind(30, 0):pin(5, 9, 20):set_length(230):set_angle(1)
  end

  it("goes on bit for bit, as do a clone and a copy", function()
    local r = busy()
    local twins = { sproing.load(r:save(), terrain), r:clone(), rope({ links = 2 }):copy_from(r) }
    run(r, 1, 60, support.random(6))
    for _, twin in ipairs(twins) do
      assert.same(r:save(), run(twin, 1, 60, support.random(6)):save())
    end
  end)

  it("loads whole from format 1, and goes on as a new one would", function()
    local samples, saved = require "spec.samples", require("spec.saved.version_1").rope
    local loaded = sproing.load(saved, samples.terrain())
    local state = loaded:save().state
    -- These three are the old solver's own notes.
    local notes = { stride = false, calm = false, revision = false }
    for name, list in pairs(merge(saved.state, notes)) do
      assert.same(list, list and state[name])
    end
    local new = sproing.rope {
      links = 6,
      length = 200,
      angle = 1,
      smoothing = 0,
      radius = 5,
      terrain = samples.terrain(),
    }
    near(run(new:step(0.11):move(4, 0), 0.3, 60):points(), run(loaded, 0.3, 60):points(), 0.5)
  end)

  it("stays at rest", function()
    local r = rope({ terrain = terrain, angle = 1.2 }):settle()
    assert.is_true(sproing.load(r:save(), sproing.load(terrain:save())):resting())
  end)

  it("needs its terrain, and ignores one that it never had", function()
    refuses("needs its 'terrain'", function() sproing.load(busy():save()) end)
    near({ 0, 240 }, place(sproing.load(rope({ angle = 1.2 }):save(), terrain):settle()), 0.01)
  end)

  it("is refused if damaged, or else is safe to run", function()
    local r = busy()
    for name in pairs(r:save().state) do
      local missing = r:save()
      missing.state[name] = nil
      refuses("'" .. name .. "'", function() sproing.load(missing, terrain) end)
      for _, value in ipairs { 0 / 0, "x", 0, -1, 0.5, 1e-300, 1e15, -1e70, 1e150, 1e300 } do
        local saved = r:save()
        saved.state[name][math.min(#saved.state[name], 5)] = value
        local ok, loaded = pcall(sproing.load, saved, terrain)
        if ok then
          assert_finite(loaded:step(1 / 60))
        else
          assert.matches(name, loaded, 1, true)
        end
      end
    end
  end)

  it("is refused if it has too many nodes", function()
    local saved = rope({ links = 4096 }):save()
    table.insert(saved.state.x, 0)
    refuses("'x' has more than 4097", function() sproing.load(saved) end)
  end)
end)
