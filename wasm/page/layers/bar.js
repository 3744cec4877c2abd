// A layer's bar in the timeline.

import { html, nothing } from "lit-html";
import { round } from "../keys/scale.js";
import { follow, onArrows, percent, within } from "../ui/drag.js";
import { TICK_RATE, timesOf } from "./axis.js";

/**
 * @param {import("../store.js").Store} store
 * @param {number} index
 * @param {import("../toml/tree.js").Value} layer
 * @param {string} label
 * @param {import("./axis.js").Axis} axis
 */
export function bar(store, index, layer, label, axis) {
  if (typeof layer.parent === "string")
    return html`<div class="track"><span class="follows">from ${layer.parent}</span></div>`;
  const [first, span] = [axis.first / TICK_RATE, axis.span / TICK_RATE];
  const { isOnce, delay, duration, life } = timesOf(layer);
  const place = (/** @type {number} */ seconds) => percent((seconds - first) / span);
  const stretch = (/** @type {number} */ from, /** @type {number} */ to) =>
    `left: ${place(from)}; right: calc(100% - ${place(to)})`;

  /** @type {(name: string, from: number, seconds: number) => void} */
  const shift = (name, from, seconds) => {
    const value = Math.max(round(from + seconds, span / 30), 0);
    // One that was endless stays so until it is shortened, and no delay needs no key.
    const isPlain = name === "delay" ? value === 0 : layer.duration === undefined && seconds >= 0;
    const [shortest, longest] = [layer[name]].flat();
    // A random delay moves as a whole, by its later end.
    if (name === "delay" && typeof shortest === "number" && typeof longest === "number")
      store.set(index, name, [Math.max(round(value - longest + shortest, span / 30), 0), value]);
    else store.set(index, name, isPlain ? undefined : value);
  };
  const drag =
    (/** @type {string} */ name, /** @type {number} */ from) =>
    (/** @type {PointerEvent} */ press) => {
      const { width } = within(press, ".track");
      store.select({ selected: index });
      follow(press, (right) => shift(name, from, (right / width) * span));
    };
  /** @type {(name: string, value: number, at: number) => unknown} */
  const grip = (name, value, at) => {
    const from = Number.isFinite(value) ? value : Math.max(first + span - delay, 0);
    return html`<span class="grip ${name}" role="slider" tabindex=${index === store.selected ? 0 : -1} aria-label=${`${name} of ${label}`}
      title=${`${name}: ${Number.isFinite(value) ? `${value} s` : "endless"}`} aria-valuenow=${from} aria-valuemax="3600"
      aria-valuetext=${Number.isFinite(value) ? `${value} seconds` : "endless"} .style=${`left: ${place(at)}`}
      @pointerdown=${drag(name, from)} @keydown=${onArrows((right, down) => shift(name, from, ((right - down) * span) / 30))}></span>`;
  };
  const end = delay + duration;
  return html`<div class="track">
    <span class="lives" .style=${stretch(end, end + life)}></span>
    <span class="emits" .style=${stretch(delay, end)} @pointerdown=${drag("delay", delay)}></span>
    ${grip("delay", delay, delay)} ${isOnce ? nothing : grip("duration", duration, end)}
  </div>`;
}
