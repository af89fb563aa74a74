-- Generates swings in the open, and measures how far the rope's tip is from the reference.
local geometry = require "spec.rope.geometry"
local new_dice = require "spec.rope.dice"
local reference = require "spec.rope.reference"
local sproing = require "sproing"
local support = require "spec.support"

local swings = { SECONDS = 2, LIMIT = 0.005 }

function swings.generate(number)
  local dice = new_dice(number)
  local options = { links = dice.whole(1, dice.pick { 8, 32 }), length = dice.real(50, 500) }
  options.angle = dice.sign() * math.pi / 6 * math.min(1, dice.real(0, 1.2))
  options.end_mass = dice.pick { 1, 1, 100, dice.skewed(1, 100), dice.real(1, 100) }
  options.drag = dice.pick { 0, 0.5 }
  if dice.chance(0.3) then
    options.length, options.gravity = options.length / dice.pick { 32, 64, 100 }, 9.8
  end
  local hertz = dice.pick { 15, 20, 30, 50, 60, 60, 75, 120, 144, 240 }
  return { number = number, options = options, hertz = hertz, jitter = dice.chance(0.5) }
end

function swings.describe(swing)
  local options = swing.options
  return ("swing %d: %d links, %.4g %s, angle %.3f, end_mass %.3g, drag %g, %d Hz%s"):format(
    swing.number,
    options.links,
    options.length,
    options.gravity and "m" or "px",
    options.angle,
    options.end_mass,
    options.drag,
    swing.hertz,
    swing.jitter and " jittered" or ""
  )
end

---The swings from `first` to `last`, worst first, each with its `miss` as a share of the length.
function swings.range(first, last)
  local list = {}
  for number = first, last do
    local swing = swings.generate(number)
    local rope, random = sproing.rope(swing.options), swing.jitter and support.random(number)
    local x, y = support.run(rope, swings.SECONDS, swing.hertz, random):node(rope:count())
    local true_x, true_y = reference.tip(swing.options, swings.SECONDS)
    local miss = geometry.length(x - true_x, y - true_y) / swing.options.length
    swing.miss, list[#list + 1] = miss == miss and miss or math.huge, swing
  end
  table.sort(list, function(a, b) return a.miss > b.miss end)
  return list
end

return swings
