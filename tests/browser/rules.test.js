// Rules files and the arena on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compiled, errorOf, save, textOf, traceAt } from "./desktop.js";
import {
  appears,
  CLIPBOARD,
  choose,
  copyLink,
  download,
  drop,
  link,
  markedCards,
  open,
  tick,
  write,
} from "./page.js";
import { frames } from "./rig.js";

const RULES = `teams = ["heroes", "foes"]
bullet.orb = { team = "foes", speed = 900, hit_effect = "puff.toml" }
actor.boss = { team = "foes", script = { file = "ring.xml", bullets = ["orb"], scale = 9 } }`;

const ring = (shots) => `<bulletml><action label="top"><repeat><times>${shots}</times><action>
<fire><bullet/></fire></action></repeat><wait>600</wait></action></bulletml>`;

const hud = async (page, word) =>
  Number(new RegExp(`${word} (\\d+)`).exec(await page.textContent("#hud"))[1]);

async function liveAfterRestart(page) {
  await page.click("#restart");
  await frames(page, 2);
  return hud(page, "live");
}

test("rules take the files that they name along, also into a link, and fire at the mouse", async (t) => {
  const page = await open(t, "/site/", CLIPBOARD);
  await choose(page, { "ring.xml": ring(5), "game.toml": RULES, "puff.toml": "burst = 1" });
  await appears(page, "#title", "game.toml");
  assert.equal((await markedCards(page)).length, 1);
  assert.equal(await liveAfterRestart(page), 5);
  await page.hover("#picture");
  await page.keyboard.press("r");
  await frames(page, 30);
  assert.equal(await hud(page, "hits"), 5);
  assert.equal(await liveAfterRestart(await open(t, await copyLink(page))), 5);
});

test("rules say which file they lack, and take each as it is dropped", async (t) => {
  const page = await open(t, link({ scene: "game.toml", text: RULES }));
  assert.equal(await page.textContent("#verdict"), errorOf(save(RULES, "game.toml")));
  await drop(page, "puff.toml", "burst = 1");
  await appears(page, "#verdict", "`ring.xml` is missing");
  await drop(page, "ring.xml", "<bulletml>\n<fier/></bulletml>");
  await appears(page, "#verdict", "game.toml: ring.xml:2:1: ");
  await drop(page, "ring.xml", ring(3));
  await page.locator("#description", { hasText: "no error" }).waitFor({ state: "detached" });
  assert.equal(await liveAfterRestart(page), 3);
  await write(page, RULES.replace('bullets = ["orb"]', 'bullets = ["orbs"]'));
  await appears(page, "#verdict", "did you mean `orb`?");
});

test("the arena plays as on the desktop until a key takes it over, and gives its rules", async (t) => {
  const page = await open(t, link({ scene: "arena", seed: 2 }));
  await frames(page, 60);
  const { particles, bullets } = traceAt("arena", await tick(page), 2);
  assert.equal(await hud(page, "live"), particles.length + bullets.length);
  assert.ok((await page.isVisible("#arena-guide")) && !(await page.isVisible("#guide")));
  await page.keyboard.down("z");
  await frames(page, 5);
  assert.equal(await tick(page), 15, "a key starts a game of one's own");
  const { name, bytes } = await download(page);
  assert.deepEqual([name, String(bytes)], ["arena.toml", textOf("arena")]);
});

test("a compiled file plays and downloads as it came, and a cut one is called so", async (t) => {
  const bytes = compiled(save("burst = 37\nlife = 99", "few.toml"));
  const page = await open(t, "/site/");
  await choose(page, { "few.ptk": bytes });
  await appears(page, "#title", "few.ptk");
  assert.equal(await liveAfterRestart(page), 37);
  assert.deepEqual(await download(page), { name: "few.ptk", bytes });
  await choose(page, { "cut.ptk": bytes.subarray(0, 30) });
  await appears(page, "#verdict", "is cut short");
});
