// The address carries what is playing, after the `#`, so that no server ever sees it.

import { isEdited } from "./entry.js";

/** Browsers cut or refuse addresses that are much longer. */
const MAX_LENGTH = 60_000;

/**
 * @param {string} text
 * @returns {bigint | undefined}
 */
export function parseSeed(text) {
  const seed = /^\d{1,20}$/.test(text.trim()) ? BigInt(text) : undefined;
  return seed !== undefined && seed < 2n ** 64n ? seed : undefined;
}

export const SEED_ADVICE = `A seed is a whole number from 0 to ${2n ** 64n - 1n}.`;

/** What the page's address asks for. */
export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { name: fields.get("scene"), seed: fields.get("seed"), text: fields.get("text") };
}

/**
 * Makes the page's address a link to `entry`, and returns whether it fits in one.
 * @param {import("./entry.js").Entry} entry
 * @param {bigint} seed
 */
export function writeLink(entry, seed) {
  const fields = new URLSearchParams({ scene: entry.name, seed: String(seed) });
  if (!entry.isBuiltIn || isEdited(entry)) fields.set("text", entry.text ?? "");
  const hash = `#${fields}`;
  const fits = hash.length <= MAX_LENGTH && !entry.replay;
  history.replaceState(null, "", fits ? hash : "#");
  return fits;
}
