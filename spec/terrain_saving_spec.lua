local saved = require "spec.saved.version_1_paths"
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses = support.near, support.refuses

-- The floor is box(0, 100, 400, 20), and an elastic wall is box(400, 0, 20, 120). Both balls have a
-- radius of 5. One slid from x = 10 at 100 px/s for 0.1 s, slowing at 500 px/s^2. The other flew
-- from x = 295 at 100 px/s, weightless, for 0.9 s and then 0.2 s, with a max_time of 2.
describe("format 1", function()
  it("gives a terrain whose shapes can move", function()
    local terrain = sproing.load(saved.terrain)
    near({ 400, 50, 2, -1, 0 }, { terrain:raycast(0, 50, 999, 50) })
    near({ 500, 50, 2, -1, 0 }, { terrain:teleport(2, 500, 0):raycast(0, 50, 999, 50) })
    assert.equal(3, terrain:circle(0, 0, 1))
  end)

  for _, with_terrain in ipairs { true, false } do
    it(
      "gives routes that go on, " .. (with_terrain and "with" or "without") .. " a terrain",
      function()
        local terrain = with_terrain and sproing.load(saved.terrain) or nil
        local function loaded(name)
          return sproing.load(sproing.load(saved[name], terrain):save(), terrain)
        end
        local sliding, cut = loaded "sliding", loaded "cut_short"
        near({ 17.5, 95 }, { sliding:position() })
        near({ 0.2, 20, 95 }, { sliding:duration(), sliding:destination() })
        near({ 20, 95 }, { sliding:step(1) })
        assert.is_true(sliding:resting())
        assert.equal(0, sliding:impact_count())
        near({ 14.375, 95 }, { sliding:seek(0.05) })
        near({ 19.375, 95 }, { sliding:step(0.1) })

        assert.same({ 1, 1 }, { cut:impacts() })
        near({ 1, 100, 395, 50 }, { cut:impact(1) })
        near({ 295, 50, 2 }, { cut:step(5), 50, cut:duration() })
        assert.same({ 1, 0 }, { cut:impacts() })
        assert.same({ nil, "it is still moving at 'max_time'" }, { cut:destination() })
      end
    )
  end

  it("follows the terrain that it is loaded with", function()
    local terrain = sproing.load(saved.terrain)
    local route = sproing.load(saved.sliding, terrain:remove(1))
    near({ 17.5 + 50, 95 + 500 }, { route:step(1) })
  end)

  it("cannot be changed without one", function()
    local route = sproing.load(saved.sliding)
    refuses("without its terrain", function() route:launch(0, 0, 0, 0) end)
    refuses("without its terrain", function() route:impulse(1, 0) end)
    refuses("without its terrain", function() route:set_wind(1, 0) end)
  end)
end)

describe("a terrain that is saved", function()
  it("keeps the step that it has taken, and the move that it has not", function()
    local terrain = sproing.terrain { up = "+y" }
    local wall = terrain:box(-20, -50, 10, 100)
    local ball = sproing.route { terrain = terrain, gravity = 0, radius = 5, restitution = 1 }
    terrain:line({ 0, 0, 9, 0 }, { one_way = true, y = 500 })
    terrain:move(wall, -10, -50):step(0.1):move(wall, 30, -50)
    local twin = sproing.load(terrain:save())
    near({ 15, 0 }, { sproing.load(ball:save(), twin):step(0.15) - 5, 0 })
    assert.equal(wall, twin:step(1):shape_at(35, 0))
    assert.equal(2, (select(3, twin:raycast(5, 600, 5, 400))))
  end)

  it("is refused with a polygon that is open, or a move of no shape", function()
    local terrain = sproing.terrain()
    terrain:move(terrain:polygon { 0, 0, 9, 0, 0, 9 }, 1, 1)
    for message, damage in pairs {
      ["piece 2 do not fit"] = function(state) state.x2[2] = 8 end,
      ["'moved' must list shapes"] = function(state) state.moved[1] = 2 end,
      ["'up' must be"] = function(state) state.up[1] = 0 end,
    } do
      local damaged = terrain:save()
      damage(damaged.state)
      refuses(message, function() sproing.load(damaged) end)
    end
  end)
end)
