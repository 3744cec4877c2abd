// Chromium, with wasm/dist served on loopback.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const DIST = new URL("../../wasm/dist/", import.meta.url);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  const path = new URL(request.url, DIST).pathname.replace(/\/$/, "/index.html");
  const body =
    path === "/index.html"
      ? '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">'
      : await readFile(new URL(`.${path}`, DIST)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ORIGIN = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // WebGL is drawn in software, so it needs no GPU and is the same on every machine.
  args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** Runs in the page: frames and timers come only when a test lets time pass, so none is timed. */
function holdTime() {
  const [waiting, timers] = [new Map(), new Map()];
  const realFrame = requestAnimationFrame;
  let [now, lastId] = [0, 0];
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.setTimeout = (callback, delay = 0) => {
    timers.set(++lastId, { callback, due: now + delay });
    return lastId;
  };
  window.clearTimeout = (id) => timers.delete(id);
  window.runFrames = async (count, milliseconds) => {
    // Two real frames let the browser report sizes and media queries.
    await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    for (let frame = 0; frame < count; frame++) {
      now += milliseconds;
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
      for (const [id, { callback, due }] of [...timers]) {
        if (due <= now && timers.delete(id)) callback();
      }
    }
    return waiting.size;
  };
}

/** A new page. The test fails on any error in it, and on any request to another origin. */
export async function visit(t, path, { realTime = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => request.url().includes(ORIGIN) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (!realTime) await page.addInitScript(holdTime);
  await page.goto(new URL(path, ORIGIN).href);
  return page;
}

/** Runs frames, three ticks apart unless told. Returns how many loops want another. */
export function frames(page, count = 1, milliseconds = 50) {
  return page.evaluate((args) => window.runFrames(...args), [count, milliseconds]);
}

/** Playwright's own `waitForFunction` would wait on the page's timers, which are held. */
export async function until(page, isSo) {
  const deadline = Date.now() + 30_000;
  while (!(await page.evaluate(isSo))) {
    assert.ok(Date.now() < deadline, `waited in vain until ${isSo}`);
    await page.waitForTimeout(20);
  }
}

export async function pixels(page, selector = "canvas") {
  const url = await page.$eval(selector, (canvas) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

/** How many pixels pass `isLit`, and their centre. */
export function spot({ width, data }, isLit) {
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; at < data.length / 4; at++) {
    if (!isLit(data[4 * at], data[4 * at + 1], data[4 * at + 2], data[4 * at + 3])) continue;
    count++;
    x += (at % width) + 0.5;
    y += Math.floor(at / width) + 0.5;
  }
  return { count, x: x / count, y: y / count };
}

export const isRed = (red, green, _, alpha) => red > 127 && green < 64 && alpha > 127;

export function assertAt({ x, y }, [wantedX, wantedY], tolerance = 1) {
  const distance = Math.hypot(x - wantedX, y - wantedY);
  assert.ok(distance <= tolerance, `at ${x}, ${y} and not at ${wantedX}, ${wantedY}`);
}
