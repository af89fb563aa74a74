-- Rollback netcode in small: the other player's input arrives eight frames late, so on every frame
-- the game rewinds to the last frame that it is sure of, and plays forward again on a guess.
local sproing = require "sproing"

local FRAMES, LAG, DT = 600, 8, 1 / 60

local level = sproing.terrain()
level:line { -400, -400, -400, 300, 400, 260, 400, -400 }

local function new_world()
  return {
    player = sproing.spring { value = { 0, 0 }, bounce = 0.4 },
    lantern = sproing.pendulum { length = 60, damping = 0.2 },
    stack = sproing.chain { count = 6, spacing = 10, bounce = 0.7 },
    whip = sproing.rope { links = 12, length = 150 },
    ball = sproing.route { terrain = level, radius = 5 },
    sparks = sproing.routes(0, { ground = 1000 }),
  }
end

local function copy(world, from)
  for name, object in pairs(world) do
    object:copy_from(from[name])
  end
end

local function advance(world, input)
  local x, y = world.player:set_target(input.x, input.y):step(DT)
  if input.fire then
    world.ball:launch(x, y, 3 * input.y, -300)
    world.sparks:spawn(x, y, input.x, -200)
  end
  world.lantern:move(x, y):step(DT)
  world.stack:move(x, y):step(DT)
  world.whip:move(x, y):step(DT)
  world.ball:step(DT)
  world.sparks:expire(1):step(DT)
end

local function input_at(frame)
  return { x = frame * 37 % 200 - 100, y = frame % 90, fire = frame % 25 == 0 }
end

local straight, shown, confirmed = new_world(), new_world(), new_world()
for frame = 1, FRAMES do
  advance(straight, input_at(frame))
end

for frame = LAG + 1, FRAMES + LAG do
  local known = input_at(frame - LAG)
  copy(shown, confirmed)
  advance(shown, known)
  copy(confirmed, shown)
  for _ = 1, LAG do
    advance(shown, known)
  end
end

-- A save holds every bit of the state.
for name, object in pairs(straight) do
  local other = confirmed[name]:save().state
  for field, numbers in pairs(object:save().state) do
    assert(
      table.concat(numbers, " ") == table.concat(other[field], " "),
      name .. " differs in " .. field
    )
  end
end
print(("%d frames, each rewound by %d, match the straight run bit for bit"):format(FRAMES, LAG))
