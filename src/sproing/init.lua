-- Sproing: springs, bounce routes, pendulums, chains and ropes for games.

-- The folder may be anywhere, as in `require "lib.sproing"`.
local folder = (...):gsub("%.init$", "")
local core = require(folder .. ".core")

-- With the JIT on, a call through the FFI stays inside the trace; with it off, such a call is slow.
if jit and jit.status() then require(folder .. ".fast")(core) end

core.presets.smooth = { duration = 0.5, bounce = 0 }
core.presets.snappy = { duration = 0.3, bounce = 0.15 }
core.presets.bouncy = { duration = 0.5, bounce = 0.5 }
core.presets.gentle = { duration = 0.9, bounce = 0.1 }
core.presets.wobbly = { duration = 0.5, bounce = 0.75 }
core.presets.stiff = { duration = 0.15, bounce = 0 }

---@class sproing
local sproing = {
  version = "0.1.0",
  simd = core.simd,
  presets = core.presets,
  spring = core.spring,
  springs = core.springs,
  route = core.route,
  routes = core.routes,
  pendulum = core.pendulum,
  pendulums = core.pendulums,
  chain = core.chain,
  chains = core.chains,
  aim = core.aim,
  toss = core.toss,
  easing = require(folder .. ".easing"),
  animator = require(folder .. ".animator"),
  mesh = require(folder .. ".mesh"),
  terrain = core.terrain,
  rope = core.rope,
  load = core.load,
}

return sproing
