// What the page asks the engine to export. It is plain data, so that it can go to a worker.

import { Export } from "../../generated/viewer.js";
import { fileName } from "../documents/document.js";
import { forEngine } from "../engine/play.js";

/**
 * The command's options of the same names.
 * @typedef {Partial<Pick<Export, "seed" | "scale" | "rank" | "ticks" | "fps" | "background" | "leds" | "sheet" | "isLoop">>} Settings
 */

/**
 * @typedef {object} Job
 * @property {string} format The extension of a conversion, or a kind of pictures.
 * @property {string} name
 * @property {string} stem
 * @property {Uint8Array} bytes
 * @property {import("../documents/document.js").Files} pictures
 * @property {boolean} isFlipped
 * @property {Settings} settings
 */

/**
 * What a worker answers: how far it is, or its file, or why there is none.
 * @typedef {{ share?: number, bytes?: Uint8Array<ArrayBuffer>, troubles?: string[], failure?: string }} Report
 */

/** @type {(doc: import("../documents/document.js").Doc, format: string, settings?: Settings) => Job} */
export function jobOf(doc, format, settings = {}) {
  const [name, { pictures, isFlipped }] = [fileName(doc), doc];
  const bytes = doc.bytes ?? new TextEncoder().encode(doc.text);
  return { format, name, stem: name.replace(/\.\w+$/, ""), bytes, pictures, isFlipped, settings };
}

/**
 * @template T
 * @param {Job} job
 * @param {(file: Export) => T} work
 */
export function withFile({ name, bytes, pictures, isFlipped, settings }, work) {
  const files = forEngine(pictures);
  /** @type {Export | undefined} */
  let file;
  try {
    file = Object.assign(new Export(name, bytes, files, isFlipped), settings);
    return work(file);
  } finally {
    file?.free();
    files.free();
  }
}

/** @param {Job} job */
export const convert = (job) => withFile(job, (file) => file.convert(job.format, job.stem).slice());

/**
 * An effect as TOML, with its textures inside.
 * @param {import("../documents/document.js").Doc} doc
 */
export const tomlOf = (doc) => new TextDecoder().decode(convert(jobOf(doc, "toml")));
