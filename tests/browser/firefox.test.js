// The main paths of the page and the package in Firefox, which Puppeteer drives over WebDriver BiDi.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { errorOf, output, render, save, sceneNames, traceAt, verdictOf } from "./desktop.js";
import { BUTTONS, inPage, inRust, SEED } from "./duel.js";
import { isStored, readText } from "./inside.js";
import { difference, isNotWhite, isRed, pixels, screen, spot } from "./pixels.js";
import { ORIGIN } from "./server.js";
import { eventually, frames, holdTime, seedRandom } from "./time.js";

assert.ok(process.env.FIREFOX, "set FIREFOX to the browser's path, as tests/browser/run does");
const folder = mkdtempSync(join(tmpdir(), "pyrotick-"));
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX,
  defaultViewport: { width: 1200, height: 760 },
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  timeout: 120_000,
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const textOf = (page, selector) => page.$eval(selector, (it) => it.value ?? it.textContent);
const tick = async (page) => Number(/tick (\d+)/.exec(await textOf(page, "#hud"))[1]);

async function started(page) {
  await eventually(() => page.evaluate(() => !document.querySelector("#loading")));
  await frames(page);
  return page;
}

/** A page with storage of its own. The test fails on any error in it. */
async function open(t, path) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.evaluateOnNewDocument(holdTime);
  await page.evaluateOnNewDocument(seedRandom);
  await page.goto(ORIGIN + path);
  return started(page);
}

async function reload(page) {
  await page.reload();
  await started(page);
}

async function withControl(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

test("in Firefox, the gallery is there, and a scene has the desktop's pixels", async (t) => {
  assert.match(await browser.version(), /firefox/i);
  const page = await open(t, "/site/#scene=fireworks&seed=9");
  const names = await page.$$eval("#gallery span", (all) => all.map((it) => it.textContent));
  assert.deepEqual(names, sceneNames());
  await page.$eval("#picture", ({ style }) => style.setProperty("width", "800px"));
  await page.$eval("#picture", ({ style }) => style.setProperty("height", "600px"));
  await frames(page, 10, 250);
  await page.click("#step");
  await frames(page);
  const expected = render("fireworks", "--ticks", await tick(page), "--seed", 9);
  assert.ok((await tick(page)) > 100);
  assert.ok((await pixels(page, "#picture")).data.equals(expected.data));
});

test("in Firefox, typing shows an error, survives a reload at once, and is undone", async (t) => {
  const page = await open(t, "/site/#scene=rain");
  const original = await page.evaluate(readText);
  await page.click("#tabs [value=text]");
  await page.focus("#sheet >>> #text");
  await withControl(page, "End");
  await page.keyboard.type("gravty = 1");
  await reload(page);
  const typed = `${original}gravty = 1`;
  assert.equal(await page.evaluate(readText), typed);
  assert.equal(await textOf(page, "#verdict"), errorOf(save(typed, "rain.toml")));
  assert.equal(await textOf(page, "#gallery [aria-current=true] small"), "edited");
  await page.click("#tabs [value=text]");
  await page.focus("#sheet >>> #text");
  await withControl(page, "z");
  assert.equal(await page.evaluate(readText), original);
});

test("in Firefox, a drag of a slider is one step, and a GIF has the desktop's bytes", async (t) => {
  const text = "frame = [80, 60]\nburst = 9 # few\nsize = 4\n";
  const page = await open(t, `/site/#${new URLSearchParams({ scene: "few.toml", text })}`);
  const { x, y } = await (await page.$("[role=slider][aria-label=burst]")).boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 5, { steps: 4 });
  await page.mouse.up();
  assert.match(
    await page.evaluate(readText),
    /^frame = \[80, 60\]\nburst = \d\d+ # few\nsize = 4\n$/,
  );
  await withControl(page, "z");
  assert.equal(await page.evaluate(readText), text);
  await page.click("#export");
  await page.click("#exporter .primary");
  const path = join(folder, "few.gif");
  await eventually(() => statSync(path, { throwIfNoEntry: false })?.size > 0);
  assert.deepEqual(
    readFileSync(path),
    output("render", save(text, "few.toml"), "few.gif", "--fps", 25),
  );
});

test("in Firefox, a file opens with its picture, is kept, and goes into a link", async (t) => {
  const page = await open(t, "/site/");
  const files = {
    "red.toml": 'rate = 60\nspeed = 0\nsize = 60\ntexture = "red.png"\n',
    "red.png": PNG.sync.write({ width: 1, height: 1, data: Buffer.from([255, 0, 0, 255]) }),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  await (await page.$("#files")).uploadFile(...Object.keys(files).map((it) => join(folder, it)));
  await eventually(() => page.evaluate(isStored, ["red.toml"]));
  const isShown = async (page) => {
    await frames(page, 3);
    assert.equal(await textOf(page, "#title"), "red.toml");
    assert.ok(spot(await pixels(page, "#picture"), isRed).count > 1000);
  };
  await reload(page);
  await isShown(page);
  await frames(page, 1, 1000);
  await isShown(await open(t, `/site/${await page.evaluate(() => location.hash)}`));
});

test("in Firefox, a game is played, and its download plays on the desktop", async (t) => {
  const page = await open(t, "/site/");
  await page.click("#play-game");
  await page.keyboard.down("z");
  await page.keyboard.down("ArrowUp");
  await frames(page, 30);
  await page.keyboard.press(" ");
  await page.click("#download");
  const path = join(folder, "shooter.replay");
  await eventually(() => statSync(path, { throwIfNoEntry: false })?.size > 0);
  const replay = readFileSync(path);
  assert.deepEqual([...replay.subarray(36, 40)], [90, 1, 0, 129], "90 ticks of fire and up");
  assert.match(verdictOf(save(replay, "firefox.replay")), /90 ticks play as recorded/);
});

test("in Firefox, the package has the desktop's checksum", async (t) => {
  const page = await open(t, "/");
  const checksum = await page.evaluate(async () => {
    const { init, Particles } = await import("/package/js/index.js");
    await init();
    const particles = new Particles("finale", { seed: 4 });
    particles.fire();
    for (let tick = 0; tick < 90; tick++) particles.step();
    return particles.checksum();
  });
  assert.equal(checksum, traceAt("finale", 90, 4).checksum);
});

for (const entry of ["index", "lite"]) {
  test(`in Firefox, the confetti of ${entry}.js is shown, ends and cleans up`, async (t) => {
    const page = await open(t, "/");
    await page.evaluate(async (entry) => {
      const { confetti } = await import(`/package/js/${entry}.js`);
      confetti({ colors: "red", from: { x: 300, y: 700 } }).then(() => (window.isOver = true));
    }, entry);
    await eventually(() => page.evaluate(() => document.querySelector("canvas") !== null));
    await frames(page, 10);
    const paper = spot(await screen(page), isRed);
    assert.ok(paper.count > 3000 && Math.abs(paper.x - 300) < 40 && paper.y < 650);
    assert.equal(await frames(page, 30, 200), 0);
    assert.ok(await page.evaluate(() => window.isOver && !document.querySelector("canvas")));
  });
}

test("in Firefox, the element plays with no script but its own", async (t) => {
  const page = await open(t, "/");
  await page.addScriptTag({ url: "/package/script/pyrotick.js" });
  await page.evaluate(() => {
    document.body.innerHTML = '<pyrotick-effect effect="snow" colors="blue"></pyrotick-effect>';
  });
  await eventually(() => page.evaluate(() => document.querySelector("canvas") !== null));
  await frames(page, 3);
  assert.ok(spot(await screen(page), isNotWhite).count > 3000);
});

test("in Firefox, WebGL draws as the desktop does", async (t) => {
  const page = await open(t, "/");
  await page.evaluate(async () => {
    const { init, Particles, Renderer } = await import("/package/js/index.js");
    await init();
    const particles = new Particles("finale");
    particles.fire();
    for (let tick = 0; tick < 150; tick++) particles.step();
    const canvas = Object.assign(document.createElement("canvas"), particles.frame);
    document.body.appendChild(canvas).style.background = particles.background;
    new Renderer(canvas, { renderer: "webgl" }).draw(particles);
  });
  const expected = render("finale", "--ticks", 150);
  const clip = { x: 0, y: 0, width: expected.width, height: expected.height };
  const { mean, lit } = difference(await screen(page, { clip }), expected);
  assert.ok(mean < 1 && lit > 50_000, `${mean} in ${lit} pixels`);
});

test("in Firefox, a battle has the checksums that it has in Rust", async (t) => {
  const { checksums } = await (await open(t, "/")).evaluate(inPage, [SEED, BUTTONS]);
  assert.deepEqual(checksums, inRust(BUTTONS));
});
