local host = require "host"
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, merge, unpack = support.near, support.refuses, support.merge, support.unpack

local function pick(random, list) return list[math.ceil(random(0, #list))] end

local function any_tuning(random)
  return pick(random, {
    {},
    { stiffness = 10 ^ random(-2, 5), damping = 10 ^ random(-2, 4) },
    { duration = random(0.05, 1), bounce = random(-0.9, 1), precision = 0.05 },
    { stiffness = 0, damping = random(0, 30) },
    { stiffness = random(0, 5000), damping = random(0, 90), integrator = "euler" },
  })
end

-- For each kind: a batch's options, a member's own, a record, and some things to do to a member.
local KINDS = {
  spring = {
    base = function(random)
      return { value = pick(random, { 1, { 1, 2 }, { 1, 2, 3 }, { 1, 2, 3, 4 } }), target = 0 }
    end,
    own = function(random)
      return merge(any_tuning(random), pick(random, { {}, { wrap = 3 }, { min = 0, max = 2 } }))
    end,
    record = function(spring) return spring:value() end,
    vector_methods = { "set_value", "set_target", "follow", "impulse", "snap", "set_velocity" },
  },
  route = {
    base = function(random)
      return { y = 20, z = pick(random, { false, 9 }) or nil, up = "+y", vx = 5 }
    end,
    own = function(random)
      return pick(random, {
        { restitution = random(), friction = random() },
        { ground = false },
        { up = "-y", ground = 30 },
        { gravity = 0, vy = -90 },
        { y = 0 },
      })
    end,
    record = function(route)
      local record = { route:position() }
      record[#record + 1] = route:time()
      return unpack(record)
    end,
    methods = { "seek" },
  },
  pendulum = {
    base = function(random)
      return { length = 50, angle = 1, frequency = pick(random, { false, 2 }) or nil }
    end,
    own = function(random)
      return merge(any_tuning(random), { length = random(1, 99), velocity = random(-40, 40) })
    end,
    record = function(pendulum) return pendulum:step(0) end,
    methods = { "impulse", "set_angle", "set_length" },
    vector_methods = { "move", "teleport", "push" },
  },
  chain = {
    base = function(random)
      return {
        count = pick(random, { 1, 3, 70 }),
        spacing = 2,
        axis = pick(random, { false, { 1, 1, 0 } }) or nil,
      }
    end,
    own = function(random)
      return merge(any_tuning(random), { angle = random(), max_bend = random(0, 9), up = "+y" })
    end,
    record = function(chain)
      local record = {}
      for i = 1, chain:count() do
        for _, number in ipairs { chain:node(i) } do
          record[#record + 1] = number
        end
      end
      return unpack(record)
    end,
    methods = { "impulse", "set_angle" },
    vector_methods = { "move", "teleport" },
  },
}

local function disturb(kind, random, batch, singles)
  local i, arguments = math.ceil(random(0, #batch)), { random(0.1, 4) }
  local vector = kind.vector_methods and (not kind.methods or random() < 0.5)
  for a = 2, vector and batch:width() or 1 do
    arguments[a] = random(-3, 3)
  end
  local method = pick(random, vector and kind.vector_methods or kind.methods)
  batch[method](batch, i, unpack(arguments))
  singles[i][method](singles[i], unpack(arguments))
end

describe("a member of a batch", function()
  for name, kind in pairs(KINDS) do
    it("moves bit for bit as a single " .. name, function()
      local random = support.random(11)
      for round = 1, 24 do
        local base, singles = kind.base(random), {}
        local batch = sproing[name .. "s"](round, base)
        for i = 1, round do
          local own = round % 3 > 0 and kind.own(random) or {}
          batch:set(i, own)
          local retuned = own.stiffness or own.duration
          local options = merge(base, own)
          options.frequency = not retuned and options.frequency or nil
          singles[i] = sproing[name](options)
        end
        for frame = 1, 30 do
          if round % 2 == 0 and frame < 20 then disturb(kind, random, batch, singles) end
          local dt, moving, records =
            pick(random, { 0, 1 / 60, random(0, 0.05), random(0, 1.5) }), 0, {}
          for _, single in ipairs(singles) do
            single:step(dt)
            moving = moving + (single:resting() and 0 or 1)
            for _, number in ipairs { kind.record(single) } do
              records[#records + 1] = number
            end
          end
          assert.equal(moving, batch:step(dt))
          near(records, batch:read(), 0)
        end
      end
    end)
  end
end)

describe("a batch", function()
  local function numbered(count)
    local batch = sproing.springs(count, { value = { 0, 0 } })
    for i = 1, count do
      batch:snap(i, i, -i)
    end
    return batch
  end

  it("resizes, with new members made from its options", function()
    local batch = numbered(3)
    assert.same({ 1, -1, 0, 0 }, batch:resize(1):resize(2):read())
    assert.same({ 0, 0, {} }, { #batch:resize(0), batch:step(1), batch:read { 1, 2 } })
    assert.same({ 0, 0 }, { batch:resize(1000):value(1000) })
  end)

  it(
    "moves its last member into the place of one that is removed",
    function() assert.same({ 9, -9, 2, -2 }, numbered(9):remove(1):resize(3):remove(3):read()) end
  )

  it("wakes when a member is disturbed or added", function()
    local batch = sproing.springs(3, { target = 1 })
    assert.same(
      { 0, 1, 0, 2 },
      { batch:step(9), batch:kick(2, 1):step(0.1), batch:step(9), batch:resize(5):step(0.1) }
    )
  end)

  it("reads lists of any length", function()
    local records = numbered(3001):read()
    assert.same({ 6002, 513, -3001 }, { #records, records[1025], records[6002] })
    local nodes = sproing.chains(9, { count = 500, spacing = 1 }):teleport(9, 7, 0):read()
    assert.same({ 13500, 7, -499 }, { #nodes, nodes[13498], nodes[13499] })
  end)

  it("keeps the shape of its members", function()
    refuses("have 2 components, not 1", function() numbered(1):set(1, { value = 1 }) end)
    refuses("have 2 dimensions, not 3", function() sproing.routes(1):set(1, { z = 1 }) end)
    local chains = sproing.chains(2, { count = 3, spacing = 1 })
    refuses("a 'count' of 3", function() chains:set(1, { count = 4 }) end)
    refuses("a 'count' of 3", function() chains:set_count(1, 4) end)
    assert.equal(3, chains:count(2))
    refuses("'terrain'", function() sproing.routes(1):set(1, { terrain = sproing.terrain() }) end)
  end)

  it("lets a member's own options displace the batch's that contradict them", function()
    assert.equal(7, sproing.pendulums(1, { bob = { 3, 4 } }):set(1, { length = 7 }):length(1))
    assert.equal(
      5,
      sproing.pendulums(1, { length = 7, angle = 1 }):set(1, { bob = { 3, 4 } }):length(1)
    )
    assert.equal(
      0,
      sproing.routes(1, { ground = 1, friction = 0 }):set(1, { ground = false }):impact_count(1)
    )
  end)

  it("refuses an index that it does not have", function()
    local batch = numbered(2)
    for _, i in ipairs { 0, -1, 1.5, 3, 2 ^ 32 + 1, "1" } do
      refuses("'i'", function() batch:value(i) end)
      refuses("'i'", function() batch:remove(i) end)
      refuses("'i'", function() batch:set(i, {}) end)
    end
  end)

  it("writes floats, and leaves the bytes between them", function()
    local batch, data = numbered(11), host.data(3 + 10 * 12 + 8)
    assert.equal(11, batch:write(data, 3, 12))
    for i = 1, 11 do
      local at = 3 + (i - 1) * 12
      assert.same(
        { i, -i },
        { data:float_at(at), data:float_at(at + 4), i < 11 and data:float_at(at + 8) or nil }
      )
    end
  end)

  it("writes what it reads, for every kind", function()
    local random = support.random(12)
    for name, kind in pairs(KINDS) do
      for count = 1, 19, 2 do
        local batch = sproing[name .. "s"](count, kind.base(random))
        batch:set(count, kind.own(random)):step(0.1)
        local records = batch:read()
        local data = host.data(4 * #records)
        assert.equal(batch:records(), batch:write(data))
        for i, number in ipairs(records) do
          near(number, data:float_at(4 * i - 4), 1e-7 * math.abs(number) + 1e-38)
        end
      end
    end
  end)

  it("writes nothing unless it all fits in a live Data", function()
    local batch, data = numbered(3), host.data(24)
    refuses("'data' has 24 bytes, but 25 are needed", function() batch:write(data, 1) end)
    refuses("'stride' is 4", function() batch:write(data, 0, 4) end)
    refuses("are needed", function() batch:write(data, 0, 1e15) end)
    refuses("'offset'", function() batch:write(data, -4) end)
    assert.is_nil((data:float_at(0)))
    batch:write(data)
    data:release()
    refuses("'data' has been released", function() batch:write(data) end)
    for _, forged in ipairs {
      "bytes",
      io.stdout,
      batch,
      setmetatable({}, { __index = data }),
      host.light_userdata(),
    } do
      refuses("'data' must be a LÖVE Data", function() batch:write(forged) end)
    end
  end)
end)

describe("a batch of routes", function()
  it("lists the members that had an impact", function()
    local random, batch, out = support.random(13), sproing.routes(0, { up = "+y" }), {}
    for i = 1, 1500 do
      assert.equal(i, batch:spawn(0, i % 3 * random(0, 9), 200, random(-99, 99)))
    end
    batch:set(1, { vy = -1, restitution = 0 }):set(2, { vx = 50 })
    local seen, total = 0, 0
    for _, dt in ipairs { 0, 0.3, 0.02, 0.02, 0, 0.2, 9, 1, 1 } do
      batch:step(dt)
      local expected = {}
      for i = 1, #batch do
        local first, last = batch:impacts(i)
        expected[#expected + 1], seen = first <= last and i or nil, seen + last - first + 1
      end
      assert.same(expected, batch:impacted(out))
    end
    for i = 1, #batch do
      total = total + batch:impact_count(i)
    end
    assert.equal(total, seen)
  end)

  it("expires the members that are older than an age, also at rest", function()
    local batch = sproing.routes(0, { up = "+y" })
    for i = 1, 20 do
      batch:spawn(i, 0, 0, 0)
      batch:step(1)
    end
    batch:step(1)
    batch:step(1)
    local left = batch:expire(5):read()
    assert.same({ 3, 18 + 19 + 20 }, { #batch, left[1] + left[4] + left[7] })
    assert.same({ 4, 0 }, { batch:position(batch:spawn(4, -1, 0, 0)) })
  end)
end)
