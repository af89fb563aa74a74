-- The Call that the methods of fast.lua share, and the moving of lists out of it.
local ffi = require "ffi"

-- The start of Call in core/call.h. The type is anonymous, so the module can be loaded twice.
local Call = ffi.typeof [[struct {
  double inputs[12], outputs[12];
  double *list;
  int list_capacity, list_count, resume;
  const char *reason;
  void *other;
  double other_size;
  const void *workshop;
} *]]
local Numbers = ffi.typeof "double[?]"
local DONE, NEEDS_LIST, SHORT_LIST = 0, 2, 1024

---@param core table
---@param facts table sizes and pointers, from bind/describe.c
---@return table frame
return function(core, facts)
  -- A cast pointer keeps nothing alive, so the Call lies behind the flag that each method holds.
  local busy = Numbers(1 + facts.call_size / 8)
  local call = ffi.cast(Call, busy + 1) --[[@as table]]
  call.workshop = ffi.cast("const void **", facts.workshop)[0]

  local frame = { busy = busy, call = call, list = Numbers(SHORT_LIST) }
  frame.inputs, frame.outputs =
    ffi.cast("double *", call.inputs), ffi.cast("double *", call.outputs)
  call.list, call.list_capacity = frame.list, SHORT_LIST

  ---@return string
  function frame.reason() return ffi.string(call.reason) end

  ---Runs an action that gives a list, part by part, into `out`.
  ---@param out number[]
  ---@param self userdata
  ---@param action any
  ---@param method any
  ---@return integer status
  function frame.fill(out, self, action, method)
    local filled = 0
    call.resume = 0
    repeat
      local status = method and action(self, call, method) or action(self, call)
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
