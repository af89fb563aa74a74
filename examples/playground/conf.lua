function love.conf(settings)
  settings.window.title = "Sproing"
  settings.window.width, settings.window.height, settings.window.msaa = 960, 600, 4
  settings.modules.audio, settings.modules.physics = false, false
end
