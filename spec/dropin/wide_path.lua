-- On Windows: loads the library from a folder whose name no single code page can spell.
local file = "Z:" .. os.getenv "WORK" .. "/Zoë 日本/copy.dll"

assert(not package.loadlib(file, "luaopen_sproing_core"), "the plain path loads too")
local name = require "lib.sproing.windows_name"(file)
package.preload["sproing.core"] = assert(package.loadlib(name, "luaopen_sproing_core"))
print(require "spec.scene"(require "lib.sproing"))
