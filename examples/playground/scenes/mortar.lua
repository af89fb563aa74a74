-- The mortar leads the balloons. Hold the mouse high for a lob, low for a flat shot.
local sproing = require "sproing"
local graphics = love.graphics

local MUZZLE, SPEED, GRAVITY = { 110, 500 }, 620, 400
local barrel = sproing.spring { value = -1, wrap = 2 * math.pi, preset = "snappy" }
local recoil = sproing.spring { preset = "wobbly" }
local balloons, reload, line = {}, 0, {}

local function fire(high)
  local balloon = {
    x = 820,
    y = love.math.random(260, 460),
    vx = -love.math.random(70, 130),
    vy = -love.math.random(0, 25),
  }
  local vx, vy, time = sproing.aim {
    from = MUZZLE,
    to = { balloon.x, balloon.y },
    target_velocity = { balloon.vx, balloon.vy },
    speed = SPEED,
    gravity = GRAVITY,
    high = high,
  }
  if not vx then return end -- out of range
  balloon.shell =
    sproing.route { x = MUZZLE[1], y = MUZZLE[2], vx = vx, vy = vy, gravity = GRAVITY }
  balloon.hit_time = time
  table.insert(balloons, balloon)
  barrel:set_target(math.atan2(vy, vx))
  recoil:kick(12)
end

function love.update(dt)
  reload = reload - dt
  if reload <= 0 then
    reload = 0.55
    fire(select(2, love.mouse.getPosition()) < 300)
  end
  barrel:step(dt)
  recoil:step(dt)
  for i = #balloons, 1, -1 do
    balloons[i].shell:step(dt)
    if balloons[i].shell:time() > balloons[i].hit_time + 0.3 then table.remove(balloons, i) end
  end
end

function love.draw()
  graphics.setLineWidth(2)
  for _, balloon in ipairs(balloons) do
    local t = math.min(balloon.shell:time(), balloon.hit_time)
    local pop = (balloon.shell:time() - t) / 0.3
    graphics.setColor(0.25, 0.28, 0.42, 1 - pop)
    graphics.line(balloon.shell:points(line, 1 / 30, 0, balloon.hit_time))
    graphics.setColor(1, 0.42, 0.42, 1 - pop)
    local x, y = balloon.x + balloon.vx * t, balloon.y + balloon.vy * t
    graphics.ellipse("fill", x, y, 15 + 30 * pop, 18 + 30 * pop)
    graphics.line(x, y + 18, x + 4, y + 42)
    graphics.setColor(1, 0.8, 0.3, 1 - pop)
    x, y = balloon.shell:at(t)
    graphics.circle("fill", x, y, 6)
  end
  graphics.setColor(0.13, 0.4, 0.38)
  graphics.rectangle("fill", 0, 520, 800, 80)
  graphics.setColor(0.45, 0.65, 1)
  graphics.arc("fill", MUZZLE[1], 520, 34, math.pi, 2 * math.pi)
  graphics.translate(MUZZLE[1], MUZZLE[2])
  graphics.rotate(barrel:value())
  graphics.rectangle("fill", -recoil:value(), -9, 52, 18, 4)
end
