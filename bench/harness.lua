-- Times Sproing beside a baseline, and prints the ratio beside its goal.
local harness = {}

---@type "lua"|"jit"|"nojit"|"love"
harness.setup = love and "love" or jit and (jit.status() and "jit" or "nojit") or "lua"

local REPEATS, SECONDS_A_REPEAT, GOAL_WITHOUT_JIT = 7, 0.02, 1.5

---A frame is given its dt. Each repeat builds a new one, so that everything is still moving.
---@alias bench.Maker fun(): fun(dt: number)

---@class bench.Row
---@field name? string
---@field count integer how many things a frame handles; times are for each
---@field ours bench.Maker
---@field baseline? bench.Maker
---@field goal? { lua?: number, jit?: number, nojit?: number, love?: number }
---@field fixed_dt? boolean
---@field frames? integer how many a repeat has, if that matters to the scene
---@field quick? boolean fewer repeats will do
---@field allocates? boolean it makes objects, so garbage is no fault

local jittered = {}
for i = 1, 64 do
  jittered[i] = (1 + 0.2 * math.sin(i * 2.4)) / 60
end

---@return number seconds for each frame
local function time_frames(frame, frames, fixed_dt)
  local start = os.clock()
  for i = 1, frames do
    frame(fixed_dt and 1 / 60 or jittered[i % 64 + 1])
  end
  return (os.clock() - start) / frames
end

local function frames_for(row, maker)
  local frame = maker()
  time_frames(frame, 2, row.fixed_dt)
  local each = math.max(time_frames(frame, 3, row.fixed_dt), 1e-6)
  return row.frames or math.max(3, math.min(300, math.floor(SECONDS_A_REPEAT / each)))
end

---The least over several tries, since compiling a trace allocates too.
---@return number bytes for each frame
local function garbage_of(row)
  local frame, least = row.ours(), math.huge
  collectgarbage "stop"
  for _ = 1, 6 do
    local before = collectgarbage "count"
    time_frames(frame, 3, row.fixed_dt)
    least = math.min(least, (collectgarbage "count" - before) * 1024 / 3)
  end
  collectgarbage "restart"
  return least
end

---@param row bench.Row
---@param makers bench.Maker[]
---@return number[] nanoseconds the best of each, for one thing
local function best_times(row, makers)
  local best, frames = {}, {}
  for i, maker in ipairs(makers) do
    best[i], frames[i] = math.huge, frames_for(row, maker)
  end
  -- They take turns, so that a noisy moment hits both.
  for _ = 1, row.quick and 2 or REPEATS do
    for i, maker in ipairs(makers) do
      local frame = maker()
      collectgarbage()
      best[i] = math.min(best[i], time_frames(frame, frames[i], row.fixed_dt) * 1e9 / row.count)
    end
  end
  return best
end

---Prints a line that is not a race, such as a size or a growth.
---@param name string
---@param text string
---@param met? boolean
function harness.report(name, text, met)
  print(("%-46s %s%s"):format(name, text, met == false and "  MISSED" or ""))
end

---@param row bench.Row
---@return number nanoseconds ours, for one thing
function harness.time(row)
  if jit then jit.flush() end
  return best_times(row, { row.ours })[1]
end

---@param row bench.Row
---@return number nanoseconds ours, for one thing
function harness.compare(row)
  if jit then jit.flush() end
  local best = best_times(row, { row.ours, row.baseline })
  local text, met = ("%9.2f ns"):format(best[1]), true
  if row.baseline then
    local ratio = best[2] / best[1]
    local goal = row.goal
      and (row.goal[harness.setup] or harness.setup == "nojit" and GOAL_WITHOUT_JIT)
    text = text .. (" against %9.2f %8.2fx"):format(best[2], ratio)
    if goal then
      text, met = text .. ("  goal %gx"):format(goal), ratio >= goal
    end
  end
  local garbage = row.allocates and 0 or garbage_of(row)
  if garbage > 0 then
    text, met = text .. ("  %d bytes of garbage a frame"):format(math.ceil(garbage)), false
  end
  harness.report(row.name, text, met)
  return best[1]
end

---@generic T
---@param count integer
---@param make fun(i: integer): T
---@return T[]
function harness.list(count, make)
  local list = {}
  for i = 1, count do
    list[i] = make(i)
  end
  return list
end

---A frame that steps each of them. Every call compiles it afresh, so that it has its own traces.
---@param objects { step: function }[]
---@return fun(dt: number)
function harness.step_each(objects)
  local source =
    "local list = ...; return function(dt) for i = 1, #list do list[i]:step(dt) end end"
  return assert((loadstring or load)(source))(objects)
end

return harness
