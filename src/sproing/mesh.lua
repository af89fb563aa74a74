-- sproing.mesh: draws every record of a batch in one call, in LÖVE.

-- A game may forbid reading a global that is not set.
local love = package.loaded.love
local Look = require((...):match "(.*)%." .. ".look")

---@class sproing.MeshState: sproing.Mesh
---@field batch sproing.Batch
---@field shape any
---@field shader any
---@field data? any
---@field records? any
---@field capacity integer
---@field look? sproing.CheckedLook
local Mesh = { __name = "sproing.mesh" }
Mesh.__index = Mesh

local RECORD_SIZE = 16

-- `Record` is the batch's record, padded with zeros. LÖVE's own transform applies on top.
local SHADER = [[
#ifdef VERTEX
attribute vec4 Record;
vec4 position(mat4 transform, vec4 vertex) {
  %s
  float angle = %s, c = cos(angle), s = sin(angle);
  return transform * vec4(%s + mat2(c, s, -s, c) * vertex.xy, 0.0, 1.0);
}
#endif
]]

-- For each kind and width: the rotation, and the place. Height goes up the screen.
local LAYOUTS = {
  ["sproing.springs"] = { [2] = { "0.0", "Record.xy" }, [3] = { "Record.z", "Record.xy" } },
  ["sproing.routes"] = {
    [2] = { "0.0", "Record.xy" },
    [3] = { "0.0", "vec2(Record.x, Record.y - Record.z)" },
  },
  ["sproing.pendulums"] = { [2] = { "Record.z", "Record.xy" } },
  ["sproing.chains"] = { [2] = { "Record.z", "Record.xy" }, [3] = { "Record.w", "Record.xy" } },
}

local SPRITE_LAYOUT = { "Record.z", "Record.xy" }

---@param width number
---@param height number
local function rectangle(width, height)
  local x, y = width / 2, height / 2
  return love.graphics.newMesh({
    { -x, -y, 0, 0 },
    { x, -y, 1, 0 },
    { x, y, 1, 1 },
    { -x, y, 0, 1 },
  }, "fan", "static")
end

---@param count integer
function Mesh:grow(count)
  self.capacity = math.ceil(count * 1.5)
  self.data = love.data.newByteData(self.capacity * RECORD_SIZE)
  self.records =
    love.graphics.newMesh({ { "Record", "float", 4 } }, self.capacity, "points", "stream")
end

---@param shader? userdata
function Mesh:draw(shader)
  local count = self.batch:records()
  if count == 0 then return end
  if count > self.capacity then self:grow(count) end
  local batch, look = self.batch, self.look
  if look then
    ---@cast batch sproing.Routes
    batch:write_sprites(self.data, look.slowest, look.fastest, look.align)
  else
    batch:write(self.data, 0, RECORD_SIZE)
  end
  self.records:setVertices(self.data, 1, count)
  -- On every draw, since several batches may share one shape.
  self.shape:attachAttribute("Record", self.records, "perinstance")
  local previous = love.graphics.getShader()
  love.graphics.setShader(shader or self.shader)
  love.graphics.drawInstanced(self.shape, count)
  love.graphics.setShader(previous)
end

function Mesh:__tostring() return "sproing.mesh of " .. tostring(self.batch) end

---@param shape any
---@return any? mesh
local function mesh_of(shape)
  if type(shape) == "number" then return shape > 0 and shape <= 1e15 and rectangle(shape, shape) end
  if type(shape) ~= "userdata" or not shape.typeOf then return nil end
  if shape:typeOf "Mesh" then return shape end
  if not shape:typeOf "Texture" then return nil end
  local mesh = rectangle(shape:getDimensions())
  mesh:setTexture(shape)
  return mesh
end

---@param fault string
local function refuse(fault) error("sproing.mesh: " .. fault, 3) end

---@param batch sproing.Batch
---@param shape number|userdata
---@param look? sproing.Look
---@return sproing.Mesh
return function(batch, shape, look)
  if not (love and love.graphics) then refuse "it needs love.graphics" end
  local kind = type(batch) == "userdata" and (getmetatable(batch) or {}).__name
  if not LAYOUTS[kind] then refuse("'batch' must be a batch, got " .. type(batch)) end
  local layout = LAYOUTS[kind][batch:width()]
  if not layout then refuse "the springs of 'batch' must be {x, y} or {x, y, angle}" end
  local mesh = { batch = batch, shape = mesh_of(shape), capacity = 0 }
  if not mesh.shape then refuse "'shape' must be a Mesh, an image or a square's size" end
  if look ~= nil then
    local checked, fault = Look.check(look)
    if not checked then refuse(fault or "") end
    if checked and kind ~= "sproing.routes" then refuse "a 'look' needs a batch of routes" end
    mesh.look, layout = checked, SPRITE_LAYOUT
  end
  local ageing = mesh.look and mesh.look.ageing or ""
  mesh.shader = love.graphics.newShader(SHADER:format(ageing, layout[1], layout[2]))
  return setmetatable(mesh, Mesh)
end
