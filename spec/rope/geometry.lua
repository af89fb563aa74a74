-- Brute-force geometry of shapes that are plain data. It shares nothing with the module.
--
-- A shape is { kind = "box", x, y, w, h }, { kind = "circle", x, y, r },
-- { kind = "line", x1, y1, x2, y2, ... } or the like with kind = "polygon", which also has the
-- points of a `spine` within it. A line of one segment or a box may be `one_way`.
local geometry = {}

local min, max, sqrt = math.min, math.max, math.sqrt

function geometry.length(x, y) return sqrt(x * x + y * y) end

function geometry.overlaps(box, left, top, right, bottom)
  return box.left <= right and box.right >= left and box.top <= bottom and box.bottom >= top
end

local function edges_along(points, radius, shape)
  local edges = {}
  for i = 1, #points - 3, 2 do
    local ax, ay, bx, by = points[i], points[i + 1], points[i + 2], points[i + 3]
    edges[#edges + 1] = {
      shape = shape,
      ax = ax,
      ay = ay,
      bx = bx,
      by = by,
      radius = radius,
      left = min(ax, bx) - radius,
      right = max(ax, bx) + radius,
      top = min(ay, by) - radius,
      bottom = max(ay, by) + radius,
    }
  end
  return edges
end

---The shape's boundary, as segments with a radius and a bounding box.
function geometry.edges(shape)
  if shape.kind == "line" then return edges_along(shape, 0, shape) end
  local x, y, w, h = shape[1], shape[2], shape[3], shape[4]
  if shape.kind == "polygon" then
    local edges = edges_along(shape, 0, shape)
    edges[#edges + 1] = edges_along({ shape[#shape - 1], shape[#shape], x, y }, 0, shape)[1]
    return edges
  end
  if shape.kind == "circle" then return edges_along({ x, y, x, y }, w, shape) end
  return edges_along({ x, y, x + w, y, x + w, y + h, x, y + h, x, y }, 0, shape)
end

---Segments through the middle of the shape: what gets past them has gone round an end, or through.
function geometry.spine(shape)
  if shape.spine then return edges_along(shape.spine, 0, shape) end
  if shape.kind ~= "box" then return geometry.edges(shape) end
  local x, y, w, h = shape[1], shape[2], shape[3], shape[4]
  local along = w > h and { x, y + h / 2, x + w, y + h / 2 } or { x + w / 2, y, x + w / 2, y + h }
  return edges_along(along, 0, shape)
end

---The side of a one-way shape that holds things.
function geometry.top(shape) return { geometry.edges(shape)[1] } end

function geometry.bounds(shape)
  local box = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  for _, edge in ipairs(geometry.edges(shape)) do
    box.left, box.right = min(box.left, edge.left), max(box.right, edge.right)
    box.top, box.bottom = min(box.top, edge.top), max(box.bottom, edge.bottom)
  end
  return box
end

function geometry.contains(shape, x, y)
  if shape.kind == "line" then return false end
  if shape.kind == "polygon" then
    local count = #shape
    local turns = geometry.winding(x, y, shape[count - 1], shape[count], shape[1], shape[2])
    for i = 1, count - 3, 2 do
      turns = turns + geometry.winding(x, y, shape[i], shape[i + 1], shape[i + 2], shape[i + 3])
    end
    return turns ~= 0
  end
  local dx, dy = x - shape[1], y - shape[2]
  if shape.kind == "circle" then return dx * dx + dy * dy < shape[3] * shape[3] end
  return dx > 0 and dx < shape[3] and dy > 0 and dy < shape[4]
end

---From a point to the nearest one of a segment.
local function way_to(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local t = max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-300)))
  return ax + t * dx - x, ay + t * dy - y
end

---The unit vector from a solid to a point outside it.
function geometry.outward(shape, x, y)
  local dx, dy, size = 0, 0, math.huge
  for _, edge in ipairs(geometry.edges(shape)) do
    local to_x, to_y = way_to(x, y, edge.ax, edge.ay, edge.bx, edge.by)
    if geometry.length(to_x, to_y) < size then
      dx, dy, size = -to_x, -to_y, max(geometry.length(to_x, to_y), 1e-300)
    end
  end
  return dx / size, dy / size
end

local function squared_distance(x, y, ax, ay, bx, by)
  local dx, dy = way_to(x, y, ax, ay, bx, by)
  return dx * dx + dy * dy
end

local function is_left(x, y, ax, ay, bx, by) return (bx - ax) * (y - ay) > (by - ay) * (x - ax) end

function geometry.crosses(edge, ax, ay, bx, by)
  local cx, cy, dx, dy = edge.ax, edge.ay, edge.bx, edge.by
  return max(ax, bx) >= edge.left
    and min(ax, bx) <= edge.right
    and max(ay, by) >= edge.top
    and min(ay, by) <= edge.bottom
    and is_left(ax, ay, cx, cy, dx, dy) ~= is_left(bx, by, cx, cy, dx, dy)
    and is_left(cx, cy, ax, ay, bx, by) ~= is_left(dx, dy, ax, ay, bx, by)
end

---From a segment to an edge; 0 if they meet.
function geometry.distance(edge, ax, ay, bx, by)
  if geometry.crosses(edge, ax, ay, bx, by) then return 0 end
  local cx, cy, dx, dy = edge.ax, edge.ay, edge.bx, edge.by
  local squared = min(
    squared_distance(ax, ay, cx, cy, dx, dy),
    squared_distance(bx, by, cx, cy, dx, dy),
    squared_distance(cx, cy, ax, ay, bx, by),
    squared_distance(dx, dy, ax, ay, bx, by)
  )
  return max(0, sqrt(squared) - edge.radius)
end

---From a segment to the nearest of the shapes; 0 if it is in one.
function geometry.clearance(shapes, ax, ay, bx, by)
  local least = math.huge
  for _, shape in ipairs(shapes) do
    if geometry.contains(shape, ax, ay) then return 0 end
    for _, edge in ipairs(geometry.edges(shape)) do
      least = min(least, geometry.distance(edge, ax, ay, bx, by))
    end
  end
  return least
end

---What a segment adds to the winding number of a loop about (x, y).
function geometry.winding(x, y, ax, ay, bx, by)
  if (ay > y) == (by > y) then return 0 end
  if is_left(x, y, ax, ay, bx, by) ~= (by > y) then return 0 end
  return by > y and 1 or -1
end

return geometry
