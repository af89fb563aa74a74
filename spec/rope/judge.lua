-- Judges generated scenes against the checks.
local Play = require "spec.rope.play"
local Watch = require "spec.rope.watch"
local checks = require "spec.rope.checks"
local new_dice = require "spec.rope.dice"
local scenes = require "spec.rope.scenes"
local trials = require "spec.rope.trials"

local judge = {}

local function play_out(watch, notes)
  local play, each_frame, at_end = watch.play, {}, {}
  local dice = new_dice(play.scene.number + 2 ^ 22)
  for _, name in ipairs(play.scene.trials) do
    local frame, finish, note = trials[name](watch, dice)
    each_frame[#each_frame + 1], at_end[#at_end + 1], notes[#notes + 1] = frame, finish, note
  end
  while not play:is_over() do
    if not watch:step() then return end
    for _, action in ipairs(each_frame) do
      action()
    end
  end
  for _, action in ipairs(at_end) do
    action()
  end
end

---@param on_frame? fun(play: table)
---@return table<string, { figure: number, frame?: integer, time?: number }> results for each check
---that was made: the worst figure, and when it first failed if it did
---@return string[] notes
function judge.scene(scene, on_frame)
  local results, notes, play = {}, {}, Play.new(scene)
  local function measure(name, figure)
    local result = results[name] or { figure = figure }
    results[name] = result
    if figure > result.figure or figure ~= figure then result.figure = figure end
    local passes = figure <= checks[name].limit
    if not passes and not result.frame then
      result.frame, result.time = play.frame, play.time
    end
  end
  local ok, message = pcall(play_out, Watch.new(play, measure, on_frame), notes)
  measure("error", ok and 0 or 1)
  notes[#notes + 1] = message
  return results, notes
end

---A line for each check that the scene failed.
function judge.failures(scene, results, notes)
  local lines = {}
  for _, check in ipairs(checks) do
    local result = results[check.name]
    if result and result.frame then
      local what = ("scene %d, point %s, %s"):format(scene.number, check.point, check.name)
      local figure = ("%.3g > %g from frame %d"):format(result.figure, check.limit, result.frame)
      local about = table.concat({ scenes.describe(scene), table.concat(notes, "; ") }, "; ")
      lines[#lines + 1] = ("%s: %s (%s)"):format(what, figure, (about:gsub("; $", "")))
    end
  end
  return lines
end

local function count(tallies, key, failed)
  local tally = tallies[key] or { checked = 0, failed = 0 }
  tally.checked, tally.failed = tally.checked + 1, tally.failed + (failed and 1 or 0)
  tallies[key] = tally
  return tally
end

---@param on_failure? fun(line: string)
---@return string[] failures
---@return table tallies `checked` and `failed` scenes: of `all`, and in `points` and `checks` by
---name. A check's also has its `worst` figure, and the `scene` of that.
function judge.range(first, last, on_failure)
  local failures, tallies = {}, { points = {}, checks = {} }
  for number = first, last do
    local scene = scenes.generate(number)
    local results, notes = judge.scene(scene)
    local lines, points = judge.failures(scene, results, notes), {}
    for _, line in ipairs(lines) do
      failures[#failures + 1] = line
      if on_failure then on_failure(line) end
    end
    for name, result in pairs(results) do
      local tally, point = count(tallies.checks, name, result.frame), checks[name].point
      if not tally.worst or result.figure > tally.worst then
        tally.worst, tally.scene = result.figure, number
      end
      points[point] = points[point] or result.frame or false
    end
    for point, failed in pairs(points) do
      count(tallies.points, point, failed)
    end
    count(tallies, "all", #lines > 0)
  end
  return failures, tallies
end

return judge
