-- Custom properties: `collidable` and the options of a shape, handed down from outer to inner.
local fields = require((...):gsub("[^./]+$", "") .. "fields")

local properties = {}

-- A property is a string unless it is given a type, and old versions of Tiled had no types.
local FLAGS = { ["true"] = true, ["false"] = false, [1] = true, [0] = false }

---@param value any
---@return any value as it was, if it is no flag
local function as_flag(value)
  local flag = FLAGS[tonumber(value) or tostring(value):lower()]
  if flag == nil then return value end
  return flag
end

local function as_number(value) return tonumber(value) or value end

-- Not `x`, `y` and `angle`: the editor has those, and games give the names other meanings.
local READERS = {
  { "collidable", as_flag },
  { "restitution", as_number },
  { "friction", as_number },
  { "slide_friction", as_number },
  { "min_rebound", as_number },
  { "one_way", as_flag },
  { "sensor", as_flag },
  { "closed", as_flag },
}

---The outer properties, under those of each owner in turn.
---@param outer table<string, any>
---@param ... table layers, tilesets, tiles or objects
---@return table<string, any>
function properties.within(outer, ...)
  local merged = {}
  for _, reader in ipairs(READERS) do
    local name, read = reader[1], reader[2]
    merged[name] = outer[name]
    for i = 1, select("#", ...) do
      local value = fields.table((select(i, ...)), "properties")[name]
      if value ~= nil then merged[name] = read(value) end
    end
  end
  return merged
end

---Gives a chosen shape its options.
---@param merged table<string, any>
---@param shape? sproing.TiledShape
---@return sproing.TiledShape? shape
function properties.apply(merged, shape)
  if merged.collidable ~= true then
    fields.refuse("'collidable' must be true or false, got %s", fields.shown(merged.collidable))
  end
  if not shape then return nil end
  shape.options = properties.within(merged)
  shape.options.collidable = nil
  if shape.kind ~= "line" then shape.options.closed = nil end
  return shape
end

return properties
