// Every form of effect becomes the bytes of a file, so one reader gives the same errors everywhere.

/** @import { EffectObject, Unchecked } from "./keys.js" */

/**
 * The name of a built-in effect, TOML text, the bytes of a file, or an object with a file's keys.
 * @typedef {string | Uint8Array | ArrayBuffer | EffectObject | Unchecked} Effect
 */

const MAX_DEPTH = 16;

/**
 * @param {Effect} effect
 * @returns {effect is string}
 */
export function isName(effect) {
  return typeof effect === "string" && /^[\w-]+$/.test(effect);
}

/**
 * @param {unknown} effect It may be rules too.
 * @returns {Uint8Array}
 */
export function toBytes(effect, expected = "an effect is a name,") {
  if (effect instanceof Uint8Array) return effect;
  if (effect instanceof ArrayBuffer) return new Uint8Array(effect);
  if (typeof effect === "string" && /^[^\s=#]+\.toml$/i.test(effect)) {
    throw new TypeError(`\`${effect}\` is a file's name; fetch the file, and pass its text`);
  }
  if (typeof effect === "string") return new TextEncoder().encode(effect);
  if (isTable(effect)) return toBytes(settings(effect, []).join("\n"));
  throw new TypeError(`${expected} TOML text, the bytes of a file or a plain object`);
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isTable(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/**
 * @param {object} table
 * @param {string[]} path The keys that lead to it.
 * @returns {string[]}
 */
function settings(table, path) {
  return Object.entries(table)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${isName(key) ? key : quote(key)} = ${write(value, [...path, key])}`);
}

/**
 * @param {unknown} value
 * @param {string[]} path
 * @returns {string}
 */
function write(value, path) {
  if (path.length > MAX_DEPTH) throw new TypeError(`\`${path[0]}\` is nested too deeply`);
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (typeof value === "number") return String(value).replace("Infinity", "inf").toLowerCase();
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => write(item, [...path, `${index}`])).join(", ")}]`;
  }
  if (isTable(value)) return `{ ${settings(value, path).join(", ")} }`;
  throw new TypeError(`\`${path.join(".")}\` must be a number, text, an array or a plain object`);
}

/** @param {string} text */
function quote(text) {
  // JSON's escapes are all TOML's too. TOML also forbids a bare DEL.
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}
