-- Usage: lua tools/check-includes.lua FILE...
-- Fails unless the includes of these files, named from the checkout's root, run one way.

-- A part of the core includes itself and earlier parts. The folders that are not named here stand
-- at the "*", and do not include each other.
local ORDER = "base.h math object batch terrain spring route swing rope animator * catalogue.c"

-- These may include less than their place would allow.
local ONLY = {
  terrain = { ["base.h"] = true, math = true, object = true },
  bind = { ["base.h"] = true, math = true, object = true, batch = true },
}

local places = { bind = math.huge }
for position, part in ORDER:gmatch "()(%S+)" do
  places[part] = position
end

local function part_of(path) return path:match "^src/core/([^/]+)" or path:match "^src/(bind)/" end

local function place_of(part) return places[part] or places["*"] end

local function may_include(part, other)
  if part == other then return true end
  if ONLY[part] then return ONLY[part][other] end
  return other and place_of(other) < place_of(part)
end

local function resolve(file, relative)
  local steps = {}
  for step in (file .. "/../" .. relative):gmatch "[^/]+" do
    if step == ".." then
      table.remove(steps)
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return table.concat(steps, "/")
end

local failed = false
for _, file in ipairs(arg) do
  local part, number = part_of(file), 0
  for line in io.lines(file) do
    number = number + 1
    local relative = line:match '^%s*#%s*include%s*"(.-)"'
    local included = relative and resolve(file, relative)
    if included and not may_include(part, part_of(included)) then
      io.stderr:write(("%s:%d: %s may not include %s\n"):format(file, number, part, included))
      failed = true
    end
  end
end
os.exit(failed and 1 or 0)
