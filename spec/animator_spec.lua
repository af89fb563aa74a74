local sproing = require "sproing"
local support = require "spec.support"
local near, refuses, run = support.near, support.refuses, support.run

local CRITICAL = { stiffness = 100, damping = 20 }

---The share of the way that a critical spring of 10 rad/s covers from rest.
local function covered(t) return 1 - (1 + 10 * t) * math.exp(-10 * t) end

local function counter()
  local calls = { count = 0 }
  function calls.on_rest(object)
    calls.count, calls.object = calls.count + 1, object
  end
  return calls, { on_rest = calls.on_rest }
end

---A table whose fields are kept elsewhere, with a handler that runs before each write.
local function proxy(store, handler)
  return setmetatable({}, {
    __index = store,
    __newindex = function(_, key, value)
      store[key] = value
      if handler then handler(key, value) end
    end,
  })
end

describe("an animator", function()
  local a
  before_each(function() a = sproing.animator(CRITICAL) end)

  it("springs fields to their targets and counts those that move", function()
    local box = { x = 0, y = 10, 0 }
    assert.equal(a, a:to(box, { x = 100, y = 0, 1 }))
    assert.equal(3, a:step(0.1))
    near({ 100 * covered(0.1), 10 - 10 * covered(0.1), covered(0.1) }, { box.x, box.y, box[1] })
    near(100 * 10 * math.exp(-1), a:velocity(box, "x"))
    assert.same({ true, true, false }, { a:moving(box), a:moving(box, "x"), a:moving(box, "z") })
    assert.equal(0, a:step(5))
    assert.same({ x = 100, y = 0, 1 }, box)
    assert.same({ false, 0 }, { a:moving(box), a:velocity(box, "x") })
  end)

  it("keeps a field's velocity when it is sent elsewhere", function()
    local box = { x = 0 }
    a:to(box, { x = 100 }):step(0.1)
    a:to(box, { x = 40 }):step(0.1)
    near(100 * covered(0.2) - 60 * covered(0.1), box.x)
  end)

  it("restarts nothing when a call is repeated on every frame", function()
    local once, often, delayed = { x = 0 }, { x = 0 }, { x = 0 }
    local calls, options = counter()
    a:to(once, { x = 100 })
    a:to(often, { x = 100 }, options)
    while a:moving(once) do
      a:to(often, { x = 100 })
      a:to(delayed, { x = 100 }, { delay = 0.25 })
      a:step(1 / 64)
      assert.equal(once.x, often.x)
    end
    assert.equal(1, calls.count)
    assert(delayed.x > 98)
  end)

  it("gives each call its own tuning, or else the animator's", function()
    local boxes = {}
    for i = 1, 21 do
      boxes[i] = { x = 1 }
      a:to(boxes[i], { x = 0 }, i % 3 == 0 and { stiffness = 100, damping = 10 } or nil)
    end
    a:step(0.1)
    for i, box in ipairs(boxes) do
      near(i % 3 == 0 and 0.65970015 or 0.73575888, box.x, 1e-8)
    end
  end)

  it("goes on from what the game has just written", function()
    local box = { x = 0 }
    a:to(box, { x = 100 }):step(0.1)
    box.x = 100
    a:to(box, { x = 100 }):step(0.1)
    near(100 + 1000 * math.exp(-1) * 0.1 * math.exp(-1), box.x)
  end)

  it("ends overlapping kicks exactly where the field first stood", function()
    local box, highest = { scale = 0.1 }, 0
    a:kick(box, { scale = 0.2 })
    for _ = 1, 10 do
      a:step(0.01)
      highest = math.max(highest, box.scale)
    end
    near(0.3, highest)
    run(a:kick(box, { scale = -3 }, { bounce = 0.5 }), 5, 60)
    assert.equal(0.1, box.scale)
  end)

  it("flicks, and wraps", function()
    local card = { x = 0, angle = 179 }
    a:to(card, { x = 0 }, { velocity = { x = 900 } })
    a:to(card, { angle = -179 }, { wrap = 360 }):step(0.1)
    near({ 90 * math.exp(-1), 179.52848 }, { card.x, card.angle }, 1e-5)
  end)

  it("rests within a thousandth of the longest distance, at any scale", function()
    for _, size in ipairs { 1e-6, 1, 1e6 } do
      -- sqrt((1 + u)^2 + u^2) e^-u is 1e-3 at u = 9.57.
      local box = { x = 0 }
      assert.equal(1, a:to(box, { x = size }):step(0.95))
      assert.equal(0, a:step(0.02))
    end
    assert.equal(0, a:kick({ x = 0 }, { x = 1 }):step(2))
    assert.equal(1, a:to({ x = 0 }, { x = 1 }, { precision = 1e-9 }):step(2))
  end)

  it("does not let a delay swallow time", function()
    local box, late = { x = 0 }, { x = 0 }
    a:to(box, { x = 1 }, { delay = 0.001 }):step(10)
    assert.equal(1, box.x)
    assert.equal(1, a:to(late, { x = 1 }, { delay = 0.25 }):step(0.2))
    assert.equal(0, late.x)
    late.x = -1
    a:step(0.2)
    near(-1 + 2 * covered(0.15), late.x)
  end)

  it("keeps a field going until a delayed call takes over", function()
    local box = { x = 0 }
    a:to(box, { x = 100 }):to(box, { x = 40 }, { delay = 0.1 })
    a:kick(box, { x = 1 }, { delay = 0.15 }):kick(box, { x = 1 }, { delay = 0.05 }):step(0.2)
    near(100 * covered(0.2) - 60 * covered(0.1) + 0.5 * math.exp(0.5) + 1.5 * math.exp(-0.5), box.x)
  end)

  it("drops a delayed call for a later one, or a stop", function()
    local box = { x = 0, y = 0 }
    a:to(box, { x = 1, y = 1 }, { delay = 1 }):to(box, { x = 2 }):stop(box, "y")
    assert.equal(0, a:step(9))
    assert.same({ x = 2, y = 0 }, box)
  end)

  it("calls on_rest once, when all the fields of the call rest", function()
    local box, calls, options = { x = 0, y = 0 }, counter()
    a:to(box, { x = 0, y = 1 }, options):step(0.1)
    assert.equal(0, calls.count)
    run(a, 3, 60)
    assert.same({ 1, box }, { calls.count, calls.object })
    a:to(box, { y = 1 }, options):to(box, {}, options):step(0)
    assert.equal(3, calls.count)
  end)

  it("cancels on_rest on a later to, a stop or a clear, but not on a kick", function()
    for expected, interrupt in pairs {
      [{ 0 }] = function(box) a:to(box, { x = 5 }) end,
      [{ 0 }] = function(box) a:to(box, { x = 1 }, { bounce = 0.1 }) end,
      [{ 0 }] = function(box) a:stop(box, "x") end,
      [{ 0 }] = function(box) a:stop(box) end,
      [{ 0 }] = function() a:clear() end,
      [{ 1 }] = function(box) a:kick(box, { x = 1 }) end,
      [{ 1 }] = function(box) a:to(box, { z = 1 }) end,
    } do
      local box, calls, options = { x = 0, y = 0, z = 0 }, counter()
      a:to(box, { x = 1, y = 1 }, options):step(0.1)
      interrupt(box)
      assert.same({ 0, expected[1] }, { a:step(9), calls.count })
    end
  end)

  it("stops a field where it is", function()
    local box = { x = 0, y = 0 }
    a:to(box, { x = 1, y = 1 }):step(0.1)
    a:stop(box, "x"):step(9)
    near({ covered(0.1), 1 }, { box.x, box.y })
  end)

  it("respects __index and __newindex", function()
    local store, writes = { x = 0 }, 0
    local inheriting = setmetatable({}, { __index = { x = 2 } })
    a:to(proxy(store, function() writes = writes + 1 end), { x = 1 })
      :to(inheriting, { x = 3 })
      :step(0.1)
    near({ covered(0.1), 1, 2 + covered(0.1) }, { store.x, writes, rawget(inheriting, "x") })
  end)

  it("lets go of an object that rests", function()
    local seen = { { x = 0 }, { x = 0 } }
    a:to(seen[1], { x = 1 }, { on_rest = function() end })
      :to(seen[2], { x = 1 }, { delay = 1 })
      :step(9)
    setmetatable(seen, { __mode = "v" })
    if jit then jit.flush() end
    collectgarbage()
    assert.same({}, seen)
  end)

  it("names what is wrong, and changes nothing", function()
    local box = { x = 0, name = "box" }
    refuses(
      "animator:to: the object's field 'name' must be a number",
      function() a:to(box, { x = 1, name = 1 }) end
    )
    refuses(
      "'y' must be a number from -1e15 to 1e15, got nil",
      function() a:to(box, { x = 1, y = 1 }) end
    )
    refuses(
      "'x' must be a number from -1e15 to 1e15, got nan",
      function() a:kick(box, { x = 0 / 0 }) end
    )
    refuses(
      "animator:to: unknown option 'onrest' (did you mean 'on_rest'?)",
      function() a:to(box, { x = 1 }, { onrest = print }) end
    )
    refuses("'on_rest' must be a function", function() a:to(box, { x = 1 }, { on_rest = 1 }) end)
    refuses("'velocity' must be a table", function() a:to(box, { x = 1 }, { velocity = 1 }) end)
    refuses("'velocity' has 'y'", function() a:to(box, { x = 1 }, { velocity = { y = 1 } }) end)
    refuses("'fields' must be a table, got 0.5", function() a:to(box, 0.5, { x = 1 }) end)
    refuses("needs a stiffness", function() a:kick(box, { x = 1 }, { stiffness = 0 }) end)
    refuses("'object' must be a table", function() a:stop() end)
    refuses("call it with ':'", function() a.step(0.1) end)
    refuses("'dt' must be", function() a:step(-1) end)
    refuses("sproing.animator: unknown option", function() sproing.animator { delay = 1 } end)
    assert.equal(0, a:step(1))
  end)

  it("reports a delayed field that is no longer a number, and goes on", function()
    local box, other = { x = 0 }, { x = 0 }
    a:to(box, { x = 1 }, { delay = 0.05 }):to(other, { x = 1 })
    box.x = "gone"
    refuses("field 'x' must be a number", function() a:step(0.1) end)
    near({ covered(0.1), 1 }, { other.x, a:step(0) })
  end)
end)

describe("an animator that is called back into", function()
  local a, bystanders, rests

  local function add_bystanders()
    for _ = 1, 5 do
      local store = { x = 0 }
      bystanders[#bystanders + 1] = store
      a:to(
        #bystanders % 2 == 0 and proxy(store) or store,
        { x = 1 },
        { on_rest = function() rests = rests + 1 end }
      )
    end
  end

  local function check_bystanders(t)
    for _, store in ipairs(bystanders) do
      near(covered(t), store.x)
    end
    a:step(9)
    a:step(0)
    assert.equal(10, rests)
  end

  before_each(function()
    a, bystanders, rests = sproing.animator(CRITICAL), {}, 0
  end)

  local MISCHIEF = {
    ["stops its object"] = function(object) a:stop(object) end,
    ["restarts its object"] = function(object) a:stop(object):to(object, { x = 0 }) end,
    ["starts many more"] = function()
      for _ = 1, 100 do
        a:to({ x = 0 }, { x = 1 }, { duration = 0.1 })
      end
    end,
    ["kicks the others by nothing"] = function()
      for i = 1, 9, 2 do
        a:kick(bystanders[i], { x = 0 })
      end
    end,
    ["steps"] = function() a:step(0) end,
    ["yields"] = function() coroutine.yield() end,
    ["raises"] = function() error "mischief" end,
  }
  local HANDLER_ERRORS = { steps = "cannot step", yields = "cannot yield", raises = "mischief" }

  for name, mischief in pairs(MISCHIEF) do
    it("is unharmed by a callback that " .. name, function()
      add_bystanders()
      a:to({ x = 0 }, { x = 0 }, { on_rest = mischief })
      local later, options = counter()
      a:to({ x = 0 }, { x = 0 }, options)
      add_bystanders()
      local ok, message = coroutine.resume(coroutine.create(function() a:step(0.1) end))
      assert(name == "raises" and message:find "mischief" or name ~= "raises" and ok, message)
      a:step(0.1)
      assert.equal(1, later.count)
      check_bystanders(0.2)
    end)

    it("is unharmed by a handler that " .. name, function()
      add_bystanders()
      local object, done
      object = proxy({ x = 0 }, function()
        if done then return end
        done = true
        mischief(object)
      end)
      a:to(object, { x = 1 })
      add_bystanders()
      local ok, message = coroutine.resume(coroutine.create(function() a:step(0.1) end))
      assert(
        HANDLER_ERRORS[name] and message:find(HANDLER_ERRORS[name])
          or not HANDLER_ERRORS[name] and ok,
        message
      )
      check_bystanders(0.1)
    end)
  end

  it("still runs the callbacks that are due when one clears it", function()
    a:to({ x = 0 }, { x = 1 }, { on_rest = function() a:clear() end })
    add_bystanders()
    assert.same({ 0, 5 }, { a:step(9), rests })
  end)

  it("can be cleared by a handler and used at once", function()
    local fresh = { x = 0 }
    a:to(proxy({ x = 0 }, function() a:clear():to(fresh, { x = 1 }) end), { x = 1 })
    add_bystanders()
    assert.equal(1, a:step(0.1))
    a:step(0.1)
    near({ covered(0.1), 0 }, { fresh.x, rests })
  end)

  it(
    "runs a callback that starts itself again once in each step, in the order of the calls",
    function()
      local order = {}
      local function again(object)
        order[#order + 1] = object.name
        a:to(object, { x = 0 }, { on_rest = again })
      end
      again { name = "a", x = 0 }
      again { name = "b", x = 0 }
      assert.equal(2, a:step(1))
      assert.equal("abab", table.concat(order))
    end
  )
end)
