-- Pick from the menu, drag and fling the list, and click to skip the cut scene.
local sproing = require "sproing"
local graphics = love.graphics

local animator = sproing.animator { duration = 0.3, bounce = 0.3 }
local DIM, LIT = { 0.2, 0.22, 0.36 }, { 1, 0.42, 0.42 }

-- Toasts: each is a sequence, and its end starts the next.
local toast, toasts = { y = -50, alpha = 0 }, {}

local function next_toast()
  toast.text = table.remove(toasts, 1)
  if not toast.text then return end
  animator:sequence({
    { toast, { y = 16 } },
    { toast, { alpha = 1 }, { time = 0.15, with = true } },
    1,
    { toast, { y = -50, alpha = 0 }, { time = 0.25, ease = "backin" } },
  }, { on_rest = next_toast })
end

local function announce(text)
  toasts[#toasts + 1] = text
  if not toast.text then next_toast() end
end

-- The cut scene: one sequence with a tag, so that it can be skipped.
local film = { bars = 0, hero = { x = 60, hop = 0 }, line = "" }

local function say(line)
  return function() film.line = line end
end

local function play_cut_scene()
  animator:sequence({
    { film, { bars = 24, hero = { x = 60 } }, { time = 0.4 } },
    say "Is anyone there?",
    { film.hero, { x = 400 }, { time = 2, ease = "sineinout" } },
    { film.hero, { hop = 22 }, { time = 0.2, loops = 10, yoyo = true, with = true } },
    say "Treasure!",
    1.5,
    say "",
    { film, { bars = 0 }, { time = 0.4 } },
  }, { tag = "cut scene", on_rest = function() announce "Chapter complete" end })
end

-- The menu slides in, one entry after another.
local menu = {
  { text = "Play the cut scene", choose = play_cut_scene },
  { text = "Save", choose = function() announce "Game saved" end },
  { text = "Find a coin", choose = function() announce "You found a coin" end },
}
for i, entry in ipairs(menu) do
  entry.x, entry.y, entry.indent, entry.scale, entry.color =
    -300, 30 + 66 * i, 0, 1, { unpack(DIM) }
  animator:to(entry, { x = 40 }, { time = 0.5, ease = "backout", delay = 0.1 * i })
end

local function is_over(entry, x, y) return x < 400 and y >= entry.y and y < entry.y + 54 end

-- The list is a fling between two bounds, with overscroll.
local LEFT, TOP, HEIGHT, ROW, ROWS = 540, 96, 444, 48, 24
local scroll = sproing.spring {
  stiffness = 0,
  damping = 3,
  min = 0,
  max = ROWS * ROW - HEIGHT,
  overscroll = 0.4,
}
local held_at

function love.mousepressed(x, y)
  if x >= LEFT then
    held_at = y
    return
  end
  for _, entry in ipairs(menu) do
    if is_over(entry, x, y) then
      animator:kick(entry, { scale = 0.12 }, { bounce = 0.6 })
      return entry.choose()
    end
  end
  animator:finish "cut scene"
end

function love.mousereleased() held_at = nil end

function love.update(dt)
  local x, y = love.mouse.getPosition()
  for _, entry in ipairs(menu) do
    local over = is_over(entry, x, y)
    animator:to(entry, { indent = over and 24 or 0, color = over and LIT or DIM })
  end
  if not held_at then
    scroll:step(dt)
  elseif dt > 0 then
    scroll:nudge(held_at - y):set_velocity((held_at - y) / dt)
    held_at = y
  end
  animator:step(dt)
end

local function draw_film()
  graphics.setColor(0.25, 0.45, 0.62)
  graphics.rectangle("fill", 40, 320, 460, 220)
  graphics.setColor(1, 0.8, 0.25)
  graphics.rectangle("fill", 450, 470, 36, 26, 4)
  graphics.setColor(0.95, 0.95, 1)
  graphics.circle("fill", film.hero.x + 20, 480 - film.hero.hop, 16)
  graphics.printf(film.line, 40, 370, 460, "center")
  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 40, 320, 460, film.bars)
  graphics.rectangle("fill", 40, 540 - film.bars, 460, film.bars)
end

local function draw_list()
  graphics.push "all"
  local left, top = graphics.transformPoint(LEFT, TOP)
  graphics.setScissor(left, top, 220, HEIGHT)
  graphics.clear(0.11, 0.12, 0.2)
  for row = 1, ROWS do
    local y = TOP + (row - 1) * ROW - scroll:value()
    graphics.setColor(DIM)
    graphics.rectangle("fill", LEFT + 4, y + 3, 212, ROW - 6, 8)
    graphics.setColor(0.95, 0.95, 1)
    graphics.print("Level " .. row, LEFT + 20, y + 15)
  end
  graphics.pop()
end

function love.draw()
  for _, entry in ipairs(menu) do
    local x = entry.x + entry.indent
    graphics.setColor(entry.color)
    graphics.rectangle("fill", x, entry.y, 300 * entry.scale, 54, 10)
    graphics.setColor(1, 1, 1)
    graphics.print(entry.text, x + 20, entry.y + 18)
  end
  draw_film()
  draw_list()
  graphics.setColor(0.25, 0.75, 0.62, toast.alpha)
  graphics.rectangle("fill", 270, toast.y, 260, 44, 22)
  graphics.setColor(1, 1, 1, toast.alpha)
  graphics.printf(toast.text or "", 270, toast.y + 13, 260, "center")
end

play_cut_scene()
