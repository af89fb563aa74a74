-- Runs a scene as if it were a game's main.lua, in a part of the window and with its own mouse.

---@class Stage
---@field hint string the scene's first comment
---@field love table where the scene puts its callbacks
---@field mouse { x: number, y: number, down: boolean }
local Stage = {}
Stage.__index = Stage

-- stylua: ignore
Stage.SCENES = {
  "classics", "tuning", "camera", "cards", "interface", "loot", "grenade", "mortar",
  "golf", "artillery", "platforms",
  "grapple", "hook", "sweet", "vines", "stack", "tail", "bridge", "grass", "fountain", "sparks",
}

---@param name string
---@return Stage
function Stage.new(name)
  local path, mouse = "scenes/" .. name .. ".lua", { x = 400, y = 300, down = false }
  local own = { update = false, draw = false, mousepressed = false, mousereleased = false }
  own.mouse = {
    getPosition = function() return mouse.x, mouse.y end,
    isDown = function() return mouse.down end,
  }
  local globals = setmetatable({ love = setmetatable(own, { __index = love }) }, { __index = _G })
  setfenv(assert(love.filesystem.load(path)), globals)()
  local hint = love.filesystem.read(path):match "^%-%- ([^\n]*)"
  return setmetatable({ hint = hint, love = own, mouse = mouse }, Stage)
end

---@param x number
---@param y number
---@param down boolean
function Stage:point(x, y, down)
  local mouse = self.mouse
  local callback = down ~= mouse.down and self.love[down and "mousepressed" or "mousereleased"]
  mouse.x, mouse.y, mouse.down = x, y, down
  if callback then callback(x, y, 1) end
end

---@param left number
function Stage:draw(left)
  love.graphics.push "all"
  love.graphics.setScissor(left, 0, 800, 600)
  love.graphics.translate(left, 0)
  love.graphics.clear(0.07, 0.08, 0.14)
  self.love.draw()
  love.graphics.pop()
end

return Stage
