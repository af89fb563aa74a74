-- The LuaJIT path. A call to a classic C function ends the trace, so each method gets a Lua
-- function, written from its declaration, that calls the same action through the FFI. Whatever is
-- out of the ordinary goes to the classic method, which gives the one answer or error message.

local ffi = require "ffi"

---@class (exact) sproing.Argument
---@field type "number"|"list"|"out"|"options"|"twin"|"bytes"
---@field optional boolean
---@field into integer
---@field low? number
---@field high? number
---@field whole? boolean

---@class sproing.Description
---@field [integer] sproing.Argument
---@field action string
---@field member_method? string
---@field exact boolean
---@field results string

-- The start of Call in core/call.h. The types are anonymous, so the module can be loaded twice.
local Call = ffi.typeof [[struct {
  double inputs[12], outputs[12];
  double *list;
  int list_capacity, list_count, resume;
  const char *reason;
  void *other;
  double other_size;
  const void *kernels;
} *]]
local Action = ffi.typeof "int (**)(void *, void *)"
local MemberAction = ffi.typeof "int (**)(void *, void *, const void *)"
local Pointer = ffi.typeof "const void **"
local Numbers = ffi.typeof "double[?]"
local NEEDS_LIST = 2

-- All methods share one Call. A finaliser or a hook can run in the middle of one of them, so
-- `busy` sends whatever it calls the classic way.
local TEMPLATE = [[
local shared, class, classic, action, method = ...
local call, inputs, outputs, busy = shared.call, shared.inputs, shared.outputs, shared.busy
local fill, sizes, learn_size, text = shared.fill, shared.sizes, shared.learn_size, shared.text
local type, floor, metatable_of, nan = type, math.floor, debug.getmetatable, 0 / 0
return function($parameters)
  if metatable_of(self) == class and type(self) == "userdata" and busy[0] == 0 $checks then
    busy[0] = 1
    $stores
    local status = $run
    if status == 0 then
      local $names = $results
      busy[0] = 0
      return $names
    elseif status == 1 then
      local reason = text(call.reason)
      busy[0] = 0
      return nil, reason
    end
    busy[0] = 0
  end
  return classic($parameters)
end
]]

---For each type of argument: the test that it is ordinary, and how it gets into the call.
---@type table<string, fun(name: string, argument: sproing.Argument): string, string>
local ARGUMENTS = {}

function ARGUMENTS.number(name, argument)
  local check = ("type($) == 'number' and $ >= %.17g and $ <= %.17g"):format(
    argument.low,
    argument.high
  )
  if argument.whole then check = check .. " and floor($) == $" end
  if argument.optional then check = "$ == nil or " .. check end
  local store = ("inputs[%d] = %s%s"):format(
    argument.into,
    name,
    argument.optional and " or nan" or ""
  )
  return (check:gsub("%$", name)), store
end

-- The classic method writes raw, which only a table without a metatable is sure to match.
function ARGUMENTS.out(name)
  return ("%s == nil or type(%s) == 'table' and not metatable_of(%s)"):format(name, name, name),
    ("local out = %s or {}"):format(name)
end

function ARGUMENTS.twin(name)
  return ("metatable_of(%s) == class and type(%s) == 'userdata'"):format(name, name),
    "call.other = " .. name
end

-- A released Data has no pointer, and a size of -1 has the core refuse it.
function ARGUMENTS.bytes(name)
  local store =
    "call.other = $:getFFIPointer(); call.other_size = call.other ~= nil and sizes[$] or -1"
  return ("sizes[%s] or learn_size(%s)"):format(name, name), (store:gsub("%$", name))
end

---@param description sproing.Description
---@return string names
---@return string values
local function results_of(description)
  if description.results == "" then return "r", "self" end
  if description.results:lower() == "l" then return "r", "out" end
  local names, values = {}, {}
  for i = 1, #description.results do
    names[i] = "r" .. i
    values[i] = ("outputs[%d]%s"):format(
      i - 1,
      description.results:sub(i, i) == "b" and " ~= 0" or ""
    )
  end
  return table.concat(names, ", "), table.concat(values, ", ")
end

---@param description sproing.Description
---@return string? source nil if the method has no use for the FFI
local function source_of(description)
  if description.results == "o" then return nil end
  local parameters, checks, stores = { "self" }, {}, {}
  for i, argument in ipairs(description) do
    if not ARGUMENTS[argument.type] then return nil end
    parameters[i + 1] = "a" .. i
    checks[i], stores[i] = ARGUMENTS[argument.type]("a" .. i, argument)
  end
  if description.exact then
    parameters[#parameters + 1], checks[#checks + 1] = "extra", "extra == nil"
  end
  local parts = {
    parameters = table.concat(parameters, ", "),
    checks = #checks > 0 and "and (" .. table.concat(checks, ") and (") .. ")" or "",
    stores = table.concat(stores, "; "),
    run = description.member_method and "action(self, call, method)" or "action(self, call)",
  }
  if description.results:lower() == "l" then parts.run = "fill(out, self, action, method)" end
  parts.names, parts.results = results_of(description)
  return (TEMPLATE:gsub("%$(%a+)", parts))
end

---@param facts { call_size: number, kernels: string }
---@return table shared what the generated methods work with
local function make_shared(facts)
  -- A cast pointer keeps nothing alive, so the Call lies behind the flag that every method holds.
  local busy = Numbers(1 + facts.call_size / 8)
  local shared = { text = ffi.string, busy = busy, list = Numbers(1024) }
  local call = ffi.cast(Call, busy + 1) --[[@as table]]
  call.kernels = ffi.cast(Pointer, facts.kernels)[0]
  call.list, call.list_capacity = shared.list, 1024
  shared.call = call
  shared.inputs, shared.outputs =
    ffi.cast("double *", call.inputs), ffi.cast("double *", call.outputs)

  ---Runs an action that gives a list, part by part, into `out`.
  ---@return integer status
  function shared.fill(out, self, action, method)
    local filled = 0
    call.resume = 0
    repeat
      local status = method and action(self, call, method) or action(self, call)
      if status == NEEDS_LIST then
        local capacity = 2 * call.list_count
        shared.list = Numbers(capacity)
        call.list, call.list_capacity = shared.list, capacity
      elseif status ~= 0 then
        return status
      else
        local list, count = shared.list, call.list_count
        for i = 1, count do
          out[filled + i] = list[i - 1]
        end
        filled = filled + count
      end
    until status == 0 and call.resume == 0
    for i = #out, filled + 1, -1 do
      out[i] = nil
    end
    return 0
  end
  return shared
end

---@param core table
return function(core)
  local shared, facts
  facts = core.accelerate(function(descriptions, class)
    for name, description in pairs(descriptions) do
      local source, home = source_of(description), name:sub(1, 2) == "__" and class or class.__index
      if source then
        local method = description.member_method and ffi.cast(Pointer, description.member_method)[0]
        local action = method and ffi.cast(MemberAction, facts.call_member)[0]
          or ffi.cast(Action, description.action)[0]
        home[name] =
          assert(loadstring(source, "=sproing"))(shared, class, home[name], action, method)
      end
    end
  end)
  shared = make_shared(facts)

  -- Asking a Data for its size is a classic call, but the size never changes.
  shared.sizes = setmetatable({}, { __mode = "k" })
  function shared.learn_size(data)
    local size = core.data_size(data)
    if size then shared.sizes[data] = size end
    return size
  end
end
