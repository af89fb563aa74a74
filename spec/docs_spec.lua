local definitions = require "spec.definitions"
local manual = require "spec.manual"
local samples = require "spec.samples"
local sproing = require "sproing"

-- Where each kind is described. A batch's member is described with the single object.
local PAGES = {
  terrain_route = "route",
  springs = "spring",
  routes = "route",
  terrain_routes = "route",
  pendulums = "pendulum",
  chains = "chain",
}

local function mentions(name, ...)
  for _, page in ipairs { ... } do
    if manual.pages["docs/" .. page .. ".md"]:find("`[%w.:]*%f[%w_]" .. name .. "%f[^%w_]") then
      return true
    end
  end
end

local function sorted_names(entries)
  local names = {}
  for name in pairs(entries) do
    names[#names + 1] = not name:find "^__" and name or nil
  end
  table.sort(names)
  return names
end

describe("the manual", function()
  it("has code that runs", function()
    local ran = 0
    for path in pairs(manual.pages) do
      ran = ran + manual.run(path)
    end
    assert(ran >= 15)
  end)

  it("has links that lead somewhere", function()
    for path, text in pairs(manual.pages) do
      for target in text:gmatch "%]%(([^)#]+)" do
        assert(io.open((path:match ".*/" or "") .. target)):close()
      end
    end
  end)

  for _, kind in ipairs { "animator", (table.unpack or unpack)(samples.KINDS) } do
    it("and the editor definitions have every method of a " .. kind, function()
      local object = kind == "animator" and sproing.animator() or samples.new(kind)
      local methods = sorted_names(getmetatable(object).__index)
      assert.same(methods, sorted_names(definitions.methods_of(kind)))
      for _, name in ipairs(methods) do
        assert(
          mentions(name, PAGES[kind] or kind, "saving", kind:find "s$" and "batches" or nil)
            or kind:find "routes" and mentions(name, "particles"),
          name
        )
      end
    end)
  end

  it("and the editor definitions have every name in the module", function()
    local defined = require("spec.support").merge(definitions.functions, definitions.fields.sproing)
    assert.same(sorted_names(sproing), sorted_names(defined))
    local everything = ""
    for _, text in pairs(manual.pages) do
      everything = everything .. text
    end
    for name in pairs(sproing) do
      assert(everything:find("sproing%." .. name .. "%f[^%w_]"), name)
    end
  end)

  it("has every option of the editor definitions, and the module takes it", function()
    for name, page in pairs {
      spring = "spring",
      route = "route",
      pendulum = "pendulum",
      chain = "chain",
      rope = "rope",
      aim = "aiming",
      toss = "aiming",
      easing = "animator",
    } do
      local class = "sproing." .. name:gsub("^.", string.upper) .. "Options"
      for option in pairs(definitions.with_inherited(definitions.fields, class)) do
        assert(mentions(option, page, "tuning", name == "toss" and "route" or nil), option)
        assert.matches(
          "'" .. option .. "' must be",
          (select(2, pcall(sproing[name], { [option] = print })))
        )
      end
    end
  end)
end)
