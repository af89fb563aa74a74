-- Steps a play, and checks on every frame what must hold of any rope.
local Contact = require "spec.rope.contact"
local geometry = require "spec.rope.geometry"

local min, max, length = math.min, math.max, geometry.length

local CATCH_UP = 1.5 -- seconds in which smoothing catches up with a pin
local SNAG_STRETCH, SNAG_SECONDS = 0.1, 0.25
local LINGER = 0.5 -- seconds for which a push that the frames no longer show may go on

local Watch = {}
Watch.__index = Watch

---The rope's energy as a height, and the speed of its fastest node.
function Watch.energy(play)
  local gravity, sum, total, fastest = play.scene.options.gravity, 0, 0, 0
  for i = 1, play.nodes do
    local vx, vy = play:velocity(i)
    local squared, mass = vx * vx + vy * vy, play.pins[i] and 0 or play:mass(i)
    sum, total = sum + mass * (squared / (2 * gravity) - play.ys[i]), total + mass
    fastest = max(fastest, squared)
  end
  return sum / total, math.sqrt(fastest)
end

---The most that a link is too long, and the most that one is off, as shares.
function Watch:stretch()
  local xs, ys, shortest, longest = self.play.xs, self.play.ys, math.huge, 0
  for i = 1, self.play.nodes - 1 do
    local size = length(xs[i + 1] - xs[i], ys[i + 1] - ys[i]) / self.contact.link
    shortest, longest = min(shortest, size), max(longest, size)
  end
  return longest - 1, max(longest - 1, 1 - shortest)
end

---Whether two pins are about as far apart as the rope between them is long.
function Watch:is_taut()
  local play = self.play
  for a in pairs(play.pins) do
    for b in pairs(play.pins) do
      local apart = length(play.xs[b] - play.xs[a], play.ys[b] - play.ys[a])
      if b > a and apart > 0.99 * (b - a) * self.contact.link then return true end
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

---Links are forced by pins that are too far apart, by being eased out of a shape, and by a pin that
---pulls them against the level. What forced them may hold them so for as long as they touch it.
function Watch:check_links(off, pins_move)
  local play, time = self.play, self.play.time
  if self.contact.near then self.near_at = time end
  local near = time <= self.near_at + LINGER
  local pulled = pins_move and near and not play.scene.calm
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
  if not (slipping or contact.excused or contact.was_excused) then
    self.measure("through", contact:passed_through(reach))
  end
  if contact.easing then self.eased_at = play.time end
  self.embedded = contact.embedded and not pins_move and self.embedded + play.dt or 0
  if contact.easing then self.measure("eased", self.embedded) end
end

function Watch:check_energy(height, pins_move)
  local play, options = self.play, self.play.scene.options
  -- The API shows neither the energy of a bend nor that of a stretch.
  local hidden = options.bend or self.strained or self.was_strained
  self.was_strained = self.strained
  if hidden or pins_move or play.time <= self.eased_at + LINGER then
    self.lowest = height
  else
    self.measure("energy", (height - self.lowest) / options.length)
    self.lowest = min(self.lowest, height)
  end
end

---@return boolean finite
function Watch:check(jumped)
  local play = self.play
  local height, speed = Watch.energy(play)
  local sum = height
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
  self:check_energy(height, pins_move)
  return true
end

---Takes note of the calls and edits since the last frame.
function Watch:catch_up()
  local play = self.play
  play:prepare()
  if play.calls ~= self.calls then
    self.calls, self.lowest, self.speed = play.calls, Watch.energy(play)
  end
  if play.edits ~= self.contact.edits and self.contact:take_level() then
    self.eased_at = play.time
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
  return setmetatable(self, Watch)
end

return Watch
