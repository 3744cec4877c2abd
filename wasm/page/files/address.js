// The address bar follows what is playing, and a reload returns to that.

import { notify } from "../ui/dom.js";
import { makeLink } from "./link.js";

/** @typedef {{ doc: import("../documents/document.js").Doc, seed: bigint, rank?: number }} View */

/** Browsers ignore a page that changes its address many times a second. */
const DELAY_MILLISECONDS = 300;

const KEY = "pyrotick view";

export class Address {
  #timer = 0;
  #getView;
  /** The address as this page has last found or written it. */
  #hash = location.hash;

  /** @param {import("../store.js").Store} store */
  constructor(store) {
    this.#getView = () => ({ doc: store.current, ...store.settings });
    store.on(["change", "settings"], () => this.#update());
  }

  /**
   * What this tab showed before it was reloaded, unless it has come by another link. The address
   * alone would not do: it lags behind the typing, and has no room for a large document.
   * @returns {{ id: string, seed: bigint, rank?: number } | undefined}
   */
  static beforeReload() {
    try {
      const { hash, id, seed, rank } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
      return hash === location.hash ? { id, seed: BigInt(seed), rank } : undefined;
    } catch {
      return undefined;
    }
  }

  #update() {
    this.#remember();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(), DELAY_MILLISECONDS);
  }

  /** Call it when a person has changed the address. */
  accept() {
    this.#hash = location.hash;
  }

  /** Copies a link to the view, and says what that lacks. */
  async share() {
    if (this.#getView().doc.bytes) {
      return notify("A link cannot carry a replay or a compiled file. Download it instead.");
    }
    const { hash, lost } = this.#write();
    if (!hash) return notify("This file is too long for a link. Download it instead.");
    const loss = lost.length > 0 ? ` It has no room for ${lost.join(", ")}: send that too.` : "";
    try {
      await navigator.clipboard.writeText(location.href);
      notify(`Copied a link to this effect and seed.${loss}`);
    } catch {
      notify(`Copy the link from the address bar: it carries this effect and seed.${loss}`);
    }
  }

  #write() {
    const link = makeLink(this.#getView());
    history.replaceState(null, "", link.hash ?? "#");
    this.accept();
    this.#remember();
    return link;
  }

  #remember() {
    const { doc, seed, rank } = this.#getView();
    const view = { hash: this.#hash, id: doc.data.id, seed: String(seed), rank };
    try {
      sessionStorage.setItem(KEY, JSON.stringify(view));
    } catch {
      // A reload then follows the address, and the documents are in the gallery all the same.
    }
  }
}
