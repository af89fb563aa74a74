-- Usage: gcov -t ... | lua tools/coverage.lua PERCENT
-- Fails unless that share of the core's lines ran. A header's line counts if any file ran it.
local ran, file = {}, ""
for line in io.lines() do
  local count, number, text = line:match "^%s*([^:]+):%s*(%d+):(.*)"
  if number == "0" then file = text:match "^Source:(.*)" or file end
  if number and count ~= "-" and file:find "^src/core" then
    local place = file:gsub("[%w_]+/%.%./", "") .. ":" .. number
    ran[place] = ran[place] or count:find "^%d" ~= nil
  end
end

local total, missed = 0, {}
for place, did in pairs(ran) do
  total, missed[#missed + 1] = total + 1, not did and place or nil
end
table.sort(missed)
local percent = 100 * (total - #missed) / total
print("Lines that did not run: " .. table.concat(missed, " "):gsub("src/core/", ""))
print(("Core line coverage: %.1f%% of %d lines"):format(percent, total))
os.exit(percent >= tonumber(arg[1]) and 0 or 1)
