// A row for each key, with the control that its form calls for. Tables, lists and choices hold more of the same.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { labelOf, setParent } from "../effect/layers.js";
import { starterNamed, starterOf, starterOfForm } from "../keys/starters.js";
import { alternatives, fits } from "../keys/table.js";
import { write } from "../toml/edit.js";
import { isTable } from "../toml/tree.js";
import { dropDown, icon, iconButton } from "../ui/widgets.js";
import { color, colors } from "./controls/color.js";
import { curve } from "./controls/curve.js";
import { gradient } from "./controls/gradient.js";
import { number, numberFields, numbers, range } from "./controls/numbers.js";
import { PICTURE_KEYS, texture } from "./controls/texture.js";
import { PICTURES, tiles } from "./controls/tiles.js";
import { partOf } from "./field.js";

/** @import { Form, Key } from "../keys/table.js" */
/** @import { Value } from "../toml/tree.js" */
/** @import { Control, Field } from "./field.js" */

/** What a form is called where it is one of several. @type {Partial<Record<Form["kind"], string>>} */
const FORM_NAMES = {
  range: "number",
  numbers: "point",
  color: "one colour",
  list: "two colours",
  table: "between ranges",
};

/**
 * @param {Key} key
 * @param {Field} field
 * @param {unknown} [notes] What the engine has said of it.
 */
export function row({ name, help, isRequired, fallback, fallbackText }, field, notes) {
  const { head, body } = controlOf({ ...field, fallback });
  const reset = `Reset ${field.label}${fallbackText ? ` to ${fallbackText.replaceAll("`", "")}` : ""}`;
  return html`<div class="row" role="group" aria-label=${field.label} aria-description=${help.replaceAll("`", "")} data-help=${help}>
    <div class="line"><span class="key">${name}</span>${head}
      ${isRequired ? html`<span class="no-reset"></span>` : iconButton("close", reset, () => field.set(undefined))}
    </div>
    ${body}${notes}
  </div>`;
}

/** @type {(key: Pick<Key, "name" | "help"> & Partial<Key>, label: string, add: () => void) => unknown} */
export const chip = ({ name, help, fallback }, label, add) =>
  html`<button type="button" class="chip" aria-label=${`Add ${label}`} aria-description=${help.replaceAll("`", "")} data-help=${help}
    @click=${add}>${icon("plus")}${name}${fallback && !Array.isArray(fallback) ? html`<small>${fallback}</small>` : nothing}</button>`;

/** @type {(field: Field) => Control} */
function controlOf(field) {
  const { form, value, label, name, set } = field;
  if (!fits(form, value))
    return {
      body: html`<p class="advice">No control can show <code>${write(value).slice(0, 80)}</code>. Reset it, or mend the text.</p>`,
    };
  const onChange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    set(form.kind === "flag" ? target.checked : target.value);
  const text = () => ({
    head: html`<input aria-label=${label} .value=${live(value)} @change=${onChange}>`,
  });
  const isOfColors = form.item?.kind === "color";
  /** @type {Record<Form["kind"], (field: Field) => Control>} */
  const controls = {
    number,
    range,
    numbers,
    color,
    flag: () => ({
      head: html`<input type="checkbox" aria-label=${label} .checked=${live(value)} @change=${onChange}>`,
    }),
    text: PICTURE_KEYS.includes(name) ? texture : name === "parent" ? parent : text,
    list: isOfColors ? colors : list,
    curve: isOfColors ? gradient : curve,
    table: () => ({ body: fields(field) }),
    tables,
    words: choice,
    oneOf: choice,
    either: choice,
    infinity: () => ({}),
    part: () => ({}),
  };
  return controls[form.kind](field);
}

/** @type {(field: Field) => Control} */
function parent({ label, value, context: { store } }) {
  const [layers, child] = [store.outline?.layers ?? [], store.selected ?? 0];
  const options = [...layers.keys()]
    .filter((at) => at !== child)
    .map((at) => [String(at), labelOf(layers, at)]);
  const chosen = String(layers.findIndex(({ name }, at) => name === value && at !== child));
  const choose = (/** @type {string} */ at) =>
    store.rewrite(label, (text) => setParent(text, child, Number(at)));
  return {
    head: dropDown(
      label,
      chosen === "-1" ? [[chosen, value], ...options] : options,
      chosen,
      choose,
    ),
  };
}

/**
 * The rows of a table's fields, and a chip for each that it could have too.
 * @type {(field: Field, offered?: Key[]) => unknown}
 */
function fields(field, offered = field.form.fields) {
  const { form, value, name, context } = field;
  const part = (/** @type {Key} */ key) => partOf(field, key.name, key.form);
  const add = (/** @type {Key} */ key) =>
    chip(key, part(key).label, () => part(key).set(starterOf(key, context.frame, name)));
  return html`<div class="fields">
    ${repeat(
      form.fields.filter((key) => key.name in value),
      (key) => key.name,
      (key) => row(key, part(key)),
    )}
    <div class="chips">${offered.filter((key) => !(key.name in value)).map(add)}</div>
  </div>`;
}

/** @type {(field: Field) => Control} */
function tables(field) {
  const {
    form,
    value,
    label,
    name,
    set,
    context: { frame },
  } = field;
  const all = [value].flat();
  // Where a field has a whole table to start from, it is a kind of table, and no field to add to another.
  const kinds = form.fields.flatMap((key) =>
    [{ key, table: starterNamed(`${name}.${key.name}`, frame) }].filter(({ table }) =>
      isTable(table),
    ),
  );
  const offered = form.fields.filter((key) => !kinds.some(({ table }) => key.name in table));
  const another = {
    key: { name: `another ${name}`, help: `Adds another \`${name}\`.` },
    table: starterNamed(name, frame) ?? starterOfForm(form, frame, name),
  };
  const item = (/** @type {Value} */ _, /** @type {number} */ at) => {
    const part = partOf(field, at, form);
    const remove = () => (all.length > 1 ? part.set(undefined) : set(undefined));
    return html`<div class="line item"><span>${part.label}</span>${iconButton("remove", `Remove ${part.label}`, remove)}</div>${fields(part, offered)}`;
  };
  return {
    body: html`${Array.isArray(value) ? value.map(item) : fields(field, offered)}
      <div class="chips">
        ${(kinds.length > 0 ? kinds : [another]).map(({ key, table }) => chip(key, kinds.length > 0 ? `${label} ${key.name}` : key.name, () => set([...all, table])))}
      </div>`,
  };
}

/** @type {(field: Field) => Control} */
function list(field) {
  const { form, value, label, name, set } = field;
  // Each curve of a `bezier` has three more points.
  const step = name === "bezier" ? 3 : 1;
  const [last, before = last] = value.toReversed();
  const next = (/** @type {number} */ count) =>
    Array.isArray(last)
      ? last.map((part, axis) => Number((part + count * (part - before[axis])).toPrecision(6)))
      : last;
  const item = (/** @type {Value} */ _, /** @type {number} */ at) => {
    const part = partOf(field, at, form.item);
    const remove = () => set(value.toSpliced(Math.min(at, value.length - step), step));
    return html`<div class="line item"><span>${at + 1}</span>
      ${form.item.kind === "numbers" ? numberFields(part) : controlOf(part).head}
      ${iconButton("minus", `Remove ${part.label}`, remove, { isDisabled: value.length - step < form.min })}
    </div>`;
  };
  const add = () => set([...value, ...Array.from({ length: step }, (_, at) => next(at + 1))]);
  return {
    head: iconButton("plus", `Add to ${label}`, add, {
      isDisabled: value.length + step > form.max,
    }),
    body: value.map(item),
  };
}

/** @typedef {{ label: string, value: Value, isChosen: boolean, inner?: () => Field }} Choice */

/**
 * Each word, each field of a table that has only one, and each other form that a value may take.
 * @param {Field} field
 */
function choicesOf(field) {
  const {
    value,
    name,
    context: { frame },
  } = field;
  return alternatives(field.form).flatMap(
    /** @returns {Choice | Choice[]} */ (form) => {
      if (form.kind === "words")
        return form.words.map((word) => ({ label: word, value: word, isChosen: value === word }));
      if (form.kind === "infinity")
        return { label: "endless", value: Infinity, isChosen: value === Infinity };
      const isChosen = fits(form, value);
      if (form.kind === "oneOf") {
        return form.fields.map((key) => ({
          label: alternatives(field.form).some(({ words }) => words?.includes(key.name))
            ? `custom ${key.name}`
            : key.name,
          value: { [key.name]: starterOf(key, frame, name) },
          isChosen: isChosen && key.name in value,
          inner: () => partOf(field, key.name, key.form),
        }));
      }
      // As much of the old value is kept as the other form can hold.
      const kept = [
        value.curve,
        value[0],
        [value, value],
        Array.isArray(value) && { curve: value },
      ].find((it) => fits(form, it));
      return {
        label: FORM_NAMES[form.kind] ?? form.kind,
        value: kept ?? starterOfForm(form, frame, name),
        isChosen,
        inner: () => ({ ...field, form }),
      };
    },
  );
}

/** @type {(field: Field) => Control} */
function choice(field) {
  const choices = choicesOf(field);
  const chosen = choices.findLastIndex(({ isChosen }) => isChosen);
  const choose = (/** @type {number} */ at) => at === chosen || field.set(choices[at].value);
  const inner = choices[chosen].inner?.();
  const { head, body } = inner ? controlOf(inner) : {};
  if (PICTURES.has(field.name)) {
    return {
      body: html`${tiles(field.name, choices, chosen, choose)}<div class="line"><span class="key">${choices[chosen].label}</span>${head}<span class="no-reset"></span></div>${body}`,
    };
  }
  if (choices.length === 2 && choices[1].value === Infinity) {
    const toggle = iconButton("endless", `Endless ${field.label}`, () => choose(1 - chosen), {
      isPressed: chosen === 1,
    });
    return { head: html`${toggle}${head}`, body };
  }
  const options = choices.map(({ label }, at) => [String(at), label]);
  const label = choices.some(({ inner }) => inner) ? `Kind of ${field.label}` : field.label;
  return {
    head: html`${dropDown(label, options, String(chosen), (at) => choose(Number(at)))}${head ?? nothing}`,
    body,
  };
}
