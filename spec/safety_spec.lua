-- No script can crash the module, or leave an object half changed.
local host = require "host"
local samples = require "spec.samples"
local sproing = require "sproing"
local support = require "spec.support"
local refuses = support.refuses

local PLENTY = 2 ^ 30

local function on_collection(finaliser)
  if not newproxy then return setmetatable({}, { __gc = finaliser }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finaliser
  return proxy
end

describe("a method", function()
  it("refuses any self but its own kind", function()
    for _, kind in ipairs(samples.KINDS) do
      local class = getmetatable(samples.new(kind))
      local other = kind == "spring" and sproing.route() or sproing.spring()
      local impostors =
        { 1, "self", io.stdout, host.light_userdata(), setmetatable({}, class), other }
      if newproxy then
        impostors[#impostors + 1] = newproxy(true)
        getmetatable(impostors[#impostors]).__metatable = class
      end
      for name, method in pairs(class.__index) do
        for _, impostor in ipairs(impostors) do
          refuses(
            ("%s:%s: 'self' must be"):format((kind:gsub("terrain_", "")), name),
            function() method(impostor, 1) end
          )
        end
      end
    end
  end)
end)

describe("a finaliser", function()
  it("can use objects that were collected with it", function()
    local kept = {}
    for _, kind in ipairs(samples.KINDS) do
      local object = samples.new(kind)
      on_collection(function() kept[kind] = object end)
    end
    for _ = 1, 4 do
      collectgarbage()
    end
    for _, kind in ipairs(samples.KINDS) do
      assert.same(samples.future(samples.new(kind)), samples.future(kept[kind]))
    end
  end)

  it("can resize and read a batch in the middle of a call to it", function()
    local batch, calls, armed = sproing.routes(1, { x = 7 }), 0, true
    local chain = sproing.chain { count = 900, spacing = 1 }
    local function meddle()
      calls = calls + 1
      batch:resize(calls * 37 % 300 + 1):read()
      chain:points()
      if armed then on_collection(meddle) end
    end
    local function set_pause(percent)
      if _VERSION >= "Lua 5.5" then return collectgarbage("param", "pause", percent) end
      return collectgarbage("setpause", percent)
    end
    local pause = set_pause(50)
    finally(function()
      armed = false
      set_pause(pause)
    end)
    meddle()
    for i = 1, 150 do
      batch:resize(i * 20):set(1, { y = i, gravity = i }):spawn(7, 0, i, 0)
      local records = sproing.load(batch:clone():save()):read(batch:read())
      for at = 1, #records, 3 do
        assert(records[at] == 7)
      end
    end
    assert(calls > 5)
  end)
end)

describe("the collector", function()
  it("keeps up with large batches that are thrown away", function()
    collectgarbage()
    local before, peak = collectgarbage "count", 0
    for _ = 1, 300 do
      sproing.springs(100000)
      peak = math.max(peak, collectgarbage "count")
    end
    -- They take 1,600 kB each.
    assert(peak < 4 * before + 30 * 1600, peak)
  end)

  it("stays stopped, if the game has stopped it, while large batches are made", function()
    finally(function() collectgarbage "restart" end)
    collectgarbage()
    collectgarbage "stop"
    local garbage = setmetatable({ {} }, { __mode = "v" })
    for _ = 1, 20 do
      sproing.springs(100000)
    end
    assert(garbage[1])
  end)
end)

describe("an __index of the options", function()
  it("can shrink the batch that is being set", function()
    local batch = sproing.springs(100)
    local options = setmetatable({}, { __index = function() batch:resize(0) end })
    refuses("the batch has 0 members", function() batch:set(100, options) end)
  end)
end)

describe("running out of memory", function()
  ---Fails each allocation of the action in turn, until it gets through.
  local function starve(object, action)
    local before = object:save()
    for allowed = 0, 10000 do
      local done, message = host.ration(allowed, PLENTY, action, object)
      if done then return allowed end
      assert.matches("not enough memory", message)
      assert.same(before, object:save())
    end
    error "it never got through"
  end

  -- A compiled trace cannot recover from a failed allocation in every LuaJIT.
  setup(function() return jit and jit.off(starve, true) end)

  for _, kind in ipairs(samples.KINDS) do
    it("leaves a " .. kind .. " as it was when it is cloned, saved or loaded", function()
      local terrain = samples.terrain()
      local object = samples.new(kind, terrain)
      local saved = object:save()
      assert(starve(object, object.clone) > 0)
      assert(starve(object, object.save) > 0)
      assert(starve(object, function() sproing.load(saved, terrain) end) > 0)
    end)
  end

  local long_line = {}
  for i = 1, 3000 do
    long_line[i] = i % 2 == 1 and i or 500 + i % 3
  end
  local spray = { speed = { 1, 99 }, tag = { 1, 2 } }
  local large, bouncy = sproing.routes(999), { bounce = 0.5, precision = 1 }
  for name, case in pairs {
    ["a batch grows"] = { "chains", function(batch) batch:resize(999) end },
    ["a member gets a tuning of its own"] = { "chains", function(batch) batch:tune(1, bouncy) end },
    ["a batch takes over a larger one"] = { "routes", function(batch) batch:copy_from(large) end },
    ["a terrain grows"] = { "terrain", function(terrain) terrain:line(long_line) end },
    ["a path grows"] = { "terrain_route", function(route) route:step(9) end },
    ["a route meets the wind"] = { "route", function(route) route:set_wind(5, 0) end },
    ["a forecast grows"] = { "terrain_route", function(route) route:duration() end },
    ["particles bounce"] = { "terrain_routes", function(batch) batch:step(0.38) end },
    ["particles burst"] = { "terrain_routes", function(batch) batch:burst(99, spray) end },
    ["particles burst on level ground"] = { "routes", function(batch) batch:burst(99, spray) end },
    ["a member meets the wind"] = { "routes", function(batch) batch:set_wind(1, 5, 0) end },
    ["a list grows"] = { "route", function(route) route:points(nil, 1e-5) end },
  } do
    it(
      "changes nothing when " .. name,
      function() assert(starve(samples.new(case[1]), case[2]) > 0) end
    )
  end
end)

describe("a limit", function()
  it("is refused at once, under a memory cap", function()
    local entries = {}
    for power = 0, 22 do
      entries[#entries + 1] = ("[%d] = 0"):format(2 ^ power)
    end
    local sparse = assert((loadstring or load)("return {" .. table.concat(entries, ",") .. "}"))()
    local saved = sproing.springs(1):save()
    saved.state.offset_1 = sparse
    for text, excess in pairs {
      ["from 0 to 2^24"] = function() sproing.springs(2 ^ 24 + 1) end,
      ["'n' must be"] = function() sproing.routes(0):resize(2 ^ 24 + 1) end,
      ["from 1 to 2^16"] = function() sproing.chain { count = 2 ^ 16 + 1, spacing = 1 } end,
      ["at most 2^26 nodes"] = function() sproing.chains(2 ^ 24, { count = 5, spacing = 1 }) end,
      ["'links' must be"] = function() sproing.rope { links = 4097, length = 1 } end,
      ["2^20 points"] = function()
        sproing.route({ up = "+y", y = 1, restitution = 1 }):points(nil, 1e3, 0, 1e6)
      end,
      -- Lua 5.5 probes for a table's length at random, so that entries cannot be placed to fool it.
      ["has a gap"] = _VERSION < "Lua 5.5" and function() sproing.load(saved) end or nil,
    } do
      local done, message = host.ration(PLENTY, 2 ^ 16, excess)
      assert(not done and message:find(text, 1, true), message or text)
    end
  end)
end)

describe("the collector", function()
  local function kilobytes_of(make)
    collectgarbage()
    local before = collectgarbage "count"
    local object = make()
    collectgarbage()
    return collectgarbage "count" - before, object
  end

  it("keeps up with large batches that are made and dropped", function()
    local each = kilobytes_of(function() return sproing.routes(20000) end)
    assert(each > 20000 * 8 / 1024)
    local before = collectgarbage "count"
    for _ = 1, 150 do
      sproing.routes(20000)
      assert(collectgarbage "count" < 4 * before + 20 * each)
    end
  end)

  it("sees at most 40 bytes for a spring and 200 for a route", function()
    local count = 100000
    local springs = kilobytes_of(
      function() return sproing.springs(count):set_target(1, 5):set_value(2, 1):kick(3, 1) end
    )
    local routes = kilobytes_of(
      function() return sproing.routes(count, { z = 9 }):launch(1, 1, 2, 3, 4, 5, 6) end
    )
    assert(springs * 1024 <= 40 * count and routes * 1024 <= 200 * count)
  end)
end)
