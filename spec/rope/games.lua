-- The scenes with cuts, branches and moving shapes. See scenes.lua for what a scene holds.
local geometry = require "spec.rope.geometry"
local level = require "spec.rope.level"

local games = {}

local FLOOR, MIDDLE = level.FLOOR, level.WIDTH / 2

local function happens(scene, ...)
  local event, at = { ... }, #scene.events + 1
  while at > 1 and scene.events[at - 1][1] > event[1] do
    at = at - 1
  end
  table.insert(scene.events, at, event)
end

local function link_of(scene) return scene.options.length / scene.options.links end

local function count_links(scene)
  local links = scene.options.links
  for _, strand in ipairs(scene.strands) do
    links = links + strand.links
  end
  return links
end

local function ball(scene, dice) return (scene.options.radius or 0) + dice.real(2, 20) end

---A strand whose links are about as long as the rope's.
local function strand_at(scene, dice, node)
  local strand = { node = node, links = math.floor(dice.skewed(1, scene.options.links / 2 + 3)) }
  strand.length = strand.links * link_of(scene) * dice.real(0.6, 1.5)
  if dice.chance(0.2) then strand.mass = dice.real(0.3, 3) end
  if dice.chance(0.3) then strand.end_mass = dice.skewed(1, 50) end
  return strand
end

local function branch(scene, dice, spread)
  for _ = 1, dice.whole(1, 3) do
    local strand = strand_at(scene, dice, dice.whole(1, count_links(scene) + 1))
    strand.turn = dice.real(-spread, spread)
    if dice.chance(0.2) then strand.end_radius = ball(scene, dice) end
    scene.strands[#scene.strands + 1] = strand
  end
end

local function cut_up(scene, dice, latest)
  for _ = 1, dice.whole(1, 3) do
    happens(scene, dice.real(0, latest), "cut", dice.whole(1, count_links(scene)))
  end
end

local function ends(scene, dice)
  local ending = dice.pick { "left", "settled", false, false }
  if ending == "left" and scene.options.drag == 0 then ending = "settled" end
  scene.trials = { ending or nil }
end

local function blow(scene, dice)
  local gravity = scene.options.gravity
  scene.options.wind = { gravity * dice.real(-0.4, 0.4), gravity * dice.real(-0.2, 0.2) }
end

---Adds to a scene in a generated level.
function games.wild(scene, dice)
  if dice.chance(0.5) then
    scene.features = scene.features .. ", " .. level.furnish(scene.shapes, dice)
  end
  if dice.chance(0.25) then scene.options.end_radius = ball(scene, dice) end
  if dice.chance(0.15) then blow(scene, dice) end
  if dice.chance(0.6) then branch(scene, dice, 1.5) end
  if dice.chance(0.6) then cut_up(scene, dice, scene.seconds - 1) end
  if dice.chance(0.15) then
    local strand = strand_at(scene, dice, dice.whole(1, count_links(scene) + 1))
    strand.turn = dice.real(-3, 3)
    happens(scene, dice.real(0.2, 2), "attach", strand)
  end
end

---Adds to a calm scene a strand that lies along the rope, and does not pass its end.
function games.calm(scene, dice)
  local options = scene.options
  local node = dice.whole(scene.parted_at or 2, options.links)
  local links = dice.whole(1, options.links + 1 - node)
  scene.strands[1] = { node = node, links = links, length = links * link_of(scene), turn = 0 }
  if #scene.shapes == 0 then return end
  scene.polygons = dice.chance(0.4)
  local slides = scene.kind == "slid" or scene.kind == "slid down"
  if slides then happens(scene, dice.real(0.2, 1), "cut", dice.whole(1, count_links(scene))) end
end

-- Ropes that are made with `to`, and cut.
local HUNG = {}

local function aim(options, x, y, slack)
  options.angle, options.to = nil, { x, y }
  options.length = slack * geometry.length(x - options.x, y - options.y)
end

function HUNG.sweet(scene, dice)
  local options = scene.options
  local function slack() return dice.chance(0.4) and 1 or dice.real(1.01, 1.4) end
  local function hook(heading, distance)
    return options.to[1] + distance * math.sin(heading),
      options.to[2] - distance * math.cos(heading)
  end
  options.to, options.links =
    { dice.real(500, 780), dice.real(0, 200) }, math.min(options.links, 40)
  options.x, options.y = hook(dice.real(-1.3, -0.1), dice.real(80, 300))
  aim(options, options.to[1], options.to[2], slack())
  for i = 1, dice.whole(1, 3) do
    local distance, strand = dice.real(80, 300), { node = options.links + 1, pinned = true }
    strand.to, strand.length = { hook(dice.real(i == 1 and 0.1 or -2, 1.4), distance) }, slack()
    strand.links, strand.length = dice.whole(3, 20), strand.length * distance
    scene.strands[i] = strand
  end
  if dice.chance(0.8) then cut_up(scene, dice, 3) end
end

function HUNG.bridge(scene, dice)
  local options, span = scene.options, dice.sign() * scene.options.length
  options.x, options.y = MIDDLE - span / 2, dice.real(0, 250)
  aim(options, MIDDLE + span / 2, options.y + dice.real(-100, 100), 1 + dice.skewed(0.02, 1))
  happens(scene, 0, "pin", options.links + 1)
  if dice.chance(0.6) then branch(scene, dice, 0.5) end
  if dice.chance(0.8) then cut_up(scene, dice, 3) end
end

function games.hung(scene, dice)
  scene.shapes, scene.features = level.generate(dice, scene.options.radius or 1)
  scene.features = scene.features .. ", " .. level.furnish(scene.shapes, dice)
  if dice.chance(0.3) then scene.options.end_radius = ball(scene, dice) end
  if dice.chance(0.15) then blow(scene, dice) end
  HUNG[scene.kind](scene, dice)
  scene.seconds = 4
  ends(scene, dice)
end

---A rope in the open is cut, and what comes off it falls for ever.
function games.severed(scene, dice)
  local options = scene.options
  options.angle, options.drag = dice.real(-0.5, 0.5), dice.real(2, 5)
  scene.shapes, scene.calm, scene.seconds, scene.trials = {}, true, 2, { "severed" }
  branch(scene, dice, 0.3)
  happens(scene, dice.real(0, 1), "cut", dice.whole(2, count_links(scene)))
end

---A rope is thrown up through a one-way ledge, and comes down on it.
function games.tossed(scene, dice)
  local options, y = scene.options, dice.real(100, 300)
  options.x, options.y, options.angle = MIDDLE - options.length / 2, y + 70, -math.pi / 2
  options.drag, options.slide_friction = nil, nil
  scene.shapes, scene.seconds, scene.trials = level.room(), 3, { "unhindered", "left" }
  scene.shapes[#scene.shapes + 1] = level.ledge(dice, 200, y, 880, 0)
  local speed = math.sqrt(2 * options.gravity * dice.real(150, 250))
  happens(scene, 0, "unpin", 1)
  happens(scene, 0, "impulse", 1, options.links + 1, dice.real(-50, 50), -speed)
end

-- Shapes that move in a room.
local MOVING = {}

local function moves(scene, shape, x, y, legs)
  local plan = { shape = shape, from = { x, y }, legs = legs }
  scene.movers[#scene.movers + 1] = plan
  return plan
end

---Hangs the rope in the middle of the room, clear of the floor.
local function vine(scene, dice)
  local options = scene.options
  options.x, options.y = MIDDLE, FLOOR - options.length - dice.real(150, 300)
  options.angle = dice.chance(0.6) and 0 or dice.real(-0.3, 0.3)
  if dice.chance(0.15) then options.end_radius = ball(scene, dice) end
  if dice.chance(0.3) then branch(scene, dice, 0.3) end
  scene.settled = options.angle == 0
end

---A body crosses the room at that height, and may come back.
local function runs(scene, dice, y, size)
  local shape = dice.pick {
    level.circle(0, 0, size),
    level.circle(0, 0, size),
    level.box(-size / 2, -size, size, 2 * size),
    level.rock(dice, 0, 0, size),
  }
  local side, speed = dice.sign() * 500, dice.chance(0.2) and 2000 or dice.skewed(200, 2000)
  local legs = { { 1000 / speed, MIDDLE + side, y } }
  if dice.chance(0.3) then legs[2] = { 1000 / speed, MIDDLE - side, y } end
  scene.features = ("a %s at %.0f px/s"):format(shape.kind, speed)
  moves(scene, shape, MIDDLE - side, y, legs)
end

MOVING["run through"] = function(scene, dice)
  vine(scene, dice)
  runs(scene, dice, scene.options.y + scene.options.length * dice.real(0.4, 1), dice.real(6, 32))
end

MOVING["run into"] = function(scene, dice)
  local options = scene.options
  options.x, options.y = MIDDLE, dice.real(-200, -100)
  aim(options, MIDDLE + dice.real(-50, 50), options.y + options.length, dice.real(1.02, 1.3))
  happens(scene, 0, "pin", options.links + 1)
  runs(scene, dice, options.y + (options.to[2] - options.y) * dice.real(0.3, 0.7), dice.real(6, 32))
end

function MOVING.paddled(scene, dice)
  vine(scene, dice)
  local options, arm = scene.options, dice.real(30, 100)
  local x = MIDDLE + dice.sign() * arm * dice.real(0.3, 0.9)
  local y = options.y + math.max(arm + 30, options.length * dice.real(0.6, 1))
  y = math.min(y, FLOOR - arm - 50)
  local shape = dice.chance(0.7) and level.plank(0, 0, 2 * arm, dice.real(4, 16))
    or level.line { -arm, 0, arm, 0 }
  local plan = moves(scene, shape, x, y, { { dice.real(1, 3), x, y } })
  plan.angle, plan.spin = math.pi / 2, dice.sign() * dice.skewed(1, 12)
  scene.features = ("a %s at %.1f rad/s"):format(shape.kind, plan.spin)
end

function MOVING.lifted(scene, dice)
  local options, width = scene.options, scene.options.length * dice.real(0.5, 1.5)
  local x, y, legs = MIDDLE, 300, {}
  options.x, options.y, options.angle = x - options.length / 2, y - dice.real(42, 80), -math.pi / 2
  if dice.chance(0.3) then branch(scene, dice, 0) end
  if dice.chance(0.8) then happens(scene, 0, "unpin", 1) end
  for i = 1, dice.whole(1, 3) do
    local to_x, to_y = dice.chance(0.5) and x or dice.real(450, 830), dice.real(-100, 350)
    legs[i] = { 0.1 + geometry.length(to_x - x, to_y - y) / dice.skewed(100, 900), to_x, to_y }
    x, y = to_x, to_y
  end
  local shape = dice.pick {
    level.box(-width / 2, 0, width, 16),
    level.plank(0, 8, width, 16),
    level.line { -width / 2, 0, width / 2, 0 },
    level.ledge(dice, -width / 2, 0, width, 0),
  }
  local plan = moves(scene, shape, MIDDLE, 300, legs)
  plan.delay, plan.eased = dice.real(0, 2), dice.chance(0.5)
  if shape.kind == "polygon" and dice.chance(0.5) then plan.spin = dice.real(-0.1, 0.1) end
  scene.features = (shape.one_way and "a one-way " or "a ") .. shape.kind
end

---A body goes along the floor, or a press comes down on it, where the rope lies.
function MOVING.crushed(scene, dice)
  local options, size = scene.options, dice.real(10, 32)
  options.x, options.y, options.angle = MIDDLE - options.length / 2, FLOOR - 25, -math.pi / 2
  happens(scene, 0, "unpin", 1)
  if dice.chance(0.5) then
    runs(scene, dice, FLOOR - size, size)
  else
    local legs = { { dice.real(0.2, 1), MIDDLE, FLOOR }, { dice.real(0.2, 1), MIDDLE, 300 } }
    moves(scene, level.box(-size, -40, 2 * size, 40), MIDDLE, 300, legs).delay = 0.5
  end
end

function games.moving(scene, dice)
  scene.shapes, scene.seconds = level.room(), 0
  MOVING[scene.kind](scene, dice)
  for _, plan in ipairs(scene.movers) do
    local seconds = 1.5 + (plan.delay or 0)
    for _, leg in ipairs(plan.legs) do
      seconds = seconds + leg[1]
    end
    scene.seconds = math.max(scene.seconds, seconds)
  end
  if dice.chance(0.25) then cut_up(scene, dice, scene.seconds - 1) end
  ends(scene, dice)
end

---A rope lies on a floor that sets off gently.
function games.ferried(scene, dice)
  local options = scene.options
  local margin = math.max(options.radius or 0, link_of(scene) / 100)
  options.x, options.y, options.angle = -options.length / 2, -1.001 * margin, -math.pi / 2
  scene.shapes, scene.calm, scene.seconds, scene.trials = {}, true, 2, { "rebuilt", "nudged" }
  local far = options.gravity / 10
  local legs = { { 1.5, dice.real(-far, far), dice.real(-far, far) } }
  moves(scene, level.box(-448, 0, 896, 32), 0, 0, legs).eased = true
  happens(scene, 0, "unpin", 1)
  games.calm(scene, dice)
end

return games
