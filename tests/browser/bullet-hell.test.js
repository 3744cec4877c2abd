// Battles in the browser: their checksums, their pictures and the example.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BUTTONS, inPage, inRust, SEED } from "./duel.js";
import {
  assertAt,
  difference,
  frames,
  isRed,
  screen,
  spot,
  until,
  visit,
  withPackage,
} from "./rig.js";

test("the same rules and inputs give the checksums that they give in Rust, through rollbacks", async (t) => {
  const page = await visit(t, "/");
  const { checksums, events } = await page.evaluate(inPage, [SEED, BUTTONS]);
  assert.deepEqual(checksums, inRust(BUTTONS));
  assert.notEqual(checksums.at(-1), inRust(BUTTONS.with(400, BUTTONS[400] ^ 1)).at(-1));
  for (const type of ["hit", "graze", "bullet-at-wall"]) assert.ok(events.includes(type), type);
});

test("both renderers draw a battle and its effects alike", async (t) => {
  const page = await withPackage(t, "combat", { viewport: { width: 1200, height: 800 } });
  await page.evaluate(async () => {
    const battle = await pyrotick.loadBattle("/examples/bullet-hell/rules.toml");
    battle.spawn("ship", 300, 700).setHealth(99);
    battle.spawn("bloom", 300, 170).setHealth(999);
    for (let tick = 0; tick < 200; tick++) battle.step();
    battle.fireEffect("boom", 100, 600);
    for (let tick = 0; tick < 9; tick++) battle.step();
    for (const renderer of ["2d", "webgl"]) {
      const canvas = addCanvas(600, 800, "float: left; background: black");
      new pyrotick.Renderer(canvas, { renderer }).draw(battle);
    }
  });
  const half = (x) => screen(page, { clip: { x, y: 0, width: 600, height: 800 } });
  const { mean, lit } = difference(await half(600), await half(0));
  assert.ok(mean < 1 && lit > 80_000, `${mean} in ${lit} pixels`);
});

for (const renderer of ["2d", "webgl"]) {
  test(`with ${renderer}, a loop fits the field, gives input before each tick, and pauses`, async (t) => {
    const page = await withPackage(t, "combat");
    const middle = await page.evaluate(async (renderer) => {
      const actor = { dot: { team: "all", coats: { size: 40, color: "red" } } };
      window.battle = await pyrotick.loadBattle({ teams: ["all"], field: [0, 0, 400, 400], actor });
      const dot = battle.spawn("dot", 0, 100);
      const onTick = () => dot.moveTo(Math.min(10 * battle.tick, 100), 100);
      window.loop = pyrotick.play(addCanvas(400, 200), battle, { onTick, renderer });
      return [loop.renderer, loop.toField(200, 100)];
    }, renderer);
    assert.deepEqual(middle, [renderer, { x: 200, y: 200 }]);
    await frames(page, 11);
    assertAt(spot(await screen(page), isRed), [150, 50]);
    await page.evaluate(() => loop.pause());
    assert.deepEqual([await frames(page, 3), await page.evaluate(() => battle.tick)], [0, 30]);
  });
}

test("the example can be flown, bombed, lost, and started again", async (t) => {
  const page = await visit(t, "/examples/bullet-hell/", { viewport: { width: 300, height: 400 } });
  const text = (id) => page.textContent(id);
  await until(page, () => document.querySelector("#message").textContent.includes("Enter"));
  await page.keyboard.press("Enter");
  await frames(page, 10);
  assert.match(await text("#status"), /^♥♥♥ ✸✸ \d+$/);
  const isShip = (red, green, blue) => red < 100 && green > 180 && green < 215 && blue > 245;
  const ship = async () => spot(await screen(page), isShip);
  assertAt(await ship(), [150, 350], 4);
  await page.keyboard.down("ArrowLeft");
  await frames(page, 10);
  await page.keyboard.up("ArrowLeft");
  await frames(page);
  assertAt(await ship(), [75, 350], 4);
  await page.keyboard.press("x");
  await page.mouse.move(150, 300);
  await page.mouse.down();
  await frames(page, 30);
  assertAt(await ship(), [150, 300], 6);
  assert.match(await text("#status"), / ✸ [1-9]\d*$/);
  await until(page, async () => {
    await runFrames(20, 250);
    return document.querySelector("#message").textContent.startsWith("Game over");
  });
  assert.ok((await page.$eval("#boss", (it) => it.value)) < 1);
  await page.keyboard.press("Enter");
  await frames(page, 2);
  assert.match(await text("#status"), /^♥♥♥ ✸✸ 0$/);
});
