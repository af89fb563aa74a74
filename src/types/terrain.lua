---@meta _

---@class sproing
local sproing

---The first three replace the route's own on that shape.
---@class sproing.ShapeOptions
---@field restitution? number
---@field friction? number
---@field slide_friction? number
---@field min_rebound? number A ball leaves it at this speed or more.
---@field one_way? boolean It stops only what comes down on it.
---@field sensor? boolean It stops nothing, and routes report crossing it.
---@field angle? number The turn about its place.

---@class sproing.PolygonOptions: sproing.ShapeOptions
---@field x? number The place that the points are measured from.
---@field y? number

---@class sproing.LineOptions: sproing.PolygonOptions
---@field closed? boolean Joins the last point to the first.

---@class sproing.TerrainOptions
---@field up? sproing.Up For `raycast` against one-way shapes.

---2D shapes. Adding one returns its id.
---@class sproing.Terrain: sproing.Object
---@field line fun(self: self, points: number[], options?: sproing.LineOptions): integer From `{x1, y1, x2, y2, ...}`.
---@field polygon fun(self: self, points: number[], options?: sproing.PolygonOptions): integer A solid, by the even-odd rule.
---@field box fun(self: self, x: number, y: number, w: number, h: number, options?: sproing.ShapeOptions): integer From its least corner.
---@field circle fun(self: self, x: number, y: number, r: number, options?: sproing.ShapeOptions): integer
---@field remove fun(self: self, id: integer): self
---@field move fun(self: self, id: integer, x: number, y: number, angle?: number): self It glides there over the next step.
---@field teleport fun(self: self, id: integer, x: number, y: number, angle?: number): self It jumps there now.
---@field step fun(self: self, dt: number): self After the moves, and before what is on the terrain is stepped.
---@field raycast fun(self: self, x1: number, y1: number, x2: number, y2: number, radius?: number): number?, number|string, integer, number, number `x, y, id, nx, ny` at the first touch.
---@field shape_at fun(self: self, x: number, y: number): integer?, string? The latest solid or sensor that holds the point.
---@field count fun(self: self): integer How many boxes, circles, segments and sides it has.

---@param options? sproing.TerrainOptions
---@return sproing.Terrain
function sproing.terrain(options) end
