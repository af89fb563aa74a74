local sproing = require "sproing"
local support = require "spec.support"
local merge, near, refuses = support.merge, support.near, support.refuses

local FLIP_X, TRANSPOSE, HEXAGONAL = 2 ^ 31, 2 ^ 29, 2 ^ 28
local SOLID = { collidable = true }

local function export(name) return dofile("spec/tiled/" .. name .. ".lua") end

---A map of 16 pixel cells, with the tileset of the exported level unless another is given.
local function map_of(layers, tileset)
  local map = export "level"
  map.layers, map.tilesets[1] = layers, merge(map.tilesets[1], tileset)
  return map
end

local function row_of(data, more)
  local layer = { type = "tilelayer", name = "row", width = #data, height = 1, data = data }
  return merge(layer, { properties = SOLID }, more)
end

local function layer_of(objects, more)
  local layer = { type = "objectgroup", name = "things", properties = SOLID, objects = {} }
  for i, object in ipairs(objects) do
    layer.objects[i] = merge({ id = i, x = 0, y = 0, width = 16, height = 16 }, object)
  end
  return merge(layer, more)
end

local function points(...)
  local list, numbers = {}, { ... }
  for i = 1, #numbers, 2 do
    list[#list + 1] = { x = numbers[i], y = numbers[i + 1] }
  end
  return list
end

---Fails unless the map gives the very terrain that `build` makes by hand.
local function gives(map, build, options)
  local expected = sproing.terrain()
  build(expected)
  assert.same(expected:save(), sproing.tiled(map, options):save())
end

local function columns_in(map, options)
  local columns = {}
  for id, source in ipairs((select(2, sproing.tiled(map, options)))) do
    columns[id] = source.column or source.name
  end
  return columns
end

describe("a map from Tiled", function()
  it("is solid where Tiled draws it", function()
    local file = assert(io.open("spec/tiled/gallery.pgm", "rb"))
    local picture = file:read "*a"
    file:close()
    local width, height, start = picture:match "^P5%s(%d+) (%d+)%s255%s()"
    local function drawn(x, y) return picture:byte(start + y * width + x) > 0 end
    local level, solid = sproing.tiled(export "gallery"), 0
    for y = 3, height - 4 do
      -- Plain objects, at the bottom, are drawn with an outline and a mark on the first corner.
      local margin = y < 220 and 1 or 3
      for x = 3, width - 4 do
        local inside, agreed = level:shape_at(x + 0.5, y + 0.5) ~= nil, false
        solid = solid + (inside and 1 or 0)
        for dy = -margin, margin do
          for dx = -margin, margin do
            agreed = agreed or drawn(x + dx, y + dy) == inside
          end
        end
        if not agreed then error(("differs at %d, %d"):format(x, y)) end
      end
    end
    assert(solid > 15000)
  end)

  for _, format in ipairs { "base64", "infinite" } do
    it("gives the same terrain and cells when saved as " .. format, function()
      local expected, cells = sproing.tiled(export "level")
      local level, sources = sproing.tiled(export("level_" .. format))
      assert.same(expected:save(), level:save())
      for id, cell in ipairs(cells) do
        assert.same({ cell.column, cell.row }, { sources[id].column, sources[id].row })
      end
    end)
  end

  it("names the setting to change for what cannot be read", function()
    for _, format in ipairs { "zlib", "gzip", "zstd", "infinite_zlib" } do
      refuses(
        "set Tile Layer Format to CSV",
        function() sproing.tiled(export("level_" .. format)) end
      )
    end
    local external = export "level_external"
    refuses(
      "'small.tsx' is not embedded; in Tiled's Preferences, turn on Embed tilesets",
      function() sproing.tiled(external) end
    )
    assert.same({ "bumper" }, columns_in(external, { layers = { "things" } }))
  end)

  it("is left unchanged", function()
    for _, name in ipairs { "gallery", "level_infinite", "level_base64" } do
      local map = export(name)
      sproing.tiled(map)
      assert.same(export(name), map)
    end
  end)

  it("has chunks in any order, also before its first cell", function()
    local chunks = {
      { x = 0, y = 0, width = 2, height = 1, data = { 0, 1 } },
      { x = -2, y = -1, width = 2, height = 1, data = { 1, 0 } },
    }
    local map = map_of { row_of({}, { chunks = chunks }) }
    gives(map, function(level)
      level:box(-32, -16, 16, 16)
      level:box(16, 0, 16, 16)
    end)
    assert.same({ -1, 2 }, columns_in(map))
  end)

  it("gives each shape's cell or object as its source", function()
    local map = export "level"
    local level, sources = sproing.tiled(map)
    local ball = sproing.route { terrain = level, radius = 2, x = 243, y = 20 }
    local id = ball:surface(1)
    assert.same({ layer = map.layers[1], column = 16, row = 3 }, sources[id])
    assert.equal(map.layers[1], sources[id].layer)
    assert.equal(sources[id], sources[id + 1])
    level:remove(id):remove(id + 1)
    assert.equal(8, sources[ball:launch(243, 20, 0, 0):surface(1)].row)
    assert.equal(map.layers[2].objects[1], sources[level:shape_at(170, 50)])
  end)
end)

describe("a slope of tiles", function()
  -- Without friction, a slide down a plane has the acceleration g sin(a).
  for name, slope in pairs {
    ["one in one"] = { x = 20, y = 84, dx = 1, dy = 1, length = 70 },
    ["one in three"] = { x = 295, y = 99, dx = -3, dy = 1, length = 130 },
  } do
    for _, radius in ipairs { 0, 3 } do
      it(("is smooth at %s, for a radius of %d"):format(name, radius), function()
        local size = math.sqrt(slope.dx ^ 2 + slope.dy ^ 2)
        local tx, ty = slope.dx / size, slope.dy / size
        local x, y = slope.x + radius * ty * (tx > 0 and 1 or -1), slope.y - radius * math.abs(tx)
        local ball = sproing.route {
          terrain = sproing.tiled(export "level"),
          radius = radius,
          x = x,
          y = y - 1e-9,
          friction = 0,
          slide_friction = 0,
        }
        ball:step(math.sqrt(2 * slope.length / (980 * ty)))
        near({ x + tx * slope.length, y + ty * slope.length }, { ball:position() }, 1e-3)
      end)
    end
  end
end)

describe("a level of tiles", function()
  local function in_one_piece()
    local level = sproing.terrain()
    level:line({ 16, 16, 16, 80, 80, 144, 160, 144, 304, 96, 304, 16 }, { closed = true })
    level:box(96, 80, 32, 4, { one_way = true })
    level:polygon { 240, 32, 246, 32, 246, 42, 252, 42, 252, 48, 240, 48 }
    level:circle(170, 50, 10, { min_rebound = 300 })
    return level
  end

  it("gives the bounces of the same level drawn in one piece", function()
    local tiled, whole, random = sproing.tiled(export "level"), in_one_piece(), support.random(14)
    for i = 1, 300 do
      local throw = { x = random(24, 140), y = random(24, 70), radius = i % 3 * 2 }
      throw.vx, throw.vy = random(-600, 600), random(-600, 600)
      local ours = sproing.route(merge(throw, { terrain = tiled }))
      local expected = sproing.route(merge(throw, { terrain = whole }))
      ours:step(0.7)
      expected:step(0.7)
      near({ expected:position() }, { ours:position() }, 1e-6)
    end
  end)

  it("has a ledge that a ball jumps through at a seam, and lands on", function()
    local throw =
      { terrain = sproing.tiled(export "level"), radius = 3, x = 112, y = 120, vy = -350 }
    near({ 112, 77 }, { sproing.route(throw):destination() }, 1e-6)
  end)

  it("has no corners at the seams of its slopes", function()
    local level = sproing.tiled(export "level")
    local function hits_squarely(x, y, nx, ny)
      for _, radius in ipairs { 0, 2 } do
        for _, slant in ipairs { -1, 0, 1 } do
          local dx, dy = nx - slant * ny, ny + slant * nx
          local throw = { terrain = level, radius = radius, gravity = 0, vx = -dx, vy = -dy }
          throw.x, throw.y = x + nx * radius + 3 * dx, y + ny * radius + 3 * dy
          near({ nx, ny }, { select(2, sproing.route(throw):surface(1)) }, 1e-6)
        end
      end
    end
    for i = 1, 3 do
      hits_squarely(16 + 16 * i, 80 + 16 * i, math.sqrt(0.5), -math.sqrt(0.5))
    end
    for i = 1, 8 do
      hits_squarely(160 + 16 * i, 144 - 16 * i / 3, -math.sqrt(0.1), -math.sqrt(0.9))
    end
  end)
end)

describe("the objects of a map", function()
  it("become the terrain's own shapes, placed and turned", function()
    local corners = points(0, 0, 10, 0, 10, 10)
    local objects = {
      { x = 1, y = 2, rotation = 180 },
      { shape = "ellipse", x = 100, rotation = 90 },
      { shape = "polygon", polygon = corners, y = 50, rotation = -90 },
      { shape = "polyline", polyline = corners, x = 7 },
      { shape = "point" },
      { shape = "text" },
    }
    gives(map_of { layer_of(objects, { offsetx = 10, offsety = 20 }) }, function(level)
      level:box(11, 22, 16, 16, { angle = math.pi })
      level:circle(102, 28, 8, { angle = math.pi / 2 })
      level:polygon({ 0, 0, 10, 0, 10, 10 }, { x = 10, y = 70, angle = -math.pi / 2 })
      level:line({ 0, 0, 10, 0, 10, 10 }, { x = 17, y = 20 })
    end)
  end)

  it("may be flat, inside out or of no size", function()
    local objects = {
      { height = 0 },
      { shape = "ellipse", width = 0 },
      { width = -4, height = -6 },
      { width = 0, height = 0 },
      { shape = "polygon", polygon = points(0, 0, 5, 5, 5, 5) },
      { shape = "polyline", polyline = points(1, 1) },
    }
    gives(map_of { layer_of(objects) }, function(level)
      level:line { 0, 0, 16, 0 }
      level:line { 0, 0, 0, 16 }
      level:box(-4, -6, 4, 6)
      level:line { 0, 0, 5, 5 }
    end)
  end)

  it("follow an ellipse or a capsule within 0.05 pixels", function()
    local ellipse =
      sproing.tiled(map_of { layer_of { { shape = "ellipse", width = 600, height = 80 } } })
    local capsule =
      sproing.tiled(map_of { layer_of { { shape = "capsule", width = 600, height = 80 } } })
    local function passes(level, x, y, nx, ny)
      local step = 0.05 / math.sqrt(nx * nx + ny * ny)
      assert(level:shape_at(x - nx * step, y - ny * step))
      assert.is_nil((level:shape_at(x + nx * step, y + ny * step)))
    end
    for angle = 0.001, 2 * math.pi, 0.01 do
      local cos, sin = math.cos(angle), math.sin(angle)
      passes(ellipse, 300 + 300 * cos, 40 + 40 * sin, cos / 300, sin / 40)
      passes(capsule, (cos > 0 and 560 or 40) + 40 * cos, 40 + 40 * sin, cos, sin)
    end
  end)

  it("are anchored as their tileset says", function()
    local TOP_LEFT = {
      topleft = { 0, 0 },
      top = { -20, 0 },
      topright = { -40, 0 },
      left = { 0, -10 },
      center = { -20, -10 },
      right = { -40, -10 },
      bottomleft = { 0, -20 },
      bottom = { -20, -20 },
      bottomright = { -40, -20 },
    }
    for name, corner in pairs(TOP_LEFT) do
      local layers = { layer_of { { gid = 1, width = 40, height = 20 } } }
      gives(
        map_of(layers, { objectalignment = name }),
        function(level) level:box(corner[1], corner[2], 40, 20) end
      )
    end
  end)
end)

describe("the tiles of a map", function()
  local large = { tilewidth = 32, tileheight = 64 }

  it("fill their cell if they have no shapes, whatever their size and flags", function()
    local marked = { { id = 0, objectGroup = layer_of { { shape = "point" } } } }
    gives(
      map_of({ row_of { 1 + FLIP_X + TRANSPOSE + HEXAGONAL } }, merge(large, { tiles = marked })),
      function(level) level:box(0, 0, 16, 16) end
    )
  end)

  it("are drawn at the size of the grid if their tileset says so", function()
    local fitted = merge(large, { tilerendersize = "grid" })
    gives(
      map_of({ row_of { 6 } }, fitted),
      function(level) level:box(0, 0, 8, 1, { one_way = true }) end
    )
    fitted.fillmode = "preserve-aspect-fit"
    gives(
      map_of({ row_of { 6 } }, fitted),
      function(level) level:box(4, 0, 4, 1, { one_way = true }) end
    )
  end)

  it("may come from old versions of Tiled", function()
    local strings = { collidable = "true", friction = "0.25", sensor = "False" }
    local group = { type = "imagelayer", name = "group", layers = { row_of({ 1 }, { x = 2 }) } }
    local objects = { { gid = 1, width = 0, height = 0 }, { polyline = points(0, 0, 3, 4) } }
    local map = map_of(
      { group, layer_of(objects, { properties = strings }) },
      { filename = "a.tsx" }
    )
    map.tilesets[1].tilecount, map.tilesets[1].objectalignment = nil, nil
    gives(map, function(level)
      level:box(32, 0, 16, 16)
      level:box(0, -16, 16, 16, { friction = 0.25 })
      level:line({ 0, 0, 3, 4 }, { friction = 0.25 })
    end)
  end)
end)

describe("the properties in a map", function()
  local function shapes_with(properties)
    return layer_of({ { properties = properties }, { x = 8 } }, { properties = {} })
  end
  local tiles = {
    { id = 1, properties = SOLID },
    { id = 2, properties = { collidable = false } },
    { id = 3, objectGroup = shapes_with(SOLID) },
  }

  it("choose layers, tiles, collision shapes and objects", function()
    local function chosen(properties, options)
      local objects = { { name = "plain" }, { name = "solid", properties = SOLID } }
      local inner = { row_of({ 1, 2, 3, 4 }, { properties = {}, visible = false }) }
      local group = { type = "group", name = "group", layers = inner, properties = properties }
      local layers = { group, layer_of(objects, { properties = {} }) }
      return columns_in(map_of(layers, { tiles = tiles }), options)
    end
    assert.same({ 2, 4, "solid" }, chosen {})
    assert.same({ 1, 2, 4, 4, "solid" }, chosen(SOLID))
    assert.same({ 1, 2, 4, 4 }, chosen({ collidable = false }, { layers = { "group" } }))
    assert.same({ 1, 2, 4, 4 }, chosen({}, { layers = { "row", "row" } }))
    assert.same({ "plain", "solid" }, chosen(SOLID, { layers = { "things" } }))
  end)

  it("are options of the shapes, and the innermost wins", function()
    local outer = { collidable = true, friction = 0.1, restitution = 0.1, one_way = true }
    local tile = {
      id = 0,
      properties = { friction = 0.2, restitution = 0.2, angle = 45 },
      objectGroup = shapes_with { restitution = 0.3, one_way = false },
    }
    local object = { gid = 1, y = 16, properties = { slide_friction = 2, closed = true, x = 5 } }
    local tileset = { tiles = { tile }, properties = { min_rebound = 9, slide_friction = 1 } }
    gives(map_of({ layer_of({ object }, { properties = outer }) }, tileset), function(level)
      local shared = { friction = 0.2, min_rebound = 9, slide_friction = 2 }
      level:box(0, 0, 16, 16, merge(shared, { restitution = 0.3 }))
      level:box(8, 0, 16, 16, merge(shared, { restitution = 0.2, one_way = true }))
    end)
  end)
end)

describe("a map that cannot be loaded", function()
  local function with(changes) return merge(export "level", changes) end
  local function row(...) return map_of { row_of(...) } end
  local function object(entries) return map_of { layer_of { entries } } end
  local function base64(data) return row({ 1 }, { encoding = "base64", data = data }) end
  local unsized = { { id = 0, image = "lost.png", objectGroup = layer_of { {} } } }
  local cases = {
    { "'map' must be the table that a Lua export from Tiled returns, got 'a.lua'", "a.lua" },
    {
      "must be orthogonal, but its orientation is 'isometric'",
      with { orientation = "isometric" },
    },
    { "rewritten by STI", with { tileInstances = {} } },
    { "'tilewidth' must be above 0, got 0", with { tilewidth = 0 } },
    { "'layers' must be a list of tables, got 3", with { layers = { 3 } } },
    { "nothing is chosen: give a layer", row({ 1 }, { properties = {} }) },
    { "nothing is chosen: the layers named", row { 0 }, { layers = { "row" } } },
    { "'options' must be a table", with {}, "walls" },
    { "unknown option 'layer'", with {}, { layer = { "walls" } } },
    { "'layers' must be a list of names, got 'walls'", with {}, { layers = "walls" } },
    { "'layers' must be a list of names, got 1 in it", with {}, { layers = { 1 } } },
    { "named 'Walls' (the map has 'walls', 'things')", with {}, { layers = { "Walls" } } },
    { "layer 'row': an image has no shape", row({}, { type = "imagelayer" }) },
    { "unknown type of layer 'voxels'", row({}, { type = "voxels" }) },
    { "layer 'row': its data has 1 cells, not 2", row({ 1 }, { width = 2 }) },
    { "'width' must be a whole number, got 1.5", row({ 1 }, { width = 1.5 }) },
    { "its data is not base64", base64 "AQ?AAA==" },
    { "its data has 0.75 cells", base64 "AQAA" },
    { "layer 'row', column 2, row 1: no tileset has the tile 8", row { 1, 8 } },
    { "a tile must be a gid, got -1", row { -1 } },
    { "its tile has no size", map_of({ row_of { 1 } }, { tiles = unsized }) },
    { "must be orthogonal", map_of({ row_of { 2 } }, { grid = { orientation = "isometric" } }) },
    { "Detach templates", object { gid = 0 } },
    { "layer 'things', object 1: unknown shape 'star'", object { shape = "star" } },
    { "'polygon' must be a list of points", object { shape = "polygon" } },
    { "'x' must be a number, got nan", object { x = 0 / 0 } },
    {
      "object 1: 'friction' must be a number from 0 to 1",
      object { properties = { friction = 4 } },
    },
    {
      "'collidable' must be true or false, got 'no'",
      object { properties = { collidable = "no" } },
    },
  }
  for _, case in ipairs(cases) do
    it("says, at the caller's line: " .. case[1], function()
      local function load() sproing.tiled(case[2], case[3]) end
      refuses(case[1], load)
      assert.matches("^[^:]*tiled_spec%.lua:%d+: sproing%.tiled: [^/]*$", (select(2, pcall(load))))
    end)
  end
end)
