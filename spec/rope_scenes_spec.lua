-- A sample of the generated scenes. `make rope-scenes` runs any range of them.
local judge = require "spec.rope.judge"
local swings = require "spec.rope.swings"

describe("a rope", function()
  it(
    "keeps every promise in generated levels",
    function() assert.same({}, (judge.range(1, 40))) end
  )

  it(
    "keeps them when it is cut and branched, among moving shapes",
    function() assert.same({}, (judge.range(100001, 100012))) end
  )

  it("swings as an independent integrator says", function()
    local worst = swings.range(1, 8)[1]
    assert(worst.miss <= swings.LIMIT, swings.describe(worst))
  end)
end)
