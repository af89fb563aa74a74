-- The Call that the methods of fast.lua share, and the moving of tables into and out of it.
local ffi = require "ffi"

local metatable_of, next, type = debug.getmetatable, next, type

-- The start of Call in core/call.h. The type is anonymous, so the module can be loaded twice.
local Call = ffi.typeof [[struct {
  double inputs[12], outputs[12];
  double *list;
  int list_capacity, list_count, resume;
  const char *reason;
  void *other;
  double other_size;
  const void *workshop;
  void *options;
  const void *terrain;
  void *made;
} *]]
local Numbers = ffi.typeof "double[?]"
local DONE, NEEDS_LIST, SHORT_LIST = 0, 2, 1024

---@param core table
---@param facts table sizes and pointers, from bind/describe.c
---@return table frame
return function(core, facts)
  -- A cast pointer keeps nothing alive, so all of it lies behind the flag that each method holds.
  local busy = Numbers(1 + (facts.call_size + facts.options_size + facts.object_size) / 8)
  local call = ffi.cast(Call, busy + 1) --[[@as table]]
  local options = busy + 1 + facts.call_size / 8 --[[@as any]]
  local options_size, presets = facts.options_size, core.presets
  call.options, call.made = options, options + options_size / 8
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

  ---Stores the entries after `name`. A trace unrolls tail calls; a loop would be a trace apart.
  ---@param name any
  ---@param given table
  ---@param known table<string, sproing.Argument>
  ---@param tuning? boolean whether each entry must, or must not, be part of a tuning's form
  ---@return boolean ordinary
  local function store_after(name, given, known, tuning)
    local key, value = next(given, name)
    if key == nil then return true end
    local option = known[key]
    if not option or tuning == not option.tunes then return false end
    if option.type == "number" then
      if type(value) ~= "number" or option.whole and value % 1 ~= 0 then return false end
      if not (value >= option.low and value <= option.high) then return false end
      options[option.into] = value + 0
    end
    return store_after(key, given, known, tuning)
  end

  ---@param known table<string, sproing.Argument>
  ---@param given? table
  ---@return boolean ordinary false leaves the table to the classic path
  function frame.read_options(known, given)
    ffi.fill(options, options_size, 0xff) -- all NaN
    if not given then return true end
    if given.preset == nil then return store_after(nil, given, known, nil) end
    local form = type(given.preset) == "string" and rawget(presets, given.preset)
    if type(form) ~= "table" or metatable_of(form) or next(form) == nil then return false end
    return store_after(nil, given, known, false) and store_after(nil, form, known, true)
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
