// Every block of JavaScript and HTML in docs/web.md, run as it is written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  assertAt,
  frames,
  isNotWhite,
  isRed,
  ORIGIN,
  pixels,
  playing,
  screen,
  spot,
  until,
  visit,
} from "./rig.js";

const manual = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
const blocks = [...manual.matchAll(/^```(js|javascript|ts|html)\n(.*?)^```$/gms)];

const isLit = (...color) => color[3] > 0;

/** What each block must do, in their order. */
const CHECKS = {
  "confetti rises from a button, and ends": async (page, lines) => {
    await page.click("button");
    await playing(page);
    await frames(page, 6);
    const paper = spot(await screen(page), isRed);
    assert.ok(paper.count > 500 && Math.abs(paper.x - 300) < 40 && paper.y < 650);
    await frames(page, 25, 200);
    assert.deepEqual(lines, ["over"]);
  },
  "snow falls until a click throws fruit": async (page) => {
    await playing(page);
    await frames(page, 3);
    assert.ok(spot(await screen(page), isNotWhite).count > 3000);
    await page.mouse.click(300, 700);
    await frames(page, 6);
    const fruit = spot(await screen(page), (red, green) => red > 200 && green < 100);
    assert.ok(fruit.count > 1000 && Math.abs(fruit.x - 300) < 60);
    assert.equal(await frames(page, 170, 250), 0);
  },
  "elements snow, and pop at a click": async (page) => {
    await playing(page);
    await frames(page, 3);
    assert.ok(spot(await screen(page), isNotWhite).count > 500);
    await page.addStyleTag({ content: "body { padding: 500px 300px }" });
    await page.click("button");
    await frames(page, 4);
    assert.ok(spot(await screen(page), isRed).count > 500);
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
  "a boss shoots a ship down": async (page, lines) => {
    await frames(page, 20);
    assert.ok(spot(await screen(page), isRed).count > 10);
    await frames(page, 15, 200);
    assert.deepEqual(lines, ["ship is dead"]);
  },
};

function redSquare() {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(Buffer.from([255, 0, 0, 255]));
  return PNG.sync.write(image);
}

const ELEMENTS = {
  canvas: "<canvas></canvas>",
  button: '<button style="position: fixed; left: 290px; top: 700px">Go</button>',
};

/** The block as a page that sets `isDone` when its script has run. */
function toPage(language, code) {
  const head = '<meta charset="utf-8"><link rel="icon" href="data:,">';
  if (language === "html") return `${code}${head}<script>window.isDone = true</script>`;
  const imports = { pyrotick: "/package/js/index.js", "pyrotick/combat": "/package/js/combat.js" };
  return `<!doctype html>${head}<body style="margin: 0">
    ${ELEMENTS[/querySelector\("(\w+)/.exec(code)?.[1]] ?? ""}
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">${code}; window.isDone = true;</script>`;
}

test("each block of the manual has a check", () => {
  assert.equal(blocks.length, Object.keys(CHECKS).length);
});

Object.entries(CHECKS).forEach(([name, check], index) => {
  test(`in the manual, ${name}`, async (t) => {
    const [, language, code] = blocks[index];
    const page = await visit(t, "/");
    const lines = [];
    page.on("console", (line) => line.type() === "log" && lines.push(line.text()));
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
