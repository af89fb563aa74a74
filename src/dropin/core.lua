-- Stands in for the C module in the drop-in folder: loads the library for this platform.

-- A host that links Sproing statically has registered it, and may have no library to load.
local linked = package.preload["sproing.core"]
if linked then return linked() end

-- A game may forbid reading a global that is not set.
local jit, love = package.loaded.jit, package.loaded.love

local folder = (...):match "(.*)%."
local this_file = debug.getinfo(1, "S").source:gsub("^@", "")

local function fail(message, ...) error("sproing: " .. message:format(...), 0) end

if not jit then
  fail(
    "the libraries in this folder are built for LuaJIT and LÖVE, not for %s. "
      .. "Install Sproing with LuaRocks instead.",
    _VERSION
  )
end

-- LuaJIT takes Android for Linux, whose library would not load there.
local system = (love and love._os or jit.os):lower():gsub("os ?x", "macos")
local platform = system .. "-" .. jit.arch
local name = "sproing-" .. platform .. (system == "windows" and ".dll" or ".so")
local path = this_file:gsub("[^/\\]*$", "native/" .. name, 1)

local function is_on_disk(file)
  local handle = io.open(file, "rb")
  return handle and handle:close()
end

local in_game = love and love.filesystem and love.filesystem.getInfo(this_file)
if not (in_game and love.filesystem.getInfo or is_on_disk)(path) then
  fail(
    "there is no library for %s. Build one against Lua 5.1 and save it as %s, or link Sproing "
      .. "into the host: see shipping.md.",
    platform,
    path
  )
end

local file = path
if in_game then
  -- The save directory is searched before the game, so a file there can hide the game's own.
  local home = love.filesystem.getRealDirectory(path)
  file = home .. "/" .. path
  if home ~= love.filesystem.getRealDirectory(this_file) then
    fail("%s is not the library that the game shipped. Delete it.", file)
  end
  if not is_on_disk(file) then file = require(folder .. ".copy_out")(path) end
  if system == "windows" then file = require(folder .. ".windows_name")(file) end
end

-- A library for another Lua may load, and then crash at its first call.
local fits, reason = package.loadlib(file, "sproing_is_for_lua_501")
if not fits then
  fail(
    "%s is damaged, or built for another Lua or platform. Replace it with one built for %s "
      .. "against Lua 5.1. (%s)",
    path,
    platform,
    reason
  )
end
return assert(package.loadlib(file, "luaopen_sproing_core"))()
