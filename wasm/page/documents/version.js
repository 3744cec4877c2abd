// Version vectors, which tell a document that is merely older from one that was changed elsewhere.

/**
 * How many changes each writer has made. A writer is one document in one visit to the page.
 * @typedef {Record<string, number>} Version
 */

/** `crypto.randomUUID` is missing from a page that is served by plain HTTP. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * Whether `version` has every change that `other` has.
 * @param {Version} version
 * @param {Version} other
 */
export function includes(version, other) {
  return Object.entries(other).every(([writer, count]) => (version[writer] ?? 0) >= count);
}
