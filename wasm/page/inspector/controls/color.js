// The colour picker, and the controls that are only colours.

import { convertHsvToRgb, convertRgbToHsv, serializeHex, serializeHex8 } from "culori/fn";
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { parseColor } from "../../../generated/viewer.js";
import { clamp, scaleOf } from "../../keys/scale.js";
import { notify } from "../../ui/dom.js";
import { follow, onArrows, percent, within } from "../../ui/drag.js";
import { iconButton } from "../../ui/widgets.js";
import { partOf, pick, pickedOf } from "../field.js";
import { numberField, slider } from "./numbers.js";

/** @import { Control, Field } from "../field.js" */

/** @typedef {{ h: number, s: number, v: number, alpha: number }} Hsv */

const HUE = { min: 0, max: 360, unit: "degrees", isWhole: true };
const ALPHA = { min: 0, max: 1, unit: "", isWhole: false };

/**
 * Red, green, blue and alpha from 0 to 1, as the engine reads `text`.
 * @param {string} text
 */
export const channelsOf = (text) =>
  [...(parseColor(text) ?? [0, 0, 0, 0])].map((byte) => byte / 255);

/** @param {number[]} channels */
export function hexOf([r, g, b, alpha]) {
  return alpha < 254.5 / 255
    ? serializeHex8({ r, g, b, alpha })
    : serializeHex({ mode: "rgb", r, g, b });
}

/** A file's own text never reaches a style. @param {string} text */
export const cssOf = (text) => hexOf(channelsOf(text));

/** Grey has no hue, so the picker remembers that of what it set last. @type {{ hex: string, hsv: Hsv } | undefined} */
let last;

/** @param {Hsv} hsv */
function hexOfHsv(hsv) {
  const { r, g, b } = convertHsvToRgb(hsv);
  return hexOf([r, g, b, hsv.alpha]);
}

/** @type {(field: Pick<Field, "label" | "value" | "set">) => unknown} */
export function picker({ label, value, set }) {
  const [r, g, b, alpha] = channelsOf(value);
  const { h = 0, s, v } = convertRgbToHsv({ r, g, b });
  const hsv = last && last.hex === value ? last.hsv : { h, s, v, alpha };
  const change = (/** @type {Partial<Hsv>} */ changes) => {
    last = { hsv: { ...hsv, ...changes }, hex: hexOfHsv({ ...hsv, ...changes }) };
    set(last.hex);
  };
  /** @type {(s: number, v: number) => void} */
  const shade = (s, v) => change({ s: clamp(s, 0, 1), v: clamp(v, 0, 1) });
  const onPress = (/** @type {PointerEvent} */ press) => {
    const { width, height, x, y } = within(press, ".shades");
    shade(x, 1 - y);
    follow(press, (right, down) => shade(x + right / width, 1 - y - down / height));
  };
  const onType = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const typed = target.value.trim().replace(/^(?=[\da-f]+$)/i, "#");
    const channels = channelsOf(typed);
    // Alpha has its own field, so a colour that says nothing of it leaves it.
    const keepsAlpha = alpha < 1 && channels[3] === 1 && !/^#(.{4}|.{8})$/.test(typed);
    if (parseColor(typed)) return set(keepsAlpha ? hexOf(channels.with(3, alpha)) : typed);
    notify(`${label} takes a colour such as #ff8000, #ff800080 with alpha, or orange.`);
    target.value = value;
  };
  const [hue, opaque] = [
    hexOfHsv({ h: hsv.h, s: 1, v: 1, alpha: 1 }),
    hexOfHsv({ ...hsv, alpha: 1 }),
  ];
  const [saturation, brightness] = [hsv.s, hsv.v].map((part) => Math.round(100 * part));
  const setAlpha = (/** @type {number} */ alpha) => change({ alpha });
  return html`<div class="picker">
    <div class="shades" role="slider" tabindex="0" aria-label=${`${label} shade`} aria-valuenow=${brightness}
      aria-valuetext=${`saturation ${saturation}%, brightness ${brightness}%`} .style=${`--hue: ${hue}`}
      @pointerdown=${onPress} @keydown=${onArrows((right, down) => shade(hsv.s + right / 100, hsv.v - down / 100))}>
      <i .style=${`left: ${percent(hsv.s)}; top: ${percent(1 - hsv.v)}; background: ${opaque}`}></i>
    </div>
    ${slider(`${label} hue`, hsv.h, scaleOf(HUE, []), (h) => change({ h }), "linear-gradient(90deg, red, #ff0, #0f0, #0ff, #00f, #f0f, red)")}
    ${slider(`${label} alpha`, hsv.alpha, scaleOf(ALPHA, []), setAlpha, `linear-gradient(90deg, ${opaque}00, ${opaque})`)}
    <div class="line">
      <input aria-label=${`${label} as text`} spellcheck="false" .value=${live(value)} @change=${onType}>
      <span class="unit">alpha</span>${numberField(`${label} alpha`, Number(hsv.alpha.toFixed(2)), ALPHA, setAlpha)}
    </div>
  </div>`;
}

/** @type {(field: Field, shown: Field, part: number) => unknown} */
function swatch(field, { label, value }, part) {
  const isOpen = pickedOf(field) === part;
  return html`<button type="button" class="swatch" aria-label=${`${label}: ${value}`} title=${value} aria-expanded=${isOpen}
    .style=${`--paint: linear-gradient(${cssOf(value)} 0 0)`} @click=${() => pick(field, isOpen ? undefined : part)}></button>`;
}

/** @type {(field: Field) => Control} */
export function color(field) {
  return {
    head: swatch(field, field, 0),
    body: pickedOf(field) === undefined ? nothing : picker(field),
  };
}

/** @type {(field: Field) => Control} */
export function colors(field) {
  const { form, value, set, label } = field;
  /** @type {Field[]} */
  const items = value.map((/** @type {string} */ _, /** @type {number} */ at) =>
    partOf(field, at, form.item),
  );
  const open = items[pickedOf(field) ?? -1];
  const add = () => {
    set([...value, (open ?? items.at(-1)).value]);
    pick(field, value.length);
  };
  const tools = html`
    ${iconButton("plus", `Add a colour to ${label}`, add, { isDisabled: value.length >= form.max })}
    ${iconButton("minus", `Remove the open colour from ${label}`, () => open.set(undefined), { isDisabled: !open || value.length <= form.min })}`;
  return {
    body: html`<div class="swatches">${items.map((item, at) => swatch(field, item, at))}${form.min < form.max ? tools : nothing}</div>
      ${open ? picker(open) : nothing}`,
  };
}
