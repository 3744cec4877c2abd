// The row of scenes, each with a still that the engine draws.

import { Viewer } from "../generated/viewer.js";
import { putPixels } from "../js/surface.js";
import { byId, make } from "./dom.js";
import { load } from "./entry.js";

/** @typedef {import("./entry.js").Entry} Entry */

const STILL = { width: 640, height: 480 };

export class Gallery {
  /** @type {Map<Entry, HTMLButtonElement>} */
  #cards = new Map();
  #viewer = new Viewer();
  /** Stills are drawn one at a time, with frames of the scene in between. */
  #stills = Promise.resolve();
  #memory;
  #onChoose;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {(entry: Entry) => void} onChoose
   */
  constructor(memory, onChoose) {
    this.#memory = memory;
    this.#onChoose = onChoose;
  }

  get entries() {
    return [...this.#cards.keys()];
  }

  /** @param {Entry} entry */
  add(entry) {
    const card = make("button");
    const canvas = Object.assign(make("canvas"), STILL);
    card.append(canvas, make("span", entry.name));
    card.addEventListener("click", () => this.#onChoose(entry));
    byId("gallery").append(card);
    this.#cards.set(entry, card);
    this.#stills = this.#stills.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const context = canvas.getContext("2d");
      if (!context || load(this.#viewer, entry)) return;
      this.#viewer.goToPoster();
      putPixels(context, this.#memory, this.#viewer.draw(STILL.width, STILL.height));
      card.title = this.#viewer.description();
    });
    return entry;
  }

  /** @param {Entry} chosen */
  mark(chosen) {
    for (const [entry, card] of this.#cards) card.ariaCurrent = String(entry === chosen);
    // `scrollIntoView` would scroll the page too.
    const row = byId("gallery").getBoundingClientRect();
    const card = this.#cards.get(chosen)?.getBoundingClientRect() ?? row;
    byId("gallery").scrollBy(card.left + card.width / 2 - (row.left + row.width / 2), 0);
  }
}
