-- The binding's tests. They run in a copy of the shooter's folder, whose own main.lua has become game.lua.
-- The arguments are the command's checksums of stars.toml after 90 ticks, and of the sandbox of rules.toml after 600.
local ffi = require("ffi")
local pyrotick = require("pyrotick")

local tests, expected = {}, {}
local function test(name, run) tests[#tests + 1] = { name, run } end
local function equal(found, wanted) assert(found == wanted, ("%s is not %s"):format(found, wanted)) end
local function near(found, wanted, within) assert(math.abs(found - wanted) < (within or 0.01), ("%s is not %s"):format(found, wanted)) end

local function refuses(words, call, ...)
  local is_done, message = pcall(function(...) call(...) end, ...)
  assert(not is_done and message:find(words, 1, true) and message:find("^main.lua:%d+: "), message)
end

local function write(path, text)
  assert(love.filesystem.write(path, text))
  return path
end

local function steps(world, count)
  for _ = 1, count do world:step() end
end

local function picture(draw, red, green, blue)
  local canvas = love.graphics.newCanvas(800, 600)
  canvas:renderTo(function()
    love.graphics.clear(red or 0, green or 0, blue or 0, 1)
    draw()
  end)
  return canvas:newImageData()
end

-- How far LÖVE's frame is from the rasterizer's, as a share of what that adds to the background.
local function difference(world)
  local pixels, canvas = ffi.new("uint8_t[?]", 800 * 600 * 4), ffi.new("PyroCanvas", 800, 600)
  canvas.background, canvas.clears = 0x303030ff, true
  equal(pyrotick.C.pyro_draw_rgba(world:id(), canvas, ffi.sizeof(canvas), pixels, ffi.sizeof(pixels)), 0)
  local image = picture(function() world:draw() end, 48 / 255, 48 / 255, 48 / 255)
  local drawn, wrong, light = ffi.cast("uint8_t *", image:getPointer()), 0, 0
  for at = 0, image:getSize() - 1 do
    if at % 4 < 3 then
      wrong, light = wrong + math.abs(drawn[at] - pixels[at]), light + math.abs(pixels[at] - 48)
    end
  end
  return wrong / light
end

test("an effect has the command's checksum", function()
  local fx = pyrotick.load("./stars.toml")
  fx:fire()
  steps(fx.world, 90)
  equal(fx:getChecksum(), expected[1])
end)

test("a battle has the command's checksum, and again after a rollback", function()
  local game = pyrotick.loadRules("rules.toml")
  for column, kind in ipairs({ "drone", "queen", "turret" }) do game:spawn(kind, 200 * column, 600 * 19661 / 65536) end
  local ship = game:spawn("ship", 400, 500)
  local function play(frames)
    for _ = 1, frames do game:update(0.05, function() ship:setHealth(2 ^ 32 - 1) end) end
  end
  play(100)
  local snapshot = game:save()
  for _ = 1, 2 do
    game:restore(snapshot)
    play(100)
    equal(game:getTick(), 600)
    equal(game:getChecksum(), expected[2])
  end
  local share = difference(game)
  assert(share < 0.06, share)
  refuses("damaged", game.restore, game, snapshot:sub(1, -9))
end)

test("every kind of look is drawn as the rasterizer draws it", function()
  local blends = ""
  for _, blend in ipairs({ "alpha", "add", "multiply", "screen", "premultiplied" }) do
    blends = blends .. ("[[layer]]\nburst = 30\nsize = 60\nspeed = [0, 400]\ncolor = '#80402090'\nblend = '%s'\n"):format(blend)
  end
  local effects = { blends = pyrotick.load(write("blends.toml", blends)) }
  for _, name in ipairs({ "coins", "confetti", "explosion", "lightning", "petals", "smoke" }) do
    effects[name] = pyrotick.builtIn(name)
  end
  for name, fx in pairs(effects) do
    fx:fire()
    for _, ticks in ipairs({ 6, 24 }) do
      steps(fx.world, ticks)
      local share = difference(fx.world)
      print(("%s differs from the rasterizer's frame by %.1f%% of its light"):format(name, 100 * share))
      assert(share < 0.15, name .. " " .. share)
    end
  end
end)

test("it draws with LÖVE's transform and colour, and leaves its state alone", function()
  local fx = pyrotick.load(write("dot.toml", "burst = 1\nspeed = 0\nsize = 10\nshape = 'square'\nlife = 9"))
  fx:fire(10, 20)
  fx:update(0.1)
  local image = picture(function()
    love.graphics.push("all")
    love.graphics.scale(1.5)
    love.graphics.setColor(1, 0.5, 0, 0.5)
    love.graphics.setBlendMode("subtract")
    fx:draw(100, 0, 0, 2)
    assert(love.graphics.getBlendMode() == "subtract" and not love.graphics.getShader())
    love.graphics.pop()
  end)
  local red, green, blue = image:getPixel(190, 70)
  near(red, 0.5)
  near(green, 0.25)
  near(blue + image:getPixel(30, 60), 0)
end)

test("emitters are steered, and end quietly", function()
  local fx = pyrotick.load(write("jet.toml", "rate = 60\nspeed = 99\ndirection = 0\nlife = 0.5\nreport = true"), { adjustable = true })
  local jet = fx:fire(5, 5)
  assert(select(2, fx:fire(0, 0)):find("raise `emitters`"))
  assert(jet:setPosition(50, 60) and jet:moveTo(50, 60) and jet:setRotation(math.pi / 2) and jet:setSpeed(2))
  assert(jet:setRate(1) and jet:setScale(1) and jet:setColor({ 1, 0, 0 }))
  equal(select(2, jet:getPosition()), 60)
  steps(fx.world, 40)
  local death = fx.world:getParticleEvents()[1]
  assert(death.kind == "death" and death.effect == fx and death.layer == 1 and math.abs(death.vy - 198) < 0.1)
  refuses("target", jet.setTarget, jet, 1, 1)
  write("jet.toml", "rate = 60\nlife = 0.5\nsize = 99")
  fx:reload()
  assert(fx:getCount() > 25 and jet:stop() and not jet:stop() and not jet:getPosition())
  steps(fx.world, 40)
  assert(fx:isFinished())
end)

test("particles meet tiles and colliders", function()
  local text = "burst = 1\nspeed = 0\ngravity = [0, 900]\nlife = 9\nreport = true\ncolliders = [{ world = true }]"
  local fx = pyrotick.load(write("drop.toml", text))
  local function landing()
    fx.world:restart()
    fx:fire(15, 0)
    for _ = 1, 60 do
      fx.world:step()
      if fx.world:getParticleEvents()[1] then return fx.world:getParticleEvents()[1].y end
    end
    return 0
  end
  fx.world:setTiles({ "#.", { 0, false }, { 0, 1 } }, 10, 0, 50)
  near(landing(), 70, 0.1)
  fx.world:setTile(2, 2, true)
  near(landing(), 60, 0.1)
  fx.world:setTiles()
  for y, shape in pairs({ [30] = { "line", 0, 30, 99, 30 }, [40] = { "rectangle", 9, 40, 9, 9 }, [45] = { "circle", 15, 50, 5 } }) do
    fx.world:setColliders({ shape })
    near(landing(), y, 0.1)
  end
end)

test("a battle's events, actors and queries are by name", function()
  local game = pyrotick.loadRules("rules.toml")
  local ship, drone = game:spawn("ship", 400, 500), game:spawn("drone", 400, 300)
  drone.prize = 7
  steps(game, 40)
  assert(ship:setUpgrade({ damage = 99 }) and ship:grant(2, 9) and ship:hasPower(2) and not ship:hasPower(1))
  assert(game:getNearest("foes", 0, 0) == drone and #game:getActors() == 2 and #game:getActors({ "foes" }, 0, 0, 9) == 0)
  equal(select(3, game:rayCast("foes", 400, 500, 400, 0)), drone)
  equal(ship:fire("twin"), 2)
  near(game:getBullets("heroes")[2].vy, -760)
  game:update(0.25)
  local kill = game:getEvents()[2]
  assert(kill.kind == "kill" and kill.cause == "shot" and kill.by == ship and kill.bullet.kind == "bolt")
  assert(kill.actor.prize == 7 and kill.actor.kind == "drone" and not drone:isAlive() and not drone:moveTo(0, 0))
  assert(game:getEffect("boom"):getCount() == 140 and game:cancelBullets("foes") == 3)

  equal(game:blast("heroes", 400, 500, 9, 1), 1)

  local shooter = game:startScript(game:loadScript("spiral.xml", "orb"), { x = 99, y = 99 })
  game:step()
  assert(game:isRunning(shooter) and game:stopScript(shooter) and #game:getBullets("foes", 99, 99, 20) == 5)
  for _ = 1, 300 do
    game:spawn("turret", 9, 9):remove()
    game:step()
  end
  equal(game:getActors()[1], ship)
  refuses("did you mean `queen`?", game.spawn, game, "quen", 0, 0)
end)

test("an actor's table outlasts a rollback, and never stands for another", function()
  local game = pyrotick.loadRules("rules.toml")
  local ship = game:spawn("ship", 9, 9)
  local snapshot, drone = game:save(), game:spawn("drone", 5, 5)
  ship:remove()
  for _ = 1, 200 do
    game:spawn("turret", 9, 9):remove()
    game:step()
  end
  collectgarbage()
  game:restore(snapshot)
  local queen = game:spawn("queen", 7, 7)
  assert(game:getActors()[1] == ship and queen ~= drone and queen:isAlive() and not drone:isAlive())
  game:shiftOrigin(2, 0)
  equal(queen:getPosition(), 5)
  game:restart()
  assert(game:spawn("drone", 1, 1):isAlive() and not ship:moveTo(0, 0) and ship:fire("twin") == 0)
end)

test("a mistake is an error at the game's own line, and a loss is printed once", function()
  refuses("bad.toml:2:1: unknown key `lifetme`", pyrotick.load, "bad.toml")
  refuses("absent.toml: cannot be read", pyrotick.load, "absent.toml")
  refuses("unknown option `emiters`", pyrotick.builtIn, "fire", { emiters = 2 })
  local real_print, lines = print, {}
  _G.print = function(line) lines[#lines + 1] = line end
  local fx = pyrotick.load(write("small.toml", "texture = 'gone.png'\nrate = 999\ncapacity = 2"))
  fx:fire(0, 0)
  for _ = 1, 2 do
    fx:update(0.1)
    fx.world:printWarnings()
  end
  _G.print = real_print
  assert(#lines == 2 and lines[1]:find("gone.png") and lines[2]:find("capacity"), table.concat(lines, "\n"))
  refuses("a number is expected", fx.fire, fx, 1)
  refuses("call `update` with a colon", fx.update, 0.1)
  refuses("a name is expected", pyrotick.load, pyrotick, "it.toml")
  local game = pyrotick.loadRules("rules.toml")
  refuses("a table of x y", game.fire, game, "twin", 9, 9)
  refuses("shares a world", fx.update, game:getEffect("boom"), 0.1)
  fx:release()
  refuses("released", fx.update, fx, 0)
end)

test("the collector frees a world", function()
  local id = ffi.new("PyroWorld", pyrotick.builtIn("snow").world:id())
  collectgarbage()
  collectgarbage()
  equal(pyrotick.C.pyro_step(id), pyrotick.C.PYRO_STALE)
end)

test("the manual's first effect burns where the pointer goes", function()
  require("first")
  love.mousemoved(200, 300)
  for _ = 1, 120 do love.update(1 / 60) end
  local image = picture(love.draw)
  assert(image:getPixel(200, 270) > 0.9 and image:getPixel(400, 420) == 0)
end)

test("the shooter is played", function()
  local x, score_line, lives, best = 400, "", {}, 0
  love.mouse.getPosition, love.mouse.isDown = function() return x, 500 end, function() return true end
  local real_print = love.graphics.print
  love.graphics.print = function(text, ...)
    score_line = text
    real_print(text, ...)
  end
  require("game")
  love.load()
  for frame = 1, 900 do
    x = 200 + 200 * (math.floor(frame / 50) % 3) + 12 * math.sin(frame / 5)
    love.update(1 / 30)
    love.mousepressed()
    if frame % 30 == 0 then
      local image = picture(love.draw, love.graphics.getBackgroundColor())
      if frame == 120 then image:encode("png", "shooter.png") end
      lives[score_line:match("LIVES (%d)")] = true
      best = math.max(best, tonumber(score_line:match("SCORE (%d+)")))
    end
  end
  assert(lives["3"] and lives["2"] and best >= 1300, best)
end)

function love.run()
  expected = { arg[2], arg[3] }
  local failures = 0
  for _, each in ipairs(tests) do
    local is_passed, cause = xpcall(each[2], debug.traceback)
    print((is_passed and "passed: " or "FAILED: ") .. each[1] .. (is_passed and "" or "\n" .. cause))
    failures = failures + (is_passed and 0 or 1)
  end
  return function() return failures end
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end
