-- A seeded random program, for the animator or its model. Its callbacks make further calls.
local support = require "spec.support"

local KEYS, TAGS = { "x", "y" }, { "a", "b", "c" }
local EASES = { "linear", "quadout", "cubicin", "sineinout", "backout" }

---@param animator table
---@param objects table[]
---@param seed integer
---@return function act makes one call
---@return string[] log the callbacks that have run
return function(animator, objects, seed)
  local random, log, made = support.random(seed), {}, 0
  local act
  local function pick(list) return list[math.ceil(random(0, #list))] end
  local function sometimes(chance, value) return random() < chance and value or nil end
  local function seconds() return pick { 0.1, 0.25, 0.3, 0.5, random(0.02, 0.7) } end

  -- Chains are kept short, since a long one with no time in it is put off.
  local generation = 0
  local function callback(name, acts)
    made = made + 1
    local entry, own = name .. made, generation + 1
    return function()
      log[#log + 1], generation = entry, own
      for _ = 1, acts and own < 8 and made < 300 and pick { 0, 1, 1, 2 } or 0 do
        act()
      end
      generation = 0
    end
  end

  local function move(spring, keys)
    local fields, options = {}, {}
    for _, key in ipairs(keys or pick { { "x" }, { "y" }, KEYS }) do
      fields[key] = pick { 0, 10, 10, random(-20, 20) }
    end
    if spring or random() < 0.4 then
      options.frequency, options.damping_ratio, options.precision =
        pick { 2, 5 }, pick { 1, 0.6 }, 0.01
    else
      options.time, options.ease = sometimes(0.1, 0) or seconds(), pick(EASES)
      options.loops, options.yoyo = sometimes(0.2, pick { 2, 3 }), sometimes(0.3, true)
    end
    options.delay = sometimes(0.3, seconds())
    options.on_rest = callback("rest", options.time ~= 0)
    options.on_cancel = callback("cancel", random() < 0.2)
    return fields, options
  end

  local function steps()
    local list = { seconds() }
    for _ = 1, pick { 1, 2, 4 } do
      local object, kind = pick(objects), random()
      local step = kind < 0.2 and seconds()
        or kind < 0.4 and callback("step", true)
        or { object, move(false, { "x" }) }
      list[#list + 1] = step
      if type(step) == "table" and random() < 0.4 then
        list[#list + 1] = { object, move(false, { "y" }) }
        list[#list][3].with = true
      end
    end
    if random() < 0.5 then table.insert(list, table.remove(list, 1)) end
    return list
  end

  local latest
  function act()
    local kind, object, tag = random(), pick(objects), sometimes(0.3, pick(TAGS))
    if kind < 0.1 and latest then
      local options = support.merge(
        latest[3],
        { on_rest = callback("again", true), on_cancel = callback "undone" }
      )
      animator:to(latest[1], latest[2], options)
    elseif kind < 0.6 then
      local fields, options = move(kind > 0.5)
      options.tag = tag
      if kind <= 0.5 then latest = { object, fields, support.merge(options) } end
      animator[kind > 0.5 and "kick" or "to"](animator, object, fields, options)
    elseif kind < 0.7 then
      animator:after(seconds(), callback("after", true), { tag = tag })
    elseif kind < 0.76 then
      animator:every(
        seconds(),
        callback("every", true),
        { tag = tag, loops = pick { 2, 5, math.huge } }
      )
    elseif kind < 0.9 then
      local options = { tag = tag, loops = sometimes(0.3, 2) }
      options.on_rest, options.on_cancel = callback("ended", true), callback "broken"
      animator:sequence(steps(), options)
    elseif kind < 0.95 then
      animator:stop(pick(TAGS))
    else
      animator:stop(object, sometimes(0.5, pick(KEYS)))
    end
  end
  return act, log
end
