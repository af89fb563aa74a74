-- A hash of the bits of numbers. It uses only exact arithmetic, so that every Lua agrees on it.
local Digest = {}
Digest.__index = Digest

local PRIMES = { 67108859, 67108837 } -- below 2^26, so that no product reaches 2^53
local HALF = 67108864 -- 2^26

function Digest.new() return setmetatable({ 1.0, 1.0 }, Digest) end

function Digest:mix(whole)
  self[1] = math.fmod(self[1] * 40692017 + whole + 1, PRIMES[1])
  self[2] = math.fmod(self[2] * 48271013 + whole + 1, PRIMES[2])
end

function Digest:add_number(number)
  assert(number == number, "the scene gave NaN")
  self:mix((number < 0 or 1 / number < 0) and 1 or 0)
  local size, exponent = math.abs(number) * 1.0, 2000
  if size == 0 or size == math.huge then return self:mix(size == 0 and 2 or 3) end
  while size >= 2 do
    size, exponent = size / 2, exponent + 1
  end
  while size < 1 do
    size, exponent = size * 2, exponent - 1
  end
  local high = math.floor(size * HALF)
  self:mix(exponent)
  self:mix(high)
  self:mix((size * HALF - high) * HALF)
end

---Takes numbers, lists of numbers and booleans. Anything else counts only by being there.
function Digest:add(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "number" then
      self:add_number(value)
    elseif type(value) == "table" then
      for _, number in ipairs(value) do
        self:add_number(number)
      end
    else
      self:mix(value and 4 or 5)
    end
  end
  return ...
end

function Digest:hex() return ("%07x%07x"):format(self[1], self[2]) end

return Digest
