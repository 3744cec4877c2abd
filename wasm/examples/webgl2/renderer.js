// Draws sprites as instances of one quad, with one call for each batch.

const SHAPES = ["disc", "glow", "rectangle"];

const VERTEX = `#version 300 es
uniform vec2 canvasSize;
uniform float aspect;
in vec2 position, across, down;
in float size;
in vec4 color;
out vec2 local;
flat out vec2 radius;
flat out vec4 tint;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  radius = vec2(size, size * aspect) / 2.0;
  local = corner * (radius + 1.0); // A pixel more, for the soft edge.
  vec2 pixel = position + across * local.x + down * local.y;
  gl_Position = vec4((pixel / canvasSize * 2.0 - 1.0) * vec2(1, -1), 0, 1);
  tint = vec4(color.rgb, 1) * color.a;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform int shape;
in vec2 local;
flat in vec2 radius;
flat in vec4 tint;
out vec4 pixel;

void main() {
  float disc = clamp(radius.x - length(local) + 0.5, 0.0, 1.0);
  float glow = max(1.0 - dot(local, local) / (radius.x * radius.x), 0.0);
  vec2 sides = clamp(radius - abs(local) + 0.5, 0.0, 1.0);
  pixel = tint * vec3(disc, glow * glow * glow, sides.x * sides.y)[shape];
}`;

/** How many numbers each part of a sprite has. */
const PARTS = /** @type {const} */ ([
  ["position", 2],
  ["size", 1],
  ["color", 4],
  ["across", 2],
  ["down", 2],
]);

/** @param {WebGL2RenderingContext} gl */
function link(gl) {
  const program = gl.createProgram();
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? VERTEX : FRAGMENT);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`the shaders do not link: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} background As `#rrggbb`.
 * @returns {(sprites: import("pyrotick").Sprites) => void} What draws a frame.
 */
export function createRenderer(canvas, background) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
  if (!gl) throw new Error("this browser has no WebGL2");
  const program = link(gl);
  const [canvasSize, aspect, shape] = ["canvasSize", "aspect", "shape"].map((name) =>
    gl.getUniformLocation(program, name),
  );
  const parts = PARTS.map(([name, length]) => ({
    name,
    length,
    slot: gl.getAttribLocation(program, name),
  }));
  for (const { slot } of parts) {
    gl.enableVertexAttribArray(slot);
    gl.vertexAttribDivisor(slot, 1);
  }
  gl.useProgram(program);
  gl.uniform2f(canvasSize, canvas.width, canvas.height);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enable(gl.BLEND);
  const [red, green, blue] = [1, 3, 5].map(
    (at) => Number.parseInt(background.slice(at, at + 2), 16) / 255,
  );
  gl.clearColor(red, green, blue, 1);

  return ({ data, offsets, stride, batches }) => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    for (const batch of batches) {
      if (!SHAPES.includes(batch.shape)) throw new Error(`no shader for a ${batch.shape}`);
      // WebGL2 cannot start at an instance, so the attributes start at the batch.
      for (const { name, length, slot } of parts) {
        const first = batch.first * stride + offsets[name];
        gl.vertexAttribPointer(slot, length, gl.FLOAT, false, 4 * stride, 4 * first);
      }
      gl.uniform1f(aspect, batch.aspect);
      gl.uniform1i(shape, SHAPES.indexOf(batch.shape));
      gl.blendFunc(gl.ONE, batch.blend === "add" ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.count);
    }
  };
}
