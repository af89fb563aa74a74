-- Follows where a rope is among the shapes of its level, frame by frame.
--
-- A link may be in a shape if it started there, is beside a pin or is slipping. A rope that is
-- threaded through a shape slides, so that leave passes along it from link to link.
local geometry = require "spec.rope.geometry"
local scenes = require "spec.rope.scenes"

local min, max, length = math.min, math.max, geometry.length

local Contact = {}
Contact.__index = Contact

local function overlaps(edge, left, top, right, bottom)
  return edge.left <= right and edge.right >= left and edge.top <= bottom and edge.bottom >= top
end

function Contact:index_shapes()
  self.edges, self.spines, self.solids, self.edits = {}, {}, {}, self.play.edits
  for i, shape in ipairs(self.play.shapes) do
    for _, edge in ipairs(geometry.edges(shape)) do
      self.edges[#self.edges + 1] = edge
    end
    self.spines[i] = geometry.spine(shape)
    if shape.kind ~= "line" then self.solids[#self.solids + 1] = geometry.bounds(shape) end
  end
end

---Finds the box round this frame's and the last one's rope, and the farthest that a node moved.
function Contact:bound()
  local play, pad = self.play, 2 * self.margin
  local xs, ys, old_xs, old_ys = play.xs, play.ys, play.old_xs, play.old_ys
  local left, top, right, bottom, moved = xs[1], ys[1], xs[1], ys[1], 0
  for i = 1, play.nodes do
    left, right = min(left, xs[i], old_xs[i]), max(right, xs[i], old_xs[i])
    top, bottom = min(top, ys[i], old_ys[i]), max(bottom, ys[i], old_ys[i])
    moved = max(moved, length(xs[i] - old_xs[i], ys[i] - old_ys[i]))
  end
  self.left, self.top, self.right, self.bottom = left - pad, top - pad, right + pad, bottom + pad
  self.moved = moved
end

---Finds each link's `gap` to the level, up to twice the margin, and the solid that each node is in.
function Contact:measure()
  local xs, ys, nodes, pad = self.play.xs, self.play.ys, self.play.nodes, 2 * self.margin
  local gaps, nearest, inside = self.gaps, self.nearest, self.inside
  self:bound()
  for i = 1, nodes do
    gaps[i], nearest[i], inside[i] = pad, false, false
  end
  for _, edge in ipairs(self.edges) do
    if overlaps(edge, self.left, self.top, self.right, self.bottom) then
      for i = 1, nodes - 1 do
        local ax, ay, bx, by = xs[i], ys[i], xs[i + 1], ys[i + 1]
        local left, top = min(ax, bx) - pad, min(ay, by) - pad
        if overlaps(edge, left, top, max(ax, bx) + pad, max(ay, by) + pad) then
          local gap = geometry.distance(edge, ax, ay, bx, by)
          if gap < gaps[i] then
            gaps[i], nearest[i] = gap, edge.shape
          end
        end
      end
    end
  end
  for _, solid in ipairs(self.solids) do
    if overlaps(solid, self.left, self.top, self.right, self.bottom) then
      for i = 1, nodes do
        if geometry.contains(solid.shape, xs[i], ys[i]) then
          inside[i], gaps[i], gaps[max(i - 1, 1)] = solid.shape, 0, 0
        end
      end
    end
  end
end

function Contact:is_beside_pin(link) return self.play.pins[link] or self.play.pins[link + 1] end

---Takes the level as it now is. A link that a new shape is too near to has leave to be there.
---@return boolean easing whether there is such a link
function Contact:take_level()
  local xs, ys, added, easing = self.play.xs, self.play.ys, {}, false
  for _, shape in ipairs(self.play.shapes) do
    if not self.known[shape] then added[#added + 1] = shape end
    self.known[shape] = true
  end
  self:index_shapes()
  self:measure()
  for i = 1, self.play.nodes - 1 do
    local near = self.gaps[i] < self.margin
      and geometry.clearance(added, xs[i], ys[i], xs[i + 1], ys[i + 1]) < self.margin
    self.leave[i], easing = self.leave[i] or near, easing or near
  end
  self.excused = self.excused or easing
  return easing
end

---Whether the links from `first` to `last` go in at one side of the solids and out at the other.
function Contact:is_threaded(first, last)
  local xs, ys, inside = self.play.xs, self.play.ys, self.inside
  local entry, exit = first, last + 1
  while not inside[entry] do
    entry = entry + 1
  end
  while not inside[exit] do
    exit = exit - 1
  end
  if entry == 1 or exit == self.play.nodes then return false end
  local ax, ay = geometry.outward(inside[entry], xs[entry - 1], ys[entry - 1])
  local bx, by = geometry.outward(inside[exit], xs[exit + 1], ys[exit + 1])
  return ax * bx + ay * by < -0.1
end

---Judges a run of links that are all too near to the level.
function Contact:judge_run(first, last, slid, slipping)
  local pinned, has_leave, embedded, gap = false, slipping, false, self.margin
  for i = first, last do
    pinned = pinned or self:is_beside_pin(i)
    embedded = embedded or self.inside[i] or self.inside[i + 1]
    gap = min(gap, self.gaps[i])
  end
  for i = max(1, first - slid), min(self.play.nodes - 1, last + slid) do
    has_leave = has_leave or self.had_leave[i]
  end
  if not (pinned or has_leave) then
    self.depth = max(self.depth, 1 - gap / self.margin)
    return
  end
  self.excused = true
  for i = first, last do
    -- The link beside a pin passes through shapes, which is no leave for its neighbour to follow.
    self.leave[i] = not self:is_beside_pin(i)
    self.easing = self.easing or self.leave[i]
  end
  if embedded and not pinned and not self:is_threaded(first, last) then self.embedded = true end
end

---Looks at a new frame, in which no node can have gone farther than `reach`, and sets
--- `depth`, the most that a link with no leave is into its margin, as a share of that;
--- `near`, whether it is about to touch the level, or does;
--- `touching`, a shape on which it lies; `easing`, whether a link with leave is to be pushed out;
--- `embedded`, whether a node that should come out is inside a shape;
--- `excused` and `was_excused`, whether any link is too near and may be, now and a frame ago.
function Contact:update(reach, slipping)
  local links, near = self.play.nodes - 1, 0.9 * self.margin
  self:measure()
  self.was_excused, self.had_leave, self.leave = self.excused, self.leave, self.had_leave
  self.depth, self.touching, self.near = 0, false, false
  self.excused, self.easing, self.embedded = false, false, false
  local slid = math.ceil(min(links, 1 + (reach + self.moved) / self.link))
  for i = 1, links do
    self.leave[i], self.near = false, self.near or self.gaps[i] < 2 * self.margin
    if self.gaps[i] < 1.01 * self.margin and not self:is_beside_pin(i) then
      self.touching = self.touching or self.nearest[i]
    end
  end
  local first
  for i = 1, links + 1 do
    if i <= links and self.gaps[i] < near then
      first = first or i
    elseif first then
      self:judge_run(first, i - 1, slid, slipping)
      first = nil
    end
  end
end

---Whether the rope went over a point, which neither of its ends nor a pin can have gone round.
function Contact:swept(x, y, reach)
  local play = self.play
  local xs, ys, old_xs, old_ys, last = play.xs, play.ys, play.old_xs, play.old_ys, play.nodes
  if x < self.left or x > self.right or y < self.top or y > self.bottom then return false end
  local turns = geometry.winding(x, y, xs[1], ys[1], old_xs[1], old_ys[1])
    + geometry.winding(x, y, old_xs[last], old_ys[last], xs[last], ys[last])
  for i = 1, last - 1 do
    turns = turns
      + geometry.winding(x, y, old_xs[i], old_ys[i], old_xs[i + 1], old_ys[i + 1])
      - geometry.winding(x, y, xs[i], ys[i], xs[i + 1], ys[i + 1])
  end
  if turns == 0 then return false end
  for i = 1, last do
    local range = play.pins[i] and reach + 1.1 * self.link or (i == 1 or i == last) and reach
    if range and length(xs[i] - x, ys[i] - y) <= range then return false end
  end
  return true
end

---Whether a node changed sides of a spine, too far from its ends to have gone round.
function Contact:hopped(spine, reach)
  local play, head, tail = self.play, spine[1], spine[#spine]
  local xs, ys, crossed = play.xs, play.ys, nil
  for _, edge in ipairs(spine) do
    if overlaps(edge, self.left, self.top, self.right, self.bottom) then
      for i = 1, play.nodes do
        if geometry.crosses(edge, play.old_xs[i], play.old_ys[i], xs[i], ys[i]) then
          crossed = crossed or {}
          crossed[i] = not crossed[i] or nil
        end
      end
    end
  end
  if not crossed then return false end
  for i in pairs(crossed) do
    local to_head = length(xs[i] - head.ax, ys[i] - head.ay)
    local to_tail = length(xs[i] - tail.bx, ys[i] - tail.by)
    local free = not (self:is_beside_pin(i - 1) or self:is_beside_pin(i))
    if free and min(to_head, to_tail) > reach then return true end
  end
  return false
end

---How many shapes the rope went right through since the last frame.
function Contact:passed_through(reach)
  local count = 0
  if self.moved < self.margin / 2 then return count end
  reach = reach + self.moved
  for _, spine in ipairs(self.spines) do
    local head, tail = spine[1], spine[#spine]
    local swept = self:swept(head.ax, head.ay, reach) or self:swept(tail.bx, tail.by, reach)
    if swept or self:hopped(spine, reach) then count = count + 1 end
  end
  return count
end

function Contact.new(play)
  local options = play.scene.options
  local self =
    { play = play, margin = scenes.margin(options), link = options.length / options.links }
  self.gaps, self.nearest, self.inside, self.leave, self.had_leave = {}, {}, {}, {}, {}
  self.known = {}
  return setmetatable(self, Contact)
end

return Contact
