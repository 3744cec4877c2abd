// Confetti where there is no WebGL. Its module has no rasterizer, so the browser stamps each piece from the atlas.

import { INSTANCE_FLOATS, listInstances } from "../draw/instances.js";
import { scratchContext } from "../style.js";

/** For each scene, its atlas in each colour so far. @type {WeakMap<object, Map<string, OffscreenCanvas>>} */
const atlases = new WeakMap();

/**
 * @param {Uint8Array} rgba With premultiplied alpha.
 * @param {number} width
 * @param {number[]} tint
 */
function tinted(rgba, width, tint) {
  const picture = new ImageData(width, rgba.length / 4 / width);
  rgba.forEach((level, at) => {
    picture.data[at] = at % 4 === 3 ? level : (tint[at % 4] * level) / rgba[at | 3];
  });
  const context = scratchContext(width, picture.height);
  context.putImageData(picture, 0, 0);
  return context.canvas;
}

/**
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {import("../draw/painter.js").View} view
 */
export function stamp(context, view) {
  const { scene, left, top, zoom } = view;
  const listed = listInstances(view, context.canvas);
  const [instances, { width, height }] = [listed.instances.slice(), listed];
  const known = atlases.get(scene) ?? new Map();
  atlases.set(scene, known);
  context.save();
  for (let at = 0; at < instances.length; at += INSTANCE_FLOATS) {
    const [x, y, a, b, c, d, u1, v1, u2, v2, red, green, blue, alpha] = instances.subarray(at);
    // Light has no alpha, and is drawn as faint paint.
    const opacity = alpha || Math.max(red, green, blue);
    const tint = [red, green, blue].map((level) => Math.round((255 * level) / opacity) || 0);
    if (!known.has(`${tint}`)) known.set(`${tint}`, tinted(scene.atlas(), width, tint));
    context.globalAlpha = opacity;
    context.setTransform(
      a * zoom,
      b * zoom,
      c * zoom,
      d * zoom,
      (x - left) * zoom,
      (y - top) * zoom,
    );
    context.drawImage(
      known.get(`${tint}`),
      u1 * width,
      v1 * height,
      (u2 - u1) * width,
      (v2 - v1) * height,
      -1,
      -1,
      2,
      2,
    );
  }
  context.restore();
}
