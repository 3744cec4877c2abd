// Draws with the engine's rasterizer, and copies to a 2D canvas only the tiles that have changed.

/** @import { View } from "./painter.js" */

/** These are as src/draw/easel.rs has them. */
const [TILE_WIDTH, TILE_HEIGHT, ROWS] = [256, 64, 128];

export class PixelPainter {
  kind = /** @type {const} */ ("2d");
  isLost = false;
  /** Unused, as a 2D context needs no restoring. @type {(() => void) | undefined} */
  onRestored;
  #context;
  /** A view of the engine's pixels, which takes a tenth of a small frame to make. @type {ImageData | undefined} */
  #picture;
  /** For each row of tiles, a bit for each that is not blank on the canvas. */
  #shown = new Int32Array(ROWS).fill(-1);

  /** @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
  }

  /** Makes the next picture replace every pixel, whatever else has drawn there. */
  forget() {
    this.#shown.fill(-1);
  }

  /** @param {View[]} views */
  draw(views) {
    const context = this.#context;
    const { width, height } = context.canvas;
    if (width === 0 || height === 0) return;
    const rasterized = views.filter(({ engine }) => engine.easel);
    const engine = rasterized[0]?.engine;
    if (engine?.easel) {
      const address = engine.easel.startPicture(width, height);
      for (const { scene, left, top, zoom } of rasterized) scene.draw?.(left, top, zoom);
      const marks = new Int32Array(engine.buffer, engine.easel.pictureMarks(), ROWS);
      const bytes = new Uint8ClampedArray(engine.buffer, address, 4 * width * height);
      const last = this.#picture;
      const isSame =
        last?.data.buffer === bytes.buffer && last.data.byteOffset === bytes.byteOffset;
      if (!isSame || last.width !== width || last.height !== height)
        this.#picture = new ImageData(bytes, width, height);
      this.#copy(/** @type {ImageData} */ (this.#picture), marks);
    } else {
      context.clearRect(0, 0, width, height);
    }
    for (const view of views.filter((view) => view.stamp)) {
      view.stamp?.(context, view);
      this.forget();
    }
  }

  /**
   * @param {ImageData} picture
   * @param {Int32Array} marks
   */
  #copy(picture, marks) {
    const onCanvas = -1 >>> (32 - Math.ceil(picture.width / TILE_WIDTH));
    const [changed, rows] = [this.#shown, Math.ceil(picture.height / TILE_HEIGHT)];
    for (let row = 0; row < rows; row++) changed[row] = (changed[row] | marks[row]) & onCanvas;
    for (let top = 0, bottom = 1; top < rows; top = bottom++) {
      while (bottom < rows && changed[bottom] === changed[top]) bottom++;
      for (let left = 0, right = 1; left < 32 && changed[top] >>> left; left = right++) {
        if (!((changed[top] >> left) & 1)) continue;
        while (right < 32 && (changed[top] >> right) & 1) right++;
        const [x, y] = [left * TILE_WIDTH, top * TILE_HEIGHT];
        this.#context.putImageData(
          picture,
          0,
          0,
          x,
          y,
          right * TILE_WIDTH - x,
          bottom * TILE_HEIGHT - y,
        );
      }
    }
    this.#shown.set(marks);
  }
}
