// The handles on the stage, and the ways to look at it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { render, save } from "./desktop.js";
import { DOT, drag, edit, fingers, labelled, picture, shownText, tick, values } from "./page.js";
import { assertAt, eventually, frames, isRed, spot } from "./rig.js";

const handle = (page, label) => labelled(page, label, "#handles");

async function placeOf(page, label) {
  const [stage, { x, y, width, height }] = [
    await page.locator("#picture").boundingBox(),
    await handle(page, label).boundingBox(),
  ];
  return { x: x + width / 2 - stage.x, y: y + height / 2 - stage.y };
}

/** A key, the label of a handle, where that is, how far it is dragged, and the key after that. */
const DRAGS = [
  ["origin = [100, 200]", "origin", [100, 200], [30, -20], "origin = [130, 180]"],
  ["target = [50, 0]", "target", [450, 300], [10, 40], "target = [60, 40]"],
  ["offset = [0, 50]", "offset", [400, 350], [-20, 0], "offset = [-20, 50]"],
  ["area = { disc = 50 }", "area radius", [450, 300], [10, 80], "area = { disc = 100 }"],
  ["area.ring = [40, 90]", "area radius min", [440, 300], [20, 0], "area.ring = [60, 90]"],
  ["area = { box = [100, 60] }", "area size", [450, 330], [10, 20], "area = { box = [120, 100] }"],
  ["area = { line = [100, 0] }", "area size", [450, 300], [0, -20], "area = { line = [100, -40] }"],
  ["direction = [-100, -80]", "direction", [400, 170], [130, 130], "direction = [-10, 10]"],
  ["direction = 0", "spread", [491, 300], [0, 91], "direction = [-45, 45]"],
  ["gravity = [0, 100]", "gravity", [400, 380], [160, -80], "gravity = [400, 0]"],
  [
    "bounds = [50, 60, 700, 500]",
    "bounds top right",
    [700, 60],
    [-100, 10],
    "bounds = [50, 70, 600, 500]",
  ],
  [
    "colliders = { floor = 100 }",
    "colliders floor",
    [600, 400],
    [5, 30],
    "colliders = { floor = 130 }",
  ],
  [
    "colliders = [{ circle = 40, at = [90, 80] }]",
    "colliders 1",
    [90, 80],
    [10, 10],
    "colliders = [{ circle = 40, at = [100, 90] }]",
  ],
  [
    "[[colliders]]\nline = [20, 30, 90, 80]",
    "colliders 1 point 2",
    [90, 80],
    [10, 0],
    "[[colliders]]\nline = [20, 30, 100, 80]",
  ],
  [
    "vortex = { speed = 9, at = [0, 90], radius = 50 }",
    "vortex radius",
    [450, 390],
    [20, 0],
    "vortex = { speed = 9, at = [0, 90], radius = 70 }",
  ],
  [
    "attractor = { strength = 9, at = [70, 0] }",
    "attractor",
    [470, 300],
    [0, 20],
    "attractor = { strength = 9, at = [70, 20] }",
  ],
  ["path = [[0, 0], [90, 50]]", "path point 2", [490, 350], [10, 10], "path = [[0, 0], [100, 60]]"],
];

test("each handle stands where its key says, and a drag changes that key alone", async (t) => {
  const page = await edit(t, "rate = 1");
  for (const [key, label, place, way, expected] of DRAGS) {
    await page.evaluate(
      (text) => location.assign(`#${new URLSearchParams({ text })}`),
      `rate = 9\n${key} # why`,
    );
    await eventually(async () => (await shownText(page)).includes(key));
    assertAt(await placeOf(page, label), place);
    await drag(page, handle(page, label), ...way);
    assert.equal(await shownText(page), `rate = 9\n${expected} # why`);
    assert.equal(await page.locator("#verdict.wrong").count(), 0, expected);
  }
});

test("the particles follow a handle at any zoom, and time goes on", async (t) => {
  const page = await edit(t, DOT);
  await frames(page, 10);
  const [before, { x, y }] = [await tick(page), await page.locator("#picture").boundingBox()];
  await page.mouse.move(x + 300, y + 250);
  for (const _ of [1, 2]) await page.mouse.wheel(0, -200);
  await eventually(async () => (await page.textContent("#zoom")) === "200%");
  assertAt(await placeOf(page, "origin"), [500, 350]);
  await drag(page, handle(page, "origin"), 100, -60);
  assert.deepEqual([(await values(page)).origin, await tick(page)], [[450, 270], before]);
  assertAt(spot(await picture(page), isRed), [600, 290]);

  await page.mouse.move(x + 100, y + 500);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(x + 60, y + 520);
  await page.mouse.up({ button: "middle" });
  assertAt(spot(await picture(page), isRed), [560, 310]);
  await page.click("#zoom");
  assertAt(spot(await picture(page), isRed), [450, 270]);
});

test("two fingers pinch", async (t) => {
  const page = await edit(t, DOT, { hasTouch: true });
  const [{ x, y }, touch] = [await page.locator("#picture").boundingBox(), await fingers(page)];
  const apart = (gap) => [-gap, gap].map((side, id) => ({ x: x + 400 + side, y: y + 100, id }));
  await touch("touchStart", ...apart(50));
  await touch("touchMove", ...apart(150));
  await touch("touchEnd");
  assert.equal(await page.textContent("#zoom"), "300%");
});

test("light adds to a screenshot, and other backgrounds and LEDs are the desktop's", async (t) => {
  const text = 'burst = 1\nspeed = 0\nlife = 99\nsize = 200\nblend = "add"\ncolor = "#400000"';
  const page = await edit(t, text);
  await page.fill("#rewind", "9");
  await labelled(page, "Behind the effect").selectOption("Grey");
  assert.ok(
    (await picture(page)).data.equals(
      render(save(text), "--ticks", 9, "--background", "#777").data,
    ),
  );

  const buffer = PNG.sync.write({
    width: 400,
    height: 2,
    data: Buffer.from(Array(800).fill([16, 32, 48, 255]).flat()),
  });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    labelled(page, "Behind the effect").selectOption("ask"),
  ]);
  await chooser.setFiles({ name: "game.png", mimeType: "image/png", buffer });
  await eventually(
    async () => (await labelled(page, "Behind the effect").inputValue()) === "screenshot",
  );
  const { data } = await picture(page);
  const at = (x) => [...data.subarray(4 * (800 * 300 + x)).subarray(0, 3)];
  assert.deepEqual([100, 250, 400].map(at), [
    [0, 0, 0],
    [16, 32, 48],
    [16 + 64, 32, 48],
  ]);

  await labelled(page, "Behind the effect").selectOption("");
  await labelled(page, "LED preview").selectOption("16x16");
  await page.$eval("#screen", ({ style }) =>
    Object.assign(style, { width: "512px", height: "512px" }),
  );
  assert.ok(
    (await picture(page)).data.equals(render(save(text), "--ticks", 9, "--leds", "16x16").data),
  );
  assert.equal(await page.locator("#handles button").count(), 0);
});
