// The handles over the picture.

import { html, render, svg } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { byId } from "../../ui/dom.js";
import { follow, onArrows } from "../../ui/drag.js";
import { cameraOf } from "../view.js";
import { drawFigures } from "./figures.js";
import { plus, Sketch, times } from "./sketch.js";

/** In CSS pixels. */
const KEY_STEP = 3;

/**
 * LEDs stretch a frame, so nothing on them is where its key says.
 * @param {import("../../store.js").Store} store
 */
const isOnLeds = ({ view, outline }) =>
  view.leds !== "none" && (view.leds !== "" || outline?.keys.leds !== undefined);

/** @param {import("../../store.js").Store} store */
export function mountHandles(store) {
  store.on(["change", "view"], () => {
    const { left, top, zoom } = cameraOf(store);
    const sketch = new Sketch(zoom || 1);
    if (store.view.hasHandles && !isOnLeds(store)) drawFigures(sketch, store);

    // One that is beyond the stage waits at its edge, where it can still be grasped.
    const inSight = (/** @type {number} */ place) => `clamp(7px, ${place * zoom}px, 100% - 7px)`;
    /** @param {import("./sketch.js").Handle} handle */
    const button = ({ label, topic, at, move }) => {
      const moveBy = (/** @type {number[]} */ ...pixels) =>
        move(plus(at, times(pixels, sketch.pixel)));
      return html`<button type="button" class="handle ${topic}" aria-label=${label} aria-roledescription="handle, moved by the arrows"
        .style=${`left: ${inSight(at[0] - left)}; top: ${inSight(at[1] - top)}`}
        @pointerdown=${(/** @type {PointerEvent} */ press) => follow(press, moveBy)}
        @keydown=${onArrows((right, down) => moveBy(KEY_STEP * right, KEY_STEP * down))}></button>`;
    };
    render(
      html`<svg aria-hidden="true"><g transform=${`scale(${zoom}) translate(${-left} ${-top})`}>
          ${sketch.lines.map(({ topic, path }) => (topic === "frame" ? "" : svg`<path class="casing" d=${path}></path>`))}
          ${sketch.lines.map(({ topic, path }) => svg`<path class=${topic} d=${path}></path>`)}
        </g></svg>
        ${repeat(sketch.handles, ({ label }) => label, button)}`,
      byId("handles"),
    );
  });
}
