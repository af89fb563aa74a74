-- Finds the tile of a gid, and lays its shapes where Tiled draws it.
local folder = (...):gsub("[^./]+$", "")
local fields = require(folder .. "fields")
local properties = require(folder .. "properties")
local shapes = require(folder .. "shapes")
local number, refuse = fields.number, fields.refuse

-- For the same bits everywhere, as in shapes.lua.
local jit = package.loaded.jit
if jit then jit.off(true, true) end

---@class sproing.TiledTiles
---@field tilesets { tileset: table, first: integer, by_id: table<integer, table> }[]
---@field width number of a cell
---@field height number
local Tiles = {}
Tiles.__index = Tiles

---@class sproing.TiledTile
---@field tileset table
---@field entry table what the tileset says of it
---@field missing? number its gid, if no tileset has it
---@field flip_x boolean
---@field flip_y boolean
---@field transposed boolean

---@param map table
---@return sproing.TiledTiles
function Tiles.new(map)
  local tilesets = {}
  for i, tileset in ipairs(fields.list(map, "tilesets")) do
    local by_id = {}
    for _, entry in ipairs(fields.list(tileset, "tiles")) do
      by_id[fields.whole(entry, "id")] = entry
    end
    tilesets[i] = { tileset = tileset, first = fields.whole(tileset, "firstgid"), by_id = by_id }
  end
  table.sort(tilesets, function(a, b) return a.first > b.first end)
  local width, height = fields.size(map, "tilewidth"), fields.size(map, "tileheight")
  return setmetatable({ tilesets = tilesets, width = width, height = height }, Tiles)
end

---@param gid any
---@return sproing.TiledTile
function Tiles:find(gid)
  if not (type(gid) == "number" and gid % 1 == 0 and gid >= 0 and gid < 2 ^ 32) then
    refuse("a tile must be a gid, got %s", fields.shown(gid))
  end
  local tile = {
    tileset = {},
    entry = {},
    flip_x = gid >= 2 ^ 31,
    flip_y = gid % 2 ^ 31 >= 2 ^ 30,
    transposed = gid % 2 ^ 30 >= 2 ^ 29,
    missing = gid % 2 ^ 28, -- the fourth flag is for hexagons
  }
  for _, candidate in ipairs(self.tilesets) do
    local tileset, id = candidate.tileset, tile.missing - candidate.first
    if id >= 0 then
      if not tileset.tilewidth then
        refuse(
          "the tileset %s is not embedded; in Tiled's Preferences, turn on Embed tilesets under "
            .. "Export Options, or export with --embed-tilesets",
          fields.shown(tileset.filename or tileset.name)
        )
      end
      tile.tileset, tile.entry = tileset, candidate.by_id[id] or tile.entry
      if candidate.by_id[id] or id < number(tileset, "tilecount", 2 ^ 28) then
        tile.missing = nil
      end
      break
    end
  end
  return tile
end

---@param tile sproing.TiledTile
---@return number width of its image
---@return number height
local function image_size(tile)
  local entry, tileset = tile.entry, tile.tileset
  if not entry.image then
    return number(tileset, "tilewidth", 0), number(tileset, "tileheight", 0)
  end
  return number(entry, "width", 0), number(entry, "height", 0)
end

---From a tile's image into a rectangle, as Tiled's CellRenderer draws it.
---@param tile sproing.TiledTile
---@return sproing.TiledTransform
local function drawn_in(tile, left, top, width, height)
  local image_width, image_height = image_size(tile)
  if image_width <= 0 or image_height <= 0 then
    refuse "its tile has no size; export the map again where Tiled can find the tile's image"
  end
  local scale_x, scale_y = width / image_width, height / image_height
  if tile.tileset.fillmode == "preserve-aspect-fit" then
    scale_x = math.min(scale_x, scale_y)
    scale_y = scale_x
  end
  local offset = fields.table(tile.tileset, "tileoffset")
  -- A transposed tile keeps its bottom left corner.
  local shift = tile.transposed and (height - width) / 2 or 0
  local centre_x = left + width / 2 + number(offset, "x", 0) * scale_x + shift
  local centre_y = top + height / 2 + number(offset, "y", 0) * scale_y + shift
  return function(x, y)
    x, y = (x - image_width / 2) * scale_x, (y - image_height / 2) * scale_y
    if tile.transposed then
      x, y = y, x
    end
    return centre_x + (tile.flip_x and -x or x), centre_y + (tile.flip_y and -y or y)
  end
end

---Those shapes of a tile that are chosen.
---@param tile sproing.TiledTile
---@param outer table the properties of its layer
---@param instance table its object, whose properties come last
---@param bounds number[] the left, top, width and height that it is drawn in
---@param whole fun(transform: sproing.TiledTransform): sproing.TiledShape? if it has no shapes
---@return sproing.TiledShape[]
local function chosen_shapes(tile, outer, instance, bounds, whole)
  local group = fields.table(tile.entry, "objectGroup")
  local inherited = properties.within(outer, tile.tileset, tile.entry, group)
  local chosen, has_shapes, drawn = {}, false, nil
  -- Set up when it is first needed, as nothing about a tile that is not chosen is an error.
  local function transform(x, y)
    drawn = drawn or drawn_in(tile, bounds[1], bounds[2], bounds[3], bounds[4])
    return drawn(x, y)
  end
  for _, object in ipairs(fields.list(group, "objects")) do
    local merged = properties.within(inherited, object, instance)
    has_shapes = has_shapes or shapes.of(object) ~= nil
    if merged.collidable then
      if fields.table(tile.tileset, "grid").orientation == "isometric" then
        refuse("the tileset %s must be orthogonal", fields.shown(tile.tileset.name))
      end
      chosen[#chosen + 1] = properties.apply(merged, shapes.in_tile(object, transform))
    end
  end
  local merged = properties.within(inherited, instance)
  if has_shapes or not merged.collidable then return chosen end
  if tile.missing then
    refuse(
      "no tileset has the tile %d; export the map again where Tiled can find its tilesets and "
        .. "their images, with Detach templates on",
      tile.missing
    )
  end
  return { properties.apply(merged, whole(transform)) }
end

---The shapes of a tile in a layer, from the top left corner of its cell.
---@param gid any
---@param outer table
---@return sproing.TiledShape[]
function Tiles:in_cell(gid, outer)
  local tile = self:find(gid)
  local width, height = image_size(tile)
  if tile.tileset.tilerendersize == "grid" then
    width, height = self.width, self.height
  end
  local function cell()
    return { kind = "box", x = 0, y = 0, width = self.width, height = self.height }
  end
  return chosen_shapes(tile, outer, {}, { 0, self.height - height, width, height }, cell)
end

-- Which point of a tile object its position gives, in shares of its size.
local ANCHORS = {
  unspecified = { 0, 1 },
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---The shapes of a tile object, before its position and rotation.
---@param object table
---@param outer table
---@return sproing.TiledShape[]
function Tiles:in_object(object, outer)
  local tile = self:find(object.gid)
  local alignment = tile.tileset.objectalignment or "unspecified"
  local anchor = ANCHORS[alignment] or refuse("unknown alignment %s", fields.shown(alignment))
  local image_width, image_height = image_size(tile)
  local width, height = number(object, "width", 0), number(object, "height", 0)
  -- Old versions of Tiled give it no size.
  width, height = width == 0 and image_width or width, height == 0 and image_height or height
  local function image(transform)
    return shapes.in_bounds("rectangle", image_width, image_height, transform)
  end
  local bounds = { -anchor[1] * width, -anchor[2] * height, width, height }
  return chosen_shapes(tile, outer, object, bounds, image)
end

return Tiles
