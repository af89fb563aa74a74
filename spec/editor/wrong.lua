-- A user's file, in which the language server must find just what the comments name.
local sproing = require "sproing"

sproing.spring { duration = "fast" } -- assign-type-mismatch
sproing.route { up = "-z" } -- assign-type-mismatch
sproing.pendulum { bob = { x = "left", y = 1 } } -- assign-type-mismatch
sproing.easing { bounce = true } -- assign-type-mismatch
sproing.rope { length = 100 } -- missing-fields
sproing.sprang() -- undefined-field
sproing.spring():stop() -- undefined-field
sproing.animator():step "soon" -- param-type-mismatch
sproing.mesh(1, 4) -- param-type-mismatch
