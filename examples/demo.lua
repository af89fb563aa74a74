-- Usage: lua5.4 examples/demo.lua PICTURE.png
-- The four classic motions, as time exposures in the terminal and in a picture.
local Picture = require "examples.picture"
local sproing = require "sproing"

local GREY, RED, YELLOW, GREEN, BLUE = 1, 2, 3, 4, 5
local picture = Picture.new(780, 480)

local ball = sproing.route {
  x = 20,
  y = 90,
  vx = 130,
  vy = -350,
  ground = 210,
  radius = 6,
  restitution = 0.72,
}
picture:line(10, 213, 380, 213, 2.5, GREY)
repeat
  local x, y = ball:step(1 / 40)
  picture:disc(x, y, 4, RED)
until ball:resting()

local slider = sproing.spring { stiffness = 10, damping = 0.1, velocity = 10 }
picture:line(410, 115, 770, 115, 2.5, GREY)
for x = 410, 770, 0.5 do
  picture:disc(x, 115 - 28 * slider:step(1 / 90), 2.5, YELLOW)
end

local stack = sproing.chain {
  count = 11,
  spacing = 20,
  x = 195,
  y = 460,
  stiffness = 40,
  damping = 1,
  velocity = math.rad(20),
}
for exposure = 1, 4 do
  stack:step(exposure == 1 and 0.25 or 1 / 6)
  for i = 1, stack:count() do
    local x, y, rotation = stack:node(i)
    local dx, dy = 12 * math.cos(rotation), 12 * math.sin(rotation)
    picture:line(x - dx, y - dy, x + dx, y + dy, 4, exposure == 4 and GREEN or GREY)
  end
end

local pendulum = sproing.pendulum {
  length = 170,
  x = 590,
  y = 275,
  stiffness = 40,
  damping = 1,
  velocity = math.rad(500),
}
pendulum:step(0.2)
for _ = 1, 9 do
  local x, y = pendulum:step(1 / 18)
  picture:line(590, 275, x, y, 1.5, GREY)
  picture:disc(x, y, 10, BLUE)
end

local path = assert(arg[1], "say where the picture should go")
picture:save(path)
io.write(picture:text(5))
print(
  ("Top:    a ball rests at x = %.1f after %d impacts; a slider, over 8 seconds."):format(
    ball:destination(),
    ball:impact_count()
  )
)
print "Bottom: a stack sways; a pendulum swings."
print("The picture is in " .. path)
