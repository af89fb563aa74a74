-- sproing.easing: a curve of the core, as the plain function that tween libraries take.
local core = require((...):match "(.*)%." .. ".core")

---@param options? sproing.EasingOptions
---@return fun(progress: number): number
return function(options)
  local made, curve = pcall(core.easing, options)
  if not made then error(curve, 2) end
  local at = curve.at
  return function(progress)
    if type(progress) == "number" and math.abs(progress) <= 1e15 then return at(curve, progress) end
    error(select(2, pcall(at, curve, progress)), 2)
  end
end
