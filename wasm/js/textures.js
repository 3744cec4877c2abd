// The engine in the package has no image decoder, so textures reach it as pixels.

import { toBytes } from "./effect.js";

/**
 * R, G, B and straight alpha bytes in rows from the top, as an `ImageData` has them.
 * @typedef {{ width: number, height: number, data: Uint8Array | Uint8ClampedArray }} Pixels
 */

/**
 * Images by the name that an effect's `texture` gives them. An `<img>` must have loaded.
 * @typedef {Record<string, Pixels | HTMLImageElement | ImageBitmap | HTMLCanvasElement | OffscreenCanvas>} Textures
 */

const MAX_SIDE = 4096;

/**
 * @param {string} name
 * @param {Textures[string]} image
 * @returns {Pixels}
 */
export function toPixels(name, image) {
  const called = `the texture \`${name.slice(0, 60)}\``;
  if (typeof image?.width !== "number") throw new TypeError(`${called} must be an image`);
  const [width, height] =
    "naturalWidth" in image
      ? [image.naturalWidth, image.naturalHeight]
      : [image.width, image.height];
  if (!(width > 0 && height > 0)) throw new TypeError(`${called} is empty, or has not loaded yet`);
  if (Math.max(width, height) > MAX_SIDE) {
    throw new RangeError(`${called} is over the limit of ${MAX_SIDE} x ${MAX_SIDE} for a texture`);
  }
  if ("data" in image) return image;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`${called} cannot be read`);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/**
 * Has the browser decode the `data:` URLs in an effect, for the option `textures`. `play` does this
 * by itself. One that is damaged is left out, and so gives a warning.
 * @param {import("./effect.js").Effect} effect
 * @returns {Promise<Textures>}
 */
export async function embeddedTextures(effect) {
  /** @type {Textures} */
  const textures = {};
  const text = new TextDecoder().decode(toBytes(effect));
  for (const [url, digits] of text.matchAll(/data:image\/\w+;base64,([\w+/=]+)/g)) {
    try {
      const bytes = Uint8Array.from(atob(digits), (letter) => letter.charCodeAt(0));
      // The desktop takes the numbers in a file as they are, too.
      textures[url] ??= await createImageBitmap(new Blob([bytes]), {
        colorSpaceConversion: "none",
      });
    } catch {}
  }
  return textures;
}
