// What can be done to the selected layer.

import {
  addLayer,
  childrenOf,
  deleteLayer,
  duplicateLayer,
  labelOf,
  moveLayer,
} from "../effect/layers.js";
import { notify } from "../ui/dom.js";

/**
 * Those that cannot be done now are undefined.
 * @param {import("../store.js").Store} store
 */
export function actionsOf(store) {
  const layers = store.outline?.layers ?? [];
  const [index, isSome] = [store.selected ?? layers.length - 1, store.selected !== undefined];
  const insert = (/** @type {(text: string) => string} */ change) => () =>
    store.rearrange(change, (order) => order.toSpliced(index + 1, 0, -1), index + 1);
  const move = (/** @type {number} */ to) => () =>
    store.rearrange(
      (text) => moveLayer(text, index, to),
      (order) => order.toSpliced(index, 1).toSpliced(to, 0, index),
      to,
    );
  const remove = () => {
    const orphans = childrenOf(layers, index).map((child) => labelOf(layers, child));
    store.rearrange(
      (text) => deleteLayer(text, index),
      (order) => order.toSpliced(index, 1),
      index,
    );
    if (orphans.length > 0) notify(`These now emit with no parent: ${orphans.join(", ")}.`);
  };
  return {
    add: insert((text) => addLayer(text, index + 1)),
    duplicate: isSome ? insert((text) => duplicateLayer(text, index)) : undefined,
    moveTo: (/** @type {number} */ to) =>
      isSome && to !== index && layers[to] ? move(to) : undefined,
    remove: isSome && layers.length > 1 ? remove : undefined,
  };
}
