-- What must hold of routes in generated levels that change and move.
local Level = require "spec.level"
local sproing = require "sproing"
local support = require "spec.support"
local near, merge = support.near, support.merge

-- SPROING_LEVELS=100000 makes a long campaign of this.
local LEVELS = tonumber(os.getenv "SPROING_LEVELS" or 2000) / 20

local function for_levels(name, seed, check)
  it(name, function()
    local failures, first = 0, nil
    for number = 1, LEVELS do
      local random = support.random(seed * 1000003 + number)
      local ok, fault = pcall(check, random, random())
      if not ok then
        failures = failures + 1
        first = first
          or ("level %d: %s"):format(number, type(fault) == "table" and fault.message or fault)
      end
    end
    if first then error(("%d failed, first %s"):format(failures, first), 0) end
  end)
end

---Nothing, drag, wind or both; from the side or from above.
local function any_air(random)
  return {
    drag = random() < 0.4 and random(0, 2) or nil,
    wind = random() < 0.4 and { random(-400, 400), random(-200, 200) } or nil,
    up = random() < 0.25 and "+z" or nil,
  }
end

local function any_route(level, random)
  local shot = level:shot(random, any_air(random))
  if shot.up then shot.vz = random(0, 300) end
  return sproing.route(shot), shot
end

local function exactly(want, got) near(support.flatten(want), support.flatten(got), 0) end

---The impacts and crossings from the first to those.
local function events_of(route, impacts, crossings)
  local events = {}
  for k = 1, impacts or route:impact_count() do
    events[#events + 1] = { { route:impact(k) }, { route:surface(k) } }
  end
  for k = 1, crossings or route:crossing_count() do
    local t, id, entering = route:crossing(k)
    events[#events + 1] = { t, id, entering and 1 or 0 }
  end
  return events
end

---Steps it, and returns the new counts of impacts and crossings, which must go on from these.
local function step_counting(route, dt, impacts, crossings)
  route:step(dt)
  local first, last = route:impacts()
  assert(last == 0 or first == impacts + 1)
  local first_crossing, last_crossing = route:crossings()
  assert(last_crossing == 0 or first_crossing == crossings + 1)
  return math.max(impacts, last), math.max(crossings, last_crossing)
end

local function set_moving(shape, random, turns)
  shape.vx, shape.vy, shape.spin =
    random(-150, 150), random(-150, 150), turns and random(-4, 4) or 0
end

describe("in a still level", function()
  for_levels("the preview is the flight, at any frame rate", 1, function(random)
    local route, shot = any_route(Level.lively(random), random)
    local preview, hertz, impacts, crossings = sproing.route(shot), 10 ^ random(0.5, 2.4), 0, 0
    while route:time() < 3 do
      impacts, crossings = step_counting(route, random(0.8, 1.2) / hertz, impacts, crossings)
      exactly({ preview:at(route:time()) }, { route:position() })
      exactly({ preview:velocity_at(route:time()) }, { route:velocity() })
      if random() < 0.05 then route:duration() end
    end
    exactly(events_of(preview, impacts, crossings), events_of(route, impacts, crossings))
    assert((preview:impact(impacts + 1) or math.huge) > route:time())
    assert((preview:crossing(crossings + 1) or math.huge) > route:time())
  end)

  for_levels("seeking back and forth changes nothing", 2, function(random)
    local route, shot = any_route(Level.lively(random), random)
    local preview = sproing.route(merge(shot, { max_time = 4 }))
    for _ = 1, 6 do
      local t = random(0, 3)
      exactly({ preview:at(t) }, { route:seek(t) })
    end
    local impacts, crossings = preview:impact_count(), preview:crossing_count()
    exactly(events_of(preview), events_of(route, impacts, crossings))
  end)

  for_levels("nothing tunnels, or gains energy but from the wind", 3, function(random)
    local level = Level.lively(random)
    local route, shot = any_route(level, random)
    local wind, energy = shot.wind or { 0, 0 }, math.huge
    for _ = 1, 60 do
      local x, y, z = route:step(random(0, 0.1))
      local vx, vy, vz = route:velocity()
      local now = (vx * vx + vy * vy + (vz or 0) ^ 2) / 2
        + 980 * (z or -y)
        - wind[1] * x
        - wind[2] * y
      assert(
        level:encloses(x, y) and level:clearance(x, y) > shot.radius - 1e-7,
        "it is in a shape"
      )
      assert(now < energy + 1e-3, "it gains energy")
      energy = now
    end
  end)

  for_levels("a route is in just the sensors that it has entered and not left", 4, function(random)
    local level = Level.random(random)
    local sensors, inside = {}, {}
    for i = 1, 6 do
      sensors[i] = level:add_any(random, { sensor = true })
      if i > 4 then set_moving(sensors[i], random, i > 5) end
    end
    local route, shot = any_route(level, random)
    for _ = 1, 60 do
      level:step(1 / 30)
      local x, y = route:step(1 / 30)
      local first, last = route:crossings()
      for k = first, last do
        local t, id, entering = route:crossing(k)
        assert(entering == not inside[id])
        inside[id] = entering
        local sensor = sensors[id - sensors[1].id + 1]
        if t > 0 and not sensor.vx then
          near(shot.radius, Level.distance(sensor, route:at(t)), 1e-7)
        end
      end
      for _, sensor in ipairs(sensors) do
        local gap = Level.distance(sensor, x, y) - shot.radius
        assert(math.abs(gap) < 1e-7 or (gap < 0) == (inside[sensor.id] or false))
      end
    end
  end)

  for_levels("a launch from its own state leaves its course", 5, function(random)
    local route, shot = any_route(Level.lively(random), random)
    -- A slide across the wind is approximate, in pieces that a launch starts afresh.
    if shot.up and shot.wind then return end
    route:step(random(0, 2))
    local state = support.flatten { { route:position() }, { route:velocity() } }
    near({ route:at(route:time() + 0.3) }, { route:launch(support.unpack(state)):at(0.3) }, 1e-4)
  end)
end)

describe("a surface", function()
  for_levels("acts the same as a polygon, as tiles and as segments", 6, function(random)
    local size, top, heights = random() < 0.5 and 32 or 30.1, {}, { [0] = 0 }
    local tiles, segments, one_way = sproing.terrain(), sproing.terrain(), random() < 0.3
    local options, rise = { one_way = one_way }, 0
    for column = 0, 39 do
      if column % 4 == 0 then rise = math.floor(random(-1, 2)) end
      heights[column + 1] = heights[column] + rise
      local x0, x1, y0, y1 =
        column * size, (column + 1) * size, heights[column] * size, heights[column + 1] * size
      local low = math.max(y0, y1)
      if rise ~= 0 then tiles:polygon({ x0, y0, x1, y1, rise > 0 and x0 or x1, low }, options) end
      tiles:box(x0, low, size, size, options)
      tiles:box(x0, low + size, size, size, options)
      segments:line({ x0, y0, x1, y1 }, options)
      if column % 4 == 0 then top = support.flatten { top, x0, y0 } end
    end
    local whole = sproing.terrain()
    whole:polygon(
      support.flatten { top, 40 * size, heights[40] * size, 40 * size, 2000, 0, 2000 },
      options
    )
    local shot =
      { x = 20 * size + random(-50, 50), y = heights[20] * size - 120, vx = random(-150, 150) }
    shot.radius, shot.max_time = random() < 0.3 and 0 or random(1, 20), 1.5
    local expected = sproing.route(merge(shot, { terrain = whole }))
    for _, terrain in ipairs { tiles, segments } do
      local route = sproing.route(merge(shot, { terrain = terrain }))
      assert.equal(expected:impact_count(), route:impact_count())
      near({ expected:at(1.5) }, { route:at(1.5) }, 1e-3)
    end
  end)
end)

describe("in a level that changes", function()
  for_levels("an edit or a move that does not touch the future changes no bit", 7, function(random)
    local level = Level.lively(random)
    local shot = level:shot(random, merge(any_air(random), { max_time = 2 }))
    local route, twin =
      sproing.route(shot), sproing.route(merge(shot, { terrain = level.terrain:clone() }))
    local function is_clear(shape, margin)
      for t = route:time(), 2.004, 0.004 do
        if Level.distance(shape, twin:at(t)) < shot.radius + margin then return false end
      end
      return true
    end
    for _ = 1, 5 do
      local x, y = twin:at(route:time() * random())
      local shape = random() < 0.5 and level:circle(x, y, 9) or level:add_any(random)
      if random() < 0.3 then route:duration() end
      local dt = random(0, 0.3)
      if not is_clear(shape, 12) then
        level:remove(shape)
      elseif random() < 0.5 then
        level.terrain:move(shape.id, shape.x + 1, shape.y - 1)
      end
      level.terrain:step(dt)
      exactly({ twin:step(dt) }, { route:step(dt) })
    end
    exactly(events_of(twin), events_of(route))
  end)

  for_levels("the past stays, and the future is that of a fresh launch", 8, function(random)
    local level = Level.random(random)
    local shot = level:shot(random)
    local route, now = sproing.route(shot), random(0, 3)
    route:duration()
    route:step(now)
    local past = route:points(nil, 0.1, 0, now * 0.999)
    shot.x, shot.y = route:position()
    shot.vx, shot.vy = route:velocity()
    for i = #level.shapes, 1, -1 do
      if Level.distance(level.shapes[i], shot.x, shot.y) < 30 and random() < 0.5 then
        level:remove(level.shapes[i])
      end
    end
    level:add_any(random)
    local foreseen = { route:at(now + 0.2) }
    exactly(foreseen, { route:step(0.2) })
    near({ sproing.route(shot):at(0.2) }, foreseen, 0.1)
    exactly(past, route:points(nil, 0.1, 0, now * 0.999))
  end)

  for_levels("copies go on bit for bit, and questions change nothing", 9, function(random)
    local level = Level.lively(random)
    set_moving(level:add_any(random), random, true)
    set_moving(level:add_any(random, { one_way = random() < 0.5 }), random)
    local route, shot = any_route(level, random)
    local twin = sproing.route(shot)
    for frame = 1, 80 do
      if frame % 17 == 0 then level:add_any(random) end
      if frame % 23 == 0 then level:remove(level.shapes[math.ceil(random(0, #level.shapes))]) end
      level:step(1 / 30)
      local choice = random()
      if choice < 0.05 then
        level.terrain:copy_from(sproing.load(level.terrain:save()))
        twin = sproing.load(twin:save(), level.terrain)
      elseif choice < 0.1 then
        twin = twin:clone()
      elseif choice < 0.2 then
        local snapshot = twin:clone()
        twin:impulse(50, 0):at(twin:time() + 1)
        exactly(
          { route:clone():at(route:time() + 0.5) },
          { twin:copy_from(snapshot):at(twin:time() + 0.5) }
        )
      elseif choice < 0.5 then
        exactly({ route:clone():at(route:time() + 0.5) }, { twin:at(twin:time() + 0.5) })
      end
      exactly({ route:step(1 / 30) }, { twin:step(1 / 30) })
    end
    assert.same(route:save(), twin:save())
  end)
end)

describe("among moving shapes", function()
  for_levels("a level that slides steadily is a still one, at any frame rate", 10, function(random)
    local level = Level.random(random)
    local shot, vx, vy = level:shot(random), random(-300, 300), random(-300, 300)
    local still = sproing.route(merge(shot, { terrain = level.terrain:clone() }))
    local route, hertz =
      sproing.route(merge(shot, { vx = shot.vx + vx, vy = shot.vy + vy })), random(15, 240)
    for _, shape in ipairs(level.shapes) do
      shape.vx, shape.vy = vx, vy
    end
    while route:time() < 1.5 do
      local dt = random(0.8, 1.2) / hertz
      level:step(dt)
      route:step(dt)
    end
    local t, x, y = route:time(), route:position()
    near({ still:at(t) }, { x - vx * t, y - vy * t }, 1e-4)
  end)

  for_levels("nothing gets out of a cave that is shaken and spun", 11, function(random)
    local level = Level.new()
    level:add_cave(random)
    local route, shot = any_route(level, random)
    local walls, speed = level.walls, 10 ^ random(1, 5)
    for frame = 0, 59 do
      if frame % 10 == 0 then
        walls.vx, walls.vy = random(-speed, speed), random(-speed, speed)
        walls.spin = random() < 0.5 and random(-10, 10) or 0
      end
      level:step(1 / 60)
      local x, y = route:step(1 / 60)
      near((frame + 1) / 60, route:time())
      assert(level:encloses(x, y) and level:clearance(x, y) > shot.radius - 1e-4, "it is out")
    end
  end)

  for_levels("what is crushed is pushed out, and stays in the level", 12, function(random)
    local level = Level.new()
    level:add_room(random)
    local route, shot = any_route(level, random)
    for _ = 1, 5 do
      set_moving(level:add_any(random), random, random() < 0.5)
    end
    for frame = 1, 120 do
      level:step(1 / 60)
      local x, y = route:step(1 / 60)
      near(frame / 60, route:time())
      assert(level:clearance(x, y) > shot.radius - 1e-4, "it is in a shape")
    end
  end)
end)

describe("a terrain's answers", function()
  for_levels("shape_at agrees with brute force", 13, function(random)
    local level = Level.lively(random)
    for _ = 1, 50 do
      local x, y, expected = random(-200, 200), random(-200, 200), nil
      for _, shape in ipairs(level.shapes) do
        if Level.distance(shape, x, y) < 0 then expected = shape.id end
      end
      assert(expected == level.terrain:shape_at(x, y))
    end
  end)

  for_levels("raycast agrees with brute force", 14, function(random)
    local level = Level.random(random)
    level:add_any(random, { sensor = true })
    for _ = 1, 5 do
      local x, y, angle = random(-200, 200), random(-200, 200), random(0, 7)
      local dx, dy, radius = math.cos(angle), math.sin(angle), random() < 0.5 and 0 or random(0, 12)
      -- Each step is as long as the clearance, so none passes through anything.
      local way, gap = 0, 0
      repeat
        way = way + gap
        gap = level:clearance(x + way * dx, y + way * dy) - radius
      until gap < 1e-10 or way > 300
      local hit_x, hit_y, id, nx, ny =
        level.terrain:raycast(x, y, x + 300 * dx, y + 300 * dy, radius)
      assert((hit_x ~= nil) == (way <= 300))
      if hit_x then near({ x + way * dx, y + way * dy }, { hit_x, hit_y }, 1e-5) end
      if hit_x and way > 0 then
        near(
          radius + 1e-5,
          Level.distance(level.shapes[id], hit_x + 1e-5 * nx, hit_y + 1e-5 * ny),
          1e-8
        )
      end
    end
  end)

  for_levels("raycast agrees with a weightless route", 15, function(random)
    local level = Level.lively(random)
    for _ = 1, 10 do
      local shot = level:shot(random, { gravity = 0, max_time = 1 })
      local route = sproing.route(shot)
      local ray =
        { level.terrain:raycast(shot.x, shot.y, shot.x + shot.vx, shot.y + shot.vy, shot.radius) }
      local _, _, x, y = route:impact(1)
      near(x and { x, y, route:surface(1) } or {}, ray[1] and ray or {}, 1e-6)
    end
  end)
end)
