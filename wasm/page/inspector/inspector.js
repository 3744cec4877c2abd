// The controls of the selected layer, or of the whole effect.

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { addKey, labelOf, renameLayer, setParent } from "../effect/layers.js";
import { keyAt } from "../effect/outline.js";
import { offsetOf } from "../engine/play.js";
import { choosePicture } from "../files/files.js";
import { starterOf } from "../keys/starters.js";
import { groups } from "../keys/table.js";
import { byId, notify } from "../ui/dom.js";
import { iconButton, withCode } from "../ui/widgets.js";
import { PICTURE_KEYS } from "./controls/texture.js";
import { chip, row } from "./rows.js";

/** @import { Outline } from "../effect/outline.js" */
/** @import { Group, Key } from "../keys/table.js" */
/** @import { Store } from "../store.js" */

/** These are offered without a search. */
const EVERYDAY =
  `frame origin background prewarm rate burst life duration area launch direction speed gravity drag turbulence
  colliders shape blend size size_over_life color color_over_life trail stretch spin speed_over_life texture`.split(
    /\s+/,
  );

/** Beside these, so are those. */
const COMPANIONS = {
  burst: ["every", "even"],
  texture: ["frames", "pivot"],
  frames: ["flipbook"],
  size_over_life: ["size_ease"],
  parent: ["on", "inherit_color"],
};

/** A layer's name has its own field, and the layers have their list. */
const ELSEWHERE = ["name", "layer"];

const ADVICE = "Point at a key to read what it does. Hold Shift for a finer drag.";

class Inspector {
  #search = "";
  /** The groups that offer all their keys. @type {Set<string>} */
  #unfolded = new Set();
  /** @type {Map<string, number>} */
  #picked = new Map();
  #shown = "";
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
    render(ADVICE, byId("key-help"));
  }

  #show() {
    const { outline, selected, current } = this.#store;
    const subject = `${current.data.id} ${selected}`;
    if (subject !== this.#shown) {
      [this.#shown, this.#search] = [subject, ""];
      this.#picked.clear();
    }
    const advice = html`<p class="advice">The controls come back once the text is TOML again. Undo, or mend the text.</p>`;
    render(outline ? this.#panel(outline) : advice, byId("controls"));
  }

  /** @param {Outline} outline */
  #panel(outline) {
    const [store, { layers }] = [this.#store, outline];
    const { selected } = store;
    const sections = (selected === undefined ? [groups().effect] : groups().layer).map((group) =>
      this.#group(group, outline),
    );
    const onSearch = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      this.#search = target.value;
      this.#show();
    };
    const onEnter = (/** @type {KeyboardEvent} */ { key }) => {
      const found = [...byId("controls").querySelectorAll("button.chip:not(.row *)")];
      const best =
        found.find((it) => it.textContent?.trim() === this.#words().join("_")) ?? found[0];
      if (key === "Enter" && this.#search && best instanceof HTMLElement) best.click();
    };
    const onRename = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      store.rewrite("name", (text) => renameLayer(text, selected ?? 0, target.value.trim()));
    return html`<div class="subject">
        <button type="button" aria-pressed=${selected === undefined} @click=${() => store.select({ selected: undefined })}>Effect</button>
        <button type="button" aria-pressed=${selected !== undefined} ?disabled=${layers.length === 0}
          @click=${() => store.select({ selected: selected ?? 0 })}>Layer</button>
        ${
          selected === undefined
            ? nothing
            : html`<input id="layer-name" aria-label="Name of the layer" title="Rename the layer" placeholder=${labelOf(layers, selected)}
          .value=${live(String(layers[selected].name ?? ""))} @change=${onRename}>`
        }
        <input type="search" aria-label="Find a key" placeholder="Find a key" .value=${live(this.#search)} @input=${onSearch} @keydown=${onEnter}>
      </div>
      ${keyed(this.#shown, html`<div class="groups">${sections.some((it) => it !== nothing) ? sections : html`<p class="advice">No key of ${selected === undefined ? "the whole effect" : "a layer"} is like that.</p>`}</div>`)}`;
  }

  #words() {
    return this.#search
      .toLowerCase()
      .replaceAll("colour", "color")
      .split(/[\s_]+/)
      .filter(Boolean);
  }

  /**
   * @param {Group} group
   * @param {Outline} outline
   */
  #group({ name, keys: all }, { keys: ofEffect, layers, frame }) {
    const [store, words] = [this.#store, this.#words()];
    const table = store.selected === undefined ? ofEffect : layers[store.selected];
    const isFound = (/** @type {Key} */ key) =>
      words.every((word) =>
        `${name} ${key.name} ${key.help}`
          .toLowerCase()
          .replaceAll("colour", "color")
          .includes(word),
      );
    const keys = all.filter((key) => !ELSEWHERE.includes(key.name) && isFound(key));
    if (keys.length === 0) return nothing;
    const isUnfolded = this.#unfolded.has(name);
    const usual = [
      ...EVERYDAY,
      ...Object.entries(COMPANIONS).flatMap(([key, others]) => (key in table ? others : [])),
    ];
    const offered = keys.filter(
      (key) => !(key.name in table) && (words.length > 0 || isUnfolded || usual.includes(key.name)),
    );
    const fold = () => {
      if (!this.#unfolded.delete(name)) this.#unfolded.add(name);
      this.#show();
    };
    const context = { store, table, frame, picked: this.#picked, redraw: () => this.#show() };
    const notes = this.#notes();
    const keyRow = (/** @type {Key} */ key) => {
      const set = (/** @type {unknown} */ value) => this.#set(key.name, value);
      const own = notes
        .filter((note) => note.key === key.name)
        .map(({ kind, message }) => html`<p class=${kind}>${withCode(message)}</p>`);
      return row(
        key,
        { label: key.name, name: key.name, form: key.form, value: table[key.name], set, context },
        own,
      );
    };
    return html`<section aria-label=${name}>
      <div class="line"><h3>${name}</h3>${iconButton("more", `All keys of ${name}`, fold, { isPressed: isUnfolded })}</div>
      ${repeat(
        keys.filter((key) => key.name in table),
        (key) => key.name,
        keyRow,
      )}
      <div class="chips">${offered.map((key) => chip(key, key.name, () => this.#add(key, table, frame)))}</div>
    </section>`;
  }

  /** The error or the warnings, each with the key that it is about. */
  #notes() {
    const {
      outcome: { problem, warnings },
      current: { text = "" },
      selected,
    } = this.#store;
    return (problem ? [problem] : warnings).map((note) => ({
      kind: problem ? "error" : "warning",
      message: note.message,
      key: keyAt(text, selected, offsetOf(text, note) ?? -1),
    }));
  }

  /** @type {(name: string, value: unknown) => void} */
  #set(name, value) {
    const { selected } = this.#store;
    if (name === "parent" && selected !== undefined)
      this.#store.rewrite(name, (text) => setParent(text, selected, undefined));
    else this.#store.set(selected, name, value);
    // The button that has reset it is gone, and the focus would be lost with it.
    if (value === undefined && document.activeElement === document.body)
      byId("inspector").focus({ preventScroll: true });
  }

  /** @type {(key: Key, table: object, frame: number[]) => void} */
  #add(key, table, frame) {
    const [store, { name }] = [this.#store, key];
    const { selected } = store;
    if (PICTURE_KEYS.includes(name)) return choosePicture(store, name);
    if (name === "parent" && store.outline?.layers.length === 1)
      return notify("Add another layer first, to be its parent.");
    this.#search = "";
    store.rewrite(name, (text) =>
      name === "parent"
        ? setParent(text, selected ?? 0, selected ? selected - 1 : 1)
        : addKey(text, selected, name, starterOf(key, frame)),
    );
    const replaced = key.excludes.filter((other) => other in table);
    if (replaced.length > 0) notify(`${name} takes the place of ${replaced.join(" and ")}.`);
    const added = [...byId("controls").querySelectorAll(".row")].find(
      (it) => it.ariaLabel === name,
    );
    const control = added?.querySelector(
      "input, [role=slider], select, .swatch, .tiles [aria-pressed=true]",
    );
    added?.scrollIntoView({ block: "nearest" });
    if (control instanceof HTMLElement) control.focus();
  }
}

/** @param {Store} store */
export const mountInspector = (store) => new Inspector(store);
