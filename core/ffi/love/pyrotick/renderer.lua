-- Draws a world as instances of one square, with a draw call for each look.
local ffi = require("ffi")
local native = require((...):match("^(.*)%.") .. ".native")
local C = native.C

local VERTEX = [[
attribute vec3 SpritePlace;
attribute vec4 SpriteColor, PoseAxes, PoseUv;
// The look's centre and half size, its place in the atlas, and its alpha and flags.
uniform vec4 look[3];
vec4 position(mat4 transform, vec4 corner) {
  bool isPosed = look[2].y > 0.0;
  vec2 local = (look[0].xy + look[0].zw * corner.xy) * SpritePlace.z;
  vec4 uv = isPosed ? PoseUv : look[1];
  if (isPosed) local = PoseAxes.xy * local.x + PoseAxes.zw * local.y;
  VaryingTexCoord.xy = mix(uv.xy, uv.zw, corner.xy * 0.5 + 0.5);
  vec3 light = gammaCorrectColor(SpriteColor).rgb * (look[2].z > 0.0 ? 1.0 : SpriteColor.a);
  // What love.graphics.setColor has set comes in VaryingColor.
  VaryingColor = vec4(light * VaryingColor.rgb, SpriteColor.a * look[2].x) * VaryingColor.a;
  return transform * vec4(SpritePlace.xy + local, 0.0, 1.0);
}]]

-- LÖVE's way to multiply keeps nothing of the destination, so the shader adds what is not covered.
local PIXEL = [[
uniform float multiplies;
vec4 effect(vec4 color, Image atlas, vec2 uv, vec2 screen) {
  vec4 pixel = color * Texel(atlas, uv);
  return pixel + multiplies * (1.0 - pixel.a);
}]]

local SPRITE = { { "SpritePlace", "float", 3 }, { "SpriteColor", "byte", 4 } }
local POSE = { { "PoseAxes", "float", 4 }, { "PoseUv", "float", 4 } }
local SPRITE_BYTES, POSE_BYTES = 16, 32
local BLENDS = { [C.PYRO_OVER] = "alpha", [C.PYRO_MULTIPLY] = "multiply", [C.PYRO_SCREEN] = "screen" }

-- All worlds share these, as each is uploaded as soon as it is listed.
local lists = ffi.new("PyroSpriteLists") --[[@as any]]
local shared = { look = { {}, {}, { 0, 0, 0, 0 } } }

---@class pyrotick.Meshes
---@field square love.Mesh
---@field sprites love.Mesh
---@field poses? love.Mesh
---@field capacity integer

---@class pyrotick.Renderer
---@field private meshes pyrotick.Meshes[] Those of each look, so that no upload waits for the last draw call.
---@field private atlas? love.Image
---@field private atlas_revision? integer
local Renderer = {}
Renderer.__index = Renderer

---@return pyrotick.Renderer
function Renderer.new()
  return setmetatable({ meshes = {} }, Renderer)
end

---@param world any
local function list(world)
  local status = C.pyro_list_sprites(world, lists, ffi.sizeof(lists))
  if status ~= C.PYRO_SHORT then
    native.check(status)
    return
  elseif lists.count > lists.capacity then
    local capacity = math.ceil(1.5 * tonumber(lists.count))
    shared.sprites = love.data.newByteData(capacity * SPRITE_BYTES)
    shared.poses = love.data.newByteData(capacity * POSE_BYTES)
    lists.sprites, lists.poses, lists.capacity = shared.sprites:getPointer(), shared.poses:getPointer(), capacity
  else
    shared.looks = ffi.new("PyroLook[?]", 2 * lists.look_count)
    lists.looks, lists.look_capacity = shared.looks, 2 * lists.look_count
  end
  list(world)
end

---@param square love.Mesh
---@param format table
---@param capacity integer
---@return love.Mesh
local function attach(square, format, capacity)
  local mesh = love.graphics.newMesh(format, capacity, "points", "dynamic")
  for _, attribute in ipairs(format) do
    square:attachAttribute(attribute[1], mesh, "perinstance")
  end
  return mesh
end

---@param mesh love.Mesh
---@param data love.ByteData
---@param look any
---@param bytes integer Those of one item.
local function upload(mesh, data, look, bytes)
  local view = love.data.newDataView(data, look.first * bytes, look.count * bytes)
  mesh:setVertices(view, 1)
  view:release()
  mesh:flush()
end

---@private
---@param world any
---@param revision integer
function Renderer:paint_atlas(world, revision)
  local size = ffi.new("uint32_t[2]")
  native.check(C.pyro_atlas_size(world, size, size + 1))
  local texels = love.image.newImageData(size[0], size[1])
  native.check(C.pyro_paint_atlas(world, false, texels:getPointer(), texels:getSize()))
  self.atlas, self.atlas_revision = love.graphics.newImage(texels, { mipmaps = true }), revision
  self.atlas:setFilter("linear", "linear")
  self.atlas:setMipmapFilter("linear")
end

---Does all that comes before the draw calls: lists the sprites, and gives them to the GPU.
---@param world any A PyroWorld.
---@param atlas_revision integer
function Renderer:upload(world, atlas_revision)
  if self.atlas_revision ~= atlas_revision then self:paint_atlas(world, atlas_revision) end
  list(world)
  for index = 1, tonumber(lists.look_count) do
    local look, meshes = lists.looks[index - 1], self.meshes[index]
    if not meshes or meshes.capacity < look.count then
      local square = love.graphics.newMesh({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }, "fan", "static")
      local capacity = math.ceil(1.25 * look.count) + 64
      meshes = { square = square, sprites = attach(square, SPRITE, capacity), capacity = capacity }
      self.meshes[index] = meshes
    end
    upload(meshes.sprites, shared.sprites, look, SPRITE_BYTES)
    if look.is_posed then
      meshes.poses = meshes.poses or attach(meshes.square, POSE, meshes.capacity)
      upload(meshes.poses, shared.poses, look, POSE_BYTES)
    end
  end
end

---Draws what has just been uploaded, with LÖVE's transform, colour and canvas.
function Renderer:draw()
  shared.shader = shared.shader or love.graphics.newShader(PIXEL, VERTEX)
  local shader, box, uv, flags = shared.shader, unpack(shared.look)
  local old_shader, old_mode, old_alpha_mode = love.graphics.getShader(), love.graphics.getBlendMode()
  love.graphics.setShader(shader)
  for index = 1, tonumber(lists.look_count) do
    local look, square = lists.looks[index - 1], self.meshes[index].square
    local unit = look.unit
    box[1], box[2], box[3], box[4] = unit.centre[0], unit.centre[1], unit.across[0], unit.down[1]
    uv[1], uv[2], uv[3], uv[4] = unit.uv[0], unit.uv[1], unit.uv[2], unit.uv[3]
    flags[1], flags[2], flags[3] = unit.color[3], look.is_posed and 1 or 0, look.is_premultiplied and 1 or 0
    shader:send("look", box, uv, flags)
    shader:send("multiplies", look.blend == C.PYRO_MULTIPLY and 1 or 0)
    love.graphics.setBlendMode(BLENDS[look.blend], "premultiplied")
    square:setTexture(self.atlas)
    love.graphics.drawInstanced(square, look.count)
  end
  love.graphics.setShader(old_shader)
  love.graphics.setBlendMode(old_mode, old_alpha_mode)
end

return Renderer
