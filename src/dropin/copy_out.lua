-- No system loads a library from inside an archive, so it is copied to the save directory.
-- Another run of the game may be using any file there, so none is ever replaced.

local filesystem = require "love.filesystem"
local COPIES = "sproing-libraries"

-- Creating a directory fails if another process creates it meanwhile, once for each level.
local ATTEMPTS = 10

---@param bytes string
---@return string? copy a file that holds exactly these bytes
local function find_copy(bytes)
  for _, name in ipairs(filesystem.getDirectoryItems(COPIES)) do
    local copy = COPIES .. "/" .. name
    local info = filesystem.getInfo(copy, "file")
    if info and info.size == #bytes and filesystem.read(copy) == bytes then return copy end
  end
end

---@param extension string
---@return string name one that no other process picks
local function fresh_name(extension)
  return ("%s/%d-%d-%p%s"):format(COPIES, os.time(), os.clock() * 1e6, {}, extension)
end

---@param path string
---@return string? copy
---@return string? reason
local function find_or_write(_, path)
  local bytes = assert(filesystem.read(path))
  local copy, reason = find_copy(bytes), nil
  for _ = 1, ATTEMPTS do
    if copy then break end
    filesystem.createDirectory(COPIES)
    local name = fresh_name(path:match "%.%w+$")
    reason = select(2, filesystem.write(name, bytes))
    -- On a full disk, a part of a copy would only waste what room is left.
    if reason then filesystem.remove(name) end
    copy = find_copy(bytes)
  end
  return copy, reason
end

---@param path string of the library, in the game
---@return string file the full path of a true copy
return function(path)
  -- Threads take turns, as they share the write directory that LÖVE sets up at the first write.
  local turns = require("love.thread").getChannel(COPIES)
  local copy, reason = turns:performAtomic(find_or_write, path)
  if not copy then
    local message = "sproing: cannot copy its library to %s. Make that folder writable. (%s)"
    error(message:format(filesystem.getSaveDirectory(), reason), 0)
  end
  return filesystem.getRealDirectory(copy) .. "/" .. copy
end
