local ffi = require("ffi")
local package_name = (...):match("^(.*)%.")
local native = require(package_name .. ".native")
local Emitter = require(package_name .. ".emitter")
local C, check, vec = native.C, native.check, native.vec

---An effect in a world. One from `pyrotick.load` has that to itself.
---@class pyrotick.Effect
---@field world pyrotick.World
---@field is_alone? boolean Whether it stands for that world.
---@field package number integer
---@field package options? pyrotick.Options
---@field package path? string
local Effect = {}
Effect.__index = Effect

---@param world pyrotick.World
---@param number integer
---@param path? string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function Effect.new(world, number, path, options)
  return setmetatable({ world = world, number = number, path = path, options = options }, Effect)
end

local info = ffi.new("PyroEffectInfo") --[[@as any]]

---@param effect pyrotick.Effect
---@return any
local function info_of(effect)
  check(C.pyro_effect_info(effect.world:id(), effect.number, info, ffi.sizeof(info)))
  return info
end

---Starts a copy, at the effect's own origin by default. There is none while all its `emitters` are busy.
---@param x? number
---@param y? number
---@return pyrotick.Emitter? emitter, string? why_not
function Effect:fire(x, y)
  local handle, position = ffi.new("PyroEmitter"), (x or y) and vec(x --[[@as number]], y --[[@as number]])
  local is_fired = check(C.pyro_fire(self.world:id(), self.number, position or info_of(self).origin, handle))
  if not is_fired then return nil, ffi.string(C.pyro_message()) end
  return Emitter.new(self.world, handle)
end

---Makes so many particles of each layer at once, with no emitter.
---@param x number
---@param y number
---@param count integer
function Effect:burst(x, y, count)
  check(C.pyro_burst(self.world:id(), self.number, vec(x, y), native.count(count)))
end

---Ends its emitters. Its particles live on.
function Effect:stop()
  check(C.pyro_effect_stop(self.world:id(), self.number))
end

---Removes its particles. Its emitters go on.
function Effect:clear()
  check(C.pyro_effect_clear(self.world:id(), self.number))
end

---@param x number
---@param y number
function Effect:setGravity(x, y)
  check(C.pyro_effect_set_gravity(self.world:id(), self.number, vec(x, y)))
end

---@param x number
---@param y number
function Effect:setWind(x, y)
  check(C.pyro_effect_set_wind(self.world:id(), self.number, vec(x, y)))
end

---Particles die outside these.
---@param x number
---@param y number
---@param width number
---@param height number
function Effect:setBounds(x, y, width, height)
  check(C.pyro_effect_set_bounds(self.world:id(), self.number, native.rect(x, y, width, height)))
end

---@return integer particles
function Effect:getCount()
  return info_of(self).particles
end

---Whether it is not emitting, and no particle is alive.
---@return boolean
function Effect:isFinished()
  return info_of(self).is_finished
end

---The hash that `pyrotick trace` prints too.
---@return string
function Effect:getChecksum()
  return native.checksum(C.pyro_effect_checksum, self.world:id(), self.number)
end

---Reads its file again, or another, and carries on with its emitters and particles. An error leaves it as it was.
---@param path? string
function Effect:reload(path)
  path = path or self.path or native.refuse("give the path of a file to reload it from") --[[@as string]]
  native.load(path, self.options, function(...)
    return C.pyro_replace_effect(self.world:id(), self.number, ...)
  end)
  self.path = path
  self.world:printWarnings()
end

---@param effect pyrotick.Effect
---@param method string
---@return pyrotick.World
local function own_world(effect, method)
  if not effect.is_alone then
    native.refuse(("this effect shares a world, so `%s` that, or use pyrotick.load"):format(method))
  end
  return effect.world
end

---Runs the ticks that are due after so many seconds.
---@param seconds number
function Effect:update(seconds)
  own_world(self, "update"):update(seconds)
end

---Draws it with LÖVE's transform, colour and canvas.
---@param ... number What `love.graphics.draw` takes after its drawable: x, y, a rotation and so on.
function Effect:draw(...)
  own_world(self, "draw"):draw(...)
end

---Frees it now, and not when the collector comes to it.
function Effect:release()
  own_world(self, "release"):release()
end

return native.guard(Effect)
