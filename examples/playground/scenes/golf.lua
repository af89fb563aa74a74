-- Click to putt toward the mouse. Mind the windmill.
local sproing = require "sproing"
local graphics = love.graphics

local RADIUS, TEE_X, TEE_Y, HOLE_X, HOLE_Y, MILL_X, MILL_Y = 8, 110, 450, 670, 150, 400, 300
local GREEN = { 50, 510, 50, 230, 200, 80, 750, 80, 750, 370, 600, 510 }
local BUMPERS = { { 230, 230 }, { 590, 390 }, { 560, 160 } }
local SAILS = { { -110, -6, 110, -6, 110, 6, -110, 6 }, { -6, -110, 6, -110, 6, 110, -6, 110 } }

local course, sails, flashes = sproing.terrain(), {}, {}
course:line(GREEN, { closed = true, restitution = 0.8 })
for _, bumper in ipairs(BUMPERS) do
  bumper.id = course:circle(bumper[1], bumper[2], 24, { min_rebound = 350 })
end
for i, points in ipairs(SAILS) do
  sails[i] = course:polygon(points, { x = MILL_X, y = MILL_Y })
end
local hole = course:circle(HOLE_X, HOLE_Y, 6, { sensor = true })

local options =
  { terrain = course, up = "+z", x = TEE_X, y = TEE_Y, radius = RADIUS, slide_friction = 0.15 }
local ball, preview = sproing.route(options), sproing.route(options)
local turn, strokes, holed, line = 0, 0, 0, {}

local function putt(route)
  local x, y, z = ball:position()
  local to_x, to_y = love.mouse.getPosition()
  route:launch(x, y, z, 1.5 * (to_x - x), 1.5 * (to_y - y), 0)
end

function love.mousepressed()
  putt(ball)
  strokes = strokes + 1
end

function love.update(dt)
  turn = turn + 0.9 * dt
  for _, sail in ipairs(sails) do
    course:move(sail, MILL_X, MILL_Y, turn)
  end
  course:step(dt)
  ball:step(dt)

  local first, last = ball:impacts()
  for k = first, last do
    flashes[ball:surface(k)] = turn
  end
  first, last = ball:crossings()
  if first <= last and select(2, ball:crossing(first)) == hole then
    ball:launch(TEE_X, TEE_Y, RADIUS, 0, 0, 0)
    strokes, holed = 0, holed + 1
  end
  putt(preview)
end

function love.draw()
  graphics.setColor(0.12, 0.36, 0.26)
  graphics.polygon("fill", GREEN)
  graphics.setLineWidth(4)
  graphics.setColor(0.75, 0.6, 0.42)
  graphics.polygon("line", GREEN)
  graphics.setColor(0.03, 0.04, 0.07)
  graphics.circle("fill", HOLE_X, HOLE_Y, 14)
  for _, bumper in ipairs(BUMPERS) do
    graphics.setColor(1, turn - (flashes[bumper.id] or -1) < 0.15 and 1 or 0.42, 0.42)
    graphics.circle("fill", bumper[1], bumper[2], 24)
  end

  graphics.push()
  graphics.translate(MILL_X, MILL_Y)
  graphics.rotate(turn)
  graphics.setColor(0.9, 0.88, 0.8)
  for _, points in ipairs(SAILS) do
    graphics.polygon("fill", points)
  end
  graphics.pop()

  graphics.setColor(0.6, 1, 0.85, 0.7)
  preview:points(line, 0.05, 0, 1.5)
  for i = 1, #line, 3 do
    graphics.circle("fill", line[i], line[i + 1], 2)
  end
  local x, y = ball:position()
  graphics.setColor(1, 1, 1)
  graphics.circle("fill", x, y, RADIUS)
  graphics.print(("Strokes: %d    Holed: %d"):format(strokes, holed), 50, 30)
end
