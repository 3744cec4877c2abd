// BulletML on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { errorOf, save, traceAt } from "./desktop.js";
import { appears, download, drop, link, open, tick } from "./page.js";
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
  await page.fill("#text", broken);
  assert.equal(await page.textContent("#verdict"), errorOf(save(broken, "mine.xml")));
  await page.fill("#text", STREAM.replace("600", "1/0"));
  await frames(page, 2);
  await appears(page, "#hud", "division by zero");
});
