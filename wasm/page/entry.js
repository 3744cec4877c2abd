// What the gallery holds: built-in scenes, and files that were opened or came in a link.

import { Viewer } from "../generated/viewer.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {boolean} isBuiltIn
 * @property {string | undefined} original Its text before any edit. A scene may have none.
 * @property {string | undefined} text
 */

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
 * @param {string} text
 * @returns {Entry}
 */
export function fileEntry(name, text) {
  return { name, isBuiltIn: false, original: text, text };
}

/** @param {Entry} entry */
export function isEdited(entry) {
  return entry.text !== entry.original;
}

/** @param {Entry} entry */
export function fileName({ name }) {
  return /\.\w+$/.test(name) ? name : `${name}.toml`;
}

/**
 * Plays `entry`, or says why the viewer plays on as it did.
 * @param {Viewer} viewer
 * @param {Entry} entry
 * @returns {Problem | undefined}
 */
export function load(viewer, { name, text }) {
  const problem =
    text === undefined
      ? viewer.loadBuiltIn(name)
      : viewer.loadFile(name, new TextEncoder().encode(text));
  if (!problem) return undefined;
  const { message, line, column } = problem;
  problem.free();
  return { message, line, column };
}
