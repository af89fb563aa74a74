-- A terrain beside a plain list of its shapes, which answers questions by brute force.
local sproing = require "sproing"

local Level = {}
Level.__index = Level

local function length(x, y) return math.sqrt(x * x + y * y) end

function Level.new() return setmetatable({ terrain = sproing.terrain(), shapes = {} }, Level) end

function Level:circle(cx, cy, r)
  self.terrain:circle(cx, cy, r)
  table.insert(self.shapes, function(x, y) return length(x - cx, y - cy) - r end)
end

function Level:box(left, top, w, h)
  self.terrain:box(left, top, w, h)
  table.insert(self.shapes, function(x, y)
    local dx, dy = math.max(left - x, x - left - w), math.max(top - y, y - top - h)
    return dx > 0 and dy > 0 and length(dx, dy) or math.max(dx, dy)
  end)
end

function Level:line(points)
  self.terrain:line(points)
  for i = 1, #points - 3, 2 do
    local ax, ay = points[i], points[i + 1]
    local ex, ey = points[i + 2] - ax, points[i + 3] - ay
    table.insert(self.shapes, function(x, y)
      local share = math.max(0, math.min(1, ((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey)))
      return length(x - ax - share * ex, y - ay - share * ey)
    end)
  end
end

---The distance to the nearest shape; negative inside one.
function Level:clearance(x, y)
  local least = math.huge
  for _, distance in ipairs(self.shapes) do
    least = math.min(least, distance(x, y))
  end
  return least
end

---Whether the point is within the level's `outline`, by counting crossings.
function Level:encloses(x, y)
  local outline, inside = self.outline, false
  for i = 1, #outline - 3, 2 do
    local ax, ay, bx, by = outline[i], outline[i + 1], outline[i + 2], outline[i + 3]
    if (ay > y) ~= (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay) then
      inside = not inside
    end
  end
  return inside
end

-- A ragged ring about the origin, with wedges as sharp as a fifth of a degree.
local function add_cave(level, random)
  local outline, corners = {}, math.floor(random(4, 12))
  local function add(angle, distance)
    table.insert(outline, distance * math.cos(angle))
    table.insert(outline, distance * math.sin(angle))
  end
  for i = 1, corners do
    local angle, distance = (i + random(0, 0.7)) * 2 * math.pi / corners, random(100, 300)
    if random() < 0.3 then
      local half = 10 ^ random(-2.5, -1.2)
      add(angle - half, distance)
      add(angle, 500)
      angle = angle + half
    end
    add(angle, distance)
  end
  table.insert(outline, outline[1])
  table.insert(outline, outline[2])
  level:line(outline)
  level.outline = outline
end

-- A walled room of tiles, whose size may leave rounding errors in the seams.
local function add_room(level, random)
  local size = random() < 0.5 and 64 or 60.1
  for column = -3, 2 do
    for row = -3, 2 do
      local wall = column == -3 or column == 2 or row == -3 or row == 2
      if wall or random() < 0.15 then level:box(column * size, row * size, size, size) end
    end
  end
  local far = 3 * size
  level.outline = { -far, -far, far, -far, far, far, -far, far, -far, -far }
end

---A closed level with pegs, crates and planks in it.
function Level.random(random)
  local level = Level.new()
  local add_walls = random() < 0.25 and add_room or add_cave
  add_walls(level, random)
  for _ = 1, math.floor(random(0, 7)) do
    local x, y, kind = random(-150, 150), random(-150, 150), random()
    if kind < 0.5 then
      level:circle(x, y, random(0, 30))
    elseif kind < 0.75 then
      level:box(x, y, random(1, 60), random(1, 60))
    else
      level:line { x, y, x + random(-120, 120), y + random(-60, 60) }
    end
  end
  return level
end

return Level
