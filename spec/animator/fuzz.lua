-- The animator's part of spec/fuzz.lua, which lends it these functions. Callbacks and a setter make
-- calls of their own.
local sproing = require "sproing"

-- stylua: ignore
local NAMES = {
  "to", "to", "to", "kick", "after", "every", "sequence", "stop", "finish", "moving", "velocity",
  "target", "step", "step", "step", "step", "clear", "clone", "copy_from",
}

---@param fuzz table<string, function> random, pick, size, number, tuning, call and check
return function(fuzz)
  local random, pick, size, number = fuzz.random, fuzz.pick, fuzz.size, fuzz.number
  local animator, twin, boxes, acts = sproing.animator(), sproing.animator(), {}, 150
  local act
  local function maybe(chance, value) return random() < chance and value or nil end
  local function meddle() return acts > 0 and random() < 0.4 and act() end
  for i = 1, 3 do
    boxes[i] = { x = 0, y = 0, pos = { 0, 0 } }
  end
  local store = { x = 0, y = 0, pos = boxes[1].pos }
  boxes[4] = setmetatable({}, {
    __index = store,
    __newindex = function(_, key, value)
      store[key] = value
      meddle()
    end,
  })

  -- Each VM walks named fields in its own order, so a call has several only in a list.
  local function move(box)
    local key, tween = pick { "x", "y" }, random() < 0.5
    local options = tween and { time = size() } or fuzz.tuning()
    options.ease = tween and maybe(0.7, pick { "circinout", "out-elastic", "inBounce", math.sqrt })
      or nil
    options.loops, options.yoyo =
      tween and maybe(0.3, pick { 2, 3, 1e15, math.huge }) or nil, tween and maybe(0.3, true) or nil
    options.velocity = not tween and maybe(0.2, { [key] = number() }) or nil
    options.delay, options.tag = maybe(0.3, size()), maybe(0.3, pick { "a", "b" })
    options.min, options.max, options.wrap =
      maybe(0.1, number()), maybe(0.1, size()), maybe(0.05, size())
    options.on_rest, options.on_cancel, options.on_update =
      maybe(0.3, meddle), maybe(0.3, meddle), maybe(0.1, meddle)
    local fields = { [key] = pick { 1, number() } }
    if not options.velocity then fields = maybe(0.3, { pos = { 2, number() } }) or fields end
    return box, fields, options
  end

  local function steps()
    local list = {}
    for i = 1, pick { 0, 2, 5 } do
      list[i] = pick { size(), meddle, { move(pick(boxes)) }, { move(pick(boxes)) } }
      if type(list[i]) == "table" then list[i][3].with = maybe(0.4, true) end
    end
    return list
  end

  function act()
    acts = acts - 1
    local name, box, tag = pick(NAMES), pick(boxes), maybe(0.4, pick { "a", "b" })
    local arguments = { tag or box, pick { "x", "y", "pos" } }
    if name == "to" or name == "kick" then
      arguments = { move(box) }
    elseif name == "after" or name == "every" then
      arguments =
        { size(), meddle, { tag = tag, loops = name == "every" and pick { 1, 40 } or nil } }
    elseif name == "sequence" then
      arguments =
        { steps(), { tag = tag, loops = pick { 1, 1, 3 }, on_rest = meddle, on_cancel = meddle } }
    elseif name == "step" then
      arguments = { maybe(0.3, size()) or random(0, 0.3) }
    elseif name == "copy_from" then
      arguments = { twin }
    elseif random() < 0.4 then
      arguments = { maybe(0.8, tag or box) }
    end
    local result = fuzz.call(animator, name, arguments, box)
    if name == "clone" then twin = result or twin end
  end

  while acts > 0 do
    act()
  end
  fuzz.check(animator:clear():step(0) == 0, "it still has something under way after a clear")
end
