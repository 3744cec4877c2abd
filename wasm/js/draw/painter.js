// What draws on a canvas: WebGL2, or else the engine's own rasterizer.

import { checkOneOf } from "../checks.js";
import { PixelPainter } from "./pixels.js";
import { GlPainter } from "./webgl.js";

/**
 * `"auto"` is WebGL2, or a 2D context where there is none.
 * @typedef {"auto" | "webgl" | "2d"} RendererName
 */

/** @typedef {HTMLCanvasElement | OffscreenCanvas} Canvas */

/**
 * A simulation or a battle in WebAssembly.
 * @typedef {object} Scene
 * @property {(left: number, top: number, zoom: number) => void} [draw]
 * @property {(left: number, top: number, right: number, bottom: number) => Uint32Array} list
 * @property {() => Uint8Array} atlas
 */

/**
 * A scene, and the camera that it is seen through.
 * @typedef {object} View
 * @property {import("../engine.js").Engine} engine
 * @property {Scene} scene
 * @property {number} left
 * @property {number} top
 * @property {number} zoom
 * @property {typeof import("../lite/stamp.js").stamp} [stamp] What draws it in 2D, if its module has no rasterizer.
 */

/** @typedef {GlPainter | PixelPainter} Painter */

/**
 * The scene behind each `Particles` and each `Battle`.
 * @type {WeakMap<object, () => Pick<View, "engine" | "scene">>}
 */
export const scenes = new WeakMap();

/**
 * A canvas keeps its first context for good, so it keeps its painter too.
 * @type {WeakMap<Canvas, Painter>}
 */
const painters = new WeakMap();

/**
 * @param {Canvas} canvas
 * @param {RendererName} renderer
 * @returns {Painter}
 */
export function painterOf(canvas, renderer) {
  checkOneOf("renderer", renderer, ["auto", "webgl", "2d"]);
  if (!canvas?.getContext) throw new TypeError(`this needs a <canvas>, not ${canvas}`);
  const painter = painters.get(canvas) ?? open(canvas, renderer);
  if (!painter || (renderer !== "auto" && renderer !== painter.kind)) {
    const context = {
      auto: "",
      webgl: " but WebGL2, and a browser with that",
      "2d": " but a 2D one",
    };
    throw new TypeError(`this needs a <canvas> that has no context${context[renderer]}`);
  }
  painters.set(canvas, painter);
  return painter;
}

/**
 * @param {any} canvas
 * @param {RendererName} renderer
 */
function open(canvas, renderer) {
  const options = { antialias: false, depth: false };
  const gl = renderer !== "2d" && canvas.getContext("webgl2", options);
  const context = !gl && renderer !== "webgl" && canvas.getContext("2d");
  return gl ? new GlPainter(gl) : context ? new PixelPainter(context) : undefined;
}
