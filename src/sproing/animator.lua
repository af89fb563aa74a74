-- sproing.animator: checks what scripts ask for, and runs their handlers and callbacks at the
-- moments when the schedule can take any call.
local folder = (...):match "(.*)%."
local core = require(folder .. ".core")
local Request = require(folder .. ".request")
local Schedule = require(folder .. ".schedule")

local getmetatable, next, pcall, rawget, type = getmetatable, core.next, pcall, rawget, type
local is_number, mismatch, WORDS = Request.is_number, Request.mismatch, Request.NUMBER_WORDS

local HAS_FIELDS = { table = true, userdata = true, cdata = true }

---@class sproing.AnimatorState: sproing.Animator
---@field schedule sproing.Schedule
---@field batch any
---@field editing boolean the schedule is half changed; only a finaliser can see that
---@field stepping boolean
---@field queue { [integer]: sproing.Watch, first: integer, last: integer } callbacks that are due
---@field request? sproing.Request absent while a call has it
---@field own_setting number[] that of a call without options
---@field call_setting any[] scratch space
local Animator = { __name = "sproing.animator" }
Animator.__index = Animator

---@param self sproing.AnimatorState
---@param object any
---@return string? problem
local function check_call(self, object)
  if getmetatable(self) ~= Animator then
    return mismatch("self", "a sproing.animator (call it with ':')", self)
  end
  if self.editing then
    return "a finaliser cannot use an animator that is in the middle of a call"
  end
  if not HAS_FIELDS[type(object)] then return mismatch("object", "a table", object) end
end

---Runs a change of the schedule, during which only a finaliser could get in.
---@param self sproing.AnimatorState
---@param action any
---@param a any
---@param b any
---@param c any
local function edit(self, action, a, b, c)
  self.editing = true
  local done, result = pcall(action, self.schedule, a, b, c)
  self.editing = false
  if not done then error(result, 0) end
  return result
end

---@param schedule sproing.Schedule
---@param request sproing.Request
---@param object any
---@param i integer the field to go on from; by tail calls, as they were read
local function carry_out(schedule, request, object, i)
  local change, on_rest = request.change, request.on_rest
  if i <= request.count then
    change.object, change.key, change.amount = object, request.keys[i], request.amounts[i]
    change.velocity = request.velocities[i] or nil
    schedule:apply(change, request.seen[i], on_rest ~= nil)
    return carry_out(schedule, request, object, i + 1)
  end
  if on_rest then schedule:watch(object, on_rest, request.keys, request.count) end
  change.object, request.on_rest, request.flicks = nil, nil, nil
end

---@param self sproing.AnimatorState
---@param verb "to"|"kick"
---@param object any
---@param fields table<any, number>
---@param options? sproing.AnimateOptions
---@return string? problem
local function animate(self, verb, object, fields, options)
  local problem = check_call(self, object)
  if problem then return problem end
  local request = self.request or Request.new()
  self.request = nil
  problem = request:read(self.batch, verb, object, fields, options)
  if problem then return problem end
  edit(self, carry_out, request, object, 1)
  self.request = request
end

---Whether each field after `previous` moves or stands on its target, with no handler or delay.
---@param subject sproing.Subject
---@param object any
---@param fields table<any, number>
---@param previous any
local function is_routine(subject, object, fields, previous)
  local key, amount = next(fields, previous)
  if key == nil then return true end
  local seen = rawget(object, key)
  if subject.waits[key] or not (is_number(amount) and is_number(seen)) then return false end
  if not subject.slots[key] and (seen ~= amount or subject.watches[1]) then return false end
  return is_routine(subject, object, fields, key)
end

---@param self sproing.AnimatorState
---@param subject sproing.Subject
---@param object any
---@param fields table<any, number>
---@param setting number[]
---@param previous any
local function redirect(self, subject, object, fields, setting, previous)
  local key, amount = next(fields, previous)
  if key == nil then return true end
  local slot = subject.slots[key]
  -- stylua: ignore
  local changed = slot and self.batch:to(slot, object[key], amount, nil, 0,
    setting[1], setting[2], setting[3], setting[4], setting[5], 0)
  if changed and subject.watches[1] then edit(self, Schedule.cancel_watches, object, key) end
  return redirect(self, subject, object, fields, setting, key)
end

local IDLE = { slots = {}, waits = {}, watches = {}, busy = 0 }

---The short way for the `to` that a game makes on every frame, which needs no bookkeeping.
---@param self sproing.AnimatorState
---@param object any
---@param fields table<any, number>
---@param options? sproing.AnimateOptions
---@return boolean done false leaves the call, unchanged, to the long way
local function steer(self, object, fields, options)
  if getmetatable(self) ~= Animator or self.stepping or self.editing then return false end
  if type(object) ~= "table" or type(fields) ~= "table" then return false end
  local subject, setting = self.schedule.subjects[object] or IDLE, self.own_setting
  if not is_routine(subject, object, fields, nil) then return false end
  if options ~= nil then
    if type(options) ~= "table" or getmetatable(options) or options.delay then return false end
    if options.on_rest ~= nil or options.velocity ~= nil then return false end
    local read
    setting = self.call_setting
    read, setting[1], setting[2], setting[3], setting[4], setting[5] =
      pcall(self.batch.setting, self.batch, options)
    if not read then return false end
  end
  return redirect(self, subject, object, fields, setting, nil)
end

---@param object any
---@param fields table<any, number>
---@param options? sproing.AnimateOptions
function Animator:to(object, fields, options)
  if steer(self, object, fields, options) then return self end
  local problem = animate(self, "to", object, fields, options)
  if problem then error("animator:to: " .. problem, 2) end
  return self
end

---@param object any
---@param fields table<any, number>
---@param options? sproing.AnimateOptions
function Animator:kick(object, fields, options)
  local problem = animate(self, "kick", object, fields, options)
  if problem then error("animator:kick: " .. problem, 2) end
  return self
end

---@param object any
---@param key any
function Animator:stop(object, key)
  local problem = check_call(self, object)
  if problem then error("animator:stop: " .. problem, 2) end
  edit(self, key == nil and Schedule.stop_all or Schedule.stop, object, key)
  return self
end

---@param schedule sproing.Schedule
local function stop_everything(schedule)
  for object in next, schedule.subjects do
    schedule:stop_all(object)
  end
end

function Animator:clear()
  local problem = check_call(self, Animator)
  if problem then error("animator:clear: " .. problem, 2) end
  edit(self, stop_everything)
  return self
end

---@param object any
---@param key any
function Animator:moving(object, key)
  local problem = check_call(self, object)
  if problem then error("animator:moving: " .. problem, 2) end
  return self.schedule:moving(object, key)
end

---@param object any
---@param key any
function Animator:velocity(object, key)
  local problem = check_call(self, object) or key == nil and mismatch("field", "a key", key)
  if problem then error("animator:velocity: " .. problem, 2) end
  local slot = self.schedule:slot_of(object, key)
  return slot and self.batch:velocity(slot) or 0
end

---@param schedule sproing.Schedule
---@param wait sproing.Change
---@param seen number|false false if the field can no longer be animated
local function end_wait(schedule, wait, seen)
  local object, key = wait.object, wait.key
  if not seen then return schedule:stop(object, key) end
  schedule:start(wait, seen, wait.delay)
  schedule:withdraw(wait)
end

---Starts the changes whose delay ends within this step, from what their fields hold now.
---@param self sproing.AnimatorState
---@param dt number
---@return any? failure the first error, in a list
local function start_due(self, dt)
  local due, failure = edit(self, Schedule.take_due, dt), nil
  for i = 1, due and #due or 0 do
    local wait = due[i]
    local read, seen = true, nil
    if wait.object ~= nil then
      read, seen = pcall(core.get_field, wait.object, wait.key)
    end
    -- Checked again, since an __index handler may have stopped it.
    if wait.object ~= nil then
      local usable = read and is_number(seen)
      if not usable and not failure then
        failure = {
          read and "animator:step: the object's field " .. mismatch(wait.key, WORDS, seen) or seen,
        }
      end
      edit(self, end_wait, wait, usable and seen)
    end
  end
  return failure
end

---@param a any
---@param b any
local function older(a, b) return a.serial < b.serial end

---@param schedule sproing.Schedule
---@param queue table
local function queue_ready(schedule, queue)
  local ready = schedule.ready
  if #ready > 1 then table.sort(ready, older) end
  for i = 1, #ready do
    queue.last = queue.last + 1
    queue[queue.last], ready[i] = ready[i], nil
  end
end

---@param self sproing.AnimatorState
---@param dt number
---@return any? failure the first error of a handler, in a list
local function advance(self, dt)
  local schedule, tracks = self.schedule, self.schedule.tracks
  local failure = schedule.waits[1] and start_due(self, dt)
  local moving = self.batch:step(dt)
  local failed_write = tracks:write()
  if moving < tracks.count or schedule.busy < tracks.count then edit(self, Schedule.retire) end
  if schedule.ready[1] then edit(self, queue_ready, self.queue) end
  return failure or failed_write
end

-- Each leaves the queue before it runs, so an error or a yield leaves the others for the next step.
---@param self sproing.AnimatorState
local function run_callbacks(self)
  local queue = self.queue
  local last = queue.last
  while queue.first <= last do
    local watch = queue[queue.first]
    queue[queue.first], queue.first = nil, queue.first + 1
    local callback, object = watch.callback, watch.object
    self.schedule:recycle(watch)
    callback(object)
  end
end

---@param dt number
function Animator:step(dt)
  local problem = check_call(self, Animator)
    or not (is_number(dt) and dt >= 0) and mismatch("dt", "a number from 0 to 1e15", dt)
    or self.stepping and "an __index or __newindex handler cannot step its animator"
  if problem then error("animator:step: " .. problem, 2) end
  self.stepping = true
  local finished, failure = pcall(advance, self, dt)
  self.stepping = false
  if not finished then error(failure, 0) end
  if failure then
    local message = failure[1]
    if type(message) == "string" and message:find "attempt to yield across" then
      error("animator:step: an __index or __newindex handler cannot yield", 2)
    end
    error(message, 0)
  end
  if self.queue[self.queue.first] then run_callbacks(self) end
  return self.schedule.busy
end

function Animator:__tostring() return ("sproing.animator: %d moving"):format(self.schedule.busy) end

---@param tuning? sproing.Tuning
---@return sproing.Animator
return function(tuning)
  local made, batch = pcall(core.animator, 0, tuning)
  if not made then error(batch, 2) end
  return setmetatable({
    schedule = Schedule.new(batch),
    batch = batch,
    own_setting = { batch:setting() },
    call_setting = {},
    editing = false,
    stepping = false,
    queue = { first = 1, last = 0 },
  }, Animator)
end
