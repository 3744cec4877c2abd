// A curve of numbers, as a graph whose keys are dragged.

import { html, nothing } from "lit-html";
import { clamp, round } from "../../keys/scale.js";
import { follow, percent, within } from "../../ui/drag.js";
import { Keys, presets } from "./curve-keys.js";
import { numberField } from "./numbers.js";

/** @import { Grasped } from "./curve-keys.js" */
/** @import { Control, Field } from "../field.js" */

const PRESETS = {
  fall: [1, 0],
  rise: [0, 1],
  swell: [0, 0.8, 1, 0.8, 0],
  brake: [1, 0.4, 0.12, 0],
};

/** A graph keeps its scale while one of its keys is dragged. @type {{ label: string, limits: number[] } | undefined} */
let held;

/**
 * The round numbers at the bottom and the top of a graph of these values.
 * @type {(values: number[], unit: string) => number[]}
 */
function limitsOf(values, unit) {
  const least = unit === "degrees" ? 90 : 1;
  /** @type {(value: number) => number} */
  const beyond = (value) => least * 2 ** Math.max(Math.ceil(Math.log2(value / least)), 0);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return [low < 0 ? -beyond(-low) : 0, beyond(Math.max(high, least))];
}

/** @type {(field: Field) => Control} */
export function curve(field) {
  const { label, context } = field;
  const form = field.form.item;
  const keys = new Keys(field);
  const [low, high] =
    held?.label === label
      ? held.limits
      : limitsOf(
          keys.all.map(([, value]) => value),
          form.unit,
        );
  // A hand that is near the top or the bottom means just that.
  const tidy = (/** @type {number} */ value) => {
    const edge = [low, 0, high].find((it) => Math.abs(value - it) < (high - low) / 30);
    return clamp(edge ?? round(value, (high - low) / 30), form.min, form.max);
  };
  const heightOf = (/** @type {number} */ value) => (high - value) / (high - low);
  const valueAt = (/** @type {number} */ time) => {
    const { first, second, share } = keys.around(time);
    return first + (second - first) * share;
  };

  /** @type {(press: PointerEvent, grasped: Grasped) => void} */
  const drag = (press, { index, all }) => {
    const [{ width, height }, [time, value]] = [within(press, ".plot"), all[index]];
    held = { label, limits: [low, high] };
    const onMove = (/** @type {number} */ right, /** @type {number} */ down) =>
      keys.move(
        index,
        [
          time + right / width,
          Math.abs(down) < 2 ? value : tidy(value - (down / height) * (high - low)),
        ],
        4 / width,
        all,
      );
    follow(press, onMove, () => {
      held = undefined;
      context.redraw();
    });
  };
  const onPress = (/** @type {PointerEvent} */ press) => {
    const { x, y } = within(press, ".plot");
    const added = press.button === 0 && keys.add([x, tidy(high - y * (high - low))]);
    if (added) drag(press, added);
  };
  /** @type {(key: Keys["all"][number], index: number) => unknown} */
  const handle = ([time, value], index) => {
    const looks = {
      now: value,
      min: form.min,
      max: form.max,
      style: `top: ${percent(heightOf(value))}`,
    };
    return keys.handle(index, looks, drag, (right, down) =>
      keys.move(index, [
        time + right / 100,
        down ? tidy(value - (down * (high - low)) / 20) : value,
      ]),
    );
  };

  const times = [
    ...Array.from({ length: 65 }, (_, step) => step / 64),
    ...keys.all.map(([time]) => time),
  ].sort((a, b) => a - b);
  const line = `M${times.map((time) => [time, heightOf(valueAt(time))]).join("L")}`;
  const [index, [time, value]] = [keys.picked ?? 0, keys.all[keys.picked ?? 0]];
  const valueField = html`<span class="unit">value</span>
    ${numberField(`${label} key value`, value, form, (typed) => keys.move(index, [time, typed]))}`;
  return {
    head: html`<span class="unit">${form.unit}</span>`,
    body: html`<div class="graph"><div class="plot" title="Click to add a key" @pointerdown=${onPress}>
        <small>${high}</small><small>${low}</small>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path class="under" d=${`${line}V${heightOf(0)}H0Z`}></path><path d=${line}></path>
        </svg>
        ${keys.all.map(handle)}
      </div></div>
      ${keys.tools((time) => tidy(valueAt(time)), valueField) ?? (form.unit === "degrees" ? nothing : presets(field, PRESETS))}`,
  };
}
