-- One object of each kind, caught in the middle of things, with glides pending.
local sproing = require "sproing"

local samples = {}

function samples.terrain()
  local terrain = sproing.terrain()
  terrain:line { -300, 0, -300, 300, 300, 260, 300, 0 }
  terrain:remove(terrain:box(0, 0, 9, 9))
  terrain:box(40, 150, 60, 20, { restitution = 0.9 })
  terrain:circle(-60, 170, 25, { slide_friction = math.huge })
  return terrain
end

local function stepped(object)
  object:step(0.11)
  return object
end

local MAKERS = {
  spring = function()
    return stepped(sproing.spring { value = { 1, 2 }, target = 7, min = -1, bounce = 0.8 }):follow(
      3,
      1 / 3
    )
  end,
  route = function()
    return stepped(sproing.route { z = 2, vx = 30, vy = -8, vz = 90 }):set_ground(-4)
  end,
  terrain = samples.terrain,
  terrain_route = function(terrain)
    return stepped(sproing.route { terrain = terrain, radius = 4, vx = 170 })
  end,
  pendulum = function()
    return stepped(sproing.pendulum({ length = 90, angle = 2, smoothing = 0 }):move(1, 2))
      :move(3, 3)
      :set_length(80)
  end,
  chain = function()
    return stepped(
      sproing.chain { count = 5, spacing = 3, velocity = 2, axis = { 1, 2, 3 }, bounce = 0.9 }
    ):move(1, 0, 2)
  end,
  rope = function(terrain)
    return stepped(
      sproing.rope { links = 6, length = 200, angle = 1, terrain = terrain, radius = 5 }
    ):move(4, 0)
  end,
  springs = function()
    local batch = sproing.springs(5, { target = 100, wrap = 360, preset = "bouncy" })
    return stepped(batch:set(2, { value = 9, stiffness = 3, integrator = "euler" })):follow(3, 350)
  end,
  routes = function()
    local batch =
      sproing.routes(2, { ground = 40, restitution = 0.8 }):set(2, { ground = false, up = "+y" })
    batch:spawn(1, 39, 30, 40)
    return stepped(batch)
  end,
  terrain_routes = function(terrain)
    local batch = sproing.routes(1, { terrain = terrain, radius = 4, x = 50, y = 144, seed = 5 })
    batch:burst(4, { speed = { 50, 400 }, life = { 0.5, 9 }, tag = 3 }):set_wind(2, 30, 0)
    return stepped(batch):impulse(1, 9, -9)
  end,
  pendulums = function()
    local batch = sproing.pendulums(3, { bob = { 30, 40 }, smoothing = 0 })
    return stepped(batch:set(3, { stiffness = 40 })):move(1, 2, 0):set_length(2, 45)
  end,
  chains = function()
    return stepped(sproing.chains(3, { count = 4, spacing = 2, max_bend = 1 }):impulse(1, 5)):move(
      2,
      1,
      0
    )
  end,
}

samples.KINDS = {}
for kind in pairs(MAKERS) do
  samples.KINDS[#samples.KINDS + 1] = kind
end
table.sort(samples.KINDS)

function samples.new(kind, terrain) return MAKERS[kind](terrain or samples.terrain()) end

---Steps it on, and returns all that it shows along the way.
function samples.future(object)
  if object.box then return sproing.route({ terrain = object, radius = 3, vx = 90 }):points() end
  local shown = {}
  for i = 1, 12 do
    local result = object:step(0.013 * i)
    shown[i] = {
      result ~= object and result,
      object.read and object:read() or object.node and object:points(),
    }
  end
  return shown
end

return samples
