-- The playground: a menu beside a stage. Every file in scenes/ also works as a game's main.lua.
local Stage = require "stage"
local sproing = require "sproing"

local MENU, TOP, ROW = 160, 66, 25
local title_font, font = love.graphics.newFont(26), love.graphics.newFont(15)
local marker = sproing.spring { value = 1, duration = 0.3, bounce = 0.35 }
local stage

---@param index integer
---@return Stage
local function open(index)
  stage = Stage.new(Stage.SCENES[index])
  marker:set_target(index)
  return stage
end

function love.load(arguments)
  love.graphics.setFont(font)
  open(1)
  if arguments[1] then require "script"(arguments[1], arguments[2], open, marker) end
end

function love.update(dt)
  local x, y = love.mouse.getPosition()
  if x >= MENU or stage.mouse.down then stage:point(x - MENU, y, stage.mouse.down) end
  marker:step(dt)
  stage.love.update(dt)
end

function love.mousepressed(x, y)
  local row = math.floor((y - TOP) / ROW) + 1
  if x >= MENU then
    stage:point(x - MENU, y, true)
  elseif Stage.SCENES[row] then
    open(row)
  end
end

function love.mousereleased(x, y) stage:point(x - MENU, y, false) end

function love.keypressed(key)
  local move = ({ up = -1, down = 1 })[key]
  if move then open((marker:target() + move - 1) % #Stage.SCENES + 1) end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  local graphics = love.graphics
  graphics.clear(0.11, 0.12, 0.2)
  stage:draw(MENU)
  graphics.setColor(1, 0.42, 0.42)
  graphics.print("Sproing", title_font, 22, 26)
  graphics.rectangle("fill", 10, TOP + (marker:value() - 1) * ROW + 2, MENU - 20, ROW - 4, 8)
  graphics.setColor(0.95, 0.95, 1)
  for row, name in ipairs(Stage.SCENES) do
    graphics.print(name:gsub("^.", string.upper) .. "", 24, TOP + (row - 1) * ROW + 4)
  end
  graphics.setColor(0.07, 0.08, 0.14, 0.75)
  graphics.rectangle("fill", MENU, 568, 800, 32)
  graphics.setColor(0.8, 0.82, 0.95)
  graphics.printf(stage.hint, MENU, 575, 800, "center")
end
