-- Usage: lua spec/hash/print.lua [MODULE]
-- Prints the scene's hash, and the instruction set that the batches used.
local sproing = require((...) or "sproing")

print(require "spec.scene"(sproing) .. " " .. sproing.simd)
