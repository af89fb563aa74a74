---@meta _

---@class sproing
local sproing

---@class sproing.AnimateOptions: sproing.Tuning
---@field wrap? number A period; the fields take the short way round.
---@field delay? number
---@field velocity? table<any, number> A flick, for some of the fields.
---@field on_rest? fun(object: any) Called once, when all the fields of this call rest.

---@class sproing.Animator
---@field to fun(self: self, object: any, fields: table<any, number>, options?: sproing.AnimateOptions): self Springs fields to targets.
---@field kick fun(self: self, object: any, fields: table<any, number>, options?: sproing.AnimateOptions): self Kicks fields, which come back.
---@field stop fun(self: self, object: any, field?: any): self
---@field clear fun(self: self): self
---@field moving fun(self: self, object: any, field?: any): boolean
---@field velocity fun(self: self, object: any, field: any): number
---@field step fun(self: self, dt: number): integer Advances and writes all; returns how many fields still move.

---Springs the number fields of ordinary tables.
---@param tuning? sproing.Tuning
---@return sproing.Animator
function sproing.animator(tuning) end

---@class sproing.EasingOptions
---@field bounce? number For a spring.
---@field restitution? number For a dropped ball.

---A function from [0, 1] to progress, for tween libraries.
---@param options? sproing.EasingOptions
---@return fun(progress: number): number
function sproing.easing(options) end
