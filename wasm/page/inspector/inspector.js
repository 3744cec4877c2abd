// The controls of the selected layer, or of the whole effect.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { labelOf, renameLayer, setParent } from "../effect/layers.js";
import { keyAt, validValue } from "../effect/outline.js";
import { offsetOf } from "../engine/play.js";
import { groups } from "../keys/table.js";
import { byId } from "../ui/dom.js";
import { icon, iconButton, withCode } from "../ui/widgets.js";
import { add } from "./adding.js";
import { isFound, isUsual, wordsOf } from "./offers.js";
import { chip, row } from "./rows.js";

/** @import { Outline, Owner } from "../effect/outline.js" */
/** @import { Group, Key } from "../keys/table.js" */
/** @import { Store } from "../store.js" */
/** @import { Context } from "./field.js" */

/** A layer's name has its own field, and the layers have their list. */
const ELSEWHERE = ["name", "layer"];

const ADVICE = "Point at a key to read what it does. Hold Shift for a finer drag.";

class Inspector {
  #search = "";
  /** The groups that offer all their keys. @type {Set<string>} */
  #unfolded = new Set();
  /** Those that show only their names. @type {Set<string>} */
  #closed = new Set();
  /** @type {Map<string, number>} */
  #picked = new Map();
  #subject = "";
  /** Those in use come first. The order holds while a layer is selected, so that nothing jumps. @type {Group[]} */
  #groups = [];
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.on("change", () => this.#show());
    for (const type of ["pointerover", "focusin"]) {
      byId("inspector").addEventListener(type, ({ target }) => {
        const help = /** @type {Element} */ (target)
          .closest("[data-help]")
          ?.getAttribute("data-help");
        if (help && !document.body.classList.contains("dragging"))
          render(withCode(help), byId("key-help"));
      });
    }
  }

  #show() {
    const { outline, selected, current } = this.#store;
    if (!outline) {
      const advice = "The controls come back once the text is TOML again. Undo, or mend the text.";
      return void render(html`<p class="advice">${advice}</p>`, byId("controls"));
    }
    const table = selected === undefined ? outline.keys : outline.layers[selected];
    const subject = `${current.data.id} ${selected}`;
    if (subject !== this.#subject) {
      const isUnused = (/** @type {Group} */ { keys }) =>
        Number(!keys.some(({ name }) => name in table && name !== "name"));
      const all = selected === undefined ? [groups().effect] : groups().layer;
      [this.#subject, this.#search] = [subject, ""];
      this.#groups = all.toSorted((a, b) => isUnused(a) - isUnused(b));
      this.#picked.clear();
      render(ADVICE, byId("key-help"));
    }
    const context = {
      store: this.#store,
      table,
      frame: outline.frame,
      picked: this.#picked,
      redraw: () => this.#show(),
    };
    const notes = this.#notes();
    const sections = this.#groups.map((group) => this.#group(group, context, notes));
    const none = html`<p class="advice">No key of ${selected === undefined ? "the whole effect" : "a layer"} is like that.</p>`;
    const list = html`<div class="groups">${sections.some((it) => it !== nothing) ? sections : none}</div>`;
    render(html`${this.#heading(outline)}${keyed(subject, list)}`, byId("controls"));
  }

  /** @param {Outline} outline */
  #heading({ layers }) {
    const store = this.#store;
    const { selected } = store;
    const onSearch = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      this.#search = target.value;
      this.#show();
    };
    // It adds the key of that very name, and else leads to the first that was found.
    const onEnter = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      const chips = [...byId("controls").querySelectorAll("button")].filter((it) =>
        it.matches("section > .chips > *"),
      );
      const name = wordsOf(this.#search).join("_");
      if (chips.some((it) => it.ariaLabel === `Add ${name}`)) this.#add(name);
      else if (!this.#focus(name)) chips[0]?.focus();
    };
    const onRename = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      store.rewrite("name", (text) => renameLayer(text, selected ?? 0, target.value.trim()));
    const nameField = (/** @type {number} */ index) =>
      html`<input id="layer-name" aria-label="Name of the layer" title="Rename the layer"
        placeholder=${labelOf(layers, index)} .value=${live(validValue("layer", layers[index], "name") ?? "")} @change=${onRename}>`;
    return html`<div class="subject">
      <button type="button" aria-pressed=${selected === undefined}
        @click=${() => store.select({ selected: undefined })}>Effect</button>
      <button type="button" aria-pressed=${selected !== undefined} ?disabled=${layers.length === 0}
        @click=${() => store.select({ selected: selected ?? 0 })}>Layer</button>
      ${selected === undefined ? nothing : nameField(selected)}
      <input type="search" id="find-key" aria-label="Find a key" placeholder="Find a key"
        .value=${live(this.#search)} @input=${onSearch} @keydown=${onEnter}>
    </div>`;
  }

  /**
   * @param {Group} group
   * @param {Context} context
   * @param {{ key?: string, line: unknown }[]} notes
   */
  #group({ name, keys: all }, context, notes) {
    const [{ table }, { selected }, words] = [context, this.#store, wordsOf(this.#search)];
    const keys = all.filter((key) => !ELSEWHERE.includes(key.name) && isFound(key, name, words));
    if (keys.length === 0) return nothing;
    const [isUnfolded, isOpen] = [
      this.#unfolded.has(name),
      words.length > 0 || !this.#closed.has(name),
    ];
    const used = keys.filter((key) => isOpen && key.name in table);
    const offered = keys.filter(
      (key) =>
        isOpen && !(key.name in table) && (words.length > 0 || isUnfolded || isUsual(key, table)),
    );
    const toggle = (/** @type {Set<string>} */ names) => () => {
      if (names === this.#unfolded) this.#closed.delete(name);
      if (!names.delete(name)) names.add(name);
      this.#show();
    };
    const keyRow = (/** @type {Key} */ key) => {
      const set = (/** @type {unknown} */ value) => this.#set(selected, key.name, value);
      const field = {
        label: key.name,
        name: key.name,
        form: key.form,
        value: table[key.name],
        set,
        context,
      };
      return row(
        key,
        field,
        notes.filter((note) => note.key === key.name).map((note) => note.line),
      );
    };
    return html`<section aria-label=${name}>
      <div class="line">
        <h3><button type="button" aria-expanded=${isOpen} @click=${toggle(this.#closed)}>${icon("down")}<span>${name}</span></button></h3>
        ${iconButton("more", `All keys of ${name}`, toggle(this.#unfolded), { isPressed: isUnfolded })}
      </div>
      ${repeat(used, (key) => key.name, keyRow)}
      <div class="chips">${offered.map((key) => chip(key, key.name, () => this.#add(key.name)))}</div>
    </section>`;
  }

  /** The error or the warnings, each with the key that it is about. */
  #notes() {
    const { outcome, current, selected } = this.#store;
    const text = current.text ?? "";
    return (outcome.problem ? [outcome.problem] : outcome.warnings).map((note) => ({
      key: keyAt(text, selected, offsetOf(text, note) ?? -1),
      line: html`<p class=${outcome.problem ? "error" : "warning"}>${withCode(note.message)}</p>`,
    }));
  }

  /** @type {(owner: Owner, name: string, value: unknown) => void} */
  #set(owner, name, value) {
    if (name === "parent" && owner !== undefined)
      this.#store.rewrite(name, (text) => setParent(text, owner, undefined));
    else this.#store.set(owner, name, value);
    // The button that was pressed may be gone, and the focus with it.
    if (document.activeElement === document.body) byId("inspector").focus({ preventScroll: true });
  }

  /** @param {string} name */
  #add(name) {
    this.#search = "";
    this.#closed.delete(
      this.#groups.find(({ keys }) => keys.some((key) => key.name === name))?.name ?? "",
    );
    add(this.#store, name);
    this.#show();
    this.#focus(name);
  }

  /**
   * Returns whether that key has a row.
   * @param {string} name
   */
  #focus(name) {
    const found = [...byId("controls").querySelectorAll("section > .row")].find(
      (it) => it.ariaLabel === name,
    );
    const control = found?.querySelector(
      "input, [role=slider], select, .swatch, .tiles [aria-pressed=true], .chip",
    );
    found?.scrollIntoView({ block: "nearest" });
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    return found !== undefined;
  }
}

/** @param {Store} store */
export const mountInspector = (store) => new Inspector(store);
