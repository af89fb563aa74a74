-- Throws a ball from a metre up, and tells where it bounces. Runs on any Lua.
local sproing = require "sproing"

local ball = sproing.route { up = "+y", gravity = 9.8, y = 1, vx = 2, vy = 3, restitution = 0.6 }

for k = 1, ball:impact_count() do
  local time, speed, x = ball:impact(k)
  print(("Bounce %2d at x = %.2f m after %.2f s, at %.2f m/s"):format(k, x, time, speed))
end
print(("It rests at x = %.2f m after %.2f s."):format(ball:destination(), ball:duration()))
