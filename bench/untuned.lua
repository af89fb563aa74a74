-- Uses that nothing was tuned to, beside the Lua that one would write for springs.
local baselines = require "bench.baselines"
local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT = 10000
local LIVELY = { value = 1, target = 0, stiffness = 100, damping = 0.5 }

local function scattered(i) return i * 7919 % 1009 / 1009 end

local function closed_form(count)
  return function()
    return harness.step_each(
      harness.list(count, function(i) return baselines.exact_spring(i + 0.5, 100.0, 0.5) end)
    )
  end
end

local function singles(name, count, new)
  harness.compare {
    name = name,
    count = count,
    quick = count > COUNT,
    frames = count < COUNT and 100000 / count or nil,
    ours = function() return harness.step_each(harness.list(count, new)) end,
    baseline = closed_form(count),
  }
end

---@param prepare fun(batch: any, i: integer)
---@param each_frame? fun(batch: any)
local function batch(name, kind, options, prepare, each_frame)
  harness.compare {
    name = name,
    count = COUNT,
    ours = function()
      local members = sproing[kind](COUNT, options)
      for i = 1, COUNT do
        prepare(members, i)
      end
      return function(dt)
        if each_frame then each_frame(members) end
        members:step(dt)
      end
    end,
    baseline = kind == "springs" and closed_form(COUNT) or nil,
  }
end

local function single_objects()
  for _, count in ipairs { 1, 100, 1000000 } do
    singles(
      ("spring:step, %d of them"):format(count),
      count,
      function() return sproing.spring { velocity = 9, stiffness = 100, damping = 1e-3 } end
    )
  end
  singles(
    "spring:step, a stiff tuning each",
    COUNT,
    function(i) return sproing.spring(LIVELY):tune { stiffness = 50 + i, damping = 0.5 } end
  )
  singles(
    "spring:step, a soft tuning each",
    COUNT,
    function(i) return sproing.spring(LIVELY):tune { stiffness = 50 + i / 20, damping = 0.5 } end
  )
  singles(
    "spring:step, two components",
    COUNT,
    function() return sproing.spring { velocity = { 1, 2 }, bounce = 0.99 } end
  )
  singles(
    "spring:step, half at rest",
    COUNT,
    function(i) return sproing.spring(LIVELY):set_value(scattered(i) < 0.5 and 0 or 1) end
  )
  singles(
    "step, four kinds in one loop",
    COUNT,
    function(i)
      return ({
        sproing.spring(LIVELY),
        sproing.route { vy = -400, ground = 9, restitution = 0.9 },
        sproing.pendulum { length = 90, angle = 1 },
        sproing.chain { count = 9, spacing = 9, angle = 1, bounce = 0.99 },
      })[i % 4 + 1]
    end
  )
end

local function batches()
  batch(
    "springs:step, four components",
    "springs",
    { velocity = { 1, 2, 3, 4 }, bounce = 0.99 },
    type
  )
  batch(
    "springs:step, a tuning each, half at rest",
    "springs",
    LIVELY,
    function(springs, i)
      springs
        :tune(i, { stiffness = 50 + i % 400, damping = 0.5 })
        :set_value(i, scattered(i) < 0.5 and 0 or 1)
    end
  )
  batch(
    "springs:step, tunings from 0.1 to 100 Hz",
    "springs",
    LIVELY,
    function(springs, i)
      springs:tune(
        i,
        { frequency = 0.1 * 1000 ^ scattered(i), damping_ratio = i % 3 == 0 and 30 or 0 }
      )
    end
  )
  batch("springs:set_target for each, and step", "springs", LIVELY, type, function(springs)
    local target = springs:target(1) + 1
    for i = 1, COUNT do
      springs:set_target(i, target)
    end
  end)
  batch(
    "routes:step, an impact each",
    "routes",
    { up = "+y", restitution = 1, min_hop = 0 },
    function(routes, i) routes:launch(i, 0, 0, 9, 1 + 5 * scattered(i)) end
  )
  batch(
    "routes:step, spawning and expiring",
    "routes",
    { up = "+y", vy = 300 },
    function(routes, i) routes:seek(i, 2 * scattered(i)) end,
    function(routes)
      for i = #routes:expire(2) + 1, COUNT do
        routes:spawn(i, 0, 9, 300 + i % 99)
      end
    end
  )
  batch(
    "pendulums:step, all reeling",
    "pendulums",
    { length = 100, angle = 1 },
    type,
    function(pendulums)
      local length = pendulums:length(1) + 0.5
      for i = 1, COUNT do
        pendulums:set_length(i, length)
      end
    end
  )
end

local function constructors()
  for name, options in pairs {
    spring = LIVELY,
    pendulum = { length = 9 },
    chain = { count = 9, spacing = 9 },
    rope = { links = 16, length = 9 },
  } do
    harness.compare {
      name = ("sproing.%s {}"):format(name),
      count = 100,
      allocates = true,
      ours = function()
        return function()
          harness.list(100, function() return sproing[name](options) end)
        end
      end,
    }
  end
end

local function plain()
  single_objects()
  batches()
  constructors()
end

return { plain = plain }
