function love.conf(settings)
  settings.window = false
  settings.modules.audio, settings.modules.graphics = false, false
end
