local ffi = require("ffi")
local native = require((...):match("^(.*)%.") .. ".native")
local C, check, fixed, vec = native.C, native.check, native.fixed, native.vec

---One playing copy of an effect. Its methods return whether it is still there.
---@class pyrotick.Emitter
---@field package world pyrotick.World
---@field package handle ffi.cdata*
local Emitter = {}
Emitter.__index = Emitter

---@param world pyrotick.World
---@param handle ffi.cdata*
---@return pyrotick.Emitter
function Emitter.new(world, handle)
  return setmetatable({ world = world, handle = handle }, Emitter)
end

---Where it was last sent, or nothing once it has ended.
---@return number? x, number? y
function Emitter:getPosition()
  local position = ffi.new("PyroVec2")
  if check(C.pyro_emitter_position(self.world:id(), self.handle, position)) then return native.xy(position) end
end

---Moves it over the next update, and leaves its births along the way.
---@param x number
---@param y number
---@return boolean
function Emitter:moveTo(x, y)
  return check(C.pyro_emitter_move_to(self.world:id(), self.handle, vec(x, y)))
end

---Puts it somewhere else, with no births on the way.
---@param x number
---@param y number
---@return boolean
function Emitter:setPosition(x, y)
  return check(C.pyro_emitter_teleport(self.world:id(), self.handle, vec(x, y)))
end

---Ends it. Its particles live on.
---@return boolean
function Emitter:stop()
  return check(C.pyro_emitter_stop(self.world:id(), self.handle))
end

---Moves what its particles seek and its beams end at.
---@param x number
---@param y number
---@return boolean
function Emitter:setTarget(x, y)
  return check(C.pyro_emitter_set_target(self.world:id(), self.handle, vec(x, y)))
end

---@param factor number From 0 to 16. Above 1 its effect needs `spare` room.
---@return boolean
function Emitter:setRate(factor)
  return check(C.pyro_emitter_set_rate(self.world:id(), self.handle, fixed(factor)))
end

---Turns its births from now on.
---@param radians number
---@return boolean
function Emitter:setRotation(radians)
  return check(C.pyro_emitter_set_turn(self.world:id(), self.handle, native.angle(radians)))
end

---Multiplies the colours of its births from now on, in an effect that is `adjustable`.
---@param red number|number[]
---@param green? number
---@param blue? number
---@param alpha? number
---@return boolean
function Emitter:setColor(red, green, blue, alpha)
  return check(C.pyro_emitter_set_tint(self.world:id(), self.handle, native.color(red, green, blue, alpha)))
end

---Likewise their size, area, launch and gravity.
---@param factor number
---@return boolean
function Emitter:setScale(factor)
  return check(C.pyro_emitter_set_scale(self.world:id(), self.handle, fixed(factor)))
end

---Likewise their speed alone.
---@param factor number
---@return boolean
function Emitter:setSpeed(factor)
  return check(C.pyro_emitter_set_speed(self.world:id(), self.handle, fixed(factor)))
end

return native.guard(Emitter)
