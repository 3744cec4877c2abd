// A canvas that has one pixel for each of the screen's, and the loop that draws on it.

const MAX_SIDE = 8192;

/**
 * Copies a picture of the canvas's size out of the engine's memory.
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {WebAssembly.Memory} memory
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
  #observer;
  #restore;
  #listening = new AbortController();
  #request = 0;
  /** When the last frame was, unless the loop has slept since. @type {number | undefined} */
  #lastTime;
  #maxWidth = MAX_SIDE;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(seconds: number) => boolean} frame Draws, after that much time has passed, and
   *   returns whether it wants to be called again.
   */
  constructor(canvas, frame) {
    const context = canvas?.getContext?.("2d");
    if (!context) throw new TypeError("this needs a <canvas> that has no context but a 2D one");
    this.canvas = canvas;
    this.context = context;
    /** In CSS pixels. */
    this.size = {
      width: canvas.clientWidth || canvas.width,
      height: canvas.clientHeight || canvas.height,
    };
    this.#frame = frame;
    this.#restore = pinLayout(canvas);
    this.#observer = new ResizeObserver(([entry]) => this.#resize(entry));
    this.#watch();
  }

  /** Measures the canvas now, and again on another screen or at another zoom. */
  #watch() {
    this.#observer.disconnect();
    this.#observer.observe(this.canvas);
    const { signal } = this.#listening;
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#watch(), { once: true, signal });
  }

  /** @param {ResizeObserverEntry} entry */
  #resize({ contentRect: { width, height }, devicePixelContentBoxSize }) {
    if (width === 0 || height === 0) return;
    this.size = { width, height };
    const ratio = Math.min(devicePixelRatio, this.#maxWidth / width, MAX_SIDE / height);
    // Only the browser knows which way it rounds a side, and not every browser tells.
    const side = (/** @type {number} */ wanted, told = Infinity) =>
      Math.abs(told - wanted) < 1 ? told : Math.max(1, Math.round(wanted));
    const box = devicePixelContentBoxSize?.[0];
    this.canvas.width = side(width * ratio, box?.inlineSize);
    this.canvas.height = side(height * ratio, box?.blockSize);
    // That has cleared the canvas, which would flash if it had to wait for the next frame.
    if (this.#frame(0)) this.wake();
  }

  /** Keeps the canvas to this many pixels across, which the browser then enlarges. */
  limitWidth(pixels = MAX_SIDE) {
    if (pixels === this.#maxWidth) return;
    this.#maxWidth = pixels;
    this.#observer.disconnect();
    this.#observer.observe(this.canvas);
  }

  /** Whether no frame is on its way. */
  get isAsleep() {
    return this.#request === 0;
  }

  /** Asks for a frame. */
  wake() {
    if (this.#listening.signal.aborted) return;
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

  /** Stops, and leaves the canvas blank and as it was found. */
  dispose() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#observer.disconnect();
    this.#listening.abort();
    this.#restore();
  }
}

/**
 * A canvas without a size in CSS takes that of its pixels, so giving it more of them would make it
 * grow without end. This fixes its natural size at what it is now, and returns how to undo that.
 * @param {HTMLCanvasElement} canvas
 */
function pinLayout(canvas) {
  const { width, height, style } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  style.contain = "size";
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) style.aspectRatio = `${width} / ${height}`;
  return () => {
    Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
    Object.assign(canvas, { width, height });
  };
}
