-- A user's file, in which the language server must find nothing.
local sproing = require "sproing"

sproing.presets.mine = { duration = 0.4, bounce = 0.2 }
local zoom = sproing.spring { value = 1, preset = "mine" }
local camera = sproing.spring { value = { x = 1, y = 2 }, target = { 3, 4 }, min = 0 }
local level = sproing.terrain()
level:box(0, 300, 800, 20, { restitution = 0.5 })
local coin = sproing.route { vx = 180, terrain = level, up = "-y" }
local lamp = sproing.pendulum { bob = { x = 30, y = 40 } }
local tail = sproing.chain { count = 5, spacing = 9, axis = { x = 0, y = 0, z = 1 } }
local vine = sproing.rope { links = 8, length = 100 }
local sparks = sproing.routes(100)

print(sproing.version:upper(), zoom:kick(0.25):step(0.1) + 1, camera:clone():value())
print(coin:position(), lamp:angle(), tail:node(1), vine:step(0.1):tension(1), #sparks)
print(sproing.aim { from = { 0, 0 }, to = { x = 90, y = 0 }, time = 1 })
print(sproing.toss { to = 50, time = 1 }, sproing.easing { bounce = 0.3 }(0.5))
print(sproing.toss { z = 0, up = "+y", to = { x = 4, z = 5 }, apex = 60 })
sproing.animator():to({ x = 0 }, { x = 1 }, { delay = 1 }):step(0.1)
sproing.mesh(sparks, 4):draw()
sproing.load(zoom:save())
