-- Turns Tiled's objects into boxes, circles, polygons and lines, and adds those to a terrain.
local fields = require((...):gsub("[^./]+$", "") .. "fields")

-- Compiled code may fuse a product and a sum on arm64, which would change the last bit.
local jit = package.loaded.jit
if jit then jit.off(true, true) end

local shapes = {}

---A shape, measured from the place of its cell or object.
---@class sproing.TiledShape
---@field kind "box"|"circle"|"polygon"|"line"
---@field x? number
---@field y? number
---@field width? number
---@field height? number
---@field radius? number
---@field points? number[]
---@field options? table

---@alias sproing.TiledTransform fun(x: number, y: number): number, number

local CURVE_TOLERANCE = 0.05
local MAX_QUARTER_SIDES = 1024

---By Taylor's series, since `math.sin` differs between systems. Right angles are exact.
---@param x number
---@param y number
---@param degrees number
---@return number, number
local function rotate(x, y, degrees)
  local quarters = math.floor(degrees / 90 + 0.5)
  local angle, cos, sinc = (degrees - 90 * quarters) * math.pi / 180, 1, 1
  for n = 18, 2, -2 do
    cos = 1 - cos * angle * angle / (n * (n - 1))
    sinc = 1 - sinc * angle * angle / (n * (n + 1))
  end
  for _ = 1, quarters % 4 do
    x, y = -y, x
  end
  return x * cos - y * sinc * angle, x * sinc * angle + y * cos
end

local function length(x, y) return math.sqrt(x * x + y * y) end
local function about_equal(a, b) return math.abs(a - b) <= 1e-12 * (a + b) end

---A polygon with two points left is a line, and one point is nothing.
---@param kind "polygon"|"line"
---@param corners table[]
---@param transform sproing.TiledTransform
---@return sproing.TiledShape?
local function chain(kind, corners, transform)
  local points = {}
  for _, corner in ipairs(corners) do
    local x, y = transform(fields.number(corner, "x"), fields.number(corner, "y"))
    local last = #points
    if x ~= points[last - 1] or y ~= points[last] then
      points[last + 1], points[last + 2] = x + 0.0, y + 0.0 -- the sum is never -0
    end
  end
  if #points < 4 then return nil end
  local returns = points[1] == points[#points - 1] and points[2] == points[#points]
  return { kind = #points < (returns and 8 or 6) and "line" or kind, points = points }
end

---The corners of a polygon in a rectangle whose own corners are quarters of an ellipse.
---@return table[]
local function rounded(width, height, radius_x, radius_y, scale)
  local radius = scale * math.max(math.abs(radius_x), math.abs(radius_y))
  local sides = math.ceil(math.pi / 4 * math.sqrt(radius / (2 * CURVE_TOLERANCE)))
  sides = math.min(math.max(sides, 2), MAX_QUARTER_SIDES)
  local corners = {}
  for quarter = 0, 3 do
    local centre_x = (quarter == 0 or quarter == 3) and width - radius_x or radius_x
    local centre_y = quarter < 2 and height - radius_y or radius_y
    for i = 0, sides do
      local cos, sin = rotate(1, 0, 90 * (quarter + i / sides))
      corners[#corners + 1] = { x = centre_x + radius_x * cos, y = centre_y + radius_y * sin }
    end
  end
  return corners
end

---@param kind string "rectangle", "ellipse" or "capsule"
---@param w number
---@param h number
---@param transform sproing.TiledTransform
---@return sproing.TiledShape?
function shapes.in_bounds(kind, w, h, transform)
  local x0, y0 = transform(0, 0)
  local x1, y1 = transform(w, 0)
  local x2, y2 = transform(w, h)
  local x3, y3 = transform(0, h)
  local across, down = length(x1 - x0, y1 - y0), length(x3 - x0, y3 - y0)
  if across == 0 or down == 0 then
    return chain("line", { { x = 0, y = 0 }, { x = w, y = h } }, transform)
  elseif kind == "rectangle" then
    if y0 == y1 and x0 == x3 or x0 == x1 and y0 == y3 then
      local x, y = math.min(x0, x2), math.min(y0, y2)
      return { kind = "box", x = x, y = y, width = math.abs(x2 - x0), height = math.abs(y2 - y0) }
    end
    local corners = { { x = 0, y = 0 }, { x = w, y = 0 }, { x = w, y = h }, { x = 0, y = h } }
    return chain("polygon", corners, transform)
  end
  local shorter = math.min(math.abs(w), math.abs(h))
  local round_x = kind == "capsule" and shorter / math.abs(w) or 1
  local round_y = kind == "capsule" and shorter / math.abs(h) or 1
  local square = about_equal(across, down)
    and about_equal(length(x2 - x0, y2 - y0), length(x3 - x1, y3 - y1))
  if square and round_x == round_y then
    return { kind = "circle", x = (x0 + x2) / 2, y = (y0 + y2) / 2, radius = across / 2 }
  end
  local scale = length(across / w, down / h) -- no direction is stretched by more
  return chain("polygon", rounded(w, h, w * round_x / 2, h * round_y / 2, scale), transform)
end

local function unchanged(x, y) return x, y end

---The shape of an object that is not a tile, before its position and rotation.
---@param object table
---@param transform? sproing.TiledTransform
---@return sproing.TiledShape?
function shapes.of(object, transform)
  transform = transform or unchanged
  -- Old versions of Tiled do not name the shape.
  local kind = object.shape
    or object.polygon and "polygon"
    or object.polyline and "polyline"
    or "rectangle"
  if kind == "point" or kind == "text" then return nil end
  if kind == "polygon" or kind == "polyline" then
    if not object[kind] then fields.refuse("'%s' must be a list of points, got nil", kind) end
    return chain(kind == "polygon" and kind or "line", fields.list(object, kind), transform)
  end
  if kind ~= "rectangle" and kind ~= "ellipse" and kind ~= "capsule" then
    fields.refuse("unknown shape %s", fields.shown(kind))
  end
  local width, height = fields.number(object, "width"), fields.number(object, "height")
  return shapes.in_bounds(kind, width, height, transform)
end

-- Tiled saves six digits, so a third of a tile comes back as 5.33333 in one tile and as
-- 10.6667 - 5.33333 in the next. To a small ball, the step between them would be a wall.
local function snap(coordinate)
  local twelfths = math.floor(coordinate * 12 + 0.5) / 12
  return math.abs(coordinate - twelfths) < 1e-3 and twelfths or coordinate
end

---A collision shape of a tile.
---@param object table
---@param transform sproing.TiledTransform from the tile's image
---@return sproing.TiledShape?
function shapes.in_tile(object, transform)
  local left, top = fields.number(object, "x"), fields.number(object, "y")
  local degrees = fields.number(object, "rotation", 0)
  local tidy = (object.shape == "ellipse" or object.shape == "capsule") and unchanged or snap
  return shapes.of(object, function(x, y)
    x, y = rotate(x, y, degrees)
    return transform(tidy(left + x), (tidy(top + y)))
  end)
end

---Adds a shape at a place, turned about it.
---@param terrain sproing.Terrain
---@param shape sproing.TiledShape
---@param x number
---@param y number
---@param degrees number
---@return integer id
function shapes.add(terrain, shape, x, y, degrees)
  local options = shape.options --[[@as table]]
  if degrees ~= 0 then options.angle = degrees * math.pi / 180 end
  if shape.points then
    options.x, options.y = x, y
    return terrain[shape.kind](terrain, shape.points, options)
  end
  local dx, dy = shape.x or 0, shape.y or 0
  if degrees ~= 0 then
    dx, dy = rotate(dx, dy, degrees)
  end
  if shape.radius then return terrain:circle(x + dx, y + dy, shape.radius, options) end
  return terrain:box(x + dx, y + dy, shape.width, shape.height, options)
end

return shapes
