// BulletML on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, save, traceAt } from "./desktop.js";
import {
  appears,
  CLIPBOARD,
  card,
  copyLink,
  download,
  drop,
  link,
  load,
  open,
  shownText,
  tick,
  write,
} from "./page.js";
import { frames } from "./rig.js";

const STREAM = `<bulletml><action label="top"><repeat><times>999</times><action>
<repeat><times>10 * $rank</times><action><fire><speed>4</speed><bullet/></fire></action></repeat>
<wait>600</wait></action></repeat></action></bulletml>`;

const hud = async (page, word) =>
  Number(new RegExp(`${word} ([\\d.]+)`).exec(await page.textContent("#hud"))[1]);

test("a built-in pattern plays as on the desktop, and has its file and a rank", async (t) => {
  const page = await open(t, link({ scene: "willow" }));
  await frames(page, 30);
  assert.equal(await hud(page, "live"), traceAt("willow", await tick(page)).bullets.length);
  assert.equal((await download(page)).name, "willow.xml");
  assert.ok(await page.isVisible("#rank"));
  await page.click("#gallery button:has-text('snow')");
  assert.ok(!(await page.isVisible("#rank")));
});

test("a dropped pattern in Shift_JIS is aimed at the mouse, and follows the rank", async (t) => {
  const page = await open(t);
  const title = [...Buffer.from("<!-- "), 0x92, 0x65, 0x96, 0x8b, ...Buffer.from(" -->")];
  await drop(page, "mine.xml", [...title, ...Buffer.from(STREAM)]);
  await appears(page, "#description", "弾幕");
  await page.locator("#rank").fill("0.8");
  await page.hover("#picture");
  await page.keyboard.press("-");
  await page.keyboard.press("r");
  await frames(page, 2);
  assert.deepEqual([await hud(page, "rank"), await hud(page, "live")], [0.7, 7]);
  await frames(page, 14);
  assert.deepEqual([await hud(page, "hits"), await hud(page, "grazes")], [7, 7]);
});

test("the editor names an error as the desktop does, and a limit that is met", async (t) => {
  const page = await open(t, link({ scene: "mine.xml", text: STREAM }));
  const broken = STREAM.replace("$rank", "$rnak");
  await write(page, broken);
  assert.equal(await page.textContent("#verdict"), errorOf(save(broken, "mine.xml")));
  await write(page, STREAM.replace("600", "1/0"));
  await frames(page, 2);
  await page.click("#toggle-hud");
  await appears(page, "#troubles li", "division by zero");
  await page.click("#restart");
  assert.match(await page.innerText("#troubles"), /division by zero/, "it can still be read");
  await page.click(card("snow"));
  assert.equal(await page.locator("#troubles li").count(), 0);
});

test("a link carries the rank, and so does a reload", async (t) => {
  const page = await open(t, link({ scene: "mine.xml", text: STREAM }), CLIPBOARD);
  await page.locator("#rank").fill("0.8");
  const copied = await copyLink(page);
  assert.match(copied, /&rank=0\.8&/);
  const other = await open(t, copied);
  await frames(other, 2);
  assert.deepEqual([await other.inputValue("#rank"), await hud(other, "live")], ["0.8", 8]);
  await other.keyboard.press("+");
  assert.equal(await hud(await load(other), "rank"), 0.9);

  await other.evaluate(() => location.assign("#scene=willow&rank=7"));
  await appears(other, "#notice", "rank is not valid");
  assert.equal(await hud(other, "rank"), 0.5);
});

test("a downloaded pattern declares the encoding that it has", async (t) => {
  const page = await open(t);
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?><!-- 弾 -->${STREAM}`;
  await drop(page, "wide.xml", Buffer.from(`\ufeff${declared("UTF-16")}`, "utf16le"));
  await appears(page, "#title", "wide.xml");
  assert.equal(await shownText(page), declared("UTF-8"));
  assert.equal(String((await download(page)).bytes), declared("UTF-8"));
  await write(page, declared("Shift_JIS"));
  assert.equal(String((await download(page)).bytes), declared("UTF-8"));
});
