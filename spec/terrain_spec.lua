local sproing = require "sproing"
local support = require "spec.support"
local near, refuses = support.near, support.refuses

-- The id of what a ball dropped at `x` hits first.
local function below(terrain, x)
  return (sproing.route({ terrain = terrain, x = x, y = -100, max_time = 1 }):surface(1))
end

local function add_shape(terrain, random)
  local x, y, kind = random(-300, 300), random(0, 300), random()
  if kind < 0.3 then return terrain:circle(x, y, random(0, 20), { restitution = 0.9 }) end
  if kind < 0.6 then return terrain:line { x, y, x + 40, y + 9, x + 70, y - random(0, 20) } end
  return terrain:box(math.floor(x / 20) * 20, 300, 20, 20, { slide_friction = math.huge })
end

local function paths_through(terrain)
  local paths = {}
  for i = 1, 20 do
    paths[i] = sproing
      .route({ terrain = terrain, y = -50, vx = 30 * i - 310, radius = i % 4, max_time = 3 })
      :save()
  end
  return paths
end

local function zigzag(pieces)
  local points = {}
  for i = 0, pieces do
    points[2 * i + 1], points[2 * i + 2] = i, i % 2
  end
  return points
end

describe("a terrain", function()
  it("numbers its shapes, and counts their pieces", function()
    local terrain = sproing.terrain()
    assert.equal(1, terrain:box(0, 0, 9, 9))
    assert.equal(2, terrain:line { 0, 0, 5, 5, 9, 0 })
    assert.equal(3, terrain:line({ 0, 0, 5, 5, 9, 0 }, { closed = true }))
    assert.equal(1 + 2 + 3, terrain:count())
    assert.equal(terrain, terrain:remove(3))
    assert.equal(4, terrain:circle(0, 0, 1))
    assert.equal("sproing.terrain: count 4", tostring(terrain))
  end)

  it("finds exactly the shapes that are left after many edits", function()
    local random, terrain, ids = support.random(1), sproing.terrain(), {}
    for _ = 1, 3000 do
      local column = math.floor(random(0, 60))
      if ids[column] then terrain:remove(ids[column]) end
      ids[column] = not ids[column] and terrain:box(column * 10 - 300, random(0, 200), 10, 5) or nil
      local probe = math.floor(random(0, 60))
      assert(ids[probe] == below(terrain, probe * 10 - 295))
    end
  end)

  it("mixes huge shapes with tiny ones", function()
    for _, add_floor in ipairs {
      function(terrain) return terrain:line { -1e15, 0, 1e15, 0 } end,
      function(terrain) return terrain:box(-5e14, 0, 1e15, 1e15) end,
      function(terrain) return terrain:circle(0, 1e15, 1e15) end,
    } do
      local terrain = sproing.terrain()
      local floor, speck = add_floor(terrain), terrain:box(1, -50, 1e-6, 1e-6)
      assert.equal(speck, below(terrain, 1 + 5e-7))
      assert.equal(floor, below(terrain, 1 + 2e-6))
      near({ 0, -2 }, { sproing.route({ terrain = terrain, y = -30, radius = 2 }):destination() })
    end
  end)

  it("takes repeated points, points for circles, and shapes on top of each other", function()
    local terrain = sproing.terrain()
    terrain:line({ -9, 0, -9, 0, 0, 0, 0, 0, 1e-300, 0, 9, 0, -9, 0 }, { closed = true })
    assert.equal(4, terrain:count())
    for _ = 1, 100 do
      terrain:box(-5, 0, 10, 10)
      terrain:circle(0, 0, 0)
    end
    local r = sproing.route { terrain = terrain, y = -22, radius = 2, gravity = 1000 }
    near({ 0.2, 200, 0, -2 }, { r:impact(1) })
    near({ 0.4, 100, 0, -2 }, { r:impact(2) })
    near({ 0, -2 }, { r:destination() })
  end)

  it("refuses bad shapes, and is then as it was", function()
    local terrain = sproing.terrain()
    terrain:remove(terrain:box(0, 0, 1, 1)):circle(0, 0, 1)
    local before = terrain:save()
    refuses("two different points", function() terrain:line {} end)
    refuses("two different points", function() terrain:line { 1, 2, 1, 2 } end)
    refuses("an x and a y", function() terrain:line { 1, 2, 3, 4, 5 } end)
    refuses("'points[3]' must be", function() terrain:line { 1, 2, 0 / 0, 4 } end)
    refuses("'w' must be a positive", function() terrain:box(0, 0, 0, 1) end)
    refuses("'h' must be a positive", function() terrain:box(0, 0, 1, -1) end)
    refuses("'r' must be", function() terrain:circle(0, 0, -1) end)
    refuses("'x' must be", function() terrain:circle("0", 0, 1) end)
    refuses("'restitution' must be", function() terrain:circle(0, 0, 1, { restitution = 2 }) end)
    refuses("'closed'", function() terrain:box(0, 0, 1, 1, { closed = true }) end)
    refuses("no shape has the id 1", function() terrain:remove(1) end)
    refuses("no shape has the id 3", function() terrain:remove(3) end)
    assert.same(before, terrain:save())
  end)

  it("holds more than 2^20 pieces", function()
    local terrain = sproing.terrain()
    terrain:line(zigzag(2 ^ 20))
    assert.equal(2, terrain:circle(0, 0, 1))
  end)

  -- This takes over a gigabyte, so it runs only in a long campaign.
  if os.getenv "SPROING_LEVELS" then
    it("holds at most 2^22 pieces", function()
      local terrain, quarter = sproing.terrain(), zigzag(2 ^ 20)
      for _ = 1, 3 do
        terrain:line(quarter)
      end
      refuses("at most 2^22 pieces", function() terrain:line(quarter, { closed = true }) end)
      terrain:line(quarter)
      refuses("at most 2^22 pieces", function() terrain:circle(0, 0, 1) end)
      assert.equal(5, terrain:remove(1):circle(0, 0, 1))
    end)
  end

  it("gives the same bits when cloned, copied or loaded, whatever its history", function()
    local random, terrain, ids = support.random(2), sproing.terrain(), {}
    for i = 1, 400 do
      table.insert(ids, add_shape(terrain, random))
      if i % 5 < 2 then terrain:remove(table.remove(ids, math.ceil(random(0, #ids)))) end
    end
    local twins =
      { terrain:clone(), sproing.terrain():copy_from(terrain), sproing.load(terrain:save()) }
    local paths = paths_through(terrain)
    for _, twin in ipairs(twins) do
      assert.same(paths, paths_through(twin))
      assert.equal(401, twin:remove(ids[1]):box(0, 0, 1, 1))
    end
    assert.same(paths, paths_through(terrain))
    assert.equal(0, sproing.load(sproing.terrain():save()):count())
  end)

  it("refuses a damaged save", function()
    local terrain = sproing.terrain()
    terrain:line { 0, 0, 5, 0 }
    terrain:box(0, 0, 5, 5)
    terrain:circle(0, 0, 5)
    local damages = {
      { "ids", 1, 3, "must be in order" },
      { "last_id", 1, 2, "must be in order" },
      { "ids", 1, 0.5, "'ids[1]' must be" },
      { "shapes", 2, 4, "'shapes[2]' must be" },
      { "x2", 1, 0, "piece 1 do not fit" },
      { "y2", 2, -1, "piece 2 do not fit" },
      { "radius", 2, 1, "piece 2 do not fit" },
      { "x2", 3, 1, "piece 3 do not fit" },
      { "friction", 3, nil, "'friction' must be a list of 3" },
    }
    for _, damage in ipairs(damages) do
      local saved = terrain:save()
      saved.state[damage[1]][damage[2]] = damage[3]
      refuses(damage[4], function() sproing.load(saved) end)
    end
  end)
end)

describe("a route in a terrain, saved or copied", function()
  local terrain = sproing.terrain()
  terrain:line { -400, -300, 0, 0, 400, -100 }
  terrain:circle(60, -90, 9)
  local function in_flight()
    return support.run(sproing.route { terrain = terrain, y = -200, vx = 150, radius = 4 }, 0.6, 10)
  end

  it("goes on bit for bit", function()
    local twins = {
      in_flight():clone(),
      sproing.load(in_flight():save(), terrain),
      sproing.route({ terrain = sproing.terrain(), max_time = 1 }):copy_from(in_flight()),
    }
    for _, twin in ipairs(twins) do
      local r = in_flight()
      assert.same({ r:impacts() }, { twin:impacts() })
      assert.same({ r:step(0.3) }, { twin:step(0.3) })
      assert.same(r:points(), twin:points())
      assert.same(r:launch(9, -99, -80, 0):save(), twin:launch(9, -99, -80, 0):save())
    end
  end)

  it("needs its terrain", function()
    refuses("this route needs its 'terrain'", function() sproing.load(in_flight():save()) end)
  end)

  it("refuses a damaged path", function()
    local damages = {
      ["must begin by"] = function(state) state.leg_start = nil end,
      ["leg 3 is out of order"] = function(state) state.leg_start[2] = 0.5999 end,
      ["leg 2 is out of order"] = function(state) state.leg_impacts[2] = 5 end,
      ["must end by 'time'"] = function(state) state.leg_start[#state.leg_start] = 9 end,
      ["must stand still"] = function(state) state.fixed[1] = 1 end,
      ["'leg_y' must be a list"] = function(state) table.remove(state.leg_y) end,
      ["'sensors' must be in order"] = function(state) state.sensors = { 2, 1 } end,
    }
    for message, damage in pairs(damages) do
      local saved = in_flight():save()
      damage(saved.state)
      refuses(message, function() sproing.load(saved, terrain) end)
    end
  end)
end)
