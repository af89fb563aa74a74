-- The animator of docs/animator.md, done the slow and obvious way: it goes from each event to the
-- next, and keeps one list of calls that it searches for everything. It knows flat fields, tweens,
-- and springs that ring or are critically damped, given by `frequency` and `damping_ratio`.
local curves = require "spec.animator.penner"

local Model = {}
Model.__index = Model

local SAME_MOMENT = 5e-10

local function spring_at(motion, t)
  local w, z = 2 * math.pi * motion.options.frequency, motion.options.damping_ratio
  local x, v, decay = motion.x, motion.v, math.exp(-z * w * t)
  local rate = w * math.sqrt(1 - z * z)
  local c, s = math.cos(rate * t), z == 1 and t or math.sin(rate * t) / rate
  return decay * (x * c + (v + z * w * x) * s), decay * (v * c - (w * w * x + z * w * v) * s), w
end

local function rest_time(motion)
  local function moves(t)
    local x, v, w = spring_at(motion, t)
    return x * x + (v / w) ^ 2 >= motion.options.precision ^ 2
  end
  local low, high = 0, moves(0) and 64 or 0
  for _ = 1, 60 do
    local middle = (low + high) / 2
    if moves(middle) then
      low = middle
    else
      high = middle
    end
  end
  return high
end

---@return number value
---@return number velocity
local function motion_at(motion, now)
  local o, t = motion.options, now - motion.start
  if not o.time then
    local x, v = spring_at(motion, t)
    return motion.target + x, v
  end
  if o.time == 0 then return motion.from, 0 end
  local pass = math.min(math.floor((t + SAME_MOMENT) / o.time), (o.loops or 1) - 1)
  local p, sign, ease = t / o.time - pass, 1, curves[o.ease]
  if o.yoyo and pass % 2 == 1 then
    p, sign = 1 - p, -1
  end
  local change = motion.target - motion.from
  return motion.from + change * ease(p),
    sign * change * (ease(p + 1e-6) - ease(p - 1e-6)) / 2e-6 / o.time
end

local SETTING = { "time", "ease", "loops", "yoyo", "frequency", "damping_ratio", "precision" }

local function same_setting(a, b)
  for _, name in ipairs(SETTING) do
    if a[name] ~= b[name] then return false end
  end
  return true
end

local function same_fields(a, b)
  for key in pairs(a) do
    if a[key] ~= b[key] then return false end
  end
  for key in pairs(b) do
    if not a[key] then return false end
  end
  return true
end

function Model.new()
  return setmetatable({ now = 0, serial = 0, calls = {}, motions = {}, notices = {} }, Model)
end

local function filtered(list, wanted)
  local found = {}
  for _, entry in ipairs(list) do
    if wanted(entry) then found[#found + 1] = entry end
  end
  return found
end

---Those on the field. A motion's `calls` are the ones that wait for it.
function Model:motions_on(object, key)
  return filtered(self.motions, function(m) return m.object == object and m.key == key end)
end

function Model:base_of(object, key)
  return filtered(self:motions_on(object, key), function(m) return not m.kick end)[1]
end

function Model:remove(motion)
  self.motions = filtered(self.motions, function(m) return m ~= motion end)
  if not motion.kick then motion.object.base[motion.key] = motion_at(motion, self.now) end
end

function Model:conclude(call, name)
  if call.ended then return end
  call.ended = true
  if call.options[name] then table.insert(self.notices, { call = call, f = call.options[name] }) end
  if name == "on_cancel" and call.parent then self:conclude(call.parent, name) end
  if name == "on_cancel" and call.steps then
    for _, step in ipairs(call.group) do
      step.parent = nil
      if step.period then self:conclude(step, name) end
    end
    call.group = {}
  end
end

---Takes the field from the call, which stops it unless another call shares it.
function Model:drop(call, key)
  call.state[key] = nil
  for _, motion in ipairs(self:motions_on(call.object, key)) do
    motion.calls[call] = nil
    if not next(motion.calls) then self:remove(motion) end
  end
  self:conclude(call, "on_cancel")
end

function Model:halt(call)
  for _, step in ipairs(call.group or {}) do
    self:halt(step)
  end
  for key in pairs(call.state) do
    self:drop(call, key)
  end
  self:conclude(call, "on_cancel")
end

local function is_busy(call)
  for _, state in pairs(call.state) do
    if state ~= "arrived" then return true end
  end
  return not call.fields and not call.ended
end

function Model:replace(call, key, at_once)
  for _, other in ipairs(self.calls) do
    local state = other ~= call
      and other.verb == "to"
      and other.object == call.object
      and other.state[key]
    local repeats = state
      and other.fields[key] == call.fields[key]
      and same_setting(other.options, call.options)
    if state == "waiting" and at_once or state and state ~= "waiting" and not repeats then
      self:drop(other, key)
    end
  end
end

function Model:start_field(call, key, at_once)
  local object, o, amount = call.object, call.options, call.fields[key]
  local motion =
    { object = object, key = key, options = o, start = self.now, calls = { [call] = true } }
  call.state[key] = "running"
  if call.verb == "kick" then
    local z = o.damping_ratio
    local peak = z == 1 and math.exp(-1) or math.exp(-z * math.acos(z) / math.sqrt(1 - z * z))
    motion.kick, motion.target, motion.x, motion.v =
      true, 0, 0, amount * 2 * math.pi * o.frequency / peak
  else
    local old, from, v = self:base_of(object, key), object.base[key], 0
    local repeats = old and old.target == amount and same_setting(old.options, o)
    if old then
      from, v = motion_at(old, self.now)
    end
    if repeats then old.calls[call] = true end
    self:replace(call, key, at_once)
    if repeats then return end
    if not old and from == amount and not (o.time and (o.on_rest or call.parent)) then
      call.state[key] = "arrived"
      return
    end
    motion.from, motion.target, motion.x, motion.v = from, amount, from - amount, v
  end
  motion.finish = self.now + (o.time and o.time * (o.loops or 1) or rest_time(motion))
  table.insert(self.motions, motion)
end

function Model:start(call, at_once)
  call.started, call.due = true, nil
  for key, state in pairs(call.state) do
    if state == "waiting" or at_once then self:start_field(call, key, at_once) end
  end
  if not is_busy(call) then self:conclude(call, "on_rest") end
end

function Model:launch(call)
  self.serial = self.serial + 1
  call.serial, call.state = self.serial, {}
  local earlier =
    filtered(self.calls, function(c) return call.options.tag and c.tag == call.options.tag end)[1]
  table.insert(self.calls, call)
  for key in pairs(call.fields or {}) do
    call.state[key] = "waiting"
  end
  if call.steps then
    self:proceed(call, true)
  else
    call.due = self.now + (call.period or call.options.delay or 0)
    if call.fields and not call.options.delay and not call.deferred then self:start(call, true) end
  end
  call.tag = call.options.tag
  if earlier then
    earlier.tag = nil
    self:halt(earlier)
  end
  self:sweep()
  return self
end

function Model:proceed(sequence, first)
  sequence.group, sequence.due = {}, nil
  repeat
    sequence.at = sequence.at + 1
    local step = sequence.steps[sequence.at]
    local call = { options = {}, period = type(step) == "number" and step or 0, left = 1 }
    call.f = type(step) == "function" and step or nil
    if type(step) == "table" then
      call =
        { verb = "to", object = step[1], fields = step[2], options = step[3], deferred = not first }
    end
    call.parent, sequence.open = sequence, true
    table.insert(sequence.group, call)
    self:launch(call)
    step = sequence.steps[sequence.at + 1]
  until type(step) ~= "table" or not step[3].with
  sequence.open = false
  self:sweep()
end

---Forgets the calls that are over, and wakes the sequences that waited for them.
function Model:sweep()
  for _, call in ipairs(self.calls) do
    local heard = #filtered(self.notices, function(n) return n.call == call end) == 0
    call.over = call.ended and heard and not is_busy(call)
  end
  self.calls = filtered(self.calls, function(c) return not c.over end)
  for _, call in ipairs(self.calls) do
    if
      call.steps
      and not (call.ended or call.due or call.open)
      and #filtered(call.group, function(c) return not c.over end) == 0
    then
      self.serial = self.serial + 1
      call.due, call.serial = self.now, self.serial
    end
  end
end

function Model:is_queued(call)
  for _, other in ipairs(self.calls) do
    for key in pairs(other.verb == "to" and other.object == call.object and call.fields or {}) do
      if other.state[key] == "waiting" then return true end
    end
  end
end

function Model:move(verb, object, fields, options)
  for i = #self.calls, 1, -1 do
    local call = self.calls[i]
    local same = call.verb == verb
      and call.object == object
      and not (call.ended or call.parent)
      and same_fields(call.fields, fields)
      and same_setting(call.options, options)
      and (not options.tag or options.tag == call.tag)
    local same_delay = same and call.options.delay == options.delay
    if verb == "kick" then
      same = same_delay and not call.started and not options.tag
    elseif same and (options.delay or not call.started) then
      same = same_delay and not (call.started and self:is_queued(call))
    end
    if same then
      call.options.on_rest, call.options.on_cancel = options.on_rest, options.on_cancel
      if not options.delay then self:start(call, true) end
      self:sweep()
      return self
    end
  end
  return self:launch { verb = verb, object = object, fields = fields, options = options }
end

function Model:to(...) return self:move("to", ...) end
function Model:kick(...) return self:move("kick", ...) end
function Model:after(period, f, options)
  return self:launch { period = period, f = f, left = 1, options = options }
end

function Model:every(period, f, options)
  local left = options.loops or math.huge
  return self:launch { period = period, f = f, left = left, options = options }
end

function Model:sequence(steps, options)
  return self:launch { steps = steps, at = 0, left = options.loops or 1, options = options }
end

local function has_to_come(sequence, object, key)
  for i = sequence.left > 1 and 1 or sequence.at + 1, #sequence.steps do
    local step = sequence.steps[i]
    if type(step) == "table" and step[1] == object and (not key or step[2][key]) then
      return true
    end
  end
end

function Model:stop(what, key)
  for _, call in ipairs(self.calls) do
    if call.tag == what then self:halt(call) end
    if call.steps and has_to_come(call, what, key) then self:conclude(call, "on_cancel") end
    for own in pairs(call.object == what and call.state or {}) do
      if own == (key or own) then self:drop(call, own) end
    end
  end
  self:sweep()
end

function Model:arrive(motion)
  local o = motion.options
  self:remove(motion)
  if not motion.kick then
    motion.object.base[motion.key] = o.yoyo and (o.loops or 1) % 2 == 0 and motion.from
      or motion.target
  end
  for call in pairs(motion.calls) do
    call.state[motion.key] = "arrived"
    if not is_busy(call) then self:conclude(call, "on_rest") end
  end
end

function Model:fall_due(call)
  if call.fields then return self:start(call, not call.options.delay) end
  if call.steps and call.at < #call.steps then return self:proceed(call) end
  call.left = call.left - 1
  if call.left == 0 then
    self:conclude(call, "on_rest")
  elseif call.steps then
    call.at = 0
    self:proceed(call)
  else
    call.due = call.due + call.period
  end
  self:sweep()
  if call.f then call.f() end
end

---The earliest event up to that time. At one moment motions end first, and the rest is in order.
function Model:next_event(limit)
  local best
  local function offer(time, order, run)
    if time > limit + SAME_MOMENT then return end
    if
      not best
      or time < best.time - SAME_MOMENT
      or time < best.time + SAME_MOMENT and order < best.order
    then
      best = { time = time, order = order, run = run }
    end
  end
  for _, motion in ipairs(self.motions) do
    local first = math.huge
    for call in pairs(motion.calls) do
      first = math.min(first, call.serial)
    end
    offer(motion.finish, -1 / first, function() self:arrive(motion) end)
  end
  for _, call in ipairs(self.calls) do
    if call.due and is_busy(call) then
      offer(call.due, call.serial, function() self:fall_due(call) end)
    end
  end
  for i, notice in ipairs(self.notices) do
    offer(self.now, notice.call.serial + 0.5, function()
      table.remove(self.notices, i)
      self:sweep()
      notice.f(notice.call.object)
    end)
  end
  return best
end

function Model:step(dt)
  local limit = self.now + dt
  for event in function() return self:next_event(limit) end do
    self.now = event.time
    event.run()
    self:sweep()
  end
  self.now = limit
end

---An object of the model is `{ base = { key = number } }`.
function Model:value(object, key)
  local value = self:base_of(object, key) and 0 or object.base[key]
  for _, motion in ipairs(self:motions_on(object, key)) do
    value = value + motion_at(motion, self.now)
  end
  return value
end

return Model
