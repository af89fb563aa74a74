-- A small picture of coloured dots, as a PNG file or as text for a terminal. For Lua 5.3 and later.

---@class Picture
---@field width integer
---@field height integer
---@field dots table<integer, integer> colours, by y * width + x
local Picture = {}
Picture.__index = Picture

-- The background, then grey, red, yellow, green and blue.
local PALETTE = "\18\20\36\64\71\107\255\107\107\255\204\77\77\217\179\115\166\255"
local TERMINAL_COLORS = { 90, 91, 93, 92, 94 }

---@return Picture
function Picture.new(width, height)
  return setmetatable({ width = width, height = height, dots = {} }, Picture)
end

function Picture:disc(x, y, radius, color)
  for row = math.max(0, math.ceil(y - radius)), math.min(self.height - 1, math.floor(y + radius)) do
    local half = math.sqrt(math.max(0, radius ^ 2 - (row - y) ^ 2))
    for column = math.max(0, math.ceil(x - half)), math.min(self.width - 1, math.floor(x + half)) do
      self.dots[row * self.width + column] = color
    end
  end
end

function Picture:line(x0, y0, x1, y1, radius, color)
  local steps = math.ceil(math.max(math.abs(x1 - x0), math.abs(y1 - y0), 1))
  for i = 0, steps do
    self:disc(x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps, radius, color)
  end
end

local BRAILLE_BITS = { 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 }

---In Braille characters, which have two by four dots.
---@param every integer how many of the picture's dots one of those stands for
---@return string
function Picture:text(every)
  local text = {}
  for top = 0, self.height - 4 * every, 4 * every do
    for left = 0, self.width - 2 * every, 2 * every do
      local bits, color = 0, 1
      for i, bit in ipairs(BRAILLE_BITS) do
        local x, y = left + (i - 1) % 2 * every, top + math.floor((i - 1) / 2) * every
        local dot = self.dots[y * self.width + x]
        bits, color = dot and bits + bit or bits, math.max(color, dot or 1)
      end
      text[#text + 1] = bits == 0 and " "
        or ("\27[%dm%s\27[0m"):format(TERMINAL_COLORS[color], utf8.char(0x2800 + bits))
    end
    text[#text + 1] = "\n"
  end
  return table.concat(text)
end

-- The formatter cannot read Lua 5.3's operators.
local xor = assert(load "local a, b = ...; return a ~ b")

local function chunk(body)
  local crc = 0xffffffff
  for i = 1, #body do
    crc = xor(crc, body:byte(i))
    for _ = 1, 8 do
      crc = xor(math.floor(crc / 2), crc % 2 * 0xedb88320)
    end
  end
  return (">I4"):pack(#body - 4) .. body .. (">I4"):pack(0xffffffff - crc)
end

---Each row is one uncompressed deflate block.
function Picture:save(path)
  local blocks, low, high = {}, 1, 0
  for y = 0, self.height - 1 do
    local row = { 0 }
    for x = 0, self.width - 1 do
      row[x + 2] = self.dots[y * self.width + x] or 0
    end
    for _, byte in ipairs(row) do
      low = (low + byte) % 65521
      high = (high + low) % 65521
    end
    blocks[y + 1] = ("<BI2I2"):pack(y == self.height - 1 and 1 or 0, #row, 0xffff - #row)
      .. string.char(table.unpack(row))
  end
  local file = assert(io.open(path, "wb"))
  file:write(
    "\137PNG\r\n\26\n",
    chunk("IHDR" .. (">I4I4BBBBB"):pack(self.width, self.height, 8, 3, 0, 0, 0))
  )
  file:write(
    chunk("PLTE" .. PALETTE),
    chunk("IDAT\x78\1" .. table.concat(blocks) .. (">I2I2"):pack(high, low)),
    chunk "IEND"
  )
  file:close()
end

return Picture
