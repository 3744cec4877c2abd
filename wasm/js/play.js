import { checkFinite } from "./checks.js";
import { init } from "./engine.js";
import { Particles } from "./particles.js";
import { Surface } from "./surface.js";
import { embeddedTextures } from "./textures.js";

/**
 * @typedef {object} ShowOptions
 * @property {"contain" | "cover" | "none"} [fit] How the effect's frame is scaled to the canvas:
 *   to show all of it (the default), to fill the canvas, or not at all.
 * @property {boolean} [autoplay] Whether the effect is fired at its origin. It is unless `false`.
 */

/** @typedef {ShowOptions & import("./particles.js").ParticlesOptions} PlayOptions */
/** @typedef {import("./particles.js").Emitter} Emitter */

/** Room in each layer for ten bursts of the default size. */
const SPARE = 600;

/** @type {Record<string, (across: number, down: number) => number>} */
const ZOOMS = { contain: Math.min, cover: Math.max, none: () => 1 };

/** @type {WeakMap<HTMLCanvasElement, Show>} */
const shows = new WeakMap();

/**
 * Plays an effect on a canvas, in place of any that played there, on a transparent background.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./effect.js").Effect} effect
 * @param {PlayOptions} [options]
 * @returns {Promise<Show>}
 */
export async function play(canvas, effect, options) {
  await init();
  const textures = { ...(await embeddedTextures(effect)), ...options?.textures };
  return new Show(canvas, effect, { ...options, textures });
}

/**
 * @param {import("./effect.js").Effect} effect
 * @param {PlayOptions} options
 */
function start(effect, { fit = "contain", autoplay = true, spare = SPARE, ...options }) {
  if (!Object.hasOwn(ZOOMS, fit)) {
    throw new RangeError(`unknown fit \`${fit}\`; use one of ${Object.keys(ZOOMS).join(", ")}`);
  }
  const particles = new Particles(effect, { spare, ...options });
  for (const warning of particles.warnings) console.warn(warning);
  return { particles, fit, emitter: autoplay ? particles.fire() : undefined };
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
   * @param {HTMLCanvasElement} canvas
   * @param {import("./effect.js").Effect} effect
   * @param {PlayOptions} [options]
   */
  constructor(canvas, effect, options = {}) {
    this.#playing = start(effect, options);
    shows.get(canvas)?.dispose();
    try {
      this.#surface = new Surface(canvas, (seconds) => this.#frame(seconds));
    } catch (error) {
      this.particles.dispose();
      throw error;
    }
    shows.set(canvas, this);
    this.#surface.wake();
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { canvas, context, size } = this.#surface;
    const events =
      !this.#isPaused && this.particles.advance(seconds) ? this.particles.events() : [];
    // Afterwards, since a listener may load another effect or dispose of this one.
    for (const event of events) queueMicrotask(() => this.onEvent?.(event));
    const { left, top, zoom } = this.#camera();
    this.particles.draw(context, { left, top, zoom: (zoom * canvas.width) / size.width });
    return !this.#isPaused && !this.particles.isFinished;
  }

  #camera() {
    const { frame, origin } = this.particles;
    const { fit } = this.#playing;
    const { width, height } = this.#surface.size;
    const zoom = ZOOMS[fit](width / frame.width, height / frame.height) || 1;
    // The origin keeps its relative place, so that snow still comes from the top edge.
    const left = origin.x * (1 - width / zoom / frame.width);
    const top = origin.y * (1 - height / zoom / frame.height);
    return { left, top, zoom };
  }

  /**
   * A place on the canvas in the effect's pixels. What is left out is that of the origin.
   * @param {number} [x]
   * @param {number} [y]
   * @returns {[number, number]}
   */
  #toWorld(x, y) {
    checkFinite({ x: x ?? 0, y: y ?? 0 });
    const { left, top, zoom } = this.#camera();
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
   * @param {PlayOptions} [options]
   */
  load(effect, options = {}) {
    if (shows.get(this.#surface.canvas) !== this) throw new Error("this show has been disposed of");
    const playing = start(effect, { fit: this.#playing.fit, ...options });
    this.particles.dispose();
    this.#playing = playing;
    this.#surface.wake();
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
    if (shows.get(this.#surface.canvas) !== this) return;
    shows.delete(this.#surface.canvas);
    this.#surface.dispose();
    this.particles.dispose();
  }
}
