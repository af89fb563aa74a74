-- Usage: lua spec/fuzz.lua [calls [seed]]
-- Seeded call sequences over the whole API, with good and bad arguments, and damaged saves.
-- It prints a digest of every result and error, which must be the same on every VM.
local definitions = require "spec.definitions"
local host = require "host"
local samples = require "spec.samples"
local sproing = require "sproing"
local support = require "spec.support"

local CALLS, SEED = tonumber(arg[1] or 20000), tonumber(arg[2] or 1)
local random, unpack = support.random(SEED), support.unpack
local calls, errors, digest, doing = 0, 0, 0, nil

local function pick(list) return list[math.ceil(random(0, #list))] end

local function sorted_keys(entries)
  local keys = {}
  for key in pairs(entries) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function check(holds, fault)
  if not holds then error(("seed %d, call %d, %s: %s"):format(SEED, calls, doing, fault), 0) end
end

local EXTREME = {
  0.0,
  -1 / math.huge,
  1,
  1e15,
  1e-15,
  5e-324,
  1e-300,
  1e-160,
  1e-9,
  1e9,
  1 - 2 ^ -53,
  2 ^ -53,
  math.pi / 2,
}
local BAD = {
  0 / 0,
  math.huge,
  -math.huge,
  1e16,
  -1,
  1.5,
  "1",
  true,
  false,
  {},
  function() end,
  io.stdout,
  2 ^ 32 + 1,
}

local function size()
  if random() < 0.12 then return pick(EXTREME) end
  return random() * pick { 1, 1, 10, 300 }
end
local function number() return size() * (random() < 0.4 and -1 or 1) end
local function small() return math.ceil(random(0, pick { 3, 3, 12 })) end

local function numbers(count)
  local list = {}
  for i = 1, count do
    list[i] = number()
  end
  return list
end

local terrain, data = samples.terrain(), host.data(400)
local VALUES = {}
for names, make in pairs {
  ["i k node id count links link strand n"] = small,
  ["dt"] = function() return random() < 0.1 and size() or random(0, 0.04) end,
  ["t t0 t1 age tolerance length radius r w h spacing gravity drag"] = size,
  ["mass end_mass end_radius bend"] = size,
  ["stiffness damping frequency damping_ratio duration halflife precision wrap"] = size,
  ["min_rebound min_hop slide_friction time apex speed max_bend"] = size,
  ["restitution friction bounce"] = function() return math.min(size(), 1) end,
  ["interval"] = function() return random(0.05, 1) * pick { 1, 1e9, 1e-14 } end,
  ["offset stride"] = function() return 4 * small() end,
  ["max_time"] = function() return random(0, 3) end,
  ["up"] = function() return pick { "-y", "+y", "+z" } end,
  ["preset"] = function() return "wobbly" end,
  ["integrator"] = function() return pick { "exact", "euler" } end,
  ["high closed one_way sensor"] = function() return random() < 0.5 end,
  ["from to bob target_velocity wind"] = function()
    return random() < 0.1 and number() or numbers(pick { 2, 2, 2, 3 })
  end,
  ["axis"] = function() return numbers(3) end,
  ["value target"] = function() return random() < 0.7 and number() or numbers(2) end,
  ["seed"] = small,
  ["align"] = function() return pick { 0, 1 } end,
  ["life spread"] = size,
  ["points"] = function() return numbers(2 * small()) end,
  ["out"] = function() return { 1, 2, 3 } end,
  ["terrain"] = function() return terrain end,
  ["data"] = function() return data end,
} do
  for name in names:gmatch "%S+" do
    VALUES[name] = make
  end
end

local function value_for(name) return (VALUES[name] or number)() end

local OPTIONS = {
  spring = { "SpringOptions" },
  route = { "RouteOptions" },
  routes = { "RoutesOptions" },
  burst = { "BurstOptions" },
  pendulum = { "PendulumOptions", "length" },
  chain = { "ChainOptions", "count", "spacing" },
  rope = { "RopeOptions", "links", "length" },
  attach = { "StrandOptions", "links", "length to" },
  aim = { "AimOptions", "from", "to", "time apex speed angle" },
  toss = { "TossOptions", "to", "ground", "time apex" },
  easing = { "EasingOptions" },
  tune = { "Tuning" },
  release = { "RouteRules" },
  line = { "LineOptions" },
  polygon = { "PolygonOptions" },
  box = { "ShapeOptions" },
  circle = { "ShapeOptions" },
}

local function options_for(use)
  local recipe, options = OPTIONS[use] or OPTIONS[use:sub(1, -2)], {}
  if not recipe then return { restitution = value_for "restitution" } end
  recipe.names = recipe.names
    or sorted_keys(definitions.with_inherited(definitions.fields, "sproing." .. recipe[1]))
  for i = 2, #recipe + math.floor(random(0, 5)) do
    local names = recipe[i] and {} or recipe.names
    for name in (recipe[i] or ""):gmatch "%S+" do
      names[#names + 1] = name
    end
    local name = pick(names)
    options[name] = use == "burst" and random() < 0.4 and { value_for(name), size() }
      or value_for(name)
  end
  if random() < 0.03 then options[pick(recipe.names)] = pick(BAD) end
  return options
end

local MAY_BE_INFINITE =
  { settle_time = true, duration = true, impact_count = true, period = true, arc = true }

local function absorb(value, name)
  if type(value) == "table" then
    for i = 1, #value do
      absorb(value[i], name)
    end
  elseif type(value) == "number" then
    check(value == value, "a result is NaN")
    check(value - value == 0 or MAY_BE_INFINITE[name], "a result is infinite")
    digest = (digest * 31 + math.floor(math.min(math.abs(value), 1e6) * 4096)) % 2147483647
  else
    digest = (digest * 31 + (value and 1 or 0)) % 2147483647
  end
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key in pairs(support.merge(a, b)) do
    if not same(a[key], b[key]) then return false end
  end
  return true
end

local function listed(...)
  local list = {}
  for i = 1, select("#", ...) do
    list[i] = select(i, ...) or false
  end
  return list
end

---Calls it, now and then often enough to be compiled. Returns the results, or nil after an error.
local function attempt(name, action, arguments, count, repeats)
  if random() < 0.06 and count > 0 then arguments[math.ceil(random(0, count))] = pick(BAD) end
  local results
  for _ = 1, repeats or 1 do
    calls, results = calls + 1, listed(pcall(action, unpack(arguments, 1, count)))
    if not results[1] then break end
  end
  if not table.remove(results, 1) then
    errors = errors + 1
    check(results[1]:find "%a[.:][%a_]+: %S" and not results[1]:find "attempt to", results[1])
    return absorb { results[1]:gsub("^.-:%d+: ", ""):byte(1, -1) }
  end
  absorb(results, name)
  return results
end

local METHODS = {}
local function call_method(object)
  local kind = tostring(object):match "^sproing%.([%a_]+)"
  METHODS[kind] = METHODS[kind]
    or { definitions.methods_of(kind), sorted_keys(definitions.methods_of(kind)) }
  local name = object.step and random() < 0.25 and "step" or pick(METHODS[kind][2])
  local arguments = { object }
  for _, parameter in ipairs(METHODS[kind][1][name]) do
    if parameter == "..." then
      for _ = 1, pick { 1, 2, 2, 4, 4, 6 } do
        arguments[#arguments + 1] = number()
      end
    elseif parameter == "options" or parameter == "tuning" then
      arguments[#arguments + 1] = options_for(name == "set" and kind or name)
    elseif not parameter:find "^[av]?z$" or random() < 0.3 then
      arguments[#arguments + 1] = parameter == "other" and object:clone() or value_for(parameter)
    end
  end
  doing = kind .. ":" .. name
  local repeats = random() < 0.02
      and not kind:find "terrain"
      and not (kind == "route" and object:save().state.max_time)
      and kind ~= "rope"
      and name ~= "spawn"
      and name ~= "burst"
      and not (kind == "routes" and object:save().state.by_events)
      and 100
    or 1
  local before = repeats == 1 and object:clone()
  if not attempt(name, object[name], arguments, #arguments, repeats) and before then
    check(same(before:save(), object:save()), "an error changed the object")
  end
end

local function check_round_trip(object)
  doing = "saving " .. tostring(object)
  local loaded, twin = pcall(sproing.load, object:save(), terrain)
  check(loaded, twin)
  if object.step then
    local result = object:step(0.01)
    check(twin:step(0.01) == (result == object and twin or result), "it goes on differently")
  end
  check(same(object:save(), twin:save()), "its state differs")
end

local function load_damaged(object)
  local saved = object:save()
  local name = pick(sorted_keys(saved.state))
  local list = saved.state[name]
  local damage = pick {
    number(),
    number(),
    number(),
    pick(BAD),
    "x" .. pick { "7ff", "5f0", "df0", "001" } .. ("0"):rep(13),
  }
  local where = random()
  if where < 0.8 then
    list[math.ceil(random(0, #list + 0.1))] = damage
  elseif where < 0.9 then
    saved.state[name] = where < 0.85 and damage or nil
  else
    saved[pick { "version", "kind", "width", "state" }] =
      pick { damage, small(), pick(samples.KINDS) }
  end
  doing = ("loading %s with a damaged %s"):format(tostring(object), name)
  local results = attempt("load", sproing.load, { saved, terrain }, 2)
  return results and results[1]
end

local function call_animator(animator, name, arguments, box)
  doing = "animator:" .. name
  local results = attempt(name, animator[name], { animator, unpack(arguments, 1, 3) }, 4)
  absorb({ box.x, box.y, box.pos[1] }, name)
  return results and results[1]
end

local function exercise_animator()
  require "spec.animator.fuzz" {
    random = random,
    pick = pick,
    size = size,
    number = number,
    tuning = function() return options_for "tune" end,
    call = call_animator,
    check = check,
  }
end

local MAKERS = {
  "spring",
  "springs",
  "route",
  "routes",
  "pendulum",
  "pendulums",
  "chain",
  "chains",
  "rope",
  "aim",
  "toss",
  "easing",
}

-- The level that routes and ropes are in changes under them.
local function disturb_level()
  if random() < 0.02 then terrain:copy_from(samples.terrain()) end
  call_method(terrain)
end

local function make()
  if random() < 0.15 then return samples.new(pick(samples.KINDS), terrain) end
  local name = pick(MAKERS)
  local arguments = name:find "[^s]s$" and { small(), options_for(name) } or { options_for(name) }
  if name:find "^route" and random() < 0.5 then arguments[#arguments].terrain = terrain end
  doing = "sproing." .. name
  local made = (attempt(name, sproing[name], arguments, #arguments) or {})[1]
  if type(made) == "function" then attempt(name, made, { random() }, 1) end
  return type(made) == "userdata" and made or nil
end

while calls < CALLS do
  if random() < 0.04 then exercise_animator() end
  local object = make()
  for _ = 1, object and 25 or 0 do
    if random() < 0.2 then disturb_level() end
    call_method(object)
  end
  if object then check_round_trip(object) end
  for _ = 1, object and 3 or 0 do
    local survivor = load_damaged(object)
    for _ = 1, survivor and 4 or 0 do
      call_method(survivor)
    end
  end
end
print(("%d calls, %d errors, digest %d"):format(calls, errors, digest))
