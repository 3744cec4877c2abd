// Rules, and the files that they name, on their way into the engine.

import { lookThroughRules, Pictures } from "../../generated/combat.js";
import { toBytes } from "../effect.js";
import { fetchFile, fetchMissing, nameOf, toUrl } from "../files.js";
import { toPictures } from "../textures.js";
import { engine } from "./core.js";

/**
 * TOML text, the bytes of a TOML file or a `.ptk`, or an object with a file's keys.
 * @typedef {string | Uint8Array | ArrayBuffer | import("../keys.js").RulesObject | import("../keys.js").Unchecked} Rules
 */

/**
 * What rules name, by those names: the text or the bytes of BulletML and of effects, and images.
 * @typedef {Record<string, string | Uint8Array | ArrayBuffer | import("../textures.js").Textures[string]>} Files
 */

/**
 * @param {Files} files
 * @returns {any} Those as `Pictures`, to be freed.
 */
export function attach(files) {
  const isFile = (/** @type {unknown} */ file) =>
    typeof file === "string" || file instanceof Uint8Array || file instanceof ArrayBuffer;
  const all = Object.entries(files);
  const images = Object.fromEntries(all.filter(([, file]) => !isFile(file)));
  const attached = toPictures(
    new Pictures(),
    /** @type {import("../textures.js").Textures} */ (images),
  );
  for (const [name, file] of all.filter(([, file]) => isFile(file))) {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : toBytes(file);
    attached.addFile(name, bytes);
  }
  return attached;
}

/**
 * Loads the engine, fetches rules that are an address with all that they name, and decodes their pictures.
 * @param {Rules | URL} rules
 * @param {Files} given
 */
export async function gather(rules, given) {
  const url = toUrl(rules);
  const [source] = await Promise.all([
    url ? fetchFile(url) : /** @type {Rules} */ (rules),
    engine.init(),
  ]);
  const [bytes, files] = [toBytes(source, "rules are"), { ...given }];
  await fetchMissing(files, url, () => {
    const attached = attach(files);
    lookThroughRules(bytes, attached);
    return attached;
  });
  return { bytes, files, name: url && nameOf(url) };
}
