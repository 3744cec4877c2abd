// One program draws every look. Its attributes are an `Instance` of src/draw/instances.rs.
// The package is built without the comments and the spaces of these.

export const VERTEX = /* glsl */ `#version 300 es
uniform vec3 camera;
uniform vec2 canvasSize;
layout(location = 0) in vec2 centre;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 place;
layout(location = 3) in vec4 color;
layout(location = 4) in vec2 form;
out vec2 local;
flat out vec4 cell, tint;
flat out vec3 edges;

// A sprite that is too thin would flicker as it moves, so it is widened, and fades instead.
vec2 widened(vec2 axis, vec2 other) {
  vec2 normal = normalize(vec2(-other.y, other.x));
  float thickness = dot(axis, normal);
  return axis + normal * sign(thickness) * max(abs(form.y) - abs(thickness), 0.0);
}

void main() {
  mat2 wanted = mat2(axes) * camera.z;
  vec2 down = widened(wanted[1], wanted[0]);
  mat2 drawn = mat2(widened(wanted[0], down), down);
  float area = abs(determinant(drawn));
  float kept = abs(determinant(wanted)) / area;
  // From the centre to each pair of edges, in pixels.
  edges = vec3(area / length(down), area / length(drawn[0]), form.x);
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (1.0 + 0.5 / edges.xy);
  vec2 pixel = (centre - camera.xy) * camera.z + drawn * local;
  gl_Position = kept > 0.0 ? vec4((pixel / canvasSize - 0.5) * vec2(2, -2), 0, 1) : vec4(2, 2, 2, 1);
  cell = place;
  tint = color * (form.y < 0.0 ? sqrt(kept) : kept);
}`;

export const FRAGMENT = /* glsl */ `#version 300 es
precision highp float;
uniform sampler2D atlas;
uniform bool isLight;
in vec2 local;
flat in vec4 cell, tint;
flat in vec3 edges;
out vec4 pixel;

// The share of this pixel that lies in a circle, where a pixel is that much of a radius of 1.
float inside(float radius, float pixelSize) {
  return clamp((radius - dot(local, local) / radius) / (2.0 * pixelSize) + 0.5, 0.0, 1.0);
}

void main() {
  mat2 steps = mat2(dFdx(local), dFdy(local));
  vec2 sides = clamp((1.0 - abs(local)) * edges.xy + 0.5, 0.0, 1.0);
  pixel = tint;
  // Discs, rings and rectangles are worked out, so that they are sharp at any size.
  if (edges.z > 0.0) {
    float pixelSize = length(normalize(local + 1e-5) * steps);
    pixel *= inside(1.0, pixelSize) - (edges.z < 1.0 ? inside(1.0 - edges.z, pixelSize) : 0.0);
  } else {
    pixel *= sides.x * sides.y;
  }
  if (edges.z <= 0.0 && edges.z > -3.0) {
    vec2 size = vec2(textureSize(atlas, 0));
    vec4 box = cell * size.xyxy;
    vec2 radius = (box.zw - box.xy) / 2.0;
    vec2 texels = radius / edges.xy;
    float shrunk = max(texels.x, texels.y);
    // Samples of a finer halving are sharper, and four keep an edge smooth. None may reach into another picture.
    bool isSmoothed = shrunk > 1.0 && edges.z != -1.0;
    float level = max(log2(shrunk) - (isSmoothed ? 1.0 : 2.5), 0.0);
    vec2 reach = max(radius - exp2(ceil(level) - 1.0), 0.0);
    vec4 sum = vec4(0);
    int samples = isSmoothed ? 4 : 1;
    for (int corner = 0; corner < samples; corner++) {
      vec2 at = local * radius;
      if (isSmoothed) at += texels * (vec2(corner & 1, corner >> 1) - 0.5) / 2.0;
      at = box.xy + radius + clamp(at, -reach, reach);
      sum += textureLod(atlas, (edges.z == -2.0 && !isSmoothed ? floor(at) + 0.5 : at) / size, level);
    }
    pixel *= sum / float(samples);
  }
  // A browser takes no colour that is brighter than its alpha.
  if (isLight) pixel.a = max(max(pixel.r, max(pixel.g, pixel.b)) - pixel.a, 0.0);
}`;
