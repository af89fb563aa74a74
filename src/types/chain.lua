---@meta _

---@class sproing
local sproing

---@class sproing.ChainOptions: sproing.SwingOptions
---@field count? integer How many nodes; required.
---@field spacing? number The distance between nodes; required.
---@field axis? sproing.Point Makes it 3D.
---@field z? number
---@field inertia? number How much it feels its base.
---@field max_bend? number The most that the last node turns.

---@class sproing.Chain: sproing.Object
---@field step fun(self: self, dt: number): number Advances; returns the angle.
---@field node fun(self: self, node: integer): number, number, number, number? Position, then rotation.
---@field points fun(self: self, out?: number[]): number[] All positions, flat.
---@field count fun(self: self): integer
---@field set_count fun(self: self, count: integer): self
---@field angle fun(self: self): number
---@field velocity fun(self: self): number Angular, in radians a second.
---@field resting fun(self: self): boolean
---@field set_angle fun(self: self, angle: number): self
---@field set_velocity fun(self: self, velocity: number): self
---@field impulse fun(self: self, velocity: number): self Adds to the angular velocity.
---@field tune fun(self: self, tuning: sproing.Tuning): self
---@field move fun(self: self, x: number, y: number, z?: number): self Glides there over the next step, and feels it.
---@field teleport fun(self: self, x: number, y: number, z?: number): self Jumps there; the motion goes on as it was.

---@class sproing.Chains: sproing.Batch
---@field set fun(self: self, i: integer, options?: sproing.ChainOptions): self
---@field node fun(self: self, i: integer, node: integer): number, number, number, number?
---@field points fun(self: self, i: integer, out?: number[]): number[]
---@field count fun(self: self, i: integer): integer
---@field set_count fun(self: self, i: integer, count: integer): self
---@field angle fun(self: self, i: integer): number
---@field velocity fun(self: self, i: integer): number
---@field resting fun(self: self, i: integer): boolean
---@field set_angle fun(self: self, i: integer, angle: number): self
---@field set_velocity fun(self: self, i: integer, velocity: number): self
---@field impulse fun(self: self, i: integer, velocity: number): self
---@field tune fun(self: self, i: integer, tuning: sproing.Tuning): self
---@field move fun(self: self, i: integer, x: number, y: number, z?: number): self
---@field teleport fun(self: self, i: integer, x: number, y: number, z?: number): self

---@param options sproing.ChainOptions
---@return sproing.Chain
function sproing.chain(options) end

---@param n integer
---@param options sproing.ChainOptions
---@return sproing.Chains
function sproing.chains(n, options) end
