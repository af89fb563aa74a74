-- With PEERS naming a folder that has flux.lua, the baseline is flux; else the closed-form spring.
local baselines = require "bench.baselines"
local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT, STARTS = 10000, 300
local PEERS = os.getenv "PEERS"
local flux = PEERS and PEERS ~= "" and dofile(PEERS .. "/flux.lua")

local function boxes()
  return harness.list(COUNT, function(i) return { x = i + 0.5 } end)
end

local function animated(options_of)
  local animator, list = sproing.animator { stiffness = 100, damping = 0.5 }, boxes()
  for i, box in ipairs(list) do
    animator:to(box, { x = 0 }, options_of and options_of(i))
  end
  return animator, list
end

local function stepping(options_of)
  return function()
    local animator = animated(options_of)
    return function(dt) animator:step(dt) end
  end
end

local function flux_stepping()
  local group = flux.group()
  for _, box in ipairs(boxes()) do
    group:to(box, 60, { x = 0 }):ease "elasticout"
  end
  return function(dt) group:update(dt) end
end

local function closed_form()
  return harness.step_each(
    harness.list(COUNT, function(i) return baselines.exact_spring(i + 0.5, 100.0, 0.5) end)
  )
end

local function calling_to(speed, options)
  return function()
    local animator, list = animated(function() return options end)
    local target = { x = 0 }
    return function(dt)
      target.x = target.x + speed * dt
      for i = 1, COUNT do
        animator:to(list[i], target, options)
      end
      animator:step(dt)
    end
  end
end

---On every frame some boxes set off, for about half a second.
local function churning(new_starter)
  return function()
    local list, start, step = boxes(), new_starter()
    local started, target = 0, {}
    local function frame(dt)
      for _ = 1, STARTS do
        started = started + 1
        target.x = started + 0.25
        start(list[started % COUNT + 1], target)
      end
      step(dt)
    end
    for _ = 1, 40 do
      frame(1 / 60)
    end
    return frame
  end
end

local function our_starter()
  local animator = sproing.animator { duration = 0.3 }
  return function(box, target) animator:to(box, target) end, function(dt) animator:step(dt) end
end

local function flux_starter()
  local group = flux.group()
  return function(box, target) group:to(box, 0.46, target) end, function(dt) group:update(dt) end
end

local function plain()
  local name, baseline = flux and "flux" or "closed form", flux and flux_stepping or closed_form
  harness.compare {
    name = "animator:step / " .. name,
    count = COUNT,
    ours = stepping(),
    baseline = baseline,
    goal = flux and { lua = 12, jit = 15 } or { lua = 6, jit = 4.5 },
  }
  harness.compare {
    name = "animator:step, a tuning each / " .. name,
    count = COUNT,
    ours = stepping(function(i) return { stiffness = 50 + i % 997, damping = 0.5 } end),
    baseline = baseline,
  }
  harness.compare { name = "animator:to, repeated, and step", count = COUNT, ours = calling_to(0) }
  harness.compare {
    name = "animator:to, a moving target, and step",
    count = COUNT,
    ours = calling_to(50),
  }
  harness.compare {
    name = "animator:to with a tuning, and step",
    count = COUNT,
    ours = calling_to(0, { duration = 2, bounce = 0.9 }),
  }
  harness.compare {
    name = "a short animation, start to end" .. (flux and " / flux" or ""),
    count = STARTS,
    frames = 40,
    allocates = true,
    ours = churning(our_starter),
    baseline = flux and churning(flux_starter) or nil,
  }
end

return { plain = plain }
