// An effect that plays in an area of some size, be that a canvas of its own or the shared overlay.

import { checkOneOf } from "./checks.js";
import { Particles } from "./particles.js";

/** @typedef {import("./stage.js").Size} Size */

/** @typedef {"contain" | "cover" | "fill" | "none"} Fit */

/** @type {Record<Fit, (across: number, down: number) => number>} */
const ZOOMS = { contain: Math.min, cover: Math.max, fill: Math.min, none: () => 1 };

/** Weather starts anew once its area has grown by more than this. A phone's bars come and go within it. */
const MOST_GROWTH = { width: 1.05, height: 1.2 };

export class Playback {
  /** The copy that was started last. @type {import("./emitter.js").Emitter | undefined} */
  emitter;
  /** The copy that it has started itself. @type {import("./emitter.js").Emitter | undefined} */
  #own;
  /** The size that weather was last started for. @type {Size} */
  #filled = { width: 0, height: 0 };

  /**
   * @param {import("./effect.js").Effect} effect
   * @param {import("./particles.js").ParticlesOptions} options
   * @param {Fit} fit
   */
  constructor(effect, options, fit) {
    checkOneOf("fit", fit, Object.keys(ZOOMS));
    this.particles = new Particles(effect, options);
    this.fit = fit;
    this.warn();
  }

  warn() {
    for (const warning of this.particles.warnings) console.warn(warning);
  }

  get isFilling() {
    return this.fit === "fill" && this.particles.isWeather;
  }

  /** @param {Size} size */
  start(size, isFired = true) {
    this.#fill(size);
    if (!isFired) return;
    this.#filled = this.particles.frame;
    this.emitter = this.#own = this.particles.fire();
  }

  /**
   * Spreads weather over an area of that size, and returns whether that has changed it.
   * @param {Size} size
   */
  #fill(size) {
    const [width, height] = [size.width, size.height].map((side) =>
      Math.min(Math.ceil(side) || 1, 8192),
    );
    const { frame } = this.particles;
    if (!this.isFilling || (width === frame.width && height === frame.height)) return false;
    this.particles.spreadOver(width, height);
    return true;
  }

  /** @param {Size} size */
  resize(size) {
    const { particles } = this;
    if (!this.#fill(size) || !this.#own?.teleport(particles.origin.x, particles.origin.y)) return;
    const { width, height } = this.#filled;
    if (size.width > width * MOST_GROWTH.width || size.height > height * MOST_GROWTH.height) {
      particles.restart();
      this.start(size);
    }
  }

  /**
   * @param {number} seconds
   * @param {(event: import("./particles.js").ParticleEvent) => void} [listener]
   */
  advance(seconds, listener) {
    if (!this.particles.advance(seconds) || !listener) return;
    // Afterwards, since a listener may load another effect or dispose of this one.
    for (const event of this.particles.events()) queueMicrotask(() => listener(event));
  }

  /**
   * The camera of its `fit`, to CSS pixels.
   * @param {Size} size
   */
  camera({ width, height }) {
    if (this.isFilling) return { left: 0, top: 0, zoom: 1 };
    const { frame, origin } = this.particles;
    const zoom = ZOOMS[this.fit](width / frame.width, height / frame.height) || 1;
    // The origin keeps its relative place, so that snow still comes from the top edge.
    const left = origin.x * (1 - width / zoom / frame.width);
    const top = origin.y * (1 - height / zoom / frame.height);
    return { left, top, zoom };
  }
}
