// The picture, the HUD over it and the controls under it.

import { Viewer } from "../generated/viewer.js";
import { putPixels, Surface } from "../js/surface.js";
import { byId, notify, setText } from "./dom.js";
import { load } from "./entry.js";
import { parseSeed, SEED_ADVICE } from "./link.js";

export const TICK_RATE = 60;

/** The slider is at least this long, so that it starts by filling up. */
const MIN_SLIDER_TICKS = 10 * TICK_RATE;

/** The game paints every pixel several times, which a dense screen has too many for. */
const MAX_GAME_WIDTH = 1200;

export class Stage {
  viewer = new Viewer();
  canvas = byId("picture", HTMLCanvasElement);
  #slider = byId("rewind", HTMLInputElement);
  #rank = byId("rank", HTMLInputElement);
  #seed = byId("seed", HTMLInputElement);
  #surface = new Surface(this.canvas, (seconds) => this.#frame(seconds));
  #stepSeconds = 0;
  #drawSeconds = 0;
  #memory;
  #onSeed;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {() => void} onSeed Called after a person has changed the seed.
   */
  constructor(memory, onSeed) {
    this.#memory = memory;
    this.#onSeed = onSeed;
    byId("pause").addEventListener("click", () => this.act((viewer) => viewer.togglePause()));
    byId("step").addEventListener("click", () => this.act((viewer) => viewer.step()));
    byId("restart").addEventListener("click", () => this.restart());
    byId("reseed").addEventListener("click", () => this.reseed());
    byId("toggle-hud").addEventListener("click", () => this.toggleHud());
    this.#slider.addEventListener("input", () => {
      this.act((viewer) => viewer.seek(this.#slider.valueAsNumber));
    });
    this.#rank.addEventListener("input", () => {
      this.act((viewer) => viewer.setRank(this.#rank.valueAsNumber));
    });
    this.#seed.addEventListener("input", () => {
      const seed = parseSeed(this.#seed.value);
      this.#seed.ariaInvalid = String(seed === undefined);
      if (seed === undefined) return;
      this.#begin(() => this.viewer.restart(seed));
      onSeed();
    });
    this.#seed.addEventListener("change", () => {
      if (parseSeed(this.#seed.value) === undefined) notify(SEED_ADVICE);
      this.#showSeed();
    });

    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const obeyCalm = () => {
      if (calm.matches && !this.viewer.isPaused()) this.act((viewer) => viewer.togglePause());
    };
    calm.addEventListener("change", obeyCalm);
    obeyCalm();
  }

  /**
   * Changes the viewer, and shows the result.
   * @param {(viewer: Viewer) => void} change
   */
  act(change) {
    change(this.viewer);
    this.#showControls();
    this.#surface.wake();
  }

  /**
   * Plays `entry`, or says why the last good one plays on.
   * @param {import("./entry.js").Entry} entry
   */
  load(entry) {
    const problem = load(this.viewer, entry);
    if (problem) return problem;
    this.#surface.limitWidth(entry.text === undefined ? MAX_GAME_WIDTH : undefined);
    this.#begin(() => byId("screen").classList.toggle("light", this.viewer.isLight()));
    document.body.classList.toggle("pattern", this.viewer.isPattern());
    setText(byId("title"), entry.name);
    setText(byId("description"), this.viewer.description());
    return undefined;
  }

  restart() {
    this.act((viewer) => viewer.restart(viewer.seed()));
  }

  /** @param {bigint} seed */
  setSeed(seed) {
    this.#begin(() => this.viewer.restart(seed));
    this.#showSeed();
  }

  reseed() {
    this.#begin(() => this.viewer.reseed());
    this.#showSeed();
    this.#onSeed();
  }

  toggleHud() {
    byId("toggle-hud").ariaPressed = String(byId("hud").hidden);
    byId("hud").hidden = !byId("hud").hidden;
  }

  /**
   * Tick 0 is an empty picture, so a paused scene that starts anew goes on to a still.
   * @param {() => void} start
   */
  #begin(start) {
    this.act((viewer) => {
      start();
      if (viewer.isPaused()) viewer.goToPoster();
    });
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { viewer, canvas } = this;
    const start = performance.now();
    const ticks = viewer.advance(seconds);
    const stepped = performance.now();
    putPixels(this.#surface.context, this.#memory, viewer.draw(canvas.width, canvas.height));
    // A browser's clock is coarse, so the averages are long.
    if (ticks > 0) this.#stepSeconds += ((stepped - start) / 1e3 / ticks - this.#stepSeconds) / 30;
    this.#drawSeconds += ((performance.now() - stepped) / 1e3 - this.#drawSeconds) / 10;
    this.#showControls();
    return !viewer.isPaused();
  }

  #showSeed() {
    this.#seed.value = String(this.viewer.seed());
    this.#seed.ariaInvalid = "false";
  }

  #showControls() {
    const { viewer } = this;
    const [first, last] = viewer.history();
    const [tick, span] = [viewer.tick(), Math.max(last - first, MIN_SLIDER_TICKS)];
    Object.assign(this.#slider, { min: first, max: first + span, value: tick });
    this.#slider.style.setProperty("--played", `${(100 * (tick - first)) / span}%`);
    this.#rank.valueAsNumber = viewer.rank();
    byId("pause").ariaLabel = viewer.isPaused() ? "Play" : "Pause";
    setText(byId("time"), `${(tick / TICK_RATE).toFixed(2)} s`);
    setText(byId("hud"), viewer.hud(this.#stepSeconds, this.#drawSeconds));
  }
}
