-- LÖVE's paths are UTF-8, but on Windows `package.loadlib` reads a path in the system's code page,
-- and so misses the save directory of a user named Zoë. Once a library is loaded by its wide
-- path, its bare name finds it.

local ffi = require "ffi"

-- Under names of our own, so that they cannot clash with the game's declarations.
ffi.cdef [[
int sproing_widen(unsigned, unsigned long, const char *, int, wchar_t *, int)
  asm("MultiByteToWideChar");
void *sproing_load_library(const wchar_t *) asm("LoadLibraryW");
]]
local UTF8 = 65001

---@param file string a full path in UTF-8
---@return string name for `package.loadlib`
return function(file)
  local wide = ffi.new("wchar_t[?]", #file + 1)
  ffi.C.sproing_widen(UTF8, 0, (file:gsub("/", "\\")), -1, wide, #file + 1)
  return ffi.C.sproing_load_library(wide) ~= nil and file:match "[^/\\]*$" or file
end
