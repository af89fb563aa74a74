-- What the specs share.
local support = {}

support.unpack = table.unpack or unpack

---The same numbers on every VM: random() is in (0, 1), and random(a, b) in (a, b).
function support.random(seed)
  local state = seed * 7919 % 2147483646 + 1
  return function(low, high)
    state = state * 48271 % 2147483647
    return (low or 0) + state / 2147483647 * ((high or 1) - (low or 0))
  end
end

---Fails unless two numbers, or two lists of numbers, agree. NaN agrees with nothing.
function support.near(expected, actual, tolerance)
  if type(expected) == "number" then
    expected, actual = { expected }, { actual }
  end
  if #expected ~= #actual then
    error(("expected %d numbers, got %d"):format(#expected, #actual), 2)
  end
  for i, want in ipairs(expected) do
    local close = want == actual[i] or math.abs(want - actual[i]) <= (tolerance or 1e-9)
    if not close then
      error(("number %d: expected %.17g, got %.17g"):format(i, want, actual[i]), 2)
    end
  end
end

---Fails unless the function raises an error that has this text in it.
function support.refuses(text, action)
  local ok, message = pcall(action)
  if ok then error(("expected an error with %q, got none"):format(text), 2) end
  if not tostring(message):find(text, 1, true) then
    error(("expected an error with %q, got %q"):format(text, tostring(message)), 2)
  end
end

---A new table with the entries of all of them; later ones win.
function support.merge(...)
  local merged = {}
  for _, entries in ipairs { ... } do
    for key, value in pairs(entries) do
      merged[key] = value
    end
  end
  return merged
end

---All the numbers in nested lists, in order.
function support.flatten(value, numbers)
  numbers = numbers or {}
  if type(value) == "number" then numbers[#numbers + 1] = value end
  for _, entry in ipairs(type(value) == "table" and value or {}) do
    support.flatten(entry, numbers)
  end
  return numbers
end

---Steps through `seconds` in frames at about that rate, jittered by a fifth.
function support.run(object, seconds, hertz, random)
  while seconds > 0 do
    local dt = math.min(seconds, (random and random(0.8, 1.2) or 1) / hertz)
    object:step(dt)
    seconds = seconds - dt
  end
  return object
end

---The ways to get something that acts as a single object: itself, and a member among others.
function support.forms(kind)
  local sproing = require "sproing"
  local function member(options)
    local batch = sproing[kind .. "s"](11, options)
    return setmetatable({}, {
      __index = function(_, name)
        if name == "step" then
          return function(_, dt) batch:step(dt) end
        end
        return function(_, ...) return batch[name](batch, 10, ...) end
      end,
    })
  end
  return { object = sproing[kind], member = member }
end

return support
