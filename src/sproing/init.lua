-- Sproing: springs, bounce routes, pendulums, chains and ropes for games.

-- The folder may be anywhere, as in `require "lib.sproing"`.
local folder = (...):gsub("%.init$", "")
local core = require(folder .. ".core")

-- With the JIT on, a call through the FFI stays inside the trace; with it off, such a call is slow.
local jit = package.loaded.jit -- a game may forbid reading a global that is not set
if jit and jit.status() then require(folder .. ".fast")(core) end

---@type sproing
local sproing = core.exports

sproing.presets.smooth = { duration = 0.5, bounce = 0 }
sproing.presets.snappy = { duration = 0.3, bounce = 0.15 }
sproing.presets.bouncy = { duration = 0.5, bounce = 0.5 }
sproing.presets.gentle = { duration = 0.9, bounce = 0.1 }
sproing.presets.wobbly = { duration = 0.5, bounce = 0.75 }
sproing.presets.stiff = { duration = 0.15, bounce = 0 }

sproing.version = "0.1.0"
sproing.easing = require(folder .. ".easing")
sproing.animator = require(folder .. ".animator")
sproing.mesh = require(folder .. ".mesh")
sproing.tiled = require(folder .. ".tiled")

return sproing
