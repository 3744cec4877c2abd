local ffi = require("ffi")
local package_name = (...):match("^(.*)%.")
local native = require(package_name .. ".native")
local Effect = require(package_name .. ".effect")
local Renderer = require(package_name .. ".renderer")
local C, check, vec = native.C, native.check, native.vec

---Effects that update, draw and roll back as one.
---@class pyrotick.World
---@field protected handle? ffi.cdata*
---@field protected effects table<integer, pyrotick.Effect> By their numbers.
---@field private renderer pyrotick.Renderer
---@field private printed table<string, boolean> The warnings that have been.
---@field private checked_at number When `update` has last looked for them.
---@field protected particle_events pyrotick.List
local World = {}
World.__index = World

---@generic T
---@param class T
---@param options? pyrotick.Options
---@return T
function World.new(class, options)
  options = options or {}
  native.check_keys(options, "seed tickRate")
  local setup, handle = ffi.new("PyroSetup") --[[@as any]], ffi.new("PyroWorld")
  setup.seed, setup.tick_rate = native.number(options.seed or 0), native.count(options.tickRate or 0)
  check(C.pyro_create_world(setup, ffi.sizeof(setup), handle))
  return setmetatable({
    handle = ffi.gc(handle, C.pyro_destroy_world),
    effects = {},
    renderer = Renderer.new(),
    printed = {},
    checked_at = 0,
    particle_events = native.list("PyroParticleEvent"),
  }, class)
end

---Its PyroWorld, for any function of `pyrotick.C`.
---@return ffi.cdata*
function World:id()
  return self.handle or native.refuse("the world has been released") --[[@as ffi.cdata*]]
end

---Frees it now, and not when the collector comes to it.
function World:release()
  if self.handle then check(C.pyro_destroy_world(ffi.gc(self.handle, nil --[[@as function]]))) end
  self.handle, self.renderer = nil, Renderer.new()
end

local info = ffi.new("PyroWorldInfo") --[[@as any]]

---@protected
---@return any
function World:info()
  check(C.pyro_world_info(self:id(), info, ffi.sizeof(info)))
  return info
end

---@private
---@param add function
---@param name string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function World:add(add, name, options)
  local number = ffi.new("uint32_t[1]")
  native.load(name, options, function(file, source, size)
    return add(self:id(), file, source, size, number)
  end)
  self:printWarnings()
  self.effects[number[0]] = Effect.new(self, number[0], add == C.pyro_add_effect and name or nil, options)
  return self.effects[number[0]]
end

---Adds an effect from LÖVE's file system, over those that it has.
---@param path string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function World:load(path, options)
  return self:add(C.pyro_add_effect, path, options)
end

---Adds a built-in effect, such as "fire".
---@param name string
---@param options? pyrotick.Options
---@return pyrotick.Effect
function World:builtIn(name, options)
  return self:add(C.pyro_add_built_in, name, options)
end

---What its files do without, and which pools have been too small.
---@return string[]
function World:getWarnings()
  local text, lines = ffi.new("const char *[1]"), {}
  check(C.pyro_warnings(self:id(), text))
  for line in ffi.string(text[0]):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

---Prints those that it has not yet, even with another count. Loading and `update` do so by themselves.
function World:printWarnings()
  for _, line in ipairs(self:getWarnings()) do
    local kind = line:gsub("%d+ ", "# "):gsub("particles?", "")
    if not self.printed[kind] then print("pyrotick: " .. line) end
    self.printed[kind] = true
  end
end

---@protected
function World:watch_for_losses()
  local now = love.timer.getTime()
  if now - self.checked_at < 1 then return end
  self.checked_at = now
  if self:info().dropped > 0 then self:printWarnings() end
end

---Runs the ticks that are due after so many seconds. Motion is smooth at any frame rate.
---@param seconds number
function World:update(seconds)
  check(C.pyro_advance(self:id(), native.time(seconds)))
  self:watch_for_losses()
end

---Runs one tick, for a game that keeps its own time.
function World:step()
  check(C.pyro_step(self:id()))
  self:watch_for_losses()
end

---Does all of `draw` but its draw calls.
function World:upload()
  self.renderer:upload(self:id(), self:info().atlas_revision)
end

---Draws it with LÖVE's transform, colour and canvas.
---@param ... number What `love.graphics.draw` takes after its drawable: x, y, a rotation and so on.
function World:draw(...)
  self:upload()
  love.graphics.push()
  if ... then love.graphics.applyTransform(love.math.newTransform(...)) end
  self.renderer:draw()
  love.graphics.pop()
end

---Makes that point the new (0, 0), for a game that travels further than 32,000 px. Set your walls anew.
---@param x number
---@param y number
function World:shiftOrigin(x, y)
  check(C.pyro_shift_origin(self:id(), vec(x, y)))
end

---Goes back to tick 0, with nothing playing. Keep no emitter or actor.
---@param seed? integer
function World:restart(seed)
  check(C.pyro_restart(self:id(), native.number(seed or 0)))
end

---@return integer particles, integer bullets, integer actors
function World:getCount()
  local all = self:info()
  return all.particles, all.bullets, all.actors
end

---The colour that its rules, or else its first effect, are meant to be shown on.
---@return number red, number green, number blue
function World:getBackgroundColor()
  local color = self:info().background
  return math.floor(color / 2 ^ 24) / 255, math.floor(color / 2 ^ 16) % 256 / 255, math.floor(color / 256) % 256 / 255
end

---@class pyrotick.ParticleEvent
---@field kind "collision"|"arrival"|"death"
---@field effect pyrotick.Effect
---@field layer integer From 1.
---@field x number
---@field y number
---@field vx number
---@field vy number

---@protected
---@param kept integer How many of the events that it has read stay.
function World:read_particle_events(kept)
  native.fill(self.particle_events, function(...) return C.pyro_particle_events(self:id(), ...) end, kept)
end

---@protected
---@return pyrotick.ParticleEvent[]
function World:kept_particle_events()
  local events = {}
  for index = 1, self.particle_events.count do
    local raw = self.particle_events.items[index - 1]
    local kind = ({ "collision", "arrival", "death" })[raw.kind + 1]
    local event = { kind = kind, effect = self.effects[raw.effect], layer = raw.layer + 1 }
    event.x, event.y = native.xy(raw.position)
    event.vx, event.vy = native.xy(raw.velocity)
    events[index] = event
  end
  return events
end

---The events of the last update or step, in layers that have a `report`.
---@return pyrotick.ParticleEvent[]
function World:getParticleEvents()
  self:read_particle_events(0)
  return self:kept_particle_events()
end

---Gives it walls, in place of any in its files. Particles meet them in layers with a `world` collider.
---@param rows? (string|(integer|boolean)[])[] From the top. `#` is solid, or in a list all but 0 and false.
---@param size? number The width of a tile.
---@param x? number The left edge.
---@param y? number The top edge.
function World:setTiles(rows, size, x, y)
  if not rows then
    check(C.pyro_set_tiles(self:id(), nil, 0))
    return
  end
  local columns = 0
  for _, row in ipairs(rows) do
    columns = math.max(columns, #row)
  end
  local cells = ffi.new("uint8_t[?]", columns * #rows)
  for line, row in ipairs(rows) do
    for column = 1, #row do
      local cell = type(row) == "string" and row:sub(column, column) == "#" or type(row) == "table" and row[column]
      cells[(line - 1) * columns + column - 1] = cell and cell ~= 0 and 1 or 0
    end
  end
  local tiles = ffi.new("PyroTiles", cells, columns, #rows, native.fixed(size --[[@as number]]), vec(x or 0, y or 0))
  check(C.pyro_set_tiles(self:id(), tiles, ffi.sizeof(tiles)))
  -- Only a pointer to the cells is in `tiles`, which would not keep the collector from them.
  ffi.fill(cells, 0)
end

---Changes one of those.
---@param column integer From 1.
---@param row integer From 1.
---@param isSolid boolean
function World:setTile(column, row, isSolid)
  check(C.pyro_set_tile(self:id(), native.count(column - 1), native.count(row - 1), isSolid))
end

---Replaces the shapes that particles run into, in layers with a `world` collider.
---@param shapes table[] Each is `{ "line", x1, y1, x2, y2 }`, `{ "rectangle", x, y, w, h }` or `{ "circle", x, y, r }`.
function World:setColliders(shapes)
  local colliders = ffi.new("PyroCollider[?]", #shapes)
  for index, shape in ipairs(shapes) do
    local collider, kind, x, y, third, fourth = colliders[index - 1], unpack(shape)
    collider.a = vec(x, y)
    if kind == "line" then
      collider.shape, collider.b = C.PYRO_LINE, vec(third, fourth)
    elseif kind == "rectangle" then
      collider.shape, collider.b = C.PYRO_BOX, (native.rect(x, y, third, fourth) --[[@as any]]).max
    elseif kind == "circle" then
      collider.shape, collider.radius = C.PYRO_CIRCLE, native.fixed(third)
    else
      native.refuse(("collider %d is no line, rectangle or circle"):format(index))
    end
  end
  check(C.pyro_set_colliders(self:id(), colliders, ffi.sizeof("PyroCollider"), #shapes))
end

local words = native.list("uint32_t")

---A snapshot, for rollback or rewind. Only this version of the library can restore it.
---@return string
function World:save()
  native.fill(words, function(items, _, capacity, count) return C.pyro_save(self:id(), items, capacity, count) end)
  return ffi.string(words.items, 4 * words.count)
end

---@param snapshot string
function World:restore(snapshot)
  check(C.pyro_restore(self:id(), ffi.cast("const uint32_t *", snapshot), math.floor(#snapshot / 4)))
end

---A hash of its battle, or else of its effects, which is the same on every target.
---@return string
function World:getChecksum()
  return native.checksum(C.pyro_checksum, self:id())
end

return native.guard(World)
