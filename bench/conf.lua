-- The baselines for particles need love.graphics, and so a window.
function love.conf(settings)
  settings.window.width, settings.window.height, settings.modules.audio = 64, 64, false
end
