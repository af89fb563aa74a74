local samples = require "spec.samples"
local sproing = require "sproing"
local support = require "spec.support"
local refuses, future = support.refuses, samples.future

---What a serialiser that prints 14 digits and drops empty lists makes of it.
local function serialised(value)
  if type(value) == "number" then
    assert(value - value == 0)
    return tonumber(("%.14g"):format(value))
  end
  if type(value) == "string" then return assert(value:match "^[%w_]+$") end
  local copy = {}
  for key, entry in pairs(value) do
    assert(type(key) == (#value > 0 and "number" or "string"))
    copy[key] = serialised(entry)
  end
  return next(copy) and copy or nil
end

for _, kind in ipairs(samples.KINDS) do
  describe("a " .. kind, function()
    it("has a twin that goes its own way", function()
      local object = samples.new(kind)
      local twin = object:clone()
      assert.same(future(object), future(twin))
    end)

    it("rolls back to a twin, glides too", function()
      local object, snapshot = samples.new(kind), samples.new(kind)
      local first = future(object)
      assert.equal(object, object:copy_from(snapshot):copy_from(object))
      snapshot = nil -- luacheck: ignore
      collectgarbage()
      assert.same(first, future(object))
    end)

    it("goes on bit for bit after any serialiser", function()
      local terrain = samples.terrain()
      local object = samples.new(kind, terrain)
      local saved = object:save()
      local loaded = sproing.load(serialised(saved), sproing.load(serialised(terrain:save())))
      collectgarbage()
      assert.same(saved, loaded:save())
      assert.same(future(object), future(loaded))
    end)

    -- A rope's solver is new since then, so its own spec has this.
    -- Format 1 had no batch in a terrain.
    if kind == "rope" or kind == "terrain_routes" then return end
    it("loads whole from format 1", function()
      local saved = require("spec.saved.version_1")[kind]
      local loaded = sproing.load(saved, samples.terrain())
      local state = loaded:save().state
      -- A route in a terrain keeps only its past: see terrain_saving_spec.lua.
      if kind ~= "terrain_route" then assert.same(support.merge(state, saved.state), state) end
      local expected, actual = future(samples.new(kind)), future(loaded)
      support.near(support.flatten(expected), support.flatten(actual), 1e-6)
    end)
  end)
end

describe("copy_from", function()
  it("takes over a batch of another size, and its options", function()
    local small, large =
      sproing.springs(1), sproing.springs(100, { value = 5 }):tune(7, { bounce = 0.5 })
    assert.same(large:save(), small:clone():copy_from(large):save())
    assert.same({ 0, 0 }, large:copy_from(small):resize(2):read())
  end)

  it("refuses what is no twin", function()
    local spring = sproing.spring()
    refuses(
      "'other' must be an object of the same kind, got route",
      function() spring:copy_from(sproing.route()) end
    )
    refuses(
      "vectors of 2 numbers",
      function() spring:copy_from(sproing.spring { value = { 1, 2 } }) end
    )
  end)
end)

describe("load", function()
  local function damaged(kind, changes, state)
    local saved = support.merge(samples.new(kind):save(), changes)
    saved.state = state and support.merge(saved.state, state) or saved.state
    return function() sproing.load(saved) end
  end

  it("keeps awkward numbers", function()
    for _, value in ipairs { 1 / 3, 1e15, 123456789012345, 5e-324, 0.1, 1e-30 } do
      local loaded =
        sproing.load(serialised(sproing.spring({ velocity = value }):save())):velocity()
      assert.equal(value, loaded)
    end
  end)

  it("gives a batch back its options, and loads an empty one", function()
    local empty =
      sproing.load(serialised(sproing.springs(0, { value = { 4, 5 }, preset = "stiff" }):save()))
    assert.same({ 4, 5, 6, 7 }, empty:resize(2):set(2, { value = { 6, 7 } }):read())
  end)

  it("names the damage", function()
    refuses("'saved' must be a table", function() sproing.load "spring" end)
    refuses("'terrain' must be a terrain", function() sproing.load({}, {}) end)
    refuses("'version' must be", function() sproing.load {} end)
    refuses("is newer than this Sproing reads", damaged("spring", { version = 3 }))
    refuses("'kind' must be", damaged("spring", { kind = "animator" }))
    refuses("'width' must be", damaged("spring", { width = 5 }))
    refuses("'state' must be", damaged("spring", { state = 1 }))
    refuses("'offset' must be a list of 2 numbers", damaged("spring", {}, { offset = { 1 } }))
    refuses("'offset' must be a list,", damaged("spring", {}, { offset = 1 }))
    refuses("'offset[2]' must be", damaged("spring", {}, { offset = { 1, "x7ff8000000000000" } }))
    refuses("'offset[2]' must be", damaged("spring", {}, { offset = { 1, "x3ff000000000000g" } }))
    refuses("'stiffness[1]' must be", damaged("chain", {}, { stiffness = { -1 } }))
    refuses("too small", damaged("spring", {}, { stiffness = { 1e-200 } }))
    refuses("below the 'ground'", damaged("route", {}, { ground = { 50 } }))
    refuses("'velocity_1' must be a list of 5", damaged("springs", {}, { velocity_1 = { 1, 2 } }))
    refuses("another 'count'", damaged("chains", {}, { count = { 4, 4, 9 } }))
    refuses(
      "do not fit 'width'",
      damaged("springs", {}, { option_target = { 1, 2 }, option_target_count = { 2 } })
    )
  end)
end)
