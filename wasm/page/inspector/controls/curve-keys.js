// The keys of a curve or a gradient: how a file writes them, and how they are added, moved and removed.

import { html } from "lit-html";
import { validValue } from "../../effect/outline.js";
import { clamp, round } from "../../keys/scale.js";
import { onArrows, percent } from "../../ui/drag.js";
import { iconButton } from "../../ui/widgets.js";
import { pick, pickedOf } from "../field.js";
import { numberField } from "./numbers.js";

/** @import { Value } from "../../toml/tree.js" */
/** @import { Field } from "../field.js" */

/** @typedef {[time: number, value: Value]} Key */
/** @typedef {{ index: number, all: Key[] }} Grasped A key among the keys as they were when its drag began. */

/** @type {Record<string, ((share: number) => number) | undefined>} */
const EASES = {
  in: (share) => share ** 2,
  out: (share) => 1 - (1 - share) ** 2,
  smooth: (share) => share ** 2 * (3 - 2 * share),
};

/** @type {(at: number, count: number) => number} */
const evenTime = (at, count) => at / Math.max(count - 1, 1);

export class Keys {
  #field;
  #isEven;

  /** @param {Field} field */
  constructor(field) {
    /** @type {Value[]} */
    const items = field.value;
    this.#field = field;
    this.#isEven = !Array.isArray(items[0]);
    /** @type {Key[]} */
    this.all = this.#isEven ? items.map((value, at) => [evenTime(at, items.length), value]) : items;
    const picked = pickedOf(field);
    this.picked = picked === undefined ? undefined : Math.min(picked, items.length - 1);
  }

  /**
   * The values on either side of `time`, and how far it is from the first to the second.
   * @param {number} time
   */
  around(time) {
    const next = this.all.findIndex(([at]) => at > time);
    const [before, after] =
      next < 0 ? [this.all.length - 1, this.all.length - 1] : [Math.max(next - 1, 0), next];
    const [[from, first], [to, second]] = [this.all[before], this.all[after]];
    const share = to > from ? (time - from) / (to - from) : 0;
    const { name, context } = this.#field;
    const ease = validValue("layer", context.table, name.replace(/_over_life.*/, "_ease"));
    return {
      first,
      second,
      share: EASES[ease]?.(share) ?? share,
    };
  }

  /**
   * A key cannot pass its neighbours.
   * @param {number} index
   * @param {Key} key
   * @param {number} slack A time this near to the old one is left, so that a hand can change a value alone.
   */
  move(index, [time, value], slack = 0, all = this.all) {
    const [old] = all[index];
    const bounded = clamp(time, all[index - 1]?.[0] ?? 0, all[index + 1]?.[0] ?? 1);
    this.#write(
      all.with(index, [
        Math.abs(bounded - old) <= slack ? old : round(bounded, slack ? 0.01 : 0.001),
        value,
      ]),
    );
  }

  /**
   * Returns where it is among the new keys, unless there is no room for it.
   * @param {Key} key
   */
  add([time, value]) {
    if (this.all.length >= this.#field.form.max) return undefined;
    const tidy = clamp(round(time, 0.01), 0, 1);
    const index = this.all.filter(([at]) => at <= tidy).length;
    const all = this.all.toSpliced(index, 0, [tidy, value]);
    this.#write(all);
    pick(this.#field, index);
    return { index, all };
  }

  /** @param {number} index */
  remove(index) {
    if (this.all.length > 1) this.#write(this.all.toSpliced(index, 1));
  }

  /**
   * The slider of one key. It is picked by its focus, and removed by Delete or a double click.
   * @param {number} index
   * @param {{ now: number, min: number, max: number, style: string }} looks
   * @param {(press: PointerEvent, grasped: Grasped) => void} drag
   * @param {(right: number, down: number) => void} onStep
   */
  handle(index, { now, min, max, style }, drag, onStep) {
    const [time, value] = this.all[index];
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Delete" && event.key !== "Backspace") return onArrows(onStep)(event);
      event.preventDefault();
      this.remove(index);
    };
    return html`<span role="slider" tabindex="0" aria-label=${`${this.#field.label} key ${index + 1}`}
      aria-valuenow=${now} aria-valuemin=${min} aria-valuemax=${max} aria-valuetext=${`${value} at ${round(time, 0.01)}`}
      class=${index === this.picked ? "picked" : ""} .style=${`left: ${percent(time)}; ${style}`}
      @focus=${() => pick(this.#field, index)} @dblclick=${() => this.remove(index)} @keydown=${onKey}
      @pointerdown=${(/** @type {PointerEvent} */ press) => drag(press, { index, all: this.all })}></span>`;
  }

  /**
   * The line under the curve, for the key that is picked.
   * @param {(time: number) => Value} valueAt
   * @param {unknown} [valueField]
   */
  tools(valueAt, valueField) {
    const [{ label, form }, { all, picked }] = [this.#field, this];
    if (picked === undefined) return undefined;
    const [time, value] = all[picked];
    const between = (time + (all[picked + 1]?.[0] ?? all[picked - 1]?.[0] ?? 2 - time)) / 2;
    const setTime = (/** @type {number} */ time) => this.move(picked, [time, value]);
    return html`<div class="line">
      <span class="unit">at</span>
      ${numberField(`${label} key time`, round(time, 0.001), { min: 0, max: 1, isWhole: false }, setTime)}${valueField}
      <span class="spacer"></span>
      ${iconButton("plus", `Add a key to ${label}`, () => this.add([between, valueAt(between)]), { isDisabled: all.length >= form.max })}
      ${iconButton("minus", `Remove the key from ${label}`, () => this.remove(picked), { isDisabled: all.length < 2 })}
      ${iconButton("up", `Close the key of ${label}`, () => pick(this.#field, undefined))}
    </div>`;
  }

  /**
   * A plain list of values stays one for as long as its keys are evenly spread.
   * @param {Key[]} keys
   */
  #write(keys) {
    const isEven =
      this.#isEven && keys.every(([time], at) => Math.abs(time - evenTime(at, keys.length)) < 1e-6);
    this.#field.set(
      keys.map(([time, value]) =>
        isEven ? value : [this.#isEven ? round(time, 0.001) : time, value],
      ),
    );
  }
}

/**
 * Whole curves to start from, by name.
 * @type {(field: Field, curves: Record<string, Value[]>) => unknown}
 */
export function presets({ label, set }, curves) {
  const button = (/** @type {[string, Value[]]} */ [name, curve]) =>
    html`<button type="button" aria-label=${`Make ${label} ${name}`} @click=${() => set(curve)}>${name}</button>`;
  return html`<div class="line presets">${Object.entries(curves).map(button)}</div>`;
}
