import { checkNoMore } from "../checks.js";
import { viewOf } from "../draw/renderer.js";
import { owners, Screen } from "../draw/screen.js";
import { Battle } from "./battle.js";

/**
 * @typedef {object} LoopOptions
 * @property {() => void} [onTick] It is called before each step, to give the battle its input.
 * @property {import("../draw/painter.js").RendererName} [renderer] `"auto"` unless given: WebGL2, or a 2D context
 *   where there is none.
 * @property {number} [maxPixelRatio] The most pixels that the canvas has for each CSS pixel: 2 unless given.
 */

/**
 * Runs a battle in real time, and shows all of its field on a canvas, on a transparent background.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {Battle} battle
 * @param {LoopOptions} [options]
 */
export function play(canvas, battle, options) {
  return new Loop(canvas, battle, options);
}

/** A battle on a canvas. */
export class Loop {
  #battle;
  #screen;
  #isPaused = false;
  #hasWarned = false;

  /**
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {Battle} battle
   * @param {LoopOptions} [options]
   */
  constructor(canvas, battle, { onTick, renderer = "auto", maxPixelRatio = 2, ...rest } = {}) {
    checkNoMore(rest);
    if (!(battle instanceof Battle))
      throw new TypeError("`battle` must be a Battle; `await loadBattle(rules)` gives one");
    this.#battle = battle;
    this.#warn();
    this.#screen = new Screen(canvas, this, { renderer, maxPixelRatio }, (seconds) =>
      this.#frame(seconds, onTick),
    );
  }

  #warn() {
    for (const warning of this.#battle.warnings) console.warn(warning);
  }

  /**
   * @param {number} seconds
   * @param {LoopOptions["onTick"]} onTick
   */
  #frame(seconds, onTick) {
    const battle = this.#battle;
    if (!this.#isPaused && !battle.isDisposed) battle.advance(seconds, onTick);
    // The game may have ended either in its tick.
    if (battle.isDisposed) this.dispose();
    if (owners.get(this.#screen.canvas) !== this) return false;
    if (!this.#hasWarned && battle.dropped > 0) {
      this.#hasWarned = true;
      this.#warn();
    }
    this.#screen.draw([viewOf(battle, this.#camera())]);
    return !this.#isPaused;
  }

  #camera() {
    const { left, top, right, bottom } = this.#battle.field;
    const { width, height } = this.#screen.size;
    const fitting = Math.min(width / (right - left), height / (bottom - top));
    const zoom = fitting > 0 && fitting < Infinity ? fitting : 1;
    return {
      left: (left + right - width / zoom) / 2,
      top: (top + bottom - height / zoom) / 2,
      zoom,
    };
  }

  /**
   * Where a place on the canvas is in the battle, such as an event's `offsetX` and `offsetY`.
   * @param {number} x
   * @param {number} y
   */
  toField(x, y) {
    const { left, top, zoom } = this.#camera();
    return { x: left + x / zoom, y: top + y / zoom };
  }

  /** Holds the battle still, from the next frame on. */
  pause() {
    this.#isPaused = true;
  }

  resume() {
    this.#isPaused = false;
    this.#screen.wake();
  }

  /** What it draws with. @returns {"webgl" | "2d"} */
  get renderer() {
    return this.#screen.painter.kind;
  }

  /** Stops, and clears the canvas. The battle stays as it is. */
  dispose() {
    if (owners.get(this.#screen.canvas) === this) this.#screen.dispose();
  }
}
