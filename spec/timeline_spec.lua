local penner = require "spec.animator.penner"
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run, merge = support.near, support.refuses, support.run, support.merge

local a, box, log

local function note(name)
  return function() log[#log + 1] = name end
end

local function linear(time, more) return merge({ time = time, ease = "linear" }, more or {}) end

local function fresh()
  a, box, log = sproing.animator { stiffness = 100, damping = 20 }, { x = 0, y = 0 }, {}
end

describe("a tween", function()
  before_each(fresh)

  it("follows Penner's formula under each spelling, and ends on its target", function()
    local HUMP = { ["in"] = "in-", out = "out-", inout = "in-out-", outin = "out-in-" }
    local TWEEN = { ["in"] = "in", out = "out", inout = "inOut", outin = "outIn" }
    local boxes = {}
    for name in pairs(penner) do
      local spellings = { name }
      for way in pairs(HUMP) do
        local family = name:match("^(.-)" .. way .. "$")
        if penner[(family or "") .. "outin"] then
          spellings = { name, HUMP[way] .. family, TWEEN[way] .. family:gsub("^.", string.upper) }
        end
      end
      for _, spelling in ipairs(spellings) do
        boxes[#boxes + 1] = { x = 0.1, curve = penner[name] }
        a:to(boxes[#boxes], { x = 0.7 }, { time = 1, ease = spelling })
      end
    end
    assert.equal(121, #boxes)
    for frame = 1, 48 do
      assert.equal(121, a:step(1 / 49))
      for _, each in ipairs(boxes) do
        near(0.1 + 0.6 * each.curve(frame / 49), each.x, 1e-12)
      end
    end
    assert.equal(0, a:step(1 / 49))
    for _, each in ipairs(boxes) do
      assert.equal(0.7, each.x)
    end
  end)

  it("takes any function, and hands its velocity to a spring", function()
    a:to(box, { x = 8 }, { time = 2, ease = function(p) return p ^ 3 end })
      :to(box, { y = 8 }, { time = 2 })
      :step(1)
    near({ 1, 6, 3, 4 }, { box.x, box.y, a:velocity(box, "x"), a:velocity(box, "y") }, 1e-8)
    a:to(box, { x = 1 }):step(0.1)
    near(1 + 3 * 0.1 * math.exp(-1), box.x, 1e-8)
  end)

  it("loops, and goes back and forth", function()
    a:to(box, { x = 10 }, linear(1, { loops = 3 }))
      :to(box, { y = 10 }, linear(1, { loops = 2, yoyo = true }))
    a:step(1.25)
    near({ 2.5, 7.5, 10, 0 }, { box.x, box.y, a:target(box, "x"), a:target(box, "y") })
    assert.same({ 0, "10 0" }, { a:step(1.75), box.x .. " " .. box.y })
    assert.is_nil(a:target(box, "x"))
    a:to(box, { y = 4 }, linear(1, { loops = math.huge, yoyo = true })):step(1e9 + 1.25)
    a:step(0.25)
    near(2, box.y)
  end)

  it("keeps time after days, and after a vast step", function()
    for _, age in ipairs { 1023.5, 3e5, 1e15 } do
      a:every(1e15, note "never"):step(age)
      a:clear():after(1, note(age))
      for frame = 1, 60 do
        assert.equal(frame < 60 and 1 or 0, a:step(1 / 60))
      end
    end
  end)

  it("stays within its stops, as a spring and a kick do", function()
    local spring, kicked = { x = 0 }, { x = 0 }
    a:to(box, { x = 1 }, { time = 1, ease = "backout", max = 1 })
      :kick(kicked, { x = 5 }, { max = 1 })
    a:to(spring, { x = 0 }, { velocity = { x = 1 }, stiffness = 1, damping = 0, max = 0.5 })
    for _ = 1, 20 do
      a:step(0.05)
      assert(box.x <= 1 and kicked.x <= 1)
    end
    near(0.5 * math.cos(1 - math.pi / 6), spring.x)
  end)

  it("of no time is ended by the next step, or the one that is running", function()
    a:to(box, { x = 1 }, {
      duration = 0,
      on_rest = function() a:to(box, { y = 2 }, { time = 0, on_rest = note "y" }) end,
    })
    assert.equal(0, box.x)
    assert.same({ 0, 1, 2, "y" }, { a:step(0), box.x, box.y, log[1] })
  end)

  it("is updated after each step that moved it, and before its end", function()
    a:to(
      box,
      { x = 4 },
      linear(1, { delay = 0.6, on_update = function(o) log[#log + 1] = o.x end, on_rest = note(9) })
    )
    for _, dt in ipairs { 0.5, 0.35, 0, 0.25, 2, 1 } do
      a:step(dt)
    end
    near({ 1, 2, 4, 9 }, log)
  end)

  it("is refused clearly, and starts nothing", function()
    for text, options in pairs {
      ["unknown 'ease' 'quadot' (did you mean 'quadout'?)"] = { time = 1, ease = "quadot" },
      ["'time' must be a number from 0"] = { time = -1 },
      ["'time' cannot go with 'bounce'"] = { time = 1, bounce = 0 },
      ["'time' cannot go with 'velocity'"] = { time = 1, velocity = { x = 1 } },
      ["'ease' needs 'time'"] = { ease = "linear" },
      ["'loops' must be a whole number"] = { time = 1, loops = 0.5 },
      ["'tag' must be a string"] = { tag = 1 },
      ["'min' is above 'max'"] = { min = 1, max = 0 },
      ["unknown option 'with'"] = { with = true },
    } do
      refuses(text, function() a:to(box, { x = 1 }, options) end)
    end
    local loop = {}
    loop.x = loop
    refuses("nested too deeply", function() a:to(loop, loop) end)
    refuses("field 'x' must be a table", function() a:to(box, { x = { 1 } }) end)
    refuses("a kick takes a tuning", function() a:kick(box, { x = 1 }, { time = 1 }) end)
    refuses("'seconds' must be", function() a:after(-1, print) end)
    refuses("'f' must be a function", function() a:every(1) end)
    refuses("'steps[2]' must be", function() a:sequence { { box, { x = 1 } }, "wait" } end)
    refuses(
      "field 'z' must be",
      function() a:sequence { { box, { x = 1 } }, { box, { z = 1 } } } end
    )
    assert.same({ 0, 0 }, { a:step(1), box.x })
  end)

  it("lets its easing's error through, and stays usable", function()
    local fault = {}
    a:to(box, { x = 1 }, { time = 1, ease = function() error(fault) end })
      :to(box, { y = 1 }, linear(1))
    assert.equal(fault, select(2, pcall(a.step, a, 0.5)))
    near(0.5, box.y)
    a:finish(box):to(box, { x = 2 }, { time = 1, ease = function() return a:clear() end })
    refuses("cannot use its animator", function() a:step(0.5) end)
    a:finish():to(box, { x = 3 }, { time = 1, ease = function() end })
    refuses("'ease' must be a function that gives a number", function() a:step(0.5) end)
    assert.same({ 0, 3 }, { a:step(1), box.x })
  end)
end)

describe("a field", function()
  before_each(fresh)

  it("may be nested, and one of very many", function()
    local thing, zeros, ones, steps = { color = { 0, 0 }, pos = { x = 0 } }, {}, {}, {}
    a:to(thing, { color = { 1, 2 }, pos = { x = 4 } }, linear(1)):step(0.5)
    a:stop(thing, "color")
    assert.same(
      { true, false, true },
      { a:moving(thing), a:moving(thing.color), a:moving(thing.pos, "x") }
    )
    a:finish(thing)
    assert.same({ color = { 0.5, 1 }, pos = { x = 4 } }, thing)
    for i = 1, 9000 do
      zeros[i], ones[i] = { 0 }, { i }
      steps[i] = { zeros[i], { 0 }, { time = 0.001, tag = "t" .. i } }
    end
    a:to(zeros, ones):step(9)
    assert.same(ones, zeros)
    assert.same(
      { 1, 0, 9000 },
      { a:sequence(steps):step(8.9995), zeros[8999][1], math.ceil(zeros[9000][1] / 9000) * 9000 }
    )
  end)

  it("arrives and rests though the game rounds it on every frame", function()
    for frame = 1, 200 do
      box.x = math.floor(box.x)
      a:to(box, { x = 3 })
      assert(a:step(1 / 60) == 0 or frame < 150)
    end
    assert.equal("3", tostring(box.x))
    box.x = 5.0
    assert.same({ 0, "5" }, { a:to(box, { x = 5 }):step(0), tostring(box.x) })
    box.y = 13421773 / 2 ^ 27 -- 0.1 as a float
    assert.equal(0, a:to(box, { y = 0.1 }):step(0))
  end)

  it("starts again from what the game resets it to, and keeps what a callback writes", function()
    for _ = 1, 3 do
      box.x = 1
      run(a:to(box, { x = 0 }, linear(1)), 0.25, 60)
      near(0.75, box.x)
    end
    a:after(0.1, function()
      box.x = 7
      a:stop(box)
    end):step(0.5)
    assert.equal(7, box.x)
  end)

  it("is let go with its callbacks, and so is its animator", function()
    local seen = { { x = 0 }, { p = { 0 } }, { x = 0 } }
    a:sequence({ { seen[1], { x = 1 } }, 100 }):kick(seen[2], { p = { 1 } }, { tag = "t" })
    a:to(seen[3], { x = 1 }, { time = 99, on_cancel = note "c" }):stop(seen[3]):step(9)
    seen[4] = sproing.animator()
    seen[4]:to({ x = 0, owner = seen[4] }, { x = 1 }):step(0.1)
    setmetatable(seen, { __mode = "v" })
    if jit then jit.flush() end
    collectgarbage()
    collectgarbage()
    assert.same({}, seen)
  end)
end)

describe("the timeline", function()
  before_each(fresh)

  it("skips a cut scene, and stops what has no end", function()
    local spinner = { x = 0 }
    a:to(spinner, { x = 1 }, linear(1, { loops = math.huge, on_cancel = note "spinner" }))
    a:sequence({
      { box, { x = 5 }, { on_rest = note "walk" } },
      3,
      note "talk",
      { box, { y = 6 }, linear(2, { delay = 1 }) },
    }, { tag = "scene", on_rest = note "end" })
    a:after(2, note "timer"):every(1, note "never"):step(0.25)
    assert.equal(a, a:finish "scene")
    assert.same(
      { { x = 5, y = 6 }, { "walk", "talk", "end" }, false },
      { box, log, a:moving "scene" }
    )
    a:to(box, { x = 1 }, { on_rest = note "first" })
      :to(box, { x = 2 }, { delay = 1, on_rest = note "second" })
      :finish()
    assert.same({ "walk", "talk", "end", "spinner", "first", "second", "timer" }, log)
    assert.same({ 0, 2, 0.25 }, { a:step(1), box.x, spinner.x })
  end)

  it("counts a sequence in its pauses", function()
    a:sequence({ 1, { box, { x = 1, y = 1 }, linear(1) } }, { tag = "s" })
    assert.same(
      { 1, true, true, 2, 0 },
      { a:step(0.5), a:moving "s", a:moving(box), a:step(1), a:step(0.5) }
    )
  end)

  it("cannot be hung", function()
    local count = 0
    local function add() count = count + 1 end
    local function again()
      add()
      a:after(0, again)
    end
    local function anew()
      add()
      local own = anew -- Lua 5.2 and 5.3 reuse a closure whose upvalues are the same
      a:after(0, function() own() end)
    end
    for _, case in ipairs {
      { 1, function() a:every(0, add) end },
      { 1, function() a:after(0, again) end },
      {
        1,
        function() a:sequence({ add, { box, { x = 1 }, { time = 0 } } }, { loops = math.huge }) end,
      },
      { 8, function() a:after(0, anew) end },
      { 2 ^ 18 + 1, function() a:every(1e-12, add) end },
    } do
      case[2]()
      for _ = 1, 2 do
        count = 0
        assert(a:step(1) > 0)
        assert.equal(case[1], count)
      end
      a:clear()
    end
    local setter
    setter = setmetatable({}, {
      __index = box,
      __newindex = function()
        a:to(setter, { x = 5 + count }, { time = 0 })
        add()
      end,
    })
    assert.equal(1, a:to(setter, { x = 2 }, { time = 0 }):step(1))
  end)

  it("goes on from the step's end after a callback's error", function()
    local fault = {}
    a:after(0.1, function() error(fault) end):after(0.2, note "later")
    assert.equal(fault, select(2, pcall(a.step, a, 1)))
    a:to(box, { x = 1 }, linear(1)):step(0.5)
    assert.same({ 0.5, "later" }, { box.x, log[1] })
  end)

  it("rolls back", function()
    a:to(box, { x = 9 }, { on_rest = note "x" })
      :kick(box, { y = 1 })
      :every(0.3, note "tick")
      :step(0.1)
    local twin, before = a:clone(), merge(box)
    local function future()
      log = {}
      run(a, 1, 30)
      a:to({ x = 0 }, { x = 1 })
      return { merge(box), log }
    end
    local first = future()
    assert.equal(a, a:copy_from(twin))
    assert.same(before, box)
    assert.same(first, future())
    assert.same({ "tick", "tick", "tick", "x" }, log)
  end)
end)
