// Bundles each entry of the package in three forms, and writes its manifest.
//
// | folder | is for | finds its WebAssembly |
// |---|---|---|
// | js | browsers, Node, Vite and webpack | in the files of generated/ |
// | embedded | bundlers that copy no files, such as esbuild | inside itself |
// | script | a plain <script> | inside itself |

import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { shortNames } from "./exports.js";

/** @import { BuildOptions, Plugin } from "esbuild" */

const OUT = "dist/package";

/** Each module, gzipped and in base64. @type {Record<string, string>} */
const PACKED = {};
for (const name of ["particles", "confetti", "ptk", "combat"]) {
  const gzipped = await gzipAsync(readFileSync(`${OUT}/generated/${name}_bg.wasm`), {
    numiterations: 3,
  });
  PACKED[name] = Buffer.from(gzipped).toString("base64");
}

/**
 * What stands for a file of js/modules. Gzip undoes nearly all that base64 adds to what is gzipped already.
 * @param {string} name
 */
function embedding(name) {
  return `export default () => {
    const bytes = Uint8Array.from(atob("${PACKED[name]}"), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  };`;
}

/**
 * @param {string} entry
 * @param {string} form
 * @returns {Plugin}
 */
const substitutes = (entry, form) => ({
  name: "substitutes",
  setup({ onResolve, onLoad }) {
    if (form !== "js") {
      onLoad({ filter: /modules.\w+\.js$/ }, ({ path }) => ({
        contents: embedding(basename(path, ".js")),
      }));
    }
    if (entry === "lite") {
      onResolve({ filter: /^\.\/reader\.js$/ }, () => ({ path: resolve("js/lite/reader.js") }));
    }
    if (entry === "element" && form !== "script") {
      // A page that imports both has one engine and one overlay.
      onResolve({ filter: /^\.\/index\.js$/ }, ({ path }) => ({ path, external: true }));
    }
    onLoad({ filter: /generated.(particles|confetti|ptk|combat)\.js$/ }, ({ path }) => {
      const names = shortNames(path.replace(/\.js$/, "_bg.wasm"));
      const glue = readFileSync(path, "utf8");
      return { contents: glue.replace(/(?<=\bwasm\.)\w+/g, (name) => names.get(name) ?? name) };
    });
    onLoad({ filter: /shaders\.js$/ }, ({ path }) => {
      const bare = readFileSync(path, "utf8").replace(/\/\/.*/g, "");
      const shorten = (/** @type {string} */ glsl) =>
        glsl.replace(/\s+/g, " ").replace(/ ?([^\w .]) ?/g, "$1");
      return { contents: bare.replace(/(?<=#version 300 es\n)[^`]*/g, shorten) };
    });
  },
});

/** @type {BuildOptions} */
const COMMON = {
  bundle: true,
  minify: true,
  mangleProps: /^__(wbg_ptr|wrap|destroy_into_raw)$/,
  logLevel: "warning",
  target: "es2022",
};

for (const form of ["js", "embedded"]) {
  for (const entry of ["index", "lite", "combat", "element"]) {
    await build({
      ...COMMON,
      entryPoints: [`js/${entry}.js`],
      outdir: `${OUT}/${form}`,
      format: "esm",
      sourcemap: form === "js",
      splitting: entry === "lite",
      chunkNames: "lite-[name]-[hash]",
      plugins: [substitutes(entry, form)],
    });
  }
}

for (const [file, global, entry, contents] of [
  ["pyrotick", "pyrotick", "element", 'export * from "./index.js"; import "./element.js";'],
  ["confetti", "pyrotick", "lite", 'export { confetti } from "./lite/confetti.js";'],
  ["combat", "pyrotickCombat", "combat", 'export * from "./combat.js";'],
]) {
  await build({
    ...COMMON,
    stdin: { contents, resolveDir: "js" },
    outfile: `${OUT}/script/${file}.js`,
    format: "iife",
    globalName: global,
    plugins: [substitutes(entry, "script")],
  });
}

const { devDependencies: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
for (const [name, file] of Object.entries(manifest.exports)) {
  if (!file.startsWith("./js/")) continue;
  const embedded = file.replace("./js/", "./embedded/");
  manifest.exports[name] = {
    types: file.replace(/\.js$/, ".d.ts"),
    // Bundlers that set one of these copy the files that a module names. Of the others, esbuild sets the next two.
    webpack: file,
    development: file,
    production: file,
    module: embedded,
    browser: embedded,
    default: file,
  };
}
writeFileSync(`${OUT}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
