// The picture, the HUD over it and the controls under it.

import { Viewer } from "../generated/viewer.js";
import { putPixels, Surface } from "../js/surface.js";
import { byId, make, notify, setText } from "./dom.js";
import { parseSeed, SEED_ADVICE } from "./link.js";
import { play } from "./play.js";

/**
 * @typedef {object} Listener
 * @property {() => void} onSettings A person has changed the seed or the rank.
 * @property {(number: number, replay: Uint8Array<ArrayBuffer>) => void} onFinishedGame The same
 *   game comes again, a little longer, for as long as its ending shows.
 */

export const TICK_RATE = 60;

/** The slider is at least this long, so that it starts by filling up. */
const MIN_SLIDER_TICKS = 10 * TICK_RATE;

/** The game paints every pixel several times, which a dense screen has too many for. */
const MAX_GAME_WIDTH = 1200;

/** It sends the event `load` whenever it has started to play a document. */
export class Stage extends EventTarget {
  viewer = new Viewer();
  canvas = byId("picture", HTMLCanvasElement);
  #slider = byId("rewind", HTMLInputElement);
  #rank = byId("rank", HTMLInputElement);
  #seed = byId("seed", HTMLInputElement);
  #surface = new Surface(this.canvas, (seconds) => this.#frame(seconds));
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #stepSeconds = 0;
  #drawSeconds = 0;
  #isFlipped = false;
  #memory;
  #listener;
  #defaultRank = this.viewer.rank();

  /**
   * @param {WebAssembly.Memory} memory
   * @param {Listener} listener
   */
  constructor(memory, listener) {
    super();
    this.#memory = memory;
    this.#listener = listener;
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
      listener.onSettings();
    });
    this.#seed.addEventListener("input", () => {
      const seed = parseSeed(this.#seed.value);
      this.#seed.ariaInvalid = String(seed === undefined);
      if (seed === undefined) return;
      this.#begin(() => this.viewer.restart(seed));
      listener.onSettings();
    });
    // That gives the keys back to the scene.
    this.#seed.addEventListener("keydown", ({ key }) => key === "Enter" && this.#seed.blur());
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
    this.#handOverGame();
    this.#showControls();
    this.#surface.wake();
  }

  /**
   * Plays `doc`, or says why its last good text plays.
   * @param {import("./documents/document.js").Doc} doc
   * @param {boolean} isPlaying Whether that text is on the stage already, and may play on.
   * @param {boolean} isEdit Whether any version of `doc` is.
   */
  load(doc, isPlaying, isEdit) {
    const { viewer } = this;
    // Particles that were launched the other way up would hide what a flip does.
    const mayLiveOn = isEdit && doc.isFlipped === this.#isFlipped;
    this.#isFlipped = doc.isFlipped;
    const { problem, isBlank } = play(viewer, doc, isPlaying, mayLiveOn);
    if (problem && isPlaying) return problem;
    const kinds = {
      game: doc.text === undefined && doc.data.kind !== "compiled",
      arena: doc.isArena,
      replay: doc.data.kind === "replay",
      pattern: viewer.isPattern(),
      blank: isBlank,
    };
    for (const [kind, isSo] of Object.entries(kinds)) document.body.classList.toggle(kind, isSo);
    this.#surface.limitWidth(kinds.game ? MAX_GAME_WIDTH : undefined);
    this.#begin(() => byId("screen").classList.toggle("light", viewer.isLight()));
    // A replay has a seed of its own.
    this.#seed.disabled = byId("reseed", HTMLButtonElement).disabled = kinds.replay;
    this.#showSeed();
    setText(byId("title"), doc.name);
    setText(byId("description"), isBlank ? "It plays once it has no error." : viewer.description());
    this.dispatchEvent(new Event("load"));
    return problem;
  }

  restart() {
    this.act((viewer) => viewer.restart());
  }

  /** The seed that is playing, and the rank if it has one. */
  get settings() {
    const { viewer } = this;
    // The engine's rank is a binary fraction, which would read as 0.699997.
    const rank = viewer.isPattern() ? Number(viewer.rank().toFixed(4)) : undefined;
    return { seed: viewer.seed(), rank };
  }

  /** @param {{ seed: bigint, rank?: number }} settings They hold for the next document. */
  configure({ seed, rank = this.#defaultRank }) {
    this.viewer.setRank(rank);
    this.viewer.restart(seed);
  }

  reseed() {
    this.#begin(() => this.viewer.reseed());
    this.#showSeed();
    this.#listener.onSettings();
  }

  /** @param {number} tenths */
  changeRank(tenths) {
    this.act((viewer) => viewer.changeRank(tenths));
    this.#listener.onSettings();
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
      byId("troubles").replaceChildren();
      if (viewer.isPaused() && viewer.tick() === 0) viewer.goToPoster();
    });
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { viewer, canvas } = this;
    const start = performance.now();
    const ticks = viewer.advance(seconds);
    const stepped = performance.now();
    this.#handOverGame();
    putPixels(this.#context, this.#memory, viewer.draw(canvas.width, canvas.height));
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
    setText(byId("score"), viewer.details());
    this.#showTroubles(viewer.troubles());
  }

  /** @param {string[]} lines */
  #showTroubles(lines) {
    // They stay while a short scene starts over, or they would be gone before they were read.
    const list = byId("troubles");
    if (lines.length === 0) return;
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    lines.forEach((line, index) => {
      setText(list.children[index] ?? list.appendChild(make("li")), line);
    });
  }

  #handOverGame() {
    const game = this.viewer.takeFinishedGame();
    if (!game) return;
    this.#listener.onFinishedGame(game.number, game.replay.slice());
    game.free();
  }
}
