-- The Call that the methods of fast.lua share, and the moving of tables into and out of it.
local ffi = require "ffi"

local metatable_of, pairs, type = debug.getmetatable, pairs, type

-- The start of Call in core/call.h. The type is anonymous, so the module can be loaded twice.
local Call = ffi.typeof [[struct {
  double inputs[12], outputs[12];
  double *list;
  int list_capacity, list_count, resume;
  const char *reason;
  void *other;
  double other_size;
  const void *kernels;
  void *options;
  const void *terrain;
  void *made;
} *]]
local Numbers = ffi.typeof "double[?]"
local DONE, NEEDS_LIST, SHORT_LIST = 0, 2, 1024

---@param core table
---@param facts { call_size: integer, options_size: integer, object_size: integer, kernels: string }
---@return table frame
return function(core, facts)
  -- A cast pointer keeps nothing alive, so all lies in the block of the flag that each method holds.
  local busy = Numbers(1 + (facts.call_size + facts.options_size + facts.object_size) / 8)
  local call = ffi.cast(Call, busy + 1) --[[@as table]]
  local options = busy + 1 + facts.call_size / 8 --[[@as any]]
  local options_size, presets = facts.options_size, core.presets
  call.options, call.made = options, options + options_size / 8
  call.kernels = ffi.cast("const void **", facts.kernels)[0]

  local frame = { busy = busy, call = call, list = Numbers(SHORT_LIST) }
  frame.inputs, frame.outputs =
    ffi.cast("double *", call.inputs), ffi.cast("double *", call.outputs)
  call.list, call.list_capacity = frame.list, SHORT_LIST

  ---@return string
  function frame.reason() return ffi.string(call.reason) end

  ---Runs an action that gives a list, part by part, into `out`.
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
    for i = #out, filled + 1, -1 do
      out[i] = nil
    end
    return DONE
  end

  ---@param option sproing.Argument
  ---@return boolean stored
  local function store(option, value)
    if option.type ~= "number" then return true end
    if not (type(value) == "number" and value >= option.low and value <= option.high) then
      return false
    end
    options[option.into] = value
    return not option.whole or value % 1 == 0
  end

  ---@param known table<string, sproing.Argument>
  ---@param given? table
  ---@return boolean ordinary false leaves the table to the classic path
  function frame.read_options(known, given)
    ffi.fill(options, options_size, 0xff) -- all NaN
    if not given then return true end
    local preset = given.preset
    for name, value in pairs(given) do
      local option = known[name]
      if not option or preset and option.tunes or not store(option, value) then return false end
    end
    if preset == nil then return true end
    local form = type(preset) == "string" and rawget(presets, preset)
    if type(form) ~= "table" or metatable_of(form) then return false end
    local tuned = false
    for name, value in pairs(form) do
      tuned = known[name] and known[name].tunes and store(known[name], value) or false
      if not tuned then break end
    end
    return tuned
  end

  -- Asking a Data for its size is a classic call, but the size never changes.
  local sizes = setmetatable({}, { __mode = "k" })

  ---@return number? size nil for what is no Data
  function frame.size_of(data)
    if type(data) == "userdata" and not sizes[data] then sizes[data] = core.data_size(data) end
    return sizes[data]
  end

  return frame
end
