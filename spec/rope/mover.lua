-- A shape in motion: where it is, and where it was a frame ago.
--
-- Its plan is a track (see scenes.lua) with a `shape` that is measured from its place, and perhaps
-- an `angle` and a `spin`, in radians a second, which lasts as long as the legs do.
local geometry = require "spec.rope.geometry"
local support = require "spec.support"

local Mover = {}
Mover.__index = Mover

local function placed(points, x, y, angle)
  local cos, sin, list = math.cos(angle), math.sin(angle), {}
  for i = 1, #points, 2 do
    list[i] = x + cos * points[i] - sin * points[i + 1]
    list[i + 1] = y + sin * points[i] + cos * points[i + 1]
  end
  return list
end

---Goes there. `shift` is then the farthest that a point of it went, and `shape` is in place.
function Mover:go(x, y, angle)
  local plan, shape = self.plan.shape, self.shape
  self.old_x, self.old_y, self.turn = self.x or x, self.y or y, angle - (self.angle or angle)
  self.x, self.y, self.angle = x, y, angle
  self.shift = geometry.length(x - self.old_x, y - self.old_y) + math.abs(self.turn) * self.arm
  if plan.kind == "box" or plan.kind == "circle" then
    shape[1], shape[2] = x + plan[1], y + plan[2]
  else
    for i, value in ipairs(placed(plan, x, y, angle)) do
      shape[i] = value
    end
    shape.spine = plan.spine and placed(plan.spine, x, y, angle)
  end
end

function Mover:angle_at(time)
  local plan = self.plan
  local turning = math.max(0, math.min(time - (plan.delay or 0), self.seconds))
  return (plan.angle or 0) + (plan.spin or 0) * turning
end

---Where the latest move took a point that is fixed to the shape.
function Mover:carry(x, y)
  local cos, sin, dx, dy = math.cos(self.turn), math.sin(self.turn), x - self.old_x, y - self.old_y
  return self.x + cos * dx - sin * dy, self.y + sin * dx + cos * dy
end

function Mover.new(plan)
  local self = { plan = plan, shape = support.merge(plan.shape), arm = 0, seconds = 0 }
  for i = 1, plan.spin and #plan.shape or 0, 2 do
    self.arm = math.max(self.arm, geometry.length(plan.shape[i], plan.shape[i + 1]))
  end
  for _, leg in ipairs(plan.legs) do
    self.seconds = self.seconds + leg[1]
  end
  setmetatable(self, Mover):go(plan.from[1], plan.from[2], plan.angle or 0)
  return self
end

return Mover
