// An effect's text as its keys and its layers, however it writes them.

import { fits, keyNamed } from "../keys/table.js";
import { put } from "../toml/edit.js";
import { extentOf, insertParagraph, lineEnd, splice, startWithComments } from "../toml/splices.js";
import { find, isTable, keysOf, parse } from "../toml/tree.js";

/** @import { Path, Value } from "../toml/tree.js" */

/** @typedef {number | undefined} Owner The index of the layer that has a key. The whole effect has none. */

/**
 * @typedef {object} Outline
 * @property {Value} keys Those of the whole effect.
 * @property {Value[]} layers
 * @property {number[]} frame
 */

/** @param {string | number} name */
const isOfEffect = (name) => keyNamed("effect", name) !== undefined;

/**
 * Throws if `text` is not TOML.
 * @param {string} text
 * @returns {Outline}
 */
export function outlineOf(text) {
  const { layer, ...rest } = parse(text).root.value;
  const entries = Object.entries(rest);
  const keys = Object.fromEntries(entries.filter(([name]) => isOfEffect(name)));
  const loose = entries.filter(([name]) => !isOfEffect(name));
  const layers = [layer ?? (loose.length > 0 ? Object.fromEntries(loose) : [])].flat();
  const frame = validValue("effect", keys, "frame")?.map((/** @type {number} */ side) =>
    Math.max(side, 1),
  );
  return {
    keys,
    layers: layers.every(isTable) ? layers : [],
    frame: frame ?? keyNamed("effect", "frame")?.fallback,
  };
}

/**
 * What a table has for a key of that group, unless that is not of the key's form.
 * @type {(group: string, table: Value, name: string) => Value}
 */
export function validValue(group, table, name) {
  const key = keyNamed(group, name);
  return key && fits(key.form, table[name]) ? table[name] : undefined;
}

/** @type {(text: string, owner: Owner) => Path} */
function pathOf(text, owner) {
  const layers = find(text, ["layer"]);
  if (owner === undefined || !layers) return [];
  return Array.isArray(layers.value) ? ["layer", owner] : ["layer"];
}

/**
 * The text with that value for a key, or without the key.
 * @type {(text: string, owner: Owner, name: string, value: Value) => string}
 */
export function setKey(text, owner, name, value) {
  // At the top of a file, such a key would be the effect's, and a layer with no keys would be none.
  const needsHeader = (layer = outlineOf(text).layers[0]) =>
    value === undefined ? Object.keys(layer).length === 1 : isOfEffect(name);
  const isLoose = owner !== undefined && !find(text, ["layer"]);
  if (isLoose && value === undefined && isOfEffect(name)) return text;
  const ready = isLoose && needsHeader() ? withListOfLayers(text) : text;
  return put(ready, [...pathOf(ready, owner), name], value);
}

/**
 * The name of the key that is written at that offset.
 * @type {(text: string, owner: Owner, offset: number) => string | undefined}
 */
export function keyAt(text, owner, offset) {
  const keys = [...(find(text, pathOf(text, owner))?.children ?? [])];
  const found = keys.find(([, { pieces }]) =>
    pieces.some(({ range: [from, to] }) => from <= offset && offset < to),
  );
  return found && String(found[0]);
}

/**
 * The same effect with `layer` as a list, as a file of one layer need not have it.
 * @param {string} text
 */
export function withListOfLayers(text) {
  const layer = find(text, ["layer"]);
  if (!layer) return outlineOf(text).layers.length > 0 ? gatherLooseKeys(text) : text;
  if (Array.isArray(layer.value)) return text;
  const { container, prefix } = layer.home;
  if (container.type !== "TOMLTable" || prefix.length > 0)
    return put(text, ["layer"], [layer.value]);
  const [from, to] = [container.range[0], text.indexOf("]", container.key.range[1]) + 1];
  return splice(text, from, to, `[${text.slice(from, to)}]`);
}

/**
 * Puts the keys of a file's only layer under a header, and the effect's own above that.
 * @param {string} text
 */
function gatherLooseKeys(text) {
  const { body } = parse(text).program.body[0];
  const isLoose = (/** @type {typeof body[number]} */ piece) =>
    !isOfEffect(piece.type === "TOMLTable" ? piece.resolvedKey[0] : keysOf(piece)[0]);
  const first = body.find((piece) => piece.type === "TOMLTable" || isLoose(piece)) ?? body[0];
  const [at] = extentOf(text, first);
  let [changed, raised] = [text, ""];
  for (const piece of body.slice(body.indexOf(first)).toReversed()) {
    if (piece.type === "TOMLTable" && isLoose(piece)) {
      changed = splice(changed, piece.key.range[0], piece.key.range[0], "layer.");
    } else if (piece.type === "TOMLKeyValue" && !isLoose(piece)) {
      const [from, to] = [startWithComments(text, piece.range[0]), lineEnd(text, piece.range[1])];
      raised = `${text.slice(from, to)}\n${raised}`;
      changed = splice(changed, from, to + 1);
    }
  }
  const head = changed.slice(0, at) + raised;
  return insertParagraph(head, head.length, "[[layer]]") + changed.slice(at);
}
