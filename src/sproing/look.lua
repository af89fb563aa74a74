-- Checks the `look` of a mesh, and writes the part of its shader that follows a member's age.
local Look = {}

---@class sproing.CheckedLook
---@field slowest number
---@field fastest number
---@field align 0|1
---@field ageing string GLSL that changes `vertex` and the colour by the age in `Record.w`

local LONGEST_LIST = 64
local OPTIONS = { align = true, colors = true, sizes = true, spin = true }

---@param value any
local function is_number(value) return type(value) == "number" and math.abs(value) <= 1e15 end

---@param list any
---@param shortest integer
---@param longest integer
---@param fits fun(entry: any): boolean
local function is_list(list, shortest, longest, fits)
  if type(list) ~= "table" or #list < shortest or #list > longest then return false end
  for i = 1, #list do
    if not fits(list[i]) then return false end
  end
  return true
end

---@param color any
local function is_color(color) return is_list(color, 3, 4, is_number) end

---Some locales write a comma for the point.
---@param number number
local function float(number) return (("%.8e"):format(number):gsub(",", ".")) end

---@param color number[]
local function vec4(color)
  local parts = { float(color[1]), float(color[2]), float(color[3]), float(color[4] or 1) }
  return "vec4(" .. table.concat(parts, ", ") .. ")"
end

---GLSL that takes a variable through the entries, evenly over the age.
---@param declaration string
---@param list any[]
---@param spell fun(entry: any): string
local function ramp(declaration, list, spell)
  local name = declaration:match "%a+$"
  local lines = { ("%s = %s;"):format(declaration, spell(list[1])) }
  for i = 2, #list do
    local share = ("clamp(Record.w * %d.0 - %d.0, 0.0, 1.0)"):format(#list - 1, i - 2)
    lines[i] = ("%s = mix(%s, %s, %s);"):format(name, name, spell(list[i]), share)
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param look any
---@return string? fault
local function fault_in(look)
  if type(look) ~= "table" then return "'look' must be a table, got " .. type(look) end
  for name in pairs(look) do
    if not OPTIONS[name] then
      return ("unknown option '%s' in 'look', which has align, colors, sizes and spin"):format(
        tostring(name)
      )
    end
  end
  local colors, sizes, spin = look.colors, look.sizes, look.spin
  if colors ~= nil and not is_list(colors, 1, LONGEST_LIST, is_color) then
    return "'colors' must be a list of 1 to 64 colours, each {r, g, b[, a]}"
  elseif sizes ~= nil and not is_list(sizes, 1, LONGEST_LIST, is_number) then
    return "'sizes' must be a list of 1 to 64 numbers"
  elseif look.align ~= nil and type(look.align) ~= "boolean" then
    return "'align' must be true or false"
  elseif spin == nil or is_number(spin) then
    return nil
  elseif not is_list(spin, 2, 2, is_number) or spin[1] > spin[2] then
    return "'spin' must be a number, or a range {low, high}"
  end
end

---@param look any
---@return sproing.CheckedLook? checked
---@return string? fault
function Look.check(look)
  local fault = fault_in(look)
  if fault then return nil, fault end
  local spin = type(look.spin) == "table" and look.spin or { look.spin or 0, look.spin or 0 }
  local ageing = ""
  if look.sizes then ageing = ramp("float size", look.sizes, float) .. "vertex.xy *= size;\n" end
  if look.colors then
    ageing = ageing
      .. ramp("vec4 tint", look.colors, vec4)
      .. "VaryingColor *= gammaCorrectColor(tint);\n"
  end
  return { slowest = spin[1], fastest = spin[2], align = look.align and 1 or 0, ageing = ageing }
end

return Look
