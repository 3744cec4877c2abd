// Chromium, with wasm/dist served on loopback.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { ORIGIN } from "./server.js";
import { eventually, holdTime } from "./time.js";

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
  await prepare?.(page);
  await page.goto(new URL(path, ORIGIN).href);
  return page;
}

/** Playwright's own `waitForFunction` would wait on the page's timers, which are held. */
export function until(page, isSo, argument) {
  return eventually(() => page.evaluate(isSo, argument), isSo);
}
