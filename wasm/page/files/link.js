// The address carries what is playing, after the `#`, so that no server ever sees it.

import { decode } from "../../generated/viewer.js";
import { needsOf } from "./pictures.js";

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

/** @param {string | null} text */
export function parseRank(text) {
  const rank = text?.trim() ? Number(text) : Number.NaN;
  return rank >= 0 && rank <= 1 ? rank : undefined;
}

/** What the page's address asks for. */
export function readLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {import("../documents/document.js").Files} */
  const pictures = new Map();
  for (const [key, digits] of fields) {
    if (key.startsWith(IMAGE)) pictures.set(key.slice(IMAGE.length), fromDigits(digits));
  }
  const [name, seed, rank, raw] = ["scene", "seed", "rank", "text"].map((key) => fields.get(key));
  const text = raw === null ? undefined : decode(new TextEncoder().encode(raw));
  return { name, seed, rank, text, pictures, isFlipped: fields.has("flip") };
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
 * The end of an address that leads to a view, unless that is too long, and the pictures that had
 * to be left out.
 * @param {import("./address.js").View} view
 */
export function makeLink({ doc, seed, rank }) {
  const fields = new URLSearchParams({ scene: doc.name, seed: String(seed) });
  if (rank !== undefined) fields.set("rank", String(rank));
  if (!doc.data.isBuiltIn || doc.isEdited) fields.set("text", doc.text ?? "");
  if (doc.isFlipped) fields.set("flip", "1");
  const hasRoom = () => `#${fields}`.length <= MAX_LENGTH;
  const lost = [];
  const needs = doc.pictures.size > 0 ? needsOf(doc) : undefined;
  for (const [name, bytes] of doc.pictures) {
    if (!needs?.mayUse(name)) continue;
    fields.set(IMAGE + name, toDigits(bytes.subarray(0, MAX_LENGTH)));
    if (hasRoom()) continue;
    fields.delete(IMAGE + name);
    lost.push(name);
  }
  return { hash: hasRoom() && !doc.bytes ? `#${fields}` : undefined, lost };
}
