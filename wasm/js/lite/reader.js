// What `pyrotick/lite` has in place of ../reader.js: a module that reads `.ptk` files, and nothing else.

import instantiate, { pictureMarks, Simulation, Style, startPicture } from "../../generated/ptk.js";
import { Engine } from "../engine.js";
import { fetchFile, nameOf, toUrl } from "../files.js";
import locate from "../modules/ptk.js";
import { toStyle } from "../style.js";

export { Level, parseColor, spriteAddress, startPicture } from "../../generated/ptk.js";

export const engine = new Engine(instantiate, locate, { startPicture, pictureMarks });

/** @type {typeof import("../reader.js").prepare} */
export function prepare(effect, { name = "effect.ptk", isFiredOnce, ...options }) {
  if (!(effect instanceof Uint8Array || effect instanceof ArrayBuffer)) {
    throw new TypeError(
      '"pyrotick/lite" plays the bytes of a .ptk, or its address; `pyrotick convert` makes one',
    );
  }
  const style = toStyle(Style, options);
  if (isFiredOnce) style.fireOnce();
  return Simulation.load(String(name), new Uint8Array(effect), style);
}

/** @type {typeof import("../reader.js").load} */
export async function load(effect, options) {
  const url = toUrl(effect);
  const [source] = await Promise.all([url ? fetchFile(url) : effect, engine.init()]);
  return [/** @type {Uint8Array} */ (source), url ? { name: options?.name ?? nameOf(url) } : {}];
}
