-- Batches of routes as particles. The reference for a member is the single route.
local Level = require "spec.level"
local host = require "host"
local sproing = require "sproing"
local support = require "spec.support"
local merge, near, refuses, unpack = support.merge, support.near, support.refuses, support.unpack

-- SPROING_LEVELS=100000 makes a long campaign of this.
local LEVELS = tonumber(os.getenv "SPROING_LEVELS" or 2000) / 20

local function pick(list, random) return list[math.ceil(random(0, #list))] end

---Fails unless the member gives the very results that its single route does.
local function ask_both(batch, i, route, name, ...)
  local want, got = { route[name](route, ...) }, { batch[name](batch, i, ...) }
  for k = 1, want[1] == route and 0 or math.max(#want, #got) do
    if want[k] ~= got[k] then
      local fault = "member %d, %s, result %d: expected %s, got %s"
      error(fault:format(i, name, k, tostring(want[k]), tostring(got[k])), 0)
    end
  end
  return unpack(want)
end

---Compares all that can be known of the latest step.
local function check_step(batch, routes)
  local records, impacted = {}, {}
  for i, route in ipairs(routes) do
    support.flatten({ { route:position() }, route:time() }, records)
    ask_both(batch, i, route, "velocity")
    local first, last = ask_both(batch, i, route, "impacts")
    impacted[#impacted + 1] = last > 0 and i or nil
    for k = first, last do
      ask_both(batch, i, route, "impact", k)
      ask_both(batch, i, route, "surface", k)
    end
    first, last = ask_both(batch, i, route, "crossings")
    for k = first, last do
      ask_both(batch, i, route, "crossing", k)
    end
  end
  near(records, batch:read(), 0)
  near(impacted, batch:impacted(), 0)
end

local function vector(width, x, y, z) return unpack({ x, y, z }, 1, width) end

---Does the same to a member and to its single route.
local function meddle(batch, routes, shot_of, random)
  local i, width = math.ceil(random(0, #routes)), batch:width()
  local route, shot = routes[i], shot_of()
  local action =
    pick({ "impulse", "set_wind", "launch", "set", "add", "remove", "seek", "ask" }, random)
  if action == "impulse" or action == "set_wind" then
    ask_both(batch, i, route, action, vector(width, random(-200, 200), random(-200, 200), 50))
  elseif action == "launch" then
    local start = support.flatten { { route:position() }, { vector(width, shot.vx, shot.vy, 90) } }
    ask_both(batch, i, route, "launch", unpack(start))
  elseif action == "set" then
    batch:set(i, shot)
    routes[i] = sproing.route(shot)
  elseif action == "add" then
    batch:resize(#batch + 1):set(#batch, shot)
    routes[#batch] = sproing.route(shot)
  elseif action == "remove" and #routes > 1 then
    batch:remove(i)
    routes[i] = routes[#routes]
    routes[#routes] = nil
  elseif action == "seek" then
    ask_both(batch, i, route, "seek", route:time() + random(0, 0.2))
  else
    ask_both(batch, i, route, "at", route:time() + random(0, 1))
    ask_both(batch, i, route, pick({ "resting", "crossing_count", "destination" }, random))
  end
end

local function play(batch, routes, level, shot_of, change_level, random)
  local terrain = level and level.terrain
  for _ = 1, 50 do
    local dt = random() < 0.1 and random(0, 0.5) or random(0.01, 0.04)
    local parts = random() < 0.1 and pick({ { 0, 1 }, { 0.5, 0.5 }, { 0.3 }, { 1.5 } }, random)
    change_level(dt)
    if random() < 0.3 then meddle(batch, routes, shot_of, random) end
    if random() < 0.05 then batch = sproing.load(batch:save(), terrain) end
    if random() < 0.05 then
      batch = sproing.routes(0, { z = batch:width() == 3 and 1 or nil }):copy_from(batch)
    end
    for _, part in ipairs(parts or { 1 }) do
      batch:step(dt * part)
      for _, route in ipairs(routes) do
        route:step(dt * part)
      end
      check_step(batch, routes)
    end
  end
end

local function for_seeds(name, seed, check)
  it(name, function()
    for number = 1, LEVELS do
      local random = support.random(seed * 1000003 + number)
      local ok, fault = pcall(check, random, random())
      if not ok then error(("seed %d: %s"):format(number, tostring(fault)), 0) end
    end
  end)
end

local function any_rules(random)
  return {
    drag = random() < 0.3 and random(0, 2) or 0,
    wind = random() < 0.3 and { random(-400, 400), random(-200, 200) } or { 0, 0 },
  }
end

---A batch in that level, whose members share their rules or not, and their single routes.
local function play_level(level, change_level, random)
  local rules = merge(any_rules(random), { terrain = level.terrain, radius = random(0, 6) })
  rules.up, rules.max_time = random() < 0.25 and "+z" or nil, random() < 0.1 and 1 or nil
  local mixed = random() < 0.5
  local function shot_of()
    local shot = level:shot(random, merge(rules, mixed and any_rules(random) or {}))
    shot.vz = shot.up and random(0, 300)
    return shot
  end
  local batch, routes = sproing.routes(0, rules), {}
  for i = 1, 11 do
    local shot = shot_of()
    if mixed then
      batch:resize(i):set(i, shot)
    else
      shot = merge(rules, { x = shot.x, y = shot.y, vx = shot.vx, vy = shot.vy, vz = shot.vz })
      shot.z = shot.up and 20
      batch:spawn(
        unpack(support.flatten { shot.x, shot.y, shot.z or {}, shot.vx, shot.vy, shot.vz })
      )
    end
    routes[i] = sproing.route(shot)
  end
  play(batch, routes, level, shot_of, change_level, random)
end

describe("a member moves bit for bit as its single route does", function()
  for_seeds("in a still level", 1, function(random)
    play_level(Level.lively(random), function() end, random)
  end)

  for_seeds("in a level that is edited", 2, function(random)
    local level, added = random() < 0.5 and Level.lively(random) or Level.random(random), {}
    play_level(level, function()
      if random() < 0.2 then
        added[#added + 1] = level:add_any(random, { sensor = random() < 0.3 })
      end
      if random() < 0.15 and #added > 0 then level:remove(table.remove(added, 1)) end
    end, random)
  end)

  for_seeds("among shapes that move and stop", 3, function(random)
    local level, shapes = Level.lively(random), {}
    for i = 1, 3 do
      shapes[i] = level:add_any(random, { sensor = random() < 0.3, one_way = random() < 0.2 })
    end
    play_level(level, function(dt)
      local shape = pick(shapes, random)
      if random() < 0.3 then
        shape.vx, shape.vy, shape.spin =
          random(-150, 150), random(-150, 150), pick({ 0, 2 }, random)
      elseif random() < 0.3 then
        shape.vx, shape.vy, shape.spin = nil, nil, nil
      end
      if random() < 0.95 then level:step(dt) end
    end, random)
  end)

  for_seeds("on level ground, beside members in closed form", 4, function(random)
    local rules = { ground = 100, z = random() < 0.3 and 150 or nil }
    local function shot_of()
      return merge(rules, any_rules(random), { vx = random(-200, 200), vy = random(-300, 0) })
    end
    local routes = {}
    for i = 1, 11 do
      routes[i] = sproing.route(rules)
    end
    play(sproing.routes(11, rules), routes, nil, shot_of, function() end, random)
  end)
end)

---The `x, y, angle, age` of member `i`.
local function sprite(data, i)
  local at = 16 * (i - 1)
  return data:float_at(at), data:float_at(at + 4), data:float_at(at + 8), data:float_at(at + 12)
end

local function room()
  local terrain = sproing.terrain()
  terrain:line({ 0, 0, 400, 0, 400, 300, 0, 300 }, { closed = true })
  return terrain, terrain:box(100, 200, 60, 40)
end

describe("a member in a terrain", function()
  it("remembers its latest step, and no more", function()
    local options = { terrain = room(), x = 300, y = 290, vx = 20 }
    local batch, route = sproing.routes(1, options), sproing.route(options)
    batch:step(0.125)
    batch:step(0.25)
    ask_both(batch, 1, route, "at", 0.125)
    ask_both(batch, 1, route, "impact", 1)
    assert.same({ nil, "that part of its past is forgotten" }, { batch:at(1, 0.124) })
    ask_both(batch, 1, route, "seek", 0.13)
    ask_both(batch, 1, route, "seek", 0.4)
    batch:step(0.01)
    assert.same({ nil, "that part of its past is forgotten" }, { batch:impact(1, 1) })
  end)

  it("counts as moving until it rests, and again when its crate breaks", function()
    local terrain, crate = room()
    local batch = sproing.routes(3, { terrain = terrain, x = 130, y = 190 })
    assert.same({ 3, 0, 0 }, { batch:step(0.1), batch:step(5), batch:step(1) })
    terrain:remove(crate)
    assert.equal(3, batch:step(0.1))
    near({ 130, 200 + 490 * 0.01 }, { batch:position(3) }, 1e-6)
  end)

  it("keeps its terrain alive, and needs it to be loaded", function()
    local batch = sproing.routes(1, { terrain = room(), x = 50, y = 50 })
    collectgarbage()
    batch:clone():step(9)
    near({ 50, 300 }, { batch:destination(1) }, 1e-6)
    refuses("this batch needs its 'terrain'", function() sproing.load(batch:save()) end)
    refuses("another 'terrain'", function() batch:set(1, { terrain = room() }) end)
    refuses("'seed' belongs to the batch", function() batch:set(1, { seed = 2 }) end)
  end)

  it("is refused if its saved log is damaged", function()
    local terrain = room()
    local batch = sproing.routes(1, { terrain = terrain, x = 300, y = 299 })
    batch:step(0.05)
    for fault, damage in pairs {
      ["'note' 1 is not in 'log'"] = function(state) table.remove(state.log) end,
      ["out of range"] = function(state) state.log[20] = -1 end,
      ["needs 'by_events'"] = function(state)
        state.by_events[1], state.since[1] = 0, 0
      end,
      ["need 'log_retired'"] = function(state) state.log_retired = nil end,
    } do
      local saved = batch:save()
      damage(saved.state)
      refuses(fault, function() sproing.load(saved, terrain) end)
    end
  end)

  it("can be steered any number of times between steps", function()
    local options = { terrain = room(), x = 300, y = 100 }
    local batch, routes =
      sproing.routes(2, options), { sproing.route(options), sproing.route(options) }
    for _ = 1, 3 do
      batch:step(0.05)
      routes[1]:step(0.05)
      routes[2]:step(0.05)
      for k = 1, 300 do
        ask_both(batch, 2, routes[2], "impulse", k % 3 - 1, -0.01)
      end
      check_step(batch, routes)
    end
    assert(#batch:save().state.log < 5000)
  end)

  it("takes at most 400 bytes", function()
    local count, terrain = 20000, room()
    local function bytes()
      collectgarbage()
      collectgarbage()
      return collectgarbage "count" * 1024
    end
    local before, batch = bytes(), sproing.routes(0, { terrain = terrain, radius = 1 })
    batch:burst(count, { x = { 9, 390 }, y = { 9, 190 }, speed = { 0, 300 }, life = { 2, 3 } })
    support.run(batch, 0.5, 60)
    assert((bytes() - before) / #batch <= 400)
  end)
end)

for name, rules_of in pairs {
  ["on level ground"] = function() return { ground = 300 } end,
  ["in a terrain"] = function() return { terrain = room(), radius = 2 } end,
} do
  local function new(options)
    return sproing.routes(0, merge(rules_of(), { x = 200, y = 100 }, options or {}))
  end

  describe("particles " .. name, function()
    it("die once their time has passed their life, and tags stay with the rest", function()
      local batch = new { life = 0.75 }
      for tag = 1, 40 do
        batch:burst(1, { tag = tag, life = tag % 4 > 0 and tag % 4 / 4 or nil, speed = tag })
      end
      assert.same({ 40, 40 }, { batch:step(0.25), #batch })
      assert.same({ 30, 30 }, { batch:step(0.125), #batch })
      batch:step(0.375)
      local tags = {}
      for i = 1, #batch do
        local vx = batch:velocity(i)
        tags[batch:tag(i)] = batch:tag(i) % 4 % 3 == 0 and math.abs(vx) <= batch:tag(i) or nil
      end
      for tag = 1, 40 do
        assert.equal(tag % 4 % 3 == 0 or nil, tags[tag])
      end
      assert.equal(-2.5, batch:set_tag(2, -2.5):impulse(2, 1, 1):tag(2))
      assert.same({ 0, 0 }, { batch:step(1e-9), #batch })
    end)

    it("burst evenly within their ranges", function()
      local count, sums = 4000, { 0, 0, 0, 0 }
      local batch = new():burst(count, {
        x = { 20, 60 },
        speed = { 100, 300 },
        tag = { -1, 1 },
        direction = -0.5,
        spread = 1,
      })
      for i = 1, count do
        local x, y = batch:position(i)
        local vx, vy = batch:velocity(i)
        local speed, angle = math.sqrt(vx * vx + vy * vy), math.atan(vy / vx)
        assert.equal(100, y)
        local shares = { (x - 20) / 40, (speed - 100) / 200, -angle, (batch:tag(i) + 1) / 2 }
        for k, share in ipairs(shares) do
          assert(share >= 0 and share <= 1)
          sums[k] = sums[k] + share * share / count
        end
      end
      -- The mean square of a uniform number is 1/3; this is four standard errors.
      near({ 1 / 3, 1 / 3, 1 / 3, 1 / 3 }, sums, 4 * math.sqrt(4 / 45 / count))
    end)

    it("repeat a burst from the same seed, and after a rollback", function()
      local function burst(batch) return batch:burst(9, { speed = { 1, 200 } }):save() end
      local function first(seed) return new({ seed = seed }):burst(1, { speed = 1 }):velocity(1) end
      assert(first() == first(1) and first(1) ~= first(2))
      local batch = new({ seed = 7 }):burst(5, { speed = 9 })
      local twin, saved = batch:clone(), batch:save()
      local want = burst(batch)
      assert.same(want, burst(sproing.load(saved, (room()))))
      assert.same(want, burst(batch:copy_from(twin)))
      assert.are_not.equal(batch:velocity(1), (batch:velocity(6)))
    end)

    it("are not added by a burst that is refused", function()
      local batch = new():burst(3)
      local before = batch:save()
      for fault, options in pairs {
        ["'speed' is {5, 1}, but a range is {low, high}"] = { speed = { 5, 1 } },
        ["'x' must be a number, or a finite range"] = { x = { 1, 2, 3 } },
        ["'life' must be a number, or a finite range"] = { life = { 1, math.huge } },
        ["'life' must be"] = { life = -1 },
        ["'vz' needs a batch in 3D"] = { vz = 1 },
        ["did you mean 'direction'"] = { directon = 1 },
      } do
        refuses(fault, function() batch:burst(5, options) end)
      end
      refuses("at most 2^24 members", function() batch:burst(2 ^ 24 - 2) end)
      refuses("'count' must be a whole number", function() batch:burst(1.5) end)
      assert.same(before, batch:burst(0):save())
    end)

    it("write sprites that age, spin until they rest, and turn along their way", function()
      local batch, data = new { life = 8 }, host.data(16 * 9)
      batch:burst(9, { x = 300, speed = 100 }):step(0.25)
      assert.equal(9, batch:write_sprites(data, 0, 0, 1))
      for i = 1, 9 do
        local x, y, angle, age = sprite(data, i)
        local vx, vy = batch:velocity(i)
        near({ batch:position(i) }, { x, y }, 1e-4)
        near({ (math.atan2 or math.atan)(vy, vx), 1 / 32 }, { angle, age }, 3e-5)
      end
      local rest = batch:duration(9)
      batch:step(7)
      batch:write_sprites(data, 2)
      near(2 * rest, select(3, sprite(data, 9)), 1e-5)
      batch:write_sprites(data, 2, 3)
      local _, _, angle = sprite(data, 9)
      assert(angle > 2 * rest and angle < 3 * rest)
      refuses("but 160 are needed", function() batch:burst(1):write_sprites(data) end)
    end)
  end)
end

it("a batch with no terrain takes no notice of a saved revision", function()
  local saved = sproing.routes(1, { drag = 1 }):save()
  saved.state.still_revision[1] = 5
  assert.equal(1, sproing.load(saved):step(0.1))
end)

describe("a burst", function()
  it("inside a wall starts at the nearest way out", function()
    local batch = sproing.routes(0, { terrain = room(), radius = 2 })
    batch:burst(20, { x = 130, y = 205, speed = 100 }):burst(20, { x = { 125, 135 }, y = 205 })
    for i = 1, #batch do
      near(198, select(2, batch:position(i)), 1e-6)
    end
  end)

  it("below the ground starts on it, and takes heights in 3D", function()
    for _, drag in ipairs { 0, 1 } do
      local batch = sproing.routes(0, { up = "+z", drag = drag }):burst(1, { z = -5, vz = 70 })
      near({ 0, 0, 0, 0, 0, 70 }, support.flatten { { batch:position(1) }, { batch:velocity(1) } })
    end
  end)
end)
