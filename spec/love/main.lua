-- What only the real LÖVE can show: its Data, its drawing and its threads.
local sproing = require "sproing"
local support = require "spec.support"
local near, refuses = support.near, support.refuses

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

---The centres of the 10 by 10 cells that drawing lights, as "x,y x,y".
local function lit_cells(mesh)
  local canvas = love.graphics.newCanvas(100, 100)
  canvas:renderTo(function() mesh:draw() end)
  local pixels, lit = canvas:newImageData(), {}
  for y = 5, 95, 10 do
    for x = 5, 95, 10 do
      lit[#lit + 1] = pixels:getPixel(x, y) > 0.5 and x .. "," .. y or nil
    end
  end
  return table.concat(lit, " ")
end

local function expect(expected, actual) assert(expected == actual, actual) end

local CHECKS = {}

function CHECKS.draws_routes_where_they_are()
  local balls = sproing.routes(0, { gravity = 80, ground = 95, restitution = 0, friction = 1 })
  local mesh = sproing.mesh(balls, 6)
  expect("", lit_cells(mesh))
  balls:spawn(5, 5, 20, 0)
  expect("5,5", lit_cells(mesh))
  balls:spawn(55, 85, 0, 0)
  balls:spawn(95, 55, -10, -80)
  balls:step(1)
  expect("85,15 25,45 55,95", lit_cells(mesh))
  expect("15,25", lit_cells(sproing.mesh(sproing.routes(1, { x = 15, y = 55, z = 30 }), 6)))
end

function CHECKS.draws_a_look()
  local function drawn(batch, shape, look, x, y)
    local canvas = love.graphics.newCanvas(100, 100)
    canvas:renderTo(function() sproing.mesh(batch, shape, look):draw() end)
    return { canvas:newImageData():getPixel(x, y) }
  end
  local batch = sproing.routes(1, { x = 55, y = 25, vy = 30, gravity = 0, life = 4 })
  batch:step(1)
  local colors = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1, 0 } }
  near({ 0.5, 0.5, 0, 1 }, drawn(batch, 6, { colors = colors }, 55, 55), 0.01)
  local white = love.image.newImageData(24, 4)
  white:mapPixel(function() return 1, 1, 1, 1 end)
  local bar = love.graphics.newImage(white)
  expect("45,55 55,55 65,55", lit_cells(sproing.mesh(batch, bar)))
  expect("55,55", lit_cells(sproing.mesh(batch, bar, { sizes = { 0.5, 1 } })))
  expect("55,45 55,55 55,65", lit_cells(sproing.mesh(batch, bar, { align = true })))
  local spun = { spin = math.pi / 4, sizes = { 1.5 } }
  expect("45,45 55,55 65,65", lit_cells(sproing.mesh(batch, bar, spun)))

  local mesh, least = sproing.mesh(batch, bar, spun), math.huge
  for _ = 1, 9 do
    local before = collectgarbage "count"
    for _ = 1, 100 do
      mesh:draw()
    end
    least = math.min(least, math.abs(collectgarbage "count" - before))
  end
  expect(0, least)
  for fault, look in pairs {
    ["unknown option 'colours'"] = { colours = colors },
    ["'colors' must be"] = { colors = { 1, 0, 0 } },
    ["'sizes' must be"] = { sizes = {} },
    ["'spin' must be"] = { spin = { 2, 1 } },
    ["'align' must be"] = { align = 1 },
    ["'look' must be"] = 3,
  } do
    refuses(fault, function() sproing.mesh(batch, 6, look) end)
  end
  refuses(
    "a batch of routes",
    function() sproing.mesh(sproing.pendulums(1, { length = 1 }), 6, {}) end
  )
end

function CHECKS.draws_each_node_turned()
  local pointer = love.graphics.newMesh { { -3, -13 }, { 3, -13 }, { 3, -7 }, { -3, -7 } }
  local chains = sproing.chains(1, { count = 2, spacing = 30, x = 25, y = 55, angle = math.pi / 2 })
  expect("25,45 65,55", lit_cells(sproing.mesh(chains, pointer)))
  expect("45,15", lit_cells(sproing.mesh(sproing.springs(1, { value = { 45, 15 } }), 6)))
  expect("35,75", lit_cells(sproing.mesh(sproing.pendulums(1, { bob = { 35, 75 } }), 6)))
  refuses("must be {x, y}", function() sproing.mesh(sproing.springs(1), 6) end)
  refuses("'batch' must be a batch", function() sproing.mesh(sproing.spring(), 6) end)
  refuses("'shape' must be", function() sproing.mesh(chains, "square") end)
end

function CHECKS.writes_only_into_live_data()
  local springs, data = sproing.springs(2, { value = 1.5 }), love.data.newByteData(8)
  for _ = 1, 300 do
    springs:write(data)
  end
  near({ 1.5, 1.5, 9 }, { love.data.unpack("ff", data) })
  refuses("but 12 are needed", function() springs:write(data, 4) end)
  refuses("but 8 are needed", function() springs:write(love.data.newDataView(data, 4, 4)) end)
  refuses("must be a LÖVE Data", function() springs:write(love.math.newTransform()) end)
  data:release()
  refuses("has been released", function() springs:write(data) end)
end

function CHECKS.runs_in_several_threads_at_once()
  local source = [[
    package.path, package.cpath = ...
    local options = { value = 1, target = 0, stiffness = 100, damping = 10 }
    local springs = require("sproing").springs(1000, options)
    for _ = 1, 20000 do springs:set_target(7, 0):step(0.1 / 20000) end
    love.thread.getChannel("values"):push(springs:value(7))
  ]]
  local threads = {}
  for i = 1, 4 do
    threads[i] = love.thread.newThread(source)
    threads[i]:start(package.path, package.cpath)
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
    near(0.65970015, love.thread.getChannel("values"):pop(), 1e-8)
  end
end

function CHECKS.decompresses_maps_from_tiled()
  local function export(format) return dofile("spec/tiled/level" .. format .. ".lua") end
  local function numbers_of(map)
    local state = sproing.tiled(map):save().state
    return support.flatten { state.ids, state.x1, state.y1, state.x2, state.y2 }
  end
  for _, format in ipairs { "_base64", "_zlib", "_gzip", "_infinite_zlib" } do
    near(numbers_of(export ""), numbers_of(export(format)), 0)
  end
  refuses("set Tile Layer Format to Base64 (zlib", function() sproing.tiled(export "_zstd") end)
  local damaged = export "_zlib"
  damaged.layers[1].data = damaged.layers[1].data:sub(1, 40)
  refuses("layer 'walls': its zlib data is damaged", function() sproing.tiled(damaged) end)
end

function CHECKS.runs_the_code_in_the_manual()
  local manual, ran = require "spec.manual", 0
  for path in pairs(manual.pages) do
    ran = ran + manual.run(path)
  end
  assert(ran >= 20)
end

function CHECKS.writes_inside_a_trace()
  local frame_checks = require "spec.frame_checks"
  local routes, data = sproing.routes(3), love.data.newByteData(36)
  local function loop(calls)
    for _ = 1, calls do
      routes:write(data)
    end
  end
  expect("", table.concat(frame_checks.breaks_in(loop), " "))
  assert(frame_checks.garbage_of(loop) == 0)
end

function love.load()
  local passed = 0
  for _, check in pairs(CHECKS) do
    love.graphics.reset() -- the manual's code leaves a colour set
    check()
    passed = passed + 1
  end
  print(("love: %d passed, 0 failed"):format(passed))
  love.event.quit()
end
