-- Which field of which object each member of an animator's batch stands for, and the writing of
-- their values. Slots are the members' indices.
local core = require((...):match "(.*)%." .. ".core")

local pcall, rawget, type, write_fields = pcall, rawget, type, core.write_fields
local jit = package.loaded.jit

---@class sproing.Tracks
---@field batch any
---@field objects (table|false)[] false where a field was stopped while the values were written
---@field keys any[]
---@field count integer
---@field writing boolean
---@field values number[]
local Tracks = {}
Tracks.__index = Tracks

---@param batch any
---@return sproing.Tracks
function Tracks.new(batch)
  return setmetatable(
    { batch = batch, objects = {}, keys = {}, count = 0, writing = false, values = {} },
    Tracks
  )
end

---Names the member that the batch has just gained.
---@param object any
---@param key any
function Tracks:add(object, key)
  local slot = self.count + 1
  self.objects[slot], self.keys[slot], self.count = object, key, slot
end

---The last member moves into the slot.
---@param slot integer
---@return any? object that member's, if it is live
---@return any? key
function Tracks:remove(slot)
  local objects, keys, last = self.objects, self.keys, self.count
  local object, key = objects[last], keys[last]
  self.batch:remove(slot)
  objects[slot], keys[slot] = object, key
  objects[last], keys[last], self.count = nil, nil, last - 1
  if slot < last and object then return object, key end
end

---Slots keep their places while values are written, so this one only goes dead and comes to rest.
---@param slot integer
function Tracks:abandon(slot)
  self.objects[slot] = false
  self.batch:halt(slot)
end

---Whether the field still holds its value from before this step.
---@param slot integer
---@return boolean
function Tracks:is_stale(slot) return self.writing and slot > self.batch:cursor() end

---Goes on after a handler's error, so that every field is written.
---@param self sproing.Tracks
---@param first integer
---@param last integer
---@return any? failure the first such error, in a list
local function write_range(self, first, last)
  local failure
  while first <= last do
    local written, message = pcall(write_fields, self.batch, self.objects, self.keys, first, last)
    if written then break end
    failure, first = failure or { message }, math.max(first, self.batch:cursor()) + 1
  end
  return failure
end

-- A trace stores a field several times faster than C can, so C only gets those with handlers.
---@param self sproing.Tracks
---@param first integer
---@param last integer
local function write_compiled(self, first, last)
  local objects, keys, values, failure = self.objects, self.keys, self.batch:read(self.values), nil
  for slot = first, last do
    local object, key = objects[slot], keys[slot]
    if type(object) == "table" and rawget(object, key) ~= nil then
      object[key] = values[slot]
    elseif object then
      local failed = write_range(self, slot, slot)
      failure = failure or failed
    end
  end
  return failure
end

local write = jit and jit.status() and write_compiled or write_range

---@return any? failure the first error of a handler, in a list
function Tracks:write()
  self.writing = true
  local finished, failure = pcall(write, self, 1, self.count)
  self.writing = false
  return finished and failure or not finished and { failure } or nil
end

return Tracks
