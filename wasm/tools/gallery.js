// Writes the built-in effects as objects, into generated/gallery.js. The page's module has their texts.

import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "smol-toml";
import { gallery, initSync } from "../generated/viewer.js";

initSync({ module: readFileSync("generated/viewer_bg.wasm") });
const texts = gallery();
/** @type {Record<string, object>} */
const effects = {};
for (let at = 0; at < texts.length; at += 2) {
  // Nothing in the package shows a description, and every page would pay for them.
  const { version: _, description: __, ...effect } = parse(texts[at + 1]);
  effects[texts[at]] = effect;
}

// JSON has no infinity.
const json = JSON.stringify(effects, (_, value) => (value === Infinity ? "<inf>" : value));
writeFileSync(
  "generated/gallery.js",
  `export const GALLERY = ${json.replaceAll('"<inf>"', "Infinity")};\n`,
);
writeFileSync("generated/gallery.d.ts", "export const GALLERY: Record<string, object>;\n");
