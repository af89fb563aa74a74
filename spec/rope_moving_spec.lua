-- Ropes among shapes that move, one-way ledges and polygons.
local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"
local near, run, merge = support.near, support.run, support.merge
local place, come_to_rest, LEVEL = ropes.place, ropes.come_to_rest, ropes.LEVEL

local GRAVITY, DT = 980, 1 / 60

local function vine(terrain, options)
  return sproing.rope(merge({ links = 12, length = 240, terrain = terrain }, options))
end

---A loose, level rope of radius 2, from (-50, y) to (50, y).
local function loose(terrain, y, options)
  local usual = { links = 10, length = 100, x = -50, y = y, angle = LEVEL, radius = 2 }
  return vine(terrain, merge(usual, options)):unpin(1)
end

local function lies_at(rope, y, tolerance)
  for node = 1, rope:count() do
    near(y, place(rope, node)[2], tolerance or 0.02)
  end
end

---From a point to the nearest link of a single strand.
local function distance_to(rope, x, y)
  local points, least = rope:points(), math.huge
  for i = 1, #points - 3, 2 do
    local ax, ay = points[i] - x, points[i + 1] - y
    local dx, dy = points[i + 2] - points[i], points[i + 3] - points[i + 1]
    local share = math.max(0, math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy)))
    least = math.min(least, math.sqrt((ax + share * dx) ^ 2 + (ay + share * dy) ^ 2))
  end
  return least
end

---Moves a shape along `path`, a function of time, and calls `check` with its place on each frame.
local function drive(terrain, id, rope, seconds, path, check)
  for frame = 1, math.floor(seconds / DT + 0.5) do
    terrain:move(id, path(frame * DT)):step(DT)
    rope:step(DT)
    if check then check(path(frame * DT)) end
  end
end

describe("a moving shape", function()
  ---A circle of radius 16 goes through a vine, which must pass over it.
  local function runs_through(links, speed, y)
    local terrain = sproing.terrain()
    local id, rope = terrain:circle(-50, y, 16), vine(terrain, { links = links }):settle()
    local function path(t) return speed * t - 50, y end
    drive(terrain, id, rope, 300 / speed, path, function(x)
      assert(distance_to(rope, x, y) >= 16, "in the circle")
      assert(x < 1 or x > 60 or rope:raycast(x, y, x, -1000), "not over the circle")
    end)
  end

  for _, speed in ipairs { 100, 500, 2000 } do
    it(("pushes a vine aside at %d px/s"):format(speed), function()
      for y = 130, 210, 20 do
        runs_through(12, speed, y)
      end
    end)
  end

  it("does not pass between two nodes, though it is small and jumps past them", function()
    local terrain = sproing.terrain()
    local id, rope = terrain:circle(-15, 150, 1), vine(terrain, { links = 4 }):settle()
    terrain:move(id, 15, 150):step(DT)
    assert(rope:step(DT):raycast(-100, 150, 100, 150) >= 16)
  end)

  it("gives its speed to a node that it strikes, with no bounce", function()
    local terrain = sproing.terrain()
    local id = terrain:box(-40, -500, 20, 1000)
    local rope =
      vine(terrain, { links = 1, length = 50, gravity = 0, drag = 0, radius = 2 }):unpin(1)
    drive(terrain, id, rope, 0.5, function(t) return 600 * t - 40, -500 end)
    near({ 600, 0 }, { rope:velocity(2) }, 0.5)
    near(282, place(rope)[1], 0.2)
  end)

  it("lifts a rope, and carries it along by friction", function()
    local terrain = sproing.terrain()
    local id = terrain:box(-100, 0, 200, 16)
    local rope = come_to_rest(loose(terrain, -2, { drag = 0 }), 2)
    local function path(t) return 100 * t * t - 100, -150 * t * t end
    drive(terrain, id, rope, 1, path, function(_, y) lies_at(rope, y - 2, 0.05) end)
    near(50, place(rope, 1)[1], 0.5)
    near({ 200, -300 }, { rope:velocity(5) }, 5)
  end)

  it("slides under a rope, which gains speed as Coulomb's law says", function()
    for _, friction in ipairs { 0, 0.2 } do
      local terrain = sproing.terrain()
      local id = terrain:box(-1000, 0, 2000, 16, { slide_friction = friction })
      local rope = come_to_rest(loose(terrain, -2, { drag = 0 }), 2)
      drive(terrain, id, rope, 1, function(t) return 500 * t - 1000, 0 end)
      near({ friction * GRAVITY, 0 }, { rope:velocity(5) }, 4)
    end
  end)

  it("leaves a rope to fall freely when it drops away faster", function()
    local terrain = sproing.terrain()
    local id = terrain:box(-100, 0, 200, 16)
    local rope = come_to_rest(loose(terrain, -2, { drag = 0 }), 2)
    drive(terrain, id, rope, 0.5, function(t) return -100, 600 * t end)
    lies_at(rope, GRAVITY / 8 - 2)
  end)

  it("tips a rope off when it turns past the angle of friction", function()
    for angle, slides in pairs { [math.atan(0.45)] = false, [math.atan(0.55)] = true } do
      local terrain = sproing.terrain()
      local id, rope = terrain:polygon { -900, 0, 900, 0, 0, 50 }, loose(terrain, -2)
      drive(terrain, id, rope, 4, function(t) return 0, 0, angle * math.min(t / 2, 1) end)
      local x, y = rope:node(6)
      near(-2, y * math.cos(angle) - x * math.sin(angle), 0.05)
      local along = x * math.cos(angle) + y * math.sin(angle)
      assert(slides and along > 40 or not slides and math.abs(along) < 1, along)
    end
  end)

  it("wakes a rope only within its reach", function()
    local terrain = sproing.terrain()
    local id = terrain:circle(-300, 150, 10)
    local struck, spared = vine(terrain):settle(), vine(terrain, { x = 400 }):settle()
    local start = spared:points()
    local function path(t) return 400 * t - 300, 150 end
    drive(terrain, id, struck, 1, path, function(x)
      assert.is_true(spared:resting() and spared:step(DT):resting())
      if x < -40 or x > -10 then assert.equal(x < -40, struck:resting()) end
    end)
    assert.same(start, spared:points())
  end)

  it("lets a rope rest on it once it stops, though it is still sent there", function()
    local terrain = sproing.terrain()
    local id, rope = terrain:box(-100, 0, 200, 16), loose(terrain, -2)
    drive(terrain, id, rope, 3, function(t) return -100, -40 * math.min(t, 1) end)
    assert.is_true(rope:resting())
    lies_at(rope, -42)
  end)
end)

describe("a one-way ledge", function()
  local LEDGES = {
    line = function(level) return level:line({ 0, 0, 400, 0 }, { x = -200, one_way = true }) end,
    box = function(level) return level:box(-200, 0, 400, 8, { one_way = true }) end,
  }

  local function thrown(terrain, y, speed, options)
    local rope = loose(terrain, y, merge({ drag = 0 }, options))
    for node = 1, rope:count() do
      rope:impulse(node, 0, speed)
    end
    return rope
  end

  for name, add in pairs(LEDGES) do
    it("lets a rope up through, and holds it when it comes down: " .. name, function()
      for up, down in pairs { ["-y"] = 1, ["+y"] = -1 } do
        local terrain = sproing.terrain()
        add(terrain)
        local rope = thrown(terrain, 60 * down, -490 * down, { up = up })
        lies_at(run(rope, 0.5, 60), down * (60 - GRAVITY / 8))
        lies_at(come_to_rest(rope, 3), (name == "box" and down < 0 and 8 or 0) - 2 * down)
      end
    end)

    it("holds a rope at any speed: " .. name, function()
      local terrain = sproing.terrain()
      add(terrain)
      lies_at(come_to_rest(thrown(terrain, -100, 20000), 2), -2)
    end)

    it("picks a rope up as it rises, and passes one as it sinks: " .. name, function()
      local terrain = sproing.terrain()
      local id = add(terrain)
      local above = loose(terrain, -30, { gravity = 0 })
      drive(terrain, id, above, 0.5, function(t) return -200, -200 * t end)
      lies_at(above, -102, 0.5)
      local below = loose(terrain, -50, { gravity = 0 })
      drive(terrain, id, below, 0.5, function(t) return -200, 200 * t - 100 end)
      lies_at(below, -50)
    end)
  end
end)

describe("a polygon", function()
  it("holds a rope's ball in a notch, where it touches both sides", function()
    for _, points in ipairs {
      { -80, 0, 0, 60, 80, 0, 80, 100, -80, 100 },
      { -80, 100, 80, 100, 80, 0, 0, 60, -80, 0 },
    } do
      local terrain = sproing.terrain()
      terrain:polygon(points)
      local options =
        { links = 1, length = 10, x = 30, y = -30, end_radius = 8, slide_friction = 0 }
      local rope = vine(terrain, merge(options, { drag = 3 })):cut(1)
      near({ 0, 60 - 8 / 0.8 }, place(come_to_rest(rope, 20)), 0.05)
    end
  end)

  it("eases out a rope that starts in it", function()
    local terrain = sproing.terrain()
    terrain:polygon { -300, 0, 300, 0, 0, 400 }
    lies_at(come_to_rest(loose(terrain, 15), 5), -2)
  end)
end)

describe("`end_radius`", function()
  it("keeps the last node of each strand that far from the floor, and no other", function()
    local rope = loose(ropes.floor(0), -30, { end_radius = 9 })
    local _, last = rope:attach(4, { links = 3, length = 30, angle = -LEVEL, end_radius = 5 })
    come_to_rest(rope, 10)
    for node = 1, last do
      near(node == 11 and -9 or node == last and -5 or -2, place(rope, node)[2], 0.02)
    end
  end)

  it("keeps a swinging load out of a wall", function()
    local terrain = sproing.terrain()
    terrain:box(20, -500, 50, 1000)
    local rope = vine(terrain, { angle = 1.3, end_mass = 80, end_radius = 30 })
    for _ = 1, 120 do
      assert(rope:step(DT):node(13) <= -10 + 0.02)
    end
    near(-10, place(rope:settle())[1], 0.02)
  end)
end)

describe("a cut and branched rope among moving shapes", function()
  local function frame_of(terrain, rope, frame)
    terrain:move(1, 6 * frame - 100, 150):move(2, 0, 270 - frame, frame / 200):step(DT)
    if frame == 12 then rope:attach(3, { links = 3, length = 40, angle = 1, end_radius = 6 }) end
    if frame == 20 or frame == 35 then rope:cut(frame == 20 and 9 or 14) end
    if frame > 25 then rope:move(frame - 25, 0) end
    if frame == 30 then rope:set_length(150) end
    return rope:step(DT)
  end

  local COPIES = {
    ["a save"] = function(terrain, rope)
      local twin = sproing.load(terrain:save())
      return twin, sproing.load(rope:save(), twin)
    end,
    ["a clone"] = function(terrain, rope) return terrain, rope:clone() end,
    ["a copy into a smaller rope"] = function(terrain, rope)
      return terrain, sproing.rope({ links = 1, length = 1 }):copy_from(rope)
    end,
  }

  local function played(copy)
    local terrain, history = sproing.terrain(), {}
    terrain:circle(-100, 150, 14)
    terrain:polygon({ -300, 0, 300, 0, 0, 40 }, { y = 270 })
    local rope = vine(terrain, { end_mass = 5, end_radius = 8, wind = { 30, 0 } })
    local _, hook = rope:attach(6, { links = 6, to = { 90, 20 }, length = 150 })
    rope:pin(hook, 90, 20)
    for frame = 1, 70 do
      terrain, rope = copy(terrain, frame_of(terrain, rope, frame))
      history[frame] = { rope:points(), rope:tension(2), rope:strands(), rope:velocity(13) }
    end
    return history
  end

  for name, copy in pairs(COPIES) do
    it("goes on bit for bit from " .. name .. " on any frame", function()
      assert.same(played(function(...) return ... end), played(copy))
    end)
  end
end)

describe("a terrain", function()
  it("pushes a vine of many links aside", function()
    for _, speed in ipairs { 300, 2000 } do
      for y = 130, 210, 20 do
        local terrain = sproing.terrain()
        local id = terrain:circle(-100, y, 16)
        local rope = sproing.rope { links = 48, length = 240, terrain = terrain }
        for frame = 1, 60 do
          terrain:move(id, speed * frame / 60 - 100, y):step(1 / 60)
          rope:step(1 / 60)
          for node = 1, 49 do
            local node_x, node_y = rope:node(node)
            assert.is_nil((terrain:shape_at(node_x, node_y)))
          end
        end
      end
    end
  end)

  it("does not brake a rope on its way up through a one-way ledge", function()
    for y = 20, 27 do
      local terrain = sproing.terrain()
      terrain:line({ -500, 0, 500, 0 }, { one_way = true })
      local options = { links = 4, length = 40, y = y, angle = -math.pi / 2, radius = 4, drag = 0 }
      local rope = sproing.rope(support.merge(options, { terrain = terrain })):unpin(1)
      for node = 1, 5 do
        rope:impulse(node, 100, -400)
      end
      support.near({ 100, -204 }, { support.run(rope, 0.2, 60):velocity(3) }, 1e-6)
    end
  end)

  it("wakes no piece of a loaded rope that it would not have woken", function()
    local terrain = sproing.terrain()
    terrain:box(-500, 50, 1000, 10)
    local rope = sproing.rope { links = 8, length = 400, angle = math.pi / 2, terrain = terrain }
    rope:unpin(1):cut(4):settle():impulse(1, 0, -100)
    terrain:box(5000, 0, 10, 10)
    local loaded = sproing.load(rope:save(), terrain)
    assert.same(rope:step(1 / 60):save(), loaded:step(1 / 60):save())
  end)
end)
