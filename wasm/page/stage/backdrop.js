// What the scene is drawn on. The engine draws over a screenshot itself, so that light adds to it as in the game.

import { make } from "../ui/dom.js";

const CHECK_PIXELS = 12;

export class Backdrop {
  /** All that the last one depended on. @type {unknown[]} */
  #made = [];

  /**
   * @param {import("../store.js").Store} store
   * @param {HTMLCanvasElement} picture
   */
  prepare({ viewer, view, current }, { width, height }) {
    // A game has a background that it is played on.
    const background = current.isGame ? "" : view.background;
    const camera = [...viewer.camera(width, height)];
    const made = [background, view.screenshot, width, height, ...camera];
    if (made.every((part, at) => part === this.#made[at])) return;
    this.#made = made;
    if (!["checks", "screenshot"].includes(background))
      return viewer.setBackground(background, new Uint8Array());

    const canvas = Object.assign(make("canvas"), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    context.fillStyle = background === "checks" ? "#3a3a40" : "#000";
    context.fillRect(0, 0, width, height);
    if (background === "checks") drawChecks(context);
    else if (view.screenshot) drawScreenshot(context, view.screenshot, camera);
    viewer.setBackground(
      "#000",
      new Uint8Array(context.getImageData(0, 0, width, height).data.buffer),
    );
  }
}

/** @param {CanvasRenderingContext2D} context */
function drawChecks(context) {
  const side = Math.round(CHECK_PIXELS * devicePixelRatio);
  context.fillStyle = "#55555c";
  for (let row = 0; row * side < context.canvas.height; row++) {
    for (let x = (row % 2) * side; x < context.canvas.width; x += 2 * side)
      context.fillRect(x, row * side, side, side);
  }
}

/**
 * It lies on the middle of the frame, with one pixel to each of the effect's.
 * @param {CanvasRenderingContext2D} context
 * @param {ImageBitmap} screenshot
 * @param {number[]} camera
 */
function drawScreenshot(context, screenshot, [left, top, zoom, width, height]) {
  context.imageSmoothingEnabled = zoom < 2;
  context.scale(zoom, zoom);
  const [x, y] = [width - screenshot.width, height - screenshot.height].map((spare) =>
    Math.round(spare / 2),
  );
  context.drawImage(screenshot, x - left, y - top);
}
