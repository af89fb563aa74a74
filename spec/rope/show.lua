-- Prints a scene and its results, and draws it. For Lua 5.3 and later.
local Picture = require "examples.picture"
local checks = require "spec.rope.checks"
local geometry = require "spec.rope.geometry"
local judge = require "spec.rope.judge"
local scenes = require "spec.rope.scenes"
local support = require "spec.support"

local WIDTH, HEIGHT, POSES = 1100, 800, 24
local GREY, RED, YELLOW, GREEN, BLUE = 1, 2, 3, 4, 5

local function text_of(value)
  if type(value) == "number" then return ("%.10g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, entry in pairs(value) do
    if type(key) == "string" then parts[#parts + 1] = key .. " = " .. text_of(entry) end
  end
  table.sort(parts)
  for i, entry in ipairs(value) do
    parts[#parts + 1] = i > 24 and "..." or text_of(entry)
    if i > 24 then break end
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

local function print_scene(scene, results, notes)
  print(("scene %d: %s"):format(scene.number, scenes.describe(scene)))
  print(text_of(support.merge(scene, { shapes = #scene.shapes })))
  for _, shape in ipairs(scene.shapes) do
    print("  " .. text_of(shape))
  end
  print(table.concat(notes, "\n"))
  for _, check in ipairs(checks) do
    local result = results[check.name]
    if result then
      local verdict = result.frame
        and ("FAILS from frame %d, %.3f s"):format(result.frame, result.time)
      print(
        ("%-10s %10.3g  %s: %s"):format(
          check.name,
          result.figure,
          verdict or "passes",
          check.meaning
        )
      )
    end
  end
end

---A function from the scene's coordinates to the picture's, in which these poses fit.
local function view_of(poses)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, pose in ipairs(poses) do
    for i, x in ipairs(pose.xs) do
      if math.abs(x) + math.abs(pose.ys[i]) < 5000 then
        left, right = math.min(left, x), math.max(right, x)
        top, bottom = math.min(top, pose.ys[i]), math.max(bottom, pose.ys[i])
      end
    end
  end
  local scale = math.min(WIDTH / (right - left + 80), HEIGHT / (bottom - top + 80))
  return function(x, y)
    return WIDTH / 2 + scale * (x - (left + right) / 2),
      HEIGHT / 2 + scale * (y - (top + bottom) / 2)
  end
end

local function draw(poses, shapes, path)
  local picture, view = Picture.new(WIDTH, HEIGHT), view_of(poses)
  local function line(ax, ay, bx, by, color)
    local x, y = view(ax, ay)
    local to_x, to_y = view(bx, by)
    if geometry.length(to_x - x, to_y - y) < 1e5 then picture:line(x, y, to_x, to_y, 0.7, color) end
  end
  local function ring(x, y, radius, color)
    for i = 1, 48 do
      local from, to = (i - 1) * math.pi / 24, i * math.pi / 24
      local ax, ay = x + radius * math.cos(from), y + radius * math.sin(from)
      line(ax, ay, x + radius * math.cos(to), y + radius * math.sin(to), color)
    end
  end
  local function outline(shape, color)
    for _, edge in ipairs(geometry.edges(shape)) do
      line(edge.ax, edge.ay, edge.bx, edge.by, color)
      if shape.kind == "circle" then ring(edge.ax, edge.ay, math.max(edge.radius, 0.5), color) end
    end
  end
  for shape in pairs(shapes) do
    outline(shape, shape.one_way and GREEN or GREY)
  end
  for _, pose in ipairs(poses) do
    for _, shape in ipairs(pose.movers) do
      outline(shape, pose.color == BLUE and GREY or pose.color)
    end
    for i, parent in ipairs(pose.parents) do
      if parent then line(pose.xs[parent], pose.ys[parent], pose.xs[i], pose.ys[i], pose.color) end
      local x, y = view(pose.xs[i], pose.ys[i])
      if pose.color ~= BLUE and x - x == y - y then
        picture:disc(x, y, 2, pose.color)
        if pose.radii[i] then ring(pose.xs[i], pose.ys[i], pose.radii[i], pose.color) end
      end
    end
  end
  picture:save(path)
end

---The rope is blue as it goes and green at the end; red where it first fails, yellow just before.
---A moving shape has the colour of the rope at that time, and a still one-way shape is green.
return function(number, path)
  local scene, frames, shapes = scenes.generate(number), {}, {}
  local results, notes = judge.scene(scene, function(play)
    local pose = { frame = play.frame, xs = support.merge(play.xs), ys = support.merge(play.ys) }
    pose.parents, pose.radii, pose.movers = support.merge(play.tree.parents), play.tree.radii, {}
    frames[#frames + 1] = pose
    for _, shape in ipairs(play.shapes) do
      if play.mover_of[shape] then
        pose.movers[#pose.movers + 1] = support.merge(shape)
      else
        shapes[shape] = true
      end
    end
  end)
  print_scene(scene, results, notes)

  local poses, failed_at = {}, math.huge
  local function add(index, color)
    poses[#poses + 1] = frames[index] and support.merge(frames[index], { color = color })
  end
  for i = 0, POSES do
    add(1 + math.floor((i / POSES) ^ 2 * scene.seconds * scene.hertz), BLUE)
  end
  add(#frames, GREEN)
  for _, result in pairs(results) do
    failed_at = math.min(failed_at, result.frame or math.huge)
  end
  for i, pose in ipairs(frames) do
    if pose.frame == failed_at then
      add(i - 1, YELLOW)
      add(i, RED)
    end
  end
  if #poses > 0 then draw(poses, shapes, path) end
end
