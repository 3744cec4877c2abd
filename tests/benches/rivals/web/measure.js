// `measure.js RELEASE SIDE COUNT` runs one of sides.js in Chromium, and prints its nanoseconds for each particle in a
// frame, and its evidence. RELEASE is the folder of the first release's package.

import { join } from "node:path";
import { chromium } from "playwright-core";

const [release, side, count] = process.argv.slice(2);
/** @type {Record<string, string>} */
const FOLDERS = {
  release,
  package: join(import.meta.dirname, "../../../../wasm/dist/package"),
  modules: join(import.meta.dirname, "node_modules"),
  here: import.meta.dirname,
};
// Without these, the page's clock is too coarse.
const headers = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({
  viewport: { width: 1920, height: 1080 },
  deviceScaleFactor: 2,
});
await page.route("**", (route) => {
  const [, folder, ...path] = new URL(route.request().url()).pathname.split("/");
  return folder in FOLDERS
    ? route.fulfill({ path: join(FOLDERS[folder], ...path) })
    : route.fulfill({ headers, contentType: "text/html", body: "<!doctype html><body>" });
});
await page.goto("http://localhost/");
const [milliseconds, evidence] = await page.evaluate(
  async ([path, side, count]) => (await import(path)).measure(side, Number(count)),
  ["/here/sides.js", side, count],
);
console.log((1e6 * milliseconds) / Number(count), evidence);
await browser.close();
