-- Steps a play, and checks on every frame what must hold of any rope.
local Contact = require "spec.rope.contact"
local geometry = require "spec.rope.geometry"

local min, max, length = math.min, math.max, geometry.length

local CATCH_UP = 1.5 -- seconds in which smoothing catches up with a pin
local SNAG_STRETCH, SNAG_SECONDS = 0.1, 0.25
local LINGER = 0.5 -- seconds for which a push that the frames no longer show may go on

local Watch = {}
Watch.__index = Watch

local NO_WIND = { 0, 0 }

---A piece's energy as a height, the speed of its fastest node, and the velocity of its centre.
---@param piece? integer[] the first, unless given
function Watch.energy(play, piece)
  local gravity, wind = play.scene.options.gravity, play.scene.options.wind or NO_WIND
  local sum, total, fastest, px, py = 0, 0, 0, 0, 0
  piece = piece or play.tree.pieces[1]
  for k = 1, #piece do
    local i = piece[k]
    local vx, vy = play:velocity(i)
    local squared, mass = vx * vx + vy * vy, play.pins[i] and 0 or play.tree.masses[i]
    local blown = wind[1] * play.xs[i] + wind[2] * play.ys[i]
    sum, total = sum + mass * ((squared / 2 - blown) / gravity - play.ys[i]), total + mass
    fastest, px, py = max(fastest, squared), px + mass * vx, py + mass * vy
  end
  total = max(total, 1e-300)
  return sum / total, math.sqrt(fastest), px / total, py / total
end

---What `energy` says of each piece, and the speed of the fastest node of all.
function Watch:survey()
  local states, fastest = {}, 0
  for i, piece in ipairs(self.play.tree.pieces) do
    local height, speed, vx, vy = Watch.energy(self.play, piece)
    states[i], fastest = { height = height, speed = speed, vx = vx, vy = vy }, max(fastest, speed)
  end
  return states, fastest
end

---The most that a link is too long, and the most that one is off, as shares.
function Watch:stretch()
  local xs, ys, tree, shortest, longest = self.play.xs, self.play.ys, self.play.tree, 1, 1
  for i = 2, self.play.nodes do
    local parent = tree.parents[i]
    if parent then
      local size = length(xs[i] - xs[parent], ys[i] - ys[parent]) / tree.lengths[i]
      shortest, longest = min(shortest, size), max(longest, size)
    end
  end
  return longest - 1, max(longest - 1, 1 - shortest)
end

---Whether two pins are about as far apart as the rope between them is long.
function Watch:is_taut()
  local play = self.play
  for a in pairs(play.pins) do
    for b in pairs(play.pins) do
      local apart = length(play.xs[b] - play.xs[a], play.ys[b] - play.ys[a])
      if b > a and apart > 0.99 * (play.tree:between(a, b) or math.huge) then return true end
    end
  end
  return false
end

function Watch:check_pins()
  for node, pin in pairs(self.play.pins) do
    local x, y = self.play.rope:node(node)
    self.measure("sent", math.abs(x - pin.x) + math.abs(y - pin.y))
  end
end

---Links are forced by pins that are too far apart, by being eased out of a shape, by a pin that
---pulls them against the level, and by a moving shape. What forced them may hold them so for as
---long as they touch it.
function Watch:check_links(off, pins_move)
  local play, time = self.play, self.play.time
  if self.contact.near then self.near_at = time end
  local near = time <= self.near_at + LINGER
  local pulled = (pins_move and near or next(self.contact.pushed)) and not play.scene.calm
  if pulled or self:is_taut() or time <= self.eased_at + LINGER then self.forced_at = time end
  self.strained = off > 1e-4 and (time <= self.forced_at + LINGER or self.strained and near)
  if time > self.forced_at and not self.strained then self.measure("length", off) end

  if near then self.measure(self.strained and "slips" or "holds", self.snagged) end
end

---A rope slips until it is free, which it is not while it is strained.
function Watch:follow_snag(excess)
  local play = self.play
  local was_snagged = self.snagged
  self.snagged = excess > SNAG_STRETCH and was_snagged + play.dt or 0
  -- The snag may have begun just after the last frame that did not show it, and ended in this one.
  local due = was_snagged > 0 and was_snagged + play.dt >= SNAG_SECONDS - 1e-6
  self.slipping = self.strained and (due or self.slipping)
  if self.slipping then self.slipped_at = play.time end
end

function Watch:check_level(reach, pins_move)
  local play, contact = self.play, self.contact
  local slipping = play.time <= self.slipped_at + LINGER
  contact:update(reach, slipping)
  self.measure("into", contact.depth)
  if not (slipping or contact.crushed or contact.excused or contact.was_excused) then
    local solids, ledges = contact:passed_through(reach)
    self.measure("through", solids)
    if self.has_ledges then self.measure("ledge", ledges) end
  end
  if contact.easing or contact.crushed then self.eased_at = play.time end
  local driven = pins_move or next(contact.pushed)
  self.embedded = contact.embedded and not driven and self.embedded + play.dt or 0
  if contact.easing then self.measure("eased", self.embedded) end
end

---A rope that rests goes on resting while shapes move beyond its reach.
function Watch:check_sleep(was_resting)
  local play = self.play
  self.resting = play.rope:resting()
  if was_resting and not self.contact.stirred and play.moved_at < play.time then
    self.measure("sleeps", self.resting and self.contact.moved == 0 and 0 or 1)
  end
end

---The centre of a piece that was cut off, and touches nothing, flies as a point mass does.
function Watch:check_momentum(states)
  local play, options = self.play, self.play.scene.options
  local drag, wind, dt = options.drag or 0.5, options.wind or NO_WIND, play.dt
  local kept = math.exp(-drag * dt)
  local gain = drag > 0 and (1 - kept) / drag or dt
  self.measure("cut", play.jolt)
  for i, piece in ipairs(play.tree.pieces) do
    local old, new, loose = self.states[i], states[i], true
    for pin in pairs(play.pins) do
      loose = loose and play.tree.piece_of[pin] ~= piece
    end
    local reach = 1.5 * (max(old.speed, new.speed) + options.gravity * dt) * dt
    local clamped = i == 1 and options.bend
    if loose and not clamped and self.contact:is_in_the_open(piece, reach) then
      local vx, vy =
        kept * old.vx + gain * wind[1], kept * old.vy + gain * (wind[2] + options.gravity)
      self.measure("momentum", length(new.vx - vx, new.vy - vy) / (options.gravity * dt))
    end
  end
end

function Watch:check_energy(states, pins_move)
  local play, options = self.play, self.play.scene.options
  -- The API shows neither the energy of a bend nor that of a stretch.
  local hidden = options.bend or self.strained or self.was_strained
  self.was_strained = self.strained
  local fed = hidden or pins_move or play.time <= self.eased_at + LINGER
  for i, piece in ipairs(play.tree.pieces) do
    local height, lowest = states[i].height, self.states[i].lowest or self.states[i].height
    if not (fed or self.contact.pushed[piece]) then
      self.measure("energy", (height - lowest) / options.length)
      states[i].lowest = min(lowest, height)
    end
  end
end

---@return boolean finite
function Watch:check(jumped)
  local play, sum = self.play, 0
  local states, speed = self:survey()
  for _, state in ipairs(states) do
    sum = sum + state.height
  end
  for i = 1, play.nodes do
    sum = sum + play.xs[i]
  end
  self.measure("finite", sum - sum == 0 and 0 or 1)
  if sum - sum ~= 0 then return false end

  local pins_move = play.time - play.dt < play.moved_at + CATCH_UP
  local fastest = max(speed, self.speed) + play.scene.options.gravity * play.dt
  self.speed = speed
  local excess, off = self:stretch()
  self:check_pins()
  self:follow_snag(excess)
  if play.terrain then
    self:check_level(jumped and math.huge or 1.5 * fastest * play.dt, pins_move)
  end
  self:check_links(off, pins_move)
  self:check_energy(states, pins_move)
  if play.tree.is_cut and not jumped then self:check_momentum(states) end
  if next(play.mover_of) then self:check_sleep(self.resting and not jumped) end
  self.states = states
  return true
end

---Takes note of the calls and edits since the last frame.
function Watch:catch_up()
  local play = self.play
  play:prepare()
  if play.calls ~= self.calls then
    self.calls, self.resting = play.calls, false
    self.states, self.speed = self:survey()
  end
  if play.edits ~= self.contact.edits or play.nodes ~= self.contact.nodes then
    if self.contact:take_level() then self.eased_at = play.time end
    self.resting = false
  end
end

---@return boolean finite
function Watch:step()
  self:catch_up()
  self.play:step()
  if self.on_frame then self.on_frame(self.play) end
  return self:check()
end

---@return boolean finite
function Watch:settle()
  local play = self.play
  self:catch_up()
  play.rope:settle()
  play:look()
  if self.on_frame then self.on_frame(play) end
  -- Whatever was under way may have gone on unseen.
  if self.strained then self.slipped_at = play.time end
  return self:check(true)
end

---@param measure fun(check: string, figure: number)
---@param on_frame? fun(play: table)
function Watch.new(play, measure, on_frame)
  local self = { play = play, measure = measure, on_frame = on_frame, contact = Contact.new(play) }
  self.near_at, self.eased_at = -math.huge, -math.huge
  self.forced_at, self.slipped_at = -math.huge, -math.huge
  self.snagged, self.embedded, self.strained = 0, 0, false
  for _, shape in ipairs(play.shapes) do
    self.has_ledges = self.has_ledges or shape.one_way
  end
  return setmetatable(self, Watch)
end

return Watch
