-- A terrain beside a plain list of its shapes, which answers questions by brute force.
local sproing = require "sproing"
local support = require "spec.support"

local Level = {}
Level.__index = Level

local function length(x, y) return math.sqrt(x * x + y * y) end

function Level.new() return setmetatable({ terrain = sproing.terrain(), shapes = {} }, Level) end

-- A shape has `points`, measured from `x, y` and turned by `angle`, and the options it was given.
function Level:keep(id, options, shape)
  shape = support.merge({ id = id, x = 0, y = 0, angle = 0, radius = 0 }, options or {}, shape)
  table.insert(self.shapes, shape)
  return shape
end

function Level:circle(x, y, r, options)
  local id = self.terrain:circle(x, y, r, options)
  return self:keep(id, options, { x = x, y = y, radius = r, points = { 0, 0, 0, 0 } })
end

function Level:box(x, y, w, h, options)
  local id, points = self.terrain:box(x, y, w, h, options), { 0, 0, w, 0, w, h, 0, h, 0, 0 }
  return self:keep(id, options, { x = x, y = y, points = points, filled = true })
end

function Level:line(points, options)
  return self:keep(self.terrain:line(points, options), options, { points = points })
end

function Level:polygon(points, options)
  local closed = support.flatten { points, points[1], points[2] }
  return self:keep(
    self.terrain:polygon(points, options),
    options,
    { points = closed, filled = true }
  )
end

function Level:remove(shape)
  self.terrain:remove(shape.id)
  for i, other in ipairs(self.shapes) do
    if other == shape then return table.remove(self.shapes, i) end
  end
end

---Moves each shape by its `vx`, `vy` and `spin`, and steps the terrain.
function Level:step(dt)
  for _, shape in ipairs(self.shapes) do
    if shape.vx then
      shape.x, shape.y = shape.x + shape.vx * dt, shape.y + shape.vy * dt
      shape.angle = shape.angle + (shape.spin or 0) * dt
      self.terrain:move(shape.id, shape.x, shape.y, shape.angle)
    end
  end
  self.terrain:step(dt)
end

---Whether the point is within a closed chain, by counting crossings.
local function is_within(points, x, y)
  local inside = false
  for i = 1, #points - 3, 2 do
    local ax, ay, bx, by = points[i], points[i + 1], points[i + 2], points[i + 3]
    if (ay > y) ~= (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay) then
      inside = not inside
    end
  end
  return inside
end

local function in_frame_of(shape, x, y)
  local cos, sin = math.cos(shape.angle), math.sin(shape.angle)
  return cos * (x - shape.x) + sin * (y - shape.y), cos * (y - shape.y) - sin * (x - shape.x)
end

---Negative inside it.
function Level.distance(shape, world_x, world_y)
  local points, least, x, y = shape.points, math.huge, in_frame_of(shape, world_x, world_y)
  for i = 1, #points - 3, 2 do
    local ax, ay = points[i], points[i + 1]
    local ex, ey = points[i + 2] - ax, points[i + 3] - ay
    local share = ((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey + 1e-300)
    share = math.max(0, math.min(1, share))
    least = math.min(least, length(x - ax - share * ex, y - ay - share * ey))
  end
  return shape.filled and is_within(points, x, y) and -least or least - shape.radius
end

---The distance to the nearest shape that stops a ball from all sides; negative inside one.
function Level:clearance(x, y)
  local least = math.huge
  for _, shape in ipairs(self.shapes) do
    if not (shape.sensor or shape.one_way) then
      least = math.min(least, Level.distance(shape, x, y))
    end
  end
  return least
end

---Whether the point is within the level's `outline`, which moves with its `walls` if it has those.
function Level:encloses(x, y)
  if self.walls then
    x, y = in_frame_of(self.walls, x, y)
  end
  return is_within(self.outline, x, y)
end

-- A ragged ring about the origin, with wedges as sharp as a fifth of a degree.
function Level:add_cave(random)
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
  self.walls, self.outline = self:line(outline), outline
end

-- A walled room of tiles, whose size may leave rounding errors in the seams.
function Level:add_room(random)
  local size = random() < 0.5 and 64 or 60.1
  for column = -3, 2 do
    for row = -3, 2 do
      local wall = column == -3 or column == 2 or row == -3 or row == 2
      if wall or random() < 0.15 then self:box(column * size, row * size, size, size) end
    end
  end
  local far = 3 * size
  self.outline = { -far, -far, far, -far, far, far, -far, far, -far, -far }
end

---A peg, a crate, a plank, or a polygon that may cross itself.
function Level:add_any(random, options)
  local x, y, kind = random(-150, 150), random(-150, 150), random()
  options = options or {}
  if kind < 0.35 then return self:circle(x, y, random(0, 30), options) end
  if kind < 0.6 then
    local angle = random() < 0.5 and random(-3, 3) or nil
    return self:box(x, y, random(1, 60), random(1, 60), support.merge(options, { angle = angle }))
  end
  options = support.merge(options, { x = x, y = y })
  if kind < 0.8 then return self:line({ 0, 0, random(-120, 120), random(-60, 60) }, options) end
  local points = {}
  for i = 1, 2 * math.floor(random(3, 7)) do
    points[i] = random(-50, 50)
  end
  return self:polygon(points, options)
end

---A closed level with solid things in it.
function Level.random(random)
  local level = Level.new()
  local add_walls = random() < 0.25 and level.add_room or level.add_cave
  add_walls(level, random)
  for _ = 1, math.floor(random(0, 7)) do
    level:add_any(random)
  end
  return level
end

---The same, with one-way shapes and sensors too.
function Level.lively(random)
  local level = Level.random(random)
  for _ = 1, 4 do
    level:add_any(random, random() < 0.5 and { sensor = true } or { one_way = true })
  end
  return level
end

---The options of a route that starts in the open, with defaults for all but its size and launch.
function Level:shot(random, options)
  local shot = { terrain = self.terrain, radius = random() < 0.3 and 0 or random(1, 12) }
  shot = support.merge(shot, { vx = random(-600, 600), vy = random(-600, 600) }, options or {})
  for _ = 1, 1000 do
    shot.x, shot.y = random(-120, 120), random(-120, 120)
    if self:encloses(shot.x, shot.y) and self:clearance(shot.x, shot.y) > shot.radius then break end
  end
  return shot
end

return Level
