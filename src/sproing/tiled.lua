-- sproing.tiled: chooses what is solid in a map that Tiled exported to Lua, and makes its terrain.
local name = ...
local Tiles = require(name .. ".tiles")
local core = require((name:gsub("tiled$", "core")))
local each_cell = require(name .. ".cells")
local fields = require(name .. ".fields")
local properties = require(name .. ".properties")
local shapes = require(name .. ".shapes")
local number, refuse, shown = fields.number, fields.refuse, fields.shown

---@class sproing.TiledLoader
---@field terrain sproing.Terrain
---@field sources table[]
---@field tiles sproing.TiledTiles
---@field named? table<string, boolean> the layers that were asked for
---@field layer? table where it is in the map, for errors
---@field object? table
---@field column? integer
---@field row? integer
local Loader = {}
Loader.__index = Loader

---@param list sproing.TiledShape[]
---@param source table
function Loader:add(list, source, x, y, degrees)
  for i = 1, #list do
    self.sources[shapes.add(self.terrain, list[i], x, y, degrees)] = source
  end
end

function Loader:load_tiles(layer, inherited, x, y)
  local tiles, by_gid = self.tiles, {}
  local width, height = tiles.width, tiles.height
  x, y = x + number(layer, "x", 0) * width, y + number(layer, "y", 0) * height
  each_cell(layer, function(gid, column, row)
    self.column, self.row = column, row
    local list = by_gid[gid] or tiles:in_cell(gid, inherited)
    by_gid[gid] = list
    if list[1] then
      local source = { layer = layer, column = column, row = row }
      self:add(list, source, x + (column - 1) * width, y + (row - 1) * height, 0)
    end
    self.column = nil
  end)
end

function Loader:load_objects(layer, inherited, x, y)
  for _, object in ipairs(fields.list(layer, "objects")) do
    self.object = object
    local merged, list = properties.within(inherited, object), {}
    if object.gid then
      list = self.tiles:in_object(object, inherited)
    elseif merged.collidable then
      list[1] = properties.apply(merged, shapes.of(object))
    end
    local degrees = number(object, "rotation", 0)
    self:add(list, object, x + number(object, "x"), y + number(object, "y"), degrees)
  end
  self.object = nil
end

---@param layer table
---@param outer table the properties of its groups
---@param wanted boolean whether those groups are to be looked into
function Loader:load_layer(layer, outer, wanted, x, y)
  self.layer = layer
  local inherited = properties.within(outer, layer)
  local named = self.named and self.named[layer.name]
  if named then
    inherited.collidable, wanted = true, true
  end
  x, y = x + number(layer, "offsetx", 0), y + number(layer, "offsety", 0)
  -- Not by its type, as Tiled 1.0.0 calls a group an image layer.
  if layer.layers then
    for _, inner in ipairs(fields.list(layer, "layers")) do
      self:load_layer(inner, inherited, wanted, x, y)
    end
  elseif not wanted then
    return
  elseif layer.type == "tilelayer" then
    self:load_tiles(layer, inherited, x, y)
  elseif layer.type == "objectgroup" then
    self:load_objects(layer, inherited, x, y)
  elseif layer.type ~= "imagelayer" then
    refuse("unknown type of layer %s", shown(layer.type))
  elseif named or inherited.collidable and not outer.collidable then
    refuse "an image has no shape; draw its outline in an object layer"
  end
end

---The names of all the layers in a group, as a list for messages and as a set.
---@param group table
---@return string[], table<any, boolean>
local function layer_names(group, listed, known)
  for _, layer in ipairs(fields.list(group, "layers")) do
    listed[#listed + 1], known[layer.name or false] = shown(layer.name), true
    layer_names(layer, listed, known)
  end
  return listed, known
end

---@param map table
---@param options any
---@return table<string, boolean>? named
local function read_options(map, options)
  if options == nil then return nil end
  if type(options) ~= "table" then refuse("'options' must be a table, got %s", shown(options)) end
  for key in core.next, options do
    if key ~= "layers" then refuse("unknown option %s (it takes layers)", shown(key)) end
  end
  local layers, named = options.layers, {}
  if layers == nil then return nil end
  if type(layers) ~= "table" then
    refuse("'layers' must be a list of names, got %s", shown(layers))
  end
  local listed, known = layer_names(map, {}, {})
  for _, layer in core.next, layers do
    if type(layer) ~= "string" then
      refuse("'layers' must be a list of names, got %s in it", shown(layer))
    elseif not known[layer] then
      refuse("no layer is named %s (the map has %s)", shown(layer), table.concat(listed, ", "))
    end
    named[layer] = true
  end
  return named
end

---@param map any
local function check_map(map)
  if type(map) ~= "table" or type(map.layers) ~= "table" then
    refuse("'map' must be the table that a Lua export from Tiled returns, got %s", shown(map))
  end
  -- STI rewrites cells and moves points in place, so its maps would be misread.
  if map.tileInstances then
    refuse "'map' has been rewritten by STI; load its file again, as love.filesystem.load(path)()"
  end
  if map.orientation ~= "orthogonal" then
    refuse("the map must be orthogonal, but its orientation is %s", shown(map.orientation))
  end
end

function Loader:load(map, options)
  check_map(map)
  self.named, self.tiles = read_options(map, options), Tiles.new(map)
  for _, layer in ipairs(fields.list(map, "layers")) do
    self:load_layer(layer, {}, not self.named, 0, 0)
  end
  self.layer = nil
  if self.sources[1] then return end
  if self.named then refuse "nothing is chosen: the layers named have no shapes" end
  refuse(
    "nothing is chosen: give a layer, object or tile the property collidable = true, or name "
      .. "some 'layers' (the map has %s)",
    table.concat((layer_names(map, {}, {})), ", ")
  )
end

---@return string
function Loader:where()
  if not self.layer then return "" end
  local where, object = "layer " .. shown(self.layer.name), self.object
  if object then return ("%s, object %s: "):format(where, shown(object.id or object.name)) end
  if self.column then return ("%s, column %d, row %d: "):format(where, self.column, self.row) end
  return where .. ": "
end

---@param map table
---@param options? sproing.TiledOptions
---@return sproing.Terrain, table[]
return function(map, options)
  local loader = setmetatable({ terrain = core.exports.terrain(), sources = {} }, Loader)
  local ok, message = pcall(loader.load, loader, map, options)
  if ok then return loader.terrain, loader.sources end
  -- The terrain's own errors begin with a line of this module, and the name of a method.
  local cause = tostring(message):gsub("^.-terrain:%a+: ", "")
  error("sproing.tiled: " .. loader:where() .. cause, 2)
end
