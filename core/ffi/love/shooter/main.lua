-- A small shooter. The ship follows the pointer, and fires while a button is held.
-- Copy the `pyrotick` folder in beside this file, and run `love` on this folder.
local pyrotick = require("pyrotick")

local WAVE = { "drone", "queen", "turret" }
local POINTS = { drone = 100, turret = 200, queen = 1000 }

local game = pyrotick.loadRules("rules.toml")
local stars = pyrotick.load("stars.toml")
local ship, score, waves, firing_ticks

local function start()
  game:restart()
  ship, score, waves, firing_ticks = assert(game:spawn("ship", 400, 520)), 0, 0, 0
end

local function send_wave()
  waves = waves + 1
  game:setRank(math.min(0.25 * waves, 1))
  for column, kind in ipairs(WAVE) do
    game:spawn(kind, 200 * column, 90 + game:random(80))
  end
end

local function before_each_tick()
  ship:moveTo(love.mouse.getPosition())
  if love.mouse.isDown(1) then
    ship:fire("twin", firing_ticks)
    firing_ticks = firing_ticks + 1
  else
    firing_ticks = 0
  end
  if not game:getNearest("foes", 0, 0) then send_wave() end
end

function love.load()
  love.graphics.setBackgroundColor(game:getBackgroundColor())
  love.graphics.setNewFont(18)
  love.mouse.setVisible(false)
  stars:fire()
  start()
end

---@param seconds number
function love.update(seconds)
  stars:update(seconds)
  game:update(seconds, before_each_tick)
  for _, event in ipairs(game:getEvents()) do
    if event.kind == "kill" and event.actor ~= ship then
      score = score + POINTS[event.actor.kind]
    elseif event.kind == "hit" and event.actor == ship then
      game:cancelBullets("foes", event.x, event.y, 150)
    elseif event.kind == "graze" then
      score = score + 5
    end
  end
end

function love.mousepressed()
  if not ship:isAlive() then start() end
end

function love.draw()
  stars:draw()
  game:draw()
  love.graphics.print(("SCORE %d     WAVE %d     LIVES %d"):format(score, waves, ship:getHealth() or 0), 16, 12)
  if not ship:isAlive() then love.graphics.printf("Click to play again", 0, 290, 800, "center") end
end
