// The built-in effects, as objects.

import { GALLERY } from "../generated/gallery.js";
import { checkOneOf } from "./checks.js";
import { EFFECT_KEYS, EXCLUDED } from "./keys.js";

/** @import { EffectObject, LayerObject } from "./keys.js" */

/**
 * The keys of an effect, and those of a layer, which go to every layer. `layer` has the changes to single ones, by
 * their index or their `name`.
 * @typedef {Omit<EffectObject, "layer"> & { layer?: Record<string, LayerObject> | readonly LayerObject[] }} Changes
 */

/**
 * The names of the built-in effects.
 * @returns {string[]}
 */
export function effectNames() {
  return Object.keys(GALLERY);
}

/**
 * The keys that are of a whole effect, and those that are of a layer.
 * @param {object} table
 * @returns {any[]}
 */
function divide(table) {
  const entries = Object.entries(table);
  return [true, false].map((isWhole) =>
    Object.fromEntries(entries.filter(([key]) => EFFECT_KEYS.includes(key) === isWhole)),
  );
}

/**
 * @param {Record<string, unknown>} layer
 * @param {object} changes
 */
function change(layer, changes) {
  for (const [key, value] of Object.entries(changes)) {
    for (const old of value === undefined ? [] : Object.keys(layer)) {
      const isRival = EXCLUDED[key]?.includes(old) || EXCLUDED[old]?.includes(key);
      if (isRival && !(old in changes)) delete layer[old];
    }
    if (value === undefined) delete layer[key];
    else layer[key] = value;
  }
}

/**
 * A copy of a built-in effect, with some keys changed. A key takes the place of any that cannot stand beside it, as
 * `color` does of `palette`, and `undefined` removes it.
 * @example
 * fire(builtIn("snow", { color: "pink", wind: [40, 0] }));
 * @param {string} name
 * @param {Changes} [changes]
 * @returns {Omit<EffectObject, "layer"> & { layer: LayerObject[] }}
 */
export function builtIn(name, { layer: ofSingle = {}, ...changes } = {}) {
  checkOneOf("effect", name, effectNames());
  const [effect, ofOnlyLayer] = divide(structuredClone(GALLERY[name]));
  const [ofEffect, ofEvery] = divide(changes);
  effect.layer ??= [ofOnlyLayer];
  /** @type {Record<string, unknown>[]} */
  const layers = effect.layer;
  change(effect, ofEffect);
  for (const layer of layers) change(layer, ofEvery);
  for (const [which, own] of Object.entries(ofSingle)) {
    const names = layers.flatMap((layer, index) => [
      `${index}`,
      ...(layer.name ? [`${layer.name}`] : []),
    ]);
    checkOneOf("layer", which, names);
    change(layers.find((layer) => layer.name === which) ?? layers[Number(which)], own ?? {});
  }
  return effect;
}
