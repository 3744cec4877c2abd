// Effects that are fired and forgotten. They share one canvas, which is on the page only while any plays.

import { checkFinite, within } from "./checks.js";
import { owners, Screen } from "./draw/screen.js";
import { createOverlay } from "./overlay.js";

/** @import { Canvas, RendererName, View } from "./draw/painter.js" */

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */

/**
 * The middle of an element, the place of a click, or a point in CSS pixels of the window or of the `canvas`.
 * @typedef {Element | Event | Point} Place
 */

/**
 * @typedef {object} StageOptions
 * @property {Place} [from] Where it is fired. Unless given, its origin keeps its relative place.
 * @property {Place} [to] Its target, if it has one.
 * @property {number} [scale] How many times as large it is shown.
 * @property {number} [duration] It stops emitting after so many seconds.
 * @property {number | bigint} [seed] Unless given, each call has another.
 * @property {AbortSignal} [signal] Removes it at once. The promise then resolves.
 * @property {HTMLCanvasElement | OffscreenCanvas} [canvas] Where it plays, in place of the overlay.
 * @property {RendererName} [renderer] `"auto"` unless given: WebGL2, or a 2D context where there is none.
 * @property {number} [maxPixelRatio] The most pixels for each CSS pixel: 2 unless given.
 * @property {boolean} [ignoreReducedMotion] Plays even for someone who has asked for less motion.
 */

/**
 * It resolves once the effect is over and has been cleaned up. `stop` ends its births, and lets its particles live on.
 * @typedef {Promise<void> & { stop(): void }} Fired
 */

/**
 * An effect, as the stage plays it.
 * @typedef {object} Act
 * @property {(seconds: number, size: Size) => View | undefined} advance It gives nothing once it is over.
 * @property {() => void} stop
 * @property {() => void} dispose
 */

/** @typedef {{ from?: Point, to?: Point, scale: number, seed: number | bigint, size: Size }} Setting */

/** @typedef {{ advance: Act["advance"], end(error?: unknown): void }} Running */

class Stage {
  /** @type {Set<Running>} */
  running = new Set();

  /**
   * @param {Canvas} canvas
   * @param {Required<import("./draw/screen.js").ScreenOptions>} options
   * @param {() => void} [onClose]
   */
  constructor(canvas, options, onClose) {
    this.screen = new Screen(canvas, this, options, (seconds) => this.#frame(seconds));
    this.onClose = onClose;
  }

  /** @param {number} seconds */
  #frame(seconds) {
    try {
      const views = [...this.running].flatMap(
        (act) => act.advance(seconds, this.screen.size) ?? [],
      );
      if (views.length > 0) this.screen.draw(views);
    } catch (error) {
      this.dispose(error);
    }
    return this.running.size > 0;
  }

  /** Leaves the page, if nothing plays. */
  tidy() {
    if (this.running.size > 0 || owners.get(this.screen.canvas) !== this) return;
    this.screen.dispose();
    this.onClose?.();
  }

  /** @param {unknown} [error] */
  dispose(error) {
    for (const act of this.running) act.end(error);
  }
}

/**
 * A context takes long to make, so an overlay waits for the next effect, off the page and with few pixels.
 * @type {Map<string, HTMLCanvasElement>}
 */
const overlays = new Map();

/**
 * @param {Canvas | undefined} canvas
 * @param {Required<import("./draw/screen.js").ScreenOptions>} options
 */
function stageOn(canvas, options) {
  if (canvas) {
    const owner = owners.get(canvas);
    return owner instanceof Stage ? owner : new Stage(canvas, options);
  }
  const key = `${options.renderer} ${options.maxPixelRatio}`;
  const overlay = overlays.get(key) ?? createOverlay();
  if (!overlay.isConnected) document.documentElement.append(overlay);
  // As a popover, it shows over a dialog too, if it is the last to have been shown.
  overlay.style.cssText += ";margin: 0; border: 0; padding: 0; background: none";
  if (overlay.showPopover) {
    overlay.popover = "manual";
    overlay.togglePopover(false);
    overlay.showPopover();
  }
  const owner = owners.get(overlay);
  if (owner instanceof Stage) return owner;
  try {
    const stage = new Stage(overlay, options, () => {
      overlay.remove();
      if (stage.screen.painter.isLost) overlays.delete(key);
    });
    overlays.set(key, overlay);
    return stage;
  } catch (error) {
    overlay.remove();
    throw error;
  }
}

/**
 * @param {string} name
 * @param {any} place
 * @param {any} canvas
 * @returns {Point | undefined}
 */
function toPoint(name, place, canvas) {
  if (place === undefined) return undefined;
  // A click that came of a key has no place of its own.
  const isPointed = place?.clientX || place?.clientY;
  const box = (isPointed ? place : (place?.target ?? place))?.getBoundingClientRect?.();
  if (!isPointed && !box) {
    if (!Number.isFinite(place?.x + place?.y))
      throw new TypeError(`\`${name}\` must be an element, an event or { x, y }`);
    const { x, y } = place;
    checkFinite({ x, y });
    // Other libraries take shares of the window, which would here be its very corner.
    if (x >= 0 && x <= 1 && y >= 0 && y <= 1 && (x % 1 || y % 1))
      throw new RangeError(`\`${name}\` is in CSS pixels, not shares of the window`);
    return { x, y };
  }
  const { left = 0, top = 0 } = canvas?.getBoundingClientRect?.() ?? {};
  const [x, y] = box
    ? [box.left + box.width / 2, box.top + box.height / 2]
    : [place.clientX, place.clientY];
  return { x: x - left, y: y - top };
}

/**
 * The camera that shows an effect's origin at the place that it is fired from.
 * @param {{ frame: Size, origin: Point }} effect
 * @param {Setting} setting
 */
export function anchor({ frame, origin }, { from, scale, size }) {
  const { x, y } = from ?? {
    x: (size.width * origin.x) / frame.width,
    y: (size.height * origin.y) / frame.height,
  };
  return { left: origin.x - x / scale, top: origin.y - y / scale, zoom: scale };
}

/**
 * Plays an act to its end.
 * @template {object} Rest
 * @param {StageOptions & Rest} options
 * @param {(rest: Rest) => Promise<(setting: Setting) => Act>} load It is given the options that are not the stage's.
 * @returns {Fired}
 */
export function launch(options, load) {
  let isStopped = false;
  const play = async () => {
    const {
      from,
      to,
      scale = 1,
      duration = Infinity,
      signal,
      canvas,
      ignoreReducedMotion,
      ...others
    } = options;
    const {
      renderer = "auto",
      maxPixelRatio = 2,
      seed = Math.floor(Math.random() * 2 ** 53),
      ...rest
    } = others;
    if (!canvas && !globalThis.document)
      throw new TypeError("there is no page here, so pass a `canvas`");
    // A button may be gone by the time that the engine has loaded.
    const places = { from: toPoint("from", from, canvas), to: toPoint("to", to, canvas) };
    within("scale", scale, 0.01, 100);
    let secondsLeft = duration === Infinity ? duration : within("duration", duration, 0, 1e9);
    const calm = ignoreReducedMotion
      ? undefined
      : globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
    const isUnwanted = () => signal?.aborted || calm?.matches;
    if (isUnwanted()) return;
    const start = await load(/** @type {Rest} */ (rest));
    if (isUnwanted() || isStopped) return;

    const stage = stageOn(canvas, { renderer, maxPixelRatio });
    try {
      const act = start({ ...places, scale, seed, size: stage.screen.size });
      await new Promise((resolve, reject) => {
        const end = (/** @type {unknown} */ error) => {
          stage.running.delete(running);
          signal?.removeEventListener("abort", abort);
          act.dispose();
          stage.tidy();
          (error ? reject : resolve)(error);
        };
        const abort = () => end(undefined);
        /** @type {Running["advance"]} */
        const advance = (seconds, size) => {
          if (isStopped || secondsLeft < 0) act.stop();
          secondsLeft -= seconds;
          const view = calm?.matches ? undefined : act.advance(seconds, size);
          if (!view) abort();
          return view;
        };
        const running = { advance, end };
        stage.running.add(running);
        signal?.addEventListener("abort", abort);
      });
    } finally {
      stage.tidy();
    }
  };
  const stop = () => {
    isStopped = true;
  };
  return Object.assign(play(), { stop });
}

/**
 * A place by itself is where it is fired from. Emoji are larger than paper, so there are fewer of them.
 * @param {any} options
 */
export function forConfetti(options) {
  if (options?.target || options?.nodeType) return { from: options };
  return options?.text === undefined ? options : { ...options, count: options.count ?? 40 };
}
