-- The many-link pendulum by classic Runge-Kutta, as a reference for a rope in the open.
--
-- The state is each link's angle and its rate, so lengths are exact. With u the unit vector along a
-- link and w a node's inverse mass, keeping each link's length gives a tridiagonal system in the
-- tensions T. Linear drag slows every rate alike, and drops out of it.
local reference = {}

local sin, cos = math.sin, math.cos

local function zeros(count)
  local list = {}
  for i = 0, count do
    list[i] = 0.0
  end
  return list
end

---A function that gives the links' angular accelerations. Link i joins nodes i - 1 and i.
local function equations(options)
  local links, link = options.links, options.length / options.links
  local gravity, drag = options.gravity or 980, options.drag or 0.5
  local w, along, across = zeros(links), zeros(links), zeros(links)
  local ratio, tension = zeros(links), zeros(links + 1)
  for i = 1, links do
    w[i] = 1 / (i == links and options.end_mass or 1)
  end
  return function(angles, rates, out)
    for i = 1, links - 1 do
      local bend = angles[i + 1] - angles[i]
      along[i], across[i] = w[i] * cos(bend), w[i] * sin(bend)
    end
    for i = 1, links do
      local pull = link * rates[i] * rates[i] + (i == 1 and gravity * cos(angles[1]) or 0)
      local pivot = w[i - 1] + w[i] - along[i - 1] * ratio[i - 1]
      ratio[i], tension[i] = along[i] / pivot, (pull + along[i - 1] * tension[i - 1]) / pivot
    end
    for i = links - 1, 1, -1 do
      tension[i] = tension[i] + ratio[i] * tension[i + 1]
    end
    for i = 1, links do
      local sideways = across[i] * tension[i + 1] - across[i - 1] * tension[i - 1]
      out[i] = (sideways - (i == 1 and gravity * sin(angles[1]) or 0)) / link - drag * rates[i]
    end
  end
end

local STAGES = { { 0.5, 1 / 6 }, { 0.5, 1 / 3 }, { 1, 1 / 3 }, { 0, 1 / 6 } } -- next node, weight

---Where the tip is after `seconds`, for a rope with these options that is pinned at the origin.
---@param phase? number radians of the quickest wave in a step
function reference.tip(options, seconds, phase)
  local links, link, accelerate = options.links, options.length / options.links, equations(options)
  local weight = (options.gravity or 980) * (links + (options.end_mass or 1))
  local steps = math.ceil(seconds * 2 * math.sqrt(weight / link) / (phase or 0.1))
  local h = seconds / steps
  local angles, rates, accelerations = zeros(links), zeros(links), zeros(links)
  local trial_angles, trial_rates = zeros(links), zeros(links)
  local next_angles, next_rates = zeros(links), zeros(links)
  for i = 1, links do
    next_angles[i] = options.angle
  end
  for _ = 1, steps do
    for i = 1, links do
      angles[i], rates[i] = next_angles[i], next_rates[i]
      trial_angles[i], trial_rates[i] = angles[i], rates[i]
    end
    for _, stage in ipairs(STAGES) do
      local ahead, share = h * stage[1], h * stage[2]
      accelerate(trial_angles, trial_rates, accelerations)
      for i = 1, links do
        next_angles[i] = next_angles[i] + share * trial_rates[i]
        next_rates[i] = next_rates[i] + share * accelerations[i]
        trial_angles[i] = angles[i] + ahead * trial_rates[i]
        trial_rates[i] = rates[i] + ahead * accelerations[i]
      end
    end
  end
  local x, y = 0, 0
  for i = 1, links do
    x, y = x - link * sin(next_angles[i]), y + link * cos(next_angles[i])
  end
  return x, y
end

return reference
