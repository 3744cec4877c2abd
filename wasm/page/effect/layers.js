// Changes to an effect's text that go beyond one key.

import { starterOf } from "../keys/starters.js";
import { keyNamed } from "../keys/table.js";
import { insertItem, takeItem, writeItem } from "../toml/edit.js";
import { outlineOf, setKey, validValue, withListOfLayers } from "./outline.js";

/** @import { Value } from "../toml/tree.js" */
/** @import { Owner } from "./outline.js" */

const LAYERS = ["layer"];

/** These mean nothing in a layer with no parent. */
const FAMILY_KEYS = ["parent", "on", "inherit_color"];

/** @type {(layers: Value[], index: number) => string} */
export const labelOf = (layers, index) =>
  validValue("layer", layers[index], "name") ?? `layer ${index + 1}`;

/** @type {(layers: Value[], index: number) => number[]} */
export function childrenOf(layers, index) {
  const { name } = layers[index];
  return [...layers.keys()].filter((at) => name !== undefined && layers[at].parent === name);
}

/** @type {(layers: Value[], wanted: string) => string} */
function freeName(layers, wanted) {
  let name = wanted;
  for (let number = 2; layers.some((layer) => layer.name === name); number++) {
    name = `${wanted.replace(/ \d+$/, "")} ${number}`;
  }
  return name;
}

/**
 * Like `setKey`. The keys that cannot stand beside it go, and one that it needs comes too.
 * @type {(text: string, owner: Owner, name: string, value: Value) => string}
 */
export function addKey(text, owner, name, value) {
  const group = owner === undefined ? "effect" : "layer";
  const { excludes = [], needsOneOf = [] } = keyNamed(group, name) ?? {};
  const { keys, layers, frame } = outlineOf(text);
  const table = owner === undefined ? keys : layers[owner];
  const needed = needsOneOf.some((other) => other in table)
    ? undefined
    : keyNamed(group, needsOneOf[0]);
  // No value will do for a picture, and the engine warns that it is missing.
  const helper = needed && starterOf(needed, frame);
  const ready = needed && helper !== "" ? addKey(text, owner, needed.name, helper) : text;
  const added = setKey(ready, owner, name, value);
  return excludes
    .filter((other) => other in table)
    .reduce((text, other) => setKey(text, owner, other, undefined), added);
}

/**
 * It is a burst or a stream as the layer before it is, and blends in the same way.
 * @type {(text: string, index: number) => string}
 */
export function addLayer(text, index) {
  const [listed, { frame, layers }] = [withListOfLayers(text), outlineOf(text)];
  const { burst, blend = "alpha" } = layers[index - 1] ?? {};
  const px = (/** @type {number} */ at800) => Math.ceil((at800 * Math.max(...frame)) / 800);
  const births = burst === undefined ? { rate: 50 } : { burst: 30 };
  const layer = {
    ...births,
    life: 1,
    speed: [px(40), px(120)],
    shape: "disc",
    blend,
    size: px(16),
  };
  return insertItem(listed, LAYERS, index, writeItem(listed, LAYERS, layer));
}

/** @type {(text: string, index: number) => string} */
export function duplicateLayer(text, index) {
  const [listed, { layers }] = [withListOfLayers(text), outlineOf(text)];
  const doubled = insertItem(
    listed,
    LAYERS,
    index + 1,
    takeItem(listed, [...LAYERS, index]).source,
  );
  const { name } = layers[index];
  return name === undefined
    ? doubled
    : setKey(doubled, index + 1, "name", freeName(layers, labelOf(layers, index)));
}

/** @type {(text: string, from: number, to: number) => string} */
export function moveLayer(text, from, to) {
  const { source, rest } = takeItem(text, [...LAYERS, from]);
  return insertItem(rest, LAYERS, to, source);
}

/**
 * Its children stay, and emit by themselves.
 * @type {(text: string, index: number) => string}
 */
export function deleteLayer(text, index) {
  const children = childrenOf(outlineOf(text).layers, index);
  const freed = children.reduce((text, child) => setParent(text, child, undefined), text);
  return takeItem(freed, [...LAYERS, index]).rest;
}

/**
 * Its children follow. A name that is taken gets a number, and a parent is never left without one.
 * @type {(text: string, index: number, wanted: string) => string}
 */
export function renameLayer(text, index, wanted) {
  const { layers } = outlineOf(text);
  const children = childrenOf(layers, index);
  const isNameless = wanted === "" && children.length === 0;
  const name = isNameless
    ? undefined
    : freeName(layers.toSpliced(index, 1), wanted || `layer ${index + 1}`);
  return children.reduce(
    (text, child) => setKey(text, child, "parent", name),
    setKey(text, index, "name", name),
  );
}

/** @type {(text: string, index: number, parent: Owner) => string} */
export function setParent(text, index, parent) {
  if (parent === undefined)
    return FAMILY_KEYS.reduce((text, name) => setKey(text, index, name, undefined), text);
  const named = renameLayer(text, parent, labelOf(outlineOf(text).layers, parent));
  return setKey(named, index, "parent", outlineOf(named).layers[parent].name);
}
