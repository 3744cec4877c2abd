local ffi = require("ffi")
local native = require((...):match("^(.*)%.") .. ".native")
local C, check, count, fixed, vec = native.C, native.check, native.count, native.fixed, native.vec

---A ship, a foe or a pickup. It is the same table in every event, so keep what you like in it. Once it is gone,
---what changes it returns false, and what reads it returns nothing.
---@class pyrotick.Actor
---@field id integer
---@field kind string
---@field package battle pyrotick.Battle
local Actor = {}
Actor.__index = Actor

---@param battle pyrotick.Battle
---@param id integer
---@param kind string
---@return pyrotick.Actor
function Actor.new(battle, id, kind)
  return setmetatable({ battle = battle, id = id, kind = kind }, Actor)
end

local info = ffi.new("PyroActorInfo") --[[@as any]]

---@param actor pyrotick.Actor
---@return boolean is_there
local function read(actor)
  return check(C.pyro_actor_info(actor.battle:id(), actor.id, info, ffi.sizeof(info)))
end

---@return boolean
function Actor:isAlive()
  return read(self) and info.is_alive
end

---@return number? x, number? y
function Actor:getPosition()
  if read(self) then return native.xy(info.position) end
end

---@return number? x, number? y
function Actor:getVelocity()
  if read(self) then return native.xy(info.velocity) end
end

---@return number? radians
function Actor:getRotation()
  if read(self) then return math.rad(info.facing.bits / 65536) end
end

---@return integer?
function Actor:getHealth()
  if read(self) then return info.health end
end

---@param power integer From 0 to 7.
---@return boolean
function Actor:hasPower(power)
  return read(self) and math.floor(info.powers / 2 ^ power) % 2 == 1
end

---Moves it. The next step collides it on the way, and slides it along walls.
---@param x number
---@param y number
---@return boolean
function Actor:moveTo(x, y)
  return check(C.pyro_actor_move_to(self.battle:id(), self.id, vec(x, y)))
end

---Puts it somewhere else, and meets nothing on the way.
---@param x number
---@param y number
---@return boolean
function Actor:setPosition(x, y)
  return check(C.pyro_actor_teleport(self.battle:id(), self.id, vec(x, y)))
end

---@param x number
---@param y number
---@return boolean
function Actor:setVelocity(x, y)
  return check(C.pyro_actor_set_velocity(self.battle:id(), self.id, vec(x, y)))
end

---Pushes it this far in all, on top of its own motion.
---@param x number
---@param y number
---@return boolean
function Actor:knockBack(x, y)
  return check(C.pyro_actor_knock_back(self.battle:id(), self.id, vec(x, y)))
end

---Turns it, with its hitboxes, its coats and what it fires.
---@param radians number
---@return boolean
function Actor:setRotation(radians)
  return check(C.pyro_actor_set_facing(self.battle:id(), self.id, native.angle(radians)))
end

---@param factor number
---@return boolean
function Actor:setScale(factor)
  return check(C.pyro_actor_set_scale(self.battle:id(), self.id, fixed(factor)))
end

---@param red number|number[]
---@param green? number
---@param blue? number
---@param alpha? number
---@return boolean
function Actor:setColor(red, green, blue, alpha)
  return check(C.pyro_actor_set_tint(self.battle:id(), self.id, native.color(red, green, blue, alpha)))
end

---This neither kills nor revives.
---@param health integer
---@return boolean
function Actor:setHealth(health)
  return check(C.pyro_actor_set_health(self.battle:id(), self.id, count(health)))
end

---Makes it one of another kind, whose guns start anew.
---@param kind string
---@return boolean
function Actor:setKind(kind)
  local number = self.battle:find(C.PYRO_ACTOR_KINDS, kind)
  self.kind = kind
  return check(C.pyro_actor_set_kind(self.battle:id(), self.id, number))
end

---Upgrades the `upgradable` bullets that it fires from now on.
---@param upgrade { damage?: integer, pierce?: integer, scale?: number, color?: number[] }
---@return boolean
function Actor:setUpgrade(upgrade)
  native.check_keys(upgrade, "damage pierce scale color")
  local scale, tint = fixed(upgrade.scale or 0), upgrade.color and native.color(upgrade.color) or 0
  local own = ffi.new("PyroUpgrade", count(upgrade.damage or 0), count(upgrade.pierce or 0), scale, tint)
  return check(C.pyro_actor_set_upgrade(self.battle:id(), self.id, own, ffi.sizeof(own)))
end

---@param seconds number
---@return boolean
function Actor:makeInvulnerable(seconds)
  return check(C.pyro_actor_make_invulnerable(self.battle:id(), self.id, fixed(seconds)))
end

---@param power integer From 0 to 7.
---@param seconds number
---@return boolean
function Actor:grant(power, seconds)
  return check(C.pyro_actor_grant(self.battle:id(), self.id, count(power), fixed(seconds)))
end

---Hits it at the start of the next step.
---@param damage integer
---@param by? pyrotick.Actor
---@return boolean
function Actor:hurt(damage, by)
  return check(C.pyro_actor_hurt(self.battle:id(), self.id, count(damage), by and by.id or 0))
end

---Removes it at once, with no event.
---@return boolean
function Actor:remove()
  return check(C.pyro_actor_remove(self.battle:id(), self.id))
end

---Fires a pattern of the rules, the way that it faces.
---@param pattern string
---@param tick? integer With a count of ticks, such as how long a button has been held, only what is due by its `every`.
---@return integer fired
function Actor:fire(pattern, tick)
  return self.battle:fire(pattern, { owner = self }, tick)
end

return native.guard(Actor)
