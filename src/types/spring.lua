---@meta _

---@class sproing
local sproing

---@class sproing.SpringOptions: sproing.Tuning
---@field value? number|sproing.Point
---@field velocity? number|sproing.Point
---@field target? number|sproing.Point The value unless given.
---@field min? number|sproing.Point
---@field max? number|sproing.Point
---@field overscroll? number Seconds; past a bound it is pulled back, not stopped.
---@field wrap? number A period; it takes the short way round.

---In its methods, `...` is one number for each component.
---@class sproing.Spring: sproing.Object
---@field step fun(self: self, dt: number): number, ...: number Advances; returns the value.
---@field value fun(self: self): number, ...: number
---@field velocity fun(self: self): number, ...: number
---@field target fun(self: self): number, ...: number
---@field resting fun(self: self): boolean
---@field at fun(self: self, t: number): number, ...: number The value `t` seconds ahead.
---@field settle_time fun(self: self, tolerance?: number): number
---@field destination fun(self: self): number?, ...: number|string Where it will stop.
---@field set_value fun(self: self, ...: number): self
---@field nudge fun(self: self, ...: number): self Adds to the value.
---@field set_min fun(self: self, ...: number): self
---@field set_max fun(self: self, ...: number): self
---@field set_velocity fun(self: self, ...: number): self
---@field set_target fun(self: self, ...: number): self
---@field follow fun(self: self, ...: number): self The target glides there over the next step.
---@field impulse fun(self: self, ...: number): self Adds to the velocity.
---@field kick fun(self: self, ...: number): self The impulse that peaks at this offset.
---@field snap fun(self: self, ...: number): self Stops, on its destination or on the given value.
---@field tune fun(self: self, tuning: sproing.Tuning): self

---@class sproing.Springs: sproing.Batch
---@field set fun(self: self, i: integer, options?: sproing.SpringOptions): self
---@field value fun(self: self, i: integer): number, ...: number
---@field velocity fun(self: self, i: integer): number, ...: number
---@field target fun(self: self, i: integer): number, ...: number
---@field resting fun(self: self, i: integer): boolean
---@field at fun(self: self, i: integer, t: number): number, ...: number
---@field settle_time fun(self: self, i: integer, tolerance?: number): number
---@field destination fun(self: self, i: integer): number?, ...: number|string
---@field set_value fun(self: self, i: integer, ...: number): self
---@field nudge fun(self: self, i: integer, ...: number): self
---@field set_min fun(self: self, i: integer, ...: number): self
---@field set_max fun(self: self, i: integer, ...: number): self
---@field set_velocity fun(self: self, i: integer, ...: number): self
---@field set_target fun(self: self, i: integer, ...: number): self
---@field follow fun(self: self, i: integer, ...: number): self
---@field impulse fun(self: self, i: integer, ...: number): self
---@field kick fun(self: self, i: integer, ...: number): self
---@field snap fun(self: self, i: integer, ...: number): self
---@field tune fun(self: self, i: integer, tuning: sproing.Tuning): self

---@param options? sproing.SpringOptions
---@return sproing.Spring
function sproing.spring(options) end

---@param n integer
---@param options? sproing.SpringOptions
---@return sproing.Springs
function sproing.springs(n, options) end
