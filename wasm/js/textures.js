// The engine in the package has no image decoder, so textures reach it as pixels.

import { toBytes } from "./effect.js";
import { decode, unpack } from "./files.js";
import { scratchContext } from "./style.js";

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
function toPixels(name, image) {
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
  const data = "naturalWidth" in image ? readAsItIs(image) : undefined;
  if (data) return { width, height, data };
  const context = scratchContext(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/**
 * The numbers in the file of an `<img>`, as the desktop takes them. A 2D canvas would apply its gamma, and only WebGL
 * can be told not to without waiting.
 * @param {HTMLImageElement} image
 */
function readAsItIs(image) {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const { naturalWidth: width, naturalHeight: height } = image;
  const [texture, data] = [gl.createTexture(), new Uint8Array(4 * width * height)];
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  const isRead = !gl.getError();
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return isRead ? data : undefined;
}

/**
 * Hands a module the `textures`, and frees its `pictures` if one is not valid.
 * @template {{ addRgba(name: string, width: number, height: number, rgba: Uint8Array): void, free(): void }} Pictures
 * @param {Pictures} pictures
 * @param {Textures} textures
 */
export function toPictures(pictures, textures) {
  try {
    for (const [name, image] of Object.entries(textures)) {
      const { width, height, data } = toPixels(name, image);
      pictures.addRgba(name, width, height, /** @type {Uint8Array} */ (data));
    }
    return pictures;
  } catch (error) {
    pictures.free();
    throw error;
  }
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
  // Without its zeros, the UTF-16 of a URL is its UTF-8.
  const text = new TextDecoder().decode(toBytes(effect)).replaceAll("\0", "");
  for (const [wrapped] of text.matchAll(/data:[^"',]*,[\w+/=\s\\]+/g)) {
    const url = wrapped.replace(/\\[nrt]?|\s/g, "");
    try {
      textures[url] ??= await decode(unpack(url));
    } catch {}
  }
  return textures;
}
