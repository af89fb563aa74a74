-- Generates scenes: a level, a rope, and what happens to it. A scene is plain data, in pixels with
-- y down, and a function of its number alone.
--
-- options   the rope's
-- shapes    the level; `build` and `tile` say how it is cut into pieces
-- unit, flip, origin   how pixels map to the game's coordinates
-- hertz, jitter, seconds   the frames
-- tracks    pins that move: { node, from = {x, y}, legs = { {seconds, x, y}, ... }, eased }
-- events    { time, name, ... }, in order; see play.lua
-- strands   those attached at the start: their options, with the `node` that they hang from, a
--           `turn` from the rope's angle, and whether the last node is `pinned`
-- movers    shapes that move; see mover.lua
-- settled, polygons   it starts at rest; its boxes are built as polygons
-- calm      nothing in it is chaotic or can snag
-- trials    what is done besides watching it; see trials.lua
--
-- Scenes up to 100,000 have one strand in a still level. Those above are extended by games.lua.
local games = require "spec.rope.games"
local geometry = require "spec.rope.geometry"
local level = require "spec.rope.level"
local new_dice = require "spec.rope.dice"

local scenes = {}

local FLOOR, MIDDLE, LEVEL = level.FLOOR, level.WIDTH / 2, math.pi / 2

---How far the rope keeps from shapes.
function scenes.margin(options)
  return math.max(options.radius or 0, options.length / options.links / 100)
end

local function node_at(options, node)
  local along = options.length * (node - 1) / options.links
  return options.x - along * math.sin(options.angle), options.y + along * math.cos(options.angle)
end

local function tip_of(options) return node_at(options, options.links + 1) end

local function happens(scene, ...) scene.events[#scene.events + 1] = { ... } end

local function travels(scene, node, legs, eased)
  local from = { node_at(scene.options, node) }
  scene.tracks[#scene.tracks + 1] = { node = node, from = from, legs = legs, eased = eased }
  return scene.tracks[#scene.tracks]
end

---Speeds are chosen for a gravity of 980, and scaled to have the same effect under any other.
local function pace(scene) return math.sqrt(scene.options.gravity / 980) end

---Puts the rope where it is clear of the level, going higher as tries fail.
local function place(scene, dice, y, angle)
  local options = scene.options
  for try = 0, 40 do
    options.x, options.y = dice.real(MIDDLE - 250, MIDDLE + 250), y - 12 * try
    options.angle = angle and angle() or dice.real(-2, 2)
    local clearance = geometry.clearance(scene.shapes, options.x, options.y, tip_of(options))
    if clearance > scenes.margin(options) then return end
  end
end

local function let_go(scene)
  scene.options.bend = nil
  happens(scene, 0, "unpin", 1)
end

local function about_level(dice)
  return function() return dice.sign() * (LEVEL + dice.real(-0.3, 0.3)) end
end

local function any_feature(scene, dice)
  return scene.shapes[dice.whole(#level.room() + 1, #scene.shapes)]
end

local function point_in(shape, dice)
  if shape.kind == "box" then
    return shape[1] + dice.real(0, shape[3]), shape[2] + dice.real(0, shape[4])
  end
  if shape.kind == "circle" then return shape[1] + dice.real(-0.7, 0.7) * shape[3], shape[2] end
  local i = 2 * dice.whole(1, #shape / 2 - 1)
  return (shape[i - 1] + shape[i + 1]) / 2, (shape[i] + shape[i + 2]) / 2
end

local function leg_to(x, y, to_x, to_y, speed)
  return { math.max(0.1, geometry.length(to_x - x, to_y - y) / speed), to_x, to_y }
end

-- Scenes in a generated level, where anything may happen.
local WILD = {}

function WILD.swung(scene, dice)
  place(scene, dice, FLOOR - 60 - scene.options.length * dice.real(0.2, 1))
end

function WILD.dropped(scene, dice)
  place(scene, dice, dice.real(0, 300), dice.chance(0.6) and about_level(dice) or nil)
  let_go(scene)
end

function WILD.thrown(scene, dice)
  place(scene, dice, dice.real(100, 400))
  local vx, vy = dice.real(-1200, 1200) * pace(scene), dice.real(-900, 900) * pace(scene)
  local last = scene.options.links + 1
  if dice.chance(0.5) then let_go(scene) end
  happens(scene, 0, "impulse", dice.chance(0.5) and last or 1, last, vx, vy)
end

function WILD.dragged(scene, dice)
  place(scene, dice, dice.real(300, 460), about_level(dice))
  local x, y, legs = scene.options.x, scene.options.y, {}
  for i = 1, dice.whole(1, 3) do
    local to_x, to_y = dice.real(200, 1080), dice.real(280, 465)
    legs[i] = leg_to(x, y, to_x, to_y, dice.real(150, 600))
    x, y = to_x, to_y
  end
  travels(scene, 1, legs, dice.chance(0.5))
end

function WILD.slung(scene, dice)
  place(scene, dice, dice.real(180, 400), about_level(dice))
  local options, span = scene.options, dice.real(0.2, 0.97)
  local x, y = tip_of(options)
  x, y = options.x + span * (x - options.x), options.y + span * (y - options.y)
  happens(scene, 0, "pin", options.links + 1)
  travels(scene, options.links + 1, { { dice.real(0.2, 1), x, y } }, true)
  if dice.chance(0.3) then happens(scene, dice.real(2.5, 3.5), "unpin", options.links + 1) end
end

WILD["pulled through"] = function(scene, dice)
  place(scene, dice, dice.real(150, 400))
  local options, speed = scene.options, dice.real(150, 700)
  local x, y = point_in(any_feature(scene, dice), dice)
  local to_x = math.max(20, math.min(level.WIDTH - 20, x + dice.real(-400, 400)))
  local legs = { leg_to(options.x, options.y, x, y, speed) }
  if dice.chance(0.85) then legs[2] = leg_to(x, y, to_x, y - dice.real(50, 400), speed) end
  travels(scene, 1, legs)
end

WILD["started inside"] = function(scene, dice)
  local options = scene.options
  local x, y = point_in(any_feature(scene, dice), dice)
  options.x, options.y, options.angle = 0, 0, dice.real(-1.7, 1.7)
  local dx, dy = node_at(options, dice.whole(math.ceil(options.links / 2), options.links + 1))
  options.x, options.y = math.max(20, math.min(level.WIDTH - 20, x - dx)), y - dy
  if dice.chance(0.5) then let_go(scene) end
end

function WILD.edited(scene, dice)
  WILD[dice.pick { "swung", "dropped" }](scene, dice)
  local time = dice.real(0.5, 2)
  if dice.chance(0.5) then happens(scene, time, "remove", any_feature(scene, dice)) end
  if dice.chance(0.7) then
    local size = dice.real(8, 64)
    local shape = dice.chance(0.5) and level.circle(0, 0, size / 2)
      or level.box(-size / 2, -size / 2, size, size)
    local node = dice.whole(3, scene.options.links + 1)
    happens(scene, time, "add", shape, node, dice.real(-size, size), dice.real(-size, size))
  end
end

-- Calm scenes on a surface that can be built in several ways.
local CALM = {}

---Lays the rope just above a surface that passes through (x, y), and falls toward +x by `tilt`.
local function lay(scene, x, y, tilt, height)
  local options = scene.options
  local lift = 1.001 * scenes.margin(options) + (height or 0)
  options.x, options.y = x + lift * math.sin(tilt), y - lift * math.cos(tilt)
  options.angle = tilt - LEVEL
end

function CALM.slid(scene, dice)
  lay(scene, dice.real(40, 140), FLOOR, 0)
  let_go(scene)
  scene.seconds = 2
  happens(scene, 0.2, "impulse", 1, scene.options.links + 1, dice.real(50, 300), 0)
end

CALM["slid down"] = function(scene, dice)
  local tilt = dice.real(0.1, 0.8)
  scene.shapes = { level.line { 0, 0, 2000 * math.cos(tilt), 2000 * math.sin(tilt) } }
  lay(scene, 20 * math.cos(tilt), 20 * math.sin(tilt), tilt)
  let_go(scene)
  scene.seconds = 1.5
  happens(
    scene,
    0.1,
    "impulse",
    1,
    scene.options.links + 1,
    99 * math.cos(tilt),
    99 * math.sin(tilt)
  )
end

function CALM.towed(scene, dice)
  local options = scene.options
  lay(scene, dice.real(600, 760), FLOOR, 0, dice.real(0, 0.5) * options.length / options.links)
  -- It must not stop faster than friction stops the rope, which would buckle.
  options.slide_friction = nil
  travels(scene, 1, { { 3, options.x - dice.real(100, 450) * pace(scene) ^ 2, options.y } }, true)
  scene.seconds = 3
end

function CALM.draped(scene, dice)
  local options = scene.options
  scene.shapes[#scene.shapes + 1] = level.box(32, 128, 608, 64)
  lay(scene, MIDDLE - options.length * dice.real(0.7, 0.95), 128, 0)
  -- With less drag the end would crack like a whip.
  options.drag, scene.seconds = dice.real(8, 16), 2
end

-- Scenes in the open, each for a trial of its own.
local OPEN = {}

function OPEN.swaying(scene, dice)
  scene.options.angle, scene.trials = dice.real(-0.15, 0.15), { "nudged" }
end

function OPEN.lively(scene, dice)
  scene.options.angle, scene.options.drag = dice.sign() * math.pi / 6, 0
  scene.seconds, scene.trials = 10, { "lively" }
end

function OPEN.parted(scene, dice)
  local options = scene.options
  options.angle, scene.trials = dice.real(-0.2, 0.2), { "parted" }
  scene.seconds, scene.parted_at = 2, dice.whole(3, options.links - 1)
  happens(scene, 0, "pin", scene.parted_at)
end

function OPEN.carried(scene, dice)
  local speed = dice.sign() * dice.real(20, 300) * pace(scene)
  scene.options.drag, scene.seconds, scene.trials = nil, 3, { "hitched" }
  scene.hitch, scene.velocity = 1 + dice.skewed(0.01, 60), { speed, dice.real(-50, 50) }
  -- An eased leg peaks half way, at 1.5 times its mean speed.
  travels(scene, 1, { { 6, 4 * scene.velocity[1], 4 * scene.velocity[2] } }, true)
end

function OPEN.ticked(scene, dice)
  local heading = dice.chance(0.4) and dice.pick { 0, LEVEL, -LEVEL } or dice.real(-3, 3)
  local distance = dice.real(100, 450) * pace(scene) ^ 2
  local leg = { 4, distance * math.cos(heading), distance * math.sin(heading) }
  local track = travels(scene, 1, { leg }, true)
  track.tick = dice.pick { 50, 60, false } or nil
  track.whole_pixels = not track.tick or dice.chance(0.2)
  scene.options.angle, scene.seconds, scene.trials = 0.02, 4, { "ticked" }
end

function OPEN.shaken(scene, dice)
  travels(scene, 1, {}).shake = { hertz = 2, size = scene.options.length * dice.real(0.01, 0.04) }
  scene.trials = { "shaken" }
end

local function wild(scene, dice)
  scene.shapes, scene.features = level.generate(dice, scenes.margin(scene.options))
  if dice.chance(0.06) then scene.options.bend = dice.real(0.5, 6) end
  WILD[scene.kind](scene, dice)
  local moving = 0
  for _, leg in ipairs(scene.tracks[1] and scene.tracks[1].legs or {}) do
    moving = moving + leg[1]
  end
  scene.seconds = moving + 4
  local ending = dice.pick { "left", "settled", false, false }
  if ending == "left" and scene.options.drag == 0 then ending = "settled" end
  scene.trials = { ending or nil }
end

local function calm(scene, dice)
  scene.shapes, scene.calm, scene.trials = level.room(), true, { "rebuilt", "nudged" }
  CALM[scene.kind](scene, dice)
end

local function open(scene, dice)
  scene.shapes, scene.calm, scene.seconds = {}, true, 3
  OPEN[scene.kind](scene, dice)
end

local ROWS = {
  { "swung", wild, 5 },
  { "dropped", wild, 5 },
  { "thrown", wild, 4 },
  { "dragged", wild, 5 },
  { "slung", wild, 3 },
  { "pulled through", wild, 3 },
  { "started inside", wild, 3 },
  { "edited", wild, 3 },
  { "slid", calm, 2 },
  { "slid down", calm, 2 },
  { "towed", calm, 2 },
  { "draped", calm, 2 },
  { "swaying", open, 1 },
  { "lively", open, 1 },
  { "parted", open, 1 },
  { "carried", open, 3 },
  { "ticked", open, 3 },
  { "shaken", open, 1 },
}

local GAME_ROWS = {
  { "sweet", games.hung, 8 },
  { "bridge", games.hung, 4 },
  { "severed", games.severed, 2 },
  { "tossed", games.tossed, 1 },
  { "run through", games.moving, 14 },
  { "run into", games.moving, 3 },
  { "paddled", games.moving, 7 },
  { "lifted", games.moving, 8 },
  { "crushed", games.moving, 2 },
  { "ferried", games.ferried, 2 },
}
for _, row in ipairs(ROWS) do
  local function extended(scene, dice)
    row[2](scene, dice)
    games[scene.calm and "calm" or "wild"](scene, dice)
  end
  GAME_ROWS[#GAME_ROWS + 1] = { row[1], extended, row[3] }
end

---Each row as many times as it weighs.
local function weighted(rows)
  local list = {}
  for _, row in ipairs(rows) do
    for _ = 1, row[3] do
      list[#list + 1] = row
    end
  end
  return list
end

local KINDS, GAME_KINDS, LAST_PLAIN = weighted(ROWS), weighted(GAME_ROWS), 100000

local function rope_options(dice, gravity)
  local links = dice.chance(0.03) and dice.whole(64, 128) or math.floor(dice.skewed(4, 129))
  local options = { links = links, length = dice.real(80, 480), gravity = gravity }
  options.x, options.y, options.angle = 0, 0, 0
  if dice.chance(0.4) then options.end_mass = dice.chance(0.3) and 100 or dice.skewed(1, 100) end
  if dice.chance(0.55) then options.radius = dice.skewed(0.2, 20) end
  if dice.chance(0.1) then options.drag = 0 end
  if dice.chance(0.15) then options.slide_friction = dice.pick { 0, 0.1, 0.3, 1, 2 } end
  return options
end

function scenes.generate(number)
  local dice = new_dice(number)
  local kind = dice.pick(number > LAST_PLAIN and GAME_KINDS or KINDS)
  local scene = { number = number, kind = kind[1], tracks = {}, events = {} }
  scene.strands, scene.movers = {}, {}
  local pixels_a_metre = dice.chance(0.3) and dice.pick { 32, 64, 100 }
  scene.unit = pixels_a_metre and 1 / pixels_a_metre or 1
  scene.flip = dice.chance(pixels_a_metre and 0.5 or 0.05)
  scene.origin = dice.chance(0.2) and 32 * dice.whole(-1000, 1000) or 0
  scene.hertz = dice.pick { 15, 20, 30, 30, 50, 60, 60, 60, 60, 75, 120, 144, 240 }
  scene.jitter = dice.chance(0.4)
  scene.build = dice.pick { "whole", "flush", "flush", "overlapping" }
  scene.tile = dice.pick { 16, 32, 32 }
  scene.options = rope_options(dice, pixels_a_metre and 9.8 * pixels_a_metre or 980)
  kind[2](scene, dice)
  return scene
end

---In one line.
function scenes.describe(scene)
  local options = scene.options
  local words = {
    scene.kind .. (scene.features and " among " .. scene.features or ""),
    ("%d links, %.0f px"):format(options.links, options.length),
    ("%d Hz%s"):format(scene.hertz, scene.jitter and " jittered" or ""),
  }
  for _, name in ipairs { "end_mass", "radius", "end_radius", "drag", "slide_friction", "bend" } do
    words[#words + 1] = options[name] and ("%s %.3g"):format(name, options[name])
  end
  words[#words + 1] = options.wind and "wind"
  words[#words + 1] = scene.strands[1] and ("%d attached"):format(#scene.strands)
  for _, event in ipairs(scene.events) do
    if event[2] == "cut" or event[2] == "attach" then
      words[#words + 1] = ("%s at %.2f s"):format(event[2], event[1])
    end
  end
  words[#words + 1] = #scene.shapes > 0 and scene.build or nil
  words[#words + 1] = scene.unit ~= 1 and "metres" or nil
  words[#words + 1] = scene.flip and "+y" or nil
  return table.concat(words, "; ")
end

return scenes
