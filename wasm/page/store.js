// The page's state. Its parts read this and ask it for changes, and know nothing of each other.

import { isRules, Viewer } from "../generated/viewer.js";
import { Doc, syntaxOf } from "./documents/document.js";
import { Library } from "./documents/library.js";
import { outlineOf, setKey } from "./effect/outline.js";
import { play, warningsOf } from "./engine/play.js";
import { notify } from "./ui/dom.js";

/** @import { Outline, Owner } from "./effect/outline.js" */
/** @import { Problem } from "./engine/play.js" */
/** @import { Value } from "./toml/tree.js" */

/**
 * What a part can listen for.
 * @typedef {object} Topics
 * @property {[]} choice Another document shows.
 * @property {[]} start Another scene, or another version of it, has begun to play.
 * @property {[]} change The document, or what is selected in it.
 * @property {[]} view How the stage shows it.
 * @property {[]} settings The seed or the rank.
 * @property {[]} action A person has done something to the viewer.
 * @property {[]} frame The stage has been drawn.
 * @property {[offset: number]} caret An undo has changed the text there.
 * @property {[doc?: Doc, isInFlux?: boolean]} library The list of documents, or that one of them.
 * @property {[cause: string | undefined]} storage It has failed, or works again.
 */

/**
 * @typedef {object} View
 * @property {number} zoom At 1, the whole frame just fits.
 * @property {number[]} shift From the middle of the frame to that of the stage.
 * @property {string} background A colour, `checks`, `screenshot`, or nothing for the scene's own.
 * @property {ImageBitmap} [screenshot]
 * @property {string} leds Such as `16x16`, or `none`, or nothing for what the file says.
 * @property {boolean} hasHandles
 */

export const WHOLE_FRAME = { zoom: 1, shift: [0, 0] };

export class Store {
  viewer = new Viewer();
  /** What came of playing the current text. @type {{ problem?: Problem, warnings: Problem[], isBlank: boolean }} */
  outcome = { warnings: [], isBlank: false };
  /** That text, if it is an effect in TOML that can be read. @type {Outline | undefined} */
  outline;
  /** @type {Owner} */
  selected = 0;
  /** The layers that are left out of the picture, unless one is `solo`. The file knows of neither. @type {number[]} */
  hidden = [];
  /** @type {Owner} */
  solo;
  /** @type {View} */
  view = { ...WHOLE_FRAME, background: "", leds: "", hasHandles: true };
  /** @type {Map<keyof Topics, Function[]>} */
  #listeners = new Map();
  /** The replay of each game that was finished in this visit. @type {Map<number, Doc>} */
  #games = new Map();
  #defaultRank = this.viewer.rank();
  #layerCount = 0;
  #gesture = 0;
  #isFlipped = false;

  constructor() {
    const builtIns = Viewer.gallery().map((name) => Doc.builtIn(name, Viewer.textOf(name)));
    this.current = builtIns[0];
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
      onFailure: (cause) => this.emit("storage", cause),
    });
    // All that a control does between one press and the next is one step of the history.
    addEventListener("pointerdown", () => this.#gesture++, true);
    addEventListener("keydown", ({ repeat }) => repeat || this.#gesture++, true);
  }

  /**
   * @template {keyof Topics} Topic
   * @param {Topic | Topic[]} topics
   * @param {(...details: Topics[Topic]) => void} listener
   */
  on(topics, listener) {
    for (const topic of Array.isArray(topics) ? topics : [topics]) {
      this.#listeners.set(topic, [...(this.#listeners.get(topic) ?? []), listener]);
    }
  }

  /**
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {Topics[Topic]} details
   */
  emit(topic, ...details) {
    for (const listener of this.#listeners.get(topic) ?? []) listener(...details);
  }

  /** Whether the current document is meant as an effect in TOML, even if it has an error. */
  get isEffect() {
    const { text } = this.current;
    return text !== undefined && syntaxOf(text) === "toml" && !isRules(text);
  }

  /** @param {Doc} doc */
  choose(doc) {
    Object.assign(this, { current: doc, selected: 0 });
    this.#layerCount = 0;
    this.setView({ ...WHOLE_FRAME, leds: "" });
    this.#show();
    this.emit("library");
    this.emit("choice");
  }

  /** @param {number} count Goes that many cards on. */
  skip(count) {
    const { docs } = this.library;
    this.choose(docs[(docs.indexOf(this.current) + count + docs.length) % docs.length]);
  }

  removeCurrent() {
    this.library.remove(this.current);
    this.#forget(this.current);
  }

  /**
   * Changes a document, stores it and shows the result.
   * @param {(doc: Doc) => void} change
   * @param {boolean} isInFlux Whether more changes are likely to follow at once.
   */
  edit(change, doc = this.current, isInFlux = false) {
    change(doc);
    this.library.save(doc);
    this.#refresh(doc, isInFlux);
  }

  /** @param {string} text */
  type(text) {
    if (text !== this.current.text)
      this.edit((doc) => doc.change({ text }, true), this.current, true);
  }

  /**
   * Changes the text on behalf of a control.
   * @param {string} control Tells it from others that the same press sets off.
   * @param {(text: string) => string} change
   */
  rewrite(control, change) {
    // An undo or another tab may have taken the control away in the middle of a drag.
    if (!this.outline) return;
    const text = change(this.current.text ?? "");
    if (text === this.current.text) return this.emit("change");
    this.edit((doc) => doc.drag(text, `${this.#gesture} ${control}`), this.current, true);
  }

  /** @type {(owner: Owner, name: string, value: Value) => void} */
  set(owner, name, value) {
    if (owner !== undefined && !this.outline?.layers[owner]) return;
    this.rewrite(`${owner} ${name}`, (text) => setKey(text, owner, name, value));
  }

  /**
   * Adds, removes or moves layers.
   * @param {(text: string) => string} change
   * @param {(indices: number[]) => number[]} reorder Does the same to a list of their indices, where a new one is -1.
   * @param {number} selected
   */
  rearrange(change, reorder, selected) {
    const order = reorder([...(this.outline?.layers.keys() ?? [])]);
    const moved = (/** @type {Owner[]} */ layers) =>
      [...order.keys()].filter((at) => layers.includes(order[at]));
    Object.assign(this, { selected, hidden: moved(this.hidden), solo: moved([this.solo])[0] });
    this.#layerCount = order.length;
    this.rewrite("layers", change);
  }

  /** @param {Partial<Pick<Store, "selected" | "hidden" | "solo">>} changes */
  select(changes) {
    Object.assign(this, changes);
    if (!("selected" in changes)) this.act(() => this.#hideLayers());
    this.emit("change");
  }

  /** @param {number} layer */
  isShown(layer) {
    return this.solo === undefined ? !this.hidden.includes(layer) : layer === this.solo;
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const step = this.current.travel(direction);
    if (!step) return;
    this.edit(() => {});
    if (step.caret !== undefined) this.emit("caret", step.caret);
  }

  /** @param {Partial<View>} changes */
  setView(changes) {
    const { leds } = this.view;
    this.view = { ...this.view, ...changes };
    if (this.view.leds !== leds) {
      this.viewer.setLeds(Uint32Array.from(this.ledSize), this.view.leds === "none");
      this.emit("start");
    }
    this.viewer.look(this.view.zoom, this.view.shift[0], this.view.shift[1]);
    this.emit("view");
  }

  /** The LEDs across and down that a person has chosen, or nothing. */
  get ledSize() {
    return this.view.leds.match(/\d+/g)?.map(Number) ?? [];
  }

  /** @param {(viewer: Viewer) => void} change */
  act(change) {
    change(this.viewer);
    this.keepFinishedGame();
    this.emit("action");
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

  /** @param {bigint} [seed] Without one, it takes the next. */
  reseed(seed) {
    if (seed === undefined) this.viewer.reseed();
    else this.viewer.restart(seed);
    this.#begin();
    this.emit("settings");
  }

  /** @param {(viewer: Viewer) => void} change */
  changeRank(change) {
    this.act(change);
    this.emit("settings");
  }

  /** The same game comes again, a little longer, for as long as its ending shows. */
  keepFinishedGame() {
    const game = this.viewer.takeFinishedGame();
    if (!game) return;
    const [number, replay] = [game.number, game.replay.slice()];
    game.free();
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

  /** @param {Doc} doc */
  #refresh(doc, isInFlux = false) {
    this.emit("library", doc, isInFlux);
    if (doc === this.current) this.#show(isInFlux, true);
  }

  /**
   * @param {boolean} isPlaying Whether the last good text is on the stage already, and may play on.
   * @param {boolean} isEdit Whether any version of the document is.
   */
  #show(isPlaying = false, isEdit = false) {
    const { viewer, current: doc } = this;
    // Particles that were launched the other way up would hide what a flip does.
    const goesOn = isEdit && doc.isFlipped === this.#isFlipped && !this.outcome.isBlank;
    const isHeldAtStart = goesOn && viewer.tick() === 0;
    this.#isFlipped = doc.isFlipped;
    this.#read();
    const { problem, isBlank } = play(viewer, doc, isPlaying, goesOn);
    const playsOn = problem !== undefined && isPlaying;
    const warnings = problem ? [] : warningsOf(viewer);
    this.outcome = { problem, warnings, isBlank: playsOn ? this.outcome.isBlank : isBlank };
    if (!playsOn) this.#begin(isHeldAtStart);
    this.emit("change");
  }

  #read() {
    try {
      this.outline = this.isEffect ? outlineOf(this.current.text ?? "") : undefined;
    } catch {
      // The engine says what is wrong with it.
      this.outline = undefined;
    }
    const count = this.outline?.layers.length ?? this.#layerCount;
    // Which of them were hidden can then no longer be told.
    if (count !== this.#layerCount || count === 0)
      Object.assign(this, { hidden: [], solo: undefined });
    this.#layerCount = count;
    if (this.selected !== undefined && this.selected >= count)
      this.selected = count > 0 ? count - 1 : undefined;
    this.#hideLayers();
  }

  #hideLayers() {
    const layers = [...Array(this.#layerCount).keys()];
    this.viewer.hideLayers(Uint32Array.from(layers.filter((layer) => !this.isShown(layer))));
  }

  /** Tick 0 is an empty picture, so a paused scene that starts anew goes on to a still. */
  #begin(isHeldAtStart = false) {
    const { viewer } = this;
    if (viewer.isPaused() && viewer.tick() === 0 && !isHeldAtStart) viewer.goToPoster();
    this.emit("start");
    this.act(() => {});
  }

  /** @param {Doc} doc */
  #forget(doc) {
    if (doc === this.current) this.choose(this.library.docs[0]);
    else this.emit("library");
  }
}
