-- Scenes in which ropes are apt to explode, snag or fold up.
local sproing = require "sproing"

local LEVEL = -math.pi / 2

local function run(rope, frames, each)
  for frame = 1, frames do
    if each then each(frame) end
    rope:step(1 / 60)
  end
  return rope
end

-- Mechanical energy as a height, for nodes of mass 1 and a last one of `load`.
local function height(rope, load)
  local sum, n = 0, rope:count()
  for i = 1, n do
    local vx, vy = rope:velocity(i)
    sum = sum + (i == n and load or 1) * ((vx * vx + vy * vy) / 1960 - select(2, rope:node(i)))
  end
  return sum / (n - 1 + load)
end

local function worst_rise(rope, frames, load)
  local low, rise = math.huge, 0
  run(rope, frames, function()
    local now = height(rope, load or 1)
    rise, low = math.max(rise, now - low), math.min(low, now)
  end)
  return rise
end

local function farthest(a, b)
  local most = 0
  for i = 1, #a do
    most = math.max(most, math.abs(a[i] - b[i]))
  end
  return most
end

---The figure that `measure` gives must be between the bounds.
local function case(name, low, high, measure)
  it(name, function()
    local figure = measure()
    assert(figure >= low and figure <= high, ("%g is not from %g to %g"):format(figure, low, high))
  end)
end

describe("a rope in a level:", function()
  local function floor_of(tile)
    local level = sproing.terrain()
    for x = -640, 1919, tile do
      level:box(x, 400, tile, 32)
    end
    return level
  end

  local function crates()
    local level = floor_of(32)
    for _, c in ipairs {
      { 5, 1 },
      { 6, 1 },
      { 6, 2 },
      { 12, 1 },
      { 15, 1 },
      { 15, 2 },
      { 15, 3 },
      { 20, 1 },
    } do
      level:box(c[1] * 32, 400 - 32 * c[2], 32, 32)
    end
    return level
  end

  case("energy gained falling on a boulder, as a height", 0, 1, function()
    local level = sproing.terrain()
    level:circle(400, 300, 90)
    return worst_rise(
      sproing.rope {
        links = 30,
        length = 300,
        x = 250,
        y = 190,
        angle = LEVEL,
        terrain = level,
        radius = 3,
      },
      120
    )
  end)

  case("energy gained in 40 drops on hills", 0, 1, function()
    local level, points, worst = sproing.terrain(), {}, 0
    for x = -400, 1200, 16 do
      points[#points + 1] = x
      points[#points + 1] = 340 + 50 * math.sin(x / 70)
    end
    level:line(points)
    for x = 100, 499, 10 do
      local rope =
        sproing.rope { links = 16, length = 300, x = x, y = 100, angle = LEVEL, terrain = level }
      worst = math.max(worst, worst_rise(rope:unpin(1), 120))
    end
    return worst
  end)

  case("energy gained swinging into a wall of tiles", 0, 1, function()
    local level = sproing.terrain()
    for row = 0, 18 do
      level:box(0, row * 32, 32, 32)
    end
    local rope = sproing.rope {
      links = 24,
      length = 220,
      x = 36,
      y = 100,
      angle = -1.5,
      end_mass = 60,
      terrain = level,
      radius = 2,
    }
    return worst_rise(rope, 120, 60)
  end)

  case(
    "energy gained among crates",
    0,
    1,
    function()
      return worst_rise(
        sproing.rope {
          links = 30,
          length = 300,
          x = 368,
          y = 170,
          angle = LEVEL,
          terrain = crates(),
        },
        400
      )
    end
  )

  case("slide over tiles; v^2 / (2 mu g) is 163.3", 158, 168, function()
    local rope = sproing.rope {
      terrain = floor_of(16),
      radius = 2,
      links = 16,
      length = 120,
      y = 398,
      angle = LEVEL,
      drag = 0,
    }
    local from = run(rope:unpin(1), 30):node(9)
    for i = 1, 17 do
      rope:impulse(i, 400, 0)
    end
    return run(rope, 180):node(9) - from
  end)

  case("hop of a load dragged over tiles", 0, 0.5, function()
    local rope = sproing.rope {
      links = 20,
      length = 200,
      y = 380,
      angle = math.pi / 2,
      terrain = floor_of(32),
      radius = 5,
      end_mass = 10,
    }
    local hop = 0
    run(
      run(rope, 60),
      400,
      function(frame) hop = math.max(hop, 395 - select(2, rope:move(frame * 3, 380):node(21))) end
    )
    return hop
  end)

  case("swing below a pin, while the part above it falls; 200 sin 0.1 is 20", 15, 26, function()
    local rope = sproing.rope { links = 40, length = 400, angle = 0.1, drag = 0 }
    local x, y = rope:node(21)
    local widest = 0
    run(
      rope:pin(21, x, y):unpin(1),
      600,
      function() widest = math.max(widest, math.abs(rope:node(41) - x)) end
    )
    return widest
  end)

  case("energy that a pin shaken by 1e-9 adds in 10 s, as a height", -5, 5, function()
    local function swing(shake)
      local rope = sproing.rope { links = 32, length = 320, angle = LEVEL, drag = 0 }
      return height(run(rope, 600, function(frame) rope:move(frame % 2 * shake, 0) end), 1)
    end
    return swing(1e-9) - swing(0)
  end)

  case(
    "share of a 30 degree swing's energy that is left after 10 s under that pin",
    0.95,
    1.001,
    function()
      local rope = sproing.rope { links = 32, length = 320, angle = math.pi / 6, drag = 0 }
      local before = height(rope, 1) + 160
      return (height(run(rope, 600, function(frame) rope:move(frame % 2 * 1e-9, 0) end), 1) + 160)
        / before
    end
  )

  local function climb(t) return -200 * (t < 1 and t * t / 2 or t - 0.5) end
  local function hang(place)
    local rope, least = sproing.rope { links = 24, length = 240, angle = 0.02 }, math.huge
    for frame = 1, 1440 do
      local y = place(frame / 144)
      rope:move(0, y):step(1 / 144)
      assert(select(2, rope:node(1)) == y, "node 1 is not where it was sent")
      least = math.min(least, select(2, rope:node(25)) - y)
    end
    return least
  end
  case("depth of the tip at 144 Hz under a pin that climbs at 60 Hz", 228, 246, function()
    return hang(function(t) return climb(math.floor(t * 60 + 1e-9) / 60) end)
  end)
  case("the same under a pin that climbs in whole pixels", 228, 246, function()
    return hang(function(t) return math.floor(climb(t)) end)
  end)

  case("trail of a carried rope after a frame of 5 s", 0, 40, function()
    local rope, x, trail = sproing.rope { links = 24, length = 240 }, 0, 0
    for frame = 1, 2520 do
      local dt = frame == 2400 and 5 or 1 / 60
      x = x + 200 * dt
      rope:move(x, 0):step(dt)
      if frame >= 2400 then trail = math.max(trail, math.abs(rope:node(25) - x)) end
    end
    return trail
  end)

  case("span of 300 px of rope whose pin went up through a platform", 297, 303, function()
    local level = sproing.terrain()
    level:box(256, 224, 192, 32)
    local rope = sproing.rope { links = 30, length = 300, x = 350, y = 300, terrain = level }
    run(run(rope, 200, function(frame) rope:move(350, 300 - 4 * frame) end), 1200)
    return select(2, rope:node(31)) - select(2, rope:node(1))
  end)

  case("seconds until a rope dropped on crates rests", 0, 30, function()
    local rope = sproing
      .rope({
        links = 30,
        length = 300,
        x = 266,
        y = 100,
        angle = LEVEL,
        terrain = crates(),
        radius = 2,
      })
      :unpin(1)
    for second = 1, 120 do
      if run(rope, 60):resting() then return second end
    end
    return math.huge
  end)

  case("move of a settled rope after a slight touch", 0, 2, function()
    local rope = sproing
      .rope({ links = 28, length = 450, x = 200, y = 150, angle = LEVEL, terrain = floor_of(32) })
      :settle()
    local before = rope:points()
    return farthest(before, run(rope:impulse(5, 0.1, 0), 300):points())
  end)

  case("ropes of ten that are awake after settle() among pegs", 0, 0, function()
    local level, awake = sproing.terrain(), 0
    for i = 0, 39 do
      local row = math.floor(i / 10)
      level:circle(40 + i % 10 * 80 + row % 2 * 40, 200 + row * 60, 8)
    end
    level:box(-500, 500, 2000, 50)
    for x = 100, 280, 20 do
      local rope = sproing.rope {
        links = 64,
        length = 450,
        x = x,
        y = 150,
        angle = LEVEL,
        terrain = level,
        radius = 2,
      }
      awake = awake + (rope:settle():resting() and 0 or 1)
    end
    return awake
  end)

  case("a resting rope is woken by an edit a million px away", 0, 0, function()
    local level = floor_of(32)
    local rope = run(sproing.rope { links = 8, length = 80, terrain = level }, 120)
    assert(rope:resting())
    level:box(1e6, 1e6, 1, 1)
    return rope:step(1 / 60):resting() and 0 or 1
  end)

  case("slide in 2 s of a resting rope whose slope has turned to ice", 100, math.huge, function()
    local function slope(grip)
      local level = sproing.terrain()
      level:line({ -100, -20, 2000, 400 }, { slide_friction = grip })
      return level
    end
    local level = slope(1)
    local rope = run(
      sproing.rope({ links = 8, length = 80, y = -5, angle = LEVEL, terrain = level }):unpin(1),
      600
    )
    local from = rope:node(1)
    level:copy_from(slope(0))
    return run(rope, 120):node(1) - from
  end)
end)
