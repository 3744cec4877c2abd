// Textures and Particle Designer files, in the package and on the page.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { init, Particles } from "../../wasm/dist/package/js/index.js";
import { render, save } from "./desktop.js";
import {
  appears,
  CLIPBOARD,
  card,
  choose,
  copyLink,
  download,
  load,
  markedCards,
  open,
  shownText,
  stored,
  warnings,
  write,
} from "./page.js";
import { assertAt, eventually, frames, isRed, pixels, spot, visit, withPackage } from "./rig.js";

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
  const page = await open(t, path, { reducedMotion: "reduce", ...CLIPBOARD });
  await page.$eval("#picture", ({ style }) =>
    Object.assign(style, { width: "800px", height: "600px" }),
  );
  return page;
}

async function redSpot(page) {
  await frames(page, 2);
  return spot(await pixels(page, "#picture"), isRed);
}

const follow = async (t, page) => openStill(t, await copyLink(page));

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

test("layers with different textures are batches of their own, which name them", async () => {
  await init();
  const textures = { "a.png": HALF, "b.png": { ...HALF, data: Buffer.alloc(8, 255) } };
  const layer = ["a.png", "b.png"].map((texture) => ({ burst: 2, texture }));
  const particles = new Particles({ layer }, { textures });
  particles.fire();
  particles.step();
  const batches = particles.sprites().batches.map(({ first, texture }) => [first, texture]);
  assert.deepEqual(batches, [
    [0, "a.png"],
    [2, "b.png"],
  ]);
});

test("a PNG's gamma is ignored, as on the desktop, however the PNG comes", async (t) => {
  const brown = { width: 1, height: 1, data: Buffer.from([128, 64, 32, 255]), gamma: 1 };
  const url = `data:image/png;base64,${PNG.sync.write(brown).toString("base64")}`;
  const wrapped = url.replace(/.{40}/g, "$&\n");
  const effects = [`"${url}"`, `"""\n${wrapped}"""`, `"""${wrapped.replaceAll("\n", "\\\n  ")}"""`];
  const page = await withPackage(t);
  for (const texture of [...effects, '"brown.png"']) {
    const effect = FLAG.replace('"art/half.png"', texture);
    await page.evaluate(
      async ([effect, src]) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        window.canvas ??= addCanvas(300, 150);
        await pyrotick.play(canvas, effect, { textures: { "brown.png": image } });
      },
      [effect, url],
    );
    await frames(page, 3);
    const isBrown = (...color) => `${color}` === "128,64,32,255";
    assert.equal(spot(await pixels(page), isBrown).count, 80 * 80, texture);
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

const square = (...color) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from(color) });
const [RED_PNG, GREEN_PNG] = [square(255, 0, 0, 255), square(0, 255, 0, 255)];
const isGreen = (red, green, blue, alpha) => isRed(green, red, blue, alpha);
const textured = (name) => FLAG.replace("art/half.png", name);

/** Whether a canvas has red in it, and whether it has green. */
async function colors(page, selector = "#picture") {
  await frames(page, 4);
  const picture = await pixels(page, selector);
  return [isRed, isGreen].map((isLit) => spot(picture, isLit).count > 100);
}

test("a flipped .pex stays so, and downloads as a file that plays as it was shown", async (t) => {
  const page = await openStill(t);
  await choose(page, { "rising.pex": RISING, "half.png": HALF_PNG });
  await page.click("#flip");
  const falling = await redSpot(page);
  const { name, bytes } = await download(page);
  assert.deepEqual([name, String(bytes)], ["rising.pex", RISING.replace('"270"', '"-270"')]);
  await choose(page, { "saved.pex": bytes, "half.png": HALF_PNG });
  await appears(page, "#title", "saved.pex");
  assertAt(await redSpot(page), [falling.x, falling.y]);

  await stored(page, "saved.pex");
  await page.click(card("rising.pex"));
  await load(page);
  assert.equal(await page.getAttribute("#flip", "aria-pressed"), "true");
  await page.click("#undo");
  assert.equal(String((await download(page)).bytes), RISING);
});

test("a misspelt attribute of a .pex is a warning", async (t) => {
  const page = await openStill(t);
  await choose(page, { "a.pex": RISING.replace("<speed value", "<speed valu") });
  await appears(page, "#warnings", "a.pex:3:3: the attribute `valu` of `speed` is not supported");
});

test("a picture that is too large for a link is kept through a reload", async (t) => {
  const page = await open(t, "/site/", { reducedMotion: "reduce" });
  const large = PNG.sync.write({ width: 300, height: 300, data: randomBytes(4 * 300 * 300) });
  assert.ok(large.length > 350_000);
  await choose(page, { "flag.toml": FLAG, "half.png": large });
  await stored(page, "flag.toml");
  await frames(page, 1, 1000);
  const before = await pixels(page, "#picture");
  assert.ok(new Set(before.data).size > 100);
  await load(page);
  assert.deepEqual([await page.textContent("#title"), await warnings(page)], ["flag.toml", []]);
  assert.ok((await pixels(page, "#picture")).data.equals(before.data));
});

test("a link to a text with a typo carries its texture", async (t) => {
  const page = await openStill(t);
  await choose(page, { "flag.toml": FLAG, "half.png": RED_PNG });
  await appears(page, "#title", "flag.toml");
  await write(page, `${FLAG}[`);
  const other = await follow(t, page);
  await write(other, FLAG);
  assert.deepEqual([await warnings(other), await colors(other)], [[], [true, false]]);
});

test("a file with a picture inside does not get another document's of that name", async (t) => {
  const page = await openStill(t);
  const plist = readFileSync(new URL("../fixtures/v1/fountain.plist", import.meta.url), "utf8");
  const own = {
    textureFileName: "half.png",
    textureImageData: GREEN_PNG.toString("base64"),
    ...Object.fromEntries(["Red", "Green"].map((channel) => [`startColor${channel}`, 1])),
  };
  const keys = Object.entries(own).map(
    ([key, text]) => `<key>${key}</key><string>${text}</string>`,
  );
  await choose(page, { "half.png": RED_PNG });
  await appears(page, "#notice", "half.png");
  await choose(page, { "flag.toml": FLAG });
  await appears(page, "#title", "flag.toml");
  assert.deepEqual(await colors(page), [true, false], "an effect that lacks it does get it");
  await choose(page, { "own.plist": plist.replace("</dict>", `${keys.join("")}</dict>`) });
  await appears(page, "#title", "own.plist");
  assert.deepEqual(await colors(page), [false, true]);

  await choose(page, { "later.toml": textured("dir/half.png"), "half.png": GREEN_PNG });
  await appears(page, "#title", "later.toml");
  assert.deepEqual(await colors(page), [false, true]);
  await page.click(card("flag.toml"));
  assert.deepEqual(await colors(page), [true, false]);
});

test("pictures that follow two effects reach both, and their cards", async (t) => {
  const page = await openStill(t);
  await choose(page, { "a.toml": textured("a.png"), "b.toml": textured("B.png") });
  await appears(page, "#warnings", "`B.png` is missing");
  await frames(page, 25);
  assert.deepEqual(await colors(page, `${card("a.toml")}[title] canvas`), [false, false]);
  await choose(page, { "a.png": RED_PNG, "b.png": GREEN_PNG });
  await appears(page, "#notice", "a.toml now has a.png.");
  for (const [name, expected] of [
    ["a.toml", [true, false]],
    ["b.toml", [false, true]],
  ]) {
    assert.deepEqual(await colors(page, `${card(name)} canvas`), expected, name);
    await page.click(card(name));
    assert.deepEqual([await colors(page), await warnings(page)], [expected, []], name);
  }
  assert.deepEqual(await markedCards(page), ["b.toml: opened", "a.toml: opened"]);
  await choose(page, { "b.png": RED_PNG });
  await eventually(async () => (await colors(page))[0]);
  await page.click("#undo");
  assert.deepEqual(await colors(page), [false, true], "a picture that was replaced comes back");
});

test("a link that the first release made still opens", async (t) => {
  const digits = HALF_PNG.toString("base64url");
  const text = encodeURIComponent(RISING).replaceAll("%20", "+");
  const page = await openStill(
    t,
    `/site/#scene=r.pex&seed=5&text=${text}&flip=1&image.half.png=${digits}`,
  );
  const shown = [page.textContent("#title"), page.inputValue("#seed"), shownText(page)];
  assert.deepEqual(await Promise.all(shown), ["r.pex", "5", RISING]);
  assert.ok((await redSpot(page)).y > 380, "it is flipped, and has its red texture");
});

const ofFormats = (name) =>
  readFileSync(new URL(`../../core/formats/tests/${name}`, import.meta.url));

test("a libGDX effect plays, takes its picture later, and can be edited as TOML", async (t) => {
  const page = await openStill(t);
  const text = ofFormats("libgdx/files/torch.p").toString().replaceAll("flame.png", "flame.jpg");
  await choose(page, { "torch.p": Buffer.from(`\ufeff${text}`, "utf16le") });
  await appears(page, "#warnings", "`flame.jpg` is missing");
  await choose(page, { "Flame.JPG": ofFormats("pictures/baseline.jpg") });
  await eventually(async () => (await warnings(page)).length === 0);
  assert.ok((await redSpot(page)).count > 100);
  assert.deepEqual([await shownText(page), await page.isVisible("#flip")], [text, false]);

  await page.click("#convert");
  await appears(page, "#title", "torch.toml");
  await appears(page, "#layers", "sparks");
  assert.match(await shownText(page), /alive = \[4, 60\]/);
  assert.deepEqual(await warnings(page), []);
});

test("a binary plist opens as its XML, and Solar2D's JSON can be flipped", async (t) => {
  const page = await openStill(t);
  const binary = ofFormats("designer/files/binary.plist");
  await choose(page, { "cut.plist": binary.subarray(0, 99) });
  await appears(page, "#notice", "cut.plist: is a binary property list that is cut off");
  await choose(page, { "binary.plist": binary });
  await appears(page, "#title", "binary.plist");
  const { bytes } = await download(page);
  assert.deepEqual(render(save(bytes)).data, render(save(binary)).data);

  await choose(page, { "rising.json": ofFormats("designer/files/rising.json") });
  await appears(page, "#title", "rising.json");
  assert.ok((await redSpot(page)).y < 290);
  await page.click("#flip");
  await eventually(async () => (await redSpot(page)).y > 310);
  assert.equal(JSON.parse((await download(page)).bytes).gravityy, 600);
});
