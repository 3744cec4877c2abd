// All the documents of the page. It keeps them stored, and in step with the page's other tabs.

import * as database from "./database.js";
import { Doc } from "./document.js";
import * as journal from "./journal.js";
import { includes } from "./version.js";

/**
 * What the library does unasked.
 * @typedef {object} Listener
 * @property {(doc: Doc) => void} onUpdate A document is new, or has changed in another tab.
 * @property {(doc: Doc) => void} onRemove Another tab has removed a document.
 * @property {(doc: Doc, copy: Doc) => void} onConflict Two tabs changed a document at once. It is
 *   now as the other one has it, and the copy has this tab's work.
 * @property {(cause: string | undefined) => void} onFailure Storing has failed, or works again.
 */

/** The number that tells two documents of one name apart, which comes before the extension. */
const NUMBER = / \(\d+\)(?=(\.\w+)?$)/;

/** @param {string} name */
export const withoutNumber = (name) => name.replace(NUMBER, "");

export class Library {
  /** @type {Map<string, Doc>} */
  #docs;
  /** @type {Set<Doc>} */
  #unsaved = new Set();
  /** The ids of each document's files that are in the database. @type {WeakMap<Doc, Set<string>>} */
  #storedFiles = new WeakMap();
  /** All work on the database takes its turn here. */
  #queue = Promise.resolve();
  #hasFailed = false;
  #otherTabs = new BroadcastChannel("pyrotick documents");
  #listener;

  /**
   * @param {Doc[]} builtIns
   * @param {Listener} listener
   */
  constructor(builtIns, listener) {
    this.#docs = new Map(builtIns.map((doc) => [doc.data.id, doc]));
    this.#listener = listener;
    this.#otherTabs.addEventListener("message", ({ data }) =>
      this.#enqueue(() => this.#sync(data)),
    );
    addEventListener("beforeunload", (event) => {
      if (!this.#writeJournal()) event.preventDefault();
    });
    // A phone closes a page with no warning, but hides it first.
    document.addEventListener("visibilitychange", () => document.hidden && this.#writeJournal());
    addEventListener("pagehide", () => this.#writeJournal());
  }

  /** A person's own documents from the newest, and then the built-in scenes. */
  get docs() {
    const age = (/** @type {Doc} */ { data }) => (data.isBuiltIn ? 0 : -data.createdAt);
    return [...this.#docs.values()].sort((a, b) => age(a) - age(b));
  }

  /** Brings back the documents of earlier visits. */
  async restore() {
    await this.#enqueue(async () => {
      for (const stored of await database.read()) this.#adopt(stored);
    });
    for (const data of journal.read()) {
      const known = this.#docs.get(data.id);
      if (known && includes(known.data.version, data.version)) {
        if (!this.#unsaved.has(known)) journal.forget(data.version);
      } else {
        // The journal is text, which cannot hold the handle of a file.
        data.file = known?.data.file;
        await this.save(this.#adopt(new Doc(data, known?.files ?? new Map())));
      }
    }
  }

  /** @param {Doc} doc It is renamed if its name is taken. */
  add(doc) {
    doc.data.name = this.#freeName(doc.name);
    doc.data.createdAt = Math.max(Date.now(), this.docs[0].data.createdAt + 1);
    doc.countChange();
    this.#docs.set(doc.data.id, doc);
    this.save(doc);
    return doc;
  }

  /**
   * Stores a document that has changed, and tries again with any that could not be stored.
   * @param {Doc} doc
   */
  save(doc) {
    this.#unsaved.add(doc);
    return this.#enqueue(async () => {
      // One that is too large for the room that is left must not hold up the others.
      /** @type {unknown[]} */
      const failures = [];
      for (const each of [...this.#unsaved]) {
        await this.#write(each).catch((error) => failures.push(error));
      }
      if (failures.length > 0) throw failures[0];
      this.#setFailure(undefined);
    });
  }

  /**
   * @param {Doc} doc
   * @param {string} name It gets a number if it is taken.
   */
  rename(doc, name) {
    doc.data.name = this.#freeName(name);
    doc.countChange();
  }

  /** @param {Doc} doc */
  remove(doc) {
    this.#docs.delete(doc.data.id);
    this.#unsaved.delete(doc);
    journal.forget(doc.data.version);
    this.#enqueue(async () => {
      await database.remove(doc.data.id);
      this.#otherTabs.postMessage(doc.data.id);
      if (this.#unsaved.size === 0) this.#setFailure(undefined);
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(work).catch((error) => {
      this.#setFailure(error?.message || error?.name || "no cause was given");
    });
    return this.#queue;
  }

  /** @param {string | undefined} cause */
  #setFailure(cause) {
    this.#hasFailed = cause !== undefined;
    this.#listener.onFailure(cause);
  }

  /** @param {Doc} doc */
  async #write(doc) {
    if (!this.#unsaved.has(doc)) return;
    // Typing goes on while the database works.
    const [data, files] = [structuredClone(doc.data), new Map(doc.files)];
    if (!(await database.write(data, files))) return this.#sync(data.id);
    if (includes(data.version, doc.data.version)) this.#unsaved.delete(doc);
    this.#storedFiles.set(doc, new Set(files.keys()));
    journal.forget(data.version);
    this.#otherTabs.postMessage(data.id);
  }

  /**
   * Takes on what another tab has done to a document.
   * @param {string} id
   */
  async #sync(id) {
    const [stored] = await database.read(id);
    const doc = this.#docs.get(id);
    if (!stored) {
      if (!doc || this.#unsaved.has(doc)) return;
      this.#docs.delete(id);
      return this.#listener.onRemove(doc);
    }
    if (doc && includes(doc.data.version, stored.data.version)) return;
    const hasOwnWork = doc && !includes(stored.data.version, doc.data.version);
    const copy = hasOwnWork ? this.add(doc.copy(doc.name)) : undefined;
    const updated = this.#adopt(stored);
    this.#unsaved.delete(updated);
    if (copy) this.#listener.onConflict(updated, copy);
    this.#listener.onUpdate(updated);
  }

  /**
   * Puts a stored document in the place of the one with its id.
   * @param {Doc} stored
   */
  #adopt(stored) {
    const doc = this.#docs.get(stored.data.id) ?? stored;
    const { original } = doc.data;
    const isOutdated = !stored.isEdited && stored.data.original.text !== original.text;
    Object.assign(doc, { data: stored.data, files: stored.files });
    if (doc.data.isBuiltIn) {
      // A later release may have changed the scene, and only an edit holds on to the old one.
      doc.data.original = original;
      if (isOutdated) doc.revert();
    }
    this.#docs.set(doc.data.id, doc);
    this.#storedFiles.set(doc, new Set(doc.files.keys()));
    return doc;
  }

  /** @param {string} name */
  #freeName(name) {
    const taken = new Set(this.docs.map((doc) => doc.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) {
      free = withoutNumber(name).replace(/(\.\w+)?$/, ` (${number})$1`);
    }
    return free;
  }

  /** Returns whether the page can now close with nothing lost. */
  #writeJournal() {
    const areSafe = [...this.#unsaved].map((doc) => {
      const hasFiles = [...doc.files.keys()].every((id) => this.#storedFiles.get(doc)?.has(id));
      // The journal holds no files, so its entry for one that is only a file would only spoil the stored one.
      if (doc.bytes && !hasFiles) return false;
      return journal.write(doc.data) && hasFiles && !this.#hasFailed;
    });
    return areSafe.every(Boolean);
  }
}
