local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT = 100

local function timed(name, solve, options)
  options.to = { 0, 0 }
  harness.compare {
    name = name,
    count = COUNT,
    allocates = solve == sproing.toss,
    ours = function()
      return function()
        for i = 1, COUNT do
          options.to[1], options.to[2] = 100 + 4 * i, i * 37 % 200 - 100
          assert(solve(options))
        end
      end
    end,
  }
end

local function plain()
  local from, drift = { 0, 0 }, { -40, 10 }
  timed("aim by time", sproing.aim, { from = from, time = 1 })
  timed("aim by apex", sproing.aim, { from = from, apex = 50 })
  timed(
    "aim by speed, at a moving target",
    sproing.aim,
    { from = from, speed = 900, target_velocity = drift }
  )
  timed(
    "aim by angle, at a moving target",
    sproing.aim,
    { from = from, angle = 1, target_velocity = drift }
  )
  timed("toss by apex", sproing.toss, { z = 9, apex = 80 })
  timed("toss by time", sproing.toss, { z = 9, time = 1.5 })
end

return { plain = plain }
