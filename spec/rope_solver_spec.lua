-- Special cases of the solver that no other spec would miss.
local judge = require "spec.rope.judge"
local ropes = require "spec.rope_support"
local sproing = require "sproing"
local support = require "spec.support"

local near, run, LEVEL = support.near, support.run, -math.pi / 2

describe("a rope's solver", function()
  it("topples a rope that stands exactly upright", function()
    local rope = sproing.rope { links = 8, to = { 0, -100 } }
    near({ 0, 100 }, ropes.place(ropes.come_to_rest(rope, 60)), 0.1)
  end)

  it("keeps most angular momentum under a reel that jerks", function()
    local rope = sproing.rope({ links = 1, length = 100, gravity = 0, drag = 0 }):impulse(2, 100, 0)
    for frame = 1, 60 do
      rope:set_length(100 - math.floor(frame / 2) * 50 / 30):step(1 / 60)
    end
    local x, y = rope:node(2)
    local vx, vy = rope:velocity(2)
    near(100 * 100, y * vx - x * vy, 1000)
  end)

  it("does not hum between taut pins", function()
    for _, links in ipairs { 4, 10, 24, 50 } do
      local rope = sproing.rope { links = links, to = { 300, 0 }, drag = 3 }
      ropes.come_to_rest(rope:pin(links + 1, 300, 0):set_mass(3, 60), 5)
    end
  end)

  it("lets long links roll over a slippery peg, and rest", function()
    local terrain = sproing.terrain()
    terrain:circle(0, 0, 20, { slide_friction = 0 })
    local options = { links = 8, length = 240, x = -100, y = -22, angle = LEVEL, radius = 2 }
    ropes.come_to_rest(
      sproing.rope(support.merge(options, { end_mass = 30, terrain = terrain })),
      90
    )
  end)

  it("does not let strong drag turn a node round", function()
    local rope = sproing.rope { links = 1, length = 80, drag = 1000, gravity = 0 }
    near(0, (rope:impulse(2, 100, 0):step(1 / 60):velocity(2)), 10)
  end)

  it("swings a load as a pendulum, on nodes of next to no mass", function()
    local light =
      sproing.rope { links = 32, length = 80, angle = 0.5, mass = 1e-15, end_mass = 1e15 }
    local rod = sproing.rope { links = 1, length = 80, angle = 0.5 }
    near(ropes.place(run(rod, 0.5, 60)), ropes.place(run(light, 0.5, 60)), 0.01)
  end)

  it("keeps a rope on a thin floor when a moving shape crushes it", function()
    local terrain = sproing.terrain()
    terrain:line { -999, 0, 999, 0 }
    local press = terrain:box(0, -60, 40, 40)
    local options = { links = 16, length = 160, x = -60, y = -2, angle = LEVEL, radius = 2 }
    local rope = sproing.rope(support.merge(options, { terrain = terrain })):unpin(1)
    for frame = 1, 120 do
      terrain:move(press, 0, math.min(frame, 120 - frame) - 60):step(1 / 60)
      rope:step(1 / 60)
      for node = 1, 17 do
        assert.is_true(select(2, rope:node(node)) <= 0)
      end
    end
    assert.is_true(run(rope, 30, 60):resting())
  end)

  it("lets a rope rest though a contact chatters", function()
    local scene = require("spec.rope.scenes").generate(2909)
    scene.options.precision = 0.001
    assert.same({}, judge.failures(scene, judge.scene(scene)))
  end)

  for _, case in ipairs {
    { "takes a node that friction can stop to stick", 100046 },
    { "keeps the hold of a node that is nearly still", 89 },
    { "takes no friction from a strain, and slips until it is free", 152 },
    { "shortens moves that fail, and lets only a stretched knot slip at once", 48 },
    { "lets a contact give way to a snag", 84 },
    { "lets a moving shape give way to what it crushes", 100026 },
    { "rests a link on both corners of a short face", 1299 },
    { "leaves what hangs from a hook in its wall", 790 },
    { "is changed little by a trace of `bend`", 8959 },
    { "shortens a substep in which a link turns too far", 593 },
    { "drops friction under a strain, restores its skin, and lets long links yield", 1645 },
    { "lets a knot that it cannot solve slip at once", 1014 },
    { "tests a link against a circle that its nodes are clear of", 100849 },
  } do
    it(case[1], function() assert.same({}, (judge.range(case[2], case[2]))) end)
  end
end)
