// The picture, and the text over it.

import { Surface } from "../../js/surface.js";
import { paint } from "../engine/stills.js";
import { byId, setText } from "../ui/dom.js";
import { Backdrop } from "./backdrop.js";

/** The game paints every pixel several times, which a dense screen has too many for. */
const MAX_GAME_WIDTH = 1200;

export class Stage {
  #canvas = byId("picture", HTMLCanvasElement);
  #surface = new Surface(this.#canvas, (seconds) => this.#frame(seconds));
  #backdrop = new Backdrop();
  #stepSeconds = 0;
  #drawSeconds = 0;
  #store;

  /** @param {import("../store.js").Store} store */
  constructor(store) {
    this.#store = store;
    store.on("start", () => this.#start());
    store.on(["action", "view"], () => {
      this.#showFigures();
      this.#surface.wake();
    });
    store.on("choice", () => document.body.classList.remove("windowed"));

    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const obeyCalm = () => {
      if (calm.matches && !store.viewer.isPaused()) store.act((viewer) => viewer.togglePause());
    };
    calm.addEventListener("change", obeyCalm);
    obeyCalm();
  }

  #start() {
    const { viewer, current: doc, outcome } = this.#store;
    const kinds = {
      game: doc.isGame,
      arena: doc.isArena,
      replay: doc.data.kind === "replay",
      pattern: viewer.isPattern(),
      ranked: viewer.hasRank(),
      blank: outcome.isBlank,
    };
    for (const [kind, isSo] of Object.entries(kinds)) document.body.classList.toggle(kind, isSo);
    this.#surface.limitWidth(kinds.game ? MAX_GAME_WIDTH : undefined);
    setText(byId("title"), doc.name);
    setText(
      byId("description"),
      kinds.blank ? "It plays once it has no error." : viewer.description(),
    );
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { viewer } = this.#store;
    const start = performance.now();
    const ticks = viewer.advance(seconds);
    const stepped = performance.now();
    this.#store.keepFinishedGame();
    this.#backdrop.prepare(this.#store, this.#canvas);
    paint(viewer, this.#canvas);
    // A browser's clock is coarse, so the averages are long.
    if (ticks > 0) this.#stepSeconds += ((stepped - start) / 1e3 / ticks - this.#stepSeconds) / 30;
    this.#drawSeconds += ((performance.now() - stepped) / 1e3 - this.#drawSeconds) / 10;
    this.#showFigures();
    this.#store.emit("frame");
    return !viewer.isPaused();
  }

  #showFigures() {
    const { viewer } = this.#store;
    byId("screen").classList.toggle("light", viewer.isLight());
    setText(byId("hud"), viewer.hud(this.#stepSeconds, this.#drawSeconds));
    setText(byId("score"), viewer.details());
  }
}
