// A canvas with its loop and its painter. It has one owner at a time.

import { within } from "../checks.js";
import { Surface } from "../surface.js";
import { painterOf } from "./painter.js";

/** @import { Canvas, RendererName, View } from "./painter.js" */

/**
 * @typedef {object} ScreenOptions
 * @property {RendererName} [renderer] `"auto"` is WebGL2, or a 2D context where there is none.
 * @property {number} [maxPixelRatio] The most pixels that the canvas has for each CSS pixel.
 */

/**
 * What plays on each canvas.
 * @type {WeakMap<Canvas, { dispose(): void }>}
 */
export const owners = new WeakMap();

export class Screen extends Surface {
  /**
   * It disposes of what played there, unless the options are not valid.
   * @param {Canvas} canvas
   * @param {{ dispose(): void }} owner
   * @param {Required<ScreenOptions>} options
   * @param {(seconds: number) => boolean} frame
   */
  constructor(canvas, owner, { renderer, maxPixelRatio }, frame) {
    if (maxPixelRatio !== Infinity) within("maxPixelRatio", maxPixelRatio, 0.1, 100);
    const painter = painterOf(canvas, renderer);
    owners.get(canvas)?.dispose();
    super(canvas, frame, maxPixelRatio);
    owners.set(canvas, owner);
    this.painter = painter;
    painter.forget();
    painter.onRestored = () => this.wake();
    this.wake();
  }

  /** @param {View[]} views Their zooms are to CSS pixels. */
  draw(views) {
    const ratio = this.canvas.width / this.size.width;
    this.painter.draw(views.map((view) => ({ ...view, zoom: view.zoom * ratio })));
  }

  /** @override */
  dispose() {
    owners.delete(this.canvas);
    this.painter.onRestored = undefined;
    this.painter.draw([]);
    super.dispose();
  }
}
