// How the numbers of a key lie along a slider.

/** @import { Form } from "./table.js" */

/**
 * A place is 0 and 1 at the ends of the slider. A drag may go on beyond them, up to the key's limits.
 * @typedef {object} Scale
 * @property {number} min
 * @property {number} max
 * @property {(value: number) => number} placeOf
 * @property {(place: number) => number} valueAt Rounded to what a hand can aim at.
 * @property {(value: number, steps: number) => number} nudge
 */

/** The limits of a key are far wider than what effects use. These are for a frame of 800 px. */
const SPANS = new Map([
  ["seconds", 10],
  ["px", 1200],
  ["px/s", 1500],
  ["px/s²", 2000],
  ["degrees", 360],
  ["degrees a second", 1080],
  ["times", 4],
  ["times the size", 10],
  ["texels", 256],
]);

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/**
 * `value` in whole powers of ten that are no larger than `grain`.
 * @type {(value: number, grain: number) => number}
 */
export function round(value, grain) {
  const step = 10 ** Math.floor(Math.log10(grain));
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

/**
 * The largest number that a key is usually given.
 * @param {Pick<Form, "max" | "unit">} form
 * @param {number[]} frame
 */
export function spanOf({ max, unit }, frame) {
  const size = unit.startsWith("px") ? Math.max(...frame) / 800 : 1;
  return Math.min(max, size * (SPANS.get(unit) ?? clamp(max / 50, 20, 5000)));
}

/**
 * @param {Pick<Form, "min" | "max" | "unit" | "isWhole">} form
 * @param {number[]} frame
 * @param {boolean} isMostlyPositive Whether negative numbers are rare, as they are for a speed.
 * @returns {Scale}
 */
export function scaleOf(form, frame, isMostlyPositive = false) {
  const { min, max, unit, isWhole } = form;
  const span = spanOf(form, frame);
  // Small numbers get more of the slider, as 2 px differs from 4 as much as 200 does from 400.
  const power = span <= 1 || unit === "degrees" ? 1 : 2.5;
  /** @type {(value: number, power: number) => number} */
  const bend = (value, power) => Math.sign(value) * Math.abs(value) ** power;
  const [low, high] = [Math.max(min, isMostlyPositive ? -span / 100 : -span), span].map((end) =>
    bend(end, 1 / power),
  );
  const exact = (/** @type {number} */ place) => bend(low + place * (high - low), power);
  const placeOf = (/** @type {number} */ value) =>
    (bend(value, 1 / power) - low) / (high - low || 1);
  const valueAt = (/** @type {number} */ place) => {
    const grain = Math.max(exact(place + 0.01) - exact(place), isWhole ? 1 : span / 1000);
    return clamp(round(exact(place), grain), min, max);
  };
  /** @type {Scale["nudge"]} */
  const nudge = (value, steps) => {
    // Rounding may take a small step back, so it grows until it shows.
    const tries = Array.from({ length: 100 }, (_, more) =>
      valueAt(placeOf(value) + (steps * (1 + more)) / 100),
    );
    return tries.find((next) => Math.sign(next - value) === Math.sign(steps)) ?? value;
  };
  return { min, max, placeOf, valueAt, nudge };
}

/**
 * A range with another number at one end, which pushes the other end along. A plain number stays one.
 * @type {(range: number | number[], end: number, value: number) => number | number[]}
 */
export function withEnd(range, end, value) {
  if (!Array.isArray(range)) return value;
  return end === 0 ? [value, Math.max(value, range[1])] : [Math.min(value, range[0]), value];
}
