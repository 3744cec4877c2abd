import { checkFinite } from "./checks.js";
import { viewOf } from "./draw/renderer.js";
import { owners, Screen } from "./draw/screen.js";
import { isOverlay } from "./overlay.js";
import { Playback } from "./playback.js";
import { load } from "./reader.js";

/**
 * @typedef {object} ShowOptions
 * @property {"contain" | "cover" | "fill" | "none"} [fit] How the effect's frame is scaled to the canvas: to show
 *   all of it (the default), to cover the canvas, or not at all. `"fill"` is the default on the overlay. It spreads
 *   weather over the canvas at its own size, and shows all of any other effect.
 * @property {boolean} [autoplay] Whether the effect is fired at its origin. It is unless `false`.
 * @property {import("./draw/painter.js").RendererName} [renderer] `"2d"` unless given. `"auto"` is WebGL2, or a 2D
 *   context where there is none.
 * @property {number} [maxPixelRatio] The most pixels that the canvas has for each CSS pixel.
 */

/** @typedef {ShowOptions & import("./particles.js").ParticlesOptions} PlayOptions */
/** @typedef {import("./emitter.js").Emitter} Emitter */
/** @typedef {import("./particles.js").Particles} Particles */

/** Room in each layer for ten bursts of the default size. */
const SPARE = 600;

/**
 * The last call for each canvas. Calls take turns, so that the last one wins however long each takes to load.
 * @type {WeakMap<object, Promise<unknown>>}
 */
const turns = new WeakMap();

/**
 * Plays an effect on a canvas, in place of any that played there, on a transparent background.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {import("./effect.js").Effect | URL} effect It may be the address of a file too.
 * @param {PlayOptions} [options]
 * @returns {Promise<Show>}
 */
export function play(canvas, effect, options) {
  const show = Promise.all([load(effect, options), turns.get(canvas)]).then(
    ([[source, loaded]]) => new Show(canvas, source, { ...options, ...loaded }),
  );
  if (canvas instanceof Object)
    turns.set(
      canvas,
      Promise.allSettled([turns.get(canvas), show]).then(() => {}),
    );
  return show;
}

/** An effect on a canvas. Places are in CSS pixels from the canvas's top left corner. */
export class Show {
  #playing;
  #surface;
  #isPaused = false;
  /**
   * It is called with each event of the effect, whose place is in the effect's pixels.
   * @type {((event: import("./particles.js").ParticleEvent) => void) | undefined}
   */
  onEvent;

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {import("./effect.js").Effect} effect
   * @param {PlayOptions} [options]
   */
  constructor(canvas, effect, options = {}) {
    const { renderer = "2d", maxPixelRatio = Infinity, autoplay = true, ...rest } = options;
    const { fit = isOverlay(canvas) ? "fill" : "contain", ...others } = rest;
    this.#playing = new Playback(effect, { ...others, spare: others.spare ?? SPARE }, fit);
    try {
      this.#surface = new Screen(canvas, this, { renderer, maxPixelRatio }, (seconds) =>
        this.#frame(seconds),
      );
    } catch (error) {
      this.particles.dispose();
      throw error;
    }
    this.#playing.start(this.#surface.size, autoplay);
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { size } = this.#surface;
    this.#playing.resize(size);
    if (!this.#isPaused) this.#playing.advance(seconds, (event) => this.onEvent?.(event));
    this.#surface.draw([viewOf(this.particles, this.#playing.camera(size))]);
    return !this.#isPaused && !this.particles.isFinished;
  }

  #checkAlive() {
    if (owners.get(this.#surface.canvas) !== this)
      throw new Error("this show has been disposed of");
  }

  /**
   * A place on the canvas in the effect's pixels. What is left out is that of the origin.
   * @param {number} [x]
   * @param {number} [y]
   * @returns {[number, number]}
   */
  #toWorld(x, y) {
    checkFinite({ x: x ?? 0, y: y ?? 0 });
    const { left, top, zoom } = this.#playing.camera(this.#surface.size);
    const { origin } = this.particles;
    return [
      x === undefined ? origin.x : left + x / zoom,
      y === undefined ? origin.y : top + y / zoom,
    ];
  }

  /**
   * Makes `count` particles of every layer at once: 60 at the origin, unless given.
   * @param {number} [x]
   * @param {number} [y]
   * @param {number} [count]
   */
  burst(x, y, count) {
    this.particles.burst(...this.#toWorld(x, y), count);
    this.#surface.wake();
  }

  /**
   * Starts another copy of the whole effect, at its origin unless told where.
   * @param {number} [x]
   * @param {number} [y]
   * @returns {Emitter | undefined} An emitter whose places are the
   *   canvas's, or nothing while all of the effect's `emitters` are in use.
   */
  fire(x, y) {
    const emitter = this.particles.fire(...this.#toWorld(x, y));
    if (!emitter) return undefined;
    this.#playing.emitter = emitter;
    this.#surface.wake();
    /** @type {(move: Emitter["moveTo"]) => Emitter["moveTo"]} */
    const onCanvas = (move) => (x, y) => {
      checkFinite({ x, y });
      return move(...this.#toWorld(x, y));
    };
    const [moveTo, teleport, setTarget] = [emitter.moveTo, emitter.teleport, emitter.setTarget].map(
      onCanvas,
    );
    return { ...emitter, moveTo, teleport, setTarget };
  }

  /**
   * Moves the copy that was started last.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    checkFinite({ x, y });
    this.#playing.emitter?.moveTo(...this.#toWorld(x, y));
  }

  /**
   * Moves the target of the copy that was started last.
   * @param {number} x
   * @param {number} y
   */
  setTarget(x, y) {
    checkFinite({ x, y });
    this.#playing.emitter?.setTarget(...this.#toWorld(x, y));
  }

  /**
   * Plays another effect. If that is not valid, this throws and the old one plays on.
   * @param {import("./effect.js").Effect} effect
   * @param {Omit<PlayOptions, "renderer" | "maxPixelRatio">} [options]
   */
  load(effect, { fit = this.#playing.fit, autoplay = true, spare = SPARE, ...options } = {}) {
    this.#checkAlive();
    const playing = new Playback(effect, { ...options, spare }, fit);
    playing.start(this.#surface.size, autoplay);
    this.particles.dispose();
    this.#playing = playing;
    this.#surface.wake();
  }

  /**
   * Carries on with a changed effect, and keeps the living particles. If that is not valid, this throws and the old
   * one plays on.
   * @param {import("./effect.js").Effect} effect
   * @param {Omit<import("./particles.js").ParticlesOptions, "seed">} [options] Those that it has, unless given.
   */
  retune(effect, options) {
    this.#checkAlive();
    this.particles.retune(effect, options);
    this.#playing.warn();
    this.#surface.wake();
  }

  /** What it draws with. @returns {"webgl" | "2d"} */
  get renderer() {
    return this.#surface.painter.kind;
  }

  /** Holds the picture still. */
  pause() {
    this.#isPaused = true;
  }

  /** Goes on after a pause, or after a change to `particles` while the show was asleep. */
  resume() {
    this.#isPaused = false;
    this.#surface.wake();
  }

  /** The simulation underneath, which works in the effect's pixels. @returns {Particles} */
  get particles() {
    return this.#playing.particles;
  }

  /** Whether it takes no time at all, being finished or paused. @returns {boolean} */
  get isAsleep() {
    return this.#surface.isAsleep;
  }

  /** Stops, clears the canvas and frees the memory. */
  dispose() {
    if (owners.get(this.#surface.canvas) !== this) return;
    this.#surface.dispose();
    this.particles.dispose();
  }
}
