local pyrotick = require("pyrotick")
local fx = pyrotick.load("fire.toml")
local flame = assert(fx:fire(400, 450))

function love.update(dt) fx:update(dt) end
function love.draw() fx:draw() end
function love.mousemoved(x, y) flame:moveTo(x, y) end
