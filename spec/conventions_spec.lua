local samples = require "spec.samples"
local sproing = require "sproing"
local support = require "spec.support"
local refuses = support.refuses

local function reload()
  for name in pairs(package.loaded) do
    if name:find "^sproing" then package.loaded[name] = nil end
  end
  return require "sproing"
end

describe("every object", function()
  it("is a userdata that says what it is", function()
    for _, kind in ipairs(samples.KINDS) do
      local object = samples.new(kind)
      assert.equal("userdata", type(object))
      assert.matches("^sproing%." .. kind:gsub("terrain_", ""), tostring(object))
    end
    assert.equal(
      "sproing.spring: value 1 2, target 3 3",
      tostring(sproing.spring { value = { 1, 2 }, target = 3 })
    )
    assert.equal("sproing.routes of 4", tostring(sproing.routes(4)))
    assert.equal("sproing.animator: 0 moving", tostring(sproing.animator()))
  end)

  it("refuses what is no fit number, in a hot loop too, and stays as it was", function()
    for _, kind in ipairs(samples.KINDS) do
      local object = samples.new(kind)
      for _, bad in
        ipairs(object.step and { -1, 0 / 0, math.huge, 1.1e15, "1", true, {}, object } or {})
      do
        object:step(0) -- which has no impacts to report
        local before = object:save()
        refuses(
          kind:gsub("terrain_", "") .. ":step: 'dt' must be a number from 0 to 1e15, got ",
          function()
            for i = 1, 300 do
              object:step(i < 300 and 0 or bad)
            end
          end
        )
        assert.same(before, object:save())
      end
    end
  end)

  it("survives the module being required again", function()
    local old = sproing.spring { target = 1 }
    local new = reload().spring { target = 1 }
    collectgarbage()
    for _ = 1, 300 do
      assert(old:step(0.001) == new:step(0.001))
    end
    assert.equal(old, old:copy_from(new))
  end)
end)

describe("an error", function()
  it("is at the caller's line, and names the function and the argument", function()
    local spring, animator = sproing.spring(), sproing.animator()
    for text, misuse in pairs {
      ["spring:step: 'dt' must be a number from 0 to 1e15, got nil"] = function() spring:step() end,
      ["spring:kick: 'peak' must be a number from -1e15 to 1e15, got -inf"] = function()
        spring:kick(-1 / 0)
      end,
      ["spring:tune: 'options' must be a table, got nil"] = function() spring:tune() end,
      ["sproing.route: 'x' must be a number from -1e15 to 1e15, got the string \"3\""] = function()
        sproing.route { x = "3" }
      end,
      ["sproing.easing: 'options' must be a table, got 0.5"] = function() sproing.easing(0.5) end,
      ["animator:step: 'dt' must be a number from 0 to 1e15, got nan"] = function()
        animator:step(0 / 0)
      end,
    } do
      local info = debug.getinfo(misuse, "S")
      local line, message = select(2, pcall(misuse)):match "conventions_spec%.lua:(%d+): (.*)"
      assert.equal(text, message)
      assert(tonumber(line) >= info.linedefined and tonumber(line) <= info.lastlinedefined)
    end
  end)

  it("lists the valid names, in order, when none is close", function()
    for _, name in ipairs { "drag", "wind", "sensor", "colour", "w" } do
      refuses(
        ("unknown option '%s' (it takes angle, axis, bounce, count, damping,"):format(name),
        function() sproing.chain { count = 2, spacing = 1, [name] = 1 } end
      )
    end
    refuses(
      "unknown 'preset' 'jelly' (it takes bouncy, gentle, smooth, snappy, stiff, wobbly)",
      function() sproing.spring { preset = "jelly" } end
    )
  end)

  it("lists only the first of very many names, but suggests any", function()
    finally(function()
      for i = 100, 300 do
        sproing.presets["a" .. i] = nil
      end
    end)
    for i = 100, 300 do
      sproing.presets["a" .. i] = {}
    end
    refuses("(it takes a100, a101,", function() sproing.spring { preset = "jelly" } end)
    refuses("a147, ...)", function() sproing.spring { preset = "jelly" } end)
    refuses("(did you mean 'wobbly'?)", function() sproing.spring { preset = "wobly" } end)
  end)

  it("suggests an option that is close", function()
    refuses("(did you mean 'end_mass'?)", function() sproing.rope { endMass = 1 } end)
    refuses("(did you mean 'drag'?)", function() sproing.rope { darg = 1 } end)
    refuses("(did you mean 'x'?)", function() sproing.rope { X = 1 } end)
    refuses(
      "unknown option 'stifness' (did you mean 'stiffness'?)",
      function() sproing.spring { stifness = 1 } end
    )
    refuses("(did you mean 'gravity'?)", function() sproing.routes(1, { gravty = 1 }) end)
    refuses("unknown option 'x", function() sproing.route { [("x"):rep(999)] = 1 } end)
    refuses("unknown option 'x'", function() sproing.route { ["x\0y"] = 1 } end)
    refuses("options must have names", function() sproing.spring { 1, 2 } end)
    refuses("it takes up", function() sproing.terrain { x = 1 } end)
  end)
end)

describe("input as people write it", function()
  it("leaves the options as they were", function()
    local options = { value = { 1, 2 }, preset = "stiff" }
    sproing.springs(2, options):set(1, options)
    assert.same({ value = { 1, 2 }, preset = "stiff" }, options)
  end)

  it(
    "may inherit options",
    function()
      assert.same(
        { 1, 2 },
        { sproing.route(setmetatable({ x = 1 }, { __index = { x = 9, y = 2 } })):position() }
      )
    end
  )

  it("may give a point by name wherever a list is one", function()
    local function named(x, y, z) return { x = x, y = y, z = z, health = 3 } end
    local function inherited(...) return setmetatable({}, { __index = named(...) }) end
    local function results(point)
      return {
        {
          sproing.aim {
            from = point(1, 2),
            to = point(90, 4),
            target_velocity = point(5, 6),
            time = 2,
          },
        },
        { sproing.aim { from = point(1, 2, 3), to = point(90, 4, 7), apex = 9 } },
        sproing.toss({ z = 9, to = point(40, -70), apex = 20 }):save(),
        sproing.pendulums(2, { bob = point(30, 40) }):save(),
        sproing.chain({ count = 3, spacing = 1, axis = point(1, 2, 3) }):save(),
        sproing.spring({ value = point(1, 2), target = point(3, 4), max = point(9, 9) }):save(),
      }
    end
    local expected = results(function(...) return { ... } end)
    assert.same(expected, results(named))
    assert.same(expected, results(inherited))
  end)

  it("may toss to a point, whose height does not matter", function()
    local function rest(options) return { sproing.toss(options):destination() } end
    support.near({ 250, 100 }, rest { ground = 100, to = { x = 250, y = 7 }, apex = 60 })
    support.near({ 4, 0, 5 }, rest { z = 0, up = "+y", to = { x = 4, z = 5 }, apex = 60 })
    refuses(
      "the two coordinates other than 'up'",
      function() sproing.toss { z = 0, up = "+y", to = { x = 4, y = 5 }, apex = 60 } end
    )
  end)

  it("is told what a point lacks", function()
    refuses("as in {x = 1, y = 2}", function() sproing.pendulum { bob = { x = 1 } } end)
    refuses("as in {x = 1, y = 2}", function() sproing.pendulum { bob = { 1, y = 2 } } end)
    refuses("as in {x = 1, y = 2}", function() sproing.pendulum { bob = sproing.spring() } end)
    refuses(
      "'bob.y' must be a number",
      function() sproing.pendulum { bob = { x = 1, y = "2" } } end
    )
  end)

  it("may give whole numbers as floats, and gets counts back as integers", function()
    local chains = sproing.chains(2.0, { count = 3.0, spacing = 1 })
    assert.equal("2 3 0", ("%s %s %s"):format(#chains, chains:count(2.0), chains:step(1)))
  end)

  it("may give -0 for 0, in options, in arguments and in a save", function()
    local zero = -1 / math.huge
    local route = sproing.route { up = "+y", vx = 1, slide_friction = zero }
    local saved = route:save()
    saved.state.slide_friction = { "x8000000000000000" }
    assert.same({ math.huge, math.huge }, { route:duration(), sproing.load(saved):duration() })
    local spring, routes = sproing.spring(), sproing.routes(1, { up = "+y", vx = 1 })
    local options = { slide_friction = zero }
    for _ = 1, 300 do
      assert(
        1 / spring:set_velocity(zero):velocity() > 0 and routes:set(1, options):duration(1) > 0
      )
    end
  end)

  it("may keep a method, and use it on an object with other components", function()
    local value = sproing.spring().value
    assert.same({ 1, 2, 3 }, { value(sproing.spring { value = { 1, 2, 3 } }) })
  end)

  it("may hand over a list that has a metatable", function()
    local out = setmetatable({ 9, 9, 9 }, { __newindex = error })
    assert.same({ 0, 0 }, sproing.springs(2):read(out))
    refuses("'out' must be a table", function() sproing.springs(2):read(7) end)
  end)
end)

describe("requiring the module", function()
  it("sets no global", function()
    local before = support.merge(_G)
    reload()
    for name in pairs(_G) do
      assert(before[name] ~= nil, name)
    end
  end)
end)
