// Textures and Particle Designer files, in the package and on the page.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { PNG } from "pngjs";
import { init, Particles } from "../../wasm/dist/package/js/index.js";
import { render, save } from "./desktop.js";
import { appears, open } from "./page.js";
import { assertAt, frames, isRed, pixels, spot, visit } from "./rig.js";

/** Red on the left, and nothing on the right. */
const HALF = { width: 2, height: 1, data: Buffer.from([255, 0, 0, 255, 0, 0, 0, 0]) };
const HALF_PNG = PNG.sync.write(HALF);
const FLAG =
  'frame = [300, 150]\nburst = 1\nlife = 99\nspeed = 0\nsize = 80\nfilter = "nearest"\n' +
  'texture = "art/half.png"\n';

const RISING = `<particleEmitterConfig>
  <maxParticles value="20"/><particleLifeSpan value="2"/><duration value="-1"/>
  <speed value="100"/><angle value="270"/><startParticleSize value="40"/>
  <finishParticleSize value="-1"/><startColor red="1" green="1" blue="1" alpha="1"/>
  <finishColor red="1" green="1" blue="1" alpha="1"/><texture name="half.png"/>
  <blendFuncSource value="1"/><blendFuncDestination value="771"/><fadeInTime value="0.5"/>
</particleEmitterConfig>`;

async function openStill(t, path) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await open(t, path, { reducedMotion: "reduce", permissions });
  await page.$eval("#picture", ({ style }) =>
    Object.assign(style, { width: "800px", height: "600px" }),
  );
  return page;
}

async function choose(page, files) {
  const file = ([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) });
  await page.setInputFiles("#files", Object.entries(files).map(file));
}

async function redSpot(page) {
  await frames(page, 2);
  return spot(await pixels(page, "#picture"), isRed);
}

async function follow(t, page) {
  await page.click("#share");
  await appears(page, "#notice", "Copied");
  return openStill(t, await page.evaluate(() => navigator.clipboard.readText()));
}

const warnings = (page) => page.locator("#warnings li").allTextContents();

test("under Node, pixels are textures, and a missing one is a warning", async () => {
  await init();
  const found = new Particles(FLAG, { textures: { "art/half.png": HALF } });
  found.fire();
  found.step();
  const [{ shape, aspect }] = found.sprites().batches;
  assert.deepEqual([found.warnings, shape, aspect], [[], "texture", 0.5]);
  assert.match(new Particles(FLAG).warnings[0], /7:11: the texture `art\/half.png` is missing/);
  assert.throws(() => new Particles(FLAG, { textures: { a: "a.png" } }), /must be an image/);
  assert.throws(() => new Particles(RISING), /`pyrotick convert`/);
});

test("`play` draws an image, a canvas and a data URL as the desktop draws the file", async (t) => {
  const url = `data:image/png;base64,${HALF_PNG.toString("base64")}`;
  const embedded = FLAG.replace("art/half.png", url);
  const wanted = render(save(embedded), "--ticks", 3, "--background", "transparent");
  assertAt(spot(wanted, isRed), [130, 75]);
  const page = await visit(t, "/");
  for (const form of ["image", "canvas", "url"]) {
    const start = async ([form, effect, url]) => {
      const { play } = await import("/package/js/index.js");
      const image = Object.assign(new Image(9, 9), { src: url });
      await image.decode();
      const canvas = new OffscreenCanvas(2, 1);
      canvas.getContext("2d").drawImage(image, 0, 0);
      document.body.replaceChildren(document.createElement("canvas"));
      const textures = form === "url" ? {} : { "half.png": { image, canvas }[form] };
      await play(document.body.firstChild, effect, { textures });
    };
    await page.evaluate(start, [form, form === "url" ? embedded : FLAG, url]);
    await frames(page, 3);
    assert.ok((await pixels(page)).data.equals(wanted.data), form);
  }
});

test("a .pex opens with its texture and warnings, flips, and goes whole into a link", async (t) => {
  const page = await openStill(t);
  await choose(page, { "rising.pex": RISING, "half.png": HALF_PNG });
  await appears(page, "#title", "rising.pex");
  assert.deepEqual(await warnings(page), [
    "rising.pex:6:66: `fadeInTime` is not supported, and is ignored",
  ]);
  const rising = await redSpot(page);
  assert.ok(rising.y < 220 && rising.x < 395, JSON.stringify(rising));
  await page.click("#flip");
  const falling = await redSpot(page);
  assertAt(falling, [rising.x, 600 - rising.y]);
  assert.deepEqual(await redSpot(await follow(t, page)), falling);
});

test("an image can follow its effect, and a link that has no room for it says so", async (t) => {
  const page = await openStill(t);
  await choose(page, { "flag.toml": FLAG });
  await appears(page, "#warnings", "`art/half.png` is missing");
  const noise = PNG.sync.write({ width: 128, height: 128, data: randomBytes(4 * 128 * 128) });
  await choose(page, { "half.png": noise, "other.png": HALF_PNG });
  await appears(page, "#notice", 'texture = "other.png"');
  assert.deepEqual(await warnings(page), []);
  const other = await follow(t, page);
  assert.match(await page.textContent("#notice"), /no room for half.png/);
  assert.match((await warnings(other)).join(), /`art\/half.png` is missing/);
});
