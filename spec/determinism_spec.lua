local Digest = require "spec.hash.digest"
local scene = require "spec.scene"
local sproing = require "sproing"
local support = require "spec.support"

local GOLDEN = io.lines "spec/hash/golden"()

-- Tables are changed in place, because the animator knows them by their identity.
local function to_floats(values)
  for key, value in pairs(values) do
    if type(value) == "number" then values[key] = value * 1.0 end
    if type(value) == "table" then to_floats(value) end
  end
  return values
end

describe("the scene", function()
  it("gives the golden hash", function() assert.equal(GOLDEN, scene(sproing)) end)

  it("gives the same hash with floats in place of its integers", function()
    local function as_floats(...) return support.unpack(to_floats { ... }, 1, select("#", ...)) end
    assert.equal(scene(sproing), scene(sproing, as_floats))
  end)

  it("uses every function of the module that needs no screen", function()
    local used = { mesh = true }
    scene(setmetatable({}, {
      __index = function(_, name)
        used[name] = true
        return sproing[name]
      end,
    }))
    for name, value in pairs(sproing) do
      assert(used[name] or type(value) ~= "function", "the scene leaves out " .. name)
    end
  end)

  it("has a hash that sees the last bit, the exponent and the sign of zero", function()
    local seen = {}
    for _, number in ipairs { 1, 1 + 2 ^ -52, 2, -1, 0, -1 / math.huge, 5e-324, math.huge } do
      local digest = Digest.new()
      digest:add(number)
      assert.is_nil(seen[digest:hex()])
      seen[digest:hex()] = true
    end
  end)
end)
