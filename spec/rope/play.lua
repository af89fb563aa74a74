-- Plays a scene through the public API. It alone knows the game's units: to the rest, all is in
-- pixels with y down.
local Mover = require "spec.rope.mover"
local Tree = require "spec.rope.tree"
local level = require "spec.rope.level"
local sproing = require "sproing"
local support = require "spec.support"

local Play = {}
Play.__index = Play

function Play:to_game(x, y) return (x + self.scene.origin) * self.unit, y * self.unit_y end

---The corner of a box or the centre of a circle, in the game, when it is shifted by (x, y).
function Play:place_of(piece, x, y)
  local upended = piece.kind == "box" and self.scene.flip
  return self:to_game(piece[1] + x, piece[2] + (upended and piece[4] or 0) + y)
end

local function has_points(piece) return piece.kind == "line" or piece.kind == "polygon" end

function Play:add_piece(terrain, piece, material, moves)
  if piece.kind == "box" and self.scene.polygons and not moves then
    piece = level.plank(piece[1] + piece[3] / 2, piece[2] + piece[4] / 2, piece[3], piece[4])
  end
  if has_points(piece) then
    local points, origin = {}, moves and self.scene.origin or 0
    for i = 1, #piece, 2 do
      points[i], points[i + 1] = self:to_game(piece[i] - origin, piece[i + 1])
    end
    return terrain[piece.kind](terrain, points, material)
  end
  local x, y = self:place_of(piece, 0, 0)
  if piece.kind == "circle" then return terrain:circle(x, y, piece[3] * self.unit, material) end
  return terrain:box(x, y, piece[3] * self.unit, piece[4] * self.unit, material)
end

---@return integer[] ids of its pieces
---@return table[] pieces
function Play:build(terrain, shape, slide_friction, moves)
  local ids, pieces = {}, level.pieces(shape, self.scene.build, self.scene.tile)
  local material = { slide_friction = slide_friction or shape.slide_friction }
  material.one_way = shape.one_way
  for i, piece in ipairs(pieces) do
    ids[i] = self:add_piece(terrain, piece, material, moves)
  end
  return ids, pieces
end

---Sends a moving shape's pieces to where it now is, by "move" or "teleport".
function Play:place(mover, method)
  local terrain, angle = self.terrain, self.scene.flip and -mover.angle or mover.angle
  for i, id in ipairs(self.ids[mover.shape]) do
    local piece, x, y = mover.pieces[i], self:to_game(mover.x, mover.y)
    if not has_points(piece) then
      x, y = self:place_of(piece, mover.x, mover.y)
    end
    terrain[method](terrain, id, x, y, angle)
  end
end

function Play:add_mover(plan)
  local mover = Mover.new(plan)
  self.shapes[#self.shapes + 1], self.mover_of[mover.shape] = mover.shape, mover
  self.ids[mover.shape], mover.pieces = self:build(self.terrain, plan.shape, nil, true)
  self:place(mover, "teleport")
  self.edits = self.edits + 1
end

function Play:add(shape)
  self.shapes[#self.shapes + 1] = shape
  self.ids[shape] = self:build(self.terrain, shape)
  self.edits = self.edits + 1
end

function Play:remove(shape)
  for _, id in ipairs(self.ids[shape]) do
    self.terrain:remove(id)
  end
  for i = #self.shapes, 1, -1 do
    if self.shapes[i] == shape then table.remove(self.shapes, i) end
  end
  self.mover_of[shape], self.edits = nil, self.edits + 1
end

---Gives every shape this friction, and leaves its surface as it is.
function Play:resurface(slide_friction)
  local terrain = sproing.terrain()
  for _, shape in ipairs(self.shapes) do
    self.ids[shape] = self:build(terrain, shape, slide_friction)
  end
  self.terrain:copy_from(terrain)
  self.mover_of = {}
end

---Sends a pin to a place in the game's coordinates.
function Play:send(node, x, y)
  local pin = self.pins[node] or {}
  if pin.x and (pin.x ~= x or pin.y ~= y) then self.pin_moves = true end
  pin.x, pin.y, self.pins[node] = x, y, pin
  self.rope:pin(node, x, y)
end

function Play:impulse(first, last, vx, vy)
  for node = first, last do
    self.rope:impulse(node, vx * self.unit, vy * self.unit_y)
  end
  self.calls = self.calls + 1
end

---The options of the rope or of a strand, in the game's terms.
function Play:converted(given)
  local options, scene = support.merge(given), self.scene
  for _, name in ipairs { "length", "gravity", "radius", "end_radius" } do
    options[name] = options[name] and options[name] * scene.unit
  end
  options.to = options.to and { self:to_game(options.to[1], options.to[2]) }
  options.wind = options.wind and { options.wind[1] * self.unit, options.wind[2] * self.unit_y }
  if scene.flip then options.angle = options.angle and -options.angle end
  return options
end

function Play:attach(strand)
  local options = support.merge(strand)
  options.angle = strand.turn and (self.scene.options.angle or 0) + strand.turn
  options.node, options.turn, options.pinned = nil, nil, nil
  local first, last = self.rope:attach(strand.node, self:converted(options))
  self.tree:attach(strand.node, strand)
  assert(first == self.nodes + 1 and last == #self.tree.parents, "misnumbered nodes")
  for node = first, last do
    local x, y = self.rope:node(node)
    self.xs[node], self.ys[node] = x / self.unit - self.scene.origin, y / self.unit_y
    self.old_xs[node], self.old_ys[node] = self.xs[node], self.ys[node]
  end
  if strand.pinned then self:send(last, self.rope:node(last)) end
  self.nodes, self.calls = last, self.calls + 1
end

---`jolt` is then the most that a cut has changed a node's velocity.
function Play:cut(link)
  local before = {}
  for node = 1, self.nodes do
    before[node] = { self:velocity(node) }
  end
  self.rope:cut(link)
  self.tree:cut(link)
  for node, old in ipairs(before) do
    local vx, vy = self:velocity(node)
    self.jolt = math.max(self.jolt or 0, math.abs(vx - old[1]) + math.abs(vy - old[2]))
  end
  self.calls = self.calls + 1
end

local EVENTS =
  { attach = Play.attach, cut = Play.cut, impulse = Play.impulse, remove = Play.remove }

function EVENTS.pin(play, node)
  local x, y = play.rope:node(node)
  play:send(node, x, y)
  play.calls = play.calls + 1
end

function EVENTS.unpin(play, node)
  play.rope:unpin(node)
  play.pins[node], play.released[node], play.calls = nil, true, play.calls + 1
end

function EVENTS.add(play, shape, node, dx, dy)
  local x, y = play.xs[node] + dx, play.ys[node] + dy
  play:add(support.merge(shape, { shape[1] + x, shape[2] + y }))
end

function EVENTS.wind(play, ax, ay) play.rope:set_wind(ax * play.unit, ay * play.unit_y) end

local function place_on(track, time)
  if track.tick then time = math.floor(time * track.tick + 1e-9) / track.tick end
  time = math.max(0, time - (track.delay or 0))
  local x, y = track.from[1], track.from[2]
  local shake = track.shake
    and track.shake.size * math.sin(2 * math.pi * track.shake.hertz * time) * math.min(time, 1)
  for _, leg in ipairs(track.legs) do
    local share = math.max(0, math.min(1, time / leg[1]))
    if track.eased then share = share * share * (3 - 2 * share) end
    x, y, time = x + share * (leg[2] - x), y + share * (leg[3] - y), time - leg[1]
  end
  x = x + (shake or 0)
  if track.whole_pixels then return math.floor(x + 0.5), math.floor(y + 0.5) end
  return x, y
end

---Brings `xs` and `ys` up to date, and keeps what they were in `old_xs` and `old_ys`.
function Play:look()
  local points, xs, ys = self.rope:points(self.points), self.old_xs, self.old_ys
  local origin, unit, unit_y = self.scene.origin, self.unit, self.unit_y
  for i = 1, self.nodes do
    xs[i], ys[i] = points[2 * i - 1] / unit - origin, points[2 * i] / unit_y
  end
  self.xs, self.ys, self.old_xs, self.old_ys = xs, ys, self.xs, self.ys
end

function Play:velocity(node)
  local vx, vy = self.rope:velocity(node)
  return vx / self.unit, vy / self.unit_y
end

---Makes the calls that are due before the next frame.
function Play:prepare()
  local events = self.scene.events
  while events[self.next_event] and events[self.next_event][1] <= self.time + 1e-6 do
    local event = events[self.next_event]
    EVENTS[event[2]](self, support.unpack(event, 3))
    self.next_event = self.next_event + 1
  end
end

---Steps by `dt`, with no move of the pins but those already sent.
function Play:advance(dt)
  self.rope:step(dt)
  self.dt, self.time, self.frame = dt, self.time + dt, self.frame + 1
  if self.pin_moves then self.moved_at = self.time end
  self.pin_moves = false
  self:look()
end

function Play:step()
  local scene = self.scene
  local dt = (scene.jitter and self.random(0.8, 1.2) or 1) / scene.hertz
  self:prepare()
  for _, track in ipairs(scene.tracks) do
    if not self.released[track.node] then
      self:send(track.node, self:to_game(place_on(track, self.time + dt)))
    end
  end
  for _, shape in ipairs(self.shapes) do
    local mover = self.mover_of[shape]
    if mover then
      local x, y = place_on(mover.plan, self.time + dt)
      mover:go(x, y, mover:angle_at(self.time + dt))
      self:place(mover, "move")
    end
  end
  if next(self.mover_of) then self.terrain:step(dt) end
  self:advance(dt)
end

function Play:is_over() return self.time >= self.scene.seconds - 1e-6 end

function Play.new(scene)
  local self = setmetatable({ scene = scene, nodes = scene.options.links + 1 }, Play)
  self.unit, self.unit_y = scene.unit, scene.flip and -scene.unit or scene.unit
  self.time, self.dt, self.frame, self.random = 0, 0, 0, support.random(scene.number)
  self.next_event, self.calls, self.edits, self.moved_at = 1, 0, 0, -math.huge
  self.shapes, self.ids, self.released, self.mover_of = {}, {}, {}, {}
  self.points, self.xs, self.ys, self.old_xs, self.old_ys = {}, {}, {}, {}, {}
  self.terrain = (scene.shapes[1] or scene.movers and scene.movers[1]) and sproing.terrain() or nil
  for _, shape in ipairs(scene.shapes) do
    self:add(shape)
  end
  for _, plan in ipairs(scene.movers or {}) do
    self:add_mover(plan)
  end

  local options = support.merge(self:converted(scene.options), { terrain = self.terrain })
  options.x, options.y = self:to_game(options.x, options.y)
  options.up = scene.flip and "+y" or nil
  self.rope, self.pins = sproing.rope(options), { { x = options.x, y = options.y } }
  self.tree = Tree.new(scene.options)
  for _, strand in ipairs(scene.strands or {}) do
    self:attach(strand)
  end
  if scene.settled then self.rope:settle() end
  self:look()
  self:look()
  return self
end

return Play
