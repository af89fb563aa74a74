function love.conf(t)
  t.identity = "game"
  t.window = false
  t.modules.audio, t.modules.graphics = false, false
end

-- LÖVE's own would wait for someone to close its window.
function love.errorhandler(message)
  print(message)
  os.exit(1)
end
