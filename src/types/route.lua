---@meta _

---@class sproing
local sproing

---@class sproing.RouteRules
---@field gravity? number
---@field up? sproing.Up|"+z"
---@field ground? number|false The floor's coordinate on the `up` axis.
---@field radius? number
---@field restitution? number The share of the speed into a surface that an impact gives back.
---@field friction? number The share of the speed along a surface that an impact takes.
---@field min_hop? number It slides once a hop would last less than this many seconds.
---@field slide_friction? number
---@field terrain? sproing.Terrain Shapes to bounce off.
---@field max_time? number In a terrain, it is cut short after this many seconds.
---@field drag? number Per second: `v' = gravity + wind - drag * v`.
---@field wind? sproing.Point A steady acceleration.

---@class sproing.RouteStart: sproing.RouteRules
---@field x? number
---@field y? number
---@field z? number Makes it 3D.

---@class sproing.RouteOptions: sproing.RouteStart
---@field vx? number
---@field vy? number
---@field vz? number

---Positions and velocities are `x, y`, or `x, y, z`. A question with no answer gives nil and a reason.
---@class sproing.Route: sproing.Object
---@field step fun(self: self, dt: number): number, number, number? Advances; returns the position.
---@field seek fun(self: self, t: number): number, number, number?
---@field position fun(self: self): number, number, number?
---@field velocity fun(self: self): number, number, number?
---@field time fun(self: self): number
---@field resting fun(self: self): boolean
---@field impacts fun(self: self): integer, integer The first and last impact of the latest step.
---@field crossings fun(self: self): integer, integer The first and last crossing of a sensor in the latest step.
---@field crossing fun(self: self, k: integer): number?, integer|string, boolean Time, the sensor's id, whether it goes in.
---@field crossing_count fun(self: self): integer
---@field at fun(self: self, t: number): number, number, number?
---@field velocity_at fun(self: self, t: number): number, number, number?
---@field time_at fun(self: self, x: number): number?, string?
---@field height_at fun(self: self, x: number): number?, string?
---@field duration fun(self: self): number
---@field destination fun(self: self): number?, number|string, number?
---@field impact_count fun(self: self): number
---@field impact fun(self: self, k: integer): number?, number|string, number, number, number? Time, speed, position.
---@field surface fun(self: self, k: integer): integer?, number|string, number, number? The shape's id (0 for the ground), its normal.
---@field apex fun(self: self, k: integer): number?, number|string, number, number? Time, position.
---@field arc fun(self: self, k: integer): number?, number|string, number, number, number `a, b, c, x0, x1`.
---@field points fun(self: self, out?: number[], interval?: number, t0?: number, t1?: number): number[]
---@field launch fun(self: self, ...: number): self Starts again from a position and a velocity.
---@field impulse fun(self: self, vx: number, vy: number, vz?: number): self Adds to the velocity, from the clock on.
---@field set_wind fun(self: self, ax: number, ay: number, az?: number): self From the clock on.
---@field set_ground fun(self: self, ground: number|false): self For the next launch.

---@class sproing.RoutesOptions: sproing.RouteOptions
---@field life? number `step` removes a member whose time has passed this many seconds.
---@field seed? integer Of the batch's own random numbers.

---A number, or a range `{low, high}` to draw from evenly.
---@alias sproing.Range number|number[]

---@class sproing.BurstOptions
---@field x? sproing.Range
---@field y? sproing.Range
---@field z? sproing.Range
---@field vz? sproing.Range
---@field speed? sproing.Range
---@field life? sproing.Range
---@field tag? sproing.Range
---@field direction? number In radians; 0 is along +x.
---@field spread? number The whole angle about `direction` that they leave within.

---@class sproing.Routes: sproing.Batch
---@field set fun(self: self, i: integer, options?: sproing.RoutesOptions): self
---@field burst fun(self: self, count: integer, options?: sproing.BurstOptions): self Adds members at random.
---@field tag fun(self: self, i: integer): number A number that stays with the member when indices shift.
---@field set_tag fun(self: self, i: integer, n: number): self
---@field write_sprites fun(self: self, data: userdata, spin?: number, fastest_spin?: number, align?: 0|1): integer Floats `x, y, angle, age` for each member.
---@field impacted fun(self: self, out?: integer[]): integer[] The members that hit within the latest step.
---@field spawn fun(self: self, ...: number): integer Adds a member, launched so.
---@field expire fun(self: self, age: number): self Removes the members that are older.
---@field seek fun(self: self, i: integer, t: number): number, number, number?
---@field position fun(self: self, i: integer): number, number, number?
---@field velocity fun(self: self, i: integer): number, number, number?
---@field time fun(self: self, i: integer): number
---@field resting fun(self: self, i: integer): boolean
---@field impacts fun(self: self, i: integer): integer, integer
---@field crossings fun(self: self, i: integer): integer, integer
---@field crossing fun(self: self, i: integer, k: integer): number?, integer|string, boolean
---@field crossing_count fun(self: self, i: integer): integer
---@field at fun(self: self, i: integer, t: number): number, number, number?
---@field velocity_at fun(self: self, i: integer, t: number): number, number, number?
---@field time_at fun(self: self, i: integer, x: number): number?, string?
---@field height_at fun(self: self, i: integer, x: number): number?, string?
---@field duration fun(self: self, i: integer): number
---@field destination fun(self: self, i: integer): number?, number|string, number?
---@field impact_count fun(self: self, i: integer): number
---@field impact fun(self: self, i: integer, k: integer): number?, number|string, number, number, number?
---@field surface fun(self: self, i: integer, k: integer): integer?, number|string, number, number?
---@field apex fun(self: self, i: integer, k: integer): number?, number|string, number, number?
---@field arc fun(self: self, i: integer, k: integer): number?, number|string, number, number, number
---@field points fun(self: self, i: integer, out?: number[], interval?: number, t0?: number, t1?: number): number[]
---@field launch fun(self: self, i: integer, ...: number): self
---@field impulse fun(self: self, i: integer, vx: number, vy: number, vz?: number): self
---@field set_wind fun(self: self, i: integer, ax: number, ay: number, az?: number): self
---@field set_ground fun(self: self, i: integer, ground: number|false): self

---@param options? sproing.RouteOptions
---@return sproing.Route
function sproing.route(options) end

---@param n integer
---@param options? sproing.RoutesOptions
---@return sproing.Routes
function sproing.routes(n, options) end
