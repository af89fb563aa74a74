-- Plays the scenes with a scripted mouse.
--   --check FOLDER  fails unless each scene answers to the mouse; saves screenshots
--   --film FOLDER   saves the frames of the README's picture
local Stage = require "stage"

local function save(picture, path)
  local file = assert(io.open(path, "wb"))
  file:write(picture:encode("png"):getString())
  file:close()
end

---@return userdata picture
local function shoot(canvas, draw)
  love.graphics.setCanvas(canvas)
  draw()
  love.graphics.setCanvas()
  return canvas:newImageData()
end

---The mouse goes round a figure of eight, and is held down for a third of every second.
local function play(stage, from, to, still)
  for frame = from, to do
    local t = frame / 60
    if not still then
      stage:point(400 + 250 * math.sin(1.9 * t), 300 + 170 * math.sin(3.8 * t), frame % 60 >= 40)
    end
    stage.love.update(1 / 60)
  end
end

local function check(folder, open, marker)
  local canvas = love.graphics.newCanvas(960, 600, { msaa = 4 })
  for index, name in ipairs(Stage.SCENES) do
    local pictures = {}
    for run, still in ipairs { true, false } do
      love.math.setRandomSeed(1)
      play(open(index), 1, 172, still)
      marker:snap()
      pictures[run] = shoot(canvas, love.draw)
    end
    assert(pictures[1]:getString() ~= pictures[2]:getString(), name .. " ignores the mouse")
    save(pictures[2], ("%s/%s.png"):format(folder, name))
  end
  print(("playground: %d passed, 0 failed"):format(#Stage.SCENES))
end

local function film(folder)
  local canvas, shot = love.graphics.newCanvas(800, 600, { msaa = 4 }), 0
  love.math.setRandomSeed(1)
  for _, name in ipairs { "classics", "grenade", "cards", "grapple" } do
    local stage = Stage.new(name)
    for frame = 1, 150, 3 do
      play(stage, frame, frame + 2, name == "classics")
      shot = shot + 1
      save(shoot(canvas, function() stage:draw(0) end), ("%s/%03d.png"):format(folder, shot))
    end
  end
end

return function(mode, folder, open, marker)
  function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
  end
  assert(({ ["--check"] = check, ["--film"] = film })[mode], "unknown option")(folder, open, marker)
  love.event.quit()
end
