local Model = require "spec.animator.model"
local program = require "spec.animator.program"
local sproing = require "sproing"
local support = require "spec.support"

local SEEDS, ROUNDS, ROUND = tonumber(os.getenv "PROGRAMS") or 40, 8, 0.5

---Makes some calls every half second. `cut` says how that time is cut into steps.
---@return string[] callbacks and the ends of rounds, in order
---@return number[] values at those ends
local function play(seed, animator, cut)
  local objects, values = {}, {}
  for i = 1, 4 do
    objects[i] = { x = i, y = 0, base = { x = i, y = 0 } }
  end
  local act, log = program(animator, objects, seed)
  for _ = 1, ROUNDS do
    for _ = 1, 3 do
      act()
    end
    cut(animator)
    log[#log + 1] = "|"
    for _, object in ipairs(objects) do
      for _, key in ipairs { "x", "y" } do
        values[#values + 1] = getmetatable(animator) == Model and animator:value(object, key)
          or object[key]
      end
    end
  end
  return log, values
end

local function at(hertz, random)
  return function(animator) support.run(animator, ROUND, hertz, random) end
end

describe("an animator, on a random program,", function()
  it("does what its model does, however time is cut", function()
    local callbacks = 0
    for seed = 1, SEEDS do
      local expected_log, expected = play(seed, Model.new(), at(2))
      callbacks = callbacks + #expected_log - ROUNDS
      for _, cut in ipairs { at(2), at(10), at(240), at(37, support.random(seed)) } do
        local log, values = play(seed, sproing.animator(), cut)
        assert.equal(seed .. table.concat(expected_log, " "), seed .. table.concat(log, " "))
        support.near(expected, values, 1e-5)
      end
    end
    assert(callbacks > 30 * SEEDS)
  end)
end)
