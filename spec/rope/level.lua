-- Generates levels as games have them, in pixels with y down, and cuts their shapes into pieces.
local support = require "spec.support"

local level = { WIDTH = 1280, FLOOR = 480 }

local WIDTH, FLOOR, TILE = level.WIDTH, level.FLOOR, 32

function level.box(x, y, w, h) return { kind = "box", x, y, w, h } end
function level.circle(x, y, r) return { kind = "circle", x, y, r } end
function level.line(points) return support.merge(points, { kind = "line" }) end

function level.plank(x, y, w, h)
  local left, top, right, bottom = x - w / 2, y - h / 2, x + w / 2, y + h / 2
  local corners = { left, top, right, top, right, bottom, left, bottom }
  return support.merge(corners, { kind = "polygon", spine = { left, y, right, y } })
end

---A polygon that may be concave, and is wound either way.
function level.rock(dice, x, y, size)
  local rock, sides, way = { kind = "polygon" }, dice.whole(3, 8), dice.sign()
  local start = dice.real(0, 7)
  for i = 1, sides do
    local angle, reach = start + way * 2 * math.pi * i / sides, size * dice.real(0.4, 1)
    rock[2 * i - 1], rock[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
  end
  local across = 2 * math.floor(sides / 2)
  rock.spine = { rock[1], rock[2], x, y, rock[across + 1], rock[across + 2] }
  return rock
end

function level.ledge(dice, x, y, w, fall)
  local thick = fall == 0 and dice.chance(0.5)
  local shape = thick and level.box(x, y, w, 8) or level.line { x, y, x + w, y + fall }
  return support.merge(shape, { one_way = true })
end

local box, circle, line = level.box, level.circle, level.line

local function bedrock(x, y, w, h) return support.merge(box(x, y, w, h), { uncut = true }) end

---A closed room, so that whatever falls has support. It is set in rock, so that a rope that starts
---in a wall has only one way out.
function level.room()
  local left, right, depth = -TILE, WIDTH + TILE, FLOOR + TILE
  return {
    box(-TILE, FLOOR, WIDTH + 2 * TILE, TILE),
    box(-TILE, -FLOOR, TILE, 2 * FLOOR),
    box(WIDTH, -FLOOR, TILE, 2 * FLOOR),
    box(-TILE, -FLOOR - TILE, WIDTH + 2 * TILE, TILE),
    bedrock(left, depth, right - left, 1024),
    bedrock(left, -depth - 1024, right - left, 1024),
    bedrock(left - 1024, -depth - 1024, 1024, 2 * depth + 2048),
    bedrock(right, -depth - 1024, 1024, 2 * depth + 2048),
  }
end

-- Each feature adds its shapes about the middle of the room. `margin` is half the rope's width.
local FEATURES = {}

function FEATURES.crates(dice, add)
  for _ = 1, dice.whole(2, 7) do
    local height = TILE * dice.whole(1, 3)
    add(box(TILE * dice.whole(10, 29), FLOOR - height, TILE * dice.whole(1, 2), height))
  end
end

function FEATURES.stairs(dice, add)
  local x, step = TILE * dice.whole(12, 22), dice.pick { 8, 16, 32 }
  for i = 1, dice.whole(3, 6) do
    add(box(x + i * step, FLOOR - i * step, step, i * step))
  end
end

function FEATURES.platform(dice, add)
  local x, y = TILE * dice.whole(13, 22), TILE * dice.whole(7, 12)
  add(box(x, y, TILE * dice.whole(2, 8), dice.pick { 4, 16, 32, 32 }))
end

function FEATURES.wall(dice, add)
  local height = TILE * dice.whole(4, 12)
  add(box(TILE * dice.whole(15, 24), FLOOR - height, dice.pick { 2, 16, 32, 96 }, height))
end

function FEATURES.slope(dice, add)
  local x, run, top = dice.real(450, 830), dice.sign() * dice.real(80, 400), dice.real(240, 450)
  add(line { x - run / 2, FLOOR, x + run / 2, top, x + run / 2, FLOOR })
end

function FEATURES.hills(dice, add)
  local points, height, phase = {}, dice.real(10, 60), dice.real(0, 7)
  local breadth = dice.real(30, 120)
  for x = 0, WIDTH, dice.pick { 8, 16, 16, 32 } do
    points[#points + 1] = x
    points[#points + 1] = FLOOR - 70 + height * math.sin(phase + x / breadth)
  end
  add(line(points))
end

function FEATURES.pegs(dice, add)
  local radius, apart, y = dice.pick { 0, 1, 3, 8, 8 }, dice.real(40, 100), dice.real(200, 300)
  for row = 0, dice.whole(0, 2) do
    for column = -3, 3 do
      add(circle(WIDTH / 2 + (column + row % 2 / 2) * apart, y + row * 60, radius))
    end
  end
end

function FEATURES.boulders(dice, add)
  for _ = 1, dice.whole(1, 3) do
    add(circle(dice.real(400, 880), dice.real(320, FLOOR), dice.real(16, 90)))
  end
end

function FEATURES.lines(dice, add)
  for _ = 1, dice.whole(1, 3) do
    local x, y = dice.real(400, 800), dice.real(200, 420)
    local rise = dice.chance(0.4) and 0 or dice.real(-120, 120)
    add(line { x, y, x + dice.real(10, 240), y + rise })
  end
end

function FEATURES.gap(dice, add, margin)
  local x, y, half = dice.real(540, 740), dice.real(260, 420), margin * dice.real(0.1, 0.99)
  local form = dice.whole(1, 3)
  for side = -1, 1, 2 do
    local edge = x + side * half
    if form == 1 then add(box(edge + (side - 1) * 48, y, 96, TILE)) end
    if form == 2 then add(circle(edge + side * 50, y, 50)) end
    if form == 3 then add(line { edge, y + 40, edge + side * 100, y - 60 }) end
  end
end

local FEATURE_NAMES = {}
for name in pairs(FEATURES) do
  FEATURE_NAMES[#FEATURE_NAMES + 1] = name
end
table.sort(FEATURE_NAMES)

---@return table[] shapes
---@return string features their names
function level.generate(dice, margin)
  local shapes, names = level.room(), {}
  for i = 1, dice.whole(1, 3) do
    names[i] = dice.pick(FEATURE_NAMES)
    local friction = dice.chance(0.1) and dice.pick { 0, 0.1, 1 } or nil
    FEATURES[names[i]](dice, function(shape)
      shape.slide_friction = friction
      shapes[#shapes + 1] = shape
    end, margin)
  end
  return shapes, table.concat(names, ", ")
end

---Adds polygons or one-way ledges to a level.
---@return string name
function level.furnish(shapes, dice)
  local name = dice.pick { "rocks", "ledges" }
  for _ = 1, dice.whole(1, 3) do
    local x, y = dice.real(400, 800), dice.real(220, 430)
    local fall = dice.chance(0.7) and 0 or dice.real(-40, 40)
    shapes[#shapes + 1] = name == "rocks" and level.rock(dice, x, y, dice.real(20, 110))
      or level.ledge(dice, x - 100, y, dice.real(60, 320), fall)
  end
  return name
end

---The ways to build one surface. "outline" is hollow, so it is the same only from outside.
level.BUILDS = { "whole", "flush", "overlapping", "outline" }

---Cuts [0, size] into stretches of `tile`, each of which runs on by `overlap`.
local function stretches(size, tile, overlap)
  local list = {}
  for i = 0, math.ceil(size / tile - 1e-9) - 1 do
    list[i + 1] = { i * tile, math.min(size, (i + 1) * tile + overlap) }
  end
  return list
end

local function tiles(shape, tile, overlap)
  local pieces = {}
  for _, row in ipairs(stretches(shape[4], tile, overlap)) do
    for _, column in ipairs(stretches(shape[3], tile, overlap)) do
      local x, y = shape[1] + column[1], shape[2] + row[1]
      pieces[#pieces + 1] = box(x, y, column[2] - column[1], row[2] - row[1])
    end
  end
  return pieces
end

local function segments(points, tile, overlap)
  local pieces = {}
  for i = 1, #points - 3, 2 do
    local x, y = points[i], points[i + 1]
    local dx, dy = points[i + 2] - x, points[i + 3] - y
    local size = math.sqrt(dx * dx + dy * dy)
    for _, stretch in ipairs(stretches(size, tile, overlap)) do
      local from, to = stretch[1] / size, stretch[2] / size
      pieces[#pieces + 1] = line { x + from * dx, y + from * dy, x + to * dx, y + to * dy }
    end
  end
  return pieces
end

local function joined(pieces)
  local points = { pieces[1][1], pieces[1][2] }
  for i, piece in ipairs(pieces) do
    points[2 * i + 1], points[2 * i + 2] = piece[3], piece[4]
  end
  return { line(points) }
end

---Shapes that together have the surface of this one.
function level.pieces(shape, build, tile)
  if build == "whole" or shape.uncut then return { shape } end
  if shape.kind == "circle" or shape.kind == "polygon" then return { shape } end
  if build ~= "outline" then
    local cut = shape.kind == "box" and tiles or segments
    return cut(shape, tile, build == "overlapping" and tile / 4 or 0)
  end
  if shape.kind == "line" then return joined(segments(shape, tile, 0)) end
  local x, y, w, h = shape[1], shape[2], shape[3], shape[4]
  return joined(segments({ x, y, x + w, y, x + w, y + h, x, y + h, x, y }, tile, 0))
end

return level
