-- The pages of the manual, and the running of the code in them.
local manual = { pages = {} }

local listing = assert(io.popen "ls README.md docs/*.md")
for path in listing:lines() do
  local file = assert(io.open(path))
  manual.pages[path] = file:read "*a"
  file:close()
end
listing:close()

-- Other libraries are not part of this project. PEERS may name a folder that has them.
local PEERS = os.getenv "PEERS"

local function require_for_manual(name)
  if name:find "sproing$" then return require "sproing" end
  return dofile(PEERS .. "/" .. name .. ".lua")
end

---Compiles each block of Lua, and runs those that need nothing that is missing here.
---@return integer count of those that ran
function manual.run(path)
  local ran = 0
  for source in manual.pages[path]:gmatch "```lua\n(.-)```" do
    local callbacks = love
      and setmetatable({ update = false, draw = false, mousepressed = false }, { __index = love })
    local globals = setmetatable(
      { sproing = require "sproing", require = require_for_manual, love = callbacks },
      { __index = _G }
    )
    local chunk =
      assert(setfenv and loadstring(source, "@" .. path) or load(source, "@" .. path, "t", globals))
    local needs_peer = source:gsub('require "[%w.]*sproing"', ""):find "require"
    if (love or not source:find "love%.") and (not needs_peer or PEERS and jit) then
      (setfenv and setfenv(chunk, globals) or chunk)()
      for _ = 1, callbacks and 60 or 0 do
        if callbacks.mousepressed then callbacks.mousepressed(300, 200, 1) end
        if callbacks.update then callbacks.update(1 / 60) end
        if callbacks.draw then callbacks.draw() end
      end
      ran = ran + 1
    end
  end
  return ran
end

return manual
