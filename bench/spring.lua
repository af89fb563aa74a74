local baselines = require "bench.baselines"
local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT, STIFFNESS, DAMPING = 10000, 100.0, 0.5

local function our_spring(value, stiffness, damping)
  return sproing.spring { value = value, target = 0, stiffness = stiffness, damping = damping }
end

local function own_stiffness(i) return 50 + i * 7919 % 1000 / 2 end

local function each(new_spring, stiffness_of)
  return function()
    return harness.step_each(
      harness.list(
        COUNT,
        function(i)
          return new_spring(i + 0.5, stiffness_of and stiffness_of(i) or STIFFNESS, DAMPING)
        end
      )
    )
  end
end

local function batch(stiffness_of)
  return function()
    local springs =
      sproing.springs(COUNT, { value = 1, target = 0, stiffness = STIFFNESS, damping = DAMPING })
    for i = 1, stiffness_of and COUNT or 0 do
      springs:tune(i, { stiffness = stiffness_of(i), damping = DAMPING })
    end
    return function(dt) springs:step(dt) end
  end
end

local function inlined_over_tables()
  local springs = harness.list(
    COUNT,
    function(i) return { value = i + 0.5, velocity = 0.0, target = 0.0 } end
  )
  return function(dt)
    local pull, kept = STIFFNESS * dt, 1 - DAMPING * dt
    for i = 1, COUNT do
      local spring = springs[i]
      local velocity = spring.velocity
      local value = spring.value + velocity * dt
      spring.value, spring.velocity = value, (velocity + pull * (spring.target - value)) * kept
    end
  end
end

local function inlined_over_ffi_arrays()
  local Array = require("ffi").typeof "double[?]"
  local values, velocities, targets = Array(COUNT, 1), Array(COUNT), Array(COUNT)
  return function(dt)
    local pull, kept = STIFFNESS * dt, 1 - DAMPING * dt
    for i = 0, COUNT - 1 do
      local velocity = velocities[i]
      local value = values[i] + velocity * dt
      values[i], velocities[i] = value, (velocity + pull * (targets[i] - value)) * kept
    end
  end
end

local function plain()
  harness.compare {
    name = "spring:step, fixed dt / Euler method",
    count = COUNT,
    fixed_dt = true,
    ours = each(our_spring),
    baseline = each(baselines.euler_spring),
    goal = { lua = 1.7, jit = 1 },
  }
  harness.compare {
    name = "spring:step / closed form",
    count = COUNT,
    ours = each(our_spring),
    baseline = each(baselines.exact_spring),
    goal = { lua = 3, jit = 2 },
  }
  harness.compare {
    name = "springs:step, one tuning / inlined Euler",
    count = COUNT,
    ours = batch(),
    baseline = harness.setup == "jit" and inlined_over_ffi_arrays or inlined_over_tables,
    goal = { lua = 100, jit = 2 },
  }
  harness.compare {
    name = "springs:step, a tuning each / closed form",
    count = COUNT,
    ours = batch(own_stiffness),
    baseline = each(baselines.exact_spring, own_stiffness),
    goal = { lua = 40, jit = 8 },
  }
end

return { plain = plain }
