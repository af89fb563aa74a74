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
