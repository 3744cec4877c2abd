// Sliders and fields for numbers, ranges and points.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { clamp, scaleOf, withEnd } from "../../keys/scale.js";
import { notify } from "../../ui/dom.js";
import { follow, onArrows, percent, within } from "../../ui/drag.js";
import { iconButton } from "../../ui/widgets.js";
import { partOf } from "../field.js";

/** @import { Scale } from "../../keys/scale.js" */
/** @import { Form } from "../../keys/table.js" */
/** @import { Control, Field } from "../field.js" */

/**
 * @param {string} label
 * @param {number} value
 * @param {Pick<Form, "min" | "max" | "isWhole">} form
 * @param {(value: number) => void} set
 */
export function numberField(label, value, { min, max, isWhole }, set) {
  /** @param {{ target: HTMLInputElement }} event */
  const onChange = ({ target }) => {
    // A field of type `number` would read 1,5 as 15 where the language has no decimal comma.
    const typed = Number(target.value.trim().replace(",", ".") || Number.NaN);
    if (min <= typed && typed <= max && (!isWhole || Number.isInteger(typed))) return set(typed);
    notify(`${label} takes a ${isWhole ? "whole " : ""}number from ${min} to ${max}.`);
    target.value = String(value);
  };
  return html`<input class="number" aria-label=${label} inputmode=${min < 0 ? "text" : "decimal"} autocomplete="off"
    .value=${live(String(value))} @change=${onChange} @focus=${(/** @type {{ target: HTMLInputElement }} */ { target }) => target.select()}>`;
}

/**
 * A slider with one thumb, or two for a range.
 * @param {string} label
 * @param {number | number[]} value
 * @param {Scale} scale
 * @param {(value: any) => void} set
 * @param {string} [background] That of its track, if that shows something.
 */
export function slider(label, value, scale, set, background) {
  const ends = [value].flat();
  const places = ends.map(scale.placeOf);
  /** @param {PointerEvent} press */
  const onPress = (press) => {
    if (press.button !== 0) return;
    const { width, x } = within(press, ".rail");
    const shown = places.map((place) => clamp(place, 0, 1));
    const end = shown.length > 1 && x > (shown[0] + shown[1]) / 2 ? 1 : 0;
    const thumbs = /** @type {HTMLElement} */ (press.currentTarget).querySelectorAll(
      "[role=slider]",
    );
    const isOnThumb = [...thumbs].some((thumb) => thumb === press.target);
    press.preventDefault();
    /** @type {HTMLElement} */ (thumbs[end]).focus({ preventScroll: true });
    if (!isOnThumb && shown[0] < x && x < shown[1]) {
      return follow(press, (right) =>
        set(places.map((place) => scale.valueAt(place + right / width))),
      );
    }
    const moveTo = (/** @type {number} */ place) => set(withEnd(value, end, scale.valueAt(place)));
    // A finger that lands on the track may only mean to scroll.
    if (!isOnThumb && press.pointerType !== "touch") moveTo(x);
    follow(press, (right) => moveTo((isOnThumb ? places[end] : x) + right / width));
  };
  const thumb = (/** @type {number} */ number, /** @type {number} */ end) =>
    html`<span role="slider" tabindex="0" aria-label=${ends.length > 1 ? `${label} ${end ? "max" : "min"}` : label}
      aria-valuenow=${number} aria-valuemin=${scale.min} aria-valuemax=${scale.max} .style=${`left: ${percent(places[end])}`}
      @keydown=${onArrows((right, down) => set(withEnd(value, end, scale.nudge(number, right - down))))}></span>`;
  const [from, to] = (places.length > 1 ? places : [scale.placeOf(0), places[0]]).toSorted(
    (a, b) => a - b,
  );
  const track = background
    ? html`<i class="painted" .style=${`--paint: ${background}`}></i>`
    : html`<i .style=${`left: ${percent(from)}; right: calc(100% - ${percent(to)})`}></i>`;
  return html`<div class="slider"><div class="rail" @pointerdown=${onPress}>${track}${ends.map(thumb)}</div></div>`;
}

/** @param {Form} form */
const unitOf = ({ unit }) =>
  unit ? html`<span class="unit" title=${unit}>${unit}</span>` : nothing;

/** @type {(field: Field) => Control} */
export function number({ label, form, value, set, context }) {
  return {
    head: [unitOf(form), numberField(label, value, form, set)],
    body: form.min < form.max ? slider(label, value, scaleOf(form, context.frame), set) : nothing,
  };
}

/** @type {(field: Field) => Control} */
export function range({ label, form, value, fallback, set, context }) {
  const [scale, isRange] = [scaleOf(form, context.frame, fallback > 0), Array.isArray(value)];
  const toggle = () =>
    set(
      isRange
        ? scale.valueAt(scale.placeOf((value[0] + value[1]) / 2))
        : [-4, 4].map((steps) => scale.nudge(value, steps)),
    );
  const field = (/** @type {number} */ number, /** @type {number} */ end) =>
    numberField(isRange ? `${label} ${end ? "max" : "min"}` : label, number, form, (typed) =>
      set(withEnd(value, end, typed)),
    );
  return {
    head: html`${unitOf(form)}${iconButton("range", `Vary ${label} at random`, toggle, { isPressed: isRange })}${[value].flat().map(field)}`,
    body: slider(label, value, scale, set),
  };
}

/** @type {(field: Field) => Field[]} */
const partsOf = (field) => field.form.names.map((name, at) => partOf(field, at, field.form, name));

/** @type {(field: Field) => unknown} */
export const numberFields = (field) =>
  partsOf(field).map(({ label, value, form, set }) => numberField(label, value, form, set));

/** @type {(field: Field) => Control} */
export function numbers(field) {
  const scale = scaleOf(field.form, field.context.frame);
  const line = (/** @type {Field} */ { label, value, form, set }, /** @type {number} */ at) =>
    html`<div class="line"><span>${form.names[at]}</span>${slider(label, value, scale, set)}${numberField(label, value, form, set)}</div>`;
  return { head: unitOf(field.form), body: partsOf(field).map(line) };
}
