// Chromium, with wasm/dist served on loopback.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { ORIGIN } from "./server.js";
import { eventually, holdTime, seedRandom } from "./time.js";

export * from "./pixels.js";
export { frames } from "./time.js";
export { eventually, ORIGIN };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // WebGL is drawn in software, so it needs no GPU and is the same on every machine.
  args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

/**
 * A new page, which `prepare` may set up first. The test fails on any error in it or in its other
 * tabs but an `expectedError`, and on any request to another origin.
 */
export async function visit(t, path, { realTime, prepare, expectedError, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 }, ...options });
  const page = await context.newPage();
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  context.on("request", (request) => request.url().includes(ORIGIN) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expectedError?.test(fault)),
      [],
    );
  });
  if (!realTime) await context.addInitScript(holdTime);
  await context.addInitScript(seedRandom);
  await prepare?.(page);
  await page.goto(new URL(path, ORIGIN).href);
  return page;
}

/** A blank page, in which that entry of the package is `pyrotick`. */
export async function withPackage(t, entry = "index", options = {}) {
  const page = await visit(t, "/", options);
  await page.evaluate(async (entry) => {
    window.pyrotick = await import(`/package/js/${entry}.js`);
    window.addCanvas = (width, height, style = "") => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.style.cssText = `display: block; ${style}`;
      return document.body.appendChild(canvas);
    };
  }, entry);
  return page;
}

/** The options of a visit in a browser that has no WebGL. */
export const NO_WEBGL = {
  prepare: (page) =>
    page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
      };
    }),
};

/** Playwright's own `waitForFunction` would wait on the page's timers, which are held. */
export function until(page, isSo, argument) {
  return eventually(() => page.evaluate(isSo, argument), isSo);
}

/** Waits until something has loaded, and asks for frames. */
export function playing(page) {
  return until(page, async () => (await runFrames(0)) > 0);
}
