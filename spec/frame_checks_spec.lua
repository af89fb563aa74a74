local frame_checks = require "spec.frame_checks"

if not (jit and jit.status()) then return end

describe("the check of traces", function()
  local function new_loop() return assert(loadstring "for _ = 1, ... do end") end

  it("does not depend on how near earlier code left LuaJIT to compiling", function()
    jit.opt.start "hotloop=30000"
    assert.same({}, frame_checks.breaks_in(new_loop()))
  end)

  it("gives no verdict on a loop that was not compiled", function()
    local loop = new_loop()
    jit.off(loop)
    assert.has_error(function() frame_checks.breaks_in(loop) end, "nothing was compiled")
  end)
end)
