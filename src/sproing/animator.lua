-- sproing.animator. The class is in C; here are the loops that run its callbacks, which can yield
-- only if Lua calls them, and on LuaJIT the loop that writes its fields.
local core = require((...):match "(.*)%." .. ".core")

local class, internals = core.timeline()
local advance, resume_step, resume_finish =
  class.__advance, internals.resume_step, internals.resume_finish
local metatable_of, pcall, rawset, type = debug.getmetatable, pcall, rawset, type
local jit = package.loaded.jit

---A trace stores a field several times faster than C can.
---@return fun(self: userdata, count: integer)
local function compiled_writer()
  local ffi = require "ffi"
  local FIRST_REF, values_at = internals.first_ref, internals.values_offset
  local layout = "struct { char a[%d]; double *values; char b[%d]; $ *places; } *"
  local gap = internals.places_offset - values_at - ffi.sizeof "void *"
  local Place = ffi.typeof "struct { int32_t holder, key; }"
  local View = ffi.typeof(layout:format(values_at, gap), Place)
  -- The animator keeps its refs alive, and they may well refer to it.
  local views, refs_of = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "kv" })
  return function(self, count)
    if not refs_of[self] then
      views[self], refs_of[self] = ffi.cast(View, self), internals.refs(self)
    end
    local view, refs = views[self], refs_of[self]
    for i = 0, count - 1 do
      local holder = view.places[i].holder
      if holder ~= 0 then
        rawset(refs[FIRST_REF + holder], refs[FIRST_REF + view.places[i].key], view.values[i])
      end
    end
  end
end

local write = jit and jit.status() and compiled_writer()

---@param callback function
---@param object any nil for a timer or a sequence
local function call(callback, object)
  if object == nil then return callback() end
  return callback(object)
end

---@param self userdata
---@param dt number
---@return integer
local function step(self, dt)
  local count, under_way
  if metatable_of(self) == class and type(dt) == "number" and dt >= 0 and dt <= 1e15 then
    count, under_way = advance(self, dt)
  end
  if not count then error(select(2, pcall(internals.refuse_step, self, dt)), 2) end
  if write and count > 0 then
    write(self, count)
    count = 0
  end
  if count == 0 and under_way >= 0 then return under_way end
  local callback, result = resume_step(self, step, count)
  while callback do
    call(callback, result)
    callback, result = resume_step(self, step)
  end
  return result
end

---@param self userdata
---@param what any
---@return userdata
local function finish(self, what)
  local begun, message = pcall(internals.begin_finish, self, what)
  if not begun then error(message, 2) end
  for callback, object in resume_finish, self do
    if not callback then break end
    call(callback, object)
  end
  return self
end

class.__index.step, class.__index.finish, class.__tostring = step, finish, internals.to_string

return core.animator
