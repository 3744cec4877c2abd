// Keeps the stage, the gallery, the editor and the address on the same document.

import { Viewer } from "../generated/viewer.js";
import { Address } from "./address.js";
import { Doc } from "./documents/document.js";
import { Library } from "./documents/library.js";
import { byId, notify, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import { Stage } from "./stage.js";

export class Workspace {
  /** The replay of each game that was finished in this visit. @type {Map<number, Doc>} */
  #games = new Map();
  #editor = new Editor((text) => this.#type(text));
  #gallery;

  /** @param {WebAssembly.Memory} memory */
  constructor(memory) {
    const builtIns = Viewer.gallery().map((name) => Doc.builtIn(name, Viewer.textOf(name)));
    this.current = builtIns[0];
    this.#gallery = new Gallery(memory, (doc) => this.choose(doc));
    this.address = new Address(() => ({ doc: this.current, ...this.stage.settings }));
    /** @type {Stage} */
    this.stage = new Stage(memory, {
      onSettings: () => this.address.update(),
      onFinishedGame: (number, replay) => this.#keepGame(number, replay),
    });
    this.library = new Library(builtIns, {
      onUpdate: (doc) => this.#refresh(doc),
      onRemove: (doc) => {
        if (doc === this.current) notify(`${doc.name} was removed in another tab.`);
        this.#forget(doc);
      },
      onConflict: (doc, copy) => {
        notify(`${doc.name} was changed in another tab too. Your version is kept as ${copy.name}.`);
        this.#refresh(copy);
        if (doc === this.current) this.choose(copy);
      },
      onFailure: (cause) => {
        const advice = "Download what you want to keep.";
        const warning = `This browser is not storing your work. ${advice} The cause: ${cause}`;
        setText(byId("storage-failure"), cause === undefined ? "" : warning);
      },
    });
  }

  /** @param {Doc} doc */
  choose(doc) {
    this.current = doc;
    document.title = `${doc.name} - Pyrotick`;
    document.body.classList.remove("windowed");
    this.#gallery.show(this.library.docs);
    this.#gallery.mark(doc);
    byId("scroller").scrollTop = 0;
    this.#show();
  }

  /** @param {number} count Goes that many cards on. */
  skip(count) {
    const { docs } = this.library;
    this.choose(docs[(docs.indexOf(this.current) + count + docs.length) % docs.length]);
  }

  /**
   * Changes a document, stores it and shows the result.
   * @param {(doc: Doc) => void} change
   */
  edit(change, doc = this.current) {
    change(doc);
    this.library.save(doc);
    this.#refresh(doc);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const step = this.current.travel(direction);
    if (!step) return;
    this.library.save(this.current);
    this.#refresh(this.current);
    if (step.caret !== undefined) this.#editor.moveCaret(step.caret);
  }

  removeCurrent() {
    this.library.remove(this.current);
    this.#forget(this.current);
  }

  /** @param {string} text */
  #type(text) {
    if (text === this.current.text) return;
    this.current.change({ text }, true);
    this.library.save(this.current);
    this.#refresh(this.current, true);
  }

  /** @param {Doc} doc */
  #refresh(doc, isTyped = false) {
    this.#gallery.show(this.library.docs);
    this.#gallery.redraw(doc, isTyped);
    if (doc === this.current) this.#show(isTyped, true);
  }

  #show(isTyped = false, isEdit = false) {
    const problem = this.stage.load(this.current, isTyped, isEdit);
    const { viewer } = this.stage;
    const warnings = problem ? [] : viewer.warnings();
    this.#editor.show(this.current, { problem, warnings, canFlip: viewer.isImported() });
    this.address.update();
  }

  /** @param {Doc} doc */
  #forget(doc) {
    const { docs } = this.library;
    if (doc === this.current) this.choose(docs[0]);
    else this.#gallery.show(docs);
  }

  /**
   * @param {number} number
   * @param {import("./documents/document.js").Bytes} replay
   */
  #keepGame(number, replay) {
    const known = this.#games.get(number);
    if (known) {
      // One that was removed stays removed.
      if (!this.library.docs.includes(known)) return;
      known.setReplay(replay);
      this.library.save(known);
      return;
    }
    const numbers = this.library.docs.map(({ name }) => /^game-(\d{1,9})\.replay$/.exec(name)?.[1]);
    const next = Math.max(0, ...numbers.map((digits) => Number(digits ?? 0))) + 1;
    const doc = this.library.add(Doc.opened(`game-${next}.replay`, replay));
    this.#games.set(number, doc);
    this.#refresh(doc);
    notify(`This game is kept in the gallery as ${doc.name}.`);
  }
}
