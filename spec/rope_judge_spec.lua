-- The rope's judge is itself judged here, on ropes that are made to misbehave.
local judge = require "spec.rope.judge"
local level = require "spec.rope.level"
local reference = require "spec.rope.reference"
local scenes = require "spec.rope.scenes"
local support = require "spec.support"
local near, merge = support.near, support.merge

describe("the reference for a rope", function()
  it("agrees with another integrator to a millionth of the length", function()
    for _, case in ipairs(require "spec.cases.rope") do
      near(case.tip, { reference.tip(case.options, case.t) }, 1e-6 * case.options.length)
    end
  end)

  it("has the damped oscillator's small swing", function()
    local rate = math.sqrt(9.8 - 0.25 ^ 2)
    local share = math.exp(-0.5) * (math.cos(2 * rate) + 0.25 / rate * math.sin(2 * rate))
    near(-0.01 * share, (reference.tip({ links = 1, length = 100, angle = 1e-4 }, 2)), 1e-8)
  end)
end)

describe("the judge of ropes", function()
  ---A level rope from (0, 0) to (100, 0), falling for a second at 15 Hz.
  local FALLING = {
    number = 1,
    options = { links = 10, length = 100, gravity = 980, x = 0, y = 0, angle = -math.pi / 2 },
    shapes = {},
    build = "whole",
    unit = 1,
    origin = 0,
    hertz = 15,
    seconds = 1,
    tracks = {},
    events = { { 0, "unpin", 1 } },
    trials = {},
  }

  ---The checks that fail when `meddle` is called after the first frame.
  local function failed(changes, meddle)
    local names = {}
    local results = judge.scene(merge(FALLING, changes), function(play)
      if play.frame == 1 then meddle(play) end
    end)
    for name, result in pairs(results) do
      names[#names + 1] = result.frame and name or nil
    end
    table.sort(names)
    return table.concat(names, " ")
  end

  local function falling_through(shape)
    return failed({ shapes = { shape } }, function(play) play.terrain:remove(1) end)
  end

  it("passes a free fall", function()
    assert.equal("", failed({}, function() end))
  end)

  it(
    "sees a rope go into a solid",
    function() assert.matches("into", falling_through(level.box(-500, 100, 1000, 1000))) end
  )

  it("sees a rope jump a thin line or a peg between two frames", function()
    assert.equal("through", falling_through(level.line { -500, 30, 500, 30 }))
    assert.equal("through", falling_through(level.circle(55, 6, 0.5)))
  end)

  it("sees a rope come down through a one-way ledge", function()
    local ledge = merge(level.line { -500, 30, 500, 30 }, { one_way = true })
    assert.equal("ledge", falling_through(ledge))
  end)

  it("sees a branch jump a peg that the rest of the rope misses", function()
    local strands = { { node = 4, links = 10, length = 100, turn = math.pi } }
    local changes = { strands = strands, shapes = { level.circle(-35, 6, 0.5) } }
    assert.equal("", failed(changes, function() end))
    assert.equal("through", failed(changes, function(play) play.terrain:remove(1) end))
  end)

  it("sees a shape that slides or turns right through a rope between two frames", function()
    local options = merge(FALLING.options, { angle = 0, length = 300 })
    for _, plan in ipairs {
      { shape = level.circle(0, 0, 4), from = { -150, 165 }, legs = { { 0.2, 250, 165 } } },
      {
        shape = level.line { 0, 100, 0, 110 },
        from = { 0, 60 },
        legs = { { 1, 0, 60 } },
        angle = -1,
        spin = 4,
      },
    } do
      local changes = { options = options, movers = { plan }, events = {}, hertz = 60 }
      assert.equal("", failed(changes, function() end))
      local function unfelt(play)
        play.terrain:remove(1)
        play.place = function() end
      end
      assert.matches("through", failed(changes, unfelt))
    end
  end)

  it("sees a force from nowhere on a piece that was cut off", function()
    local changes = { events = { { 0, "cut", 5 } } }
    assert.equal("", failed(changes, function() end))
    assert.matches("momentum", failed(changes, function(play) play.rope:impulse(9, 0, -20) end))
  end)

  it("sees energy that comes from nowhere", function()
    assert.equal("energy", failed({}, function(play) play.rope:set_wind(2000, 0) end))
  end)

  it("sees links that lose their length", function()
    assert.matches("length", failed({}, function(play) play.rope:set_length(100.1) end))
  end)

  it("sees a pin that is not where it was sent", function()
    assert.matches("sent", failed({ events = {} }, function(play) play.rope:move(1, 0) end))
  end)

  it("makes a scene from its number alone", function()
    local scene = scenes.generate(7)
    assert.are_not.same(scene.options, scenes.generate(8).options)
    assert.same(scene, scenes.generate(7))
  end)
end)
