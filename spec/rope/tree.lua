-- What a rope is made of, kept from the calls that were made and never asked of the rope.
--
-- For each node: its `parents` entry, the node that its link starts at, or false; that link's
-- `lengths` entry; its `masses` entry; and its `radii` entry, if it has an `end_radius`.
local Tree = {}
Tree.__index = Tree

---Finds the `pieces`, which are lists of nodes, and the one that each node is in.
function Tree:survey()
  self.pieces, self.piece_of = {}, {}
  for node, parent in ipairs(self.parents) do
    local piece = parent and self.piece_of[parent] or {}
    if not parent then self.pieces[#self.pieces + 1] = piece end
    piece[#piece + 1], self.piece_of[node] = node, piece
  end
end

function Tree:attach(parent, options)
  local first, last = #self.parents + 1, #self.parents + options.links
  for node = first, last do
    self.parents[node] = node == first and parent or node - 1
    self.lengths[node], self.masses[node] = options.length / options.links, options.mass or 1
  end
  self.masses[last], self.radii[last] = options.end_mass or self.masses[last], options.end_radius
  self:survey()
end

function Tree:cut(link)
  self.parents[link + 1], self.is_cut = false, true
  self:survey()
end

---The length of rope between two nodes, or nil if they are not joined.
function Tree:between(a, b)
  if self.piece_of[a] ~= self.piece_of[b] then return nil end
  local sum = 0
  while a ~= b do
    a, b = math.min(a, b), math.max(a, b)
    sum, b = sum + self.lengths[b], self.parents[b]
  end
  return sum
end

---For each node, how many links it is from the nearest of those that are marked.
function Tree:steps_from(marked)
  local parents, steps = self.parents, {}
  for node = 1, #parents do
    steps[node] = marked[node] and 0 or math.huge
  end
  for node = #parents, 1, -1 do
    local parent = parents[node]
    if parent then steps[parent] = math.min(steps[parent], steps[node] + 1) end
  end
  for node, parent in ipairs(parents) do
    if parent then steps[node] = math.min(steps[node], steps[parent] + 1) end
  end
  return steps
end

function Tree.new(options)
  local self = { parents = { false }, masses = { 1 }, radii = {} }
  self.lengths = { options.length / options.links }
  setmetatable(self, Tree):attach(1, options)
  return self
end

return Tree
