-- Drag the sliders. Click the line of code to copy it, or the plot to send the ball.
local sproing = require "sproing"
local graphics = love.graphics

local sliders = {
  { name = "duration", value = 0.5, low = 0.1, high = 1.5, y = 400 },
  { name = "bounce", value = 0.5, low = -0.9, high = 0.95, y = 450 },
}
local LEFT, WIDTH, SECONDS = 170, 520, 2
local tuning, held, curve = {}, nil, {}
local response = sproing.spring { target = 1 }
local ball = sproing.spring { target = 1 }
local copied = sproing.spring { duration = 1.2 }

local function code()
  return ("sproing.spring { duration = %.2f, bounce = %.2f }"):format(
    tuning.duration,
    tuning.bounce
  )
end

function love.mousepressed(_, y)
  for _, slider in ipairs(sliders) do
    if math.abs(y - slider.y) < 25 then held = slider end
  end
  if y < 370 then ball:set_target(1 - ball:target()) end
  if y > 490 then
    love.system.setClipboardText(code())
    copied:set_value(1)
  end
end

function love.mousereleased() held = nil end

function love.update(dt)
  if held then
    local share = math.max(0, math.min(1, (love.mouse.getPosition() - LEFT) / WIDTH))
    held.value = math.floor(100 * (held.low + share * (held.high - held.low)) + 0.5) / 100
  end
  for _, slider in ipairs(sliders) do
    tuning[slider.name] = slider.value
  end
  response:tune(tuning)
  ball:tune(tuning):step(dt)
  copied:step(dt)
end

local function height(value) return 340 - 160 * value end

function love.draw()
  local settled = response:settle_time(0.01)
  graphics.setColor(0.25, 0.28, 0.42)
  graphics.line(50, height(1), 750, height(1))
  graphics.line(50, height(0), 750, height(0))
  local mark = 50 + 620 * math.min(settled / SECONDS, 1)
  graphics.line(mark, 50, mark, height(0))
  for i = 0, 310 do
    curve[2 * i + 1], curve[2 * i + 2] = 50 + 2 * i, height(response:at(i / 310 * SECONDS))
  end
  graphics.setLineWidth(3)
  graphics.setColor(0.3, 0.85, 0.7)
  graphics.line(curve)
  graphics.printf(("within 1%% after %.2f s"):format(settled), mark - 100, 26, 200, "center")
  graphics.setColor(1, 0.42, 0.42)
  graphics.circle("fill", 720, height(ball:value()), 16)

  for _, slider in ipairs(sliders) do
    graphics.setColor(0.25, 0.28, 0.42)
    graphics.rectangle("fill", LEFT, slider.y - 3, WIDTH, 6, 3)
    graphics.setColor(1, 0.8, 0.3)
    graphics.circle(
      "fill",
      LEFT + WIDTH * (slider.value - slider.low) / (slider.high - slider.low),
      slider.y,
      11
    )
    graphics.print(slider.name, 70, slider.y - 9)
  end
  graphics.setColor(0.14, 0.16 + 0.4 * copied:value(), 0.26)
  graphics.rectangle("fill", 150, 500, 500, 42, 8)
  graphics.setColor(0.95, 0.95, 1)
  graphics.printf(copied:value() > 0.3 and "Copied" or code(), 150, 512, 500, "center")
end
