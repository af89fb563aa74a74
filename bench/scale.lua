-- How batches fare from one member to a million, at rest, and against the speed of memory.
local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT, SIZES = 10000, { 1, 100, 10000, 100000, 1000000 }

local KINDS = {
  { "springs", { velocity = 9, stiffness = 100, damping = 0.01 }, {} },
  { "routes", { up = "+y", vx = 5, vy = 400, restitution = 0.99 }, { up = "+y" } },
  { "pendulums", { length = 150, angle = 1 }, { length = 150 } },
  {
    "chains",
    { count = 20, spacing = 9, velocity = 1, bounce = 0.999 },
    { count = 20, spacing = 9 },
  },
}

local function stepping(kind, count, options)
  local calls = math.ceil(1000 / count)
  return harness.time {
    count = count * calls,
    ours = function()
      local batch = sproing[kind](count, options)
      for i = 1, options.vy and count or 0 do
        batch:seek(i, i % 97 / 97)
      end
      return function(dt)
        for _ = 1, calls do
          batch:step(dt)
        end
      end
    end,
  }
end

local function bytes_each(kind, options)
  collectgarbage()
  local before = collectgarbage "count"
  local batch = sproing[kind](1000000, options)
  collectgarbage()
  return (collectgarbage "count" - before) * 1024 / #batch
end

local function sizes(kind, moving, resting)
  local times, text, worst = {}, {}, 0
  for i, count in ipairs(SIZES) do
    times[count] = stepping(kind, count, moving)
    text[i] = ("%.2f"):format(times[count])
    worst = math.max(worst, 10 * times[count] / (times[count / 10] or math.huge))
  end
  harness.report(
    kind .. ":step, 1, 100, 1e4, 1e5, 1e6 members",
    table.concat(text, ", ") .. " ns each"
  )
  harness.report(
    "  ten times the members",
    ("%9.2fx the time  goal at most 15x"):format(worst),
    worst <= 15
  )
  local share = stepping(kind, COUNT, resting) / times[COUNT]
  harness.report("  at rest", ("%9.3f of the time  goal at most 0.1"):format(share), share <= 0.1)
end

local function memcpy(bytes)
  local ffi = require "ffi"
  return function()
    local from, to = ffi.new("char[?]", bytes, 1), ffi.new("char[?]", bytes, 1)
    return function() ffi.copy(to, from, bytes) end
  end
end

local function copying(count)
  local options = KINDS[1][2]
  harness.compare {
    name = ("springs:copy_from, %d members / memcpy"):format(count),
    count = count,
    ours = function()
      local batch, twin = sproing.springs(count, options), sproing.springs(count, options)
      return function() batch:copy_from(twin) end
    end,
    baseline = jit and memcpy(16 * count) or nil,
    goal = { jit = 0.5, nojit = 0.5 },
  }
end

local function plain()
  copying(COUNT)
  copying(1000000)
  -- The rest is all in C, so one VM tells it; LuaJIT has a memcpy to compare with.
  if harness.setup ~= "jit" then return end
  for _, kind in ipairs(KINDS) do
    sizes(kind[1], kind[2], kind[3])
  end
  -- A step reads and writes each byte of the state once, as a copy does. No cache holds this much.
  local vast = 2 ^ 23
  local share = harness.time { count = vast, ours = memcpy(16 * vast) }
    / stepping("springs", vast, KINDS[1][2])
  harness.report(
    "2^23 springs / memcpy of their state",
    ("%9.0f %% of its speed"):format(100 * share)
  )
  local spring, route = bytes_each("springs", { target = 1 }), bytes_each("routes", { z = 1 })
  harness.report(
    "a million springs, made alike",
    ("%9.1f bytes each  goal at most 40"):format(spring),
    spring <= 40
  )
  harness.report(
    "a million 3D routes, made alike",
    ("%9.1f bytes each  goal at most 200"):format(route),
    route <= 200
  )
end

return { plain = plain }
