-- Runs the benchmarks named on the command line, or all, under Lua, LuaJIT or LÖVE.
local harness = require "bench.harness"
local sproing = require "sproing"

-- Each is a file here that returns { plain = function?, love = function? }. So are "calls"
-- and "untuned", which run only when they are named.
local ALL = {
  "spring",
  "animator",
  "route",
  "aim",
  "swing",
  "terrain",
  "tiled",
  "particles",
  "rope",
  "vines",
  "scale",
}

local TITLES = { lua = _VERSION, jit = "LuaJIT", nojit = "LuaJIT, JIT off", love = "LÖVE" }

local function run(names)
  print(("\n%s, %s"):format(TITLES[harness.setup], sproing.simd))
  for _, name in ipairs(#names > 0 and names or ALL) do
    local rows = require("bench." .. name)[love and "love" or "plain"]
    if rows then rows() end
  end
end

if not love then return run { ... } end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.load(names)
  run(names)
  love.event.quit()
end
