-- The "fountain" workload inside LÖVE. Takes the live particles to aim for, and then `pyrotick` for ours in place of
-- LÖVE's own ParticleSystem. Prints ns per particle per frame, and the live particles.

---Its frame is only the update. It makes and uploads its vertices as it draws, which is not counted against it.
---@param live number
---@return fun(): integer frame
local function particle_system(live)
  local system = love.graphics.newParticleSystem(love.graphics.newCanvas(8, 8), math.ceil(live * 1.2))
  system:setPosition(640, 360)
  system:setParticleLifetime(1.5, 2.5)
  system:setEmissionRate(live / 2)
  system:setSpread(2 * math.pi)
  system:setSpeed(75, 125)
  system:setLinearAcceleration(0, 60)
  system:setLinearDamping(0.5)
  system:setSizes(1, 0.25)
  system:setColors(1, 0.9, 0.4, 1, 1, 0.3, 0.1, 0.8, 0.2, 0.2, 0.2, 0)
  return function()
    system:update(1 / 60)
    return system:getCount()
  end
end

---Our frame is all that `update` and `draw` do but the draw call: the sprites end up in the GPU's buffer.
---@param live number
---@return fun(): integer frame
local function pyrotick(live)
  local text = love.filesystem.read("fountain.toml"):gsub("rate = 5000", "rate = " .. live / 2)
  assert(love.filesystem.write("scaled.toml", text))
  local fx = require("pyrotick").load("scaled.toml")
  fx:fire(640, 360)
  return function()
    fx:update(1 / 60)
    fx.world:upload()
    return fx:getCount()
  end
end

---@param arguments string[]
function love.load(arguments)
  local frame = (arguments[2] == "pyrotick" and pyrotick or particle_system)(assert(tonumber(arguments[1])))
  for _ = 1, 300 do frame() end
  local samples, count = {}, 0
  for index = 1, 61 do
    local start = love.timer.getTime()
    count = frame()
    samples[index] = (love.timer.getTime() - start) * 1e9 / count
  end
  table.sort(samples)
  print(string.format("%.3f %d", samples[31], count))
  love.event.quit()
end

---LÖVE's own handler would show the error until somebody closes its window.
---@param message string
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
end
