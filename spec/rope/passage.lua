-- Finds whether a rope went right through a shape between two frames.
--
-- A passage is the rope's move as the shape sees it: from `old_xs, old_ys` to where it is now.
-- Frames do not show a node's path, so one that may have gone round a point proves nothing.
local geometry = require "spec.rope.geometry"

local length, winding = geometry.length, geometry.winding

local Passage = {}
Passage.__index = Passage

---Whether a node's path may have come within `extra` of a point, or gone round it.
function Passage:may_round(node, x, y, extra)
  local play, old_x, old_y = self.play, self.old_xs[node], self.old_ys[node]
  local after = length(play.xs[node] - x, play.ys[node] - y)
  if not self.mover then return after <= self.reach + extra end
  local carried = 1.2 * length(old_x - play.old_xs[node], old_y - play.old_ys[node])
  return length(old_x - x, old_y - y) + after <= self.reach + carried + 2 * extra
end

---How many times the link to a node went over a point, if both its ends went straight.
function Passage:turns(node, parent, x, y)
  local xs, ys, old_xs, old_ys = self.play.xs, self.play.ys, self.old_xs, self.old_ys
  return winding(x, y, xs[parent], ys[parent], old_xs[parent], old_ys[parent])
    + winding(x, y, old_xs[parent], old_ys[parent], old_xs[node], old_ys[node])
    + winding(x, y, old_xs[node], old_ys[node], xs[node], ys[node])
    - winding(x, y, xs[parent], ys[parent], xs[node], ys[node])
end

---Whether the rope went over a point, between two nodes that cannot have gone round it.
function Passage:swept(x, y)
  if x < self.left or x > self.right or y < self.top or y > self.bottom then return false end
  local play, parents, any = self.play, self.play.tree.parents, false
  for node = 2, play.nodes do
    any = any or parents[node] and self:turns(node, parents[node], x, y) ~= 0
  end
  if not any then return false end

  -- The links beside a pin pass through shapes, so those near the point part the rope.
  local function is_open(pin, node)
    return play.pins[pin] and self:may_round(pin, x, y, 1.1 * play.tree.lengths[node])
  end
  local parts, sums = {}, {}
  for node, parent in ipairs(parents) do
    local joined = parent and not is_open(node, node) and not is_open(parent, node)
    local part = joined and parts[parent] or {}
    parts[node], sums[node] = part, joined and sums[parent] + self:turns(node, parent, x, y) or 0
    if not self:may_round(node, x, y, 0) then
      if (part.sum or sums[node]) ~= sums[node] then return true end
      part.sum = sums[node]
    end
  end
  return false
end

---Whether a node crossed some edges an odd number of times, too far from their ends to go round.
---@param counts? fun(node: integer): boolean
function Passage:hopped(edges, counts)
  local play, head, tail, crossed = self.play, edges[1], edges[#edges], nil
  for _, edge in ipairs(edges) do
    if geometry.overlaps(edge, self.left, self.top, self.right, self.bottom) then
      for i = 1, play.nodes do
        if geometry.crosses(edge, self.old_xs[i], self.old_ys[i], play.xs[i], play.ys[i]) then
          crossed = crossed or {}
          crossed[i] = not crossed[i] or nil
        end
      end
    end
  end
  if not crossed then return false end
  local from_pin = play.tree:steps_from(play.pins)
  for i in pairs(crossed) do
    local round = self:may_round(i, head.ax, head.ay, 0) or self:may_round(i, tail.bx, tail.by, 0)
    if from_pin[i] > 1 and not round and (not counts or counts(i)) then return true end
  end
  return false
end

function Passage:went_through(spine)
  local head, tail = spine[1], spine[#spine]
  return self:swept(head.ax, head.ay) or self:swept(tail.bx, tail.by) or self:hopped(spine)
end

---Whether a node that was clear above the top of a one-way shape is now below it.
function Passage:fell_through(top, margin)
  local edge = top[1]
  return self:hopped(top, function(node)
    local x, y = self.old_xs[node], self.old_ys[node]
    local height = edge.ay + (x - edge.ax) * (edge.by - edge.ay) / (edge.bx - edge.ax) - y
    return height > 0 and geometry.distance(edge, x, y, x, y) > 0.9 * margin
  end)
end

---@param box table round the rope in both frames
---@param reach number the farthest that a node can have gone
---@param mover? table the shape's motion, if it has any
function Passage.new(play, box, reach, mover)
  local self = { play = play, reach = reach, mover = mover }
  self.old_xs, self.old_ys = play.old_xs, play.old_ys
  self.left, self.top, self.right, self.bottom = box.left, box.top, box.right, box.bottom
  if mover then
    self.old_xs, self.old_ys, self.reach = {}, {}, reach + mover.shift
    for i = 1, play.nodes do
      local x, y = mover:carry(play.old_xs[i], play.old_ys[i])
      self.old_xs[i], self.old_ys[i] = x, y
      self.left, self.right = math.min(self.left, x), math.max(self.right, x)
      self.top, self.bottom = math.min(self.top, y), math.max(self.bottom, y)
    end
  end
  return setmetatable(self, Passage)
end

return Passage
