---@meta _

---@class sproing
local sproing

---@class sproing.StrandOptions
---@field links integer From 1 to 4096.
---@field length? number Required, unless there is a `to`.
---@field to? number[] Where the last node starts, in place of `angle`.
---@field angle? number It starts straight, turned this far from hanging down.
---@field mass? number Of each node.
---@field end_mass? number Of the last node.
---@field end_radius? number How far the last node stays from the terrain.

---@class sproing.RopeOptions: sproing.StrandOptions
---@field x? number Where node 1 is pinned.
---@field y? number
---@field gravity? number
---@field up? sproing.Up
---@field wind? number[] A steady acceleration.
---@field drag? number Per second.
---@field bend? number In Hz: how briskly it returns to its straight pose.
---@field precision? number It rests once every node has been slower than this for half a second.
---@field terrain? sproing.Terrain
---@field radius? number How far it stays from the terrain.
---@field slide_friction? number On shapes that have none of their own.
---@field smoothing? number Seconds by which it lags in feeling a pin; 0 feels every jerk.

---Point masses joined by links that keep their length. Link `i` ends in node `i + 1`.
---@class sproing.Rope: sproing.Object
---@field step fun(self: self, dt: number): self
---@field settle fun(self: self): self Jumps to its hanging shape.
---@field resting fun(self: self): boolean
---@field count fun(self: self): integer How many nodes it has.
---@field length fun(self: self): number
---@field node fun(self: self, i: integer): number, number, number Its `x, y` and rotation.
---@field points fun(self: self, out?: number[], strand?: integer): number[] The positions of all nodes, or of one strand's, flat.
---@field velocity fun(self: self, i: integer): number, number
---@field tension fun(self: self, i: integer): number The force in link `i`.
---@field pinned fun(self: self, i: integer): boolean
---@field impulse fun(self: self, i: integer, vx: number, vy: number): self Adds to a node's velocity.
---@field pin fun(self: self, i: integer, x: number, y: number): self Holds a node; it glides there over the next step.
---@field unpin fun(self: self, i: integer): self
---@field move fun(self: self, x: number, y: number): self Pins node 1.
---@field teleport fun(self: self, x: number, y: number): self Shifts all of it so that node 1 is there.
---@field set_length fun(self: self, length: number): self Reels in or out over the next step.
---@field set_wind fun(self: self, ax: number, ay: number): self A steady acceleration.
---@field set_mass fun(self: self, i: integer, mass: number): self
---@field set_angle fun(self: self, angle: number): self Turns the pose that `bend` returns to.
---@field attach fun(self: self, i: integer, options: sproing.StrandOptions): integer, integer Hangs a strand from node `i`; gives its first and last node.
---@field cut fun(self: self, link: integer): self
---@field strands fun(self: self): integer How many strands it has.
---@field raycast fun(self: self, x1: number, y1: number, x2: number, y2: number): number?, number|string, integer? Where that line first crosses it: `x, y, link`.

---@param options sproing.RopeOptions
---@return sproing.Rope
function sproing.rope(options) end
