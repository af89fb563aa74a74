-- Seeded choices, the same on every VM.
local support = require "spec.support"

return function(seed)
  -- The generator is linear, so neighbouring seeds would give related choices. Squaring parts them.
  local mixed = math.floor(support.random(seed)(0, 2 ^ 24))
  local real = support.random((mixed * mixed + seed) % 16777213 + mixed)
  local dice = { real = real }
  function dice.chance(share) return real() < share end
  function dice.sign() return real() < 0.5 and -1 or 1 end
  function dice.whole(low, high) return math.floor(real(low, high + 1)) end
  function dice.pick(list) return list[dice.whole(1, #list)] end

  ---Favours small values, as a logarithmic scale does, without leaning on libm.
  function dice.skewed(low, high) return low + (high - low) * real() * real() * real() end
  return dice
end
