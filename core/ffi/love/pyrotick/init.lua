-- Pyrotick for LÖVE 11: particles and bullet hell. Copy this folder into your game.
local package_name = (...):gsub("%.init$", "")
local native = require(package_name .. ".native")
local Battle = require(package_name .. ".battle")
local World = require(package_name .. ".world")

---`C` is the whole C library, for what the methods leave out.
local pyrotick = { C = native.C }

---A set of effects that update and draw as one.
---@param options? { seed?: integer, tickRate?: integer }
---@return pyrotick.World
function pyrotick.newWorld(options)
  return World.new(World, options --[[@as pyrotick.Options]])
end

---@param add fun(world: pyrotick.World, name: string, options: pyrotick.Options): pyrotick.Effect
---@param name string
---@param options? pyrotick.Options
---@return pyrotick.Effect
local function alone(add, name, options)
  local rest = {}
  native.name(name)
  native.check_keys(options or {}, "seed tickRate emitters capacity spare scale adjustable flipY")
  for key, value in pairs(options or {}) do
    rest[key] = value
  end
  local world = pyrotick.newWorld({ seed = rest.seed, tickRate = rest.tickRate })
  rest.seed, rest.tickRate = nil, nil
  local effect = add(world, name, rest)
  effect.is_alone = true
  return effect
end

---An effect from LÖVE's file system: TOML, .ptk, Particle Designer's or libGDX's.
---@param path string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function pyrotick.load(path, options)
  return alone(World.load, path, options)
end

---A built-in effect, such as "fire".
---@param name string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function pyrotick.builtIn(name, options)
  return alone(World.builtIn, name, options)
end

---A battle under a rules file, with the effects and the BulletML that it names.
---@param path string
---@param options? { seed?: integer }
---@return pyrotick.Battle
function pyrotick.loadRules(path, options)
  return Battle.open(path, options --[[@as pyrotick.Options]])
end

return pyrotick
