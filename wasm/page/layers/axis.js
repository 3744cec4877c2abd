// The stretch of time that the timeline shows, and where each layer lies in it.

import { validValue } from "../effect/outline.js";

/** @import { Value } from "../toml/tree.js" */

/** @typedef {{ first: number, span: number }} Axis In ticks. */

export const TICK_RATE = 60;

/** The lengths that it takes, in seconds. It changes seldom, so that it holds still under a drag. */
const LENGTHS = [1, 2, 3, 5, 10, 20, 30, 60];

/** An endless scene starts by filling up this many seconds. */
const ENDLESS_SECONDS = 10;

/**
 * In seconds. A `duration` of 0 is a single burst, and one that is endless is infinite.
 * @param {Value} layer
 */
export function timesOf(layer) {
  const read = (/** @type {string} */ name) => validValue("layer", layer, name);
  const isOnce =
    (read("burst") !== undefined || read("per_texel") === true) && read("every") === undefined;
  return {
    isOnce,
    delay: Math.max(...[read("delay") ?? 0].flat()),
    duration: isOnce ? 0 : (read("duration") ?? Infinity),
    life: Math.max(...[read("life") ?? 1].flat()) + (read("life_variance") ?? 0),
  };
}

/**
 * @param {import("../store.js").Store} store
 * @returns {Axis}
 */
export function axisOf({ viewer, outline }) {
  const [first, last] = viewer.history();
  const ends = outline?.layers
    .map(timesOf)
    .map(({ delay, duration, life }) => delay + duration + life);
  const length = Math.max(
    ...(ends ?? [Infinity]).map((end) => (end === Infinity ? ENDLESS_SECONDS : end)),
    0,
  );
  // An effect that has ended rests for half a second, which is not worth a longer axis.
  const played = (last - first) / TICK_RATE - (ends?.every(Number.isFinite) ? 0.6 : 0);
  const seconds = LENGTHS.find((it) => it >= Math.max(length, played)) ?? Math.max(played, 60);
  return { first, span: Math.round(seconds * TICK_RATE) };
}
