-- The checks that need more than watching: a twin that differs in one thing, or a rope at rest.
--
-- A trial is given the watch before the scene starts. It returns what it does after each frame, if
-- anything, what it does at the end, and a note on what it chose.
local Play = require "spec.rope.play"
local Watch = require "spec.rope.watch"
local checks = require "spec.rope.checks"
local geometry = require "spec.rope.geometry"
local level = require "spec.rope.level"
local support = require "spec.support"

local merge, length = support.merge, geometry.length

local trials = {}

local TINY = 1e-9

---The farthest that a node from `first` on is from its twin, in lengths, less a shift.
local function apart(play, twin, first, dx, dy)
  local most = 0
  for i = first or 1, play.nodes do
    local x, y = play.xs[i] - twin.xs[i], play.ys[i] - twin.ys[i]
    local distance = length(x - (dx or 0), y - (dy or 0))
    if distance ~= distance then return distance end
    most = math.max(most, distance)
  end
  return most / play.scene.options.length
end

local function apart_in_shape(play, twin)
  return apart(play, twin, 1, play.xs[1] - twin.xs[1], play.ys[1] - twin.ys[1])
end

local function with_options(scene, options)
  return merge(scene, { options = merge(scene.options, options) })
end

local function with_events(scene, ...)
  local events = { ... }
  for _, event in ipairs(scene.events) do
    events[#events + 1] = event
  end
  return merge(scene, { events = events })
end

---Keeps a twin in step, and measures how far apart the two are.
local function beside(watch, check, scene, first)
  local twin = Play.new(scene)
  return function()
    twin:step()
    watch.measure(check, apart(watch.play, twin, first))
  end
end

function trials.rebuilt(watch, dice)
  local scene, build = watch.play.scene, dice.pick(level.BUILDS)
  if build == scene.build then build = build == "whole" and "flush" or "whole" end
  return beside(watch, "rebuilt", merge(scene, { build = build })), nil, "twin built " .. build
end

local DEFAULTS = { drag = 0.5, radius = 0, slide_friction = 0.5, end_mass = 1, bend = 0 }

function trials.nudged(watch, dice)
  local scene = watch.play.scene
  local options = scene.options
  local name = dice.pick { "x", "length", "drag", "radius", "slide_friction", "end_mass" }
  local pinned = not (scene.events[1] and scene.events[1][2] == "unpin")
  if dice.chance(0.5) then
    name = dice.pick(pinned and { "wind", "dt", "bend", "pin" } or { "wind", "dt" })
  end
  local twin
  if name == "wind" then
    twin = with_events(scene, { 0, "wind", TINY, 0 })
  elseif name == "dt" then
    twin = merge(scene, { hertz = scene.hertz * (1 + dice.sign() * TINY) })
  elseif name == "pin" then
    local track = scene.tracks[1] or { node = 1, from = { options.x, options.y }, legs = {} }
    twin = merge(scene, { tracks = { merge(track, { shake = { hertz = 7, size = TINY } }) } })
  else
    twin = with_options(scene, { [name] = (options[name] or DEFAULTS[name]) + TINY })
  end
  return beside(watch, "nudged", twin), nil, "twin nudged in " .. name
end

function trials.parted(watch, dice)
  local scene = watch.play.scene
  local kick = { 0, "impulse", 1, scene.parted_at - 1, dice.real(-500, 500), dice.real(-500, 0) }
  return beside(watch, "parted", with_events(scene, { 0, "unpin", 1 }, kick), scene.parted_at)
end

---The farthest that a node of the first piece is from where these lists have it.
local function first_piece_from(play, xs, ys)
  local most = 0
  for _, i in ipairs(play.tree.pieces[1]) do
    most = math.max(most, length(play.xs[i] - xs[i], play.ys[i] - ys[i]))
  end
  return most / play.scene.options.length
end

function trials.severed(watch, dice)
  local play, scene = watch.play, watch.play.scene
  local cut = scene.events[1]
  local kick = { cut[1], "impulse", cut[3] + 1, cut[3] + 1, dice.real(-2000, 2000), -500 }
  local twin = Play.new(merge(scene, { events = { cut, kick } }))
  local function each_frame()
    twin:step()
    watch.measure("severed", first_piece_from(play, twin.xs, twin.ys))
  end
  local function at_end()
    while first_piece_from(play, play.old_xs, play.old_ys) > 0 do
      if play.time > checks.alone.limit or not watch:step() then break end
    end
    watch.measure("alone", play.time)
  end
  return each_frame, at_end
end

function trials.unhindered(watch)
  local play, rising = watch.play, true
  local twin = Play.new(merge(play.scene, { shapes = level.room() }))
  return function()
    if not rising then return end
    twin:step()
    rising = select(2, twin:velocity(1)) < 0
    if rising then watch.measure("unhindered", apart(play, twin)) end
  end
end

function trials.lively(watch)
  local play = watch.play
  local hanging = Watch.energy(Play.new(with_options(play.scene, { angle = 0 })))
  local start = Watch.energy(play) - hanging
  return nil, function() watch.measure("lively", 1 - (Watch.energy(play) - hanging) / start) end
end

function trials.ticked(watch)
  local play, scene = watch.play, watch.play.scene
  local track = merge(scene.tracks[1], { tick = false, whole_pixels = false })
  -- On average a tick shows where the pin was half a tick ago.
  track.delay = scene.tracks[1].tick and 0.5 / scene.tracks[1].tick
  local twin = Play.new(merge(scene, { tracks = { track } }))
  return function()
    twin:step()
    watch.measure("ticked", math.min(apart(play, twin), apart_in_shape(play, twin)))
  end
end

function trials.shaken(watch)
  local play = watch.play
  local twin = Play.new(with_options(play.scene, { smoothing = 0 }))
  local sums = { [play] = 0, [twin] = 0 }
  local function each_frame()
    twin:step()
    local true_velocity = (twin.xs[1] - twin.old_xs[1]) / twin.dt
    watch.measure("unsmoothed", math.abs(twin:velocity(1) - true_velocity))
    for which, sum in pairs(sums) do
      for i = 2, play.nodes do
        sum = sum + length(which:velocity(i)) ^ 2
      end
      sums[which] = sum
    end
  end
  return each_frame, function() watch.measure("shaken", 1 - math.sqrt(sums[play] / sums[twin])) end
end

function trials.hitched(watch)
  local play, scene = watch.play, watch.play.scene
  local twin = Play.new(scene)
  local function carry(which, dt)
    local x, y = which.xs[1] + dt * scene.velocity[1], which.ys[1] + dt * scene.velocity[2]
    which:send(1, which:to_game(x, y))
    which:advance(dt)
  end
  local function at_end()
    for frame = 0, scene.hertz do
      carry(play, frame == 0 and scene.hitch or 1 / scene.hertz)
      carry(twin, frame == 0 and 1 or 1 / scene.hertz)
      watch:check_pins()
      watch.measure("hitched", apart_in_shape(play, twin))
    end
  end
  return function() twin:step() end, at_end
end

local function snapshot(play) return { xs = merge(play.xs), ys = merge(play.ys) } end

local function check_far_edit(watch, dice)
  local play, before = watch.play, snapshot(watch.play)
  local distance = dice.sign() * play.scene.options.length * dice.skewed(3, 1000)
  local shape = level.box(play.xs[1] + distance, play.ys[1], 8, 8)
  for _, edit in ipairs { play.add, play.remove } do
    edit(play, shape)
    watch:step()
    watch.measure("sleeps", play.rope:resting() and apart(play, before) == 0 and 0 or 1)
  end
end

local function check_near_edit(watch, dice)
  local play, touched = watch.play, watch.contact.touching
  if not touched or watch.contact.excused then return end
  if dice.chance(0.5) then
    play:resurface(0.37)
  else
    play:remove(touched)
  end
  watch:step()
  watch.measure("wakes", play.rope:resting() and 1 or 0)
end

local function check_balance(watch, dice)
  local play, before = watch.play, snapshot(watch.play)
  local node, stop = dice.whole(2, play.nodes - 1), play.time + 3
  play:impulse(node, node, dice.sign() * play.scene.options.length / 4500, 0)
  while play.time < stop and watch:step() do
    watch.measure("balanced", apart(play, before))
    if play.rope:resting() then break end
  end
end

local function check_rest(watch, dice)
  check_far_edit(watch, dice)
  check_balance(watch, dice)
  if watch.play.rope:resting() then check_near_edit(watch, dice) end
end

function trials.left(watch, dice)
  local play = watch.play
  return nil,
    function()
      local start = play.time
      while not play.rope:resting() and play.time - start <= checks.rests.limit do
        if not watch:step() then return end
      end
      watch.measure("rests", play.time - start)
      if play.rope:resting() then check_rest(watch, dice) end
    end
end

function trials.settled(watch, dice)
  return nil,
    function()
      if not watch:settle() then return end
      watch.measure("settles", watch.play.rope:resting() and 0 or 1)
      if watch.play.rope:resting() then check_rest(watch, dice) end
    end
end

return trials
