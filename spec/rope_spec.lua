local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"
local near, run, merge = support.near, support.run, support.merge
local stretch, place, LEVEL = ropes.stretch, ropes.place, ropes.LEVEL

local GRAVITY = 980

local function rope(options) return sproing.rope(merge({ links = 10, length = 100 }, options)) end

describe("a rope", function()
  it("starts straight and still along R(angle) * down", function()
    local r = rope { x = 3, y = 4, angle = 0.5 }
    assert.equal(11, r:count())
    near({ 3 - 50 * math.sin(0.5), 4 + 50 * math.cos(0.5), 0.5 }, { r:node(6) })
    near({ 0, 0 }, { r:velocity(11) })
    assert.same({ true, false }, { r:pinned(1), r:pinned(2) })
    near({ 100 * math.sin(0.5), -100 * math.cos(0.5), 0.5 }, {
      rope({ up = "+y", angle = 0.5 }):node(11),
    })
  end)

  it("fills and trims the table of points", function()
    local out = { 9, 9, 9, 9, 9, 9, 9 }
    assert.equal(out, rope({ links = 1 }):points(out))
    near({ 0, 0, 0, 100 }, out)
  end)

  it("follows the many-link pendulum's equations at 15 to 240 Hz", function()
    local random = support.random(1)
    for _, case in ipairs(require "spec.cases.rope") do
      for _, hertz in ipairs { 15, 30, 50, 60, 144, 240 } do
        local tip = place(run(sproing.rope(case.options), case.t, hertz, random))
        local miss = math.sqrt((tip[1] - case.tip[1]) ^ 2 + (tip[2] - case.tip[2]) ^ 2)
        near(0, miss / case.options.length, 0.005)
      end
    end
  end)

  for _, links in ipairs { 8, 32, 128 } do
    for _, load in ipairs { 1, 10, 100, 1000 } do
      it(
        ("keeps its length, and gains no energy, with %d links under %d:1"):format(links, load),
        function()
          local random, lowest = support.random(links + load), 0
          local r = rope { links = links, length = 320, end_mass = load, angle = LEVEL, drag = 0 }
          local weight = GRAVITY * (links - 1 + load)
          for frame = 1, 300 do
            near(0, stretch(r:step(random(0.8, 1.2) / 60)), 1e-4)
            local height = 0
            for i = 2, links + 1 do
              local vx, vy = r:velocity(i)
              local mass = i > links and load or 1
              height = height
                + mass * ((vx * vx + vy * vy) / 2 - GRAVITY * select(2, r:node(i))) / weight
            end
            assert(height < lowest + 0.001 * 320)
            lowest = math.min(lowest, height)
            -- Until its end cracks like a whip, it loses none either.
            if frame == 30 then near(0, height, 0.002 * 320) end
          end
        end
      )
    end
  end

  it("moves alike in any unit of length and mass", function()
    local pixels = run(rope { angle = 0.5 }, 1, 60)
    local metres = run(rope { angle = 0.5, length = 1, gravity = 9.8, mass = 0.001 }, 1, 60)
    near(place(pixels), { 100 * place(metres)[1], 100 * place(metres)[2] }, 1e-3)
  end)

  it("holds in each link the weight below it", function()
    local r = run(rope { mass = 2, end_mass = 100 }, 0.2, 60)
    near({ 0, 100 }, place(r), 0.01)
    for i = 1, 10 do
      near(1, r:tension(i) / (GRAVITY * (100 + 2 * (10 - i))), 1e-3)
    end
  end)

  it("pulls with three times the weight at the bottom of a swing from level", function()
    local r, most = rope { links = 1, angle = LEVEL, drag = 0 }, 0
    for _ = 1, 240 do
      most = math.max(most, r:step(1 / 240):tension(1))
    end
    near(3, most / GRAVITY, 0.01)
  end)

  it("falls freely when let go", function()
    local r = run(rope({ drag = 0 }):unpin(1), 1, 60)
    near({ 0, GRAVITY / 2 }, place(r, 1), 0.5)
    near({ 0, GRAVITY }, { r:velocity(5) }, 0.5)
  end)

  it("shares an impulse among its nodes, and loses it to drag", function()
    local r = rope({ gravity = 0, drag = 2 }):unpin(1):impulse(11, 0, 110)
    near({ 0, 110 }, { r:velocity(11) })
    near({ 0, 10 * math.exp(-2) }, { run(r, 1, 60):velocity(1) }, 0.05)
  end)

  it("goes slack when its load is thrown toward the pin", function()
    for _, links in ipairs { 4, 24, 100 } do
      local r = rope({ links = links, end_mass = 1000, drag = 0 }):impulse(links + 1, 0, -300)
      near({ 0, 100 - 300 * 0.2 + GRAVITY / 2 * 0.2 ^ 2 }, place(run(r, 0.2, 60)), 5)
      near(0, stretch(r), 1e-4)
    end
  end)

  it("hangs along the sum of gravity and wind", function()
    local r = rope({ drag = 4 }):set_wind(0.75 * GRAVITY, 0)
    near({ 60, 80 }, place(ropes.come_to_rest(r, 20)), 0.02)
  end)

  it("keeps its angular momentum when reeled in", function()
    local r = rope({ links = 1, gravity = 0, drag = 0 }):impulse(2, 100, 0)
    for frame = 1, 60 do
      near(0, stretch(r:set_length(100 - frame * 50 / 60):step(1 / 60)), 1e-4)
    end
    local x, y = r:node(2)
    local vx, vy = r:velocity(2)
    near(50, r:length())
    near(100 * 100, y * vx - x * vy, 100)
    near(-50, (x * vx + y * vy) / 50, 1)
  end)
end)

describe("a rope's pins", function()
  it("glide over the next step, and wait through a pause", function()
    local r = rope({ smoothing = 0 }):move(6, 0):pin(11, 3, 90):step(0)
    near({ 0, 0 }, place(r, 1), 0)
    r:step(0.1)
    near({ 6, 0 }, place(r, 1), 0)
    near({ 3, 90 }, place(r, 11), 0)
    near({ 60, 0 }, { r:velocity(1) })
    near({ 0, 0 }, { r:step(0.1):velocity(1) }, 0)
  end)

  it("tow it at their own speed, with no tremor", function()
    local r = rope { gravity = 0, drag = 0, smoothing = 0 }
    for frame = 1, 10 do
      near({ 0, -120 }, { r:move(0, -2 * frame):step(1 / 60):velocity(11) }, 0.1)
    end
  end)

  it("jump with the rope in a teleport, which leaves the motion as it was", function()
    local r = run(rope({ angle = 1 }):pin(4, -20, 10), 0.3, 60)
    local twin = r:clone():teleport(500, -70)
    near({ 500, -70 }, place(twin, 1), 0)
    local tip = place(run(r, 0.2, 60))
    near({ tip[1] + 500, tip[2] - 70 }, place(run(twin, 0.2, 60)), 1e-4)
  end)

  it("stretch it evenly when they are too far apart", function()
    local r = run(rope({ angle = LEVEL }):pin(11, 250, 0), 1, 60)
    for i = 1, 11 do
      near({ 25 * (i - 1), 0 }, place(r, i), 0.01)
    end
  end)

  it("let it fall silent when it is exactly taut", function()
    local r = rope({ angle = LEVEL }):pin(11, 100, 0):set_mass(8, 60):impulse(4, 0, 300)
    near({ 50, 0 }, place(ropes.come_to_rest(r, 10), 6), 1)
  end)

  -- With the span 2a asinh(1) and the length 2a, the catenary's slope at the pins is 1.
  local function assert_catenary(r, a)
    for i = 1, r:count() do
      local arc = 2 * (i - 1) / (r:count() - 1) - 1
      local rise = math.sqrt(1 + arc * arc)
      local x = a * (math.log(arc + rise) + math.log(1 + math.sqrt(2)))
      near({ x, a * (math.sqrt(2) - rise) }, place(r, i), a / 1000)
    end
  end

  local function slung(links)
    return rope({ links = links, length = 300, drag = 2 }):pin(
      links + 1,
      300 * math.log(1 + math.sqrt(2)),
      0
    )
  end

  it(
    "let it come to rest on the catenary",
    function() assert_catenary(ropes.come_to_rest(slung(40), 30), 150) end
  )

  it("let it settle on the catenary at once", function()
    for _, links in ipairs { 40, 4096 } do
      local r = slung(links):settle()
      assert_catenary(r, 150)
      assert.is_true(r:resting())
    end
  end)

  it("hold a heavy load in two straight lines", function()
    local r = rope():pin(11, 80, 0):set_mass(6, 1e5):settle()
    near({ 40, 30 }, place(r, 6), 0.01)
    near(1, r:tension(1) / (1e5 * GRAVITY / 2 / 0.6), 1e-3)
  end)
end)

describe("a rope at rest", function()
  it("settles below its pin, even from straight above", function()
    for _, angle in ipairs { 1, math.pi } do
      near({ 500, 110 }, place(rope({ angle = angle }):move(500, 10):settle()), 0.01)
    end
  end)

  it("stays exactly still, though the game repeats its settings", function()
    local r = ropes.come_to_rest(rope { angle = 1 }, 60)
    local points = r:points()
    r:move(0, 0):set_length(100):set_wind(0, 0):set_mass(3, 1):set_angle(1):impulse(2, 0, 0)
    assert.is_true(r:resting())
    assert.same(points, r:step(1):points())
    near({ 0, 0 }, { r:velocity(11) }, 0)
  end)

  it("wakes when disturbed", function()
    for name, arguments in pairs {
      move = { 1, 0 },
      pin = { 5, 0, 40 },
      unpin = { 1 },
      impulse = { 5, 1, 0 },
      set_length = { 90 },
      set_wind = { 1, 0 },
      set_mass = { 5, 2 },
      set_angle = { 1 },
    } do
      local r = rope():settle()
      assert.is_false(r[name](r, support.unpack(arguments)):resting(), name)
    end
  end)

  it("does not take the top of a slow swing for rest", function()
    local r = rope { links = 1, length = 5000, angle = 0.01, drag = 0 }
    for _ = 1, 1200 do
      assert.is_false(r:step(1 / 60):resting())
    end
  end)
end)

describe("a rope that bends", function()
  local function tail(links, more)
    return rope(merge({ links = links, bend = 2, gravity = 0, drag = 0 }, more))
  end

  it("swings at the frequency of `bend` with any number of links and any load", function()
    for _, links in ipairs { 1, 3, 16, 200 } do
      for _, load in ipairs { 1, 50 } do
        local r = tail(links, { end_mass = load }):set_wind(100, 0):settle():set_wind(0, 0)
        local crossings, last = {}, place(r)[1]
        for frame = 1, 90 do
          local x = r:step(1 / 60):node(links + 1)
          if x * last < 0 then crossings[#crossings + 1] = (frame - x / (x - last)) / 60 end
          last = x
        end
        near(1, crossings[5] - crossings[1], 0.02)
      end
    end
  end)

  it("droops as a cantilever does", function()
    -- Its tip sinks by w L^4 / 8 EI, and its frequency is 3.516 sqrt(EI / m L^4).
    local droop = 3.516 ^ 2 / 8 * GRAVITY / (2 * math.pi * 5) ^ 2
    for _, links in ipairs { 16, 64, 256 } do
      local r = tail(links, { bend = 5, gravity = GRAVITY, angle = LEVEL }):settle()
      near(1, place(r)[2] / droop, 1 / links)
    end
  end)

  it("follows its owner's turn alike at any number of links", function()
    local coarse, fine = tail(12, { drag = 3 }), tail(120, { drag = 3 })
    for frame = 1, 120 do
      local angle = math.min(frame / 10, 2)
      coarse:move(frame, 0):set_angle(angle):step(1 / 60)
      near(place(coarse), place(fine:move(frame, 0):set_angle(angle):step(1 / 60)), 1)
    end
    near({ 120 - 100 * math.sin(2), 100 * math.cos(2) }, place(ropes.come_to_rest(fine, 9)), 0.01)
  end)

  it("turns its pose the short way round", function()
    local r = tail(8, { angle = 3.1 }):set_angle(-3.1)
    for _ = 1, 60 do
      near({ 0, -100 }, place(r:step(1 / 60)), 15)
    end
  end)
end)
