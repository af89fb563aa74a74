-- Usage: lua spec/runner.lua SPEC...
-- The part of busted that the specs use, for Lua 5.5, on which busted itself does not load.
package.path = package.path .. ";/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua"

local passed, failed = 0, 0
local names, preparations, cleanups = {}, {}, {}
local busted = setmetatable({ assert = require "luassert" }, { __index = _G })

function busted.describe(name, body)
  local outer = #preparations
  table.insert(names, name)
  body()
  table.remove(names)
  preparations = { table.unpack(preparations, 1, outer) }
end

function busted.setup(action) action() end

function busted.before_each(action) table.insert(preparations, action) end

function busted.finally(action) table.insert(cleanups, action) end

function busted.it(name, body)
  local ok, message = xpcall(function()
    for _, prepare in ipairs(preparations) do
      prepare()
    end
    body()
  end, debug.traceback)
  while #cleanups > 0 do
    table.remove(cleanups)()
  end
  if ok then
    passed = passed + 1
  else
    failed = failed + 1
    print(("FAILED %s %s\n%s"):format(table.concat(names, " "), name, message))
  end
end

for _, file in ipairs(arg) do
  busted.describe(file, assert(loadfile(file, "t", busted)))
end
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0)
