-- Hover over a card, drag it, and flick it away. It finds its way home.
local sproing = require "sproing"
local graphics = love.graphics

local animator = sproing.animator { duration = 0.35, bounce = 0.3 }
local COLORS = { { 1, 0.42, 0.42 }, { 1, 0.7, 0.25 }, { 0.25, 0.75, 0.62 }, { 0.45, 0.6, 1 } }
local cards, held = {}, nil

for i = 1, 7 do
  local angle = (i - 4) * 0.13
  local home =
    { x = 400 + 640 * math.sin(angle), y = 1030 - 640 * math.cos(angle), angle = angle, scale = 1 }
  local raised = { x = home.x, y = home.y - 50, angle = 0, scale = 1.2 }
  cards[i] =
    { x = 400, y = -120, angle = 2, scale = 0.6, home = home, raised = raised, free = false }
  animator:to(cards[i], home, { delay = i * 0.07, on_rest = function(card) card.free = true end })
end

local function card_under(x, y)
  for i = #cards, 1, -1 do
    local home = cards[i].home
    if cards[i].free and math.abs(x - home.x) < 55 and math.abs(y - home.y + 25) < 110 then
      return cards[i]
    end
  end
end

function love.mousepressed(x, y) held = card_under(x, y) end

function love.mousereleased()
  if not held then return end
  local flick = { x = 2 * animator:velocity(held, "x"), y = 2 * animator:velocity(held, "y") }
  held.free = false
  animator:to(held, held.home, {
    duration = 0.7,
    bounce = 0.25,
    velocity = flick,
    on_rest = function(card) card.free = true end,
  })
  held = nil
end

local drag, TIGHT = { scale = 1.25 }, { duration = 0.15 }

function love.update(dt)
  local x, y = love.mouse.getPosition()
  local hovered = not held and card_under(x, y)
  -- Saying the same thing on every frame restarts nothing.
  for _, card in ipairs(cards) do
    if card == held then
      drag.x, drag.y, drag.angle = x, y, animator:velocity(card, "x") / 3000
      animator:to(card, drag, TIGHT)
    elseif card.free then
      animator:to(card, card == hovered and card.raised or card.home)
    end
  end
  animator:step(dt)
end

local function draw_card(card, i)
  graphics.push()
  graphics.translate(card.x, card.y)
  graphics.rotate(card.angle)
  graphics.scale(card.scale)
  graphics.setColor(0, 0, 0, 0.3)
  graphics.rectangle("fill", -59, -76, 114, 162, 12)
  graphics.setColor(0.97, 0.95, 0.9)
  graphics.rectangle("fill", -55, -80, 110, 160, 10)
  graphics.setColor(COLORS[i % 4 + 1])
  graphics.print(i + 2, -44, -71)
  graphics.circle("fill", 0, 0, 30, i + 2)
  graphics.pop()
end

function love.draw()
  for i, card in ipairs(cards) do
    if card.scale <= 1.1 then draw_card(card, i) end
  end
  for i, card in ipairs(cards) do
    if card.scale > 1.1 then draw_card(card, i) end
  end
end
