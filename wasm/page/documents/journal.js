// Changes that have not reached the database as the page closes. A closing page cannot wait for
// IndexedDB, but `localStorage` is written at once, and the next visit takes them from there.

import { includes } from "./version.js";

/** @typedef {import("./document.js").Data} Data */
/** @typedef {import("./version.js").Version} Version */

const PREFIX = "pyrotick unsaved ";

/** A key ends with the version of its document. */
function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // A browser that forbids storage has no journal.
    return [];
  }
}

/** @param {Version} version */
const keyOf = (version) => PREFIX + JSON.stringify(version);

/** @returns {Data[]} */
export function read() {
  return keys().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
}

/**
 * Returns whether there was room.
 * @param {Data} data
 */
export function write(data) {
  const key = keyOf(data.version);
  try {
    localStorage.setItem(key, JSON.stringify(data));
  } catch {
    return false;
  }
  forget(data.version, key);
  return true;
}

/**
 * Drops the entries that have nothing which `version` lacks.
 * @param {Version} version
 * @param {string} [spared] The key of one that stays.
 */
export function forget(version, spared) {
  for (const key of keys()) {
    const isCovered = includes(version, JSON.parse(key.slice(PREFIX.length)));
    if (isCovered && key !== spared) localStorage.removeItem(key);
  }
}
