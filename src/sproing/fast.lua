-- The LuaJIT path. A call to a classic C function ends the trace, so each method gets a Lua
-- function, written from its declaration, that calls the same C through the FFI. Whatever is out of
-- the ordinary goes to the classic method, which gives the one answer or error message.
local ffi = require "ffi"
local new_frame = require((...):match "(.*)%." .. ".fast_frame")

---As bind/describe.c gives it.
---@class sproing.Argument
---@field type string
---@field optional boolean
---@field into integer
---@field low? number
---@field high? number
---@field whole? boolean

---@class sproing.Description
---@field [integer] sproing.Argument
---@field address string
---@field member_method? string
---@field exact boolean
---@field results string

local MethodFunction = ffi.typeof "int (**)(void *, void *)"
local MemberFunction = ffi.typeof "int (**)(void *, void *, const void *)"
local Pointer = ffi.typeof "const void **"

-- All methods share one frame. A finaliser or a hook can run in the middle of one of them, so
-- `busy` sends whatever it calls the classic way.
local TEMPLATE = [[
local frame, class, classic, run, method = ...
local call, inputs, outputs, busy = frame.call, frame.inputs, frame.outputs, frame.busy
local fill, size_of = frame.fill, frame.size_of
local type, floor, metatable_of, nan = type, math.floor, debug.getmetatable, 0 / 0
return function($parameters)
  if metatable_of(self) == class and type(self) == "userdata" and busy[0] == 0 $checks then
    busy[0] = 1
    $stores
    local status = $run
    if status == $done then
      local $names = $results
      busy[0] = 0
      return $names
    elseif status == $unanswered then
      local reason = frame.reason()
      busy[0] = 0
      return nil, reason
    end
    busy[0] = 0
  end
  return classic($parameters)
end
]]

---Options are not among these: walking a table in a trace is unsafe; see bind/fields.c.
---For each type of argument `$`: the test that it is ordinary, and how it gets into the call.
---@type table<string, fun(argument: sproing.Argument): string, string>
local ARGUMENTS = {}

-- Adding 0 turns -0 into 0, as the classic path does.
function ARGUMENTS.number(argument)
  local check = ("type($) == 'number' and $ >= %.17g and $ <= %.17g"):format(
    argument.low,
    argument.high
  )
  local store = ("inputs[%d] = ($%s) + 0"):format(
    argument.into,
    argument.optional and " or nan" or ""
  )
  return check .. (argument.whole and " and floor($) == $" or ""), store
end

-- The classic path reads and writes raw, which only a table without a metatable is sure to match.
local PLAIN_TABLE = "type($) == 'table' and not metatable_of($)"

function ARGUMENTS.out() return PLAIN_TABLE, "local out = $ or {}" end

function ARGUMENTS.twin()
  return "metatable_of($) == class and type($) == 'userdata'", "call.other = $"
end

function ARGUMENTS.bytes()
  return "size_of($)", "call.other, call.other_size = $:getFFIPointer(), size_of($)"
end

---@param results string
---@return string names
---@return string values
local function results_of(results)
  if results == "" then return "r", "self" end
  if results:lower() == "l" then return "r", "out" end
  local names, values = {}, {}
  for i = 1, #results do
    names[i] = "r" .. i
    values[i] = ("outputs[%d]%s"):format(i - 1, results:sub(i, i) == "b" and " ~= 0" or "")
  end
  return table.concat(names, ", "), table.concat(values, ", ")
end

---@param description sproing.Description
---@param facts table
---@return string? source nil if the method cannot go through the FFI
local function source_of(description, facts)
  if description.results == "o" then return nil end
  local parts = { parameters = "self", checks = "", stores = "", run = "run(self, call)" }
  if description.member_method then parts.run = "run(self, call, method)" end
  if description.results:lower() == "l" then parts.run = "fill(out, self, run, method)" end
  for i, argument in ipairs(description) do
    if not ARGUMENTS[argument.type] then return nil end
    local check, store = ARGUMENTS[argument.type](argument)
    check = (argument.optional and " and ($ == nil or " or " and (") .. check .. ")"
    parts.parameters = parts.parameters .. ", a" .. i
    parts.checks = parts.checks .. check:gsub("%$", "a" .. i)
    parts.stores = parts.stores .. store:gsub("%$", "a" .. i) .. "; "
  end
  if description.exact then
    parts.parameters, parts.checks =
      parts.parameters .. ", extra", parts.checks .. " and extra == nil"
  end
  parts.done, parts.unanswered = facts.DONE, facts.NO_ANSWER
  parts.names, parts.results = results_of(description.results)
  return (TEMPLATE:gsub("%$(%a+)", parts))
end

---@param core table
return function(core)
  local facts, frame
  facts = core.accelerate(function(descriptions, class)
    for name, description in core.next, descriptions do
      local source = source_of(description, facts)
      local home = name:sub(1, 2) == "__" and class or class.__index
      if source then
        local method = description.member_method and ffi.cast(Pointer, description.member_method)[0]
        local run = method and ffi.cast(MemberFunction, facts.call_member)[0]
          or ffi.cast(MethodFunction, description.address)[0]
        local chunk = assert(load(source, "=sproing"))
        home[name] = chunk(frame, class, home[name], run, method)
      end
    end
  end)
  frame = new_frame(core, facts)
end
