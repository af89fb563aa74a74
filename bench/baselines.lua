-- The springs that a good Lua programmer would write instead.
local exp, sin, cos, sqrt = math.exp, math.sin, math.cos, math.sqrt

local baselines = {}

local Euler = {}
Euler.__index = Euler

function Euler:step(dt)
  local velocity = self.velocity
  local value = self.value + velocity * dt
  velocity = (velocity + self.stiffness * (self.target - value) * dt) * (1 - self.damping * dt)
  self.value, self.velocity = value, velocity
  return value
end

function baselines.euler_spring(value, stiffness, damping)
  return setmetatable(
    { value = value, velocity = 0.0, target = 0.0, stiffness = stiffness, damping = damping },
    Euler
  )
end

local Exact = {}
Exact.__index = Exact

-- Underdamped only, which is the cheapest that it can be.
function Exact:step(dt)
  local decay, rate, target, velocity = self.decay, self.rate, self.target, self.velocity
  local fade, c, s = exp(-decay * dt), cos(rate * dt), sin(rate * dt) / rate
  local offset = self.value - target
  local value = target + fade * (offset * c + (velocity + decay * offset) * s)
  self.value = value
  self.velocity = fade * (velocity * c - (decay * velocity + self.stiffness * offset) * s)
  return value
end

function baselines.exact_spring(value, stiffness, damping)
  local decay = damping / 2
  return setmetatable({
    value = value,
    velocity = 0.0,
    target = 0.0,
    stiffness = stiffness,
    decay = decay,
    rate = sqrt(stiffness - decay * decay),
  }, Exact)
end

return baselines
