---@meta _

---@class sproing
local sproing

---Numbers under their keys. A table among them is for the object's table of that key.
---@alias sproing.Fields table<any, number|table>

---@class sproing.AnimateOptions: sproing.Tuning
---@field time? number In place of a tuning: a tween that takes exactly this long.
---@field ease? string|fun(progress: number): number With `time`; "quadout" unless given.
---@field loops? number With `time`: how many passes, up to `math.huge`.
---@field yoyo? boolean With `time`: every second pass runs backwards.
---@field delay? number
---@field wrap? number A period; the fields take the short way round.
---@field min? number A stop.
---@field max? number A stop.
---@field velocity? sproing.Fields A flick, for some of the fields.
---@field tag? string A later call with this tag cancels this one.
---@field on_rest? fun(object: any) Called once, when all the fields of this call rest.
---@field on_cancel? fun(object: any) Called instead, if it is stopped or replaced.
---@field on_update? fun(object: any) Called after each step that moved it.
---@field with? boolean In a sequence: begin with the step before.

---@class sproing.AfterOptions
---@field tag? string

---@class sproing.EveryOptions: sproing.AfterOptions
---@field loops? number How many times.

---@class sproing.SequenceOptions: sproing.EveryOptions
---@field on_rest? fun()
---@field on_cancel? fun()

---A `to` as `{ object, fields[, options] }`, a pause in seconds, or a function to call.
---@alias sproing.Step table|number|function

---@class sproing.Animator
---@field to fun(self: self, object: any, fields: sproing.Fields, options?: sproing.AnimateOptions): self Springs or tweens fields to targets.
---@field kick fun(self: self, object: any, fields: sproing.Fields, options?: sproing.AnimateOptions): self Kicks fields, which come back.
---@field after fun(self: self, seconds: number, f: function, options?: sproing.AfterOptions): self
---@field every fun(self: self, seconds: number, f: function, options?: sproing.EveryOptions): self
---@field sequence fun(self: self, steps: sproing.Step[], options?: sproing.SequenceOptions): self One after another.
---@field stop fun(self: self, object_or_tag: any, field?: any): self
---@field finish fun(self: self, object_or_tag?: any): self Jumps to the end, and runs the callbacks.
---@field clear fun(self: self): self
---@field moving fun(self: self, object_or_tag: any, field?: any): boolean
---@field velocity fun(self: self, object: any, field: any): number
---@field target fun(self: self, object: any, field: any): number? Where it is going.
---@field step fun(self: self, dt: number): integer Advances and writes all; returns how many fields and timers are under way.
---@field clone fun(self: self): sproing.Animator A twin, on the same objects and callbacks.
---@field copy_from fun(self: self, twin: sproing.Animator): self Takes over its state, and writes the fields that it moves.

---Springs, tweens, timers and sequences, on the number fields of ordinary tables.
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
