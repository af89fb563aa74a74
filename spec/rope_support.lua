-- What the rope's specs share.
local sproing = require "sproing"

local ropes = { LEVEL = -math.pi / 2 } -- the angle along +x

---The most that a link differs from its length, as a share of it. NaN if any node is.
function ropes.stretch(rope)
  local points, links, worst = rope:points(), rope:count() - 1, 0
  for i = 1, 2 * links, 2 do
    local dx, dy = points[i + 2] - points[i], points[i + 3] - points[i + 1]
    local stretch = math.abs(math.sqrt(dx * dx + dy * dy) * links / rope:length() - 1)
    if stretch ~= stretch then return stretch end
    worst = math.max(worst, stretch)
  end
  return worst
end

function ropes.place(rope, i)
  local x, y = rope:node(i or rope:count())
  return { x, y }
end

---Steps at 60 Hz until it rests, and fails if that takes longer than `seconds`.
function ropes.come_to_rest(rope, seconds)
  for _ = 1, 60 * seconds do
    if rope:step(1 / 60):resting() then return rope end
  end
  error(("still moving after %g seconds"):format(seconds), 2)
end

---A terrain that is a wide slab with its top at `y`.
function ropes.floor(y, options)
  local terrain = sproing.terrain()
  terrain:box(-5000, y, 10000, 20, options)
  return terrain
end

return ropes
