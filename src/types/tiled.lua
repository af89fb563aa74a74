---@meta _

---@class sproing
local sproing

---@class sproing.TiledOptions
---@field layers? string[] The layers or groups to load, in place of what is `collidable`.

---Where a tile is. The first cell of a map is column 1, row 1.
---@class sproing.TiledCell
---@field layer table The layer's table in the map.
---@field column integer
---@field row integer

---The terrain of a map that Tiled exported to Lua.
---@param map table
---@param options? sproing.TiledOptions
---@return sproing.Terrain terrain
---@return (sproing.TiledCell|table)[] sources For each id, the tile's cell or the map's object.
function sproing.tiled(map, options) end
