-- The C library, and the way to it for numbers, statuses and files.
local ffi = require("ffi")
local package_name = (...):match("^(.*)%.")
local version = require(package_name .. ".declarations")

---A library cannot be opened inside a .love, so it is looked for beside that too, and then where the system looks.
---@return ffi.namespace*
local function open()
  local file = ({ Windows = "pyrotick.dll", OSX = "libpyrotick.dylib" })[ffi.os] or "libpyrotick.so"
  local own = package_name:gsub("%.", "/") .. "/" .. file
  local paths = {
    (love.filesystem.getRealDirectory(own) or love.filesystem.getSource()) .. "/" .. own,
    love.filesystem.getSourceBaseDirectory() .. "/" .. file,
    file,
  }
  local causes = {}
  for index, path in ipairs(paths) do
    local is_open, library = pcall(ffi.load, path)
    if is_open then return library end
    causes[index] = tostring(library)
  end
  error(("pyrotick: put %s in its folder, or beside the game\n%s"):format(file, table.concat(causes, "\n")), 0)
end

local C = open()
if C.pyro_version() < version then error("pyrotick: the library is older than its Lua files; copy both anew", 0) end

---@class pyrotick.Native
local native = { C = C }

---Raises an error at the line of the game that has called into this package.
---@param message string
function native.refuse(message)
  local level, folder = 2, debug.getinfo(1, "S").source:match("^.*[/\\]") or ""
  while (debug.getinfo(level, "S") or { source = "" }).source:sub(1, #folder) == folder and level < 20 do
    level = level + 1
  end
  error(message, level)
end

---Raises the library's message, except for a full pool or a handle that has ended.
---@param status integer
---@return boolean is_done
function native.check(status)
  if status ~= C.PYRO_OK and status ~= C.PYRO_FULL and status ~= C.PYRO_STALE then
    native.refuse(ffi.string(C.pyro_message()))
  end
  return status == C.PYRO_OK
end

---@param value any
---@return number
function native.number(value)
  if type(value) ~= "number" then native.refuse("a number is expected, and not " .. type(value)) end
  return value
end

---@param value any
---@return string
function native.name(value)
  if type(value) ~= "string" then native.refuse("a name is expected, and not " .. type(value)) end
  return value
end

---@param value any
---@return integer
function native.count(value)
  if not (native.number(value) >= 0 and value < 2 ^ 32) then
    native.refuse("a count from 0 to 4294967295 is expected, and not " .. value)
  end
  return math.floor(value)
end

---@param value number
---@return integer
local function bits(value)
  local scaled = native.number(value) * 65536
  if scaled ~= scaled then return 0 end
  return math.max(-2 ^ 31, math.min(2 ^ 31 - 1, scaled < 0 and math.ceil(scaled - 0.5) or math.floor(scaled + 0.5)))
end

---@param value number
---@return ffi.cdata*
function native.fixed(value)
  return ffi.new("PyroFixed", bits(value))
end

---LÖVE's angles are radians, and the library's are degrees.
---@param radians number
---@return ffi.cdata*
function native.angle(radians)
  return native.fixed(math.fmod(math.deg(native.number(radians)), 360))
end

---@param x number
---@param y number
---@return ffi.cdata*
function native.vec(x, y)
  local pair = ffi.new("PyroVec2") --[[@as any]]
  pair.x.bits, pair.y.bits = bits(x), bits(y)
  return pair
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return ffi.cdata*
function native.rect(x, y, width, height)
  local min = native.vec(x, y)
  local max = native.vec(x + native.number(width), y + native.number(height))
  return (ffi.new("PyroRect", min, max))
end

---@param pair any A PyroVec2.
---@return number x, number y
function native.xy(pair)
  return pair.x.bits / 65536, pair.y.bits / 65536
end

---@param red number|number[] From 0 to 1, or all four in a list.
---@param green? number
---@param blue? number
---@param alpha? number
---@return integer
function native.color(red, green, blue, alpha)
  local levels, color = type(red) == "table" and red or { red, green, blue, alpha }, 0
  for index = 1, 4 do
    local level = native.number(levels[index] or (index == 4 and 1 or nil))
    color = 256 * color + math.floor(255 * math.max(0, math.min(1, level)) + 0.5)
  end
  return color
end

---@param seconds number
---@return ffi.cdata*
function native.time(seconds)
  return (ffi.new("PyroTime", native.number(seconds) > 0 and math.floor(math.min(seconds, 3600) * 1e9 + 0.5) or 0))
end

---Calls `get` with its arguments and then a place for a 64-bit hash, which Lua's numbers cannot hold.
---@param get function
---@param first any
---@param second? any
---@return string
function native.checksum(get, first, second)
  local hash = ffi.new("uint64_t[1]")
  native.check(second and get(first, second, hash) or get(first, hash))
  return ("%08x%08x"):format(tonumber(hash[0] / 2 ^ 32), tonumber(hash[0] % 2 ^ 32))
end

local count = ffi.new("size_t[1]")

---Fills a list through `write`, and grows it until all fits.
---@param list pyrotick.List
---@param write fun(items: any, size: integer, capacity: integer, count: any): integer
---@param kept? integer How many of its items stay before the new ones.
function native.fill(list, write, kept)
  kept = kept or 0
  local size = ffi.sizeof(list.type) --[[@as integer]]
  local status = write(list.items + kept, size, list.capacity - kept, count)
  list.count = kept + tonumber(count[0]) --[[@as integer]]
  if status == C.PYRO_SHORT then
    local items = ffi.new(list.type .. "[?]", 2 * list.count)
    ffi.copy(items, list.items, kept * size)
    list.items, list.capacity = items, 2 * list.count
    native.fill(list, write, kept)
  else
    native.check(status)
  end
end

---@class pyrotick.List
---@field type string
---@field items any
---@field capacity integer
---@field count integer

---@param type string That of its items in C.
---@return pyrotick.List
function native.list(type)
  return { type = type, items = ffi.new(type .. "[16]"), capacity = 16, count = 0 }
end

---Refuses a key that would be ignored.
---@param options table
---@param known string The keys, with spaces between.
function native.check_keys(options, known)
  if type(options) ~= "table" then
    native.refuse(("a table of %s is expected, and not %s"):format(known, type(options)))
  end
  for key in pairs(options) do
    if not (" " .. known .. " "):find(" " .. tostring(key) .. " ", 1, true) then
      native.refuse(("unknown option `%s`; there are: %s"):format(tostring(key), known))
    end
  end
end

---Makes each method of a class refuse a call with a dot, which would fail far from its cause.
---@generic T
---@param class T
---@return T
function native.guard(class)
  for name, method in pairs(class) do
    if type(method) == "function" and name ~= "new" and name ~= "open" then
      class[name] = function(self, ...)
        if type(self) ~= "table" or not getmetatable(self) then
          native.refuse(("call `%s` with a colon"):format(name))
        end
        return method(self, ...)
      end
    end
  end
  return class
end

-- This keeps the last file alive while the library copies it.
local last_read = {}
local read_file = ffi.cast("PyroReadFile", function(_, path, length)
  local is_read, contents = pcall(love.filesystem.read, ffi.string(path))
  last_read.contents = is_read and contents or nil
  length[0] = #(last_read.contents or "")
  return last_read.contents
end)

---@class pyrotick.Options
---@field seed? integer The seed of all randomness, if it makes a new world.
---@field tickRate? integer Ticks to the second, likewise: 60 by default.
---@field emitters? integer How many copies can play at once.
---@field capacity? integer The room for particles, or for BulletML's running scripts.
---@field spare? integer More room in each layer, for `burst` and `setRate`.
---@field scale? number A factor for every length and speed.
---@field adjustable? boolean Lets each emitter have its own tint, scale and speed.
---@field flipY? boolean Turns a Particle Designer file upside down.

---Calls `load` with the name, a PyroSource of LÖVE's file system, and its size.
---@param name string
---@param options? pyrotick.Options
---@param load fun(name: string, source: any, size: integer): integer
function native.load(name, options, load)
  native.name(name)
  options = options or {}
  native.check_keys(options, "emitters capacity spare scale adjustable flipY")
  local source = ffi.new("PyroSource") --[[@as any]]
  source.read, source.scale = read_file, native.fixed(options.scale or 0)
  for _, key in ipairs({ "emitters", "capacity", "spare" }) do
    source[key] = native.count(options[key] or 0)
  end
  source.adjustable, source.flip_y = options.adjustable or false, options.flipY or false
  -- Compiled code must not call C that calls back.
  jit.off(load)
  local status = load((name:gsub("^%./", "")), source, ffi.sizeof(source) --[[@as integer]])
  last_read.contents = nil
  native.check(status)
end

return native
