// The row of documents, each with a still that the engine draws.

import { putPixels } from "../js/surface.js";
import { byId, make, setText } from "./dom.js";
import { play, spareViewer } from "./play.js";

/** @typedef {import("./documents/document.js").Doc} Doc */
/** @typedef {{ button: HTMLButtonElement, canvas: HTMLCanvasElement, badge: HTMLElement }} Card */

const STILL = { width: 640, height: 480 };

/** Stills are drawn one at a time, with frames of the scene in between. */
const GAP_MILLISECONDS = 20;
/** A still takes seconds of simulation, which would be felt between keystrokes. */
const TYPING_MILLISECONDS = 1000;

/** @param {Doc} doc */
function badgeOf({ isEdited, data }) {
  if (isEdited) return "edited";
  return data.isBuiltIn ? "" : data.kind === "replay" ? "replay" : "opened";
}

export class Gallery {
  /** @type {Map<Doc, Card>} */
  #cards = new Map();
  /** Those whose stills are yet to be drawn. @type {Doc[]} */
  #stale = [];
  #timer = 0;
  #memory;
  #onChoose;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {(doc: Doc) => void} onChoose
   */
  constructor(memory, onChoose) {
    this.#memory = memory;
    this.#onChoose = onChoose;
  }

  /** @param {Doc[]} docs It gets a card for each of these, in their order, and no others. */
  show(docs) {
    for (const [doc, { button }] of this.#cards) {
      if (!docs.includes(doc) && this.#cards.delete(doc)) button.remove();
    }
    const row = byId("gallery");
    docs.forEach((doc, index) => {
      const { button, badge } = this.#cards.get(doc) ?? this.#add(doc);
      setText(badge, badgeOf(doc));
      // Moving a card would take the focus from it.
      if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    });
  }

  /** @param {Doc} chosen */
  mark(chosen) {
    for (const [doc, { button }] of this.#cards) button.ariaCurrent = String(doc === chosen);
    // `scrollIntoView` would scroll the page too.
    const row = byId("gallery").getBoundingClientRect();
    const card = this.#cards.get(chosen)?.button.getBoundingClientRect() ?? row;
    byId("gallery").scrollBy(card.left + card.width / 2 - (row.left + row.width / 2), 0);
  }

  /**
   * Draws the still of a document anew, ahead of any others.
   * @param {Doc} doc
   * @param {boolean} isTyped
   */
  redraw(doc, isTyped) {
    this.#stale = [doc, ...this.#stale.filter((other) => other !== doc)];
    this.#drawAfter(isTyped ? TYPING_MILLISECONDS : GAP_MILLISECONDS);
  }

  /** @param {Doc} doc */
  #add(doc) {
    const canvas = Object.assign(make("canvas"), STILL);
    const card = { button: make("button"), canvas, badge: make("small") };
    card.button.append(canvas, make("span", doc.name), card.badge);
    card.button.addEventListener("click", () => this.#onChoose(doc));
    this.#cards.set(doc, card);
    // What a person has just opened matters more to them than the rest of the row.
    this.#stale[doc.data.isBuiltIn ? "push" : "unshift"](doc);
    this.#drawAfter(GAP_MILLISECONDS);
    return card;
  }

  /** @param {number} milliseconds */
  #drawAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const doc = this.#stale.shift();
      if (this.#stale.length > 0) this.#drawAfter(GAP_MILLISECONDS);
      if (doc) this.#draw(doc);
    }, milliseconds);
  }

  /** @param {Doc} doc */
  #draw(doc) {
    const card = this.#cards.get(doc);
    const context = card?.canvas.getContext("2d");
    if (!card || !context) return;
    const viewer = spareViewer();
    play(viewer, doc);
    viewer.goToPoster();
    putPixels(context, this.#memory, viewer.draw(STILL.width, STILL.height));
    card.button.title = viewer.description();
  }
}
