// The shooter on the page, and replays that cross to the desktop and back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, record, render, save, verdictOf } from "./desktop.js";
import { appears, download, drop, fingers, link, open, PHONE, picture, tick } from "./page.js";
import { assertAt, frames, spot } from "./rig.js";

const SHOOTER = link({ scene: "shooter", seed: 3 });

/** The ring round the hitbox, which shows while the ship flies slowly. */
const isHitbox = (red, green, blue) => red === 0xff && green === 0x28 && blue === 0x60;

/** The buttons of every run of controls in a replay, together. */
function buttonsIn(replay) {
  let [buttons, left] = [0, replay.readUInt32LE(32)];
  for (let at = 36; left > 0; at += 4) {
    left -= replay[at];
    buttons |= replay[at + 1];
  }
  return buttons;
}

/** Makes the canvas as large as the game's frame, or as a share of that. */
function resize(page, scale) {
  const size = { width: `${960 * scale}px`, height: `${540 * scale}px` };
  return page.$eval("#picture", ({ style }, size) => Object.assign(style, size), size);
}

test("keys fly the ship, and the replay plays on the desktop to the same pixels", async (t) => {
  const page = await open(t, SHOOTER);
  await resize(page, 1);
  await frames(page, 10);
  await page.keyboard.down("z");
  await frames(page, 20);
  assert.equal(await tick(page), 60, "a key starts a game of one's own");
  await page.keyboard.down("Shift");
  await frames(page, 10);
  const before = spot(await picture(page), isHitbox);
  for (const arrow of ["ArrowRight", "ArrowUp"]) {
    await page.keyboard.down(arrow);
    await frames(page, 10);
    await page.keyboard.up(arrow);
  }
  assertAt(spot(await picture(page), isHitbox), [before.x + 60, before.y - 60]);

  await page.keyboard.press("x");
  await frames(page, 30);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Space");
  await frames(page, 20);
  await page.keyboard.press("Space");
  const { name, bytes } = await download(page);
  assert.deepEqual([name, buttonsIn(bytes)], ["shooter.replay", 7]);
  const verdict = `${name}: ok: ${await tick(page)} ticks play as recorded`;
  assert.ok(verdictOf(save(bytes, name)).startsWith(verdict));
  // Under the field, the desktop's picture says that it is a replay.
  const field = ({ data }) => data.subarray(0, 4 * 960 * 508);
  assert.ok(field(await picture(page)).equals(field(render(name))));
});

test("the desktop's replay of the whole stage plays here to the same pixels", async (t) => {
  const replay = record("--seed", 11);
  const ticks = replay.readUInt32LE(32);
  const page = await open(t);
  await drop(page, "won.replay", replay);
  await appears(page, "#file-name", "won.replay");
  await resize(page, 0.1);
  await frames(page, Math.floor(ticks / 15) - 1, 250);
  await resize(page, 1);
  await page.click("#pause");
  while ((await tick(page)) < ticks) await page.keyboard.press(".");
  assert.match(await page.textContent("#hud"), /^won.replay {2}seed 11 /);
  // A checksum that differed would show in the caption.
  assert.ok((await picture(page)).data.equals(render(save(replay, "won.replay")).data));
  assert.deepEqual(await download(page), { name: "won.replay", bytes: replay });
});

test("a replay that is cut short gets the desktop's error, and the scene plays on", async (t) => {
  const page = await open(t, SHOOTER);
  const cut = record("--ticks", 200).subarray(0, 45);
  await drop(page, "cut.replay", cut);
  await appears(page, "#notice", errorOf(save(cut, "cut.replay")));
  assert.equal(await page.textContent("#title"), "shooter");
});

test("one finger flies and fires while another slows and bombs", async (t) => {
  const page = await open(t, SHOOTER, { ...PHONE, hasTouch: true });
  const touch = await fingers(page);
  const middleOf = async (selector, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const thumb = await middleOf("#picture", 0);
  const [slow, bomb] = [await middleOf("#slow", 1), await middleOf("#bomb", 2)];
  await touch("touchStart", thumb);
  await touch("touchStart", thumb, slow);
  await frames(page, 15);
  const before = spot(await picture(page), isHitbox);
  const moved = { ...thumb, x: thumb.x + 20, y: thumb.y - 30 };
  await touch("touchMove", moved, slow);
  await frames(page, 25);
  assertAt(spot(await picture(page), isHitbox), [before.x + 3 * 20, before.y - 3 * 30], 2);
  await touch("touchStart", moved, slow, bomb);
  await touch("touchEnd");
  await frames(page, 10);
  assert.equal(spot(await picture(page), isHitbox).count, 0, "the buttons are up again");
  const { name, bytes } = await download(page);
  assert.equal(buttonsIn(bytes), 7);
  assert.match(verdictOf(save(bytes, name)), /ticks play as recorded/);
});

test("on a dense screen the game has fewer pixels than an effect", async (t) => {
  const page = await open(t, SHOOTER, { deviceScaleFactor: 2 });
  assert.equal((await picture(page)).width, 1200);
  await page.keyboard.press("PageDown");
  const { width } = await page.locator("#picture").boundingBox();
  assert.equal((await picture(page)).width, 2 * width);
});
