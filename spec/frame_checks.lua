-- Measures a loop that makes so many calls.
local frame_checks = {}

---The least of several tries, since compiling a trace allocates too.
function frame_checks.garbage_of(loop)
  local least = math.huge
  collectgarbage "stop"
  for _ = 1, 30 do
    local before = collectgarbage "count"
    loop(100)
    least = math.min(least, collectgarbage "count" - before)
    if least <= 0 then break end
  end
  collectgarbage "restart"
  return least
end

---The traces that end in a call to a classic C function, or give up at something not compiled.
function frame_checks.breaks_in(loop)
  local util, reasons = require "jit.util", require("jit.vmdef").traceerr
  local breaks, compiled = {}, 0
  -- "NYI: return to lower frame" only says that a trace began in a callee; another takes over.
  local function watch(event, trace, _, _, reason)
    if event == "stop" then compiled = compiled + 1 end
    if event == "stop" and util.traceinfo(trace).linktype == "stitch" then
      breaks[#breaks + 1] = "stitch"
    end
    if event == "abort" and tostring(reasons[reason]):find "NYI: [^r]" then
      breaks[#breaks + 1] = reasons[reason]
    end
  end
  jit.off(watch)
  loop(100) -- a first call may grow the object
  jit.flush()
  -- All code shares 64 countdowns to compiling, by its address, and a trace that fails sets one to
  -- as much as 60,000. A flush leaves them so; this restarts them all, from the default.
  jit.opt.start "hotloop=56"
  jit.attach(watch, "trace")
  loop(3000)
  jit.attach(watch)
  assert(compiled > 0, "nothing was compiled")
  return breaks
end

return frame_checks
