---@meta _

---@class sproing
local sproing

---Each replaces the route's own on that shape.
---@class sproing.Material
---@field restitution? number
---@field friction? number
---@field slide_friction? number

---@class sproing.LineOptions: sproing.Material
---@field closed? boolean Joins the last point to the first.

---Fixed 2D shapes. Adding one returns its id.
---@class sproing.Terrain: sproing.Object
---@field line fun(self: self, points: number[], options?: sproing.LineOptions): integer From `{x1, y1, x2, y2, ...}`.
---@field box fun(self: self, x: number, y: number, w: number, h: number, options?: sproing.Material): integer From its least corner.
---@field circle fun(self: self, x: number, y: number, r: number, options?: sproing.Material): integer
---@field polygon fun(self: self, points: number[], options?: sproing.Material): integer
---@field move fun(self: self, id: integer, x: number, y: number, angle?: number): self
---@field teleport fun(self: self, id: integer, x: number, y: number, angle?: number): self
---@field step fun(self: self, dt: number): self
---@field shape_at fun(self: self, x: number, y: number): integer?, string?
---@field remove fun(self: self, id: integer): self
---@field count fun(self: self): integer How many boxes, circles and segments of lines it has.

---@return sproing.Terrain
function sproing.terrain() end
