// The documents by section, each with a still that the engine draws.

import { sectionOf } from "../../generated/viewer.js";
import { play, spareViewer } from "../engine/play.js";
import { paint } from "../engine/stills.js";
import { byId, make, setText } from "../ui/dom.js";

/** @typedef {import("../documents/document.js").Doc} Doc */
/** @typedef {{ button: HTMLButtonElement, canvas: HTMLCanvasElement, label: HTMLElement, badge: HTMLElement, section: string }} Card */

const SECTIONS = ["Yours", "Effects", "LEDs", "Patterns", "Games"];

const STILL = { width: 640, height: 480 };

/** Stills are drawn one at a time, with frames of the scene in between. */
const GAP_MILLISECONDS = 20;
/** A still takes seconds of simulation, which would be felt between keystrokes, or in a drag. */
const FLUX_MILLISECONDS = 1000;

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
  /** The heading of each section, and the button that leads to it. */
  #sections = new Map(
    SECTIONS.map((name) => [name, { heading: make("h2", name), link: make("button", name) }]),
  );
  #store;

  /** @param {import("../store.js").Store} store */
  constructor(store) {
    this.#store = store;
    store.on("library", (doc, isInFlux) => {
      this.#show(store.library.docs);
      if (doc) this.#redraw(doc, isInFlux);
    });
    store.on("choice", () => this.#mark(store.current));
    for (const { heading, link } of this.#sections.values()) {
      link.addEventListener("click", () => {
        this.#scrollTo(heading, 0);
        /** @type {HTMLElement} */ (heading.nextElementSibling).focus({ preventScroll: true });
      });
      byId("sections").append(link);
    }
    byId("gallery").addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step || event.defaultPrevented || store.viewer.isGame()) return;
      event.preventDefault();
      const buttons = [...byId("gallery").querySelectorAll("button")];
      buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
    });
  }

  /** @param {Doc[]} docs It gets a card for each of these, in their order, and no others. */
  #show(docs) {
    for (const [doc, { button }] of this.#cards) {
      if (!docs.includes(doc) && this.#cards.delete(doc)) button.remove();
    }
    const cards = docs.map((doc) => {
      const card = this.#cards.get(doc) ?? this.#add(doc);
      setText(card.label, doc.name);
      setText(card.badge, badgeOf(doc));
      return card;
    });
    const elements = [...this.#sections].flatMap(([name, { heading, link }]) => {
      const buttons = cards.filter(({ section }) => section === name).map(({ button }) => button);
      heading.hidden = link.hidden = buttons.length === 0;
      return [heading, ...buttons];
    });
    const list = byId("gallery");
    elements.forEach((element, index) => {
      // Moving a card would take the focus from it.
      if (list.children[index] !== element)
        list.insertBefore(element, list.children[index] ?? null);
    });
  }

  /** @param {Doc} chosen */
  #mark(chosen) {
    // Tab stops at one card, and the arrows lead on from there.
    for (const [doc, { button }] of this.#cards) {
      Object.assign(button, {
        ariaCurrent: String(doc === chosen),
        tabIndex: doc === chosen ? 0 : -1,
      });
    }
    const card = this.#cards.get(chosen);
    if (card) this.#scrollTo(card.button, 0.5);
  }

  /**
   * Unlike `scrollIntoView`, this leaves the page where it is.
   * @param {HTMLElement} element
   * @param {number} share How far along the gallery it is to be.
   */
  #scrollTo(element, share) {
    const [list, box] = [byId("gallery"), element].map((it) => it.getBoundingClientRect());
    byId("gallery").scrollBy(
      box.x - list.x + share * (box.width - list.width),
      box.y - list.y + share * (box.height - list.height),
    );
  }

  /**
   * Draws the still of a document anew, ahead of any others.
   * @param {Doc} doc
   */
  #redraw(doc, isInFlux = false) {
    this.#stale = [doc, ...this.#stale.filter((other) => other !== doc)];
    this.#drawAfter(isInFlux ? FLUX_MILLISECONDS : GAP_MILLISECONDS);
  }

  /** @param {Doc} doc */
  #add(doc) {
    const canvas = Object.assign(make("canvas"), STILL);
    const section = doc.data.isBuiltIn ? sectionOf(doc.name) : SECTIONS[0];
    const card = {
      button: make("button"),
      canvas,
      label: make("span"),
      badge: make("small"),
      section,
    };
    card.button.append(canvas, card.label, card.badge);
    card.button.addEventListener("click", () => this.#store.choose(doc));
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
    if (!card) return;
    const viewer = spareViewer();
    play(viewer, doc);
    viewer.goToPoster();
    paint(viewer, card.canvas);
    card.button.title = viewer.description();
  }
}
