local guard = require "spec.guard"
local refuses = require("spec.support").refuses
local scene = require "spec.scene"

describe("a game that guards against undeclared globals", function()
  it("can load the module and use it", function()
    local loaded, metatable = {}, getmetatable(_G)
    for name, module in pairs(package.loaded) do
      if name:find "^sproing" then
        loaded[name], package.loaded[name] = module, nil
      end
    end
    finally(function()
      setmetatable(_G, metatable)
      for name, module in pairs(loaded) do
        package.loaded[name] = module
      end
    end)

    guard(_G)
    refuses("undeclared global 'love'", function() return _G.love end)
    local sproing = require "sproing"
    scene(sproing)
    refuses("it needs love.graphics", function() sproing.mesh(sproing.routes(1), 4) end)
  end)
end)
