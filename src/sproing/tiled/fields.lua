-- Reads the fields and custom properties of a map's tables. What is wrong raises a bare message,
-- to which sproing.tiled adds where in the map it was.
local fields = {}

---@param format string
function fields.refuse(format, ...) error(format:format(...), 0) end

---@param value any
---@return string
function fields.shown(value)
  if value ~= value then return "nan" end
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) == "string" then return ("'%s'"):format(value:sub(1, 60)) end
  return type(value) == "boolean" and tostring(value) or type(value)
end

---@param name string
---@param wanted string
---@param value any
local function expected(name, wanted, value)
  fields.refuse("'%s' must be %s, got %s", name, wanted, fields.shown(value))
end

---Always a float, so that Lua 5.3's integers give the same bits.
---@param owner table
---@param name string
---@param default? number
---@return number
function fields.number(owner, name, default)
  local value = owner[name] or default
  if not (type(value) == "number" and math.abs(value) <= 1e15) then
    expected(name, "a number", value)
  end
  return value + 0.0
end

---@param owner table
---@param name string
---@param default? integer
---@return integer
function fields.whole(owner, name, default)
  local value = fields.number(owner, name, default)
  if value % 1 ~= 0 then expected(name, "a whole number", value) end
  return math.floor(value)
end

---@param owner table
---@param name string
---@return number
function fields.size(owner, name)
  local value = fields.number(owner, name)
  if value <= 0 then expected(name, "above 0", value) end
  return value
end

local NONE = {}

---@param owner table
---@param name string
---@return table value empty if it is missing
function fields.table(owner, name)
  local value = owner[name] or NONE
  if type(value) ~= "table" then expected(name, "a table", value) end
  return value
end

---@param owner table
---@param name string
---@return table[]
function fields.list(owner, name)
  local list = fields.table(owner, name)
  for _, entry in ipairs(list) do
    if type(entry) ~= "table" then expected(name, "a list of tables", entry) end
  end
  return list
end

return fields
