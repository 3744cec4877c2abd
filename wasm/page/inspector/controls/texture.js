// A key that names a picture, with the picture, its frames and its pivot.

import { html, nothing } from "lit-html";
import { measureTexture } from "../../../generated/viewer.js";
import { validValue } from "../../effect/outline.js";
import { forEngine } from "../../engine/play.js";
import { drawParticle } from "../../engine/stills.js";
import { choosePicture } from "../../files/files.js";
import { round } from "../../keys/scale.js";
import { writePairs } from "../../toml/edit.js";
import { follow, onArrows, percent, within } from "../../ui/drag.js";
import { dropDown, iconButton } from "../../ui/widgets.js";

/** @import { Control, Field } from "../field.js" */

/** The keys whose text is the name of a picture. */
export const PICTURE_KEYS = ["texture", "area_image"];

/** In CSS pixels. */
const PREVIEW = [300, 170];

/** Reading a picture takes too long for every move of a slider. @type {Map<string, { inputs: string, result: any }>} */
const remembered = new Map();

/**
 * @template T
 * @param {string} slot
 * @param {unknown} inputs All that the result depends on.
 * @param {() => T} compute
 * @returns {T}
 */
function remember(slot, inputs, compute) {
  const known = remembered.get(slot);
  if (known?.inputs === JSON.stringify(inputs)) return known.result;
  remembered.set(slot, { inputs: JSON.stringify(inputs), result: compute() });
  return remember(slot, inputs, compute);
}

/** @type {(field: Field) => unknown} */
function preview({ name, value: texture, context: { store, table } }) {
  const { pictures, data } = store.current;
  const measure = (/** @type {string} */ slot, /** @type {object} */ keys) =>
    remember(slot, [keys, data.state.pictures], () => {
      const files = forEngine(pictures);
      const numbers = measureTexture(writePairs(keys).join("\n"), files);
      files.free();
      return numbers;
    });
  const [width, height] = measure(`${name} size`, { texture }) ?? [];
  if (!width || !height)
    return html`<p class="advice">This picture is missing. Drop it on the page.</p>`;
  const zoom = Math.min(PREVIEW[0] / width, PREVIEW[1] / height);
  const canvas = remember(name, [texture, data.state.pictures], () => {
    const keys = {
      frame: [width, height],
      texture,
      size: Math.min(width, 4000),
      filter: zoom > 1 ? "nearest" : "bilinear",
    };
    return drawParticle(
      keys,
      [width, height].map((side) => Math.ceil(2 * side * zoom)),
      pictures,
    );
  });
  const [frames, pivot] = ["frames", "pivot"].map((key) =>
    name === "texture" ? validValue("layer", table, key) : undefined,
  );
  const [across = width, down = height, x, y] =
    (name === "texture" && measure("pivot", { texture, frames, pivot })) || [];

  /** @type {(right: number, down: number) => void} */
  const movePivot = (right, down) =>
    store.set(
      store.selected,
      "pivot",
      [x + right, y + down].map((texels) => round(2 * texels, 1) / 2),
    );
  const onPress = (/** @type {PointerEvent} */ press) => {
    const texel = width / within(press, ".picture").width;
    follow(press, (right, down) => movePivot(right * texel, down * texel));
  };
  return html`<div class="picture" .style=${`width: ${width * zoom}px; --frame: ${percent(across / width)} ${percent(down / height)}`}>
      ${canvas}
      ${
        x === undefined
          ? nothing
          : html`<button type="button" class="handle origin" aria-label="pivot" aria-roledescription="handle, moved by the arrows"
        .style=${`left: ${percent(x / width)}; top: ${percent(y / height)}`} @pointerdown=${onPress} @keydown=${onArrows(movePivot)}></button>`
      }
    </div>
    <p class="advice">${width} × ${height} texels${across * down < width * height ? `, in frames of ${across} × ${down}` : ""}</p>`;
}

/** @type {(field: Field) => Control} */
export function texture(field) {
  const {
    label,
    name,
    value,
    set,
    context: { store },
  } = field;
  const names = [...new Set([value, ...store.current.pictures.keys()])];
  const options = names.map((it, at) => [
    String(at),
    it.startsWith("data:") ? "inside the file" : it,
  ]);
  return {
    head: html`${dropDown(label, options, "0", (at) => set(names[Number(at)]))}
      ${iconButton("open", `Open a picture for ${label}`, () => choosePicture(store, name))}`,
    body: preview(field),
  };
}
