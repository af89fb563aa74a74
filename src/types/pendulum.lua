---@meta _

---@class sproing
local sproing

---@class sproing.SwingOptions: sproing.Tuning
---@field x? number
---@field y? number
---@field angle? number
---@field velocity? number Angular, in radians a second.
---@field up? sproing.Up

---@class sproing.PendulumOptions: sproing.SwingOptions
---@field length? number
---@field bob? sproing.Point In place of `length` and `angle`.
---@field gravity? number 980, or 0 with a stiffness.
---@field smoothing? number 0.06: the seconds by which the bob feels the pivot late, and smooth. 0 is exact.

---@class sproing.Pendulum: sproing.Object
---@field step fun(self: self, dt: number): number, number, number Advances; returns the bob's position and the angle.
---@field position fun(self: self): number, number The bob's.
---@field angle fun(self: self): number
---@field velocity fun(self: self): number Angular, in radians a second.
---@field resting fun(self: self): boolean
---@field set_angle fun(self: self, angle: number): self
---@field set_velocity fun(self: self, velocity: number): self
---@field impulse fun(self: self, velocity: number): self Adds to the angular velocity.
---@field tune fun(self: self, tuning: sproing.Tuning): self
---@field move fun(self: self, x: number, y: number): self Glides there over the next step, and feels it.
---@field teleport fun(self: self, x: number, y: number): self Jumps there; the motion goes on as it was.
---@field length fun(self: self): number
---@field set_length fun(self: self, length: number): self Reels over the next step.
---@field push fun(self: self, vx: number, vy: number): self Adds to the bob's velocity, across the rod.
---@field bob_velocity fun(self: self): number, number
---@field period fun(self: self): number Undamped, at its present energy.
---@field release fun(self: self, options?: sproing.RouteRules): sproing.Route The route of the bob if let go now.

---@class sproing.Pendulums: sproing.Batch
---@field set fun(self: self, i: integer, options?: sproing.PendulumOptions): self
---@field position fun(self: self, i: integer): number, number
---@field angle fun(self: self, i: integer): number
---@field velocity fun(self: self, i: integer): number
---@field resting fun(self: self, i: integer): boolean
---@field set_angle fun(self: self, i: integer, angle: number): self
---@field set_velocity fun(self: self, i: integer, velocity: number): self
---@field impulse fun(self: self, i: integer, velocity: number): self
---@field tune fun(self: self, i: integer, tuning: sproing.Tuning): self
---@field move fun(self: self, i: integer, x: number, y: number): self
---@field teleport fun(self: self, i: integer, x: number, y: number): self
---@field length fun(self: self, i: integer): number
---@field set_length fun(self: self, i: integer, length: number): self
---@field push fun(self: self, i: integer, vx: number, vy: number): self
---@field bob_velocity fun(self: self, i: integer): number, number
---@field period fun(self: self, i: integer): number
---@field release fun(self: self, i: integer, options?: sproing.RouteRules): sproing.Route

---@param options sproing.PendulumOptions
---@return sproing.Pendulum
function sproing.pendulum(options) end

---@param n integer
---@param options sproing.PendulumOptions
---@return sproing.Pendulums
function sproing.pendulums(n, options) end
