local harness = require "bench.harness"
local sproing = require "sproing"

local COUNT, NODES, SPACING, GRAVITY = 10000, 20, 12.0, 980.0
local sin, cos = math.sin, math.cos

local STACK = { count = NODES, spacing = SPACING, stiffness = 40, damping = 0.1, velocity = 1 }

local Stack = {}
Stack.__index = Stack

function Stack:step(dt)
  local angle = self.angle + self.velocity * dt
  self.angle, self.velocity = angle, (self.velocity - 40 * angle * dt) * (1 - 0.1 * dt)
end

function Stack:points(out)
  local x, y, angle, spacing = self.x, self.y, self.angle, self.spacing
  for i = 1, self.count do
    out[2 * i - 1], out[2 * i] = x, y
    x, y = x + spacing * sin(i * angle), y - spacing * cos(i * angle)
  end
  return out
end

local function lua_stack()
  return setmetatable(
    { x = 0.0, y = 0.0, angle = 0.0, velocity = 1.0, count = NODES, spacing = SPACING },
    Stack
  )
end

local function stacks(new_stack)
  return function()
    local list, out = harness.list(COUNT, new_stack), {}
    return function(dt)
      for i = 1, COUNT do
        local stack = list[i]
        stack:step(dt)
        stack:points(out)
      end
    end
  end
end

local RungeKutta = {}
RungeKutta.__index = RungeKutta

function RungeKutta:step(dt)
  local angle, velocity, pull, half = self.angle, self.velocity, self.pull, dt / 2
  local a1 = -pull * sin(angle)
  local a2 = -pull * sin(angle + half * velocity)
  local a3 = -pull * sin(angle + half * (velocity + half * a1))
  local a4 = -pull * sin(angle + dt * (velocity + half * a2))
  self.angle = angle + dt * (velocity + dt / 6 * (a1 + a2 + a3))
  self.velocity = velocity + dt / 6 * (a1 + 2 * (a2 + a3) + a4)
end

local function swing_of(i) return 80 + i * 37 % 200, i * 53 % 500 / 100 - 2.495 end

local function plain()
  harness.compare {
    name = "chain:step and points / sin and cos, a node",
    count = COUNT * NODES,
    ours = stacks(function() return sproing.chain(STACK) end),
    baseline = stacks(lua_stack),
    goal = { lua = 4, jit = 4 },
  }
  harness.compare {
    name = "pendulums:step / a Runge-Kutta method",
    count = COUNT,
    ours = function()
      local batch = sproing.pendulums(COUNT, { length = 1 })
      for i = 1, COUNT do
        local length, angle = swing_of(i)
        batch:set(i, { length = length, angle = angle })
      end
      return function(dt) batch:step(dt) end
    end,
    baseline = function()
      return harness.step_each(harness.list(COUNT, function(i)
        local length, angle = swing_of(i)
        return setmetatable({ angle = angle, velocity = 0.0, pull = GRAVITY / length }, RungeKutta)
      end))
    end,
    goal = { lua = 30, jit = 5 },
  }
end

local function in_love()
  local data = love.data.newByteData(COUNT * NODES * 12)
  harness.compare {
    name = "chains:step and write / sin and cos, a node",
    count = COUNT * NODES,
    ours = function()
      local batch = sproing.chains(COUNT, STACK)
      for i = 1, COUNT do
        batch:teleport(i, i, i % 7)
      end
      return function(dt)
        batch:step(dt)
        batch:write(data)
      end
    end,
    baseline = stacks(lua_stack),
    goal = { love = 15 },
  }
end

return { plain = plain, love = in_love }
