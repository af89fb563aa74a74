-- Robert Penner's easing equations, each written out on its own, under flux's names.
local pi, sin, cos, sqrt = math.pi, math.sin, math.cos, math.sqrt

local function bounce(t)
  if t < 1 / 2.75 then return 7.5625 * t ^ 2 end
  if t < 2 / 2.75 then return 7.5625 * (t - 1.5 / 2.75) ^ 2 + 0.75 end
  if t < 2.5 / 2.75 then return 7.5625 * (t - 2.25 / 2.75) ^ 2 + 0.9375 end
  return 7.5625 * (t - 2.625 / 2.75) ^ 2 + 0.984375
end

local function wave(t, period) return sin((t - period / 4) * 2 * pi / period) end

local S, WIDE = 1.70158, 1.70158 * 1.525

-- In, out, and the two halves of in-out where they are not those.
local FAMILIES = {
  sine = { function(t) return 1 - cos(t * pi / 2) end, function(t) return sin(t * pi / 2) end },
  circ = {
    function(t) return 1 - sqrt(1 - t * t) end,
    function(t) return sqrt(1 - (t - 1) ^ 2) end,
  },
  expo = { function(t) return 2 ^ (10 * (t - 1)) end, function(t) return 1 - 2 ^ (-10 * t) end },
  bounce = { function(t) return 1 - bounce(1 - t) end, bounce },
  back = {
    function(t) return t * t * ((S + 1) * t - S) end,
    function(t) return (t - 1) ^ 2 * ((S + 1) * (t - 1) + S) + 1 end,
    function(t) return t * t * ((WIDE + 1) * t - WIDE) end,
    function(t) return (t - 1) ^ 2 * ((WIDE + 1) * (t - 1) + WIDE) + 1 end,
  },
  elastic = {
    function(t) return -2 ^ (10 * (t - 1)) * wave(t - 1, 0.3) end,
    function(t) return 2 ^ (-10 * t) * wave(t, 0.3) + 1 end,
    function(t) return -2 ^ (10 * (t - 1)) * wave(t - 1, 0.45) end,
    function(t) return 2 ^ (-10 * t) * wave(t, 0.45) + 1 end,
  },
}
for name, n in pairs { quad = 2, cubic = 3, quart = 4, quint = 5 } do
  FAMILIES[name] = { function(t) return t ^ n end, function(t) return 1 - (1 - t) ^ n end }
end

local function halves(first, second)
  return function(t) return t < 0.5 and first(2 * t) / 2 or 0.5 + second(2 * t - 1) / 2 end
end

local curves = { linear = function(t) return t end }
for name, f in pairs(FAMILIES) do
  curves[name .. "in"], curves[name .. "out"] = f[1], f[2]
  curves[name .. "inout"], curves[name .. "outin"] =
    halves(f[3] or f[1], f[4] or f[2]), halves(f[2], f[1])
end
return curves
