-- Swipe to cut the ropes, and drop the sweet in the bowl.
local sproing = require "sproing"
local graphics = love.graphics

local HOOKS, SIZE = { { 180, 90 }, { 400, 50 }, { 640, 130 } }, 18
local BOWL = { 470, 450, 490, 510, 610, 510, 630, 450 }
local level = sproing.terrain()
level:line { 0, -400, 0, 550, 800, 550, 800, -400 }
level:line(BOWL)

local ropes, sweet, landed

local function hang()
  local place = { 330, 250 }
  ropes = sproing.rope {
    x = HOOKS[1][1],
    y = HOOKS[1][2],
    to = place,
    links = 16,
    end_mass = 40,
    end_radius = SIZE,
    radius = 2,
    terrain = level,
  }
  sweet, landed = ropes:count(), 0
  for i = 2, #HOOKS do
    local _, last = ropes:attach(sweet, { to = HOOKS[i], links = 16, length = 120 * i })
    ropes:pin(last, HOOKS[i][1], HOOKS[i][2])
  end
end
hang()

local blade, points = { love.mouse.getPosition() }, {}

function love.update(dt)
  local x, y = love.mouse.getPosition()
  local hit, _, link = ropes:raycast(blade[1], blade[2], x, y)
  if hit and love.mouse.isDown(1) then ropes:cut(link) end
  blade[1], blade[2] = x, y
  ropes:step(dt)
  if select(2, ropes:node(sweet)) > 470 then landed = landed + dt end
  if landed > 2 then hang() end
end

function love.draw()
  graphics.setLineJoin "none"
  graphics.setLineWidth(4)
  graphics.setColor(0.2, 0.23, 0.36)
  graphics.rectangle("fill", 0, 550, 800, 50)
  graphics.setColor(0.3, 0.85, 0.7)
  graphics.line(BOWL)
  graphics.setColor(0.9, 0.85, 0.75)
  for strand = 1, ropes:strands() do
    if #ropes:points(points, strand) >= 4 then graphics.line(points) end
  end
  graphics.setColor(1, 0.8, 0.3)
  for _, hook in ipairs(HOOKS) do
    graphics.circle("fill", hook[1], hook[2], 7)
  end
  graphics.setColor(1, 0.42, 0.42)
  local x, y = ropes:node(sweet)
  graphics.circle("fill", x, y, SIZE)
end
