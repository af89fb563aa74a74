-- The time and memory that loading a map takes, for each tile, as the map grows.
local harness = require "bench.harness"
local sproing = require "sproing"

local ROCK, SLOPE, SLOPE_EVERY = 1, 3, 50
local SIDES = { 100, 316, 1000 }
-- What each tile may cost in the largest map, in multiples of its cost in the smallest, which
-- fits in the processor's cache.
local GROWTH = 3

local function map_of(side)
  local map = dofile "examples/playground/maps/cave.lua"
  local walls = map.layers[1]
  map.layers, walls.width, walls.height = { walls }, side, side
  walls.data = harness.list(
    side * side,
    function(i) return i % SLOPE_EVERY == 0 and SLOPE or ROCK end
  )
  return map
end

local function bytes_in_use()
  collectgarbage()
  collectgarbage()
  return collectgarbage "count" * 1024
end

---@return number seconds, number bytes, number bytes_of_sources for each tile
local function measure(side)
  local map, tiles = map_of(side), side * side
  local before, start = bytes_in_use(), os.clock()
  local loaded = { sproing.tiled(map) }
  local seconds, with_sources = os.clock() - start, bytes_in_use()
  loaded[2] = nil
  local of_sources = with_sources - bytes_in_use()
  assert(loaded[1]:count() > tiles and map.layers)
  return seconds / tiles, (with_sources - before) / tiles, of_sources / tiles
end

local function plain()
  local first_seconds, first_bytes
  for _, side in ipairs(SIDES) do
    local seconds, bytes, of_sources = measure(side)
    first_seconds, first_bytes = first_seconds or seconds, first_bytes or bytes
    harness.report(
      ("a Tiled map of %d tiles, each"):format(side * side),
      ("%9.2f ns, %.0f bytes, %.0f of them in sources"):format(seconds * 1e9, bytes, of_sources),
      seconds <= GROWTH * first_seconds and bytes <= GROWTH * first_bytes
    )
  end
end

return { plain = plain }
