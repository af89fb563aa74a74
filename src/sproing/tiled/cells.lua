-- Decodes the cells of a tile layer.
local fields = require((...):gsub("[^./]+$", "") .. "fields")
local refuse = fields.refuse

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---@param digits string up to four of base64
---@return string
local function decode_group(digits)
  local bits = 0
  for i = 1, 4 do
    bits = bits * 64 + DIGITS:find(digits:sub(i, i), 1, true) - 1
  end
  local bytes = string.char(math.floor(bits / 65536), math.floor(bits / 256) % 256, bits % 256)
  return bytes:sub(1, #digits - 1)
end

---@param text string
---@param compression string
---@return string
local function bytes_of(text, compression)
  if text:find "[^A-Za-z0-9+/=%s]" then refuse "its data is not base64" end
  local love = package.loaded.love -- a game may forbid reading a global that is not set
  local data = love and love.data
  local bytes = data and data.decode("string", "base64", text)
    or text:gsub("[=%s]", ""):gsub("..?.?.?", decode_group)
  if compression == "" then return bytes end
  if not data or compression ~= "zlib" and compression ~= "gzip" then
    refuse(
      "%s data cannot be decompressed %s; in Tiled's Map Properties, set Tile Layer Format to %s",
      tostring(compression),
      data and "by LÖVE" or "here",
      data and "Base64 (zlib compressed) or CSV" or "CSV or Base64 (uncompressed)"
    )
  end
  local ok, inflated = pcall(data.decompress, "string", compression, bytes)
  if not ok then refuse("its %s data is damaged", compression) end
  return inflated
end

---@param layer table
---@param data any
---@param count integer
---@return fun(index: integer): any gid_at
local function reader_of(layer, data, count)
  local found, gid_at
  if type(data) == "table" then
    found, gid_at = #data, function(index) return data[index] end
  elseif type(data) == "string" and layer.encoding == "base64" then
    local bytes = bytes_of(data, layer.compression or "")
    found = #bytes / 4
    function gid_at(index)
      local a, b, c, d = bytes:byte(4 * index - 3, 4 * index)
      return a + 256 * (b + 256 * (c + 256 * d))
    end
  else
    refuse("'data' must be a list or base64, got %s", type(data))
  end
  if found ~= count then refuse("its data has %.14g cells, not %.14g", found, count) end
  return gid_at
end

---The chunks that lie side by side, from the top down. A finite layer is one chunk.
---@param layer table
---@return { y: integer, height: integer, [integer]: table }[]
local function bands_of(layer)
  local chunks, bands = {}, {}
  for i, chunk in ipairs(layer.chunks and fields.list(layer, "chunks") or { layer }) do
    chunks[i] = {
      x = layer.chunks and fields.whole(chunk, "x") or 0,
      y = layer.chunks and fields.whole(chunk, "y") or 0,
      width = fields.whole(chunk, "width"),
      height = fields.whole(chunk, "height"),
      data = chunk.data,
    }
  end
  table.sort(chunks, function(a, b) return a.y < b.y or a.y == b.y and a.x < b.x end)
  for _, chunk in ipairs(chunks) do
    local band = bands[#bands]
    if not (band and band.y == chunk.y and band.height == chunk.height) then
      band = { y = chunk.y, height = chunk.height }
      bands[#bands + 1] = band
    end
    band[#band + 1] = chunk
  end
  return bands
end

---Visits the cells that have a tile row by row, so that ids do not depend on the size of chunks.
---@param layer table
---@param visit fun(gid: any, column: integer, row: integer)
return function(layer, visit)
  for _, band in ipairs(bands_of(layer)) do
    local readers = {}
    for i, chunk in ipairs(band) do
      readers[i] = reader_of(layer, chunk.data, chunk.width * chunk.height)
    end
    for row = 1, band.height do
      for i, chunk in ipairs(band) do
        local gid_at, before = readers[i], (row - 1) * chunk.width
        for column = 1, chunk.width do
          local gid = gid_at(before + column)
          if gid ~= 0 then visit(gid, chunk.x + column, band.y + row) end
        end
      end
    end
  end
end
