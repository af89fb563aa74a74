-- sproing.mesh: draws every record of a batch in one call, in LÖVE.

-- A game may forbid reading a global that is not set.
local love = package.loaded.love

---@class sproing.MeshState: sproing.Mesh
---@field batch sproing.Batch
---@field shape any
---@field shader any
---@field data? any
---@field records? any
---@field capacity integer
local Mesh = { __name = "sproing.mesh" }
Mesh.__index = Mesh

local RECORD_SIZE = 16

-- `Record` is the batch's record, padded with zeros. LÖVE's own transform applies on top.
local SHADER = [[
#ifdef VERTEX
attribute vec4 Record;
vec4 position(mat4 transform, vec4 vertex) {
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

---@param size number
local function square(size)
  local half = size / 2
  return love.graphics.newMesh({
    { -half, -half, 0, 0 },
    { half, -half, 1, 0 },
    { half, half, 1, 1 },
    { -half, half, 0, 1 },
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
  self.batch:write(self.data, 0, RECORD_SIZE)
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
local function is_mesh(shape)
  return type(shape) == "userdata" and shape.typeOf and shape:typeOf "Mesh"
end

---@param batch sproing.Batch
---@param shape number|userdata
---@return sproing.Mesh
return function(batch, shape)
  if not (love and love.graphics) then error("sproing.mesh: it needs love.graphics", 2) end
  local layouts = type(batch) == "userdata" and LAYOUTS[(getmetatable(batch) or {}).__name]
  if not layouts then error("sproing.mesh: 'batch' must be a batch, got " .. type(batch), 2) end
  local layout = layouts[batch:width()]
  if not layout then
    error("sproing.mesh: the springs of 'batch' must be {x, y} or {x, y, angle}", 2)
  end
  if type(shape) == "number" and shape > 0 and shape <= 1e15 then shape = square(shape) end
  if not is_mesh(shape) then error("sproing.mesh: 'shape' must be a Mesh or a square's size", 2) end
  local shader = love.graphics.newShader(SHADER:format(layout[1], layout[2]))
  return setmetatable({ batch = batch, shape = shape, shader = shader, capacity = 0 }, Mesh)
end
