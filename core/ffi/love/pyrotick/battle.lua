local ffi = require("ffi")
local package_name = (...):match("^(.*)%.")
local native = require(package_name .. ".native")
local Actor = require(package_name .. ".actor")
local Effect = require(package_name .. ".effect")
local World = require(package_name .. ".world")
local C, check, count, fixed, vec = native.C, native.check, native.count, native.fixed, native.vec

local EVENTS = {
  "hit", "kill", "graze", "pickup", "bullet-expired", "actor-expired", "buried", "power-ended", "bullet-at-wall",
  "actor-at-wall", "burst",
}
-- It would take 4 billion spawns to come to this number.
local NO_ACTOR = 2 ^ 32 - 1
local CAUSES = { "shot", "ram", "game", "blast" }

---A world with the bullets, the actors and the effects of a rules file.
---@class pyrotick.Battle : pyrotick.World
---@field private names table<integer, string[]> Those of each PyroList, from 0.
---@field private actors table<integer, pyrotick.Actor> Weak, so that one which the game holds outlasts a rollback.
---@field private living table<integer, pyrotick.Actor> This keeps those that may still be there.
---@field private actor_limit integer When it has made so many more, it lets go of the ones that are gone.
---@field private events pyrotick.List
local Battle = setmetatable({}, World)
Battle.__index = Battle

---@alias pyrotick.Teams string|string[]

local number = ffi.new("uint32_t[1]")

---@param path string
---@param options? pyrotick.Options
---@return pyrotick.Battle
function Battle.open(path, options)
  native.check_keys(options or {}, "seed")
  local self, name = World.new(Battle, options), ffi.new("const char *[1]")
  native.load(path, nil, function(...) return C.pyro_load_rules(self:id(), ...) end)
  self.names, self.events = {}, native.list("PyroBattleEvent")
  self.actors, self.living, self.actor_limit = setmetatable({}, { __mode = "v" }), {}, 64
  for _, list in ipairs({ C.PYRO_ACTOR_KINDS, C.PYRO_BULLET_KINDS }) do
    self.names[list] = {}
    for index = 0, math.huge do
      if C.pyro_name(self:id(), list, index, name) ~= C.PYRO_OK then break end
      self.names[list][index] = ffi.string(name[0])
    end
  end
  for index = 0, self:info().effects - 1 do
    self.effects[index] = Effect.new(self, index)
  end
  self:printWarnings()
  return self
end

---The number of a name in a PyroList, for any function of `pyrotick.C`.
---@param list integer
---@param name string
---@return integer
function Battle:find(list, name)
  check(C.pyro_find(self:id(), list, native.name(name), number))
  return number[0]
end

---@private
---@param teams? pyrotick.Teams All by default.
---@return integer
function Battle:bits(teams)
  local bits = teams and 0 or 255
  for _, name in ipairs(type(teams) == "table" and teams or { teams }) do
    bits = bit.bor(bits, self:find(C.PYRO_TEAMS, name --[[@as string]]))
  end
  return bits
end

local actor_info = ffi.new("PyroActorInfo") --[[@as any]]

---The one table of an actor.
---@private
---@param id integer
---@param kind? integer
---@return pyrotick.Actor?
function Battle:actor(id, kind)
  if id == 0 then return nil end
  if not kind and C.pyro_actor_info(self:id(), id, actor_info, ffi.sizeof(actor_info)) == C.PYRO_OK then
    kind = actor_info.kind
  end
  local name = self.names[C.PYRO_ACTOR_KINDS][kind]
  local actor = self.actors[id] or Actor.new(self, id, name)
  if not self.living[id] then self.actor_limit = self.actor_limit - 1 end
  self.actors[id], self.living[id], actor.kind = actor, actor, name or actor.kind
  return actor
end

---Numbers come again after a rollback or a restart, and an old table must not stand for the new actor.
---@private
---@param id integer
function Battle:retire(id)
  if self.actors[id] then self.actors[id].id = NO_ACTOR end
  self.actors[id], self.living[id] = nil, nil
end

---@private
function Battle:forget_actors()
  self.actor_limit = 64
  for id in pairs(self.living) do
    if C.pyro_actor_info(self:id(), id, actor_info, ffi.sizeof(actor_info)) == C.PYRO_OK then
      self.actor_limit = self.actor_limit + 1
    else
      self.living[id] = nil
    end
  end
end

---@private
---@param ticks integer
---@param before? fun()
function Battle:run(ticks, before)
  if self.actor_limit < 0 then self:forget_actors() end
  self.events.count, self.particle_events.count = 0, 0
  for _ = 1, ticks do
    if before then before() end
    World.step(self)
    native.fill(self.events, function(...) return C.pyro_battle_events(self:id(), ...) end, self.events.count)
    self:read_particle_events(self.particle_events.count)
  end
end

---Runs the ticks that are due after so many seconds, and keeps the events of them all.
---@param seconds number
---@param beforeEachTick? fun() The place for input and for timed fire, which then do not depend on the frame rate.
function Battle:update(seconds, beforeEachTick)
  check(C.pyro_ticks_due(self:id(), native.time(seconds), number))
  self:run(number[0], beforeEachTick)
end

---Runs one tick, for a game that keeps its own time.
function Battle:step()
  self:run(1)
end

---@param seed? integer
function Battle:restart(seed)
  World.restart(self, seed)
  for id in pairs(self.actors) do self:retire(id) end
  self:run(0)
end

---@return pyrotick.ParticleEvent[]
function Battle:getParticleEvents()
  return self:kept_particle_events()
end

---@class pyrotick.Bullet
---@field id integer
---@field kind string
---@field x number
---@field y number
---@field vx number
---@field vy number

---@private
---@param subject any
---@param velocity any
---@return pyrotick.Bullet?
function Battle:bullet(subject, velocity)
  if subject.id == 0 then return nil end
  local bullet = { id = subject.id, kind = self.names[C.PYRO_BULLET_KINDS][subject.kind] }
  bullet.x, bullet.y = native.xy(subject.position)
  bullet.vx, bullet.vy = native.xy(velocity)
  return bullet
end

---@class pyrotick.Event
---@field kind string Such as "hit", "kill", "graze" or "pickup".
---@field cause? "shot"|"ram"|"game"|"blast" That of a hit or a kill.
---@field amount integer The damage, the power that has ended, or 1 for a bounce.
---@field x number
---@field y number
---@field actor? pyrotick.Actor The one that it has happened to.
---@field other? pyrotick.Actor The one that has rammed it, or the pickup.
---@field by? pyrotick.Actor The one that has done the damage, or owns the bullet.
---@field bullet? pyrotick.Bullet
---@field column? integer That of a wall, from 1.
---@field row? integer

---The events of the last update or step, in their order.
---@return pyrotick.Event[]
function Battle:getEvents()
  local events = {}
  for index = 1, self.events.count do
    local raw = self.events.items[index - 1]
    local event = { kind = EVENTS[raw.kind + 1] or "other", cause = CAUSES[raw.cause], amount = raw.amount }
    event.x, event.y = native.xy(raw.position)
    event.actor, event.other = self:actor(raw.actor.id, raw.actor.kind), self:actor(raw.other.id, raw.other.kind)
    event.by, event.bullet = self:actor(raw.by), self:bullet(raw.bullet, raw.velocity)
    if event.kind:find("wall") then
      event.column, event.row = raw.column + 1, raw.row + 1
    end
    events[index] = event
  end
  return events
end

---Adds an actor. There is none if the rules' room for them is full.
---@param kind string
---@param x number
---@param y number
---@return pyrotick.Actor?
function Battle:spawn(kind, x, y)
  local kind_number = self:find(C.PYRO_ACTOR_KINDS, kind)
  check(C.pyro_spawn(self:id(), kind_number, vec(x, y), number))
  self:retire(number[0])
  return self:actor(number[0], kind_number)
end

---An effect of the rules, to fire it yourself.
---@param name string
---@return pyrotick.Effect
function Battle:getEffect(name)
  return self.effects[self:find(C.PYRO_EFFECTS, name)]
end

---Where a pattern is fired from: a place, an owner, or both.
---@alias pyrotick.Muzzle { x?: number, y?: number, owner?: pyrotick.Actor, angle?: number }

---@param from pyrotick.Muzzle
---@return ffi.cdata*
local function muzzle(from)
  native.check_keys(from, "x y owner angle")
  local is_placed = not from.owner or from.x ~= nil or from.y ~= nil
  local position = is_placed and vec(from.x, from.y) or vec(0, 0)
  local owner = from.owner and from.owner.id or 0
  return ffi.new("PyroMuzzle", owner, position, native.angle(from.angle or 0), 0, is_placed, from.angle ~= nil)
end

---Fires a pattern of the rules.
---@param pattern string
---@param from pyrotick.Muzzle
---@param tick? integer With a count of ticks, only what is due by its `every`.
---@return integer fired
function Battle:fire(pattern, from, tick)
  local which, where, size = self:find(C.PYRO_PATTERNS, pattern), muzzle(from), ffi.sizeof("PyroMuzzle")
  local status = tick and C.pyro_fire_timed(self:id(), which, where, size, count(tick), number)
    or C.pyro_fire_pattern(self:id(), which, where, size, number)
  return check(status) and number[0] or 0
end

---Adds one bullet.
---@param kind string
---@param x number
---@param y number
---@param vx number
---@param vy number
---@return boolean is_fired
function Battle:shoot(kind, x, y, vx, vy)
  return check(C.pyro_shoot(self:id(), self:find(C.PYRO_BULLET_KINDS, kind), vec(x, y), vec(vx, vy), nil))
end

---Loads BulletML that fires bullets of that kind. Do so before the battle starts.
---@param path string
---@param kind string
---@param options? { scale?: number, capacity?: integer }
---@return integer script
function Battle:loadScript(path, kind, options)
  local bullet = self:find(C.PYRO_BULLET_KINDS, kind)
  native.load(path, options --[[@as pyrotick.Options]], function(name, source, size)
    return C.pyro_add_script(self:id(), name, source, size, bullet, number)
  end)
  self:printWarnings()
  return number[0]
end

---Runs a script once. With an owner it follows that, and ends with its death.
---@param script integer
---@param from pyrotick.Muzzle
---@return integer? shooter
function Battle:startScript(script, from)
  local status = C.pyro_start_script(self:id(), count(script), muzzle(from), ffi.sizeof("PyroMuzzle"), number)
  return check(status) and number[0] or nil
end

---@param shooter integer
---@return boolean
function Battle:isRunning(shooter)
  return check(C.pyro_check_script(self:id(), count(shooter)))
end

---@param shooter integer
---@return boolean was_running
function Battle:stopScript(shooter)
  return check(C.pyro_stop_script(self:id(), count(shooter)))
end

---@param rank number BulletML's `$rank`, from 0 to 1.
function Battle:setRank(rank)
  check(C.pyro_set_rank(self:id(), fixed(rank)))
end

---@private
---@param list pyrotick.List
---@param get function
---@param teams? pyrotick.Teams
---@param x? number
---@param y? number
---@param radius? number
function Battle:query(list, get, teams, x, y, radius)
  local query = ffi.new("PyroQuery", self:bits(teams)) --[[@as any]]
  if x then
    query.area, query.radius = native.rect(x, y --[[@as number]], 0, 0), fixed(math.max(radius or 0, 1 / 65536))
  end
  native.fill(list, function(...) return get(self:id(), query, ffi.sizeof(query), ...) end)
end

local found_actors, found_bullets = native.list("PyroActorInfo"), native.list("PyroBulletInfo")

---The living actors, oldest first: perhaps only of some teams, and only those that touch a circle.
---@param teams? pyrotick.Teams
---@param x? number
---@param y? number
---@param radius? number
---@return pyrotick.Actor[]
function Battle:getActors(teams, x, y, radius)
  self:query(found_actors, C.pyro_list_actors, teams, x, y, radius)
  local actors = {}
  for index = 1, found_actors.count do
    actors[index] = self:actor(found_actors.items[index - 1].id, found_actors.items[index - 1].kind)
  end
  return actors
end

---The same of bullets, as they are now.
---@param teams? pyrotick.Teams
---@param x? number
---@param y? number
---@param radius? number
---@return pyrotick.Bullet[]
function Battle:getBullets(teams, x, y, radius)
  self:query(found_bullets, C.pyro_list_bullets, teams, x, y, radius)
  local bullets = {}
  for index = 1, found_bullets.count do
    bullets[index] = self:bullet(found_bullets.items[index - 1], found_bullets.items[index - 1].velocity)
  end
  return bullets
end

---@param teams pyrotick.Teams
---@param x number
---@param y number
---@return pyrotick.Actor?
function Battle:getNearest(teams, x, y)
  check(C.pyro_nearest_actor(self:id(), self:bits(teams), vec(x, y), number))
  return self:actor(number[0])
end

---Where a line first meets a wall or an actor of these teams, or else ends.
---@param teams pyrotick.Teams
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number x, number y, pyrotick.Actor? actor, boolean is_wall
function Battle:rayCast(teams, x1, y1, x2, y2)
  local hit = ffi.new("PyroRayHit") --[[@as any]]
  check(C.pyro_cast_ray(self:id(), self:bits(teams), vec(x1, y1), vec(x2, y2), hit, ffi.sizeof(hit)))
  local x, y = native.xy(hit.position)
  return x, y, self:actor(hit.actor), hit.is_wall
end

---Removes the bullets of these teams: all, or those that touch a circle.
---@param teams pyrotick.Teams
---@param x? number
---@param y? number
---@param radius? number
---@return integer removed
function Battle:cancelBullets(teams, x, y, radius)
  local reach = x and math.max(native.number(radius), 1 / 65536) or 0
  check(C.pyro_cancel_bullets(self:id(), self:bits(teams), vec(x or 0, y or 0), fixed(reach), number))
  return number[0]
end

---Hurts the actors of these teams that a circle touches.
---@param teams pyrotick.Teams
---@param x number
---@param y number
---@param radius number
---@param damage integer
---@return integer reached
function Battle:blast(teams, x, y, radius, damage)
  local blast = ffi.new("PyroBlast", self:bits(teams), vec(x, y), fixed(radius), count(damage))
  check(C.pyro_blast(self:id(), blast, ffi.sizeof(blast), number))
  return number[0]
end

---@param teams pyrotick.Teams
---@param scale number How fast their time runs, from 0 to 1.
function Battle:setTimeScale(teams, scale)
  check(C.pyro_set_time_scale(self:id(), self:bits(teams), fixed(scale)))
end

---Moves or resizes the field, outside which bullets and actors are recycled.
---@param x number
---@param y number
---@param width number
---@param height number
function Battle:setField(x, y, width, height)
  check(C.pyro_set_field(self:id(), native.rect(x, y, width, height)))
end

---A whole number from 1 to `limit`, which snapshots hold and peers agree on.
---@param limit integer
---@return integer
function Battle:random(limit)
  check(C.pyro_random(self:id(), count(limit), number))
  return number[0] + 1
end

---@return integer
function Battle:getTick()
  return tonumber(self:info().tick) --[[@as integer]]
end

return native.guard(Battle)
