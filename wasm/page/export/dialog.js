// The dialog that exports the current document.

import { html, nothing, render } from "lit-html";
import { TICK_RATE } from "../layers/axis.js";
import { byId, download, messageOf, notify } from "../ui/dom.js";
import { iconButton } from "../ui/widgets.js";
import { convert, jobOf, tomlOf } from "./job.js";
import { snippetOf } from "./snippet.js";

/** @import { Store } from "../store.js" */
/** @import { Job, Report } from "./job.js" */

/** Each format, with its name, the end of its file's name and what it is for. */
const PICTURES = [
  ["gif", "GIF", ".gif", "An animation that plays anywhere."],
  ["apng", "APNG", ".apng", "An animation with every colour and soft alpha."],
  ["sheet", "Sheet", "-sheet.png", "One PNG with a grid of frames, for another engine."],
  ["frames", "Frames", "-frames.zip", "A numbered PNG for each frame."],
  ["still", "Still", ".png", "A PNG of the tick that the stage is at."],
];
const FILES = [
  ["toml", "TOML", ".toml", "The effect with its textures inside."],
  ["rs", "Rust", ".rs", "Constants for a program with no heap."],
  ["ptk", ".ptk", ".ptk", "A compiled file, for firmware and the C library."],
  ["h", "C header", ".h", "That file as an array."],
  ["html", "Web page", "", "Install the npm package pyrotick, and paste this into your page."],
];

class Dialog {
  #dialog = byId("exporter", HTMLDialogElement);
  #format = "gif";
  #failure = "";
  /** @type {{ worker: Worker, share: number } | undefined} */
  #running;
  #store;
  #engine;

  /**
   * @param {Store} store
   * @param {WebAssembly.Module} engine
   */
  constructor(store, engine) {
    this.#store = store;
    this.#engine = engine;
    byId("export").addEventListener("click", () => {
      if (store.outcome.problem)
        return notify("Mend the error first, or use Download for the text as it is.");
      this.#failure = "";
      this.#show();
      this.#dialog.showModal();
    });
    this.#dialog.addEventListener("close", () => this.#stop());
  }

  #formats() {
    const {
      viewer,
      current: { text, data },
    } = this.#store;
    const isEffect = viewer.isEndless() !== undefined;
    const has = (/** @type {string} */ format) => {
      if (["toml", "html"].includes(format)) return isEffect && text !== undefined;
      return format === "rs" ? text !== undefined : data.kind !== "replay";
    };
    return [...PICTURES, ...FILES.filter(([format]) => has(format))];
  }

  #show() {
    const { viewer, current } = this.#store;
    const formats = this.#formats();
    const [format, , ending, purpose] = formats.find(([it]) => it === this.#format) ?? formats[0];
    const choose = (/** @type {string} */ chosen) => {
      [this.#format, this.#failure] = [chosen, ""];
      this.#show();
    };
    const snippet =
      format === "html" ? snippetOf(tomlOf(current), viewer.isEndless() ?? false) : "";
    const onSubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (snippet) return this.#copy(snippet);
      this.#start(
        this.#job(format, new FormData(/** @type {HTMLFormElement} */ (event.target))),
        ending,
      );
    };
    render(
      html`<form @submit=${onSubmit}>
        <header><h2 id="exporter-title">Export ${current.name}</h2>${iconButton("close", "Close", () => this.#dialog.close())}</header>
        <fieldset ?disabled=${this.#running !== undefined}>
          <div class="formats" role="radiogroup" aria-label="Format">
            ${formats.map(([it, name]) => html`<label><input type="radio" name="format" .checked=${it === format} @change=${() => choose(it)}>${name}</label>`)}
          </div>
          <p class="advice">${purpose}</p>
          ${snippet ? html`<textarea readonly aria-label="The snippet" .value=${snippet}></textarea>` : this.#settings(format)}
        </fieldset>
        <p class="error" role="alert">${this.#failure}</p>
        <footer>
          ${
            this.#running
              ? html`<progress aria-label="Progress" .value=${this.#running.share}></progress><button type="button" @click=${() => this.#stop()}>Cancel</button>`
              : html`<button class="primary">${snippet ? "Copy" : "Export"}</button>`
          }
        </footer>
      </form>`,
      this.#dialog,
    );
  }

  /** @param {string} format */
  #settings(format) {
    const isEndless = this.#store.viewer.isEndless();
    const isPicture = PICTURES.some(([it]) => it === format);
    const isRun = isPicture && format !== "still";
    const rates = format === "gif" ? [25, 50, 20, 10] : [60, 30, 24, 15, 12];
    /** @type {(isShown: boolean, label: string, control: unknown) => unknown} */
    const setting = (isShown, label, control) =>
      isShown ? html`<label><span>${label}</span>${control}</label>` : nothing;
    /** @type {(name: string, value: string, min: number, max: number, step: string) => unknown} */
    const number = (name, value, min, max, step) =>
      html`<input type="number" name=${name} value=${value} min=${min} max=${max} step=${step} placeholder="automatic" ?required=${value !== ""}>`;
    const backgrounds = [
      ["", ["sheet", "frames"].includes(format) ? "Transparent" : "Its own"],
      ["transparent", "Transparent"],
      ["black", "Black"],
      ["white", "White"],
    ];
    return html`<div class="settings">
      ${setting(isPicture || isEndless !== undefined, "Scale", number("scale", "1", 0.01, 16, "any"))}
      ${setting(isRun, "Seconds", number("seconds", "", 0.02, 600, "any"))}
      ${setting(isRun && format !== "sheet", "Frames a second", html`<select name="fps">${rates.map((rate) => html`<option value=${rate}>${rate}</option>`)}</select>`)}
      ${setting(format === "sheet", "Columns", number("columns", "4", 1, 256, "1"))}
      ${setting(format === "sheet", "Rows", number("rows", "4", 1, 256, "1"))}
      ${setting(isPicture, "Background", html`<select name="background">${backgrounds.map(([value, text], at) => html`<option value=${value} ?hidden=${at === 1 && backgrounds[0][1] === text}>${text}</option>`)}</select>`)}
      ${setting(isRun && isEndless === true, "Loop with no seam", html`<input type="checkbox" name="loop">`)}
    </div>`;
  }

  /** @type {(format: string, form: FormData) => Job} */
  #job(format, form) {
    const { current, settings, ledSize, viewer } = this.#store;
    const number = (/** @type {string} */ name) =>
      form.get(name) ? Number(form.get(name)) : undefined;
    const [scale, seconds] = [number("scale"), number("seconds")];
    return jobOf(current, format, {
      ...settings,
      scale: scale === 1 ? undefined : scale,
      ticks: format === "still" ? viewer.tick() : seconds && Math.round(seconds * TICK_RATE),
      fps: number("fps"),
      background: String(form.get("background") ?? "") || undefined,
      leds: Uint32Array.from(ledSize),
      sheet: Uint32Array.of(number("columns") ?? 1, number("rows") ?? 1),
      isLoop: form.has("loop"),
    });
  }

  /** @type {(job: Job, ending: string) => void} */
  #start(job, ending) {
    /** @param {Report} report */
    const hear = ({ share, bytes, troubles = [], failure = "" }) => {
      if (this.#running && share !== undefined) this.#running.share = share;
      else this.#stop();
      this.#failure = failure;
      this.#show();
      if (!bytes) return;
      download(job.stem + ending, bytes);
      this.#dialog.close();
      notify(
        [
          `Exported ${job.stem}${ending}, of ${Math.ceil(bytes.length / 1000).toLocaleString("en")} KB.`,
          ...troubles,
        ].join("\n"),
      );
    };
    if (FILES.some(([format]) => format === job.format)) {
      try {
        return hear({ bytes: convert(job) });
      } catch (error) {
        return hear({ failure: messageOf(error) });
      }
    }
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#running = { worker, share: 0 };
    worker.addEventListener(
      "message",
      ({ data }) => this.#running?.worker === worker && hear(data),
    );
    worker.addEventListener("error", () =>
      hear({ failure: "page/worker.js could not be started. Check the connection." }),
    );
    worker.postMessage({ engine: this.#engine, job });
    hear({ share: 0 });
    this.#dialog.querySelector("footer")?.querySelector("button")?.focus();
  }

  #stop() {
    this.#running?.worker.terminate();
    this.#running = undefined;
    if (this.#dialog.open) this.#show();
  }

  /** @param {string} snippet */
  async #copy(snippet) {
    try {
      await navigator.clipboard.writeText(snippet);
      this.#dialog.close();
      notify("Copied the snippet.");
    } catch {
      this.#dialog.querySelector("textarea")?.select();
      this.#failure = "The browser did not let the page copy it. It is selected, for you to copy.";
      this.#show();
    }
  }
}

/** @type {(store: Store, engine: WebAssembly.Module) => Dialog} */
export const mountExport = (store, engine) => new Dialog(store, engine);
