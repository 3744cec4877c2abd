-- The "fountain" workload on LÖVE's built-in ParticleSystem. Takes the live particles to aim for,
-- and prints ns per particle per update, and the live particles.
local function fountain(live)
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
  return system
end

function love.load(args)
  local system = fountain(tonumber(args[1]))
  for _ = 1, 300 do system:update(1 / 60) end
  local samples = {}
  for i = 1, 61 do
    local start = love.timer.getTime()
    system:update(1 / 60)
    samples[i] = (love.timer.getTime() - start) * 1e9 / system:getCount()
  end
  table.sort(samples)
  print(string.format("%.3f %d", samples[31], system:getCount()))
  love.event.quit()
end
