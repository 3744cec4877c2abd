// Who a key is meant for.

/** @param {Event} event The text editor's elements are in a shadow tree, which this looks into. */
const sourceOf = (event) => event.composedPath()[0];

/**
 * Whether the browser, or the element that has the focus, has its own use for a key.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Page)/.test(key);
  if (target.closest("input, select, #sheet, dialog")) return true;
  // A slip of the hand among the controls must not lead to another scene.
  if (target.closest("#inspector, #layers, #handles") && /^(Arrow|Page)/.test(key)) return true;
  return target.matches("button:not(.handle), summary") && key === " ";
}

/**
 * Whether a field has the focus whose text is no part of the document.
 * @param {Event} event
 */
export function hasOwnUndo(event) {
  const source = sourceOf(event);
  return (
    source instanceof Element && source.matches("#seed, [type=search], dialog *, .cm-textfield")
  );
}
