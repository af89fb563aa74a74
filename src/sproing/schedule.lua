-- An animator's bookkeeping: which fields move or wait, and which callbacks wait for them.
-- Nothing here runs a script's code, and all arguments have been checked.
local folder = (...):match "(.*)%."
local Tracks = require(folder .. ".tracks")
local next = require(folder .. ".core").next

---What is under way on one object. It exists only while something is.
---@class sproing.Subject
---@field slots table<any, integer> by key
---@field waits table<any, sproing.Change[]> by key
---@field watches sproing.Watch[]
---@field busy integer how many keys have a slot or a wait

---A `to` or a `kick` of one field. Its list part is the setting that the batch gave for the call.
---@class sproing.Change
---@field [integer] number
---@field verb "to"|"kick"
---@field object any nil once it is cancelled
---@field key any
---@field amount number
---@field velocity? number
---@field delay number what is left of it
---@field serial integer

---An `on_rest` and the fields that it waits for.
---@class sproing.Watch
---@field callback any nil while it is spare
---@field object any
---@field keys table<any, true>
---@field serial integer

---@class sproing.Schedule
---@field tracks sproing.Tracks
---@field subjects table<any, sproing.Subject>
---@field busy integer how many fields move or wait
---@field waits sproing.Change[]
---@field ready sproing.Watch[] those that are over, until the step queues them
---@field serial integer
---@field spare_subjects sproing.Subject[] reused, so that short animations make no garbage
---@field spare_watches sproing.Watch[]
---@field rested integer[]
local Schedule = {}
Schedule.__index = Schedule

local SETTING_LENGTH = 6

---@param list any[]
local function pop(list)
  local last = list[#list]
  if last then list[#list] = nil end
  return last
end

---@param batch any
---@return sproing.Schedule
function Schedule.new(batch)
  return setmetatable({
    tracks = Tracks.new(batch),
    subjects = {},
    busy = 0,
    waits = {},
    ready = {},
    serial = 0,
    spare_subjects = {},
    spare_watches = {},
    rested = {},
  }, Schedule)
end

---@param subject sproing.Subject
---@param key any
---@return boolean
local function is_busy(subject, key) return (subject.slots[key] or subject.waits[key]) ~= nil end

---@param object any
---@param key any
---@return boolean
function Schedule:moving(object, key)
  local subject = self.subjects[object]
  return subject ~= nil and (key == nil or is_busy(subject, key))
end

---@param object any
---@param key any
---@return integer?
function Schedule:slot_of(object, key)
  local subject = self.subjects[object]
  return subject and subject.slots[key]
end

---Call it just before the key gets a slot or a wait.
---@param object any
---@param key any
---@return sproing.Subject
function Schedule:engage(object, key)
  local subject = self.subjects[object]
  if not subject then
    subject = pop(self.spare_subjects) or { slots = {}, waits = {}, watches = {}, busy = 0 }
    self.subjects[object] = subject
  end
  if not is_busy(subject, key) then
    subject.busy, self.busy = subject.busy + 1, self.busy + 1
  end
  return subject
end

---@param subject sproing.Subject
---@param watch sproing.Watch
local function is_over(subject, watch)
  for key in next, watch.keys do
    if is_busy(subject, key) then return false end
  end
  return true
end

---Call it just after the key has lost a slot or a wait.
---@param object any
---@param key any
function Schedule:disengage(object, key)
  local subject = self.subjects[object]
  if is_busy(subject, key) then return end
  subject.busy, self.busy = subject.busy - 1, self.busy - 1
  local watches = subject.watches
  for i = #watches, 1, -1 do
    if watches[i].keys[key] and is_over(subject, watches[i]) then
      self.ready[#self.ready + 1] = table.remove(watches, i)
    end
  end
  if subject.busy == 0 then
    self.subjects[object], self.spare_subjects[#self.spare_subjects + 1] = nil, subject
  end
end

---@param object any
---@param callback function
---@param keys any[] the first `count` of them, all busy
---@param count integer
function Schedule:watch(object, callback, keys, count)
  local watch = pop(self.spare_watches) or { keys = {} }
  self.serial = self.serial + 1
  watch.object, watch.callback, watch.serial = object, callback, self.serial
  for i = 1, count do
    watch.keys[keys[i]] = true
  end
  local list = count > 0 and self.subjects[object].watches or self.ready
  list[#list + 1] = watch
end

---@param watch sproing.Watch
function Schedule:recycle(watch)
  for key in next, watch.keys do
    watch.keys[key] = nil
  end
  watch.object, watch.callback = nil, nil
  self.spare_watches[#self.spare_watches + 1] = watch
end

---@param object any
---@param key any
function Schedule:cancel_watches(object, key)
  local watches = self.subjects[object].watches
  for i = #watches, 1, -1 do
    if watches[i].keys[key] then self:recycle(table.remove(watches, i)) end
  end
end

---Leaves `disengage` to the caller.
---@param wait sproing.Change
function Schedule:withdraw(wait)
  local waits = self.subjects[wait.object].waits
  local list = waits[wait.key]
  for i = #list, 1, -1 do
    if list[i] == wait then table.remove(list, i) end
  end
  if #list == 0 then waits[wait.key] = nil end
  wait.object = nil
end

---Gives the change to the batch, `lead` seconds into the coming step.
---@param change sproing.Change
---@param seen? number the value in the field
---@param lead number
---@return boolean changed false for a `to` that only repeats what is in force
function Schedule:start(change, seen, lead)
  local tracks, object, key = self.tracks, change.object, change.key
  local slot = self:slot_of(object, key)
  if slot and tracks:is_stale(slot) then seen = nil end
  local batch, keep = tracks.batch, slot and change[6] or 0
  -- stylua: ignore
  local changed = batch[change.verb](batch, slot or tracks.count + 1, seen, change.amount,
    change.velocity, lead, change[1], change[2], change[3], change[4], change[5], keep)
  if slot then return changed end
  tracks:add(object, key)
  self:engage(object, key).slots[key] = tracks.count
  return true
end

---@param object any
---@param key any
---@return sproing.Change?
function Schedule:waiting_to(object, key)
  local subject = self.subjects[object]
  local list = subject and subject.waits[key]
  for i = 1, list and #list or 0 do
    if list[i].verb == "to" then return list[i] end
  end
end

---@param change sproing.Change is copied
function Schedule:postpone(change)
  local wait = {}
  for name, value in next, change do
    wait[name] = value
  end
  self.serial = self.serial + 1
  wait.serial, self.waits[#self.waits + 1] = self.serial, wait
  local waits = self:engage(wait.object, wait.key).waits
  waits[wait.key] = waits[wait.key] or {}
  table.insert(waits[wait.key], wait)
end

---@param change sproing.Change
---@param wait sproing.Change
local function repeats(change, wait)
  for i = 1, SETTING_LENGTH - 1 do
    if change[i] ~= wait[i] then return false end
  end
  return change.amount == wait.amount and change.velocity == wait.velocity
end

---Whether a delayed `to` asks only for what is already awaited, or under way.
---@param change sproing.Change
---@param earlier? sproing.Change
function Schedule:is_in_force(change, earlier)
  if earlier then return repeats(change, earlier) end
  local slot = self:slot_of(change.object, change.key)
  if not slot or change.velocity then return false end
  return self.tracks.batch:heads_for(
    slot,
    change.amount,
    change[1],
    change[2],
    change[3],
    change[4],
    change[5]
  )
end

---@param change sproing.Change
---@param seen number
---@param watched boolean the call has an `on_rest`, which takes the place of earlier ones
function Schedule:apply(change, seen, watched)
  local object, key = change.object, change.key
  local earlier = change.verb == "to" and self:waiting_to(object, key) or nil
  local changed = true
  if change.delay == 0 then
    changed = self:start(change, seen, 0) or earlier ~= nil
  elseif change.verb == "to" and self:is_in_force(change, earlier) then
    changed = false
  else
    self:postpone(change)
  end
  if changed and earlier then self:withdraw(earlier) end
  if change.verb == "to" and (changed or watched) then self:cancel_watches(object, key) end
end

---@param slot integer
function Schedule:free_slot(slot)
  local object, key = self.tracks:remove(slot)
  if object then self.subjects[object].slots[key] = slot end
end

---@param object any
---@param key any
function Schedule:stop(object, key)
  if not self:moving(object, key) then
    if self.subjects[object] then self:cancel_watches(object, key) end
    return
  end
  local subject = self.subjects[object]
  self:cancel_watches(object, key)
  while subject.waits[key] do
    self:withdraw(subject.waits[key][1])
  end
  local slot = subject.slots[key]
  subject.slots[key] = nil
  if slot and self.tracks.writing then
    self.tracks:abandon(slot)
  elseif slot then
    self:free_slot(slot)
  end
  self:disengage(object, key)
end

---@param object any
function Schedule:stop_all(object)
  local subject = self.subjects[object]
  if not subject then return end
  for key in next, subject.slots do
    self:stop(object, key)
  end
  for key in next, subject.waits do
    self:stop(object, key)
  end
end

---@param a any
---@param b any
local function sooner(a, b)
  if a.delay == b.delay then return a.serial < b.serial end
  return a.delay < b.delay
end

---Counts the delays down.
---@param dt number
---@return sproing.Change[]? due those that end within the step, in order
function Schedule:take_due(dt)
  local waits, kept, due = self.waits, 0, nil
  for i = 1, #waits do
    local wait = waits[i]
    waits[i] = nil
    if wait.object ~= nil and wait.delay > dt then
      kept, wait.delay = kept + 1, wait.delay - dt
      waits[kept] = wait
    elseif wait.object ~= nil then
      due = due or {}
      due[#due + 1] = wait
    end
  end
  if due then table.sort(due, sooner) end
  return due
end

---Lets go of the fields that have come to rest.
function Schedule:retire()
  local tracks = self.tracks
  local rested = tracks.batch:rested(self.rested)
  for i = 1, #rested do
    local slot = rested[i]
    local object, key = tracks.objects[slot], tracks.keys[slot]
    self:free_slot(slot)
    if object then
      self.subjects[object].slots[key] = nil
      self:disengage(object, key)
    end
  end
end

return Schedule
