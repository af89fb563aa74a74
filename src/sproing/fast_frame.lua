-- The Call that the methods of fast.lua share, and the moving of lists out of it.
local ffi = require "ffi"

local Numbers = ffi.typeof "double[?]"
local SHORT_LIST = 1024

---As bind/describe.c gives it. Offsets and sizes are in bytes.
---@class sproing.CallLayout
---@field [integer] { name: string, type: string, offset: integer, size: integer }
---@field size integer
---@field inputs integer
---@field outputs integer

---The type is anonymous, so the module can be loaded twice.
---@param layout sproing.CallLayout
---@return any pointer_type
local function call_type(layout)
  local fields, reached = {}, 0
  for i, field in ipairs(layout) do
    fields[i] = ("char gap%d[%d]; %s %s;"):format(i, field.offset - reached, field.type, field.name)
    reached = field.offset + field.size
  end
  return ffi.typeof("struct {" .. table.concat(fields) .. "} *")
end

---@param core table
---@param facts table layouts, statuses and pointers, from bind/describe.c
---@return table frame
return function(core, facts)
  local layout, DONE, NEEDS_LIST = facts.call, facts.DONE, facts.NEEDS_LIST
  -- A cast pointer keeps nothing alive, so the Call lies behind the flag that each method holds.
  local busy = Numbers(1 + math.ceil(layout.size / 8))
  local call = ffi.cast(call_type(layout), busy + 1) --[[@as table]]
  call.context = ffi.cast("const void **", facts.context)[0]

  local frame = { busy = busy, call = call, list = Numbers(SHORT_LIST) }
  frame.inputs, frame.outputs = busy + 1 + layout.inputs / 8, busy + 1 + layout.outputs / 8
  call.list, call.list_capacity = frame.list, SHORT_LIST

  ---@return string
  function frame.reason() return ffi.string(call.reason) end

  ---Runs a method that gives a list, part by part, into `out`.
  ---@param out number[]
  ---@param self userdata
  ---@param run any
  ---@param method any
  ---@return integer status
  function frame.fill(out, self, run, method)
    local filled = 0
    call.resume = 0
    repeat
      local status = method and run(self, call, method) or run(self, call)
      if status == NEEDS_LIST then
        frame.list = Numbers(2 * call.list_count)
        call.list, call.list_capacity = frame.list, 2 * call.list_count
      elseif status ~= DONE then
        return status
      else
        local list, count = frame.list, call.list_count
        for i = 1, count do
          out[filled + i] = list[i - 1]
        end
        filled = filled + count
      end
    until status == DONE and call.resume == 0
    if out[filled + 1] == nil then return DONE end
    for i = #out, filled + 1, -1 do
      out[i] = nil
    end
    return DONE
  end

  -- Asking a Data for its size is a classic call, but the size never changes.
  local sizes = setmetatable({}, { __mode = "k" })

  ---@param data any
  ---@return number? size nil for what is no Data
  function frame.size_of(data)
    if type(data) == "userdata" and not sizes[data] then sizes[data] = core.data_size(data) end
    return sizes[data]
  end

  return frame
end
