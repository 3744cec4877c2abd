// The shooter on the page, and replays that cross to the desktop and back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, record, render, save, verdictOf } from "./desktop.js";
import {
  appears,
  card,
  download,
  drop,
  fingers,
  link,
  load,
  markedCards,
  open,
  PHONE,
  picture,
  stored,
  tick,
} from "./page.js";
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

/** Starts a game, and leaves the ship alone until that is over and has a card. */
async function lose(page, name) {
  await page.keyboard.press("z");
  for (let seconds = 0; (await page.locator(card(name)).count()) === 0; seconds += 2) {
    assert.ok(seconds < 120, "a ship that is left alone is lost");
    await frames(page, 8, 250);
  }
}

const ticksIn = ({ bytes }) => bytes.readUInt32LE(32);

test("each finished game is a replay of its own, and stays at hand", async (t) => {
  const page = await open(t, SHOOTER);
  await resize(page, 0.1);
  await lose(page, "game-1.replay");
  await frames(page, 12, 250);
  const first = await download(page);
  await lose(page, "game-2.replay");
  const second = await download(page);
  assert.ok(ticksIn(second) < ticksIn(first), "playing again does not add to the first game");

  await frames(page, 40, 250);
  assert.ok((await tick(page)) < 180, "the title is back");
  await page.click("#picture");
  await frames(page, 8, 250);
  const kept = await download(page);
  assert.ok(ticksIn(kept) > ticksIn(second), "one click does not replace the finished game");

  await stored(page, "game-2.replay");
  await load(page);
  assert.deepEqual(await markedCards(page), ["game-2.replay: replay", "game-1.replay: replay"]);
  for (const [name, { bytes }] of Object.entries({
    "game-1.replay": first,
    "game-2.replay": kept,
  })) {
    await page.click(card(name));
    assert.ok((await download(page)).bytes.equals(bytes), name);
    assert.match(verdictOf(save(bytes, name)), /ticks play as recorded/);
  }
});

test("after a rewind with the slider, the arrows fly the ship again", async (t) => {
  const page = await open(t, SHOOTER);
  await resize(page, 1);
  await page.keyboard.press("z");
  await page.keyboard.down("Shift");
  await frames(page, 60);
  const { width } = await page.locator("#rewind").boundingBox();
  await page.click("#rewind", { position: { x: width / 5, y: 18 } });
  const paused = await tick(page);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await tick(page), paused - 1, "in a pause they are the slider's");
  await page.keyboard.press("Space");
  const before = spot(await picture(page), isHitbox);
  await page.keyboard.down("ArrowUp");
  await frames(page, 10);
  await page.keyboard.up("ArrowUp");
  assertAt(spot(await picture(page), isHitbox), [before.x, before.y - 60]);
});

for (const [how, start] of Object.entries({
  Z: (page) => page.keyboard.press("z"),
  "a click": (page) => page.click("#picture"),
})) {
  test(`in a pause, ${how} starts a game and X spends nothing`, async (t) => {
    const page = await open(t, SHOOTER, { reducedMotion: "reduce" });
    await page.keyboard.press("x");
    assert.equal(await frames(page, 2), 0);
    await start(page);
    await frames(page, 21);
    assert.equal(await tick(page), 60);
    for (const key of ["Space", "x", "Space"]) await page.keyboard.press(key);
    await frames(page, 10);
    assert.deepEqual([await tick(page), buttonsIn((await download(page)).bytes)], [90, 1]);
  });
}

test("on a phone that is turned sideways, the game fills the screen", async (t) => {
  const viewport = { width: 844, height: 390 };
  const page = await open(t, SHOOTER, { ...PHONE, viewport, hasTouch: true });
  assert.deepEqual(await page.locator("#picture").boundingBox(), { x: 0, y: 0, ...viewport });
  assert.equal(await page.innerText("#score"), "score 0 ships 3 bombs 3");
  assert.ok(await page.isVisible("#score"));
  assert.equal(await page.$eval("#score", (score) => getComputedStyle(score).fontSize), "14px");
  await page.tap("#pause");
  assert.equal(await frames(page, 2), 0);
  await page.tap("#leave-game");
  await page.tap(card("snow"));
  assert.equal(await page.textContent("#title"), "snow");
});

test("a replay shows its own seed, and nothing in it invites play", async (t) => {
  const page = await open(t, SHOOTER, { reducedMotion: "reduce", hasTouch: true });
  await resize(page, 1);
  const prompt = async () => {
    const { width, data } = await picture(page);
    const band = { width, data: data.subarray(4 * width * 370, 4 * width * 390) };
    return spot(band, (red, green, blue) => red > 110 && green > 90 && blue < green - 30).count;
  };
  const invitations = () =>
    Promise.all(["#bomb", "#game-keys", "text=A pilot flies"].map((it) => page.isVisible(it)));
  assert.ok((await prompt()) > 500);
  assert.deepEqual(await invitations(), [true, true, true]);

  await drop(page, "mine.replay", record("--seed", 77, "--ticks", 400));
  await appears(page, "#file-name", "mine.replay");
  assert.deepEqual([await page.inputValue("#seed"), await page.isDisabled("#seed")], ["77", true]);
  assert.ok((await prompt()) < 50);
  assert.deepEqual(await invitations(), [false, false, false]);
  await page.keyboard.press("r");
  await page.click(card("snow"));
  assert.deepEqual([await page.inputValue("#seed"), await page.isDisabled("#seed")], ["3", false]);
});

test("H lists the keys of the scene that shows", async (t) => {
  const page = await open(t, SHOOTER);
  const listed = async () => (await page.locator("#keys dt").allInnerTexts()).join(" ");
  await page.keyboard.press("h");
  assert.ok(await page.isVisible("#help"));
  assert.equal(await listed(), "arrows Z X Shift drag PgDn PgUp Space . , Backspace S R N I H");
  await page.keyboard.press("PageUp");
  assert.match(await listed(), /^arrows drag Z X Shift PgDn/);
  await page.keyboard.press("PageUp");
  assert.equal(
    await listed(),
    "→ ← PgDn PgUp Space . , Backspace S R N - + [ ] 0 I H Shift+arrows Ctrl+Z Ctrl+S",
  );
});

test("the first screen leads to the game, on a desktop and on a phone", async (t) => {
  for (const options of [{}, PHONE]) {
    const page = await open(t, "/site/", options);
    const { x, y, width, height } = await page.getByText("Play the game").boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    assert.equal(await page.title(), "shooter - Pyrotick");
  }
});
