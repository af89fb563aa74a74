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

local function tweening(ease)
  return stepping(function() return { time = 60, ease = ease } end)
end

local function flux_stepping(ease)
  return function()
    local group = flux.group()
    for _, box in ipairs(boxes()) do
      group:to(box, 60, { x = 0 }):ease(ease)
    end
    return function(dt) group:update(dt) end
  end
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

---Tweens that have lost their field stay in flux until their time is up, so this runs till then.
local function flux_calling_to()
  local group, list, target = flux.group(), boxes(), { x = 0 }
  local function frame(dt)
    target.x = target.x + 50 * dt
    for i = 1, COUNT do
      group:to(list[i], 0.1, target)
    end
    group:update(dt)
  end
  for _ = 1, 6 do
    frame(1 / 60)
  end
  return frame
end

local function waiting()
  local animator = sproing.animator()
  for i = 1, COUNT do
    animator:after(1000 + i, print)
  end
  return function(dt) animator:step(dt) end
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

local function our_starter(options)
  return function()
    local animator = sproing.animator { duration = 0.3 }
    return function(box, target) animator:to(box, target, options) end, function(dt)
      animator:step(dt)
    end
  end
end

local function flux_starter()
  local group = flux.group()
  return function(box, target) group:to(box, 0.46, target) end, function(dt) group:update(dt) end
end

---@param row bench.Row its baseline and goal count only if flux is there
local function race(row)
  row.count = row.count or COUNT
  if flux then
    row.name = row.name .. " / flux"
  else
    row.baseline = nil
  end
  harness.compare(row)
end

local function plain()
  local name, baseline =
    flux and "flux" or "closed form", flux and flux_stepping "elasticout" or closed_form
  harness.compare {
    name = "animator:step, springs / " .. name,
    count = COUNT,
    ours = stepping(),
    baseline = baseline,
    goal = flux and { lua = 22, jit = 22 } or { lua = 6, jit = 4.5 },
  }
  harness.compare {
    name = "animator:step, a tuning each / " .. name,
    count = COUNT,
    ours = stepping(function(i) return { stiffness = 50 + i % 997, damping = 0.5 } end),
    baseline = baseline,
  }
  race {
    name = "animator:step, tweens",
    ours = tweening "quadout",
    baseline = flux_stepping "quadout",
    goal = { lua = 10, jit = 10 },
  }
  harness.compare { name = "animator:step, a timer that waits", count = COUNT, ours = waiting }
  harness.compare { name = "animator:to, repeated, and step", count = COUNT, ours = calling_to(0) }
  race {
    name = "animator:to, a moving target, and step",
    ours = calling_to(50),
    baseline = flux_calling_to,
    goal = { lua = 15, jit = 10 },
    quick = true,
  }
  harness.compare {
    name = "animator:to with a tuning, and step",
    count = COUNT,
    ours = calling_to(0, { duration = 2, bounce = 0.9 }),
  }
  for _, kind in ipairs { { "spring" }, { "tween", { time = 0.46 } } } do
    race {
      name = ("a short %s, start to end"):format(kind[1]),
      count = STARTS,
      frames = 40,
      ours = churning(our_starter(kind[2])),
      baseline = churning(flux_starter),
      goal = { lua = 12, jit = 6 },
    }
  end
end

return { plain = plain }
