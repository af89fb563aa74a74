-- One scene with everything in it, and the hash of all the numbers that it gives.
-- Its own arithmetic has no libm, and no inexact product in a sum, which LuaJIT may fuse on arm64.
local Digest = require "spec.hash.digest"

local unpack = table.unpack or unpack

local STEPS = { 1 / 60, 1 / 144, 0, 1 / 30, 0.0171, 1 / 60, 0.11 }
local FRAMES = 70
local MEMBERS = 21 -- leaves a part of a vector at every width
local TUNINGS = {
  { stiffness = 170, damping = 6, mass = 2 },
  { frequency = 3, damping_ratio = 2 },
  { duration = 0.4, bounce = 0.6 },
  { halflife = 0.05 },
  { preset = "wobbly", precision = 0.01 },
  { stiffness = 40, damping = 1, integrator = "euler" },
  { stiffness = 0, damping = 3 },
  { frequency = 30, damping_ratio = 0.1 },
}

local sproing, digest, as_given

local function tuned(i, options)
  for key, value in pairs(TUNINGS[i % #TUNINGS + 1]) do
    options[key] = value
  end
  return options
end

local function new(name, ...) return digest:add(assert(sproing[name](as_given(...)))) end

local function call(object, name, ...) return digest:add(object[name](object, as_given(...))) end

---Steps it, with `each_frame` before every step. On the way it is swapped for copies of itself.
local function play(object, each_frame, terrain)
  for frame = 1, FRAMES do
    each_frame(object, frame)
    if frame == 20 then object = sproing.load(object:save(), terrain) end
    if frame == 40 then object = object:clone():copy_from(object) end
    call(object, "step", frame == 60 and 1 or STEPS[frame % #STEPS + 1])
  end
end

---Plays a batch whose members are alike, and one whose members differ: they run different loops.
local function play_batches(name, options, options_of, disturb)
  for _, mixed in ipairs { false, true } do
    local batch = new(name, MEMBERS, options)
    for i = 1, mixed and MEMBERS or 0 do
      call(batch, "set", i, options_of(i))
    end
    play(batch, function(b, frame)
      if frame == 30 then call(b, "remove", 2) end
      if frame == 50 then call(b, "resize", MEMBERS + 6) end
      if frame > 5 then disturb(b, frame * 5 % #b + 1, frame) end
      call(b, "read")
    end)
  end
end

local function springs()
  for i = 1, #TUNINGS do
    play(new("spring", tuned(i, { value = { 1, -20 }, velocity = { 3, 0.1 } })), function(s, frame)
      if frame % 9 == 0 then call(s, "follow", frame, frame / 7) end
      if frame == 33 then call(s, "impulse", 40, -2) end
      call(s, "velocity")
      call(s, "at", 2)
      call(s, "settle_time")
      call(s, "destination")
    end)
  end
  for i = 1, #TUNINGS do
    local options = { velocity = 90, min = -1, max = 2, overscroll = i % 3 > 0 and 0.3 or nil }
    play(new("spring", tuned(i, options)), function(s, frame)
      if frame % 16 == 0 then call(call(s, "nudge", 1.5), "impulse", -70) end
      if frame == 30 then call(call(s, "set_min", 0.5), "set_max", 3) end
      if frame > 50 then call(s, "follow", frame / 20) end
      call(s, "settle_time")
      call(s, "destination")
    end)
  end
  play(new("spring", { target = 6, wrap = 7, bounce = 0.5 }), function(s, frame)
    if frame % 25 == 0 then call(s, "kick", 2) end
  end)
  for width = 1, 4 do
    local function list(x) return { unpack({ x, x / 3, x + 1, 7 }, 1, width) } end
    local function options_of(i) return tuned(i, { value = list(i), min = list(-2) }) end
    local options = { value = list(5), target = list(1), bounce = 0.3 }
    play_batches(
      "springs",
      options,
      options_of,
      function(b, i, frame)
        call(b, frame > 35 and "follow" or "impulse", i, unpack(list(frame / 9)))
      end
    )
  end
end

local function survey(route)
  for _, question in ipairs { "duration", "destination", "impact_count" } do
    call(route, question)
  end
  for k = 1, 4 do
    for _, question in ipairs { "impact", "apex", "surface", "at", "velocity_at" } do
      call(route, question, k)
    end
  end
  call(route, "points", {}, 0.25, 0, 5)
end

local function routes()
  for _, restitution in ipairs { 0, 0.6, 0.999, 1 } do
    local route = new("route", { vx = 180, vy = -420, ground = 400, restitution = restitution })
    survey(route)
    call(route, "arc", 1)
    call(route, "time_at", 250)
    call(route, "height_at", 250)
    play(route, function(r) call(r, "impacts") end)
  end
  survey(new("route", { z = 30, vx = 50, vy = -20, vz = 300, radius = 2 }))

  local function options_of(i) return { vx = i - 9, restitution = i / 25, friction = i / 50 } end
  play_batches("routes", { vx = 30, vy = -90, ground = 20 }, options_of, function(b, i, frame)
    call(b, "impacted")
    if frame % 3 == 0 then call(b, "launch", i, frame, 0, -40, frame / 3) end
    if frame % 16 == 0 then call(b, "spawn", 1, 2, 3, -200) end
    if frame == FRAMES then call(b, "expire", 1) end
  end)
  play_batches(
    "routes",
    { z = 9, vy = 30, vz = 200 },
    options_of,
    function(b, i) call(b, "velocity", i) end
  )
end

local function aiming()
  new("aim", { from = { 0, 0, 0 }, to = { 300, 20, 5 }, time = 2 })
  for _, way in ipairs { { "apex", 80 }, { "speed", 900 }, { "angle", 0.9 } } do
    new("aim", { from = { 0, 0 }, to = { 300, -20 }, [way[1]] = way[2] })
    new(
      "aim",
      { from = { 0, 0 }, to = { 300, 9 }, target_velocity = { 35, -4 }, [way[1]] = way[2] }
    )
    new(
      "aim",
      { from = { 0, 0 }, to = { 300, 9 }, drag = 0.3, wind = { -40, 5 }, [way[1]] = way[2] }
    )
  end
  new("aim", { from = { 0, 0 }, to = { 300, -20 }, speed = 900, high = true })
  survey(new("toss", { y = 10, ground = 100, to = 250, apex = 60 }))
  survey(new("toss", { z = 10, to = { 40, -70 }, time = 2 }))
end

local function level()
  local terrain = new "terrain"
  call(terrain, "line", { -300, 0, -200, 260, 0, 300, 250, 280, 400, 0 }, { friction = 0.1 })
  call(terrain, "circle", 40, 170, 35, { restitution = 0.8 })
  for i = 0, 4 do
    call(terrain, "box", 100 + 20 * i, 200, 20, 20)
  end
  call(terrain, "remove", call(terrain, "box", -50, 50, 100, 10))
  return sproing.load(terrain:save())
end

local function terrain_routes()
  local terrain = level()
  for i = -3, 3 do
    local route = new("route", { terrain = terrain, radius = 6, x = 30, vx = 70 * i, vy = -50 })
    survey(route)
    play(route, function(r) call(r, "velocity") end, terrain)
  end
  for _, inside in ipairs { { 121, 204 }, { 50, 160 }, { 0, 298 } } do
    survey(new("route", { terrain = terrain, radius = 6, x = inside[1], y = inside[2], vx = 9 }))
  end
end

local function particles()
  for _, options in ipairs {
    { ground = 250 },
    { ground = 250, drag = 0.7, wind = { 40, 0 } },
    { terrain = true, radius = 2 },
    { terrain = true, radius = 2, up = "+z", vz = 150, drag = 0.2 },
  } do
    local terrain = level()
    local lift = call(terrain, "box", -120, 60, 200, 10)
    call(terrain, "circle", 0, 30, 25, { sensor = true })
    options.terrain, options.seed, options.y = options.terrain and terrain, 77, 20
    local spray = { x = { -90, 40 }, speed = { 20, 500 }, life = { 0.5, 3 }, tag = { 0, 9 } }
    play(new("routes", 1, options), function(batch, frame)
      if frame % 10 == 1 then call(batch, "burst", 7, spray) end
      if frame < 35 then call(terrain, "move", lift, frame - 120, 60 - frame / 2) end
      if frame == 50 then call(terrain, "remove", lift) end
      call(terrain, "step", frame == 60 and 1 or STEPS[frame % #STEPS + 1])
      call(batch, "read")
      call(batch, "impacted")
      call(batch, "crossings", #batch)
      call(batch, "tag", #batch)
    end, terrain)
  end
end

local function living_level()
  for i, options in ipairs {
    { radius = 6 },
    { drag = 0.4, wind = { 90, -20 } },
    { radius = 5, up = "+z", vz = 150, slide_friction = 0.1, wind = { 0, 150 } },
  } do
    local terrain = level()
    local lift = call(terrain, "box", -120, 60, 200, 10)
    local mill = call(terrain, "polygon", { -70, -4, 70, -4, 0, 9 }, { x = 150, y = 60, angle = 1 })
    call(terrain, "line", { -150, 20, 0, 15 }, { one_way = true })
    call(terrain, "circle", 0, 30, 25, { sensor = true })
    call(terrain, "box", 60, -40, 30, 30, { min_rebound = 200, angle = 0.5 })
    options.terrain, options.x, options.y, options.vx = terrain, -60, 45, 70 * i
    play(new("route", options), function(route, frame)
      call(terrain, "move", lift, frame - 120, 60 - frame / 2)
      call(terrain, "move", mill, 150, 60, frame / 9)
      call(terrain, "step", frame == 60 and 1 or STEPS[frame % #STEPS + 1])
      if frame == 25 then call(route, "impulse", 160, -90) end
      if frame == 45 then call(route, "set_wind", -50, 30) end
      if frame == 55 then call(terrain, "teleport", lift, -100, 90) end
      if frame % 30 == 5 then survey(route) end
      call(route, "crossing_count")
      call(route, "crossing", 1 + frame % 3)
      call(terrain, "raycast", -100, -50, 4 * frame, 300, frame % 3)
      call(terrain, "shape_at", 3 * frame, 60)
    end, terrain)
  end
  survey(new("route", { z = 30, vx = 50, vz = 300, drag = 0.5, wind = { 0, 200 } }))
  local pushed = new("route", { vx = 180, ground = 400 })
  call(pushed, "step", 1)
  survey(call(pushed, "impulse", 5, -300))
end

local function pendulums()
  for _, options in ipairs {
    { length = 90, angle = 3 },
    { length = 40, angle = 2, stiffness = 5, damping = 0.2, gravity = 980 },
    tuned(2, { bob = { 30, 40 } }),
  } do
    play(new("pendulum", options), function(p, frame)
      if frame % 4 == 0 then call(p, "move", frame, frame / 3) end
      if frame == 25 then call(p, "set_length", 60) end
      if frame == 45 then call(p, "push", 300, -20) end
      if frame == 55 then survey(call(p, "release", { ground = 500 })) end
      call(p, "period")
      call(p, "bob_velocity")
    end)
  end
  local function disturb(b, i, frame)
    call(b, "impulse", i, 2)
    if frame > 35 then call(b, "move", i, frame, 3) end
    if frame == 45 then call(b, "set_length", i, 31) end
  end
  local function hanging(i) return { length = 10 * i, angle = i / 7, damping = i / 20 } end
  local function sprung(i) return tuned(i, { gravity = (i + 1) % 2 * 500 }) end
  play_batches("pendulums", { length = 50, angle = 1 }, hanging, disturb)
  play_batches("pendulums", { length = 50, angle = 1, stiffness = 40 }, sprung, disturb)
end

local function chains()
  local function options_of(i) return tuned(i, { spacing = i, velocity = i / 9, max_bend = 1 }) end
  for _, options in ipairs {
    { count = 7, spacing = 12, angle = 0.2, stiffness = 40, damping = 1 },
    { count = 5, spacing = 12, velocity = 3, axis = { 1, 2, 3 }, z = 4 },
  } do
    play(new("chain", options), function(c, frame)
      if frame % 3 == 0 then call(c, "move", frame, 2, options.z) end
      if frame == 30 then call(c, "set_count", 151) end
      call(c, "node", frame < 30 and 4 or 2 * frame)
      call(c, "points")
    end)
    play_batches("chains", options, options_of, function(b, i, frame)
      call(b, "impulse", i, 1)
      if frame > 35 then call(b, "move", i, frame, 0, options.z) end
    end)
  end
end

local function ropes()
  local terrain = level()
  for _, options in ipairs {
    { links = 17, length = 200, angle = 2, end_mass = 30 },
    { links = 9, length = 60, angle = 3, bend = 2 },
    { links = 23, length = 330, angle = -1.4, terrain = terrain, radius = 3 },
  } do
    local rope = new("rope", options)
    play(rope, function(r, frame)
      if frame < 25 then call(r, "move", frame, frame / 3) end
      if frame == 15 then call(r, "set_wind", 200, 0) end
      if frame == 35 then call(r, "impulse", 5, 300, -100) end
      if frame == 45 then call(r, "set_length", options.length - 9) end
      if frame == 55 then call(r, "pin", 9, 40, 20) end
      call(r, "points")
      call(r, "tension", 2)
    end, options.terrain)
    call(call(rope, "settle"), "points")
  end
end

local function ropes_in_play()
  local terrain = level()
  local runner = call(terrain, "circle", -90, 40, 12)
  local mill = call(terrain, "polygon", { -50, -4, 50, -4, 0, 9 }, { x = 90, y = 70 })
  call(terrain, "line", { -150, 90, 60, 85 }, { one_way = true })
  local options = { links = 11, y = -60, to = { 40, 50 }, length = 130, wind = { 40, 0 } }
  options.terrain, options.end_mass, options.end_radius = terrain, 9, 7
  play(new("rope", options), function(rope, frame)
    call(terrain, "move", runner, 5 * frame - 90, 40)
    call(terrain, "move", mill, 90, 70, frame / 9)
    call(terrain, "step", frame == 60 and 1 or STEPS[frame % #STEPS + 1])
    if frame == 3 then call(rope, "attach", 12, { links = 7, to = { 110, -50 }, length = 140 }) end
    if frame == 3 then call(rope, "pin", 19, 110, -50) end
    if frame == 10 then call(rope, "attach", 5, { links = 4, length = 50, angle = 1 }) end
    if frame == 18 or frame == 38 then call(rope, "cut", frame == 18 and 20 or 8) end
    call(rope, "points", {}, call(rope, "strands"))
    call(rope, "points")
    call(rope, "raycast", -100, frame - 50, 200, 0)
    call(rope, "tension", 11)
  end, terrain)
end

local function animate(options_of)
  local animator, cards = new("animator", { bounce = 0.3 }), {}
  for i = 1, MEMBERS do
    cards[i] = as_given { x = i, turn = 0 }
    animator:to(cards[i], as_given({ x = 100, turn = 5 }, options_of(i)))
  end
  for frame = 1, FRAMES do
    local card = cards[frame % MEMBERS + 1]
    if frame % 5 == 0 then animator:kick(card, as_given { x = 8 }) end
    if frame % 7 == 0 then animator:to(card, as_given({ x = -3 }, { velocity = { x = 900 } })) end
    call(animator, "step", STEPS[frame % #STEPS + 1])
    for _, each in ipairs(cards) do
      digest:add(each.x, each.turn, animator:velocity(each, "x"))
    end
  end
end

local function animation()
  require "spec.animator.scene"(new "animator", digest, STEPS)
  animate(function() return {} end)
  animate(function(i) return tuned(i, { delay = i / 100, wrap = 360 }) end)
  for _, options in ipairs { { bounce = 0 }, { bounce = 0.6 }, { restitution = 0.5 } } do
    local ease = new("easing", options)
    for i = 0, 30 do
      digest:add(ease(i / 30))
    end
  end
end

local function tiled()
  local objects = {
    { shape = "ellipse", x = 10, y = 90, width = 130, height = 40, rotation = 17 },
    { shape = "ellipse", x = 150, y = 60, width = 30, height = 30, rotation = -50 },
  }
  local layers = { { type = "objectgroup", properties = { collidable = true }, objects = objects } }
  local map = { orientation = "orthogonal", tilewidth = 16, tileheight = 16, layers = layers }
  local state = sproing.tiled(as_given(map)):save().state
  for i = 1, #state.ids do
    digest:add(state.x1[i], state.y1[i])
  end
end

local PARTS = {
  springs,
  routes,
  aiming,
  terrain_routes,
  particles,
  living_level,
  pendulums,
  chains,
  ropes,
  ropes_in_play,
  animation,
  tiled,
}

local function unchanged(...) return ... end

---@param module table sproing
---@param convert? function sees each list of arguments on its way in
---@return string hash
return function(module, convert)
  sproing, digest, as_given = module, Digest.new(), convert or unchanged
  for _, part in ipairs(PARTS) do
    part()
  end
  return digest:hex()
end
