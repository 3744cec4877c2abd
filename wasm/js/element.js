// Importing this defines <pyrotick-effect>. On a server it does nothing.

import { confetti, fire } from "./index.js";

const NUMBERS = ["count", "angle", "spread", "speed", "size", "scale", "duration", "seed"];
const LISTS = ["colors", "text"];

/** @type {typeof HTMLElement} */
const Base = globalThis.HTMLElement ?? Object;

/**
 * Plays an effect while it is on the page, or each time that the event `on` comes from what it holds. It sends
 * `finish` when that is over, and `error` if it cannot play.
 */
export class PyrotickEffect extends Base {
  static observedAttributes = ["effect", "src", "on", "inline", "renderer", ...NUMBERS, ...LISTS];
  /** Ends all that it has started. @type {AbortController | undefined} */
  #playing;

  connectedCallback() {
    this.#playing?.abort();
    this.#playing = new AbortController();
    const { signal } = this.#playing;
    // This lets a framework set all the attributes first.
    queueMicrotask(() => signal.aborted || this.#start(signal));
  }

  disconnectedCallback() {
    this.#playing?.abort();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.connectedCallback();
  }

  /** @param {AbortSignal} signal */
  #start(signal) {
    const canvas = this.hasAttribute("inline") ? this.#addCanvas(signal) : undefined;
    /** @param {Event} [event] */
    const run = (event) =>
      this.#play(signal, canvas, event).catch((error) => {
        if (
          this.dispatchEvent(
            new ErrorEvent("error", { error, message: error.message, cancelable: true }),
          )
        ) {
          console.error(error);
        }
      });
    const trigger = this.getAttribute("on");
    if (trigger) this.addEventListener(trigger, run, { signal });
    else run();
  }

  /** @param {AbortSignal} signal */
  #addCanvas(signal) {
    if (!this.shadowRoot) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(`
        :host([inline]) { display: block; position: relative }
        :host([inline]:not([on])) { aspect-ratio: 4 / 3 }
        canvas { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none }`);
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      root.append(document.createElement("slot"));
    }
    const canvas = document.createElement("canvas");
    canvas.setAttribute("aria-hidden", "true");
    this.shadowRoot?.append(canvas);
    signal.addEventListener("abort", () => {
      // A page has few contexts, and would else keep this one until it is collected.
      queueMicrotask(() =>
        canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
      );
      canvas.remove();
    });
    return canvas;
  }

  #options() {
    /** @type {Record<string, any>} */
    const options = {};
    for (const { name, value } of this.attributes) {
      if (NUMBERS.includes(name))
        options[name] = Number.isNaN(Number(value)) ? value : Number(value);
      // A colour may have commas of its own.
      if (LISTS.includes(name))
        options[name] = value.split(/,(?![^(]*\))/).map((item) => item.trim());
      if (name === "renderer") options[name] = value;
    }
    return options;
  }

  /**
   * @param {AbortSignal} signal
   * @param {HTMLCanvasElement | undefined} canvas
   * @param {Event | undefined} from
   */
  async #play(signal, canvas, from) {
    const src = this.getAttribute("src");
    const effect = src ? new URL(src, document.baseURI) : this.getAttribute("effect");
    // A picture in a box of its own is fitted to that.
    const fit = canvas && !from ? /** @type {const} */ ("fill") : undefined;
    const all = { ...this.#options(), from, canvas, signal, fit };
    await (effect && effect !== "confetti" ? fire(effect, all) : confetti(all));
    if (!signal.aborted) this.dispatchEvent(new Event("finish"));
  }
}

if (globalThis.customElements && !customElements.get("pyrotick-effect")) {
  customElements.define("pyrotick-effect", PyrotickEffect);
}
