-- Prints the scene's hash. With the argument "threads", four threads load Sproing at once for it.
local PLAY = [[
require "spec.guard"(_G)
local hash = require "spec.scene"(require "lib.sproing")
love.thread.getChannel("hashes"):push(hash)
]]

function love.load(arguments)
  local threads, hashes = {}, love.thread.getChannel "hashes"
  if arguments[1] == "threads" then
    for i = 1, 4 do
      threads[i] = love.thread.newThread(PLAY)
      threads[i]:start()
    end
  else
    assert(loadstring(PLAY))()
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
  end
  local hash = hashes:pop()
  while hashes:getCount() > 0 do
    assert(hashes:pop() == hash, "the threads disagree")
  end
  print(hash)
  love.event.quit()
end
