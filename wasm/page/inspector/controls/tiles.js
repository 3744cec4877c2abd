// Shapes and areas, which are picked by their pictures.

import { html } from "lit-html";
import { drawParticle } from "../../engine/stills.js";
import { icon } from "../../ui/widgets.js";

/** @import { Value } from "../../toml/tree.js" */

/** @type {Map<string, HTMLCanvasElement>} */
const shapes = new Map();

/** @param {Value} shape */
function drawShape(shape) {
  const name = JSON.stringify(shape);
  const canvas =
    shapes.get(name) ??
    drawParticle({ frame: [64, 64], size: 52, shape, color: "#ffe2b8" }, [64, 64]);
  shapes.set(name, canvas);
  return canvas;
}

/** The picture of each choice of these keys. @type {Map<string, (label: string, value: Value) => unknown>} */
export const PICTURES = new Map();
PICTURES.set("shape", (_, shape) => drawShape(shape));
PICTURES.set("area", (label) => icon(`area-${label}`));

/**
 * @param {string} name That of the key.
 * @param {{ label: string, value: Value }[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function tiles(name, choices, chosen, choose) {
  const tile = (/** @type {typeof choices[number]} */ { label, value }, /** @type {number} */ at) =>
    html`<button type="button" aria-label=${label} title=${label} aria-pressed=${at === chosen} @click=${() => choose(at)}>
      ${PICTURES.get(name)?.(label, value)}
    </button>`;
  return html`<div class="tiles" role="group" aria-label=${name}>${choices.map(tile)}</div>`;
}
