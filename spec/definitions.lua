-- Reads the editor definitions: for each class, its methods and their parameters' names.
local definitions = { classes = {}, parents = {}, functions = {}, fields = {} }

local function names_in(parameters)
  local names = {}
  for parameter in parameters:gmatch "[^,]+" do
    local name = parameter:match "^%s*([%w_.]+)"
    if name ~= "self" and (parameter:find ":" or not parameters:find ":") then
      names[#names + 1] = name
    end
  end
  return names
end

local class
local listing = assert(io.popen "cat src/types/*.lua")
for line in listing:lines() do
  local declared, parent = line:match "^%-%-%-@class ([%w.]+):? ?([%w.]*)"
  if declared then
    class = declared
    definitions.classes[class] = definitions.classes[class] or {}
    definitions.fields[class] = definitions.fields[class] or {}
    definitions.parents[class] = parent ~= "" and parent or definitions.parents[class]
  end
  local field = line:match "^%-%-%-@field ([%w_]+)"
  local method, parameters = line:match "^%-%-%-@field ([%w_]+) fun%((.-)%)"
  local owner, name, arguments = line:match "^function (%w+)[.:]([%w_]+)%((.-)%)"
  if method then
    definitions.classes[class][method] = names_in(parameters)
  elseif field then
    definitions.fields[class][field] = true
  elseif owner then
    (owner == "sproing" and definitions.functions or definitions.classes[class])[name] =
      names_in(arguments)
  end
end
listing:close()

---All that a class has in one of the tables above, with what it inherits.
function definitions.with_inherited(tables, name)
  local all = {}
  while name do
    for key, value in pairs(tables[name]) do
      all[key] = all[key] or value
    end
    name = definitions.parents[name]
  end
  return all
end

---The methods of the objects of a kind.
function definitions.methods_of(kind)
  local name = kind:gsub("^terrain_route", "route"):gsub("^.", string.upper)
  return definitions.with_inherited(definitions.classes, "sproing." .. name)
end

return definitions
