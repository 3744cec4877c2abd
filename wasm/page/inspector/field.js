// A value as a control sees it.

/** @import { Form } from "../keys/table.js" */
/** @import { Value } from "../toml/tree.js" */

/**
 * @typedef {object} Field
 * @property {string} label The way to it from its layer, such as `trail time`.
 * @property {string} name The same without any numbers of items, and with dots.
 * @property {Form} form
 * @property {Value} value
 * @property {Value} [fallback] What holds without it, if it is a key.
 * @property {(value: Value) => void} set Undefined removes it.
 * @property {Context} context
 */

/**
 * @typedef {object} Context
 * @property {import("../store.js").Store} store
 * @property {Value} table The layer or the effect that it is in.
 * @property {number[]} frame
 * @property {Map<string, number>} picked Which of its parts each control has open, by its label.
 * @property {() => void} redraw
 */

/**
 * What stands beside the name of a key, and what stands under it.
 * @typedef {{ head?: unknown, body?: unknown }} Control
 */

/**
 * An item of a list, or a field of a table.
 * @type {(field: Field, step: string | number, form: Form, label?: string) => Field}
 */
export function partOf(
  field,
  step,
  form,
  label = typeof step === "number" ? String(step + 1) : step,
) {
  const { value: whole, name } = field;
  const set = (/** @type {Value} */ part) => {
    if (typeof step === "number")
      return field.set(part === undefined ? whole.toSpliced(step, 1) : whole.with(step, part));
    field.set({ ...whole, [step]: part });
  };
  return {
    ...field,
    label: `${field.label} ${label}`,
    name: typeof step === "number" ? name : `${name}.${step}`,
    form,
    value: whole[step],
    fallback: undefined,
    set,
  };
}

/**
 * Opens a part of a control, or none.
 * @type {(field: Field, part: number | undefined) => void}
 */
export function pick({ label, context }, part) {
  if (part === undefined) context.picked.delete(label);
  else context.picked.set(label, part);
  context.redraw();
}

/** @type {(field: Field) => number | undefined} */
export const pickedOf = ({ label, context }) => context.picked.get(label);
