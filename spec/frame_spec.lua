-- No call that a game makes on each frame leaves garbage, or ends a trace.
local frame_calls = require "spec.frame_calls"
local frame_checks = require "spec.frame_checks"
local host = require "host"
local sproing = require "sproing"

local breaks_in, garbage_of = frame_checks.breaks_in, frame_checks.garbage_of

-- These walk a table of options. And this Data gives its pointer by a classic call; spec/love
-- tries LÖVE's own.
local CLASSIC = { tune = true, set = true, write = true, burst = true, write_sprites = true }

local function check(name, loop, may_break)
  if jit and jit.status() and not may_break then
    assert.same({ name, {} }, { name, breaks_in(loop) })
  end
  assert.same({ name, 0 }, { name, garbage_of(loop) })
end

describe("a frame", function()
  for _, kind in ipairs(frame_calls.KINDS) do
    it("of calls to a " .. kind .. " makes no garbage and stays in its trace", function()
      for _, call in ipairs(frame_calls.of(kind)) do
        check(call.name, call.loop(frame_calls.new(kind, 9), host.data(4000)), CLASSIC[call.name])
      end
    end)
  end

  it("of calls to an animator makes no garbage, and its step stays in its trace", function()
    local animator, box, short = sproing.animator(), { x = 0, y = 0 }, { x = 0 }
    local hover, kick = { x = 5, y = 9 }, { x = 1 }
    local options, brief =
      { preset = "wobbly", on_rest = print, precision = 0 }, { halflife = 1e-6, on_rest = type }
    check("animator", function(calls)
      for i = 1, calls do
        hover.x, kick.x = i, i
        animator:to(box, hover, options):kick(box, kick):to(short, kick, brief):step(0.001)
        assert(animator:moving(box) and animator:velocity(box, "x") and not animator:moving(short))
      end
    end, "to and kick walk tables")
    check("step", function(calls)
      for _ = 1, calls do
        assert(animator:step(1e-5) == 2)
      end
    end)
  end)

  it("would be caught if it did", function()
    local function loop(calls)
      for _ = 1, calls do
        sproing.spring()
      end
    end
    assert(garbage_of(loop) > 0)
    if jit and jit.status() then assert(#breaks_in(loop) > 0) end
  end)
end)
