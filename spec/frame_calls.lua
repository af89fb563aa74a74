-- Every call that a game may make on each frame, as source text, and what to make it on.
local definitions = require "spec.definitions"
local sproing = require "sproing"

local frame_calls = {}

-- These make an object or a table, or change a level.
local NOT_FOR_EACH_FRAME = {
  attach = 1,
  clone = 1,
  save = 1,
  release = 1,
  settle = 1,
  line = 1,
  polygon = 1,
  box = 1,
  circle = 1,
  remove = 1,
}

local function level()
  local terrain = sproing.terrain()
  terrain:line { -900, -900, -900, 200, 900, 180, 900, -900 }
  return terrain
end

local OPTIONS = {
  spring = function() return { value = { 1, 2 }, velocity = 5, bounce = 0.9 } end,
  route = function() return { vx = 50, vy = -200, ground = 200, restitution = 0.7 } end,
  terrain_route = function() return { vx = 50, vy = -200, terrain = level(), radius = 4 } end,
  pendulum = function() return { length = 100, angle = 1 } end,
  chain = function() return { count = 20, spacing = 9, velocity = 1, bounce = 0.9 } end,
  rope = function() return { links = 16, length = 200, angle = 1 } end,
}

frame_calls.KINDS = {
  "spring",
  "springs",
  "route",
  "routes",
  "terrain",
  "terrain_route",
  "terrain_routes",
  "pendulum",
  "pendulums",
  "chain",
  "chains",
  "rope",
}

---@param count integer members, for a batch
function frame_calls.new(kind, count)
  if kind == "terrain" then return level() end
  if OPTIONS[kind] then return sproing[kind:gsub("terrain_", "")](OPTIONS[kind]()) end
  return sproing[kind:gsub("terrain_", "")](count, OPTIONS[kind:sub(1, -2)]())
end

-- By parameter; `f` is a fraction that differs from call to call, and `i` runs over the members.
local ARGUMENTS = {
  dt = "(0.8 + 0.4 * f) / 60",
  i = "i",
  k = "2",
  id = "1",
  node = "3",
  link = "3",
  count = "20",
  n = "#object",
  out = "out",
  other = "twin",
  data = "data",
  tuning = "tuning",
  options = "nothing",
  length = "100 + f",
  mass = "1 + f",
  ground = "200 + f",
  age = "1e9",
  align = "1",
}

local function arguments_of(kind, name, parameters)
  local list = {}
  for _, parameter in ipairs(parameters) do
    if parameter == "..." then
      list[#list + 1] = kind:find "route" and "f, 0, 50, -200" or "f, 1"
    elseif
      name == "points" and parameter ~= "i" and parameter ~= "out"
      or parameter == "offset"
      or parameter:find "^[av]?z$"
    then
      break
    else
      list[#list + 1] = ARGUMENTS[parameter] or "f"
    end
  end
  return table.concat(list, ", ")
end

local LOOP = [[
  local object, twin, data, count = ...
  local out, tuning, nothing, i = {}, { preset = "bouncy", precision = 1e-5 }, {}, 0
  local spray = { speed = { 1, 9 }, life = { 8, 9 } }
  return function(calls)
    for call = 1, calls do
      local f = call %% 64 / 64
      i = i < count and i + 1 or 1
      %s
    end
  end
]]

---@return { name: string, loop: fun(object: any, data: any): fun(calls: integer) }[]
function frame_calls.of(kind)
  local calls = {}
  for name, parameters in pairs(definitions.methods_of(kind)) do
    local source = ("object:%s(%s)"):format(name, arguments_of(kind, name, parameters))
    if name == "spawn" then source = ("object:remove(%s)"):format(source) end
    if name == "burst" then source = "object:burst(1, spray):remove(#object)" end
    local function loop(object, data)
      local count = object.records and #object or 3
      return assert((loadstring or load)(LOOP:format(source)))(object, object:clone(), data, count)
    end
    calls[#calls + 1] = not NOT_FOR_EACH_FRAME[name] and { name = name, loop = loop } or nil
  end
  table.sort(calls, function(a, b) return a.name < b.name end)
  return calls
end

return frame_calls
