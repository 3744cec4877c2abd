// Draws sprites as instances of one quad, with one call for each run of a blend.

import { INSTANCE_FLOATS, listInstances } from "./instances.js";
import { FRAGMENT, VERTEX } from "./shaders.js";

/** @import { View } from "./painter.js" */

/** How many floats each attribute has. */
const ATTRIBUTES = [2, 4, 4, 4, 2];
const INSTANCE_BYTES = 4 * INSTANCE_FLOATS;

/** How many atlases are kept beyond those in use, for an effect that is fired again and again. */
const SPARE_ATLASES = 4;

// A context has these too, but its names would stay in the download.
const [ZERO, ONE, LESS_COLOR, LESS_ALPHA, LESS_UNDER, UNDER] = [0, 1, 0x301, 0x303, 0x305, 0x306];

/**
 * The draws of each blend, in the order of `BlendKind`. Each has the factors of the source and of the destination,
 * for the colour and for the alpha, and whether it gives light the alpha that it needs on a transparent canvas.
 * @type {[number, number, number, number, number][][]}
 */
const BLENDS = [
  [[ONE, LESS_ALPHA, ONE, LESS_ALPHA, 0]],
  [[ONE, ONE, ONE, ONE, 1]],
  // Paint and light at once: the second draw changes only the alpha.
  [
    [ONE, LESS_ALPHA, ONE, LESS_ALPHA, 0],
    [ZERO, ONE, ONE, ONE, 1],
  ],
  // A stain: the second draw shows it where there is nothing to stain.
  [
    [UNDER, LESS_ALPHA, ZERO, ONE, 0],
    [LESS_UNDER, ONE, LESS_UNDER, ONE, 0],
  ],
  [[ONE, LESS_COLOR, ONE, LESS_ALPHA, 0]],
];

export class GlPainter {
  kind = /** @type {const} */ ("webgl");
  /** It is called when a lost context is back, and blank. @type {(() => void) | undefined} */
  onRestored;
  #gl;
  /** @type {Record<string, WebGLUniformLocation | null> | undefined} */
  #uniforms;
  #maxSide = 0;
  /** By their hashes, with the last used last. @type {Map<number, WebGLTexture>} */
  #atlases = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    // Without this, the browser would not bring it back.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#uniforms = undefined;
      this.#atlases.clear();
      this.onRestored?.();
    });
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  /** Every picture replaces every pixel anyway. */
  forget() {}

  #setUp() {
    const gl = this.#gl;
    const program = gl.createProgram();
    [VERTEX, FRAGMENT].forEach((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !this.isLost) {
      throw new Error(`the shaders do not link: ${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const slot of ATTRIBUTES.keys()) {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribDivisor(slot, 1);
    }
    this.#maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    const names = ["camera", "canvasSize", "isLight"];
    return Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)]));
  }

  /** @param {View[]} views */
  draw(views) {
    const gl = this.#gl;
    const { width, height } = gl.canvas;
    this.#uniforms ??= this.isLost ? undefined : this.#setUp();
    if (!this.#uniforms || this.isLost) return;
    // A buffer that is too large for the GPU is smaller than its canvas.
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform2f(this.#uniforms.canvasSize, width, height);
    for (const view of views) if (view.zoom > 0) this.#drawOne(view, this.#uniforms);
    for (const [hash, texture] of this.#atlases) {
      if (this.#atlases.size <= views.length + SPARE_ATLASES) break;
      gl.deleteTexture(texture);
      this.#atlases.delete(hash);
    }
  }

  /**
   * @param {View} view
   * @param {Record<string, WebGLUniformLocation | null>} uniforms
   */
  #drawOne(view, uniforms) {
    const [gl, { scene, left, top, zoom }] = [this.#gl, view];
    const { instances, hash, width, height, runs } = listInstances(view, gl.canvas);
    if (runs.length === 0) return;
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
    const atlas = this.#atlases.get(hash) ?? this.#upload(scene, width, height);
    this.#atlases.delete(hash);
    this.#atlases.set(hash, atlas);
    gl.bindTexture(gl.TEXTURE_2D, atlas);
    gl.uniform3f(uniforms.camera, left, top, zoom);

    for (let at = 0, first = 0; at < runs.length; first += runs[at + 1], at += 2) {
      // WebGL2 cannot start at an instance, so the attributes start at the run.
      let offset = first * INSTANCE_BYTES;
      ATTRIBUTES.forEach((length, slot) => {
        gl.vertexAttribPointer(slot, length, gl.FLOAT, false, INSTANCE_BYTES, offset);
        offset += 4 * length;
      });
      for (const [color, under, alpha, alphaUnder, isLight] of BLENDS[runs[at]]) {
        gl.blendFuncSeparate(color, under, alpha, alphaUnder);
        gl.uniform1i(uniforms.isLight, isLight);
        gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, runs[at + 1]);
      }
    }
  }

  /**
   * @param {View["scene"]} scene
   * @param {number} width
   * @param {number} height
   */
  #upload(scene, width, height) {
    const gl = this.#gl;
    if (Math.max(width, height) > this.#maxSide) {
      throw new RangeError(
        `the textures take ${width} x ${height} texels, which is too large for this GPU`,
      );
    }
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      width,
      height,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      scene.atlas(),
    );
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return texture;
  }
}
