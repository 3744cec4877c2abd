---@param settings table
function love.conf(settings)
  settings.window.title, settings.window.width, settings.window.height = "Pyrotick shooter", 800, 600
  settings.modules.audio, settings.modules.sound = false, false
end
