// The address carries what is playing, after the `#`, so that no server ever sees it.

import { isEdited } from "./entry.js";

/** Browsers cut or refuse addresses that are much longer. */
const MAX_LENGTH = 60_000;

/** The start of the key of a field that holds an image. Its name follows. */
const IMAGE = "image.";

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
  /** @type {import("./entry.js").Images} */
  const images = new Map();
  for (const [key, digits] of fields) {
    if (key.startsWith(IMAGE)) images.set(key.slice(IMAGE.length), fromDigits(digits));
  }
  const [name, seed, text] = ["scene", "seed", "text"].map((key) => fields.get(key));
  return { name, seed, text, images, isFlipped: fields.has("flip") };
}

/**
 * The bytes of base64 for addresses. If it is damaged there are none, which gives a warning.
 * @param {string} digits
 */
function fromDigits(digits) {
  try {
    const letters = atob(digits.replaceAll("-", "+").replaceAll("_", "/"));
    return Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  } catch {
    return new Uint8Array();
  }
}

/** @param {Uint8Array} bytes */
function toDigits(bytes) {
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Makes the page's address a link to `entry`, and returns whether it fits in one, and the images
 * that had to be left out.
 * @param {import("./entry.js").Entry} entry
 * @param {bigint} seed
 */
export function writeLink(entry, seed) {
  const fields = new URLSearchParams({ scene: entry.name, seed: String(seed) });
  if (!entry.isBuiltIn || isEdited(entry)) fields.set("text", entry.text ?? "");
  if (entry.isFlipped) fields.set("flip", "1");
  const hasRoom = () => `#${fields}`.length <= MAX_LENGTH;
  const lost = [];
  for (const [name, bytes] of entry.images ?? []) {
    if (!entry.usedImages?.includes(name)) continue;
    fields.set(IMAGE + name, toDigits(bytes.subarray(0, MAX_LENGTH)));
    if (hasRoom()) continue;
    fields.delete(IMAGE + name);
    lost.push(name);
  }
  const fits = hasRoom() && !entry.replay;
  history.replaceState(null, "", fits ? `#${fields}` : "#");
  return { fits, lost };
}
