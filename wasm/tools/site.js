// Bundles the page into dist/site. With a port as its argument, it serves that and follows changes to the source.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { context } from "esbuild";

const OUT = "dist/site";

/**
 * The licences of the libraries that are among those files, which have to go with their code.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const texts = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence`);
    return `${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
  });
  return texts.join("\n\n");
}

/** @type {import("esbuild").Plugin} */
const site = {
  name: "site",
  setup({ onResolve, onEnd }) {
    // The page and its worker share the engine's own script.
    onResolve({ filter: /generated\/viewer\.js$/ }, () => ({
      path: "../generated/viewer.js",
      external: true,
    }));
    onEnd(({ metafile }) => {
      for (const file of [
        "index.html",
        "page/icon.svg",
        "page/icons.svg",
        "generated/viewer.js",
        "generated/viewer_bg.wasm",
      ]) {
        cpSync(file, `${OUT}/${file}`);
      }
      writeFileSync(`${OUT}/licenses.txt`, licences(Object.keys(metafile?.inputs ?? {})));
    });
  },
};

rmSync(OUT, { recursive: true, force: true });
const bundler = await context({
  entryPoints: { boot: "page/boot.js", worker: "page/export/worker.js", page: "page/page.css" },
  outdir: `${OUT}/page`,
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  minify: true,
  sourcemap: true,
  metafile: true,
  logLevel: "warning",
  plugins: [site],
});
await bundler.rebuild();

const [port] = process.argv.slice(2);
if (port === undefined) {
  await bundler.dispose();
} else {
  await bundler.watch();
  const server = await bundler.serve({ servedir: OUT, host: "127.0.0.1", port: Number(port) });
  console.log(`The editor is at http://127.0.0.1:${server.port}/`);
}
