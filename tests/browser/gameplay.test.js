// Targets, the world, events and retuning, in the package and on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Particles } from "../../wasm/dist/package/js/index.js";
import { link, open, picture, tick, write } from "./page.js";
import { assertAt, frames, isRed, spot } from "./rig.js";

await init();

const FALLING = { burst: 1, speed: 0, life: 9, gravity: [0, 600] };

function run(particles, ticks) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    particles.step();
    events.push(...particles.events());
  }
  return events;
}

const place = (particles) => [...particles.sprites().data.slice(0, 2)].map(Math.round);

test("every coin arrives at the target that the game sets, with its picture", () => {
  const coins = new Particles("coins");
  assert.deepEqual(coins.warnings, []);
  assert.ok(coins.fire(0, 0).setTarget(900, -50));
  const arrivals = run(coins, 200).filter(({ kind }) => kind === "arrival");
  assert.equal(arrivals.length, 20);
  for (const { layer, x, y } of arrivals) assert.deepEqual([layer, x, y], [0, 900, -50]);
  assert.equal(coins.lostEvents, 0);
});

test("a launch has a factor for its speed", () => {
  const shot = new Particles({ adjustable: true, burst: 1, direction: 0, speed: 60 });
  assert.ok(shot.fire(0, 0).setSpeedFactor(3));
  run(shot, 10);
  assert.deepEqual(place(shot), [30, 0]);
});

test("colliders and tiles change while an effect runs", () => {
  const drop = new Particles({ ...FALLING, report: true, colliders: { world: true, bounce: 0 } });
  drop.fire(5, 0);
  for (const [collider, y] of [
    [{ line: [0, 20, 9, 20] }, 20],
    [{ box: [0, 40, 9, 90] }, 40],
    [{ circle: 900, at: [5, 960] }, 60],
  ]) {
    drop.world.setColliders([collider]);
    const [hit] = run(drop, 40);
    assert.deepEqual([hit.kind, Math.round(hit.y), place(drop)], ["collision", y, [5, y]]);
    assert.ok(Math.abs(hit.vy - Math.sqrt(2 * 600 * 20)) < 12, `${hit.vy}`);
  }
  drop.world.setColliders([]);
  drop.world.setTiles({ cells: [1, 0, 1, 0], columns: 2, size: 10, top: 100 });
  run(drop, 40);
  assert.deepEqual(place(drop), [5, 100]);
  drop.world.setTile(0, 0, false);
  run(drop, 40);
  assert.deepEqual(place(drop), [5, 110]);

  assert.throws(() => drop.world.setTile(2, 0, true), /no tile at column 2 of row 0/);
  assert.throws(() => drop.world.setTiles({ cells: [1], columns: 2, size: 9 }), /whole rows/);
  for (const bad of [{}, { circle: 4 }, { line: [0, 1, 2, Number.NaN] }, { box: [9, 0, 0, 9] }]) {
    assert.throws(() => drop.world.setColliders([bad]), /a collider is/);
  }
});

test("a game's force changes velocities, and its error leaves the effect whole", () => {
  const dot = new Particles({ burst: 1, speed: 0, life: 9, game_force: 120 });
  dot.fire(0, 0);
  dot.step();
  dot.world.setForce((data, tag) => {
    data[2] = tag;
  });
  run(dot, 30);
  assert.deepEqual(place(dot), [60, 0]);
  dot.world.setForce(() => assert.fail("its own"));
  assert.throws(() => dot.step(), /its own/);
  dot.world.setForce();
  run(dot, 9);
  assert.deepEqual(place(dot), [80, 0]);
});

test("retuning keeps the particles and the emitters, and a bad effect changes nothing", () => {
  const snow = new Particles({ rate: 60, life: 9 });
  const emitter = snow.fire();
  run(snow, 60);
  const before = place(snow);
  assert.throws(() => snow.retune({ rate: "many" }), /`rate`/);
  snow.retune({ rate: 60, life: 9, shape: { ring: 0.25 }, background: "navy" });
  assert.deepEqual([snow.count, place(snow), snow.background], [60, before, "#000080"]);
  assert.equal(snow.sprites().batches[0].thickness, 0.25);
  assert.ok(emitter.stop());
});

test("on the page an edit keeps the particles, and the pointer is the target", async (t) => {
  const text = 'rate = 60\nspeed = 0\nlife = 0.3\nsize = 30\nemit_from = "target"\ncolor = "#00f"';
  const page = await open(t, link({ scene: "mine", text }));
  await page.click("#tabs [value=text]");
  const box = await page.locator("#picture").boundingBox();
  await page.mouse.move(box.x + 0.4 * box.width, box.y + 0.25 * box.height);
  await frames(page, 40);
  await page.keyboard.press("Space");
  const before = await tick(page);
  await write(page, text.replace("#00f", "#f00"));
  const shown = await picture(page);
  assert.equal(await tick(page), before);
  assertAt(spot(shown, isRed), [0.4 * shown.width, 0.25 * shown.height], 2);
});
