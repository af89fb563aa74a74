-- Judges the rope from the command line. `make rope-scenes ARGS='1 1000'` builds and runs this.
local checks = require "spec.rope.checks"
local judge = require "spec.rope.judge"
local swings = require "spec.rope.swings"

local USAGE = [[
usage: run.lua FIRST LAST            judge those scenes; from 100001 they have cuts, branches
                                     and moving shapes
       run.lua --show N OUT.png      print and draw a scene (Lua 5.3 or later)
       run.lua --swings FIRST LAST   compare those swings with the reference
]]

local function refuse()
  io.stderr:write(USAGE)
  os.exit(2)
end

local function whole(text) return tonumber((text or ""):match "^[1-9]%d*$" or refuse()) end

local function range(first, last)
  if whole(first) > whole(last) then refuse() end
  return whole(first), whole(last)
end

local function judge_scenes(first, last)
  io.stdout:setvbuf "line"
  local failures, tallies = judge.range(first, last, print)
  print(("\n%-18s %8s %7s %10s %7s %7s"):format("", "checked", "failed", "worst", "scene", "limit"))
  local point
  for _, check in ipairs(checks) do
    local tally = tallies.checks[check.name]
    if tally and check.point ~= point then
      point = check.point
      local sum = tallies.points[point]
      print(("point %-12s %8d %7d"):format(point, sum.checked, sum.failed))
    end
    if tally then
      local counts = ("  %-16s %8d %7d"):format(check.name, tally.checked, tally.failed)
      print(("%s %10.3g %7d %7g"):format(counts, tally.worst, tally.scene, check.limit))
    end
  end
  local all = tallies.all
  print(
    ("%d of %d scenes failed; %.1f ms each"):format(
      all.failed,
      all.checked,
      1000 * os.clock() / all.checked
    )
  )
  return #failures == 0
end

local function judge_swings(first, last)
  local list, failed = swings.range(first, last), 0
  for i, swing in ipairs(list) do
    if i <= 10 then print(("%7.3f%%  %s"):format(100 * swing.miss, swings.describe(swing))) end
    if swing.miss > swings.LIMIT then failed = failed + 1 end
  end
  local worst, median = 100 * list[1].miss, 100 * list[math.ceil(#list / 2)].miss
  print(("%d of %d miss by over %g%%"):format(failed, #list, 100 * swings.LIMIT))
  print(("worst %.3f%% of the length, median %.3f%%"):format(worst, median))
  return failed == 0
end

if arg[1] == "--show" then
  require "spec.rope.show"(whole(arg[2]), arg[3] or refuse())
elseif arg[1] == "--swings" then
  os.exit(judge_swings(range(arg[2], arg[3])) and 0 or 1)
else
  os.exit(judge_scenes(range(arg[1], arg[2])) and 0 or 1)
end
