-- The time of every per-frame method; a batch has 10,000 members.
local frame_calls = require "spec.frame_calls"
local harness = require "bench.harness"

local MEMBERS = 10000
local WHOLE_BATCH = { step = true, read = true, copy_from = true, expire = true, impacted = true }

local function plain()
  for _, kind in ipairs(frame_calls.KINDS) do
    local text = {}
    for _, call in ipairs(frame_calls.of(kind)) do
      local whole = kind:find "s$" and WHOLE_BATCH[call.name]
      local calls = whole and 1 or 200
      local function maker()
        local loop = call.loop(frame_calls.new(kind, MEMBERS))
        loop(calls)
        return function() loop(calls) end
      end
      if call.name ~= "write" then
        local time = harness.time { count = whole and MEMBERS or calls, ours = maker, quick = true }
        text[#text + 1] = (whole and "%s %.2f each" or "%s %.0f"):format(call.name, time)
      end
    end
    print(("%s, ns: %s"):format(kind, table.concat(text, ", ")))
  end
end

return { plain = plain }
