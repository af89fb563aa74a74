-- Plays a scene through the public API. It alone knows the game's units: to the rest, all is in
-- pixels with y down.
local level = require "spec.rope.level"
local sproing = require "sproing"
local support = require "spec.support"

local Play = {}
Play.__index = Play

function Play:to_game(x, y) return (x + self.scene.origin) * self.unit, y * self.unit_y end

function Play:add_piece(terrain, piece, material)
  if piece.kind == "line" then
    local points = {}
    for i = 1, #piece, 2 do
      points[i], points[i + 1] = self:to_game(piece[i], piece[i + 1])
    end
    return terrain:line(points, material)
  end
  local upended = piece.kind == "box" and self.scene.flip
  local x, y = self:to_game(piece[1], piece[2] + (upended and piece[4] or 0))
  if piece.kind == "circle" then return terrain:circle(x, y, piece[3] * self.unit, material) end
  return terrain:box(x, y, piece[3] * self.unit, piece[4] * self.unit, material)
end

---@return integer[] ids of its pieces
function Play:build(terrain, shape, slide_friction)
  local ids, material = {}, { slide_friction = slide_friction or shape.slide_friction }
  for i, piece in ipairs(level.pieces(shape, self.scene.build, self.scene.tile)) do
    ids[i] = self:add_piece(terrain, piece, material)
  end
  return ids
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
  self.edits = self.edits + 1
end

---Gives every shape this friction, and leaves its surface as it is.
function Play:resurface(slide_friction)
  local terrain = sproing.terrain()
  for _, shape in ipairs(self.shapes) do
    self.ids[shape] = self:build(terrain, shape, slide_friction)
  end
  self.terrain:copy_from(terrain)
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

local EVENTS = { impulse = Play.impulse, remove = Play.remove }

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

function Play:mass(node) return node == self.nodes and self.scene.options.end_mass or 1 end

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
  self:advance(dt)
end

function Play:is_over() return self.time >= self.scene.seconds - 1e-6 end

function Play.new(scene)
  local self = setmetatable({ scene = scene, nodes = scene.options.links + 1 }, Play)
  self.unit, self.unit_y = scene.unit, scene.flip and -scene.unit or scene.unit
  self.time, self.dt, self.frame, self.random = 0, 0, 0, support.random(scene.number)
  self.next_event, self.calls, self.edits, self.moved_at = 1, 0, 0, -math.huge
  self.shapes, self.ids, self.released = {}, {}, {}
  self.points, self.xs, self.ys, self.old_xs, self.old_ys = {}, {}, {}, {}, {}
  self.terrain = #scene.shapes > 0 and sproing.terrain() or nil
  for _, shape in ipairs(scene.shapes) do
    self:add(shape)
  end

  local options = support.merge(scene.options, { terrain = self.terrain })
  options.x, options.y = self:to_game(options.x, options.y)
  for _, name in ipairs { "length", "gravity", "radius" } do
    options[name] = options[name] and options[name] * scene.unit
  end
  if scene.flip then
    options.up, options.angle = "+y", -options.angle
  end
  self.rope, self.pins = sproing.rope(options), { { x = options.x, y = options.y } }
  self:look()
  self:look()
  return self
end

return Play
