-- Reads and checks the arguments of an animator's `to` or `kick`, before anything changes.
local core = require((...):match "(.*)%." .. ".core")

local next, pcall, type = core.next, pcall, type

---Reused from call to call. The lists have an entry for each of `count` fields.
---@class sproing.Request
---@field change sproing.Change
---@field count integer
---@field keys any[]
---@field amounts number[]
---@field seen number[]
---@field velocities (number|false)[]
---@field on_rest? function
---@field flicks? table
local Request = {}
Request.__index = Request

local LARGEST, WORDS = 1e15, "a number from -1e15 to 1e15"

---@param value any
local function is_number(value)
  return type(value) == "number" and value >= -LARGEST and value <= LARGEST
end

---In the words of the core's messages.
---@param name any
---@param wanted string
---@param value any
---@return string
local function mismatch(name, wanted, value)
  local got = type(value) == "boolean" and tostring(value) or type(value)
  if got == "string" then got = ('the string "%s"'):format(value:sub(1, 40)) end
  if got == "number" then got = value ~= value and "nan" or ("%.14g"):format(value) end
  return ("'%s' must be %s, got %s"):format(tostring(name), wanted, got)
end

---@param request sproing.Request
---@param batch any
---@param options? sproing.AnimateOptions
---@return string? problem
local function read_options(request, batch, options)
  local change = request.change
  local read, stiffness, damping, precision, euler, wrap, untuned, delay =
    pcall(batch.setting, batch, options)
  if not read then return (tostring(stiffness):gsub("^.-animator:setting: ", "")) end
  change[1], change[2], change[3], change[4] = stiffness, damping, precision, euler
  change[5], change[6], change.delay = wrap, untuned, delay
  local on_rest, velocities = options and options.on_rest, options and options.velocity
  if on_rest ~= nil and type(on_rest) ~= "function" then
    return mismatch("on_rest", "a function", on_rest)
  end
  if velocities ~= nil and type(velocities) ~= "table" then
    return mismatch("velocity", "a table of fields, as in { x = 900 }", velocities)
  end
  request.on_rest, request.flicks = on_rest, velocities
end

---Reads the fields after `previous`.
---@param request sproing.Request
---@param object any
---@param fields table<any, number>
---@param previous any
---@return string? problem
local function read_fields(request, object, fields, previous)
  local key, amount = next(fields, previous)
  if key == nil then return nil end
  local seen, count, flicks = object[key], request.count + 1, request.flicks
  if not is_number(amount) then return mismatch(key, WORDS, amount) end
  if not is_number(seen) then return "the object's field " .. mismatch(key, WORDS, seen) end
  request.keys[count], request.amounts[count], request.seen[count] = key, amount, seen
  request.velocities[count], request.count = flicks and rawget(flicks, key) or false, count
  return read_fields(request, object, fields, key)
end

---@param flicks table
---@param fields table<any, number>
---@return string? problem
local function check_flicks(flicks, fields)
  for key, velocity in next, flicks do
    if fields[key] == nil then
      return ("'velocity' has '%s', which is not among the fields"):format(tostring(key))
    end
    if not is_number(velocity) then
      return mismatch("velocity." .. tostring(key), WORDS, velocity)
    end
  end
end

---@return sproing.Request
function Request.new()
  return setmetatable({ change = {}, keys = {}, amounts = {}, seen = {}, velocities = {} }, Request)
end

---@param batch any
---@param verb "to"|"kick"
---@param object any
---@param fields table<any, number>
---@param options? sproing.AnimateOptions
---@return string? problem
function Request:read(batch, verb, object, fields, options)
  if type(fields) ~= "table" then return mismatch("fields", "a table", fields) end
  self.change.verb, self.count = verb, 0
  local problem = read_options(self, batch, options) or read_fields(self, object, fields, nil)
  if not problem and self.flicks then problem = check_flicks(self.flicks, fields) end
  if problem then return problem end
  if verb == "kick" and self.change[1] == 0 then return "a kick needs a stiffness" end
end

Request.is_number, Request.mismatch, Request.NUMBER_WORDS = is_number, mismatch, WORDS

return Request
