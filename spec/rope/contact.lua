-- Follows where a rope is among the shapes of its level, frame by frame.
--
-- Here a link has the number of the node that it ends in, and a node with none counts as a link of
-- no length. A link may be in a shape if it started there, is beside a pin, is slipping or is
-- crushed. A rope that is threaded through a shape slides, so that leave passes from link to link.
local Passage = require "spec.rope.passage"
local geometry = require "spec.rope.geometry"

local min, max, length, overlaps = math.min, math.max, geometry.length, geometry.overlaps

local FAR = 2 -- margins, beyond which gaps are not measured

local Contact = {}
Contact.__index = Contact

local function outline(shape, mover)
  local spine = shape.one_way and geometry.top(shape) or geometry.spine(shape)
  local edges, box = geometry.edges(shape), geometry.bounds(shape)
  return { shape = shape, mover = mover, edges = edges, box = box, spine = spine }
end

---Finds how far the rope keeps from shapes. Its links may differ, so that the hundredth of one
---that it keeps may be anything from `margin` to `leeway` more.
function Contact:take_rope()
  local tree, radius = self.play.tree, self.play.scene.options.radius or 0
  self.longest, self.shortest, self.widest = 0, math.huge, 0
  for i, link in ipairs(tree.lengths) do
    self.longest, self.shortest = max(self.longest, link), min(self.shortest, link)
    self.widest = max(self.widest, radius, link / 100, tree.radii[i] or 0)
  end
  self.margin = max(radius, self.shortest / 100)
  self.leeway = max(radius, self.longest / 100) - self.margin
end

---Finds the box round this frame's and the last one's rope, and the farthest that a node moved.
function Contact:bound()
  local play, pad = self.play, FAR * self.widest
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

---Whether a box comes within `pad` of the rope's.
function Contact:is_about(box, pad)
  return overlaps(box, self.left - pad, self.top - pad, self.right + pad, self.bottom + pad)
end

---From a link to an edge that is taken to be `nearer` than it is, in margins and up to FAR.
function Contact:gap(link, edge, nearer)
  local play, tree = self.play, self.play.tree
  local from, margin, ball = tree.parents[link] or link, self.margin, tree.radii[link]
  local ax, ay, bx, by = play.xs[from], play.ys[from], play.xs[link], play.ys[link]
  local pad = FAR * max(margin, ball or 0) + nearer
  local left, top = min(ax, bx) - pad, min(ay, by) - pad
  if not overlaps(edge, left, top, max(ax, bx) + pad, max(ay, by) + pad) then return FAR end
  local gap = (geometry.distance(edge, ax, ay, bx, by) - nearer) / margin
  return ball and min(gap, (geometry.distance(edge, bx, by, bx, by) - nearer) / ball) or gap
end

---Whether a link is in a shape, or within `margins` and `nearer` of it.
function Contact:is_by(link, form, margins, nearer)
  for _, edge in ipairs(form.edges) do
    if self:gap(link, edge, nearer) < margins then return true end
  end
  return geometry.contains(form.shape, self.play.xs[link], self.play.ys[link])
end

function Contact:measure_to(form)
  local play, gaps, shape = self.play, self.gaps, form.shape
  for _, edge in ipairs(form.edges) do
    if self:is_about(edge, 0) then
      for i = 1, play.nodes do
        local gap = self:gap(i, edge, 0)
        self.near = self.near
          or gap < FAR
          or self.leeway > 0 and self:gap(i, edge, self.leeway) < FAR
        if gap < gaps[i] and not shape.one_way then
          gaps[i], self.nearest[i] = gap, shape
        end
      end
    end
  end
  if shape.kind == "line" or shape.one_way then return end
  for i = 1, play.nodes do
    if geometry.contains(shape, play.xs[i], play.ys[i]) then self.inside[i] = shape end
  end
end

---Finds each link's gap to the level, and the solid that each node is in.
function Contact:measure()
  local play, gaps, inside = self.play, self.gaps, self.inside
  self:bound()
  self.near = false
  for i = 1, play.nodes do
    gaps[i], self.nearest[i], inside[i] = FAR, false, false
  end
  for i, form in ipairs(self.forms) do
    if form.mover and form.mover.shift > 0 then self.forms[i] = outline(form.shape, form.mover) end
    if self:is_about(self.forms[i].box, 0) then self:measure_to(self.forms[i]) end
  end
  for i = 1, play.nodes do
    if inside[i] or inside[play.tree.parents[i] or i] then
      gaps[i], self.near = 0, true
    end
  end
end

function Contact:is_beside_pin(link)
  local play = self.play
  return play.pins[link] or play.pins[play.tree.parents[link] or link]
end

---Takes the level and the rope as they now are. A link that is too near to a shape, when either of
---them is new, has leave to be there.
---@return boolean easing whether there is such a link
function Contact:take_level()
  local play, known, easing = self.play, {}, false
  for _, form in ipairs(self.forms) do
    known[form.shape] = true
  end
  self.forms = {}
  for i, shape in ipairs(play.shapes) do
    self.forms[i] = outline(shape, play.mover_of[shape])
  end
  self:take_rope()
  self:measure()
  for i = 1, play.nodes do
    for _, form in ipairs(self.gaps[i] < 1 and self.forms or {}) do
      local new = i > self.nodes or not known[form.shape]
      if new and not form.shape.one_way and self:is_by(i, form, 1, 0) then
        self.leave[i], easing = true, true
      end
    end
  end
  self.edits, self.nodes, self.excused = play.edits, play.nodes, self.excused or easing
  return easing
end

---Whether some links go in at one side of the solids and out at the other.
function Contact:is_threaded(run)
  local play, inside, ways = self.play, self.inside, {}
  for _, link in ipairs(run) do
    local parent = play.tree.parents[link] or link
    local solid, outer = inside[link] or inside[parent], inside[link] and parent or link
    if solid and not inside[outer] then
      local x, y = geometry.outward(solid, play.xs[outer], play.ys[outer])
      for _, way in ipairs(ways) do
        if x * way[1] + y * way[2] < -0.1 then return true end
      end
      ways[#ways + 1] = { x, y }
    end
  end
  return false
end

---The runs of links that are joined, and all too near to the level.
function Contact:runs()
  local runs, run_at = {}, {}
  for link, parent in ipairs(self.play.tree.parents) do
    if self.gaps[link] < 0.9 then
      local run = run_at[parent or link] or {}
      if #run == 0 then runs[#runs + 1] = run end
      run[#run + 1], run_at[parent or link], run_at[link] = link, run, run
    end
  end
  return runs
end

---For each node, how many links it is from one that had leave.
function Contact:steps_from_leave()
  local marked = {}
  for link, parent in ipairs(self.play.tree.parents) do
    if self.had_leave[link] then
      marked[link], marked[parent or link] = true, true
    end
  end
  return self.play.tree:steps_from(marked)
end

function Contact:judge_run(run, slid, slipping)
  local pinned, has_leave, embedded, gap = false, slipping, false, 1
  local from_leave = self:steps_from_leave()
  for _, link in ipairs(run) do
    local parent = self.play.tree.parents[link] or link
    pinned, gap = pinned or self:is_beside_pin(link), min(gap, self.gaps[link])
    embedded = embedded or self.inside[link] or self.inside[parent]
    has_leave = has_leave or min(from_leave[link], from_leave[parent]) < slid
  end
  if not (pinned or has_leave) then
    self.depth = max(self.depth, 1 - gap)
    return
  end
  self.excused = true
  for _, link in ipairs(run) do
    -- The link beside a pin passes through shapes, which is no leave for its neighbour to follow.
    self.leave[link] = not self:is_beside_pin(link)
    self.easing = self.easing or self.leave[link]
  end
  if embedded and not pinned and not self:is_threaded(run) then self.embedded = true end
end

---Whether a link that a moving shape may have touched has no room between that and another.
function Contact:is_crushed(link, form, reach)
  local room = 2 * self.widest + form.mover.shift
  for _, other in ipairs(self.forms) do
    local by = other ~= form
      and self:is_about(other.box, reach)
      and self:is_by(link, other, FAR, reach)
    for _, edge in ipairs(by and form.edges or {}) do
      local apart = geometry.clearance({ other.shape }, edge.ax, edge.ay, edge.bx, edge.by)
      if apart - edge.radius < room then return true end
    end
  end
  return false
end

---Finds the pieces that a moving shape may have `pushed`, and whether one is `crushed`.
function Contact:follow_movers(reach)
  self.pushed, self.crushed, self.stirred = {}, false, false
  for _, form in ipairs(self.forms) do
    local shift = form.mover and form.mover.shift or 0
    if shift > 0 and self:is_about(form.box, shift + reach + self.longest) then
      self.stirred = true
      for link = 1, self.play.nodes do
        if self:is_by(link, form, FAR, shift + reach) then
          self.pushed[self.play.tree.piece_of[link]], self.near = true, true
          self.crushed = self.crushed or self:is_crushed(link, form, shift + self.longest)
        end
      end
    end
  end
end

---Looks at a new frame, in which no node can have gone farther than `reach`, and sets
--- `depth`, the most that a link with no leave is into its margin, as a share of that;
--- `near`, whether it is about to touch the level, or does;
--- `stirred`, whether a shape moved within a link of the box round the rope;
--- `touching`, a shape on which it lies; `easing`, whether a link with leave is to be pushed out;
--- `embedded`, whether a node that should come out is inside a shape;
--- `excused` and `was_excused`, whether any link is too near and may be, now and a frame ago.
function Contact:update(reach, slipping)
  self:measure()
  self:follow_movers(reach)
  self.was_excused, self.had_leave, self.leave = self.excused, self.leave, self.had_leave
  self.depth, self.touching = 0, false
  self.excused, self.easing, self.embedded = false, false, false
  for i = 1, self.nodes do
    self.leave[i] = false
    if self.gaps[i] < 1.01 and not self:is_beside_pin(i) then
      self.touching = self.touching or self.nearest[i]
    end
  end
  local slid = math.ceil(min(self.nodes, 1 + (reach + self.moved) / self.shortest))
  for _, run in ipairs(self.near and self:runs() or {}) do
    self:judge_run(run, slid, slipping or self.crushed)
  end
end

---How many solid shapes the rope went right through since the last frame, and how many one-way.
function Contact:passed_through(reach)
  local solids, ledges = 0, 0
  local still = Passage.new(self.play, self, reach + self.moved)
  for _, form in ipairs(self.forms) do
    local shift = form.mover and form.mover.shift or 0
    if self.moved + shift >= self.margin / 2 and self:is_about(form.box, shift) then
      local passage = shift > 0 and Passage.new(self.play, self, reach + self.moved, form.mover)
        or still
      if form.shape.one_way then
        ledges = ledges + (passage:fell_through(form.spine, self.margin) and 1 or 0)
      elseif passage:went_through(form.spine) then
        solids = solids + 1
      end
    end
  end
  return solids, ledges
end

---Whether a piece has been clear of every shape since the last frame.
function Contact:is_in_the_open(piece, reach)
  local play, left, top, right, bottom = self.play, math.huge, math.huge, -math.huge, -math.huge
  for _, i in ipairs(piece) do
    left, right = min(left, play.xs[i]), max(right, play.xs[i])
    top, bottom = min(top, play.ys[i]), max(bottom, play.ys[i])
  end
  for _, form in ipairs(self.forms) do
    local pad = FAR * self.widest + reach + self.moved + (form.mover and form.mover.shift or 0)
    if overlaps(form.box, left - pad, top - pad, right + pad, bottom + pad) then return false end
  end
  return true
end

function Contact.new(play)
  local self = { play = play, nodes = 0, moved = 0, forms = {}, pushed = {} }
  self.gaps, self.nearest, self.inside, self.leave, self.had_leave = {}, {}, {}, {}, {}
  return setmetatable(self, Contact)
end

return Contact
