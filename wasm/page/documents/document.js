// What a card of the gallery stands for: a built-in scene, a file or a replay, with its edits.

import { Viewer } from "../../generated/viewer.js";
import { forgetLast, record, travel } from "./history.js";
import { newId } from "./version.js";

/** @typedef {import("./history.js").State} State */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Map<string, Bytes>} Files Their contents, by name or by id. */

/**
 * A document as plain data. It names its pictures and its replay by id, so that a keystroke does
 * not store those again.
 * @typedef {object} Data
 * @property {string} id
 * @property {string} name
 * @property {boolean} isBuiltIn
 * @property {"text" | "game" | "replay" | "compiled"} kind
 * @property {number} createdAt
 * @property {import("./version.js").Version} version
 * @property {State} original
 * @property {State} state
 * @property {import("./history.js").History} history
 * @property {string} [lastGoodText] The last text that could be played.
 * @property {string} [replayId]
 * @property {{ handle: FileSystemFileHandle, text: string }} [file] What Save writes to, and what that held
 *   when it was last read or written.
 */

/** The name `Document` is the browser's. */
export class Doc {
  #writer = newId();
  /** The gesture that made the last step, for as long as that is the last. @type {{ id: string, state: State } | undefined} */
  #gesture;

  /**
   * @param {Data} data
   * @param {Files} files By id.
   */
  constructor(data, files) {
    this.data = data;
    this.files = files;
  }

  /**
   * @param {string} name
   * @param {string | undefined} text A game has none.
   */
  static builtIn(name, text) {
    const doc = Doc.opened(name, text ?? "");
    const kind = text === undefined ? "game" : "text";
    Object.assign(doc.data, { id: `built-in ${name}`, isBuiltIn: true, kind, lastGoodText: text });
    return doc;
  }

  /**
   * @param {string} name
   * @param {string | Bytes} contents The text of an effect or a pattern, or a replay or a compiled file.
   * @param {{ pictures?: Files, isFlipped?: boolean }} settings
   */
  static opened(name, contents, { pictures = new Map(), isFlipped = false } = {}) {
    const isText = typeof contents === "string";
    /** @type {State} */
    const state = { text: isText ? contents : "", isFlipped, pictures: [] };
    const doc = new Doc(
      {
        id: newId(),
        name,
        isBuiltIn: false,
        kind: isText ? "text" : Viewer.isCompiled(name, contents) ? "compiled" : "replay",
        createdAt: Date.now(),
        version: {},
        original: state,
        state,
        history: { undo: [], redo: [] },
      },
      new Map(),
    );
    state.pictures = doc.#withPictures(pictures);
    if (!isText) doc.setReplay(contents);
    doc.data.version = {};
    return doc;
  }

  get name() {
    return this.data.name;
  }

  /** Games, replays and compiled files have none. */
  get text() {
    return this.data.kind === "text" ? this.data.state.text : undefined;
  }

  get isFlipped() {
    return this.data.state.isFlipped;
  }

  /** @returns {Files} By name. For rules, these are also the BulletML and effects that they name. */
  get pictures() {
    const found = new Map();
    for (const [name, id] of this.data.state.pictures) {
      if (this.files.has(id)) found.set(name, this.files.get(id));
    }
    return found;
  }

  /** The bytes of a replay or of a compiled file. */
  get bytes() {
    return this.files.get(this.data.replayId ?? "");
  }

  /** Whether it is a game, or a replay of one. */
  get isGame() {
    return this.data.kind === "game" || this.data.kind === "replay";
  }

  /** That game has a file of rules, and no replays. */
  get isArena() {
    return this.data.kind === "game" && this.name === "arena";
  }

  get isEdited() {
    const { state, original, isBuiltIn } = this.data;
    const isChanged = state.text !== original.text || state.isFlipped !== original.isFlipped;
    return isChanged || (isBuiltIn && state.pictures.length > 0);
  }

  /**
   * Makes a change that can be undone.
   * @param {Partial<State>} changes
   * @param {boolean} isTyped Keystrokes in a row are undone together.
   */
  change(changes, isTyped = false) {
    const { history, state } = this.data;
    this.data.state = { ...state, ...changes };
    record(history, state, this.data.state, isTyped);
    this.countChange();
  }

  /**
   * Changes the text. All that one gesture does is undone together.
   * @param {string} text
   * @param {string} gesture
   */
  drag(text, gesture) {
    const { data } = this;
    const goesOn = this.#gesture?.id === gesture && this.#gesture.state === data.state;
    if (goesOn) data.state = forgetLast(data.history, data.state);
    // A drag that ends where it began leaves no step.
    const isBack = text === data.state.text;
    if (isBack) this.countChange();
    else this.change({ text });
    this.#gesture = isBack ? undefined : { id: gesture, state: data.state };
  }

  /**
   * @param {Files} pictures They take the place of any with the same names.
   * @param {string} text It changes in the same step.
   */
  addPictures(pictures, text = this.data.state.text) {
    this.change({ text, pictures: this.#withPictures(pictures) });
  }

  /** A file keeps its pictures, since its text may have named them from the start. */
  revert() {
    const { original, isBuiltIn, state } = this.data;
    this.change({ ...original, pictures: isBuiltIn ? [] : state.pictures });
  }

  /**
   * Undoes or redoes one step, if there is one, and says where the text has changed.
   * @param {"undo" | "redo"} direction
   */
  travel(direction) {
    const step = travel(this.data.history, direction, this.data.state.text);
    if (!step) return undefined;
    this.data.state = step.state;
    this.countChange();
    return { caret: step.caret };
  }

  /** @param {Bytes} replay */
  setReplay(replay) {
    this.data.replayId = this.#addFile(replay);
    this.countChange();
  }

  /**
   * The same work as a document of its own.
   * @param {string} name
   */
  copy(name) {
    const own = { id: newId(), name, isBuiltIn: false, createdAt: Date.now(), file: undefined };
    return new Doc({ ...structuredClone(this.data), ...own }, new Map(this.files));
  }

  /** Makes this version newer than any that is stored of it. */
  countChange() {
    const { version, state, history, replayId } = this.data;
    this.data.version = { ...version, [this.#writer]: (version[this.#writer] ?? 0) + 1 };
    const steps = [...history.undo, ...history.redo];
    const states = [state, ...steps.flatMap((step) => [step.before, step.after])];
    const needed = new Set(states.flatMap(({ pictures }) => pictures.map(([, id]) => id)));
    for (const id of this.files.keys()) {
      if (!needed.has(id) && id !== replayId) this.files.delete(id);
    }
  }

  /** @param {Bytes} bytes */
  #addFile(bytes) {
    const id = newId();
    this.files.set(id, bytes);
    return id;
  }

  /**
   * @param {Files} added
   * @returns {State["pictures"]}
   */
  #withPictures(added) {
    const names = new Set([...added.keys()].map((name) => name.toLowerCase()));
    const pictures = this.data.state.pictures.filter(([name]) => !names.has(name.toLowerCase()));
    for (const [name, bytes] of added) pictures.push([name, this.#addFile(bytes)]);
    return pictures;
  }
}

/**
 * The extension of the kind of file that a text is meant as, even if it has an error.
 * @param {string} text
 */
export function syntaxOf(text) {
  const start = text.trimStart();
  if (start.split("\n", 2).some((line) => line.trim() === "- Delay -")) return "p";
  return start.startsWith("<") ? "xml" : start.startsWith("{") ? "json" : "toml";
}

/** @param {Doc} doc */
export function fileName({ name, text, isArena, data }) {
  if (/\.\w+$/.test(name)) return name;
  if (isArena) return `${name}.toml`;
  if (data.kind === "compiled") return `${name}.ptk`;
  return `${name}.${text === undefined ? "replay" : syntaxOf(text)}`;
}

/**
 * @param {Bytes | undefined} some
 * @param {Bytes | undefined} others
 */
export function sameBytes(some, others) {
  return some?.length === others?.length && !some?.some((byte, at) => byte !== others?.[at]);
}
