import { checkFinite, checkNoMore } from "../checks.js";
import { painterOf, scenes } from "./painter.js";

/**
 * A canvas shows `(world - [left, top]) * zoom`.
 * @typedef {{ left?: number, top?: number, zoom?: number }} Camera
 */

/**
 * @param {object} thing
 * @param {Camera} camera
 * @returns {import("./painter.js").View}
 */
export function viewOf(thing, { left = 0, top = 0, zoom = 1 }) {
  checkFinite({ left, top, zoom });
  const find = scenes.get(thing);
  if (!find) throw new TypeError("a renderer draws the particles or the battles of its own entry");
  return { ...find(), left, top, zoom };
}

/** Draws on a canvas in a loop of your own, on a transparent background. Leave the canvas to it. */
export class Renderer {
  #painter;

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {{ renderer?: import("./painter.js").RendererName }} [options] It is `"auto"` unless given.
   */
  constructor(canvas, { renderer = "auto", ...rest } = {}) {
    checkNoMore(rest);
    this.#painter = painterOf(canvas, renderer);
    this.#painter.forget();
  }

  /** What it draws with. @returns {"webgl" | "2d"} */
  get kind() {
    return this.#painter.kind;
  }

  /**
   * Replaces the picture with some `Particles` or a `Battle`, or with several, first to last.
   * @param {object | object[]} things
   * @param {Camera} [camera]
   */
  draw(things, camera = {}) {
    this.#painter.draw([things].flat().map((thing) => viewOf(thing, camera)));
  }
}
