// The module that plays effects, and how they reach it. `pyrotick/lite` is built with lite/reader.js in its place.

import { GALLERY } from "../generated/gallery.js";
import instantiate, {
  lookThroughEffect,
  Pictures,
  pictureMarks,
  Simulation,
  Style,
  startPicture,
  unknownName,
} from "../generated/particles.js";
import { isName, toBytes } from "./effect.js";
import { Engine } from "./engine.js";
import { fetchFile, fetchMissing, nameOf, toUrl } from "./files.js";
import locate from "./modules/particles.js";
import { toStyle } from "./style.js";
import { embeddedTextures, toPictures } from "./textures.js";

export { Level, parseColor, spriteAddress, startPicture } from "../generated/particles.js";

/** @import { Effect } from "./effect.js" */
/** @typedef {Omit<import("./particles.js").ParticlesOptions, "seed">} Options */

export const engine = /* @__PURE__ */ new Engine(instantiate, locate, {
  startPicture,
  pictureMarks,
});

/**
 * @param {Effect} effect
 * @param {Options & { isFiredOnce?: boolean }} options
 * @returns {any} A `Simulation`.
 */
export function prepare(effect, { name = "effect.toml", textures = {}, isFiredOnce, ...options }) {
  if (isName(effect) && !Object.hasOwn(GALLERY, effect)) {
    throw new Error(`${effect}: ${unknownName(effect, "scene", Object.keys(GALLERY))}`);
  }
  const [called, bytes] = isName(effect)
    ? [effect, toBytes(GALLERY[effect])]
    : [String(name), toBytes(effect)];
  if (bytes[0] === 0x89 && bytes[1] === 0x50 && bytes[2] === 0x54) {
    throw new TypeError(`${called}: is a .ptk, which "pyrotick/lite" plays`);
  }
  const pictures = toPictures(new Pictures(), textures);
  try {
    const style = toStyle(Style, options);
    if (isFiredOnce) style.fireOnce();
    return Simulation.parse(called, bytes, pictures, style);
  } finally {
    pictures.free();
  }
}

/**
 * Loads the engine, fetches an effect that is an address, and decodes its pictures.
 * @param {Effect | URL} effect
 * @param {Options} [options]
 * @returns {Promise<[Effect, Options]>} The effect, and the options that it adds to those.
 */
export async function load(effect, options) {
  const url = toUrl(effect);
  const [source] = await Promise.all([
    url ? fetchFile(url) : /** @type {Effect} */ (effect),
    engine.init(),
  ]);
  const textures = { ...(await embeddedTextures(source)), ...options?.textures };
  if (!url) return [source, { textures }];
  await fetchMissing(textures, url, () => {
    const pictures = toPictures(new Pictures(), textures);
    lookThroughEffect(toBytes(source), pictures);
    return pictures;
  });
  return [source, { name: options?.name ?? nameOf(url), textures }];
}
