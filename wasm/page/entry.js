// What the gallery holds: built-in scenes, and files that were opened or came in a link.

import { Pictures, Viewer } from "../generated/viewer.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {boolean} isBuiltIn
 * @property {string | undefined} original Its text before any edit. A scene may have none.
 * @property {string | undefined} text
 * @property {Uint8Array<ArrayBuffer>} [replay] The file, if it is a replay.
 * @property {Images} [images] The files that its textures may come from.
 * @property {string[]} [usedImages] The names of those that it asked for when it was last loaded.
 * @property {boolean} [isFlipped] Whether a Particle Designer file is turned upside down.
 */

/** @typedef {Map<string, Uint8Array>} Images */

/** @typedef {{ message: string, line?: number, column?: number }} Problem */

/** @returns {Entry[]} */
export function builtInEntries() {
  return Viewer.gallery().map((name) => {
    const text = Viewer.textOf(name);
    return { name, isBuiltIn: true, original: text, text };
  });
}

/**
 * @param {string} name
 * @param {string | Uint8Array<ArrayBuffer>} contents An effect's text, or a replay.
 * @returns {Entry}
 */
export function fileEntry(name, contents) {
  const [text, replay] = typeof contents === "string" ? [contents] : [undefined, contents];
  return { name, isBuiltIn: false, original: text, text, replay };
}

/** @param {Entry} entry */
export function isEdited(entry) {
  return entry.text !== entry.original;
}

/** @param {string} text */
export function isXml(text) {
  return /^\s*</.test(text);
}

/** @param {Entry} entry */
export function fileName({ name, text }) {
  if (/\.\w+$/.test(name)) return name;
  return `${name}.${text === undefined ? "replay" : isXml(text) ? "xml" : "toml"}`;
}

/**
 * Plays `entry`, or says why the viewer plays on as it did.
 * @param {Viewer} viewer
 * @param {Entry} entry
 * @returns {Problem | undefined}
 */
export function load(viewer, entry) {
  const { name, text, replay, images = [], isFlipped = false } = entry;
  const pictures = new Pictures();
  for (const [file, bytes] of images) pictures.addFile(file, bytes);
  const bytes = text === undefined ? replay : new TextEncoder().encode(text);
  const problem = bytes
    ? viewer.loadFile(name, bytes, pictures, isFlipped)
    : viewer.loadBuiltIn(name);
  entry.usedImages = pictures.used();
  pictures.free();
  if (!problem) return undefined;
  const { message, line, column } = problem;
  problem.free();
  return { message, line, column };
}
