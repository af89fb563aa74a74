-- Makes it an error to read or write a global that is not set, as many games do.
return function(globals)
  local function refuse(_, name) error(("undeclared global '%s'"):format(name), 2) end
  setmetatable(globals, { __index = refuse, __newindex = refuse })
end
