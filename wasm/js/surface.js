// A canvas that has one pixel for each of the screen's, and the loop that draws on it.

const MAX_SIDE = 8192;

/**
 * Copies a picture of the canvas's size out of the engine's memory.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {{ buffer: ArrayBuffer }} memory
 * @param {number} address
 */
export function putPixels(context, memory, address) {
  const { width, height } = context.canvas;
  if (width === 0 || height === 0) return;
  const bytes = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
  context.putImageData(new ImageData(bytes, width, height), 0, 0);
}

export class Surface {
  #frame;
  /** An `OffscreenCanvas` has none, and is as large as its user makes it. @type {Layout | undefined} */
  #layout;
  #request = 0;
  #isDisposed = false;
  /** When the last frame was, unless the loop has slept since. @type {number | undefined} */
  #lastTime;

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {(seconds: number) => boolean} frame Draws, after that much time has passed, and
   *   returns whether it wants to be called again.
   * @param {number} [maxPixelRatio]
   */
  constructor(canvas, frame, maxPixelRatio = Infinity) {
    this.canvas = canvas;
    this.#frame = frame;
    if (!("style" in canvas)) return;
    // A new size clears the canvas, which would flash if it had to wait for the next frame.
    this.#layout = new Layout(canvas, maxPixelRatio, () => frame(0) && this.wake());
  }

  /** In CSS pixels. @returns {{ width: number, height: number }} */
  get size() {
    return this.#layout?.size ?? this.canvas;
  }

  /** Keeps the canvas to this many pixels across, which the browser then enlarges. */
  limitWidth(pixels = MAX_SIDE) {
    this.#layout?.limitWidth(pixels);
  }

  /** Whether no frame is on its way. */
  get isAsleep() {
    return this.#request === 0;
  }

  /** Asks for a frame. */
  wake() {
    if (this.#isDisposed) return;
    this.#request ||= requestAnimationFrame((time) => {
      const seconds = (time - (this.#lastTime ?? time)) / 1000;
      this.#request = 0;
      this.#lastTime = undefined;
      if (this.#frame(seconds)) {
        this.#lastTime = time;
        this.wake();
      }
    });
  }

  /** Stops, and leaves the canvas as it was found. */
  dispose() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#isDisposed = true;
    this.#layout?.dispose();
  }
}

/** Keeps the pixels of a canvas in step with its size on the page, and never changes that size. */
class Layout {
  #canvas;
  #maxPixelRatio;
  #maxWidth = MAX_SIDE;
  #observer;
  #listening = new AbortController();
  /** The attributes and the styles that it was found with. */
  #found;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} maxPixelRatio
   * @param {() => void} onResize
   */
  constructor(canvas, maxPixelRatio, onResize) {
    const { width, height, style } = canvas;
    const { contain, containIntrinsicSize, aspectRatio } = style;
    this.#canvas = canvas;
    this.#maxPixelRatio = maxPixelRatio;
    this.#found = {
      size: { width, height },
      style: { contain, containIntrinsicSize, aspectRatio },
    };
    this.size = { width: canvas.clientWidth || width, height: canvas.clientHeight || height };
    // A canvas without a size in CSS takes that of its pixels, so giving it more of them would make it
    // grow without end. This fixes its natural size at what it is now.
    if (CSS.supports("contain-intrinsic-size", "1px")) {
      style.contain = "size";
      style.containIntrinsicSize = `${width}px ${height}px`;
      // With `auto`, the ratio is that of the pixels, even if the padding counts as part of the box.
      if (!/^\d/.test(getComputedStyle(canvas).aspectRatio))
        style.aspectRatio = `auto ${width} / ${height}`;
    }
    this.#observer = new ResizeObserver(([entry]) => {
      if (entry.contentRect.width === 0 || entry.contentRect.height === 0) return;
      this.#resize(entry);
      onResize();
    });
    this.#watch();
  }

  /** Measures the canvas now, and again on another screen or at another zoom. */
  #watch() {
    this.#measure();
    const { signal } = this.#listening;
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#watch(), { once: true, signal });
  }

  #measure() {
    this.#observer.disconnect();
    this.#observer.observe(this.#canvas);
  }

  /** @param {ResizeObserverEntry} entry */
  #resize({ contentRect: { width, height }, devicePixelContentBoxSize }) {
    const canvas = this.#canvas;
    this.size = { width, height };
    const most = Math.min(this.#maxPixelRatio, this.#maxWidth / width, MAX_SIDE / height);
    const ratio = Math.min(devicePixelRatio, most);
    // Only the browser knows which way it rounds a side, and not every browser tells.
    const side = (/** @type {number} */ wanted, told = Infinity) =>
      Math.abs(told - wanted) < 1 ? told : Math.max(1, Math.round(wanted));
    const box = devicePixelContentBoxSize?.[0];
    const before = getComputedStyle(canvas).width;
    canvas.width = side(width * ratio, box?.inlineSize);
    canvas.height = side(height * ratio, box?.blockSize);
    // Safari 16 cannot fix a natural size, so there a canvas that turns out to have no other gets one.
    if (getComputedStyle(canvas).width !== before) {
      this.#found.style = Object.assign({ width: canvas.style.width }, this.#found.style);
      canvas.style.width = before;
    }
  }

  /** @param {number} pixels */
  limitWidth(pixels) {
    if (pixels === this.#maxWidth) return;
    this.#maxWidth = pixels;
    this.#measure();
  }

  dispose() {
    this.#observer.disconnect();
    this.#listening.abort();
    Object.assign(this.#canvas.style, this.#found.style);
    Object.assign(this.#canvas, this.#found.size);
  }
}
