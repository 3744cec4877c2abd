// The engine's table of keys, from which come the controls, the completion and the help.

import { tableOfKeys } from "../../generated/viewer.js";
import { isTable } from "../toml/tree.js";

/** @import { Value } from "../toml/tree.js" */

/**
 * What a value may be. It has only the properties that its kind needs.
 * @typedef {object} Form
 * @property {"number" | "range" | "numbers" | "infinity" | "flag" | "text" | "color" | "words" | "list"
 *   | "curve" | "table" | "oneOf" | "tables" | "either" | "part"} kind
 * @property {number} min The limits of its numbers, or of the length of a list.
 * @property {number} max
 * @property {string} unit
 * @property {boolean} isWhole
 * @property {string[]} names One for each of its numbers.
 * @property {string[]} words
 * @property {Form} item
 * @property {Key[]} fields
 * @property {Form[]} forms Those of which it is either.
 * @property {string} group The keys of a part.
 * @property {boolean} isNamed Whether it is a table of such parts.
 */

/**
 * @typedef {object} Key
 * @property {string} name
 * @property {Form} form
 * @property {string} help With its range and its default, and code between backticks.
 * @property {Value} fallback Null where no value says it.
 * @property {string | null} fallbackText
 * @property {boolean} isRequired
 * @property {string[]} excludes
 * @property {string[]} needsOneOf
 */

/** @typedef {{ name: string, keys: Key[] }} Group */

/** @type {{ effect: Group, layer: Group[], rules: Group[] } | undefined} */
let table;

export function groups() {
  table ??= JSON.parse(tableOfKeys());
  return /** @type {NonNullable<typeof table>} */ (table);
}

/** Every frame looks keys up. @type {Map<string, Key[]> | undefined} */
let keysByGroup;

/**
 * The keys of an `effect`, of a `layer` or of a part of some rules.
 * @param {string} name
 */
export function keysOfGroup(name) {
  const { effect, layer, rules } = groups();
  keysByGroup ??= new Map([effect, ...rules].map((it) => [it.name, it.keys])).set(
    "layer",
    layer.flatMap(({ keys }) => keys),
  );
  return keysByGroup.get(name) ?? [];
}

/** @type {(group: string, name: string | number) => Key | undefined} */
export const keyNamed = (group, name) => keysOfGroup(group).find((key) => key.name === name);

/** @type {(form: Form) => Form[]} */
export const alternatives = (form) =>
  form.kind === "either" ? form.forms.flatMap(alternatives) : [form];

/**
 * Whether a control for `form` can show `value`. Its numbers may still be out of range.
 * @type {(form: Form, value: Value) => boolean}
 */
export function fits(form, value) {
  const isList = Array.isArray(value);
  const areNumbers = (/** @type {number} */ count) =>
    isList && value.length === count && value.every(Number.isFinite);
  const isTimed = (/** @type {Value} */ key) =>
    Array.isArray(key) && key.length === 2 && Number.isFinite(key[0]) && fits(form.item, key[1]);
  const isEven = (/** @type {Value} */ item) => fits(form.item, item);
  return {
    number: () => Number.isFinite(value),
    range: () => Number.isFinite(value) || areNumbers(2),
    numbers: () => areNumbers(form.names.length),
    infinity: () => value === Infinity,
    flag: () => typeof value === "boolean",
    text: () => typeof value === "string",
    color: () => typeof value === "string",
    words: () => form.words.includes(value),
    list: () => isList && value.length > 0 && value.every(isEven),
    curve: () => isList && value.length > 0 && (value.every(isEven) || value.every(isTimed)),
    table: () => isTable(value),
    oneOf: () =>
      isTable(value) &&
      Object.keys(value).length === 1 &&
      form.fields.some(({ name }) => name in value),
    tables: () => [value].flat().every(isTable),
    either: () => form.forms.some((it) => fits(it, value)),
    part: () => false,
  }[form.kind]();
}

/** @type {(form: Form) => Key[]} */
export const fieldsOf = (form) => alternatives(form).flatMap(({ fields = [] }) => fields);
