// Every block of JavaScript and HTML in docs/web.md, run as it is written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertAt, frames, isRed, ORIGIN, pixels, spot, until, visit } from "./rig.js";

const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
const blocks = [...manual.matchAll(/^```(js|javascript|ts|html)\n(.*?)^```$/gms)];

const isLit = (...color) => color[3] > 0;

/** What each block must do, in their order. */
const CHECKS = {
  "confetti appears above a click": async (page) => {
    await frames(page, 2);
    assert.equal(spot(await pixels(page), isLit).count, 0);
    await page.mouse.click(300, 700);
    await frames(page, 6);
    const paper = spot(await pixels(page), isLit);
    assert.ok(paper.count > 5_000 && Math.abs(paper.x - 300) < 30 && paper.y < 650);
  },
  "fireworks play on a canvas, and burst at a click": async (page) => {
    await frames(page, 3);
    assertAt(spot(await pixels(page), isLit), [150, 75], 2);
    await page.mouse.click(40, 75);
    await frames(page, 2);
    assertAt(spot(await pixels(page), isLit), [95, 75], 25);
  },
  "particles have the texture": async (page) => {
    await frames(page, 5);
    assert.ok(spot(await pixels(page), isRed).count >= 24 * 24);
  },
  "sprites lie along the emitter's way": async (_, lines) => {
    const places = lines.map((line) => line.split(" ").map(Number).map(Math.round));
    const expected = Array.from({ length: 10 }, (_, index) => [10 * index, 0]);
    assert.deepEqual(
      places.sort(([a], [b]) => a - b),
      expected,
    );
  },
  "blood lands on the tiles": async (_, lines) => {
    assert.ok(lines.length >= 10, `${lines.length} events`);
    for (const line of lines) {
      const [kind, x, y, speed] = line.split(" ");
      assert.ok(kind === "collision" && x >= 0 && x <= 48 && y > 13 && y <= 16 && speed > 0, line);
    }
  },
};

function redSquare() {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(Buffer.from([255, 0, 0, 255]));
  return PNG.sync.write(image);
}

/** The block as a page that sets `isDone` when its script has run. */
function toPage(language, code) {
  const html =
    language === "html"
      ? code
      : `<!doctype html><body style="margin: 0">${code.includes('"canvas"') ? "<canvas></canvas>" : ""}
        <script type="importmap">{ "imports": { "pyrotick": "/package/js/index.js" } }</script>
        <script type="module">${code}</script>`;
  return `${html.replace(/<\/script>\s*$/, "window.isDone = true;</script>")}<link rel="icon" href="data:,">`;
}

test("each block of the manual has a check", () => {
  assert.equal(blocks.length, Object.keys(CHECKS).length);
});

Object.entries(CHECKS).forEach(([name, check], index) => {
  test(`in the manual, ${name}`, async (t) => {
    const [, language, code] = blocks[index];
    const page = await visit(t, "/");
    const lines = [];
    page.on("console", (line) => lines.push(line.text()));
    await page.route("**/manual.html", (route) =>
      route.fulfill({ contentType: "text/html", body: toPage(language, code) }),
    );
    await page.route("**/spark.png", (route) =>
      route.fulfill({ contentType: "image/png", body: redSquare() }),
    );
    await page.route("**/node_modules/pyrotick/**", (route) =>
      route.continue({ url: route.request().url().replace("node_modules/pyrotick", "package") }),
    );
    await page.goto(`${ORIGIN}/manual.html`);
    await until(page, () => window.isDone);
    await check(page, lines);
  });
});
